#pragma once

#include "core/navigation/picture_frame.h"

namespace sightline {

/// What is shown on its way to a goal. Only time decides how far it has come, so it is the same at any frame rate
/// and ends exactly. The goal may move meanwhile.
struct Transition {
    Camera from;
    PictureFrame fromFrame;
    double seconds = 0;
    bool easesIn = true; ///< False for one that answers the hand, and so must start at once.
    double elapsed = 0;

    bool over() const { return elapsed >= seconds; }

    /// From 0 to 1.
    double part() const {
        const double time = over() ? 1 : elapsed / seconds;
        return easesIn ? glm::smoothstep(0.0, 1.0, time) : time * (2 - time);
    }
};

} // namespace sightline
