#pragma once

#include "core/trace/sampling.h"
#include "core/trace/surface_point.h"

namespace sightline {

/// After a wide scattering no reflection is sharper than this, so that caustics are blurs instead of fireflies
/// (path regularisation, Kaplanyan and Dachsbacher 2013).
inline constexpr float regularisedRoughness = 0.3F;

/// How glass treats a path.
enum class Glass {
    Refracting,
    Straight, ///< Tinted and dimmed but not bent, so that a shadow ray can find the sun through a window.
};

/// The share of a ray that goes straight on through a surface: by its alpha, and as glass that does not bend it.
glm::vec3 straightTransmittance(const SurfacePoint& point, const glm::vec3& direction, Glass glass);

/// How one point scatters light towards the eye, apart from straightTransmittance: glTF's layers of clear coat, sheen,
/// specular reflection, and diffuse reflection or transmission. Each layer gets what those above it let through, so
/// that no energy is gained. Directions are in the world, and point away from the surface.
class Bsdf {
public:
    /// No reflection is sharper than `leastRoughness`.
    Bsdf(const SurfacePoint& point, const glm::vec3& toEye, Glass glass, float leastRoughness);

    struct Response {
        glm::vec3 value{0}; ///< The BSDF times the cosine.
        float pdf = 0;      ///< That `sample` gives the direction.
    };
    /// `blur` widens highlights by about that many radians, as a light of that size would.
    Response evaluate(const glm::vec3& toLight, float blur = 0) const;

    struct Sample {
        glm::vec3 direction{0};
        float alpha = 1; ///< Of the lobe that it came from; 1 for a diffuse one.
    };
    Sample sample(glm::vec2 u) const;

    /// All that is scattered.
    const glm::vec3& albedo() const { return m_albedo; }
    /// The chance that a sample comes from a lobe that covers the whole hemisphere.
    float diffuseChance() const { return m_diffuseChance; }
    bool transmits() const { return m_transmissionChance > 0; }

    /// Two halves, which add up to the whole.
    Bsdf reflectionOnly() const;
    Bsdf transmissionOnly() const;

private:
    void addBase(const SurfacePoint& point, Glass glass, float roughness, const glm::vec3& arriving);
    void normaliseChances();
    float grazingWeight(float VoH) const;
    Response reflection(const glm::vec3& l, float blur) const;
    Response transmission(const glm::vec3& l, float blur) const;

    Basis m_basis;
    glm::vec3 m_faceNormal;
    glm::vec3 m_v;
    glm::vec3 m_albedo{0};

    glm::vec3 m_diffuse{0};
    glm::vec3 m_f0{0}; ///< Both are scaled by what reaches the specular layer.
    glm::vec3 m_f90{0};
    float m_alpha = 1;
    glm::vec3 m_transmitted{0};
    float m_glassF0 = 0;
    float m_glassF90 = 0;
    float m_eta = 1; ///< The index of refraction beyond the surface over that before it; 1 for a thin wall.
    glm::vec3 m_sheen{0};
    float m_sheenAlpha = 1;
    glm::vec3 m_coatNormal{0, 0, 1}; ///< Like m_v, in m_basis.
    float m_coat = 0;
    float m_coatAlpha = 1;

    float m_diffuseChance = 0;
    float m_specularChance = 0;
    float m_transmissionChance = 0;
    float m_coatChance = 0;
};

} // namespace sightline
