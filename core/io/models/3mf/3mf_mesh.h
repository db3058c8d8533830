#pragma once

#include "core/io/models/3mf/3mf_properties.h"

namespace sightline {

/// The parts of a <mesh>: one for each material, and one of lines for the beams of a lattice.
std::vector<Part> readThreeMfMesh(const XmlDocument& document, XmlNode mesh, ThreeMfProperties& properties,
                                  const ModelSource& source);

} // namespace sightline
