#include "app/cli/commands.h"

namespace sightline {

void addRenderCommand(CLI::App& /*app*/) {}

} // namespace sightline
