#include "app/cli/commands.h"

namespace sightline {

void addInfoCommand(CLI::App& /*app*/) {}

} // namespace sightline
