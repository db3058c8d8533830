#pragma once

#include "core/navigation/pointer_path.h"

#include <QPoint>

class QMouseEvent;
class QString;
class QWidget;

namespace sightline {

/// Why the mouse cannot be captured on this desktop; empty if it can.
QString whyMouseCannotBeCaptured();

/// Hides the pointer for as long as it exists and, where it can be warped, keeps it from running out of room.
class LookPointer {
public:
    /// A `captured` pointer is grabbed, and kept inside the widget.
    LookPointer(QWidget& widget, bool captured);
    ~LookPointer();
    LookPointer(const LookPointer&) = delete;
    LookPointer& operator=(const LookPointer&) = delete;

    bool captured() const { return m_captured; }
    /// How far the hand has moved since the last event; zero for the first.
    glm::dvec2 step(const QMouseEvent& event);

private:
    QWidget& m_widget;
    bool m_captured;
    QPoint m_start; ///< On the screen.
    PointerPath m_path;
    bool m_warped = false;
};

} // namespace sightline
