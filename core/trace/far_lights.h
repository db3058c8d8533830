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

    bool hasPeaks() const { return m_peaks->excess.total() > 0; }
    LightSample samplePeak(glm::vec2 u) const;
    float peakPdf(const glm::vec3& direction) const;

    static LightSample sample(const DistantLight& sun, const glm::vec2& u);
    /// Zero outside its disc. Its radiance is its illuminance times this.
    static float pdf(const DistantLight& sun, const glm::vec3& direction);

private:
    struct Peaks {
        explicit Peaks(const Panorama& panorama);

        float brightestEven = 0;
        int blockSide = 1; ///< Texels. Peaks are picked by blocks, which keeps the table small.
        glm::ivec2 blocks{0};
        Distribution excess;
    };
    /// Finding them reads every texel, so those of the latest panorama are remembered.
    static std::shared_ptr<const Peaks> peaksOf(const std::shared_ptr<const Panorama>& panorama);

    EnvironmentLight m_light;
    std::shared_ptr<const Peaks> m_peaks;
};

} // namespace sightline
