#include "ui/features/features.h"

namespace sightline {

void installSceneCameras(const Editor& /*editor*/) {}

} // namespace sightline
