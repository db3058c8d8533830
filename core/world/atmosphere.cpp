#include "core/world/atmosphere.h"

#include <algorithm>
#include <array>
#include <numbers>

// The method is Hillaire's (2020), "A Scalable and Production Ready Sky and Atmosphere Rendering Technique": light is
// followed through one scattering, and all further ones count as the same in every direction. Lengths are kilometres.
namespace sightline {
namespace {

constexpr float groundRadius = 6360;
constexpr float topRadius = 6460;
constexpr float eyeRadius = groundRadius + 0.05F;
constexpr float isotropicPhase = 0.25F / std::numbers::pi_v<float>;
/// Lux above the air, tinted so that noon light from sun and sky is white, as a camera set to daylight shows it.
constexpr glm::vec3 solarIlluminance{126'000, 124'000, 121'000};
/// What the air is given to scatter. It is more, which stands for the thin cloud that softens most days' shadows.
constexpr glm::vec3 skyIlluminance{200'000, 220'000, 232'000};
constexpr glm::vec3 groundAlbedo{0.33F, 0.335F, 0.30F};
/// What stars, moon and towns leave at night.
constexpr glm::vec3 nightSky{0.004F, 0.006F, 0.012F};

/// Coefficients, for each kilometre.
struct Air {
    glm::vec3 rayleigh;
    float mie;
    glm::vec3 extinction;

    explicit Air(float radius) {
        const float height = radius - groundRadius;
        const float ozone = std::max(0.0F, 1 - std::abs(height - 25) / 15);
        rayleigh = glm::vec3(6.6e-3F, 13.0e-3F, 31.5e-3F) * std::exp(-height / 8);
        mie = 0.02F * std::exp(-height / 1.2F);
        extinction = rayleigh + 1.1F * mie + glm::vec3(2.0e-3F, 1.8e-3F, 0.1e-3F) * ozone;
    }
};

bool meetsGround(float radius, float cosZenith) {
    return cosZenith < 0 && radius * radius * (1 - cosZenith * cosZenith) < groundRadius * groundRadius;
}

/// Calls `visit(point, air, weight)` along a ray from `radius` on the Y axis, and returns the transmittance of it all.
/// The weight is the step's length, less what is lost within and before it.
template <typename Visit>
glm::vec3 marchThroughAir(float radius, const glm::vec3& direction, const Visit& visit) {
    constexpr int steps = 20;
    const bool down = meetsGround(radius, direction.y);
    const float end = down ? groundRadius : topRadius;
    const float half = std::sqrt(std::max(0.0F, end * end - radius * radius * (1 - direction.y * direction.y)));
    const float length = std::max(0.0F, -radius * direction.y + (down ? -half : half));
    glm::vec3 transmittance(1);
    for (int step = 0; step < steps; ++step) { // Steps grow, since the air is densest at the start.
        const float from = length * static_cast<float>(step * step) / (steps * steps);
        const float to = length * static_cast<float>((step + 1) * (step + 1)) / (steps * steps);
        const glm::vec3 point = glm::vec3(0, radius, 0) + direction * ((from + to) / 2);
        const Air air(glm::length(point));
        const glm::vec3 through = glm::exp(-air.extinction * (to - from));
        visit(point, air, transmittance * (1.0F - through) / air.extinction);
        transmittance *= through;
    }
    return transmittance;
}

glm::vec3 directionWithCosine(float cosZenith) {
    return {0, cosZenith, -std::sqrt(std::max(0.0F, 1 - cosZenith * cosZenith))};
}

/// A colour by height and by the sun's zenith angle, tabulated most finely near the ground and the horizon.
class AirTable {
public:
    template <typename Compute>
    AirTable(glm::ivec2 size, const Compute& compute) : m_size(size) {
        for (int row = 0; row < size.y; ++row)
            for (int column = 0; column < size.x; ++column) {
                const glm::vec2 place = glm::vec2(column, row) / glm::vec2(size - 1);
                const float root = 2 * place.x - 1;
                m_values.push_back(compute(glm::mix(eyeRadius, topRadius, place.y * place.y), root * std::abs(root)));
            }
    }

    glm::vec3 at(const glm::vec3& point, const glm::vec3& toSun) const {
        const float radius = glm::length(point);
        const float cosine = glm::dot(point, toSun) / radius;
        const glm::vec2 place =
            glm::vec2(m_size - 1) * glm::vec2(0.5F + std::copysign(std::sqrt(std::abs(cosine)), cosine) / 2,
                                              std::sqrt(std::max(0.0F, radius - eyeRadius) / (topRadius - eyeRadius)));
        const glm::ivec2 low = glm::clamp(glm::ivec2(place), glm::ivec2(0), m_size - 2);
        const glm::vec2 share = glm::clamp(place - glm::vec2(low), 0.0F, 1.0F);
        const glm::vec3* first = &m_values[low.y * m_size.x + low.x];
        return glm::mix(glm::mix(first[0], first[1], share.x), glm::mix(first[m_size.x], first[m_size.x + 1], share.x),
                        share.y);
    }

private:
    glm::ivec2 m_size;
    std::vector<glm::vec3> m_values;
};

/// The share of sunlight that reaches a place.
const AirTable& sunTransmittance() {
    static const AirTable table({96, 24}, [](float radius, float cosZenith) {
        return meetsGround(radius, cosZenith)
                   ? glm::vec3(0)
                   : marchThroughAir(radius, directionWithCosine(cosZenith), [](const auto&...) {});
    });
    return table;
}

/// The mean radiance at a place, of light that has been scattered once or more, for sunlight of 1.
const AirTable& multipleScattering() {
    static const AirTable table({32, 8}, [](float radius, float cosZenith) {
        constexpr int count = 32;
        const glm::vec3 toSun = directionWithCosine(cosZenith);
        glm::vec3 once(0);
        glm::vec3 passedOn(0);
        for (int index = 0; index < count; ++index) {
            const float y = 1 - (2 * static_cast<float>(index) + 1) / count;
            const float turn = 2.39996F * static_cast<float>(index); // The golden angle.
            const glm::vec3 direction{std::cos(turn) * std::sqrt(1 - y * y), y, std::sin(turn) * std::sqrt(1 - y * y)};
            const glm::vec3 through = marchThroughAir(
                radius, direction, [&](const glm::vec3& point, const Air& air, const glm::vec3& weight) {
                    passedOn += weight * (air.rayleigh + air.mie);
                    once += weight * (air.rayleigh + air.mie) * isotropicPhase * sunTransmittance().at(point, toSun);
                });
            if (meetsGround(radius, y))
                once += through * groundAlbedo * std::numbers::inv_pi_v<float> * std::max(cosZenith, 0.0F) *
                        sunTransmittance().at({0, eyeRadius, 0}, toSun);
        }
        return once / (static_cast<float>(count) - passedOn); // The sum of a geometric series.
    });
    return table;
}

glm::vec3 skyRadiance(const glm::vec3& direction, const glm::vec3& toSun) {
    constexpr float g = 0.76F;
    const float cosine = glm::dot(direction, toSun);
    const float rayleighPhase = 0.75F * isotropicPhase * (1 + cosine * cosine);
    const float henyeyGreenstein = isotropicPhase * (1 - g * g) / std::pow(1 + g * g - 2 * g * cosine, 1.5F);
    glm::vec3 sum(0);
    marchThroughAir(eyeRadius, direction, [&](const glm::vec3& point, const Air& air, const glm::vec3& weight) {
        sum += weight *
               ((air.rayleigh * rayleighPhase + air.mie * henyeyGreenstein) * sunTransmittance().at(point, toSun) +
                (air.rayleigh + air.mie) * multipleScattering().at(point, toSun));
    });
    return sum * skyIlluminance + nightSky;
}

} // namespace

ClearSky clearSky(double sunElevation) {
    constexpr glm::ivec2 size{128, 128};
    const glm::vec3 toSun = directionWithCosine(static_cast<float>(std::sin(glm::radians(sunElevation))));
    ClearSky sky{.panorama = {size, std::vector<glm::vec3>(size.x * size.y)},
                 .sunlight =
                     toSun.y > 0 ? solarIlluminance * sunTransmittance().at({0, eyeRadius, 0}, toSun) : glm::vec3(0)};
    std::vector<glm::vec3>& texels = sky.panorama.texels;
    const auto directionOf = [&](int x, int y) {
        return Panorama::directionAt((glm::vec2(x, y) + 0.5F) / glm::vec2(size));
    };

    glm::vec3 onGround = sky.sunlight * toSun.y;
    for (int y = 0; y < size.y / 2; ++y)
        for (int x = 0; x < size.x / 2; ++x) {
            const glm::vec3 direction = directionOf(x, y);
            const glm::vec3 radiance = skyRadiance(direction, toSun);
            texels[y * size.x + x] = texels[y * size.x + size.x - 1 - x] = radiance;
            onGround += 2 * sky.panorama.solidAngle(y) * direction.y * radiance;
        }
    const glm::vec3 ground = groundAlbedo * onGround * std::numbers::inv_pi_v<float>;
    for (int y = size.y / 2; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            texels[y * size.x + x] =
                glm::mix(ground, sky.panorama.texel(x, size.y / 2 - 1), std::exp(40 * directionOf(x, y).y));
    return sky;
}

} // namespace sightline
