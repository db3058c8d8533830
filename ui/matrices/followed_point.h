#pragma once

#include "core/camera/pipeline.h"
#include "core/scene/node.h"
#include "ui/shell/editor.h"
#include "ui/viewport/viewport_layer.h"

namespace sightline {

/// A point picked on an object, which it moves with, and its mark in the viewport.
class FollowedPoint : public ViewportLayer {
    Q_OBJECT
public:
    explicit FollowedPoint(const Editor& editor);

    /// While picking, the next press on a surface chooses the point.
    bool picking() const { return m_picking; }
    void setPicking(bool picking);
    /// The mark is drawn only while its numbers can be seen.
    void setMarked(bool marked);

    /// Null if no point was picked, or its object is gone.
    const Node* node() const;
    /// There must be a node.
    PointStages stagesIn(const View& view) const;

    void paint(QPainter& painter, const PaneView& pane) override;
    bool press(const PaneView& pane, const Pointer& pointer) override;
    bool escape() override;
    QString hint() const override;

signals:
    void changed();

private:
    Editor m_editor;
    bool m_picking = false;
    bool m_marked = false;
    NodeId m_node = 0;
    glm::dvec3 m_local{0};
};

} // namespace sightline
