#include "tests/support/rendered.h"

#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "core/scene/shapes.h"

#include <QDirIterator>

namespace sightline::test {

Scene wallAndCrate() {
    Scene scene;
    Node wall = shapeNode({.size = {40, 40, 1}}, {0, -20, -5.5});
    wall.name = "Wall";
    scene.nodes.add(wall);
    Node crate = shapeNode({}, {0, -0.5, -3});
    crate.name = "Crate";
    const NodeId crateId = scene.nodes.add(crate);

    const PresetId front = scene.cameras.add({.name = "Front", .camera = {.rig = Fps{}}});
    const PresetId right = scene.cameras.add({.name = "Right", .camera = {.rig = Fps{{2, 0, 0}}}});
    scene.cameras.add({.name = "Bare", .camera = {.rig = Fps{}}, .hidden = std::vector{crateId}});
    scene.cameras.paths.push_back({.name = "Slide", .keys = {{front, 1}, {right}}});
    return scene;
}

QString savedScene(const Scratch& scratch, const Scene& scene) {
    writeSceneFile(scratch.path("scene.sightline"), scene, {});
    return toQt(scratch.path("scene.sightline"));
}

QStringList filesBelow(const std::filesystem::path& folder) {
    const QDir root(toQt(folder));
    QStringList files;
    for (QDirIterator each(root.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); each.hasNext();)
        files << root.relativeFilePath(each.next());
    files.removeIf([](const QString& file) { return file.endsWith(".sightline-output"); });
    files.sort();
    return files;
}

NpyFile::NpyFile(const std::filesystem::path& path) {
    const MappedFile file(path);
    const size_t start = 10 + static_cast<uint8_t>(file.bytes().at(8));
    header = QString::fromStdString(std::string(file.bytes().substr(10, start - 10)));
    data = file.bytes().substr(start);
}

} // namespace sightline::test
