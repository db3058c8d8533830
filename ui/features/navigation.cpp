#include "ui/features/features.h"

namespace sightline {

void installNavigation(const Editor& /*editor*/) {}

} // namespace sightline
