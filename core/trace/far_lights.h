#pragma once

#include "core/trace/light_sample.h"
#include "core/trace/sampling.h"
#include "core/world/environment_light.h"

namespace sightline {

/// The environment, parted by how it is best sampled: suns, the panorama's bright spots, and the even rest.
class FarLights {
public:
    explicit FarLights(EnvironmentLight light);

    const EnvironmentLight& light() const { return m_light; }

    struct Parts {
        glm::vec3 even{0};
        glm::vec3 peak{0};
    };
    Parts panorama(const glm::vec3& direction) const;

    bool hasPeaks() const { return m_peaks.total() > 0; }
    LightSample samplePeak(glm::vec2 u) const;
    float peakPdf(const glm::vec3& direction) const;

    static LightSample sample(const DistantLight& sun, const glm::vec2& u);
    /// Zero outside its disc. Its radiance is its illuminance times this.
    static float pdf(const DistantLight& sun, const glm::vec3& direction);

private:
    EnvironmentLight m_light;
    float m_brightestEven = 0;
    int m_blockSide = 1; ///< Texels. Peaks are picked by blocks, which keeps the table small.
    glm::ivec2 m_blocks{0};
    Distribution m_peaks;
};

} // namespace sightline
