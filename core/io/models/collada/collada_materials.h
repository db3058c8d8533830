#pragma once

#include "core/io/models/collada/collada_file.h"

namespace sightline {

struct ColladaMaterial {
    std::shared_ptr<const Material> material;
    std::string_view uvName; ///< What its first texture calls the coordinates that it uses.
};

/// By their elements. A picture that cannot be read is left out with a warning.
std::map<XmlNode, ColladaMaterial> readColladaMaterials(const ColladaFile& file, const ModelSource& source);

} // namespace sightline
