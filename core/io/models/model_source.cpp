#include "core/io/models/model_source.h"

#include "core/io/files.h"
#include "core/io/image_codec.h"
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
        throw Error("is a web address, and Sightline never uses the network");
    if (!file.empty() && !steps.isEmpty() && steps.size() < 100) {
        const QString folder = QFileInfo(toQt(file)).absolutePath();
        for (const QStringList& way : {steps, QStringList{steps.last()}, QStringList{"textures", steps.last()}})
            if (const QString found = followIgnoringCase(folder, way); QFileInfo(found).isFile())
                return fromQt(QDir::cleanPath(found));
        if (QDir::isAbsolutePath(text) && !text.startsWith("//") && QFileInfo(text).isFile()) // "//" is a server.
            return fromQt(text);
    }
    throw Error("is missing");
}

std::shared_ptr<const Image> ModelSource::texture(std::string_view name) const {
    progress.throwIfCancelled();
    try {
        return readImage(locate(name));
    } catch (const Error& error) {
        warnOfTexture(name, error);
        return nullptr;
    }
}

void ModelSource::warnOfTexture(std::string_view name, const Error& error) const {
    warnings.push_back("left out the texture " + inQuotes(name) + ": " + error.what());
}

} // namespace sightline
