#include "core/io/open.h"

#include "core/io/model_origin.h"
#include "core/io/models/model_formats.h"
#include "core/io/scene_file.h"
#include "core/scene/demo.h"
#include "core/support/text.h"

namespace sightline {

Opened openFile(const std::filesystem::path& path, Progress& progress, const CameraHints& hints) {
    if (!hints.camerasOnly && extensionOf(path) == sceneExtension)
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
    if (scene.nodes.empty())
        return opened;
    NodeTable originals = scene.nodes;
    if (!isModelFile(path)) // Points have a transform only from the hints, so it counts as the user's change.
        scene.nodes.forEach([&](const Node& node) { originals.edit(node.id).transform = glm::dmat4(1); });
    const auto model = makeModel(path, originals, scene.cameras.presets());
    NodeTable nodes;
    model->nodes.forEach([&](const Node& node) { nodes.put(nodeFrom(model, node.id)); });
    scene.nodes.forEach([&](const Node& node) { nodes.edit(node.id + Model::root).transform = node.transform; });
    nodes.edit(Model::root).name = toUtf8(model->path.stem());
    scene.nodes = std::move(nodes);
    return opened;
}

} // namespace sightline
