#pragma once

#include "core/render/eye.h"
#include "core/render/frame_options.h"
#include "core/render/programs.h"
#include "core/scene/render_scene.h"

namespace sightline {

/// The depth of a render scene as its sun sees it.
struct SunShadow {
    GLuint texture = 0;
    View view;
};

/// The one sun that casts shadows: the brightest that asks to. Null if there is none.
const PlacedLight* shadowingSun(const RenderScene& renderScene);

/// A render scene's lights as lighting.glsl takes them.
///
/// Exposure is fixed so that a white surface facing 3.5 lux is white: a sun of 3 lux is a bright day, and 20 candela
/// light a room. If the brightest light gives over 8 lux, all are dimmed alike, so that physical values work too.
/// The built-in lights stay on beside the render scene's own, dimmed.
class Lighting {
public:
    /// `shadow` may be null.
    Lighting(const RenderScene& renderScene, const Eye& eye, const FrameOptions& options, const SunShadow* shadow);

    const std::string& defines() const { return m_defines; }
    void apply(const Program& program) const;

private:
    void addLight(const PlacedLight& light, double exposure, const Eye& eye);

    std::string m_defines;
    std::vector<glm::vec4> m_suns;  ///< Two each: the direction towards it; its colour.
    std::vector<glm::vec4> m_lamps; ///< Three each: position and 1 / range²; colour and cone offset; cone axis.
    glm::vec4 m_toRemoteness{0};    ///< The plane from which the depth cue counts, in its own unit.
    GLuint m_shadowMap = 0;
    glm::mat4 m_toShadow{1};
    float m_shadowTexel = 0; ///< Metres.
};

} // namespace sightline
