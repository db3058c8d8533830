#pragma once

#include "app/cli/options.h"
#include "core/output/job.h"

namespace sightline {

/// The options that overrule a scene's render settings, environment and lenses.
class LookOptions {
public:
    void addTo(CLI::App& command);
    /// The job has its scene and its shots. Throws Error if a panorama cannot be read.
    void applyTo(Job& job) const;

private:
    std::string m_quality;
    std::string m_style;
    std::string m_environment;
    std::string m_ground;
    std::string m_projection;
    std::optional<double> m_exposure;
    std::optional<int> m_samples;
    std::optional<uint32_t> m_seed;
    bool m_noDenoise = false;
};

} // namespace sightline
