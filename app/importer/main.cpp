// sightline-importer FILE reads a model with Assimp. On standard output it writes one line of JSON, with the model's
// "up" and "warnings", and then the model as GLB in its own axes. A failure's cause goes to standard error.

#include "app/importer/conversion.h"
#include "core/io/files.h"
#include "core/io/json_writer.h"
#include "core/io/models/gltf/gltf_writer.h"
#include "core/io/models/model_check.h"
#include "core/io/models/model_limits.h"
#include "core/support/text.h"

#include <QCoreApplication>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <clocale>
#include <future>
#include <iostream>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <sys/resource.h>
#endif

namespace sightline {
namespace {

/// The most memory used so far, and the processor time; zeros where the system does not tell.
std::pair<uint64_t, uint64_t> megabytesAndSecondsUsed() {
#ifdef _WIN32
    return {};
#else
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    return {usage.ru_maxrss / 1024, usage.ru_utime.tv_sec};
#endif
}

/// Assimp believes the counts in a file, so it is held to memory and time in proportion to the file's size.
const aiScene* awaitWithinBudget(std::future<const aiScene*>& result, uint64_t fileSize) {
    const uint64_t megabytesBefore = megabytesAndSecondsUsed().first;
    while (result.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
        const auto [megabytes, seconds] = megabytesAndSecondsUsed();
        const bool tooLarge = megabytes - megabytesBefore > limits::importerMegabytes(fileSize);
        if (tooLarge || seconds > limits::importerSeconds(fileSize)) {
            std::cerr << "takes more " << (tooLarge ? "memory" : "time")
                      << " than the limit for a file of its size; it is probably damaged\n";
            std::_Exit(1);
        }
    }
    return result.get();
}

const aiScene& readWithAssimp(Assimp::Importer& importer, const ModelSource& source) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // Assimp would otherwise try each of its fifty formats on a damaged file.
    const auto* wanted = importer.GetImporter(extensionOf(source.file).c_str());
    for (size_t i = importer.GetImporterCount(); i-- > 0;)
        if (importer.GetImporter(i) != wanted)
            importer.UnregisterLoader(importer.GetImporter(i));

    auto result = std::async(std::launch::async, [&] {
        return importer.ReadFile(toUtf8(source.file),
                                 aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_JoinIdenticalVertices);
    });
    const aiScene* scene = awaitWithinBudget(result, source.bytes.size());
    if (!scene || !scene->mRootNode)
        throw Error(std::string("is damaged, or in a version that cannot be read: ") + importer.GetErrorString());
    return *scene;
}

void importFile(const std::filesystem::path& path) {
    const MappedFile file(path);
    Warnings warnings;
    Progress progress;
    const ModelSource source{file.bytes(), path, warnings, progress};
    Assimp::Importer importer;
    const Scene scene = convertScene(readWithAssimp(importer, source), source);
    importer.FreeScene();
    checkModel(scene);
    const std::string glb = formatGltf(scene, {.turnToYUp = false}, warnings, progress);
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    const Json notes{{"up", toJson(scene.up)}, {"warnings", warnings}};
    std::cout << notes.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n' << glb << std::flush;
}

} // namespace
} // namespace sightline

int main(int argc, char** argv) {
    int status = 0;
    try {
        const QCoreApplication application(argc, argv); // Finds the plugins that read pictures.
        std::setlocale(LC_NUMERIC, "C");
        if (argc != 2)
            throw sightline::Error("usage: sightline-importer FILE");
        sightline::importFile(sightline::fromQt(QCoreApplication::arguments().at(1)));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        status = 1;
    }
    std::_Exit(status); // The loaders that were unregistered cannot be deleted from here, and are no leak to report.
}
