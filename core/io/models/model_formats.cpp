#include "core/io/models/model_formats.h"

#include "core/io/files.h"
#include "core/io/models/model_check.h"
#include "core/io/models/model_limits.h"
#include "core/io/models/model_source.h"
#include "core/support/text.h"

#include <algorithm>
#include <unordered_set>

namespace sightline {
namespace {

struct ModelFormat {
    std::string_view extension;
    Scene (*parse)(const ModelSource&);
};

constexpr std::array modelFormats{
    ModelFormat{".glb", parseGltf},    ModelFormat{".gltf", parseGltf},   ModelFormat{".obj", parseObj},
    ModelFormat{".ply", parsePly},     ModelFormat{".stl", parseStl},     ModelFormat{".fbx", parseFbx},
    ModelFormat{".dae", parseCollada}, ModelFormat{".3mf", parseThreeMf}, ModelFormat{".3ds", importThroughAssimp},
};

const ModelFormat* modelFormatOf(const std::filesystem::path& path) {
    const auto found = std::ranges::find(modelFormats, extensionOf(path), &ModelFormat::extension);
    return found == modelFormats.end() ? nullptr : &*found;
}

/// What a download or a checkout leaves in a model's place says more than where its parser gave up.
void refuseStandIn(std::string_view bytes) {
    const std::string start = lowerCase(bytes.substr(0, 100));
    if (start.starts_with("version https://git-lfs"))
        throw Error("is only a Git LFS pointer; get the model itself with \"git lfs pull\"");
    if (start.find("<!doctype html") != std::string::npos || start.starts_with("<html"))
        throw Error("is a web page, not a model; download the file itself");
    if (start.starts_with("\x1f\x8b\x08"))
        throw Error("is packed with gzip; unpack it first");
}

Scene parseModel(const ModelFormat& format, const ModelSource& source) {
    if (source.bytes.empty())
        throw Error("is empty");
    requireWithin(limits::fileBytes, source.bytes.size());
    refuseStandIn(source.bytes);
    Scene scene;
    try {
        scene = format.parse(source);
    } catch (const Error&) {
        source.totals->throwIfChanged(); // The likelier cause.
        throw;
    }
    source.totals->throwIfChanged();
    scene.files.add(source.totals->files());
    scene.files.add({source.file});
    explainIfEmpty(scene, source.warnings);
    checkModel(scene);
    return scene;
}

/// Each once, naming the file, and not so many that they bury the rest.
void passOnModelWarnings(const Warnings& found, const std::filesystem::path& path, Warnings& warnings) {
    constexpr size_t mostShown = 20;
    const std::string prefix = toUtf8(path.filename()) + ": ";
    std::unordered_set<std::string> seen;
    for (const std::string& warning : found)
        if (seen.insert(warning).second && seen.size() <= mostShown)
            warnings.push_back(decodeText(prefix + warning));
    if (seen.size() > mostShown)
        warnings.push_back(prefix + "and " + std::to_string(seen.size() - mostShown) + " more warnings");
}

} // namespace

std::vector<std::string> modelExtensions() {
    std::vector<std::string> extensions;
    extensions.reserve(modelFormats.size());
    for (const ModelFormat& format : modelFormats)
        extensions.emplace_back(format.extension);
    return extensions;
}

bool isModelFile(const std::filesystem::path& path) {
    return modelFormatOf(path) != nullptr;
}

Scene readModel(const std::filesystem::path& path, Warnings& warnings, Progress& progress) {
    try {
        const MappedFile file(path);
        const ModelFormat* format = modelFormatOf(path);
        if (!format)
            throw Error("is not a kind of model that Sightline reads");
        Warnings found;
        Scene scene =
            file.read([&](std::string_view bytes) { return parseModel(*format, {bytes, path, found, progress}); });
        passOnModelWarnings(found, path, warnings);
        progress.report(1);
        return scene;
    } catch (const Error& error) {
        throw error.inFile(path);
    } catch (const std::bad_alloc&) {
        throw Error(path, "", "there is not enough memory to open it");
    }
}

} // namespace sightline
