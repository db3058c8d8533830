#include "core/io/models/glb_writer.h"

#include "core/io/files.h"
#include "core/io/inputs.h"
#include "core/io/models/gltf/gltf_writer.h"
#include "core/scene/coordinates.h"

namespace sightline {

void writeGlb(const std::filesystem::path& path, const Scene& scene, Warnings& warnings, Progress& progress,
              NodeId coordinates) {
    refuseToReplaceInput(scene, path);
    try {
        const std::string bytes =
            formatGltf(inCoordinatesOf(scene, coordinates), {.turnToYUp = coordinates == 0}, warnings, progress);
        progress.throwIfCancelled();
        writeFile(path, bytes);
    } catch (const Error& error) {
        throw error.inFile(path);
    }
}

} // namespace sightline
