#pragma once

#include "core/io/models/model_source.h"

#include <tuple>

namespace sightline {

/// Turns materials of KHR_materials_pbrSpecularGlossiness into metallic-roughness ones that reflect as much.
class GlossinessConverter {
public:
    explicit GlossinessConverter(const ModelSource& source) : m_source(source) {}

    /// `material` comes with the diffuse as its colour and colour map, and the specular-glossiness map in place of the
    /// metallic-roughness one. `factors` are the specular colour and the glossiness.
    void convert(Material& material, const glm::vec4& factors);

private:
    using Key = std::tuple<ImagePtr, ImagePtr, std::array<float, 7>>;

    const ModelSource& m_source;
    std::map<Key, std::pair<ImagePtr, ImagePtr>> m_made; ///< Colour, and metallic with roughness.
};

} // namespace sightline
