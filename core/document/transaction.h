#pragma once

#include "core/document/document.h"
#include "core/document/edit_phase.h"

namespace sightline {

/// The edit of one gesture, such as a drag: shown while it lasts, and then one undo step or nothing.
/// Another edit that comes meanwhile is a step of its own, under this one. Undo and redo roll it back.
class Transaction {
public:
    explicit Transaction(Document& document) : m_document(document) {}
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction() { rollBack(); }

    /// Shows `edit` in place of the last one; if it throws, that one stays. `edit` is kept, and runs again whenever
    /// another edit has changed the scene under it.
    void preview(Document::Edit edit);
    /// From a preview until these two, which do nothing otherwise.
    bool isOpen() const { return m_edit != nullptr; }
    void commit(const QString& name);
    void rollBack();

    /// Whichever of the above a control's `phase` calls for.
    void apply(EditPhase phase, const QString& name, Document::Edit edit);

private:
    friend class Document;

    Document& m_document;
    Document::Edit m_edit;
};

} // namespace sightline
