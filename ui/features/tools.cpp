#include "ui/features/features.h"

namespace sightline {

void installTools(const Editor& /*editor*/) {}

} // namespace sightline
