#pragma once

#include "core/io/models/collada/collada_file.h"

namespace sightline {

/// None for a <camera> that does not say how much it sees. `unit` is in metres.
std::optional<Camera> cameraFromCollada(XmlNode element, const glm::dmat4& world, double unit);

/// None for a <light> that is ambient or dark.
std::optional<Light> lightFromCollada(XmlNode element);

} // namespace sightline
