#pragma once

#include "core/geometry/picker.h"
#include "core/geometry/resting.h"

namespace sightline {

struct WalkIntent {
    glm::dvec3 velocity{0}; ///< Metres a second in the world; the part along up is ignored.
    bool jump = false;
    bool crouch = false;
};

/// A person on foot: gravity, steps, slopes, walls and ceilings.
class Walker {
public:
    static constexpr double eyeHeight = standingEyeHeight;
    static constexpr double crouchedEyeHeight = 1;
    static constexpr double stepHeight = 0.35;
    static constexpr double steepestSlope = 45; ///< Degrees.

    /// Where the eye is `seconds` later. It never passes through a surface, and never falls for ever.
    /// An eye other than the last one returned means that the camera was put there.
    glm::dvec3 advance(const Picker& picker, const glm::dvec3& eye, const glm::dvec3& up, const WalkIntent& intent,
                       double seconds);

    /// Whether nothing more happens without input.
    bool atRest() const { return m_atRest; }

private:
    struct Body {
        glm::dvec3 eye{0};
        glm::dvec3 up{0};
        /// Of the eye above the feet. The feet take a step at once, and the eye follows as this returns to normal.
        double height = eyeHeight;
        double climb = 0; ///< Metres a second, in the air.
        bool grounded = false;
        glm::dvec3 downhill{0}; ///< Level and of unit length, on ground too steep to stand on.
        double bedrock = 0;     ///< The level of a floor that is everywhere, under all of the scene.

        bool operator==(const Body&) const = default;
    };
    class Stride;

    Body m_body;
    Box m_sceneBounds;
    bool m_atRest = false;
};

/// Flight that collides: the eye's place after trying to move by `step`, sliding along what is in the way.
glm::dvec3 slide(const Picker& picker, const glm::dvec3& eye, const glm::dvec3& step);

/// The eye of someone standing at the hit; none if it is too steep to stand on.
std::optional<glm::dvec3> standingEye(const Picker& picker, const Hit& floor, const glm::dvec3& up);

} // namespace sightline
