#pragma once

#include "core/camera/view.h"

namespace sightline {

/// The six planes round what a view can see. Tests err on the side of "seen".
class Frustum {
public:
    /// `margin` widens the picture by that many pixels all round, for points and lines, which have a width.
    explicit Frustum(const View& view, double margin = 0);

    bool touches(const Box& box) const {
        const glm::dvec3 center = box.center();
        const glm::dvec3 halfSize = box.size() / 2.0;
        for (const glm::dvec4& plane : m_planes)
            if (glm::dot(glm::dvec3(plane), center) + glm::dot(glm::abs(glm::dvec3(plane)), halfSize) + plane.w < 0)
                return false;
        return !box.empty();
    }

private:
    std::array<glm::dvec4, 6> m_planes; ///< Positive inside.
};

} // namespace sightline
