#pragma once

#include "ui/paths/path_player.h"

#include <QWidget>

namespace sightline {

/// A ruler with the path's keys and the playhead. Dragging a key moves it in time; dragging elsewhere scrubs.
class TimelineTrack : public QWidget {
    Q_OBJECT
public:
    explicit TimelineTrack(PathPlayer& player);

    /// Where a key at that time is drawn.
    QPointF pointAt(double seconds) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    bool event(QEvent* event) override;

private:
    /// As things were when the button went down.
    struct KeyDrag {
        size_t key = 0;
        std::vector<double> times;
        double pressX = 0;
        bool moved = false;
    };

    double pixelsPerSecond() const;
    double timeAt(double x) const;
    std::optional<size_t> keyAt(const QPointF& point) const;
    void dragKey(double x, EditPhase phase);
    void cancelDrag();
    void paintRuler(QPainter& painter) const;
    void paintLegs(QPainter& painter) const;
    void paintKeys(QPainter& painter) const;
    void paintPlayhead(QPainter& painter) const;

    PathPlayer& m_player;
    std::optional<KeyDrag> m_drag;
    bool m_scrubbing = false;
};

} // namespace sightline
