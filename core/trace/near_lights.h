#pragma once

#include "core/trace/light_sample.h"
#include "core/trace/sampling.h"
#include "core/trace/trace_scene.h"

namespace sightline {

/// A scene's lamps and glowing surfaces.
class NearLights {
public:
    explicit NearLights(const TraceScene& scene);

    bool hasLamps() const { return !m_lamps.empty(); }
    /// One lamp, picked by what it gives this point. A `normal` of zero takes light from all sides.
    LightSample sampleLamp(const glm::vec3& point, const glm::vec3& normal, glm::vec2 u) const;

    bool hasEmitters() const { return m_power.total() > 0; }
    LightSample sampleEmitter(const glm::vec3& point, float pick, const glm::vec2& u) const;
    /// That sampleEmitter gives a point of this object at that distance, whose normal makes that cosine.
    float emitterPdf(uint32_t object, float distance, float cosine) const;

private:
    struct Lamp {
        glm::vec3 position;
        glm::vec3 intensity;
        glm::vec3 axis; ///< Scaled, so that the cone's softness is its dot product plus coneOffset.
        float coneOffset;
        float inverseRange2;
        float radius;
        bool shadows;

        /// What multiplies `intensity` at a point.
        float falloff(const glm::vec3& point) const;
    };

    struct Emitter {
        uint32_t object;
        uint32_t triangle;
    };

    const TraceScene& m_scene;
    std::vector<Lamp> m_lamps;
    std::vector<Emitter> m_emitters;
    std::vector<bool> m_isSampled; ///< For each object.
    Distribution m_power;
};

} // namespace sightline
