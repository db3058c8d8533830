#pragma once

#include "core/camera/view.h"

#include <span>
#include <string_view>

namespace sightline {

/// A camera to be written as code.
struct CodeCamera {
    /// `view` is the camera's. An automatic near plane moves out to where an ordinary depth buffer can work.
    static CodeCamera of(std::string name, const Camera& camera, View view);

    std::string name;
    View view;
    glm::dvec3 worldUp = yUp;
    Distortion distortion;
};

/// A tool that a camera can be copied for. The code is complete and runs as it is.
struct CodeTool {
    std::string_view key; ///< For `--for`.
    std::string_view title;
    std::string (*code)(const CodeCamera&);
};

std::span<const CodeTool> codeTools();

} // namespace sightline
