#pragma once

#include "ui/viewport/viewport_layer.h"

#include <QPainterPath>

namespace sightline {

class Viewpoint;
class Viewport;

/// Flies the active pane round what it looks at, to see that from `side`: a direction in the frame of upRotation.
void viewFromSide(Viewpoint& viewpoint, const glm::dvec3& side);

/// The cube at the top right of each pane. Its faces, edges and corners are views to click on; dragging it orbits.
class ViewCube : public ViewportLayer {
public:
    ViewCube(Viewport& viewport, Viewpoint& viewpoint);

    static glm::dvec2 centerIn(const PaneView& pane);
    static double halfSideIn(const PaneView& pane);

    void paint(QPainter& painter, const PaneView& pane) override;
    bool hover(const PaneView& pane, const Pointer& pointer) override;
    void leave() override;
    bool press(const PaneView& pane, const Pointer& pointer) override;
    void drag(const PaneView& pane, const Pointer& pointer) override;
    void release(const PaneView& pane, const Pointer& pointer) override;
    void cancel() override;
    QString hint() const override;

private:
    /// A face, an edge or a corner.
    struct Spot {
        int pane = 0;
        glm::ivec3 side{0}; ///< As for viewFromSide, with each component -1, 0 or 1.

        bool operator==(const Spot&) const = default;
    };
    struct Held {
        Spot spot;
        glm::dvec2 pixel{0};
        Camera camera;
        std::optional<glm::dvec3> pivot; ///< Once it is dragged.
    };
    struct Face;

    std::vector<Face> visibleFaces(const PaneView& pane) const;
    std::optional<Spot> spotAt(const PaneView& pane, const glm::dvec2& pixel) const;
    void setHovered(const std::optional<Spot>& spot);

    Viewport& m_viewport;
    Viewpoint& m_viewpoint;
    std::array<QPainterPath, 6> m_labels; ///< By plane, in the coordinates of a face.
    std::optional<Spot> m_hovered;
    std::optional<Held> m_held;
};

} // namespace sightline
