#include "app/cli/coordinates_option.h"

#include "app/cli/options.h"
#include "core/scene/coordinates.h"
#include "core/support/text.h"

#include <iostream>

namespace sightline {

void CoordinatesOption::addTo(CLI::App& command) {
    addTextOption(command, "--coordinates", "NAME",
                  "world (default); model, for those of a scene's model file; or the name of one of several",
                  [this](const std::string& text) { m_name = text; });
}

NodeId CoordinatesOption::nodeIn(const Scene& scene) const {
    return m_name ? coordinatesNamed(scene.nodes, *m_name) : 0;
}

Scene CoordinatesOption::appliedTo(Scene scene) const {
    const NodeId id = nodeIn(scene);
    return inCoordinatesOf(std::move(scene), id);
}

void CoordinatesOption::nameDefault(const Scene& scene) const {
    const std::vector<NodeId> moved = movedFilesOf(scene.nodes);
    if (m_name || moved.empty())
        return;
    const std::string name = inQuotes(coordinatesName(scene.nodes[moved.front()]));
    std::cerr << "note: written in the world's coordinates, in which " << name
              << " is moved; to fit its own file, give --coordinates " << name << '\n';
}

} // namespace sightline
