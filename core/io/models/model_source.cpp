#include "core/io/models/model_source.h"

#include "core/io/files.h"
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

std::filesystem::path ModelTotals::addFile(const std::filesystem::path& path) {
    const QFileInfo info(toQt(path));
    const std::scoped_lock lock(m_mutex);
    if (m_paths.insert(fromQt(info.canonicalFilePath())).second)
        m_bytes += info.size();
    return path;
}

void ModelTotals::addPixels(uint64_t pixels) {
    const std::scoped_lock lock(m_mutex);
    requireWithin(limits::unpackedPixels(m_bytes), m_pixels + pixels);
    m_pixels += pixels;
}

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
                return totals->addFile(fromQt(QDir::cleanPath(found)));
        if (QDir::isAbsolutePath(text) && !text.startsWith("//") && QFileInfo(text).isFile()) // "//" is a server.
            return totals->addFile(fromQt(text));
    }
    throw Error("the file is missing");
}

std::vector<ImagePtr> ModelSource::textures(const std::vector<std::string>& names) const {
    return textures(names, [&](size_t i) { return readEncodedImage(locate(names[i])); });
}

std::vector<ImagePtr> ModelSource::textures(const std::vector<std::string>& names,
                                            const std::function<EncodedImage(size_t)>& load) const {
    std::vector<std::string> causes(names.size());
    const auto attempt = [&](size_t i, const auto& step) {
        progress.throwIfCancelled();
        try {
            if (causes[i].empty())
                step();
        } catch (const Error& error) {
            causes[i] = error.what();
        }
    };
    // All are measured before any is decoded, and none is kept till then, so that a refusal costs no memory.
    std::vector<uint64_t> pixels(names.size());
    uint64_t encodedBytes = 0;
    for (size_t i = 0; i < names.size(); ++i) {
        attempt(i, [&] {
            const EncodedImage image = load(i);
            encodedBytes += image.bytes.size();
            pixels[i] = pixelCountOf(image);
        });
        requireWithin(limits::unpackedBytes(size()), encodedBytes);
    }
    uint64_t allPixels = 0;
    for (size_t i = 0; i < names.size(); ++i) {
        attempt(i, [&] { // One that is past the limit by itself, as when it is cut short, costs only itself.
            requireWithin(limits::unpackedPixels(size()), pixels[i]);
            allPixels += pixels[i];
        });
    }
    totals->addPixels(allPixels);

    std::vector<ImagePtr> images(names.size());
    parallelFor(names.size(), 1, [&](size_t i, size_t) {
        attempt(i, [&] {
            EncodedImage image = load(i);
            images[i] = decodeImage(std::move(image.bytes), image.name);
        });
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
    const auto material =
        colorMap
            ? std::make_shared<const Material>(Material{.name = stem(), .color = glm::vec4(1), .colorMap = {colorMap}})
            : plainMaterialFor(geometry);
    scene.nodes.add({.name = stem(), .parts = {{checkedGeometry(std::move(geometry)), material}}});
    return scene;
}

} // namespace sightline
