#pragma once

#include "core/io/models/fbx/fbx_document.h"
#include "core/scene/material.h"

#include <array>

namespace sightline {

/// A material's numbers, and the textures that are connected to it. Any of those may be null.
struct FbxShading {
    enum Map { Color, Opacity, Metallic, Roughness, Glossiness, Normal, Bump, Emission, Occlusion, MapCount };

    Material material;
    std::array<const FbxObject*, MapCount> textures{};
};

/// Lambert and Phong, with Blender's use of them; Maya's Standard Surface, Arnold, OpenPBR and Stingray; and 3ds Max's
/// Physical, PBR, OpenPBR and glTF materials.
FbxShading readFbxShading(const FbxDocument& document, const FbxObject& material);

} // namespace sightline
