#pragma once

#include "core/geometry/picker.h"

#include <QTimer>

namespace sightline {

class Document;

/// What is costly to work out about the scene on the screen, kept until that changes.
class SceneCache : public QObject {
public:
    explicit SceneCache(const Document& document);

    const Picker& picker() const;
    /// The box that stands for the whole scene in framing and sizing. See robustBoundsOf.
    const Box& robustBounds() const;

private:
    const Document& m_document;
    mutable Picker m_picker;
    mutable std::optional<Box> m_robustBounds;
    QTimer m_pause; ///< Search trees are started once edits pause, so that they are there by the first click.
};

} // namespace sightline
