#include "core/navigation/picture_frame.h"

#include <algorithm>

namespace sightline {

PictureFrame pictureFrameOf(const Camera& camera, const glm::dvec2& paneSize) {
    if (!camera.size)
        return {{0, 0}, paneSize};
    constexpr double filled = 0.94;
    const glm::dvec2 picture = *camera.size;
    const glm::dvec2 size = picture * filled * std::min(paneSize.x / picture.x, paneSize.y / picture.y);
    return {(paneSize - size) / 2.0, size};
}

Projection viewAround(const PictureFrame& frame, const Camera& camera, const glm::dvec2& paneSize, const Box& scene) {
    return projectionOf(camera, frame.size, scene).cropped(-frame.corner, paneSize);
}

} // namespace sightline
