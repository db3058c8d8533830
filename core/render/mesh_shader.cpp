#include "core/render/mesh_shader.h"

#include <algorithm>

namespace sightline {
namespace {

const char* modeDefine(PassMode mode) {
    switch (mode) {
    case PassMode::Depth: return "DEPTH ";
    case PassMode::Normal: return "NORMAL ";
    case PassMode::Id: return "ID ";
    case PassMode::Caster:
    case PassMode::Mask: return "MASK ";
    case PassMode::Wire: return "WIRE ";
    default: return "COLOR ";
    }
}

/// Whether reflections could be told from evenly scattered light: `gloss` in lighting.glsl is above zero.
bool isGlossy(const Material& material) {
    return material.metallicRoughnessMap.image || material.roughness < glm::mix(0.69F, 0.99F, material.metallic);
}

glm::mat3 uvTransformOf(const Texture& texture) {
    const float sine = std::sin(texture.rotation);
    const float cosine = std::cos(texture.rotation);
    return {glm::vec3(cosine, -sine, 0) * texture.scale.x, glm::vec3(sine, cosine, 0) * texture.scale.y,
            glm::vec3(texture.offset, 1)};
}

/// A point's width in pixels at a depth of one metre, then the least and the most that it may be.
glm::vec3 pointSizes(const Draw& draw, const MeshSetup& setup) {
    const double scale = std::cbrt(std::abs(glm::determinant(glm::dmat3(draw.instances.front()->world))));
    return {draw.pointWidth * scale * setup.eye.view.focal.y, narrowestPoint * setup.pixelRatio,
            draw.widestPoint * setup.pixelRatio};
}

} // namespace

void MeshShader::use(const Draw& draw) {
    const Material& material = materialOf(draw);
    if (std::string defines = definesFor(*draw.geometry, material); !m_program || defines != m_defines) {
        m_program = m_setup.mode == PassMode::Cut ? &m_programs.use("cut") : &m_programs.use("mesh", defines);
        m_defines = std::move(defines);
        m_material = nullptr;
        setView();
    }
    if (std::exchange(m_material, &material) != &material)
        setMaterial(*draw.geometry, material);
    if (draw.geometry->kind == GeometryKind::Points)
        m_program->set("pointSizes", pointSizes(draw, m_setup));
}

const Material& MeshShader::materialOf(const Draw& draw) const {
    // Clay leaves alone what has no shape to show without its colours.
    return m_setup.mode == PassMode::Clay && draw.geometry->kind == GeometryKind::Triangles ? *clay() : *draw.material;
}

bool MeshShader::needsColor(const Material& material) const {
    switch (m_setup.mode) {
    case PassMode::Shaded:
    case PassMode::Overlay: return true;
    case PassMode::Clay:
    case PassMode::Wire:
    case PassMode::Cut: return false;
    case PassMode::Caster: return material.alphaMode != AlphaMode::Opaque;
    default: return material.alphaMode == AlphaMode::Mask;
    }
}

bool MeshShader::isLit(const Geometry& geometry, const Material& material) const {
    return m_setup.lighting && !material.unlit &&
           (geometry.kind == GeometryKind::Triangles || !geometry.normals.empty());
}

std::optional<int> MeshShader::uvSetOf(const MaterialMap& map, const Geometry& geometry,
                                       const Material& material) const {
    const Texture& texture = material.*map.texture;
    const bool needed = map.texture == &Material::colorMap ? needsColor(material) : isLit(geometry, material);
    if (!texture.image || !needed || (map.texture == &Material::normalMap && geometry.kind != GeometryKind::Triangles))
        return std::nullopt;
    const int set = texture.uvSet == 1 && !geometry.uvs[1].empty() ? 1 : 0;
    return geometry.uvs[set].empty() ? std::nullopt : std::optional(set);
}

std::string MeshShader::definesFor(const Geometry& geometry, const Material& material) const {
    const bool triangles = geometry.kind == GeometryKind::Triangles;
    std::string defines = modeDefine(m_setup.mode);
    const auto add = [&](const char* word, bool wanted) { defines += wanted ? word : ""; };
    add("POINTS ", geometry.kind == GeometryKind::Points);
    if (isLit(geometry, material) || m_setup.mode == PassMode::Normal) {
        add(geometry.normals.empty() ? "FLAT " : "SMOOTH ", triangles || !geometry.normals.empty());
        add("TWO_SIDED ", triangles && material.doubleSided);
    }
    if (isLit(geometry, material)) {
        defines += "LIT " + m_setup.lighting->defines();
        add("GLOSSY ", isGlossy(material));
        add("EMISSIVE ", material.emission != glm::vec3(0));
    }
    if (needsColor(material)) {
        add("CUTOUT ", material.alphaMode == AlphaMode::Mask || m_setup.mode == PassMode::Caster);
        add("BLEND ", material.alphaMode == AlphaMode::Blend);
    }
    add("VERTEX_COLOR ",
        !geometry.colors.empty() && (needsColor(material) || (m_setup.mode == PassMode::Clay && !triangles)));
    for (const MaterialMap& map : materialMaps)
        if (const auto set = uvSetOf(map, geometry, material))
            defines += map.define + std::string(*set == 0 ? "=uv0 " : "=uv1 ");
    return defines;
}

void MeshShader::setView() const {
    const Eye& eye = m_setup.eye;
    m_program->set("toClip", glm::mat4(eye.toClip));
    m_program->set("toWorld", glm::mat3(glm::transpose(eye.turn)));
    m_program->set("front", glm::vec3(eye.direction(eye.view.pose.front())));
    m_program->set("perspective", eye.view.orthographic ? 0.0F : 1.0F);
    m_program->set("pixel", glm::vec2(2.0 / eye.view.size));
    m_program->set("halfWidth", 1.25F * m_setup.pixelRatio);
    if (m_setup.lighting)
        m_setup.lighting->apply(*m_program);
}

void MeshShader::setMaterial(const Geometry& geometry, const Material& material) const {
    m_program->set("color", glm::clamp(material.color, 0.0F, 1.0F));
    m_program->set("metallic", material.metallic);
    m_program->set("roughness", material.roughness);
    m_program->set("emission", material.emission);
    m_program->set("normalScale", material.normalScale);
    m_program->set("occlusionStrength", material.occlusionStrength);
    m_program->set("cutoff", material.alphaMode == AlphaMode::Mask ? material.alphaCutoff : 0.5F);
    // Uploading uses a texture unit, so it comes before any is bound.
    if (std::ranges::any_of(materialMaps,
                            [&](const auto& map) { return uvSetOf(map, geometry, material).has_value(); }))
        m_uploads.load(material);
    for (int unit = 0; unit < std::ssize(materialMaps); ++unit) {
        const MaterialMap& map = materialMaps[unit];
        if (!uvSetOf(map, geometry, material))
            continue;
        m_uploads.bind(unit, material.*map.texture);
        m_program->set(map.sampler, unit);
        m_program->set(map.transform, uvTransformOf(material.*map.texture));
    }
}

} // namespace sightline
