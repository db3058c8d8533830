#include "ui/features/features.h"

namespace sightline {

void installEditing(const Editor& /*editor*/) {}

} // namespace sightline
