#include "ui/features/features.h"

namespace sightline {

void installCameraExchange(const Editor& /*editor*/) {}

} // namespace sightline
