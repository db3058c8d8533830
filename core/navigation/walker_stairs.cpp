#include "core/navigation/walker_stairs.h"

namespace sightline {
namespace {

/// Follows the ground for two metres, and counts the tall risers that go up (`sense` 1) or down (-1) in a row.
int risersFrom(const Picker& picker, glm::dvec3 ground, const glm::dvec3& way, const glm::dvec3& up, double sense) {
    constexpr double reach = tallestRiser + 0.01;
    int risers = 0;
    for (int sample = 0; sample < 7; ++sample) {
        const auto next = picker.cast({ground + way * 0.3 + up * reach, -up}, 2 * reach);
        const double rise = next ? (reach - next->distance) * sense : -reach;
        if (rise < -reach / 2)
            break;
        risers += rise > reach / 2 ? 1 : 0;
        ground = next->point;
    }
    return risers;
}

} // namespace

bool isOnFlightOfStairs(const Picker& picker, const glm::dvec3& edge, const glm::dvec3& inward, const glm::dvec3& up) {
    constexpr double above = 0.16;
    const auto tread = picker.cast({edge + inward * 0.05 + up * above, -up}, above + 0.01);
    return tread &&
           risersFrom(picker, tread->point, inward, up, 1) + risersFrom(picker, tread->point, -inward, up, -1) >= 3;
}

} // namespace sightline
