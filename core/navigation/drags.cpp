#include "core/navigation/drags.h"

#include "core/navigation/moves.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

Camera draggedOrbit(const Grab& grab, const glm::dvec2& pixel) {
    constexpr double degreesPerPixel = 0.3;
    const glm::dvec2 turn = (grab.pixel - pixel) * degreesPerPixel;
    Camera camera = grab.camera;
    if (auto* rig = std::get_if<Orbit>(&camera.rig))
        orbit(*rig, grab.point, turn.x, turn.y, camera.worldUp);
    return camera;
}

Camera draggedPan(const Grab& grab, const glm::dvec2& pixel) {
    const Projection& view = grab.view;
    const double depth = std::abs(view.depthOf(grab.point));
    return translated(grab.camera, view.unproject(grab.pixel, depth) - view.unproject(pixel, depth));
}

Camera draggedDolly(const Grab& grab, const glm::dvec2& pixel) {
    constexpr double pixelsPerNotch = 30;
    const glm::dvec2 way = pixel - grab.pixel;
    return dollied(grab.camera, zoomFactor((way.x - way.y) / pixelsPerNotch), grab.point);
}

Camera draggedRotation(const Grab& grab, const glm::dvec2& pixel) {
    const glm::dvec2 middle = grab.view.project(grab.view.pose.position + grab.view.pose.front());
    const auto clockwise = [&](const glm::dvec2& each) {
        return glm::degrees(std::atan2(each.y - middle.y, each.x - middle.x));
    };
    Camera camera = grab.camera;
    if (auto* flat = std::get_if<Ortho2d>(&camera.rig))
        flat->rotation = wrapDegrees(flat->rotation + clockwise(pixel) - clockwise(grab.pixel));
    return camera;
}

Camera draggedLook(const Grab& grab, const glm::dvec2& pixel, const FpsControls& controls) {
    Fps head = headOf(grab.camera);
    look(head, pixel - grab.pixel, controls);
    return withHead(grab.camera, head);
}

} // namespace

Camera dragged(Drag drag, const Grab& grab, const glm::dvec2& pixel, const FpsControls& controls) {
    switch (drag) {
    case Drag::Orbit: return draggedOrbit(grab, pixel);
    case Drag::Pan: return draggedPan(grab, pixel);
    case Drag::Dolly: return draggedDolly(grab, pixel);
    case Drag::Rotate: return draggedRotation(grab, pixel);
    default: return draggedLook(grab, pixel, controls);
    }
}

double zoomFactor(double notches) {
    return std::pow(0.85, std::clamp(notches, -100.0, 100.0));
}

} // namespace sightline
