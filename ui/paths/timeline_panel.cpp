#include "ui/paths/timeline_panel.h"

#include "ui/paths/timeline_track.h"
#include "ui/shell/actions.h"
#include "ui/widgets/action_button.h"
#include "ui/widgets/form_rows.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace sightline {
namespace {

constexpr int timelineGroupGap = 10;

NumberField* secondsField(const char* label, const char* tip, double least) {
    auto* field =
        new NumberField({.label = label, .tip = tip, .unit = "s", .min = least, .max = longestLeg, .step = 0.02});
    field->setFixedWidth(66);
    return field;
}

QToolButton* timelineButton(QAction* action, Qt::ToolButtonStyle style) {
    QToolButton* button = toolButtonFor(action, style);
    button->setAutoRaise(true);
    return button;
}

} // namespace

TimelinePanel::TimelinePanel(Actions& actions, PathPlayer& player) : m_actions(actions), m_player(player) {
    columnIn(this, {makePathRow(), new TimelineTrack(player), makeKeyRow()}, 4, {6, 4, 6, 4});
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&player, &PathPlayer::pathChanged, this, &TimelinePanel::showPath);
    connect(&player, &PathPlayer::playheadChanged, this, &TimelinePanel::showTime);
}

QWidget* TimelinePanel::makePathRow() {
    m_paths = described(new QComboBox, "Path", "The path to show and edit");
    m_paths->setPlaceholderText("No paths");
    m_paths->setFixedWidth(150);
    connect(m_paths, &QComboBox::activated, &m_player, &PathPlayer::choose);

    m_time = secondsField("Time", "Where the playhead is", 0);
    connect(m_time, &NumberField::edited, &m_player, &PathPlayer::seek);
    m_duration = secondsField("Duration", "How long the whole path takes; all legs stretch alike", shortestLeg);
    connect(m_duration, &NumberField::edited, this, [this](double seconds, EditPhase phase) {
        const auto stretch = [&](CameraPath& path) {
            stretchPath(path, seconds / flightOf(m_player.cameras(), path).duration());
        };
        m_player.edit("Change Duration", stretch, phase);
    });

    QBoxLayout* row = rowIn(new QWidget, {m_paths}, 3);
    addButtons(*row, {"path.new", "path.turntable", "path.rename", "path.delete"});
    row->addStretch();
    addButtons(*row, {"path.rewind", "path.play"});
    row->addWidget(m_time);
    row->addWidget(new QLabel("/"));
    row->addWidget(m_duration);
    row->addSpacing(timelineGroupGap);
    addButtons(*row, {"path.loop", "path.constantSpeed"});
    row->addStretch();
    auto* video = new QAction(themedIcon("export-video"), "Export Video…", this);
    video->setToolTip("Render this path as an MP4 or as numbered pictures");
    connect(video, &QAction::triggered, this, [this] { m_actions.find("file.exportVideo")->trigger(); });
    row->addWidget(timelineButton(video, Qt::ToolButtonTextBesideIcon));
    return row->parentWidget();
}

QWidget* TimelinePanel::makeKeyRow() {
    m_keyNumber = new QLabel;
    m_keyNumber->setMinimumWidth(fontMetrics().horizontalAdvance("Key 00 of 00"));
    m_seconds = secondsField("Time to next key", "How long the leg from this key to the next takes", shortestLeg);
    connect(m_seconds, &NumberField::edited, this, [this](double seconds, EditPhase phase) {
        m_player.editKey("Change Key Duration", [&](PathKey& key) { key.seconds = seconds; }, phase);
    });
    m_easing = described(new QComboBox, "Easing",
                         "Whether the leg from this key starts from rest, and whether it comes to rest");
    m_easing->addItems({"No easing", "Ease in", "Ease out", "Ease in and out"});
    connect(m_easing, &QComboBox::activated, this, [this](int easing) {
        m_player.editKey("Change Easing", [&](PathKey& key) { key.easing = static_cast<Easing>(easing); });
    });

    QBoxLayout* row = rowIn(new QWidget, {m_keyNumber}, 3);
    addButtons(*row, {"path.keyEarlier", "path.keyLater", "path.removeKey"});
    row->addSpacing(timelineGroupGap);
    row->addWidget(new QLabel("To next"));
    row->addWidget(m_seconds);
    row->addWidget(m_easing);
    row->addStretch();
    addButtons(*row, {"path.addView", "path.addPresets"}, Qt::ToolButtonTextBesideIcon);
    return row->parentWidget();
}

void TimelinePanel::addButtons(QBoxLayout& row, const QStringList& actionIds, Qt::ToolButtonStyle style) {
    for (const QString& id : actionIds)
        row.addWidget(timelineButton(m_actions.find(id), style));
}

void TimelinePanel::showEvent(QShowEvent* /*event*/) {
    showPath();
    showTime();
}

void TimelinePanel::showPath() {
    if (!isVisible())
        return;
    m_paths->clear();
    for (const CameraPath& path : m_player.cameras().paths)
        m_paths->addItem(QString::fromStdString(path.name));
    m_paths->setCurrentIndex(static_cast<int>(m_player.index()));
    m_paths->setEnabled(m_player.path() != nullptr);

    const Flight* flight = m_player.flight();
    const size_t key = m_player.key();
    const bool hasLeg = flight && key + 1 < flight->times().size();
    const QString dash = "–";
    m_time->setEnabled(flight != nullptr);
    m_duration->setEnabled(flight && flight->duration() > 0);
    m_duration->setValue(flight ? flight->duration() : 0);
    m_keyNumber->setText(flight ? QString("Key %1 of %2").arg(key + 1).arg(m_player.path()->keys.size()) : "No keys");
    m_seconds->setEnabled(hasLeg && !m_player.path()->constantSpeed);
    m_seconds->setValue(hasLeg ? flight->times()[key + 1] - flight->times()[key] : 0, hasLeg ? QString() : dash);
    m_easing->setEnabled(hasLeg);
    m_easing->setCurrentIndex(hasLeg ? static_cast<int>(m_player.path()->keys[key].easing) : 0);
}

void TimelinePanel::showTime() {
    if (isVisible())
        m_time->setValue(std::round(m_player.time() * 100) / 100);
}

} // namespace sightline
