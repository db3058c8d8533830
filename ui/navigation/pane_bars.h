#pragma once

#include "ui/shell/editor.h"

#include <QObject>

#include <array>

class QLabel;
class QSlider;
class QToolButton;

namespace sightline {

class NumberField;

/// The small bars at the top left of panes: their names in quad view, the piloted preset, and the section's height.
class PaneBars : public QObject {
    Q_OBJECT
public:
    explicit PaneBars(const Editor& editor);

private:
    QWidget* addBar(const QString& name, std::initializer_list<QWidget*> contents);
    void addTitles();
    void addPilotBar();
    void addSectionBar();

    void refresh();
    void showSection(double section);
    /// The sections at the two ends of the slider.
    std::pair<double, double> sliderEnds() const;

    Editor m_editor;
    std::array<QToolButton*, 4> m_titles{};
    QLabel* m_pilotLabel = nullptr;
    QSlider* m_sectionSlider = nullptr;
    NumberField* m_sectionField = nullptr;
};

} // namespace sightline
