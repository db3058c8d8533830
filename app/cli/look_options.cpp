#include "app/cli/look_options.h"

#include "core/io/panorama_file.h"
#include "core/support/text.h"

#include <CLI/CLI.hpp>

namespace sightline {
namespace {

constexpr int mostAntiAliasingSamples = 64;

template <typename Enum, size_t count>
std::optional<Enum> choiceNamed(const std::array<std::string_view, count>& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

Camera panoramaFrom(const Camera& camera) {
    Camera panorama = camera.orthographicHeight() ? Camera::fromPose(camera.pose(), camera.worldUp) : camera;
    panorama.lens.distortion = {LensModel::Equirectangular};
    panorama.size = {2048, 1024};
    return panorama;
}

} // namespace

void LookOptions::addTo(CLI::App& command) {
    addChoiceOption(command, "--quality", {qualityNames.begin(), qualityNames.end()}, m_quality,
                    "Quick, softly shaded or path-traced; else as the preset or the scene says");
    addChoiceOption(command, "--style", {styleNames.begin(), styleNames.end()}, m_style,
                    "How surfaces are drawn; else as the preset or the scene says");
    addTextOption(command, "--environment", "studio|sky|white|FILE",
                  "What lights the scene; FILE is an .hdr or .exr panorama", [this](const std::string& text) {
                      if (text != "studio" && text != "sky" && text != "white" && !isPanoramaFile(toPath(text)))
                          throw CLI::ValidationError("--environment",
                                                     "expected studio, sky, white, or an .hdr or .exr file; found " +
                                                         inQuotes(text));
                      m_environment = text;
                  });
    addChoiceOption(command, "--ground", {"on", "off"}, m_ground,
                    "A ground that catches shadows (default: under the sky)");
    addChoiceOption(command, "--projection", {"equirectangular"}, m_projection,
                    "A 360° panorama from each camera's place (default size 2048x1024)");
    command.add_option("--exposure", m_exposure, "Added to the automatic exposure")
        ->type_name("STOPS")
        ->check(numberBetween(-mostStops, mostStops));
    command
        .add_option(
            "--samples", m_samples,
            "Anti-aliasing; 1 turns it off (default 4). In a photo, paths for each pixel (default: until it is clean)")
        ->type_name("N")
        ->check(numberBetween(1, mostPaths));
    command.add_option("--seed", m_seed, "Of a photo's noise (default 0)")
        ->type_name("N")
        ->check(numberBetween(0, UINT32_MAX));
    command.add_flag("--no-denoise", m_noDenoise, "Leave a photo's noise as it is");
}

void LookOptions::applyTo(Job& job) const {
    if (!m_projection.empty()) {
        if (job.product == Job::Product::Nerfstudio || job.centredPinholes)
            throw CLI::ValidationError("--projection", "in a data set, it needs --to colmap and no --pinhole");
        for (Preset& shot : job.shots)
            shot.camera = panoramaFrom(shot.camera);
    }
    job.quality = choiceNamed<Quality>(qualityNames, m_quality);
    job.style = choiceNamed<Style>(styleNames, m_style);
    job.samples = m_samples;
    if (std::ranges::any_of(job.shots, [&](const Preset& shot) {
            return job.optionsFor(shot).settings.samples > mostAntiAliasingSamples;
        }))
        throw CLI::ValidationError("--samples", "is at most " + std::to_string(mostAntiAliasingSamples) +
                                                    ", unless the quality is photo");

    std::shared_ptr<const Panorama> panorama;
    if (isPanoramaFile(toPath(m_environment))) {
        panorama = std::make_shared<const Panorama>(readPanorama(toPath(m_environment)));
        job.scene.files.add({panorama->path});
    }
    job.adjust = [*this, panorama](RenderSettings& settings, Environment& environment) {
        settings.seed = m_seed.value_or(settings.seed);
        settings.denoise = settings.denoise && !m_noDenoise;
        if (m_environment == "white") {
            environment = {.kind = Environment::Kind::Color};
        } else if (panorama) {
            environment.kind = Environment::Kind::Panorama;
            environment.panorama = panorama;
        } else if (!m_environment.empty()) {
            environment.kind = m_environment == "sky" ? Environment::Kind::Sky : Environment::Kind::Studio;
        }
        if (!m_ground.empty())
            environment.ground = m_ground == "on" ? Environment::Ground::On : Environment::Ground::Off;
        environment.exposure = m_exposure.value_or(environment.exposure);
    };
}

} // namespace sightline
