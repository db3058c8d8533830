#include "ui/features/features.h"

namespace sightline {

void installOutliner(const Editor& /*editor*/) {}

} // namespace sightline
