#include "ui/features/features.h"

namespace sightline {

void installRendering(const Editor& /*editor*/) {}

} // namespace sightline
