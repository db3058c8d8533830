#include "ui/features/features.h"

namespace sightline {

void installPaths(const Editor& /*editor*/) {}

} // namespace sightline
