#pragma once

#include "core/document/transaction.h"
#include "core/scene/camera_properties.h"
#include "core/scene/object_values.h"
#include "core/scene/placement.h"
#include "ui/shell/editor.h"
#include "ui/widgets/property_form.h"

class QComboBox;
class QStringListModel;

namespace sightline {

/// The Object panel's rows for selected presets: what they hang on, where they are on it, and their lenses.
class CameraSection : public QWidget {
    Q_OBJECT
public:
    explicit CameraSection(const Editor& editor);

    /// Shows the selected presets, or nothing if an object is selected too.
    void refresh();

private:
    void change(const Field& field, EditPhase phase, const std::function<void(Preset&)>& edit);
    void listParents();

    Editor m_editor;
    TypedPlacements m_typed;
    LensMeasure m_keptMeasure = LensMeasure::VerticalFov;
    Transaction m_scrub;
    QComboBox* m_parent;
    QStringListModel* m_parentNames;
    std::vector<NodeId> m_parents; ///< Those of the list, in the order of the tree. Empty when out of date.
    PropertyForm<Placement>* m_placements = nullptr;
    PropertyForm<ShownCamera>* m_lenses = nullptr;
};

} // namespace sightline
