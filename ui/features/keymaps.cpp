#include "ui/features/features.h"

namespace sightline {

void installKeymaps(const Editor& /*editor*/) {}

} // namespace sightline
