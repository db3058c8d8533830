#include "ui/features/features.h"

namespace sightline {

void installMatrices(const Editor& /*editor*/) {}

} // namespace sightline
