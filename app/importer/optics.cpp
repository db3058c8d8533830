#include "app/importer/conversion.h"
#include "core/support/text.h"

#include <assimp/version.h>

namespace sightline {
namespace {

/// Assimp's angle is horizontal. Its header says that it is a half, which for FBX is true since version 5.3.
Optics opticsFromAssimp(const aiCamera& camera, bool isFbx) {
    const bool isHalf = isFbx && (aiGetVersionMajor() > 5 || aiGetVersionMinor() > 2);
    const double aspect = camera.mAspect > 0 ? camera.mAspect : 4.0 / 3;
    return {.halfHeight = std::tan(camera.mHorizontalFOV / (isHalf ? 1.0 : 2.0)) / aspect, .aspect = aspect};
}

std::map<std::string, Optics> opticsInFile(const std::string& extension, std::string_view bytes) {
    if (extension == ".3ds")
        return read3dsOptics(bytes);
    return extension == ".fbx" ? readFbxOptics(bytes) : std::map<std::string, Optics>();
}

} // namespace

std::vector<Optics> opticsOfCameras(const aiScene& imported, const ModelSource& source) {
    if (!imported.HasCameras())
        return {};
    const std::string extension = extensionOf(source.file);
    const auto known = opticsInFile(extension, source.bytes);
    std::vector<Optics> optics;
    for (const aiCamera* camera : std::span(imported.mCameras, imported.mNumCameras)) {
        const auto found = known.find(fromAssimp(camera->mName));
        optics.push_back(found == known.end() ? opticsFromAssimp(*camera, extension == ".fbx") : found->second);
    }
    return optics;
}

} // namespace sightline
