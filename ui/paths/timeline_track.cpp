#include "ui/paths/timeline_track.h"

#include "ui/widgets/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace sightline {
namespace {

constexpr double trackMargin = 14;
constexpr double trackRulerHeight = 19;
constexpr double trackKeyY = 33;
constexpr double trackKeyRadius = 6.5;
constexpr int trackHeight = 60;

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double roundTimeStep(double least) {
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (factor * decade >= least)
            return factor * decade;
    return 10 * decade;
}

} // namespace

TimelineTrack::TimelineTrack(PathPlayer& player) : m_player(player) {
    setObjectName("timelineTrack");
    setAccessibleName("Timeline");
    setToolTip("Drag to scrub, or drag a key to move it in time. Space plays, and the arrow keys go from key to key.");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setFixedHeight(trackHeight);
    connect(&player, &PathPlayer::pathChanged, this, qOverload<>(&QWidget::update));
    connect(&player, &PathPlayer::playheadChanged, this, qOverload<>(&QWidget::update));
}

/// There is room after the last key to name it and to drag it further; the scale holds still during a drag.
double TimelineTrack::pixelsPerSecond() const {
    const double duration = m_drag ? m_drag->times.back() : m_player.flight()->duration();
    return std::max(width() - trackMargin - 96, 50.0) / std::max(duration, shortestLeg);
}

QPointF TimelineTrack::pointAt(double seconds) const {
    return {trackMargin + seconds * pixelsPerSecond(), trackKeyY};
}

double TimelineTrack::timeAt(double x) const {
    return (x - trackMargin) / pixelsPerSecond();
}

std::optional<size_t> TimelineTrack::keyAt(const QPointF& point) const {
    const std::vector<double>& times = m_player.flight()->times();
    const auto gap = [&](double time) { return QLineF(pointAt(time), point).length(); };
    const auto nearest = std::ranges::min_element(times, {}, gap);
    if (gap(*nearest) > trackKeyRadius + 3)
        return std::nullopt;
    return nearest - times.begin();
}

void TimelineTrack::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().field);
    painter.drawRoundedRect(rect(), 4, 4);
    if (!m_player.flight()) {
        painter.setPen(theme().dimText);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         m_player.path() ? "This path has no keys. Add the current view, or the selected presets."
                                         : "A path flies through presets. Select some, then choose New Path.");
        return;
    }
    QFont small = font();
    small.setPointSizeF(QFontInfo(small).pointSizeF() * 0.88);
    painter.setFont(small);
    paintRuler(painter);
    paintLegs(painter);
    paintPlayhead(painter);
    paintKeys(painter);
}

void TimelineTrack::paintRuler(QPainter& painter) const {
    const double step = roundTimeStep(56 / pixelsPerSecond());
    for (int tick = 0; pointAt(tick * step / 5).x() < width() - 4; ++tick) {
        const double x = std::round(pointAt(tick * step / 5).x()) + 0.5;
        const bool major = tick % 5 == 0;
        painter.setPen(major ? theme().dimText : theme().border);
        painter.drawLine(QLineF(x, major ? 6 : trackRulerHeight - 3, x, trackRulerHeight));
        if (major && x < width() - 36)
            painter.drawText(QPointF(x + 6, 14), QString::number(tick * step / 5) + " s");
    }
}

/// A leg narrows towards an end at which the camera is at rest.
void TimelineTrack::paintLegs(QPainter& painter) const {
    const std::vector<double>& times = m_player.flight()->times();
    painter.setPen(Qt::NoPen);
    QPointF from = pointAt(0);
    for (size_t leg = 0; leg + 1 < times.size(); ++leg) {
        const Easing easing = m_player.path()->keys[leg].easing;
        const QPointF to = pointAt(times[leg + 1]);
        if (to.x() - from.x() < trackKeyRadius)
            continue;
        const QPointF half(0, 3.5);
        const QPointF rampIn = easesIn(easing) ? (to - from) * 0.4 : QPointF();
        const QPointF rampOut = easesOut(easing) ? (to - from) * 0.4 : QPointF();
        QColor color = theme().accent;
        color.setAlpha(leg == m_player.key() ? 190 : 90);
        painter.setBrush(color);
        painter.drawPolygon(QPolygonF(
            {from, from + rampIn - half, to - rampOut - half, to, to - rampOut + half, from + rampIn + half}));
        from = to;
    }
}

