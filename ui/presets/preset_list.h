#pragma once

#include "core/scene/preset.h"
#include "ui/shell/editor.h"

#include <QListView>

namespace sightline {

class PresetModel;

/// Presets as a grid of thumbnails, in step with the document's selection. A plain click recalls one.
class PresetList : public QListView {
    Q_OBJECT
public:
    explicit PresetList(const Editor& editor);

    void rename(PresetId preset);
    /// Moves the selected presets to stand before that row, as one undo step.
    void moveSelectionBefore(int row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void showSelection();
    void recall(const QModelIndex& index);

    Editor m_editor;
    PresetModel* m_model;
    bool m_syncing = false;
};

} // namespace sightline
