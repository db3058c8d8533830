#pragma once

#include "core/output/job.h"

#include <functional>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace sightline {

/// An option that takes one of `choices`, and stores it in `chosen`.
CLI::Option* addChoiceOption(CLI::App& command, const std::string& name, const std::vector<std::string>& choices,
                             std::string& chosen, const std::string& help);

/// What `render` and `dataset` share: their common options, and the way from those to files.
struct JobCommand {
    void addOptions(CLI::App& command, const std::string& outputHelp);

    /// Opens the file into `job.scene`, asks for the shots, and runs the job.
    void run(const std::function<std::vector<Preset>()>& chooseShots);

    Job job;
    std::string file;
    std::string cameras;
    std::optional<std::string> path;
    std::optional<glm::dvec3> up;
};

} // namespace sightline
