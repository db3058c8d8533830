#include "app/cli/commands.h"

namespace sightline {

void addDatasetCommand(CLI::App& /*app*/) {}

} // namespace sightline
