#include "core/io/image_codec.h"

#include "core/io/files.h"
#include "core/io/models/model_limits.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <QBuffer>
#include <QImage>
#include <QImageReader>

#include <algorithm>
#include <array>
#include <mutex>

namespace sightline {
namespace {

/// Not left to Qt, which would also take SVG, PDF or EPS: those can open other files or run a program.
const char* pictureFormatOf(std::string_view bytes, const std::string& name) {
    constexpr std::array<std::pair<std::string_view, const char*>, 9> signatures{{{"\x89PNG", "png"},
                                                                                  {"\xff\xd8", "jpeg"},
                                                                                  {"RIFF", "webp"},
                                                                                  {"BM", "bmp"},
                                                                                  {"GIF8", "gif"},
                                                                                  {"II", "tiff"},
                                                                                  {"MM", "tiff"},
                                                                                  {"P3", "ppm"},
                                                                                  {"P6", "ppm"}}};
    for (const auto& [signature, format] : signatures)
        if (bytes.starts_with(signature))
            return format;
    return lowerCase(name).ends_with(".tga") ? "tga" : nullptr; // TGA has no signature.
}

/// A picture whose header has been read and checked. Its bytes must outlive it.
class PictureReader {
public:
    PictureReader(std::string_view bytes, const std::string& name) : m_reader(&m_buffer, pictureFormatOf(bytes, name)) {
        const int leastSize = bytes.starts_with("RIFF") ? 64 : 0; // Newer Qt refuses a WebP as short as a flat one is.
        m_buffer.setData(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)).leftJustified(leastSize, '\0'));
        m_buffer.open(QIODevice::ReadOnly);
        m_reader.setAutoDetectImageFormat(false);
        if (pictureFormatOf(bytes, name))
            m_size = m_reader.size();
        if (m_size.isEmpty())
            throw Error("it is not a PNG, JPEG, WebP, BMP, GIF, TIFF, PPM or uncompressed TGA picture");
        requireWithin(limits::imageSide, std::max(m_size.width(), m_size.height()));
    }

    uint64_t pixelCount() const { return static_cast<uint64_t>(m_size.width()) * m_size.height(); }

    Image decode() {
        static std::once_flag once; // Qt's own limit is below ours.
        std::call_once(once, [] { QImageReader::setAllocationLimit(0); });
        const QImage picture = m_reader.read().convertToFormat(QImage::Format_RGBA8888);
        if (picture.size() != m_size)
            throw Error("the picture is damaged (" + m_reader.errorString().toStdString() + ")");
        return {.size = {m_size.width(), m_size.height()},
                .rgba = {picture.constBits(), picture.constBits() + picture.sizeInBytes()},
                .mimeType = "image/" + m_reader.format().toStdString()};
    }

private:
    QBuffer m_buffer;
    QImageReader m_reader;
    QSize m_size;
};

} // namespace

EncodedImage readEncodedImage(const std::filesystem::path& path) {
    const MappedFile file(path);
    requireWithin(limits::imageBytes, file.bytes().size());
    return {file.read([](std::string_view bytes) { return std::string(bytes); }), toUtf8(path.filename())};
}

uint64_t pixelCountOf(const EncodedImage& image) {
    return PictureReader(image.bytes, image.name).pixelCount();
}

std::shared_ptr<const Image> decodeImage(std::string bytes, const std::string& name) {
    Image image = PictureReader(bytes, name).decode();
    image.name = name;
    image.encoded = std::move(bytes);
    return std::make_shared<const Image>(std::move(image));
}

std::shared_ptr<const Image> readImage(const std::filesystem::path& path) {
    try {
        EncodedImage image = readEncodedImage(path);
        requireWithin(limits::unpackedPixels(image.bytes.size()), pixelCountOf(image));
        return decodeImage(std::move(image.bytes), image.name);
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
