#pragma once

#include "core/io/models/collada/collada_file.h"

namespace sightline {

/// Whether a child of a <mesh> is a list of faces or lines, which share a material.
bool isColladaPrimitive(XmlNode element);

/// `uvSet` is the "set" of the texture coordinates that its material uses. `bends` moves each position, or is empty.
/// Without elements, the geometry is empty.
Geometry readColladaPrimitive(ColladaFile& file, XmlNode primitive, std::string_view uvSet,
                              std::span<const glm::dmat4> bends, const ModelSource& source);

/// For each position of a skinned mesh, what takes it to where its joints hold it, within the node of `instance`.
std::vector<glm::dmat4> colladaSkinBends(ColladaFile& file, XmlNode skin, XmlNode instance, const ModelSource& source);

} // namespace sightline
