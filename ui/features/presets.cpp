#include "ui/features/features.h"

namespace sightline {

void installPresets(const Editor& /*editor*/) {}

} // namespace sightline
