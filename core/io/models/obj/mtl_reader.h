#pragma once

#include "core/io/models/model_source.h"

#include <map>
#include <set>

namespace sightline {

using ObjMaterials = std::map<std::string, std::shared_ptr<const Material>>;

/// The `wanted` materials of the MTL files that an OBJ names. An OBJ that never chooses a material wants only "", and
/// gets a file's material if there is just one. What cannot be found or read is left out with a warning.
ObjMaterials readObjMaterials(const ModelSource& source, const std::vector<std::string>& libraries,
                              const std::set<std::string>& wanted);

} // namespace sightline
