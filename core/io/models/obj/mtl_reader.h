#pragma once

#include "core/io/models/model_source.h"

#include <map>
#include <set>

namespace sightline {

using ObjMaterials = std::map<std::string, std::shared_ptr<const Material>>;

/// The `wanted` materials of an MTL file, whose textures lie relative to it. An OBJ that never chooses a material
/// wants only "", and gets the file's material if there is just one.
ObjMaterials parseMtl(const ModelSource& source, const std::set<std::string>& wanted);

/// The same from the files that an OBJ names. What cannot be found or read is left out with a warning.
ObjMaterials readObjMaterials(const ModelSource& source, const std::vector<std::string>& libraries,
                              const std::set<std::string>& wanted);

} // namespace sightline
