#pragma once

#include "core/geometry/picker.h"

namespace sightline {

struct WalkIntent {
    glm::dvec3 velocity{0}; ///< Metres a second in the world; the part along up is ignored.
    bool jump = false;
    bool crouch = false;
};

/// A person on foot: gravity, steps, slopes, walls and ceilings.
class Walker {
public:
    static constexpr double eyeHeight = 1.7;

    /// Where the eye is `seconds` later. It never passes through a surface, and never falls for ever.
    /// An eye other than the last one returned means that the camera was put there.
    glm::dvec3 advance(const Picker& picker, const glm::dvec3& eye, const glm::dvec3& up, const WalkIntent& intent,
                       double seconds);

    /// Whether nothing more happens without input.
    bool atRest() const;
};

/// Flight that collides: the eye's place after trying to move by `step`, sliding along what is in the way.
glm::dvec3 slide(const Picker& picker, const glm::dvec3& eye, const glm::dvec3& step);

/// The eye of someone standing at the hit; none if it is too steep to stand on.
std::optional<glm::dvec3> standingEye(const Picker& picker, const Hit& floor, const glm::dvec3& up);

} // namespace sightline
