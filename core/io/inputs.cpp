#include "core/io/inputs.h"

#include "core/io/files.h"
#include "core/scene/origin.h"
#include "core/scene/panorama.h"

namespace sightline {

InputFiles::Paths inputsOf(const Scene& scene) {
    InputFiles::Paths files = scene.files.paths();
    std::set<const Model*> models;
    scene.nodes.forEach([&](const Node& node) {
        if (node.origin)
            models.insert(node.origin->model.get());
    });
    for (const Model* model : models) {
        files.insert(model->path);
        files.insert(model->files.paths().begin(), model->files.paths().end());
    }
    if (scene.environment.panorama)
        files.insert(scene.environment.panorama->path);
    for (const Preset& preset : scene.cameras.presets()) {
        if (preset.environment && preset.environment->panorama)
            files.insert(preset.environment->panorama->path);
        files.insert(preset.photo);
        if (preset.source)
            files.insert(preset.source->file);
    }
    return files;
}

void refuseToReplaceInput(const Scene& scene, const std::filesystem::path& output) {
    OutputFiles files;
    files.spare(inputsOf(scene));
    files.refuseInput(output);
}

} // namespace sightline
