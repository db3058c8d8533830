#pragma once

#include "core/scene/node.h"

namespace sightline {

/// One end of a line drawn in the scene.
struct LineVertex {
    glm::dvec3 position{0};
    glm::u8vec4 color{255}; ///< sRGB and alpha.
};

/// Pairs of vertices, hidden by what is in front of them. Never changed once shared, so the GPU keeps its copy.
using Lines = std::shared_ptr<const std::vector<LineVertex>>;

/// How a render scene is drawn. The default is the scene alone, as `sightline render` shows it. Colours are sRGB.
struct Look {
    glm::vec4 backgroundTop{0.29F, 0.31F, 0.35F, 1};
    glm::vec4 backgroundBottom{0.15F, 0.16F, 0.18F, 1};
    int samples = 4;               ///< 1 turns anti-aliasing off.
    std::optional<double> section; ///< As in Preset. The cut is outlined.
    bool clay = false;
    bool wireframe = false;
    /// The built-in lights fall off with depth, which tells parallel walls apart. Without this a matte surface has the
    /// same colour from everywhere, as a data set needs.
    bool depthCue = true;

    // The viewport's aids.
    bool grid = false; ///< With axes. On the ground; facing the camera in an orthographic view along an axis.
    bool groundShadow = false;
    std::shared_ptr<const std::vector<NodeId>> outlined; ///< Sorted.
    glm::vec3 outlineColor{1, 0.62F, 0.2F};
    std::vector<Lines> lines;
    float pixelRatio = 1; ///< Scales the widths of lines, points and outlines.

    bool operator==(const Look&) const = default;
};

} // namespace sightline
