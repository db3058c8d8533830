#include "core/io/panorama_file.h"

#include "core/io/mapped_file.h"
#include "core/io/models/model_limits.h"
#include "core/support/text.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <openexr.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <mutex>
#include <set>

namespace sightline {
namespace {

Panorama blackPanorama(int64_t width, int64_t height, uint64_t fileSize) {
    if (width <= 0 || height <= 0)
        throw Error("has no pixels");
    requireWithin(limits::imageSide, std::max(width, height));
    requireWithin(limits::unpackedFloatPixels(fileSize), width * height);
    return {.size = {width, height}, .texels = std::vector<glm::vec3>(width * height, glm::vec3(0))};
}

/// stb never finishes a run-length row that the file ends in. Past the end it is fed a byte that always moves it on.
struct RadianceBytes {
    std::string_view left;
    bool overrun = false;

    static int read(void* user, char* out, int size) {
        auto& self = *static_cast<RadianceBytes*>(user);
        self.overrun = self.overrun || self.left.empty();
        const size_t count = (self.overrun ? std::string_view("\xff") : self.left).copy(out, size);
        self.left.remove_prefix(self.overrun ? 0 : count);
        return static_cast<int>(count);
    }
    static int atEnd(void* user) { return static_cast<RadianceBytes*>(user)->left.empty() ? 1 : 0; }
};

Panorama readRadiance(std::string_view bytes) {
    int width = 0;
    int height = 0;
    const std::string header(bytes.substr(0, 1 << 16));
    const auto* start = reinterpret_cast<const stbi_uc*>(header.data());
    if (stbi_is_hdr_from_memory(start, static_cast<int>(header.size())) == 0 ||
        stbi_info_from_memory(start, static_cast<int>(header.size()), &width, &height, nullptr) == 0)
        throw Error("is damaged, or not an HDR picture in RGBE with its top row first");
    Panorama panorama = blackPanorama(width, height, bytes.size());

    RadianceBytes stream{bytes};
    const stbi_io_callbacks callbacks{RadianceBytes::read, [](void*, int) {}, RadianceBytes::atEnd};
    const std::unique_ptr<float, void (*)(void*)> floats(
        stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, nullptr, 3), stbi_image_free);
    if (stream.overrun)
        throw Error("is cut short");
    if (!floats || glm::ivec2(width, height) != panorama.size)
        throw Error("is damaged");
    std::copy_n(floats.get(), 3 * panorama.texels.size(), &panorama.texels[0].r);
    return panorama;
}

class ExrBytes : public Imf::IStream {
public:
    explicit ExrBytes(std::string_view bytes) : Imf::IStream(""), m_bytes(bytes) {}

