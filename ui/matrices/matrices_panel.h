#pragma once

#include "ui/shell/editor.h"

#include <QScrollArea>

class QCheckBox;
class QLabel;
class QVBoxLayout;

namespace sightline {

class FollowedPoint;
class NumberGrid;
struct View;

/// The current camera's axes and matrices, and a picked point on its way through them.
class MatricesPanel : public QScrollArea {
    Q_OBJECT
public:
    /// `actions` stand as buttons at the top.
    MatricesPanel(const Editor& editor, FollowedPoint& point, const QList<QAction*>& actions);

    /// It does no work while it cannot be seen.
    void setLive(bool live);

private:
    NumberGrid* addGrid(const QString& title, const QString& meaning);
    QLabel* addNote();
    void refresh();
    void showIntrinsics(const View& view);
    void showPoint(const View& view);
    double pixelShift() const;

    Editor m_editor;
    FollowedPoint& m_point;
    bool m_live = false;
    QVBoxLayout* m_layout = nullptr;
    NumberGrid* m_stages = nullptr;
    QLabel* m_pointNote = nullptr;
    NumberGrid* m_axes = nullptr;
    NumberGrid* m_world = nullptr;
    NumberGrid* m_view = nullptr;
    NumberGrid* m_projection = nullptr;
    NumberGrid* m_product = nullptr;
    NumberGrid* m_intrinsics = nullptr;
    QLabel* m_intrinsicsNote = nullptr;
    QCheckBox* m_openCvPixels = nullptr;
};

} // namespace sightline
