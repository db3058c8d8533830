#pragma once

#include "core/document/document.h"
#include "ui/widgets/number_field.h"

namespace sightline {

/// A scrub is previewed, and becomes one undo step when it is done.
inline void applyFormEdit(Document& document, const QString& name, const Document::Edit& edit, EditPhase phase) {
    if (phase == EditPhase::Cancelled) {
        document.cancelPreview();
        return;
    }
    document.preview(edit);
    if (phase == EditPhase::Done)
        document.commitPreview(name);
}

} // namespace sightline
