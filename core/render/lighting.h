#pragma once

#include "core/render/frame_request.h"

namespace sightline {

class ScreenSpace;

/// A picture's lights and shadows as lighting.glsl takes them, for one eye. Needs the context to be current.
class Lighting {
public:
    /// `screen` may be null.
    Lighting(const FrameRequest& request, const Eye& eye, std::shared_ptr<const ScreenSpace> screen);

    /// For what is lit, and for all that is drawn with it.
    const std::string& defines() const { return m_defines; }
    const char* passDefines() const { return m_passDefines; }
    /// Whether materials show their glass, clear coat, sheen, specular colour and stored tangents.
    bool showsLayers() const { return m_showsLayers; }
    bool hasScreenSpace() const { return m_screen != nullptr; }
    /// What an emission of 1 comes to in the shaders.
    float emissionUnit() const { return static_cast<float>(m_lights->environment.emissionUnit * m_exposure); }
    void apply(const Program& program, const Eye& eye) const;

private:
    /// The lamps that cast shadows, and the lights for which the uniforms have no room: see packedLight.
    struct MoreLights {
        GlObject buffer = GlObject::buffer();
        GlObject texture = GlObject::texture();
        int count = 0;
    };

    void packSunsAndLamps(const Eye& eye);

    std::shared_ptr<const Lights> m_lights;
    std::shared_ptr<const ScreenSpace> m_screen;
    ShadowLookup m_shadows;
    double m_exposure;
    float m_shoulder;
    bool m_showsLayers;
    const char* m_passDefines;
    std::string m_defines;
    std::vector<glm::vec4> m_suns;  ///< Two each: the direction towards it; its colour.
    std::vector<glm::vec4> m_lamps; ///< Three each.
    std::shared_ptr<const MoreLights> m_more;
    glm::vec4 m_cuePlane{0}; ///< From which the depth cue counts, in its own unit.
};

} // namespace sightline
