#include "app/cli/commands.h"

namespace sightline {

void addBenchCommand(CLI::App& /*app*/) {}

} // namespace sightline