    bool read(char* out, int count) override {
        if (count < 0 || m_at > m_bytes.size() || m_bytes.size() - m_at < static_cast<size_t>(count))
            throw Iex::InputExc("It is cut short.");
        m_at += m_bytes.copy(out, count, m_at);
        return m_at < m_bytes.size();
    }
    uint64_t tellg() override { return m_at; }
    void seekg(uint64_t at) override { m_at = at; }

private:
    std::string_view m_bytes;
    uint64_t m_at = 0;
};

using ExrChannels = std::array<std::string, 3>;

/// Plain R, G and B, else those of the first layer that has them, else grey.
ExrChannels colorChannelsOf(const Imf::ChannelList& channels) {
    std::set<std::string> layers;
    channels.layers(layers);
    layers.insert("");
    for (const std::string& layer : layers) {
        const std::string prefix = layer.empty() ? "" : layer + '.';
        ExrChannels names{prefix + 'R', prefix + 'G', prefix + 'B'};
        if (std::ranges::all_of(names, [&](const std::string& name) { return channels.findChannel(name); }))
            return names;
    }
    if (!channels.findChannel("Y") || channels.findChannel("RY"))
        throw Error("has no channels R, G and B");
    return {"Y", "Y", "Y"};
}

Imf::FrameBuffer exrFrameOver(const glm::vec3* texels, const ExrChannels& names, const Imath::Box2i& window) {
    Imf::FrameBuffer frame;
    for (int axis = 0; axis < 3; ++axis)
        frame.insert(names[axis], Imf::Slice::Make(Imf::FLOAT, &(*texels)[axis], window, sizeof(glm::vec3)));
    return frame;
}

/// OpenEXR's C++ reader sets aside any length that a header names. Its C reader holds them against the file's size.
void checkExrHeader(std::string_view bytes) {
    exr_context_initializer_t source = EXR_DEFAULT_CONTEXT_INITIALIZER;
    source.user_data = &bytes;
    source.flags = EXR_CONTEXT_FLAG_STRICT_HEADER;
    source.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
    source.size_fn = [](exr_const_context_t, void* user) { return std::ssize(*static_cast<std::string_view*>(user)); };
    source.read_fn = [](exr_const_context_t, void* user, void* out, uint64_t count, uint64_t at,
                        exr_stream_error_func_ptr_t) {
        const auto& all = *static_cast<std::string_view*>(user);
        return static_cast<int64_t>(at < all.size() ? all.copy(static_cast<char*>(out), count, at) : 0);
    };
    exr_context_t context = nullptr;
    const exr_result_t result = exr_start_read(&context, "panorama", &source);
    exr_finish(&context);
    if (result != EXR_ERR_SUCCESS)
        throw Error(std::string("is damaged: ") + exr_get_default_error_message(result));
}

Panorama readExr(std::string_view bytes) try {
    checkExrHeader(bytes);
    static std::once_flag once; // The library sets memory aside by the header, before we see it.
    std::call_once(once, [] {
        constexpr int side = 2 * limits::imageSide.most;
        Imf::Header::setMaxImageSize(side, side);
        Imf::Header::setMaxTileSize(4096, 4096);
    });
    ExrBytes stream(bytes);
    Imf::InputFile file(stream);
    const Imath::Box2i window = file.header().dataWindow();
    const ExrChannels names = colorChannelsOf(file.header().channels());
    Panorama panorama =
        blackPanorama(int64_t{window.max.x} - window.min.x + 1, int64_t{window.max.y} - window.min.y + 1, bytes.size());
    file.setFrameBuffer(exrFrameOver(panorama.texels.data(), names, window));
    file.readPixels(window.min.y, window.max.y);
    if (names[0] == "Y")
        for (glm::vec3& texel : panorama.texels)
            texel = glm::vec3(texel.b);
    return panorama;
} catch (const Iex::BaseExc& error) {
    const std::string_view cause = error.what();
    const size_t nameEnd = cause.rfind("\"\". "); // The library starts with the name of the file, which it lacks.
    throw Error("is damaged: " + std::string(cause.substr(nameEnd == std::string_view::npos ? 0 : nameEnd + 4)));
}

float usableRadiance(float value) {
    constexpr float greatestHalf = 65504; // An infinity is a sun that was too bright for 16 bits.
    constexpr float greatest = 1e12F;     // Sums and squares stay finite.
    return value > 0 ? (std::isinf(value) ? greatestHalf : std::min(value, greatest)) : 0;
}

} // namespace

bool isPanoramaFile(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    return extension == ".hdr" || extension == ".exr";
}

Panorama readPanorama(const std::filesystem::path& path) try {
    Panorama panorama = MappedFile(path).read([](std::string_view bytes) {
        if (bytes.starts_with("#?"))
            return readRadiance(bytes);
        if (bytes.starts_with("v/1\x01"))
            return readExr(bytes);
        throw Error("is not an HDR or EXR picture");
    });
    for (glm::vec3& texel : panorama.texels)
        texel = {usableRadiance(texel.r), usableRadiance(texel.g), usableRadiance(texel.b)};
    panorama.path = std::filesystem::absolute(path).lexically_normal();
    return panorama;
} catch (const Error& error) {
    throw error.inFile(path);
} catch (const std::bad_alloc&) {
    throw Error(path, "", "there is not enough memory to open it");
}

std::string exrOf(const glm::ivec2& size, std::span<const glm::vec3> texels) {
    const ExrChannels names{"R", "G", "B"};
    Imf::Header header(size.x, size.y);
    for (const std::string& name : names)
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    Imf::StdOSStream stream;
    { // The file is whole once it is closed.
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(exrFrameOver(texels.data(), names, header.dataWindow()));
        file.writePixels(size.y);
    }
    return stream.str();
}

} // namespace sightline
