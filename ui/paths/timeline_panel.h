#pragma once

#include "ui/paths/path_player.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QLabel;

namespace sightline {

/// The Timeline dock: a row for the path, its track, and a row for the selected key. Its buttons are the "path."
/// actions, which must exist first.
class TimelinePanel : public QWidget {
    Q_OBJECT
public:
    TimelinePanel(Actions& actions, PathPlayer& player);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makePathRow();
    QWidget* makeKeyRow();
    void addButtons(QBoxLayout& row, const QStringList& actionIds, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);
    void showPath();
    void showTime();

    Actions& m_actions;
    PathPlayer& m_player;
    QComboBox* m_paths = nullptr;
    NumberField* m_time = nullptr;
    NumberField* m_duration = nullptr;
    QLabel* m_keyNumber = nullptr;
    NumberField* m_seconds = nullptr;
    QComboBox* m_easing = nullptr;
};

} // namespace sightline
