#pragma once

#include "core/io/models/model_source.h"
#include "core/io/models/xml_document.h"
#include "core/io/models/zip_archive.h"

namespace sightline {

/// Which properties a triangle has: the id of a group, and an item of it for each corner.
struct ThreeMfChoice {
    static constexpr uint32_t none = ~0U;

    uint32_t group = none;
    std::array<uint32_t, 3> items{none, none, none};
};

/// How a triangle looks.
struct ThreeMfPaint {
    static constexpr glm::u8vec4 white{255, 255, 255, 255};

    uint32_t material = 0; ///< For ThreeMfProperties::material.
    std::array<glm::u8vec4, 3> colors{white, white, white};
    std::array<glm::vec2, 3> uvs{};
};

/// The groups of materials, colours and texture coordinates of one model part, and the layers made of those.
class ThreeMfProperties {
public:
    /// The material of triangles that have only the colours of their corners.
    static constexpr uint32_t byCorner = 1;

    ThreeMfProperties(XmlNode resources, const ZipArchive& archive, const ModelSource& source);

    /// Clay, with a warning, for a choice that the file does not offer.
    ThreeMfPaint paintOf(const ThreeMfChoice& choice);
    const std::shared_ptr<const Material>& material(uint32_t number) const { return m_materials[number]; }
    const std::shared_ptr<const Material>& materialOfColor(const glm::u8vec4& color);

private:
    struct Group {
        enum class Kind { Materials, Colors, Texture, Layers };

        Kind kind = Kind::Colors;
        std::vector<glm::u8vec4> colors; ///< sRGB, of materials too.
        uint32_t material = byCorner;    ///< The texture's, or the first of the materials.
        std::vector<glm::vec2> uvs;
        std::vector<uint32_t> layers;              ///< Groups, from the bottom up.
        std::vector<bool> multiplies;              ///< By layer. The others are mixed in by their alpha.
        std::vector<std::vector<uint32_t>> stacks; ///< An item of each layer.

        size_t size() const { return colors.size() + uvs.size() + stacks.size(); }
    };

    void readTextures(XmlNode resources, const ZipArchive& archive);
    void addMaterialTo(Group& group, const std::string& name, const glm::u8vec4& color);
    Group readComposites(XmlNode element);
    Group readTextureGroup(XmlNode element) const;
    static Group readLayers(XmlNode element);

    const Group* groupOf(const ThreeMfChoice& choice);
    ThreeMfPaint paintOfLayers(const Group& group, const ThreeMfChoice& choice);
    uint32_t textureOver(uint32_t material, const glm::u8vec4& color);
    uint32_t add(Material material);
    void warnOnce(std::string_view warning);

    const ModelSource& m_source;
    std::vector<std::shared_ptr<const Material>> m_materials;
    std::map<uint32_t, Group> m_groups;
    std::map<uint32_t, uint32_t> m_textures; ///< Their materials, by id.
    /// Materials by their colour, or by the material of a texture and the colour under it.
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> m_made;
    std::map<uint32_t, bool> m_isOpaque;
    size_t m_picturesMade = 0;
    std::set<std::string_view> m_warned;
};

} // namespace sightline
