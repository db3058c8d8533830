#pragma once

#include "core/document/transaction.h"
#include "ui/shell/editor.h"
#include "ui/widgets/property_form.h"

#include <QScrollArea>

class QCheckBox;
class QLabel;
class QPushButton;
class QSlider;

namespace sightline {

class SkyDial;

/// The environment and the render settings that the view shows: each the scene's, or the own of the preset that was
/// recalled last.
class WorldPanel : public QScrollArea {
    Q_OBJECT
public:
    explicit WorldPanel(const Editor& editor);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// Says whose one of the two is, and lets the preset have its own.
    struct Ownership {
        QLabel* heading = nullptr;
        QCheckBox* box = nullptr;
    };

    template <typename T>
    Ownership makeOwnership(const QString& name, const QString& tip, std::optional<T> Preset::* own, T Scene::* shared);
    template <typename T>
    PropertyForm<T>* makeForm(Properties<T> rows);
    QWidget* makeExposureSlider();

    template <typename T>
    void apply(const QString& name, EditPhase phase, std::function<void(T&)> edit);
    void refresh();
    void showPanorama(const Environment& environment);
    void showSky();

    Editor m_editor;
    Transaction m_scrub{m_editor.document};
    Ownership m_worldOwner;
    Ownership m_qualityOwner;
    PropertyForm<Environment>* m_kindForm;
    PropertyForm<Environment>* m_worldForm;
    PropertyForm<RenderSettings>* m_qualityForm;
    SkyDial* m_dial;
    QPushButton* m_panorama;
    QPushButton* m_forgetPanorama = nullptr;
    QSlider* m_exposure = nullptr;
};

} // namespace sightline
