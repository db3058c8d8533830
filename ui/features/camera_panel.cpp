#include "ui/features/features.h"

namespace sightline {

void installCameraPanel(const Editor& /*editor*/) {}

} // namespace sightline
