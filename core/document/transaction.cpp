#include "core/document/transaction.h"

#include <utility>

namespace sightline {

void Transaction::preview(Document::Edit edit) {
    Scene shown = m_document.withGestures(this);
    Document::apply(edit, shown);
    if (!std::exchange(m_edit, std::move(edit)))
        m_document.m_gestures.push_back(this);
    m_document.show(std::move(shown));
}

void Transaction::commit(const QString& name) {
    if (!isOpen())
        return;
    const Document::Edit edit = std::exchange(m_edit, nullptr);
    std::erase(m_document.m_gestures, this);
    if (m_document.inGesture())
        m_document.edit(name, edit);
    else
        m_document.record(name, m_document.scene());
}

void Transaction::rollBack() {
    if (!std::exchange(m_edit, nullptr))
        return;
    std::erase(m_document.m_gestures, this);
    m_document.show(m_document.withGestures());
}

void Transaction::apply(EditPhase phase, const QString& name, Document::Edit edit) {
    if (phase == EditPhase::Cancelled) {
        rollBack();
        return;
    }
    try {
        preview(std::move(edit));
    } catch (...) { // A drag that ends on a value which is refused keeps the last good one.
        if (phase == EditPhase::Done)
            commit(name);
        throw;
    }
    if (phase == EditPhase::Done)
        commit(name);
}

} // namespace sightline
