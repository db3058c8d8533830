#pragma once

#include "core/scene/node_table.h"

#include <span>

namespace sightline {

/// Gives each of the nodes that shares its name with a sibling the next free number: "Chair 2".
void numberNames(NodeTable& nodes, std::span<const NodeId> ids);

} // namespace sightline
