#include "core/render/shadow_lookup.h"

#include "core/render/shadow_maps.h"

#include <glm/gtc/matrix_transform.hpp>

namespace sightline {

glm::dmat4 toTextureOf(const View& view, const Eye& eye) {
    const glm::dmat4 toTexture = glm::scale(glm::translate(glm::dmat4(1), {0.5, 0.5, 0}), {0.5, 0.5, 1});
    const Eye other(view, glm::transpose(eye.turn)[1], true);
    return glm::translate(toTexture * other.toUnit, other.point(eye.view.pose.position));
}

ShadowLookup::ShadowLookup(const Shadows& shadows, const Eye& eye, bool smooth) {
    const auto has = [](const ShadowMaps* maps) { return maps && maps->layout().lights > 0; };
    if (has(shadows.suns) && !shadows.suns->layout().cascaded) {
        m_sunMaps = shadows.suns;
        m_defines += smooth ? "SHADOW SMOOTH_SHADOW " : "SHADOW ";
        useWholeScene(m_sunMaps->layout().views.front(), eye);
    } else if (has(shadows.suns)) {
        m_sunMaps = shadows.suns;
        const ShadowLayout& layout = m_sunMaps->layout();
        m_defines += "CASCADED_SUNS=" + std::to_string(layout.lights) + " ";
        const size_t each = layout.views.size() / layout.lights;
        for (size_t first = 0; first < layout.views.size(); first += each)
            addCascades(std::span(layout.views).subspan(first, each), first, eye);
    }
    if (has(shadows.lamps)) {
        m_lampMaps = shadows.lamps;
        const ShadowLayout& layout = m_lampMaps->layout();
        m_defines += layout.lights <= 16 ? "LAMP_SHADOWS SMOOTH_LAMP_SHADOWS " : "LAMP_SHADOWS ";
        for (size_t first = 0; first < layout.views.size(); first += layout.views.size() / layout.lights) {
            const View& face = layout.views[first];
            const double scale = face.nearClip / (face.farClip - face.nearClip);
            m_cubes.emplace_back(first, scale * face.farClip, -scale, 0);
        }
    }
}

void ShadowLookup::useWholeScene(const View& sun, const Eye& eye) {
    m_toShadow = toTextureOf(sun, eye);
    m_shadowTexel = static_cast<float>(1 / std::min(sun.focal.x, sun.focal.y));
}

void ShadowLookup::addCascades(std::span<const View> views, size_t firstLayer, const Eye& eye) {
    const glm::dmat3 fromSun = eye.turn * views.front().pose.rotation;
    for (int column = 0; column < 3; ++column)
        m_sunAxes.emplace_back(glm::transpose(fromSun)[column], 0);
    for (size_t i = 0; i < mostCascades; ++i) { // Always as many, so that one variant serves every view.
        const size_t index = std::min(i, views.size() - 1);
        const View& view = views[index];
        const glm::dmat4 matrix = toTextureOf(view, eye) * glm::dmat4(fromSun);
        m_cascades.emplace_back(matrix[0][0], matrix[1][1], matrix[2][2], 1 / std::min(view.focal.x, view.focal.y));
        m_cascades.emplace_back(glm::dvec3(matrix[3]), firstLayer + index);
    }
}

void ShadowLookup::apply(const Program& program) const {
    if (m_sunMaps) {
        bindTexture(SunMapsUnit, m_sunMaps->texture(), 0, GL_TEXTURE_2D_ARRAY);
        program.set("sunMaps", SunMapsUnit);
        program.set("sunMapSide", static_cast<float>(m_sunMaps->layout().views.front().size.x));
        program.set("toShadow", m_toShadow);
        program.set("shadowTexel", m_shadowTexel);
        program.set("sunAxes", m_sunAxes);
        program.set("cascades", m_cascades);
    }
    if (m_lampMaps) {
        const View& face = m_lampMaps->layout().views.front();
        bindTexture(LampMapsUnit, m_lampMaps->texture(), 0, GL_TEXTURE_2D_ARRAY);
        program.set("lampMaps", LampMapsUnit);
        program.set("lampMapSide", static_cast<float>(face.size.x));
        program.set("lampMapFocal", static_cast<float>(face.focal.x / face.size.x));
    }
}

} // namespace sightline
