#include "ui/viewport/look_pointer.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QScreen>
#include <QWidget>

namespace sightline {

QString whyMouseCannotBeCaptured() {
    if (!QGuiApplication::platformName().startsWith("wayland"))
        return {};
    return QObject::tr("Qt can neither lock nor move the pointer on Wayland. Drag to look around, or start Sightline "
                       "with QT_QPA_PLATFORM=xcb.");
}

LookPointer::LookPointer(QWidget& widget, bool captured)
    : m_widget(widget), m_captured(captured), m_start(QCursor::pos()) {
    widget.setCursor(Qt::BlankCursor);
    if (captured)
        widget.grabMouse(Qt::BlankCursor);
}

LookPointer::~LookPointer() {
    if (m_captured)
        m_widget.releaseMouse();
    if (m_warped)
        QCursor::setPos(m_widget.screen(), m_start);
    m_widget.unsetCursor();
}

glm::dvec2 LookPointer::step(const QMouseEvent& event) {
    const auto exact = [](const QPointF& point) { return glm::dvec2(point.x(), point.y()); };
    // An event may be older than the last warp, so after the first only the pointer itself is asked.
    const QPointF place = m_warped ? QCursor::pos() : event.globalPosition();
    glm::dvec2 step = m_path.stepTo(exact(place));

    const QRect widget(m_widget.mapToGlobal(QPoint(0, 0)), m_widget.size());
    const QMargins quarter(widget.width() / 4, widget.height() / 4, widget.width() / 4, widget.height() / 4);
    const QRect room = m_captured ? widget - quarter : m_widget.screen()->geometry().adjusted(2, 2, -2, -2);
    if (room.contains(place.toPoint()) || !whyMouseCannotBeCaptured().isEmpty())
        return step;
    if (const QPoint now = QCursor::pos(); !room.contains(now)) {
        step += m_path.stepTo(exact(now));
        QCursor::setPos(m_widget.screen(), widget.center());
        m_path.warpedTo(exact(QCursor::pos()));
        m_warped = true;
    }
    return step;
}

} // namespace sightline