void TimelineTrack::paintKeys(QPainter& painter) const {
    const std::vector<double>& times = m_player.flight()->times();
    const std::vector<PathKey>& keys = m_player.path()->keys;
    double lastX = -trackMargin;
    for (size_t key = 0; key < times.size(); ++key) {
        const QPointF at = pointAt(times[key]);
        const bool selected = key == m_player.key();
        if (!selected && at.x() - lastX < trackKeyRadius) // A recording has more keys than there are pixels.
            continue;
        lastX = at.x();
        const bool repeat = key == keys.size(); // The first key again, at the end of a loop.
        const QPointF across(trackKeyRadius, 0);
        painter.setPen(QPen(repeat ? theme().dimText : theme().field, 1.3));
        painter.setBrush(repeat ? theme().field : selected ? theme().accent : theme().text);
        painter.drawPolygon(QPolygonF({at - across, at - across.transposed(), at + across, at + across.transposed()}));

        const double room = (key + 1 < times.size() ? pointAt(times[key + 1]).x() : width()) - at.x() - 6;
        if (room < 24)
            continue;
        const auto name = QString::fromStdString(m_player.cameras().find(keys[key % keys.size()].preset)->name);
        painter.setPen(selected ? theme().text : theme().dimText);
        painter.drawText(at + QPointF(-trackKeyRadius, 20),
                         painter.fontMetrics().elidedText(name, Qt::ElideMiddle, static_cast<int>(room)));
    }
}

void TimelineTrack::paintPlayhead(QPainter& painter) const {
    const double x = pointAt(m_player.time()).x();
    painter.setPen(QPen(theme().accent, 1.5));
    painter.setBrush(theme().accent);
    painter.drawLine(QLineF(x, 4, x, trackKeyY + trackKeyRadius + 2)); // It ends above the keys' names.
    painter.drawPolygon(QPolygonF({{x - 4, 2}, {x + 4, 2}, {x + 4, 7}, {x, 11}, {x - 4, 7}}));
}

void TimelineTrack::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !m_player.flight())
        return;
    m_player.setPlaying(false);
    if (const auto key = keyAt(event->position())) {
        m_drag = KeyDrag{*key, m_player.flight()->times(), event->position().x()};
        m_player.selectKey(std::min(*key, m_player.path()->keys.size() - 1));
    } else {
        m_scrubbing = true;
        m_player.seek(timeAt(event->position().x()));
    }
}

void TimelineTrack::mouseMoveEvent(QMouseEvent* event) {
    if (!m_player.flight())
        return;
    const double x = event->position().x();
    if (m_scrubbing) {
        m_player.seek(timeAt(x));
    } else if (m_drag) {
        m_drag->moved |= m_drag->key > 0 && std::abs(x - m_drag->pressX) >= QApplication::startDragDistance() / 2.0;
        if (m_drag->moved)
            dragKey(x, EditPhase::Scrubbing);
    } else {
        setCursor(keyAt(event->position()).value_or(0) > 0 ? Qt::SizeHorCursor : Qt::ArrowCursor);
    }
}

void TimelineTrack::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    if (m_drag && m_drag->moved)
        dragKey(event->position().x(), EditPhase::Done);
    else if (m_drag)
        m_player.seek(m_drag->times[m_drag->key]);
    m_drag.reset();
    m_scrubbing = false;
    update();
}

void TimelineTrack::dragKey(double x, EditPhase phase) {
    const double step = roundTimeStep(4 / pixelsPerSecond());
    const double wanted = m_drag->times[m_drag->key] + (x - m_drag->pressX) / pixelsPerSecond();
    size_t place = 0;
    m_player.edit(
        "Move Key",
        [&](CameraPath& path) {
            place = std::min(retimeKey(path, m_drag->times, m_drag->key, std::round(wanted / step) * step),
                             path.keys.size() - 1);
        },
        phase);
    m_player.selectKey(place);
}

void TimelineTrack::cancelDrag() {
    if (const auto drag = std::exchange(m_drag, std::nullopt); drag && drag->moved)
        m_player.edit({}, {}, EditPhase::Cancelled);
    m_scrubbing = false;
}

void TimelineTrack::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        cancelDrag();
    if (!m_player.flight() || m_drag)
        return;
    if (event->key() == Qt::Key_Space) {
        m_player.setPlaying(!m_player.playing());
    } else if (event->key() == Qt::Key_Delete) {
        m_player.removeKey();
    } else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        const size_t key = m_player.key() + (event->key() == Qt::Key_Left ? -1 : 1);
        if (key < m_player.path()->keys.size())
            m_player.selectKey(key);
        m_player.seek(m_player.flight()->times()[m_player.key()]);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void TimelineTrack::focusOutEvent(QFocusEvent* /*event*/) {
    cancelDrag();
}

/// Delete here is about a key, not the selected objects; and no shortcut changes the path during a drag.
bool TimelineTrack::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride ||
        (!m_drag && static_cast<QKeyEvent*>(event)->key() != Qt::Key_Delete))
        return QWidget::event(event);
    event->accept();
    return true;
}

} // namespace sightline
