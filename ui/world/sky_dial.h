#pragma once

#include "core/document/edit_phase.h"
#include "core/scene/render_settings.h"

#include <QWidget>

namespace sightline {

/// The sky over a plan of the scene: the zenith in the middle, the horizon round it, and the day's path of the sun.
/// Dragging the sun along its path sets the time, and pulling it away sets it by hand. North can be dragged too.
class SkyDial : public QWidget {
    Q_OBJECT
public:
    SkyDial();

    /// `cameraYaw` and `cameraFov` are in degrees; no field of view leaves the camera out.
    void setSky(const Daylight& daylight, double cameraYaw, double cameraFov);
    /// Where the dial has that azimuth and elevation.
    QPointF placeOf(const glm::dvec2& direction) const;

signals:
    /// `what` names the undo step.
    void edited(const QString& what, const sightline::Daylight& daylight, sightline::EditPhase phase);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Grip { Sun, North };

    QPointF middle() const { return QRectF(rect()).center(); }
    double horizonRadius() const;
    QPointF northPlace() const;
    glm::dvec2 directionAt(const QPointF& place) const;
    /// Where the sun is at that time of the day, wherever it was put by hand.
    QPointF placeAtHour(double hour) const;

    void paintSky(QPainter& painter) const;
    void paintPath(QPainter& painter) const;
    void paintCompass(QPainter& painter) const;
    void dragTo(const QPointF& place);
    void report(Grip grip, EditPhase phase);

    Daylight m_daylight;
    double m_cameraYaw = 0;
    double m_cameraFov = 0;
    std::optional<Grip> m_grip;
};

} // namespace sightline
