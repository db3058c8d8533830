#include "core/io/cameras/world_transform.h"

#include "core/io/cameras/pinhole.h"
#include "core/io/files.h"
#include "core/io/json_view.h"
#include "core/io/models/model_formats.h"
#include "core/scene/coordinates.h"
#include "core/support/text.h"

#include <glm/ext/matrix_transform.hpp>

namespace sightline {
namespace {

bool isJsonFile(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored) || isModelFile(file))
        return false;
    const std::string start = decodeText(MappedFile(file).bytes().substr(0, 256));
    return start.find('{') != std::string::npos;
}

bool hasAppliedTransform(const std::filesystem::path& file) {
    return isJsonFile(file) && readText(file).find("\"applied_transform\"") != std::string::npos;
}

/// From the original world to that of the file: a rotation, a move and an even scale.
glm::dmat4 readWorldTransform(const std::filesystem::path& file) {
    try {
        const JsonView json = JsonView::parse(readText(file));
        const bool trained = json.has("transform");
        if (!trained && !json.has("applied_transform"))
            json.fail(R"(has neither an "applied_transform" nor the "transform" of a dataparser_transforms.json)");
        const JsonView rows = json[trained ? "transform" : "applied_transform"];
        const glm::dmat4 matrix = matrixOfRows(rows);
        checkedAt(rows, [&] { return checkedPose(matrix); });
        const double scale = json.number(trained ? "scale" : "applied_scale", 1);
        if (scale < 1e-12 || scale > 1e12)
            json.fail("a scale of " + toText(scale) + " is out of range");
        return glm::scale(glm::dmat4(1), glm::dvec3(scale)) * matrix;
    } catch (const Error& error) {
        throw error.inFile(file);
    }
}

} // namespace

std::vector<std::filesystem::path> worldTransformsNear(const std::filesystem::path& file) {
    std::vector<std::filesystem::path> found;
    if (hasAppliedTransform(file))
        found.push_back(file);
    const std::filesystem::path beside = file.parent_path() / "dataparser_transforms.json";
    if (isJsonFile(file) && isJsonFile(beside))
        found.push_back(beside);
    return found;
}

void changeWorld(Scene& scene, const std::filesystem::path& source, const CameraHints& hints, Warnings& warnings) {
    if (hints.undoTransform.empty() && hints.applyTransform.empty()) {
        for (const std::filesystem::path& file : worldTransformsNear(source))
            warnings.push_back(toUtf8(file) +
                               (file == source ? " has an applied_transform, which led its cameras out of the world "
                                                 "that they were reconstructed in"
                                               : " leads from the original world to the trained one") +
                               ". The cameras are read as stored; to change that, " +
                               std::string(hints.transformAdvice) + '.');
        return;
    }
    // What is applied starts from the original world, so poses that are known to have left it go back first.
    const bool goesBack = hints.undoTransform.empty() && hasAppliedTransform(source);
    if (const std::filesystem::path& undone = goesBack ? source : hints.undoTransform; !undone.empty())
        transformWorld(scene, glm::inverse(readWorldTransform(undone)));
    if (!hints.applyTransform.empty())
        transformWorld(scene, readWorldTransform(hints.applyTransform));
}

} // namespace sightline
