#include "ui/world/sky_dial.h"

#include "core/camera/pose.h"
#include "core/world/sun_position.h"
#include "ui/widgets/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <utility>

namespace sightline {
namespace {

/// The dial ends here, where the last of the twilight does. A lower sun stays on its rim.
constexpr double lowestElevation = -12;
constexpr double compassWidth = 16;
/// Pixels within which the pointer has hold of the sun's path, or of north.
constexpr double dialReach = 11;
constexpr int minutesInDay = 24 * 60;

glm::dvec2 sunDirectionOf(const Daylight& daylight) {
    const SunPosition sun = sunPosition(daylight);
    return {sun.azimuth, sun.elevation};
}

/// A unit vector on the screen, that many degrees clockwise from its top.
QPointF dialHand(double degrees) {
    return {std::sin(glm::radians(degrees)), -std::cos(glm::radians(degrees))};
}

double dialAngleOf(const QPointF& offset) {
    return glm::degrees(std::atan2(offset.x(), -offset.y()));
}

QColor translucent(QColor color, int alpha) {
    color.setAlpha(alpha);
    return color;
}

} // namespace

SkyDial::SkyDial() {
    setObjectName("skyDial");
    setAccessibleName(tr("Sun's place"));
    setToolTip(
        tr("The sky over a plan of the scene, with the camera's field of view.<br>Drag the sun along its path to "
           "set the time, or away from it to put it anywhere. Drag N to turn north."));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setFixedHeight(148);
}

void SkyDial::setSky(const Daylight& daylight, double cameraYaw, double cameraFov) {
    if (daylight == m_daylight && cameraYaw == m_cameraYaw && cameraFov == m_cameraFov)
        return;
    m_daylight = daylight;
    m_cameraYaw = cameraYaw;
    m_cameraFov = cameraFov;
    update();
}

double SkyDial::horizonRadius() const {
    return (height() / 2.0 - compassWidth) * 90 / (90 - lowestElevation);
}

QPointF SkyDial::placeOf(const glm::dvec2& direction) const {
    const double fromZenith = (90 - std::clamp(direction.y, lowestElevation, 90.0)) / 90;
    return middle() + dialHand(direction.x + m_daylight.north) * fromZenith * horizonRadius();
}

glm::dvec2 SkyDial::directionAt(const QPointF& place) const {
    const QPointF offset = place - middle();
    const double elevation = 90 * (1 - std::hypot(offset.x(), offset.y()) / horizonRadius());
    const double azimuth = 180 + wrapDegrees(dialAngleOf(offset) - m_daylight.north - 180);
    return glm::round(glm::dvec2(azimuth, std::max(elevation, lowestElevation)) * 10.0) / 10.0;
}

QPointF SkyDial::northPlace() const {
    return middle() + dialHand(m_daylight.north) * (height() - compassWidth) / 2;
}

QPointF SkyDial::placeAtHour(double hour) const {
    Daylight then = m_daylight;
    then.sun.reset();
    then.hour = hour;
    return placeOf(sunDirectionOf(then));
}

void SkyDial::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    paintSky(painter);
    paintCompass(painter);
    if (!m_daylight.sun)
        paintPath(painter);

    const glm::dvec2 sun = sunDirectionOf(m_daylight);
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(theme().warning, sun.y > 0 ? 60 : 0));
    painter.drawEllipse(placeOf(sun), 10, 10);
    painter.setPen(QPen(theme().warning, 1.5));
    painter.setBrush(sun.y > 0 ? theme().warning : theme().window);
    painter.drawEllipse(placeOf(sun), 5, 5);
}

void SkyDial::paintSky(QPainter& painter) const {
    const double rim = height() / 2.0 - compassWidth;
    const double horizon = horizonRadius();
    painter.setPen(hasFocus() && !m_grip ? QPen(theme().accent) : QPen(Qt::NoPen));
    painter.setBrush(theme().window);
    painter.drawEllipse(middle(), rim, rim);
    painter.setPen(theme().border);
    painter.setBrush(theme().field);
    painter.drawEllipse(middle(), horizon, horizon);
    painter.setBrush(Qt::NoBrush);
    for (const double third : {1.0 / 3, 2.0 / 3})
        painter.drawEllipse(middle(), third * horizon, third * horizon);

    QPainterPath field(middle());
    field.arcTo(QRectF(middle() - QPointF(horizon, horizon), QSizeF(2 * horizon, 2 * horizon)),
                90 + m_cameraYaw - m_cameraFov / 2, m_cameraFov);
    painter.fillPath(field, translucent(theme().accent, 55));
}

