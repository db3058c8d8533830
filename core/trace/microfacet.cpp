#include "core/trace/microfacet.h"

#include "core/trace/sampler.h"

#include <array>

namespace sightline {
namespace {

constexpr int albedoTableSide = 24;

glm::vec3 integrateLobes(float NoV, float roughness) {
    constexpr uint32_t count = 256;
    const glm::vec3 v{std::sqrt(1 - NoV * NoV), 0, NoV};
    const float alpha = alphaOf(roughness);
    glm::vec3 sum(0);
    for (uint32_t index = 0; index < count; ++index) {
        const glm::vec2 u = Sampler(0, index).pair(0);
        const glm::vec3 h = sampleVisibleNormal(v, alpha, u);
        if (const float NoL = glm::reflect(-v, h).z; NoL > 0) {
            const float grazing = F_SchlickWeight(glm::dot(v, h));
            sum +=
                glm::vec3(1 - grazing, grazing, 0) * (4 * NoV * NoL * V_Smith(NoV, NoL, alpha) / G1_Smith(NoV, alpha));
        }
        const glm::vec3 l{sampleDisc({1 - u.x * u.x, u.y}), u.x}; // Uniform, since sheen lies near the horizon.
        sum.z += 2 * piF * l.z * DV_Charlie(NoV, l.z, glm::normalize(v + l).z, sheenAlphaOf(roughness));
    }
    return sum / static_cast<float>(count);
}

} // namespace

LobeAlbedos lobeAlbedos(float NoV, float roughness) {
    constexpr int last = albedoTableSide - 1;
    static const auto table = [] { // By roughness, and by the root of NoV.
        std::array<std::array<glm::vec3, albedoTableSide>, albedoTableSide> rows;
        for (int row = 0; row <= last; ++row)
            for (int column = 0; column <= last; ++column)
                rows[row][column] = integrateLobes(std::max(static_cast<float>(column * column) / (last * last), 1e-3F),
                                                   static_cast<float>(row) / last);
        return rows;
    }();
    const glm::vec2 place = glm::clamp(glm::vec2(std::sqrt(NoV), roughness), 0.0F, justBelowOne) * float{last};
    const glm::ivec2 low = glm::min(glm::ivec2(place), last - 1);
    const glm::vec2 share = place - glm::vec2(low);
    const auto alongRow = [&](int row) { return glm::mix(table[row][low.x], table[row][low.x + 1], share.x); };
    const glm::vec3 albedos = glm::mix(alongRow(low.y), alongRow(low.y + 1), share.y);
    return {albedos.x, albedos.y, albedos.z};
}

} // namespace sightline
