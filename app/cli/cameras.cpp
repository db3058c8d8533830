#include "app/cli/commands.h"

namespace sightline {

void addCamerasCommand(CLI::App& /*app*/) {}

} // namespace sightline
