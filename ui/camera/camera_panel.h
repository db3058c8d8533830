#pragma once

#include "core/document/transaction.h"
#include "core/navigation/controls.h"
#include "core/scene/camera_properties.h"
#include "ui/shell/editor.h"
#include "ui/widgets/property_form.h"

#include <QScrollArea>

class QPushButton;

namespace sightline {

struct Scene;

/// The mode switch and every property of the camera in use, live in both directions.
class CameraPanel : public QScrollArea {
    Q_OBJECT
public:
    explicit CameraPanel(const Editor& editor);

protected:
    void showEvent(QShowEvent* event) override;

private:
    ShownCamera shownCamera(const Camera& camera) const;
    void editCamera(const Field& field, const PropertyForm<ShownCamera>::Edit& edit, EditPhase phase);
    void refresh();

    Editor m_editor;
    LensMeasure m_keptMeasure = LensMeasure::VerticalFov;
    Transaction m_worldScrub{m_editor.document};
    PropertyForm<ShownCamera>* m_cameraForm;
    PropertyForm<Controls>* m_controlsForm;
    PropertyForm<Scene>* m_worldForm;
    QPushButton* m_track;
    QWidget* m_perspectiveButtons;
    std::optional<Camera> m_beforeScrub;
};

} // namespace sightline
