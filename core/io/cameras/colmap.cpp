#include "core/io/cameras/camera_places.h"
#include "core/io/cameras/colmap_model.h"
#include "core/io/cameras/photo_names.h"
#include "core/io/cameras/trainers.h"
#include "core/io/files.h"
#include "core/io/text_scanner.h"
#include "core/support/text.h"

#include <algorithm>

// COLMAP's folders: finding, reading and writing them in either spelling.
namespace sightline {
namespace {

constexpr std::array colmapStems{"cameras", "images", "points3D"};

bool hasColmapFile(const ColmapFolder& folder, std::string_view stem) {
    std::error_code ignored;
    return std::filesystem::exists(folder.file(stem), ignored);
}

/// Tells COLMAP's cameras.txt from a list of poses with that name: its second word names a model.
bool startsLikeColmapLenses(const ColmapFolder& folder) {
    if (folder.spelling == &colmapBinary)
        return true;
    const std::string text = readText(folder.file("cameras"));
    TextScanner records(text);
    return records.findWord() && numberIn(records.word()) && !numberIn(records.word()) && !records.word().empty();
}

/// Photos lie in "images", in the model's folder or up to three above, as for colmap/sparse/0.
void findColmapPhotos(Scene& scene, const std::filesystem::path& model, Warnings& warnings) {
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
    if (const std::string& name = scene.cameras.presets().front().name; isPhotoName(name))
        warnings.push_back("The photos are missing: no folder \"images\" in or above " + toUtf8(model) + " holds " +
                           name + " or any other of them.");
}

/// Whether the folder holds these very poses and no observations, as the same export left it before it kept a record.
bool isEarlierColmapExport(const ColmapFolder& folder, const ColmapModel& model) {
    ColmapBuilder earlier(true);
    try {
        Warnings ignored;
        parseColmapModel(folder, earlier, ignored);
    } catch (const Error&) {
        return false;
    }
    return std::ranges::equal(earlier.whole().images, model.images, [](const ColmapImage& a, const ColmapImage& b) {
        return a.observations.empty() && a.pose == b.pose;
    });
}

ColmapFolder inOtherSpelling(const ColmapFolder& folder) {
    return {folder.path, folder.spelling == &colmapText ? &colmapBinary : &colmapText};
}

template <const ColmapSpelling& Spelling>
void writeColmapCameras(const CameraTarget& target) {
    constexpr bool asText = &Spelling == &colmapText;
    const ColmapFolder folder{target.path, &Spelling};
    const ColmapModel model = colmapModelOf(target.scene, target.warnings);
    checkReplacingColmapModel(target.output, folder,
                              target.hints.force || (!asText && isEarlierColmapExport(folder, model)));
    const auto spaced = std::ranges::find_if(
        model.images, [](const ColmapImage& image) { return image.name.find(' ') != std::string::npos; });
    const bool both = asText && spaced != model.images.end();
    if (both)
        target.warnings.push_back(
            "COLMAP cuts a name such as " + inQuotes(spaced->name) +
            " at its first space in text, so a binary model, which it prefers, lies beside that.");
    warnOfMisreadLenses(target.presets(), "it is written as it is, for other tools", target.warnings);
    warnOfFarCameras(target.presets(), target.warnings);
    if (!asText || both) // Nothing in a binary model says who wrote it.
        target.output.record({.folder = folder.path, .kind = "colmap"});
    writeColmapModel(target.output, folder, model, target.warnings, both);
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
            if (beside.file(stem).filename() == path.filename() && hasColmapFile(beside, stem) &&
                hasColmapFile(beside, "cameras") && (hasColmapFile(beside, "images") || startsLikeColmapLenses(beside)))
                return beside;
    }
    for (const char* below : {"", "sparse/0", "sparse", "0", "colmap/sparse/0"})
        for (const ColmapSpelling* spelling : {&colmapBinary, &colmapText})
            if (ColmapFolder folder{path / below, spelling}; hasColmapFile(folder, "cameras"))
                return folder;
    return std::nullopt;
}

void parseColmapModel(const ColmapFolder& folder, ColmapBuilder& builder, Warnings& warnings) {
    for (size_t i = 0; i < colmapStems.size(); ++i) {
        const std::filesystem::path file = folder.file(colmapStems[i]);
        try {
            if (hasColmapFile(folder, colmapStems[i]))
                MappedFile(file).read([&](std::string_view bytes) {
                    folder.spelling->parse[i](bytes, builder);
                    return true;
                });
            else
                warnings.push_back(toUtf8(file) + " is missing, so the model has no " +
                                   (i == 1 ? "poses." : "points."));
        } catch (const Error& error) {
            throw error.inFile(file);
        }
    }
}

Scene readColmapModel(const ColmapFolder& folder, Warnings& warnings) {
    ColmapBuilder builder(false);
    parseColmapModel(folder, builder, warnings);
    if (!hasColmapFile(folder, "images"))
        builder.placeLensesAtOrigin();
    try {
        Scene scene = std::move(builder).scene();
        findColmapPhotos(scene, folder.path, warnings);
        const auto files = folder.files();
        scene.files.add({files.begin(), files.end()});
        const std::filesystem::path images = realPath(folder.path) / folder.file("images").filename();
        if (hasColmapFile(folder, "images"))
            for (Preset& preset : scene.cameras.editPresets())
                preset.source = {"colmap", images, preset.name};
        return scene;
    } catch (const Error& error) {
        throw error.inFile(folder.path);
    }
}

bool isOwnColmapModel(const ColmapFolder& folder) {
    try {
        if (folder.spelling == &colmapText)
            return MappedFile(folder.file("images")).bytes().starts_with(colmapImagesHeader);
        const OutputRecord record(folder.path);
        return std::ranges::all_of(folder.files(), [&](const auto& file) { return record.vouchesFor(file); });
    } catch (const Error&) {
        return false;
    }
}

void checkReplacingColmapModel(OutputFiles& output, const ColmapFolder& folder, bool force) {
    for (const ColmapFolder& each : {folder, inOtherSpelling(folder)})
        for (const std::filesystem::path& file : each.files())
            checkReplacingCameras(output, file, force);
}

void writeColmapModel(OutputFiles& output, const ColmapFolder& folder, const ColmapModel& model, Warnings& warnings,
                      bool inBothSpellings) {
    const ColmapFolder other = inOtherSpelling(folder);
    for (size_t i = 0; i < colmapStems.size(); ++i) {
        output.write(folder.file(colmapStems[i]), folder.spelling->format[i](model));
        if (inBothSpellings)
            output.write(other.file(colmapStems[i]), other.spelling->format[i](model));
        else
            setAsideStale(output, other.file(colmapStems[i]), warnings);
    }
    // COLMAP would take the poses from the first four, and Inria's trainer its points from the last.
    for (const char* name : {"rigs.txt", "frames.txt", "rigs.bin", "frames.bin", "points3D.ply"})
        setAsideStale(output, folder.path / name, warnings);
}

CameraFormat colmapTextFormat() {
    return colmapFormat({"colmap", "COLMAP text"}, writeColmapCameras<colmapText>);
}

CameraFormat colmapBinaryFormat() {
    return colmapFormat({"colmap-bin", "COLMAP binary"}, writeColmapCameras<colmapBinary>);
}

} // namespace sightline
