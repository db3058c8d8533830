#pragma once

#include "core/scene/scene.h"

namespace CLI {
class App;
}

namespace sightline {

/// `--coordinates`: whose coordinates a command gives its results in.
class CoordinatesOption {
public:
    void addTo(CLI::App& command);

    /// Zero for the world. Both throw Error if the scene has no such coordinates.
    NodeId nodeIn(const Scene& scene) const;
    Scene appliedTo(Scene scene) const;
    /// Says on standard error that the world's are used, if none were chosen and a model has others.
    void nameDefault(const Scene& scene) const;

private:
    std::optional<std::string> m_name;
};

} // namespace sightline