void SkyDial::paintCompass(QPainter& painter) const {
    for (int quarter = 0; quarter < 4; ++quarter) {
        const QPointF place = middle() + dialHand(m_daylight.north + 90 * quarter) * (height() - compassWidth) / 2;
        const QRectF box(place - QPointF(7.5, 7.5), QSizeF(15, 15));
        painter.setPen(Qt::NoPen);
        painter.setBrush(quarter == 0 ? theme().hover : Qt::transparent);
        painter.drawEllipse(box);
        painter.setPen(quarter == 0 ? theme().text : theme().dimText);
        painter.drawText(box, Qt::AlignCenter, tr("NESW").mid(quarter, 1));
    }
}

void SkyDial::paintPath(QPainter& painter) const {
    QPolygonF path;
    for (int minute = 0; minute <= minutesInDay; minute += 10)
        path << placeAtHour(minute / 60.0);
    QPainterPath sky;
    sky.addEllipse(middle(), horizonRadius(), horizonRadius());
    painter.save();
    painter.setPen(QPen(translucent(theme().warning, 45), 1));
    painter.drawPolyline(path);
    painter.setClipPath(sky);
    painter.setPen(QPen(translucent(theme().warning, 170), 1.3));
    painter.drawPolyline(path);
    painter.setPen(QPen(theme().warning, 3, Qt::SolidLine, Qt::RoundCap));
    for (int hour = 0; hour < 24; ++hour)
        painter.drawPoint(placeAtHour(hour));
    painter.restore();
}

void SkyDial::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || QLineF(event->position(), middle()).length() > height() / 2.0 + 2)
        return;
    const double toNorth = QLineF(event->position(), northPlace()).length();
    const double toSun = QLineF(event->position(), placeOf(sunDirectionOf(m_daylight))).length();
    m_grip = toNorth < std::min(dialReach, toSun) ? Grip::North : Grip::Sun;
    setFocus(Qt::MouseFocusReason);
    if (std::min(toNorth, toSun) > dialReach / 2) // A click on either moves nothing.
        dragTo(event->position());
}

void SkyDial::mouseMoveEvent(QMouseEvent* event) {
    if (m_grip)
        dragTo(event->position());
}

void SkyDial::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_grip || event->button() != Qt::LeftButton)
        return;
    report(*std::exchange(m_grip, std::nullopt), EditPhase::Done);
    clearFocus();
}

void SkyDial::dragTo(const QPointF& place) {
    if (m_grip == Grip::North) {
        m_daylight.north = std::round(dialAngleOf(place - middle())) + 0.0;
    } else {
        const glm::dvec2 direction = directionAt(place);
        std::pair nearest{dialReach, -1};
        for (int minute = 0; minute < minutesInDay && !m_daylight.sun; ++minute)
            nearest = std::min(nearest, {QLineF(placeOf(direction), placeAtHour(minute / 60.0)).length(), minute});
        if (nearest.second < 0)
            m_daylight.sun = direction;
        else
            m_daylight.hour = nearest.second / 60.0;
    }
    report(*m_grip, EditPhase::Scrubbing);
}

void SkyDial::report(Grip grip, EditPhase phase) {
    update();
    emit edited(grip == Grip::North ? tr("Turn North") : tr("Move Sun"), Daylight(m_daylight), phase);
}

void SkyDial::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const glm::dvec2 step((key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Up) - (key == Qt::Key_Down));
    if (m_grip && key == Qt::Key_Escape) {
        clearFocus();
    } else if (m_grip || step == glm::dvec2(0)) {
        QWidget::keyPressEvent(event);
    } else {
        if (auto& sun = m_daylight.sun)
            sun = {180 + wrapDegrees(sun->x + 5 * step.x - 180), std::clamp(sun->y + step.y, -90.0, 90.0)};
        else
            m_daylight.hour = std::clamp(m_daylight.hour + (step.x + step.y) / 4, 0.0, 24.0);
        report(Grip::Sun, EditPhase::Done);
    }
}

bool SkyDial::event(QEvent* event) {
    if (event->type() == QEvent::FocusOut && m_grip)
        report(*std::exchange(m_grip, std::nullopt), EditPhase::Cancelled);
    if (event->type() == QEvent::ShortcutOverride && m_grip)
        event->accept();
    return QWidget::event(event);
}

} // namespace sightline
