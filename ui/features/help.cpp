#include "ui/features/features.h"

namespace sightline {

void installHelp(const Editor& /*editor*/) {}

} // namespace sightline
