#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <numbers>
#include <vector>

// From uniform random numbers to places and directions. A pdf is for each steradian, unless it says otherwise.
namespace sightline {

inline constexpr float piF = std::numbers::pi_v<float>;
inline constexpr float justBelowOne = 0x1.fffffep-1F;

inline float maxComponent(const glm::vec3& value) {
    return std::max(value.x, std::max(value.y, value.z));
}

inline float minComponent(const glm::vec3& value) {
    return std::min(value.x, std::min(value.y, value.z));
}

inline float meanComponent(const glm::vec3& value) {
    return (value.x + value.y + value.z) * (1.0F / 3);
}

/// Axes whose Z is a given unit vector (Duff et al. 2017).
struct Basis {
    glm::vec3 x;
    glm::vec3 y;
    glm::vec3 z;

    explicit Basis(const glm::vec3& normal) : z(normal) {
        const float sign = std::copysign(1.0F, z.z);
        const float a = -1 / (sign + z.z);
        const float b = z.x * z.y * a;
        x = {1 + sign * z.x * z.x * a, sign * b, -sign * z.x};
        y = {b, sign + z.y * z.y * a, -z.y};
    }

    glm::vec3 toLocal(const glm::vec3& v) const { return {glm::dot(v, x), glm::dot(v, y), glm::dot(v, z)}; }
    glm::vec3 toWorld(const glm::vec3& v) const { return x * v.x + y * v.y + z * v.z; }
};

inline glm::vec2 sampleDisc(const glm::vec2& u) {
    return std::sqrt(u.x) * glm::vec2(std::cos(2 * piF * u.y), std::sin(2 * piF * u.y));
}

/// About +Z, with a pdf of z / pi.
inline glm::vec3 sampleCosine(const glm::vec2& u) {
    return {sampleDisc(u), std::sqrt(1 - u.x)};
}

/// Veach's weight for a sample that two methods could have made.
inline float powerHeuristic(float pdf, float otherPdf) {
    const float ratio = otherPdf / pdf;
    return 1 / (1 + ratio * ratio);
}

/// Whether an event of that chance happens. `u` is then stretched, so that it is uniform again and can be reused.
inline bool happens(float chance, float& u) {
    const bool does = u < chance;
    u = std::min(does ? u / chance : (u - chance) / (1 - chance), justBelowOne);
    return does;
}

/// Picks among items in proportion to their weights.
class Distribution {
public:
    void add(double weight) { m_sums.push_back(total() + weight); }
    double total() const { return m_sums.empty() ? 0 : m_sums.back(); }
    float chanceOf(size_t item) const { return static_cast<float>((m_sums[item] - before(item)) / total()); }

    /// The total must be positive. Stretches `u` as `happens` does.
    size_t pick(float& u) const {
        const double place = u * total();
        const size_t item = std::upper_bound(m_sums.begin(), m_sums.end(), place) - m_sums.begin();
        u = std::min(static_cast<float>((place - before(item)) / (m_sums[item] - before(item))), justBelowOne);
        return item;
    }

private:
    double before(size_t item) const { return item == 0 ? 0 : m_sums[item - 1]; }

    std::vector<double> m_sums;
};

} // namespace sightline
