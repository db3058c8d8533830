#pragma once

#include "core/camera/projection.h"

namespace sightline {

/// The part of a pane that a camera's own picture covers, in the pane's pixels.
struct PictureFrame {
    glm::dvec2 corner{0};
    glm::dvec2 size{1};

    glm::dvec2 center() const { return corner + size / 2.0; }
    double aspect() const { return size.x / size.y; }

    bool operator==(const PictureFrame&) const = default;
};

/// The whole pane, unless the camera has a picture size: then that shape, centred, with a margin.
PictureFrame pictureFrameOf(const Camera& camera, const glm::dvec2& paneSize);

/// The view of a whole pane, which shows exactly the camera's picture inside the frame.
Projection viewAround(const PictureFrame& frame, const Camera& camera, const glm::dvec2& paneSize, const Box& scene);

} // namespace sightline
