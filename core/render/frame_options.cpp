#include "core/render/frame_options.h"

#include "core/scene/scene.h"

#include <glm/gtc/color_space.hpp>

namespace sightline {

Gradient FrameOptions::background() const {
    return environment.background ? Gradient{{glm::convertLinearToSRGB(*environment.background), 1}}
                                  : overlays.backdrop;
}

void FrameOptions::setBackground(const Gradient& gradient) {
    environment.background.reset();
    overlays.backdrop = gradient;
}

FrameOptions frameOptionsOf(const Scene& scene, const Preset& preset, Overlays overlays) {
    return {preset.renderSettings.value_or(scene.renderSettings), preset.environment.value_or(scene.environment),
            std::move(overlays), preset.section};
}

} // namespace sightline
