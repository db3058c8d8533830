#pragma once

#include "core/render/mesh_pass.h"

namespace sightline {

/// Chooses the variant of the mesh shader for each of a run of draws, and gives it its uniforms and textures.
class MeshShader {
public:
    MeshShader(Programs& programs, Uploads& uploads, const MeshSetup& setup)
        : m_programs(programs), m_uploads(uploads), m_setup(setup) {}

    void use(const Draw& draw);

private:
    const Material& materialOf(const Draw& draw);
    bool showsColor() const;
    bool testsAlpha(const Material& material) const;
    /// Whether the mode depends on the material's colour map and the vertex colours.
    bool needsColor(const Material& material) const { return showsColor() || testsAlpha(material); }
    bool isLit(const Geometry& geometry, const Material& material) const;
    /// None if the map is absent, not needed, or lacks its coordinates.
    std::optional<int> uvSetOf(const MaterialMap& map, const Geometry& geometry, const Material& material) const;
    std::string definesFor(const Geometry& geometry, const Material& material) const;
    void setView() const;
    void setMaterial(const Geometry& geometry, const Material& material) const;

    Programs& m_programs;
    Uploads& m_uploads;
    const MeshSetup& m_setup;
    const Program* m_program = nullptr;
    std::string m_defines;
    const Material* m_material = nullptr;
    Material m_clayWithHoles{.alphaMode = AlphaMode::Mask};
};

} // namespace sightline
