#include <sightline/camera/view.h>

#include <cstdio>

int main() {
    // Stand 10 m from the origin, then fly forward for two seconds at the default 2.5 m/s.
    sightline::Fps player{.position = {0, 0, 10}};
    sightline::move(player, {.forward = 1}, 2, sightline::FpsControls{}, sightline::yUp);

    // A view gives a renderer what it needs: view.pose.viewMatrix() and view.projectionMatrix().
    const sightline::View view = sightline::viewOf({.rig = player, .lens = {.fov = 90}}, {640, 480});
    const glm::dvec2 pixel = view.project({1, 1, 0});
    std::printf("(1, 1, 0) is at pixel (%g, %g)\n", pixel.x, pixel.y);
}
