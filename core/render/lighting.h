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

/// The environment and the render scene's lights, as lighting.glsl takes them. Needs the context to be current.
class Lighting {
public:
    /// `shadow` may be null.
    Lighting(const RenderScene& renderScene, const Eye& eye, const FrameOptions& options, const SunShadow* shadow);

    const std::string& defines() const { return m_defines; }
    void apply(const Program& program) const;

private:
    /// The lights for which the uniforms have no room, packed as the lamps are.
    struct MoreLights {
        GlObject buffer = GlObject::buffer();
        GlObject texture = GlObject::texture();
        int count = 0;
    };

    void setSceneLights(const std::vector<const PlacedLight*>& lights, double exposure, const Eye& eye);

    std::string m_defines;
    StudioLights m_studio;
    float m_shoulder = 0;
    std::vector<glm::vec4> m_suns;  ///< Two each: the direction towards it; its colour.
    std::vector<glm::vec4> m_lamps; ///< Three each: see packedLight.
    std::shared_ptr<const MoreLights> m_more;
    glm::vec4 m_cuePlane{0}; ///< From which the depth cue counts, in its own unit.
    GLuint m_shadowMap = 0;
    glm::mat4 m_toShadow{1};
    float m_shadowTexel = 0; ///< Metres.
};

} // namespace sightline
