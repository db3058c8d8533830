#pragma once

#include "core/camera/fps.h"

namespace sightline {

/// The user's preferences for moving. They belong to no camera.
struct Controls {
    FpsControls fps;
    bool walk = false;    ///< The FPS camera goes on foot.
    bool collide = false; ///< Flight stops at surfaces.
    bool smoothing = true;
    YawConvention yawConvention = YawConvention::FromMinusZ;

    bool operator==(const Controls&) const = default;
};

} // namespace sightline
