#include "core/io/image_codec.h"

#include "core/io/files.h"
#include "core/io/models/model_limits.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <QBuffer>
#include <QImage>
#include <QImageReader>

#include <algorithm>
#include <mutex>

namespace sightline {
namespace {

std::vector<uint8_t> decodedPixels(QImageReader& reader, const glm::ivec2& size) {
    static std::once_flag once; // Qt's own limit is below ours.
    std::call_once(once, [] { QImageReader::setAllocationLimit(0); });
    const QImage picture = reader.read().convertToFormat(QImage::Format_RGBA8888);
    if (picture.size() != QSize(size.x, size.y))
        throw Error("the picture is damaged (" + reader.errorString().toStdString() + ")");
    return {picture.constBits(), picture.constBits() + picture.sizeInBytes()};
}

} // namespace

std::shared_ptr<const Image> decodeImage(std::string bytes, const std::string& name) {
    // Named one by one, since Qt would also take SVG, PDF or EPS, which can open other files or run a program.
    for (const std::string format : {"png", "jpeg", "webp", "bmp", "gif", "tiff", "ppm", "tga"}) {
        if (format == "tga" && !lowerCase(name).ends_with(".tga")) // It has no signature to be known by.
            continue;
        QBuffer buffer;
        buffer.setData(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
        buffer.open(QIODevice::ReadOnly);
        QImageReader reader(&buffer, format.c_str());
        reader.setAutoDetectImageFormat(false);
        const QSize size = reader.canRead() ? reader.size() : QSize();
        if (size.isEmpty())
            continue;
        requireWithin(limits::imageSide, std::max(size.width(), size.height()));
        Image image{.name = name, .size = {size.width(), size.height()}, .mimeType = "image/" + format};
        image.rgba = decodedPixels(reader, image.size);
        image.encoded = std::move(bytes);
        return std::make_shared<const Image>(std::move(image));
    }
    throw Error("it is not a PNG, JPEG, WebP, BMP, GIF, TIFF, PPM or uncompressed TGA picture");
}

std::shared_ptr<const Image> readImage(const std::filesystem::path& path) {
    try {
        const MappedFile file(path);
        requireWithin(limits::imageBytes, file.bytes().size());
        return decodeImage(std::string(file.bytes()), toUtf8(path.filename()));
    } catch (const Error& error) {
        throw error.inFile(path);
    }
}

std::string pngOf(const Image& image) {
    constexpr int quickly = 80; // Qt maps this "quality" to the lightest compression.
    QBuffer buffer;
    QImage(image.rgba.data(), image.size.x, image.size.y, QImage::Format_RGBA8888).save(&buffer, "png", quickly);
    return buffer.data().toStdString();
}

} // namespace sightline
