#include "core/io/cameras/camera_places.h"

#include "core/io/cameras/colmap_model.h"
#include "core/io/models/model_formats.h"
#include "core/io/scene_file.h"
#include "core/scene/render_scene.h"
#include "core/support/text.h"

namespace sightline {
namespace {

bool isModelWithObjects(const std::filesystem::path& path) {
    Warnings ignored;
    Progress progress;
    try {
        return isModelFile(path) && !flatten(readModel(path, ignored, progress))->instances.empty();
    } catch (const Error&) {
        return false;
    }
}

} // namespace

std::filesystem::path cameraFileAt(const std::filesystem::path& path) {
    if (findColmapModel(path))
        return path;
    std::error_code ignored;
    for (const char* name : {"transforms.json", "transforms_train.json", "cameras.json"})
        if (std::filesystem::exists(path / name, ignored))
            return path / name;
    return path;
}

void refuseToReplaceInput(const std::filesystem::path& input, const std::filesystem::path& output) {
    const auto colmap = findColmapModel(input);
    for (const std::filesystem::path& source : {input, colmap ? colmap->path : cameraFileAt(input)})
        if (std::error_code absent; std::filesystem::equivalent(source, output, absent))
            throw Error(output, "", "is the input too, and would lose whatever else it holds; choose another name");
}

void refuseToReplaceObjects(const std::filesystem::path& output) {
    if (extensionOf(output) == sceneExtension)
        throw Error(output, "",
                    "is the name of a scene, which cameras alone are not; choose one such as shots.cameras.json");
    if (isModelWithObjects(output))
        throw Error(output, "", "is a model, and would lose its objects; choose another name");
}

} // namespace sightline
