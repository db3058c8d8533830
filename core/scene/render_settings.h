#pragma once

#include <glm/glm.hpp>

#include <array>
#include <optional>
#include <string_view>

// How a scene's pictures look. The scene keeps both structs, and a preset may have its own of either.
// Files store only what differs from these defaults, so changing one changes the look of saved scenes.
namespace sightline {

enum class Style { Materials, Clay };

/// As files and `--style` name them, in the order of Style.
inline constexpr std::array<std::string_view, 2> styleNames{"materials", "clay"};

/// How surfaces are drawn.
struct RenderSettings {
    Style style = Style::Materials;
    int samples = 4; ///< Of anti-aliasing; 1 turns it off.
    /// The studio lights fall off with depth, which tells parallel walls apart. Without this a matte surface has the
    /// same colour from everywhere, as a data set needs.
    bool depthCue = true;

    bool operator==(const RenderSettings&) const = default;
};

/// A sky, a ground and two soft lights, under which no two faces of an upright box look the same. They cast no shadows.
/// Directions point towards a light, in axes whose +Y is the scene's up. Colours are linear, and 1 makes white.
struct StudioLights {
    glm::vec3 keyDirection{0.26F, 0.76F, 0.58F};
    glm::vec3 keyColor{0.73F, 0.70F, 0.64F};
    glm::vec3 fillDirection{-0.9F, 0, -0.36F};
    glm::vec3 fillColor{0.22F, 0.23F, 0.26F};
    glm::vec3 skyColor{0.36F, 0.40F, 0.47F};
    glm::vec3 groundColor{0.23F, 0.21F, 0.19F};

    bool operator==(const StudioLights&) const = default;
};

/// From the light of the scene's own suns and lamps to a pixel.
struct ToneMapping {
    double whiteLux = 3.5;   ///< A white surface that faces this much is white.
    double brightestLux = 8; ///< If a light gives more, all are dimmed alike, so that physical values work too.
    float shoulder = 0.75F;  ///< Above this, highlights roll off towards white.

    bool operator==(const ToneMapping&) const = default;
};

/// What surrounds the scene and lights it.
struct Environment {
    std::optional<glm::vec3> background; ///< Linear. None: a neutral backdrop, which is no part of the scene.
    StudioLights studio;
    ToneMapping toneMapping;

    bool operator==(const Environment&) const = default;
};

} // namespace sightline
