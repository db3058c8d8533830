#include "ui/export/export_form.h"

#include "core/camera/surround.h"
#include "ui/widgets/form_dialog.h"

#include <glm/gtc/color_space.hpp>

namespace sightline {
namespace {

/// None if the shots differ in size.
std::optional<glm::ivec2> commonSizeOf(const ExportForm& form) {
    const Job job{.size = form.size};
    const std::vector<Preset>& shots = form.chosen().shots;
    const glm::ivec2 first = job.sizeOf(shots.empty() ? Camera{} : shots.front().camera);
    if (std::ranges::all_of(shots, [&](const Preset& shot) { return job.sizeOf(shot.camera) == first; }))
        return first;
    return std::nullopt;
}

Property<ExportForm> exportSizeProperty() {
    return {{.label = "Size",
             .tip = "Width and height in pixels. The vertical field of view is kept; delete it for each camera's own",
             .kind = FieldKind::Pair,
             .unit = "px",
             .min = 1,
             .max = largestPictureSide,
             .step = 2,
             .whole = true,
             .unset = "Own"},
            [](const ExportForm& form) {
                const auto size = commonSizeOf(form);
                return size ? Value(glm::dvec2(*size)) : Value();
            },
            [](ExportForm& form, const Value& value) {
                const auto* size = std::get_if<glm::dvec2>(&value);
                form.size = size ? std::optional(glm::ivec2(*size)) : std::nullopt;
            }};
}

Properties<ExportForm> exportCameraProperties(const ExportForm& form) {
    std::vector<std::string> labels;
    for (const ShotSource& source : *form.sources)
        labels.push_back(source.label);
    const auto from = [](ShotSource::Kind kind) {
        return [kind](const ExportForm& f) { return f.chosen().kind == kind; };
    };
    return {formChoice("Cameras", "What to look through", labels, &ExportForm::source),
            shownIf(from(ShotSource::Kind::Dome), formMember({.label = "Views",
                                                              .tip = "How many, from above and around",
                                                              .min = 1,
                                                              .max = mostFrames,
                                                              .step = 0.5,
                                                              .whole = true},
                                                             &ExportForm::domeCount)),
            shownIf(from(ShotSource::Kind::Path), formMember({.label = "Frame rate",
                                                              .tip = "Pictures for each second of the path",
                                                              .unit = "fps",
                                                              .min = 0.01,
                                                              .max = 1000,
                                                              .step = 0.1},
                                                             &ExportForm::fps)),
            exportSizeProperty()};
}

Properties<ExportForm> exportFileProperties(const ExportForm& form, bool video) {
    std::vector<std::string> files{"PNG", "NumPy (.npy)"};
    if (form.dataSet != ExportForm::DataSet::None)
        return {formChoice("Format", "How the cameras are written", {"nerfstudio (transforms.json)", "COLMAP"},
                           &ExportForm::dataSet),
                formChoice("Passes", "What to draw for each camera",
                           {"Colour", "Colour and depth", "Colour and normal", "Colour and object id", "All"},
                           &ExportForm::passes),
                shownIf([](const ExportForm& f) { return f.passes > 0; },
                        formChoice("Their files", "Of all but colour. PNG holds 16 bits; NumPy holds exact values",
                                   files, &ExportForm::file)),
                formMember({.label = "Centred pinholes",
                            .tip = "Draw with no distortion or lens shift, as Inria's splat trainer needs",
                            .kind = FieldKind::Flag},
                           &ExportForm::centredPinholes)};
    if (video)
        files = {"Numbered PNG pictures", "Numbered NumPy (.npy) files", "MP4 video"};
    return {
        formChoice("Format", "PNG holds depth and id in 16 bits; NumPy holds exact values", files, &ExportForm::file),
        shownIf([](const ExportForm& f) { return f.file != ExportForm::File::Mp4; },
                formChoice("Pass", "What each pixel holds",
                           {"Colour", "Depth", "Normal", "Object id", "All, in a folder each"}, &ExportForm::passes))};
}

Properties<ExportForm> exportPixelProperties(const ExportForm& form) {
    const char* usual = form.dataSet == ExportForm::DataSet::None ? "As in the view" : "The scene's, or none";
    const auto hasColor = [](const ExportForm& f) { return f.settings().has(Pass::Color); };
    const auto hasDepthPng = [](const ExportForm& f) {
        return f.file == ExportForm::File::Png && f.settings().has(Pass::Depth);
    };
    return {
        shownIf(hasDepthPng, formMember({.label = "Depth scale",
                                         .tip = "Steps to the metre: 1000 is millimetres, up to 65.5 m",
                                         .unit = "/m",
                                         .min = 1e-6,
                                         .max = 1e9,
                                         .step = 5},
                                        &ExportForm::depthScale)),
        shownIf(hasColor, formChoice("Background", "What shows where nothing is hit", {usual, "Colour", "Transparent"},
                                     &ExportForm::background)),
        shownIf([=](const ExportForm& f) { return hasColor(f) && f.background == ExportForm::Background::Color; },
                formMember(
                    {.label = "Colour", .tip = "The background's colour", .kind = FieldKind::Color, .min = 0, .max = 1},
                    &ExportForm::color)),
        shownIf(hasColor, formMember({.label = "Anti-aliasing", .tip = "Smooth edges", .kind = FieldKind::Flag},
                                     &ExportForm::antiAliasing))};
}

} // namespace

Job ExportForm::settings() const {
    Job job{.size = size,
            .extension = std::array{".png", ".npy", ".mp4"}[static_cast<size_t>(file)],
            .depthScale = depthScale,
            .fps = fps,
            .centredPinholes = centredPinholes};
    if (file != File::Mp4) {
        job.passes.clear();
        constexpr size_t all = 4; // The choice after colour, depth, normal and id.
        for (size_t i = 0; i < all; ++i)
            if (passes == i || passes == all || (i == 0 && dataSet != DataSet::None))
                job.passes.push_back(static_cast<Pass>(i));
    }
    if (dataSet != DataSet::None)
        job.product = dataSet == DataSet::Colmap ? Job::Product::Colmap : Job::Product::Nerfstudio;
    else if (file == File::Mp4)
        job.product = Job::Product::Video;
    else if (chosen().kind != ShotSource::Kind::One || job.passes.size() > 1)
        job.product = Job::Product::Pictures;
    if (background != Background::AsShown)
        job.background = background == Background::Color ? glm::vec4(glm::convertLinearToSRGB(color), 1) : glm::vec4(0);
    if (!antiAliasing)
        job.samples = 1;
    return job;
}

std::vector<Preset> ExportForm::shots(const Scene& scene) const {
    if (chosen().kind == ShotSource::Kind::Path)
        return framesOf(scene.cameras, chosen().path, fps);
    if (chosen().kind == ShotSource::Kind::Dome)
        return numberedPresets(
            "", domeViews(chosen().subject, scene.up, settings().aspect(), static_cast<int>(domeCount)), 4);
    return chosen().shots;
}

QString ExportForm::summary(const Scene& scene) const {
    if (file == File::Mp4 && background == Background::Transparent)
        throw Error("a video cannot be transparent; choose another background, or numbered pictures");
    size_t count = chosen().kind == ShotSource::Kind::Dome ? static_cast<size_t>(domeCount) : chosen().shots.size();
    if (chosen().kind == ShotSource::Kind::Path)
        count = frameCount(chosen().path, flightOf(scene.cameras, chosen().path), fps);
    if (file == File::Mp4)
        return QString("A video of %1 s, in %2 frames.").arg(static_cast<double>(count) / fps, 0, 'f', 1).arg(count);
    if (chosen().kind == ShotSource::Kind::One)
        return settings().passes.size() == 1 ? "The scene alone, without the grid or other aids."
                                             : "Each pass, in a new folder inside the one that you choose next.";
    return QString("%1 pictures%2, in a new folder inside the one that you choose next.")
        .arg(count)
        .arg(dataSet == DataSet::None ? "" : " with their cameras and points");
}

Properties<ExportForm> exportProperties(const ExportForm& form, bool video) {
    Properties<ExportForm> all = exportCameraProperties(form);
    for (const auto& more : {exportFileProperties(form, video), exportPixelProperties(form)})
        all.insert(all.end(), more.begin(), more.end());
    return all;
}

} // namespace sightline
