#include "core/io/models/model_source.h"

#include "core/io/files.h"
#include "core/io/image_codec.h"
#include "core/io/models/mesh_building.h"
#include "core/io/models/model_check.h"
#include "core/io/models/model_limits.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <QDir>
#include <QFileInfo>

namespace sightline {
namespace {

/// Follows `steps` from `folder`, taking a name in another letter case where the exact one is missing.
QString followIgnoringCase(QString folder, const QStringList& steps) {
    for (QString step : steps) {
        const QDir here(folder);
        if (!here.exists(step))
            for (const QString& entry : here.entryList())
                if (entry.compare(step, Qt::CaseInsensitive) == 0)
                    step = entry;
        folder += '/' + step;
    }
    return folder;
}

} // namespace

std::string ModelSource::stem() const {
    return toQt(file.stem()).toStdString();
}

std::filesystem::path ModelSource::locate(std::string_view name) const {
    const QString text = QString::fromUtf8(name.data(), std::ssize(name)).replace('\\', '/');
    const QStringList steps = text.split('/', Qt::SkipEmptyParts);
    if (text.contains("://") && !text.startsWith("file:"))
        throw Error("it is a web address, and Sightline never uses the network");
    if (!file.empty() && !steps.isEmpty() && steps.size() < 100) {
        const QString folder = QFileInfo(toQt(file)).absolutePath();
        for (const QStringList& way : {steps, QStringList{steps.last()}, QStringList{"textures", steps.last()}})
            if (const QString found = followIgnoringCase(folder, way); QFileInfo(found).isFile())
                return fromQt(QDir::cleanPath(found));
        if (QDir::isAbsolutePath(text) && !text.startsWith("//") && QFileInfo(text).isFile()) // "//" is a server.
            return fromQt(text);
    }
    throw Error("the file is missing");
}

std::vector<ImagePtr> ModelSource::textures(const std::vector<std::string>& names) const {
    return textures(names, [&](size_t i) { return readImage(locate(names[i])); });
}

std::vector<ImagePtr> ModelSource::textures(const std::vector<std::string>& names,
                                            const std::function<ImagePtr(size_t)>& load) const {
    std::vector<ImagePtr> images(names.size());
    std::vector<std::string> causes(names.size());
    std::atomic<uint64_t> pixels = 0;
    parallelFor(names.size(), 1, [&](size_t i, size_t) {
        progress.throwIfCancelled();
        try {
            images[i] = load(i);
        } catch (const Error& error) {
            causes[i] = error.what();
        }
        requireWithin(limits::texturePixels, pixels += images[i] ? images[i]->rgba.size() / 4 : 0);
    });
    for (size_t i = 0; i < names.size(); ++i)
        if (!causes[i].empty())
            warnings.push_back("left out the texture " + inQuotes(names[i]) + ": " + causes[i]);
    return images;
}

Scene ModelSource::modelOf(Geometry geometry, const ImagePtr& colorMap) const {
    Scene scene;
    if (geometry.positions.empty())
        return scene;
    const auto material = colorMap ? std::make_shared<const Material>(
                                         Material{.name = stem(), .color = glm::vec4(1), .colorMap = {colorMap}})
                                   : plainMaterialFor(geometry);
    scene.nodes.add({.name = stem(), .parts = {{checkedGeometry(std::move(geometry)), material}}});
    return scene;
}

} // namespace sightline
