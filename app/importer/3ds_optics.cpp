#include "app/importer/conversion.h"
#include "core/io/files.h"
#include "core/io/models/raw_bytes.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace sightline {
namespace {

enum class Chunk3ds : uint16_t { File = 0x4d4d, Editor = 0x3d3d, Object = 0x4000, Camera = 0x4700 };

struct Camera3ds {
    glm::vec3 eye;
    glm::vec3 target;
    float bank; ///< Degrees.
    float lens; ///< Millimetres.
};

/// The bodies of those chunks in `bytes` that are of one kind.
std::vector<std::string_view> chunksIn(std::string_view bytes, Chunk3ds kind) {
    constexpr size_t headerSize = 6;
    std::vector<std::string_view> bodies;
    while (bytes.size() >= headerSize) {
        const size_t size = std::clamp<size_t>(loadRaw<uint32_t>(bytes.data() + 2), headerSize, bytes.size());
        if (loadRaw<Chunk3ds>(bytes.data()) == kind)
            bodies.push_back(bytes.substr(headerSize, size - headerSize));
        bytes.remove_prefix(size);
    }
    return bodies;
}

Optics opticsOf3ds(const Camera3ds& camera) {
    constexpr double aspect = 4.0 / 3;
    const double degreesAcross = 2400.0 / camera.lens; // 3D Studio's own rule.
    return {.halfHeight = std::tan(glm::radians(degreesAcross) / 2) / aspect,
            .aspect = aspect,
            .world = glm::rotate(facing(camera.eye, camera.target - camera.eye, zUp), glm::radians<double>(camera.bank),
                                 glm::dvec3(0, 0, -1))};
}

} // namespace

std::map<std::string, Optics> read3dsOptics(std::string_view bytes) {
    std::map<std::string, Optics> optics;
    for (const std::string_view file : chunksIn(bytes, Chunk3ds::File)) {
        for (const std::string_view editor : chunksIn(file, Chunk3ds::Editor)) {
            for (const std::string_view object : chunksIn(editor, Chunk3ds::Object)) {
                const size_t nameEnd = object.find('\0');
                for (const std::string_view camera : chunksIn(object.substr(nameEnd + 1), Chunk3ds::Camera))
                    if (camera.size() >= sizeof(Camera3ds))
                        optics[decodeText(object.substr(0, nameEnd))] = opticsOf3ds(loadRaw<Camera3ds>(camera.data()));
            }
        }
    }
    return optics;
}

} // namespace sightline
