#pragma once

#include "core/scene/scene.h"

namespace sightline {

/// Every file that the scene was read from or still needs: models with their buffers, materials and textures, camera
/// files, photos and panoramas. Give it to OutputFiles::spare.
InputFiles::Paths inputsOf(const Scene& scene);

/// Throws Error if writing that one file would replace one of them.
void refuseToReplaceInput(const Scene& scene, const std::filesystem::path& output);

} // namespace sightline
