// sightline-importer FILE reads a 3DS model with Assimp. On standard output it writes one line of JSON, with the
// model's "up", its "warnings" and the other "files" that were read, and then the model as GLB in its own axes.
// sightline-importer --draco SIZE decodes the meshes on standard input, which come from a model of SIZE bytes.
// A failure's cause goes to standard error.

#include "app/importer/budget.h"
#include "app/importer/conversion.h"
#include "app/importer/draco_decoding.h"
#include "core/io/files.h"
#include "core/io/json_writer.h"
#include "core/io/models/gltf/gltf_writer.h"
#include "core/io/models/model_check.h"
#include "core/support/text.h"

#include <QCoreApplication>
#include <QFile>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <clocale>
#include <iostream>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace sightline {
namespace {

const aiScene& readWithAssimp(Assimp::Importer& importer, const ModelSource& source) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // Assimp would otherwise try each of its fifty formats on a damaged file.
    const auto* wanted = importer.GetImporter(extensionOf(source.file).c_str());
    for (size_t i = importer.GetImporterCount(); i-- > 0;)
        if (importer.GetImporter(i) != wanted)
            importer.UnregisterLoader(importer.GetImporter(i));

    const aiScene* scene = nullptr;
    runWithinBudget(source.bytes.size(), [&] {
        scene = importer.ReadFile(reinterpret_cast<const char*>(source.file.u8string().c_str()),
                                  aiProcess_JoinIdenticalVertices);
    });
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
    Json files = Json::array();
    for (const std::filesystem::path& each : source.totals->files())
        files.push_back(toUtf8(each));
    const Json notes{{"up", toJson(scene.up)}, {"warnings", warnings}, {"files", files}};
    std::cout << notes.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n' << glb << std::flush;
}

void decodeDracoInput(uint64_t modelSize) {
    QFile input;
    const QByteArray request = input.open(stdin, QIODevice::ReadOnly) ? input.readAll() : QByteArray();
    QByteArray answer;
    runWithinBudget(modelSize, [&] { answer = answerDracoRequest(request); });
    std::cout.write(answer.constData(), answer.size()).flush();
}

} // namespace
} // namespace sightline

int main(int argc, char** argv) {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    int status = 0;
    try {
        const QCoreApplication application(argc, argv); // Finds the plugins that read pictures.
        std::setlocale(LC_NUMERIC, "C");
        const QStringList arguments = QCoreApplication::arguments();
        if (argc == 2)
            sightline::importFile(sightline::fromQt(arguments[1]));
        else if (argc == 3 && arguments[1] == "--draco")
            sightline::decodeDracoInput(arguments[2].toULongLong());
        else
            throw sightline::Error("usage: sightline-importer FILE | --draco SIZE");
    } catch (const std::bad_alloc&) {
        std::cerr << "asks for more memory than there is; it is probably damaged\n";
        status = 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        status = 1;
    }
    std::_Exit(status); // The loaders that were unregistered cannot be deleted from here, and are no leak to report.
}
