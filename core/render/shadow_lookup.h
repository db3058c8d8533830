#pragma once

#include "core/render/eye.h"
#include "core/render/programs.h"

#include <vector>

namespace sightline {

class ShadowMaps;

/// The finished maps that a picture uses. Each may be null.
struct Shadows {
    const ShadowMaps* suns = nullptr;
    const ShadowMaps* lamps = nullptr;
};

/// Shadow maps as shadows.glsl takes them, for one eye.
class ShadowLookup {
public:
    /// Edges that are not `smooth` cost a quarter.
    ShadowLookup(const Shadows& shadows, const Eye& eye, bool smooth);

    const std::string& defines() const { return m_defines; }
    /// For each of the first lamps, what lampVisibility needs.
    const std::vector<glm::vec4>& cubes() const { return m_cubes; }
    void apply(const Program& program) const;

private:
    void useWholeScene(const View& sun, const Eye& eye);
    void addCascades(std::span<const View> views, size_t firstLayer, const Eye& eye);

    std::string m_defines;
    const ShadowMaps* m_sunMaps = nullptr;
    const ShadowMaps* m_lampMaps = nullptr;
    glm::mat4 m_toShadow{1};
    float m_shadowTexel = 0; ///< Metres.
    std::vector<glm::vec4> m_sunAxes;
    std::vector<glm::vec4> m_cascades;
    std::vector<glm::vec4> m_cubes;
};

/// From one eye's space to the texture coordinates and depth of an orthographic view.
glm::dmat4 toTextureOf(const View& view, const Eye& eye);

} // namespace sightline
