#include "core/io/open.h"

#include "core/io/model_source.h"
#include "core/io/models/model_formats.h"
#include "core/io/scene_file.h"
#include "core/scene/demo.h"
#include "core/support/text.h"

namespace sightline {

Opened openFile(const std::filesystem::path& path, Progress& progress, const CameraHints& hints) {
    if (!hints.camerasOnly && lowerCase(toUtf8(path.extension())) == sceneExtension)
        return readSceneFile(path, progress);

    Opened opened{.path = path};
    Scene& scene = opened.scene;
    if (path == demoFileName) {
        scene = demoScene();
        opened.view = scene.cameras.presets().front();
        return opened;
    }
    scene = isModelFile(path) && !hints.camerasOnly ? readModel(path, opened.warnings, progress)
                                                    : readCameras(path, hints, opened.warnings);
    if (!scene.nodes.empty()) {
        const auto model = makeModel(path, scene.nodes);
        scene.nodes = {};
        model->nodes.forEach([&](const Node& node) { scene.nodes.put(nodeFrom(model, node.id)); });
        scene.nodes.edit(Model::root).name = toUtf8(model->path.stem());
    }
    return opened;
}

} // namespace sightline
