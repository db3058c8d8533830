#include "core/io/cameras/colmap_model.h"
#include "core/io/cameras/pinhole.h"
#include "core/io/files.h"
#include "core/io/text_scanner.h"
#include "core/io/text_writing.h"
#include "core/scene/render_scene.h"
#include "core/support/text.h"

#include <algorithm>

// COLMAP's folders: finding, reading and writing them in either spelling.
namespace sightline {
namespace {

constexpr std::array colmapStems{"cameras", "images", "points3D"};

std::filesystem::path colmapFile(const ColmapFolder& folder, std::string_view stem) {
    return folder.path / std::string(stem).append(folder.spelling->extension);
}

bool hasColmapFile(const ColmapFolder& folder, std::string_view stem) {
    std::error_code ignored;
    return std::filesystem::exists(colmapFile(folder, stem), ignored);
}

/// Tells COLMAP's cameras.txt from a list of poses with that name: its second word names a model.
bool startsLikeColmapLenses(const ColmapFolder& folder) {
    if (folder.spelling == &colmapBinary)
        return true;
    const std::string text = readText(colmapFile(folder, "cameras"));
    TextScanner records(text);
    return records.findWord() && numberIn(records.word()) && !numberIn(records.word()) && !records.word().empty();
}

/// Photos lie in "images", in the model's folder or up to three above, as for colmap/sparse/0.
void findColmapPhotos(Scene& scene, const std::filesystem::path& model) {
    std::error_code ignored;
    for (const char* way : {"images", "../images", "../../images", "../../../images"}) {
        const std::filesystem::path folder = (std::filesystem::absolute(model) / way).lexically_normal();
        const auto photoOf = [&](const Preset& preset) {
            return (folder / toPath(preset.name).relative_path()).lexically_normal();
        };
        const auto isThere = [&](const Preset& preset) { return std::filesystem::exists(photoOf(preset), ignored); };
        if (!std::filesystem::is_directory(folder, ignored) || std::ranges::none_of(scene.cameras.presets(), isThere))
            continue;
        for (Preset& preset : scene.cameras.editPresets())
            preset.photo = photoOf(preset);
        return;
    }
}

/// COLMAP knows a camera by its photo's path below the folder of photos.
std::string colmapImageName(const Preset& preset) {
    const std::string photo = toUtf8(preset.photo);
    const bool byPhoto = !photo.empty() && !photo.ends_with('/' + preset.name) && preset.photo.has_extension();
    return onOneLine(byPhoto ? toUtf8(preset.photo.filename()) : preset.name);
}

std::vector<ColmapPoint> colmapPointsOf(const Scene& scene) {
    std::vector<ColmapPoint> points;
    const RenderScenePtr renderScene = flatten(scene);
    for (const Instance& instance : renderScene->instances) {
        const Geometry& cloud = *instance.geometry;
        for (size_t i = 0; cloud.kind == GeometryKind::Points && i < cloud.cornerCount(); ++i) {
            const uint32_t vertex = cloud.vertexAt(i);
            points.push_back({instance.world * glm::dvec4(cloud.origin + glm::dvec3(cloud.positions[vertex]), 1),
                              cloud.colors.empty() ? glm::u8vec3(128) : glm::u8vec3(cloud.colors[vertex])});
        }
    }
    return points;
}

ColmapModel colmapModelOf(const Scene& scene) {
    ColmapModel model{.points = colmapPointsOf(scene)};
    std::map<std::tuple<int, int, int, std::vector<double>>, size_t> lensIds;
    for (const Preset& preset : scene.cameras.presets()) {
        ColmapLens lens = ColmapLens::of(preset.camera);
        const auto [known, isNew] =
            lensIds.try_emplace({lens.model->id, lens.size.x, lens.size.y, lens.parameters}, lensIds.size() + 1);
        if (isNew)
            model.lenses.push_back(std::move(lens));
        const glm::dmat4 extrinsics = extrinsicsOf(preset.camera.pose());
        const glm::dquat q = quaternionOf(extrinsics);
        const glm::dvec3 t = extrinsics[3];
        model.images.push_back(
            {{q.w, q.x, q.y, q.z, t.x, t.y, t.z}, static_cast<uint32_t>(known->second), colmapImageName(preset)});
    }
    return model;
}

void warnOfColmapLosses(const CameraTarget& target, const ColmapModel& model, bool asText) {
    if (!model.points.empty())
        target.warnings.emplace_back("The points are written without their observations in the photos.");
    const auto renamed = std::ranges::find_if(target.presets(), [](const Preset& preset) {
        const std::string name = colmapImageName(preset);
        return name != preset.name && toUtf8(toPath(name).stem()) != preset.name;
    });
    if (renamed != target.presets().end())
        target.warnings.push_back("COLMAP names a camera by its photo, on one line: " + inQuotes(renamed->name) +
                                  " became " + inQuotes(colmapImageName(*renamed)) + ".");
    const auto spaced = std::ranges::find_if(
        model.images, [](const ColmapImage& image) { return image.name.find(' ') != std::string::npos; });
    if (asText && spaced != model.images.end())
        target.warnings.push_back("COLMAP itself reads a name such as " + inQuotes(spaced->name) +
                                  " only up to its first space from text; its binary form has no such limit.");
}

template <const ColmapSpelling& Spelling>
void writeColmapModel(const CameraTarget& target) {
    const ColmapModel model = colmapModelOf(target.scene);
    for (size_t i = 0; i < colmapStems.size(); ++i)
        target.output.write(colmapFile({target.path, &Spelling}, colmapStems[i]), Spelling.format[i](model));
    // COLMAP would take poses from an earlier model's frames, and prefers binary files to text.
    for (const ColmapSpelling* spelling : {&colmapText, &colmapBinary})
        for (const std::string_view stem : {"cameras", "images", "points3D", "rigs", "frames"})
            if (spelling != &Spelling || stem == "rigs" || stem == "frames")
                setAsideStale(target, colmapFile({target.path, spelling}, stem));
    warnOfColmapLosses(target, model, &Spelling == &colmapText);
}

CameraFormat colmapFormat(const CameraFormatName& name, void (*write)(const CameraTarget&)) {
    using enum CameraTrait;
    return {.name = name,
            .holds = {Name, FieldOfView, Size, DifferentSizes, PrincipalPoint, PixelAspect, Photo, Points},
            .holdsDistortion =
                [](const Distortion& distortion) {
                    return std::ranges::count(colmapLensModels(), distortion.model, &ColmapLensModel::distortion) > 0;
                },
            .write = write};
}

} // namespace

std::optional<ColmapFolder> findColmapModel(const std::filesystem::path& path) {
    for (const ColmapSpelling* spelling : {&colmapBinary, &colmapText}) {
        ColmapFolder beside{path.has_parent_path() ? path.parent_path() : ".", spelling};
        for (const char* stem : colmapStems)
            if (colmapFile(beside, stem).filename() == path.filename() && hasColmapFile(beside, stem) &&
                hasColmapFile(beside, "cameras") && (hasColmapFile(beside, "images") || startsLikeColmapLenses(beside)))
                return beside;
    }
    for (const char* below : {"", "sparse/0", "sparse", "0", "colmap/sparse/0"})
        for (const ColmapSpelling* spelling : {&colmapBinary, &colmapText})
            if (ColmapFolder folder{path / below, spelling}; hasColmapFile(folder, "cameras"))
                return folder;
    return std::nullopt;
}

Scene readColmapModel(const ColmapFolder& folder, Warnings& warnings) {
    ColmapBuilder builder;
    for (size_t i = 0; i < colmapStems.size(); ++i) {
        const std::filesystem::path file = colmapFile(folder, colmapStems[i]);
        try {
            if (hasColmapFile(folder, colmapStems[i]))
                folder.spelling->parse[i](MappedFile(file).bytes(), builder);
            else
                warnings.push_back(toUtf8(file) + " is missing, so the model has no " +
                                   (i == 1 ? "poses." : "points."));
        } catch (const Error& error) {
            throw error.inFile(file);
        }
    }
    if (!hasColmapFile(folder, "images"))
        builder.placeLensesAtOrigin();
    try {
        Scene scene = std::move(builder).scene();
        findColmapPhotos(scene, folder.path);
        return scene;
    } catch (const Error& error) {
        throw error.inFile(folder.path);
    }
}

CameraFormat colmapTextFormat() {
    return colmapFormat({"colmap", "COLMAP text"}, writeColmapModel<colmapText>);
}

CameraFormat colmapBinaryFormat() {
    return colmapFormat({"colmap-bin", "COLMAP binary"}, writeColmapModel<colmapBinary>);
}

} // namespace sightline
