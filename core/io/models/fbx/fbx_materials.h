#pragma once

#include "core/io/models/fbx/fbx_shading.h"
#include "core/io/models/texture_packing.h"

#include <set>

namespace sightline {

/// The materials that a file's nodes use, with their pictures.
class FbxMaterials {
public:
    /// Reads all the pictures, in parallel.
    FbxMaterials(const FbxDocument& document, const ModelSource& source);

    /// The names of the sets of texture coordinates that the textures ask for.
    const std::set<std::string_view>& uvSets() const { return m_uvSets; }

    /// For a mesh whose second set of texture coordinates has that name.
    std::shared_ptr<const Material> get(const FbxObject& material, std::string_view secondUvSet);

private:
    void loadImages(const FbxDocument& document, const ModelSource& source);
    Texture textureOf(const FbxObject* texture, std::string_view secondUvSet) const;
    ImagePtr inverted(const ImagePtr& image);

    const ModelSource& m_source;
    MapPacker m_packer;
    std::map<const FbxObject*, FbxShading> m_shadings;
    std::set<std::string_view> m_uvSets;
    std::map<std::string_view, ImagePtr> m_images; ///< By the name of the file.
    std::map<ImagePtr, ImagePtr> m_inverted;
    std::map<std::pair<const FbxObject*, std::string_view>, std::shared_ptr<const Material>> m_made;
};

} // namespace sightline
