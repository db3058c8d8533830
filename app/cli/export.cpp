#include "app/cli/commands.h"

namespace sightline {

void addExportCommand(CLI::App& /*app*/) {}

} // namespace sightline
