#include "core/render/photo_renderer.h"

#include "core/support/parallel.h"
#include "core/trace/denoiser.h"
#include "core/trace/path_tracer.h"
#include "core/trace/sampling.h"

#include <cstring>

namespace sightline {
namespace {

/// A large picture is made in bands of about this many pixels, which bounds the memory.
constexpr int pixelsInBand = 1 << 20;
/// Rows that are traced beyond a band, for the denoiser to read. It gives farther ones next to no weight.
constexpr int bandMargin = 32;
/// Paths for each pixel, from whose noise the number for a clean picture is judged.
constexpr int pilotPaths = 8;

TraceSettings traceSettingsOf(const RenderScene& renderScene, const Projection& projection, const FrameOptions& options,
                              Pass pass) {
    const Lens& lens = options.lens;
    const bool blurs = lens.fNumber && !projection.orthographic;
    return {.environment = environmentLightOf(options.environment, renderScene),
            .section = options.section,
            .ground = groundHeight(options.environment, renderScene),
            .hasBackdrop = pass == Pass::Color && !options.showsEnvironment(),
            .aperture = blurs ? lens.focalLength(projection.size.x / projection.size.y) / 1000 / *lens.fNumber : 0,
            .focusDistance = lens.focusDistance,
            .seed = options.settings.seed,
            .expectedPaths = options.settings.paths.value_or(3 * pilotPaths)};
}

/// As a camera would, it opens up in a room, and by daylight it then takes out most of the light's colour cast.
glm::vec3 meteredAdaptation(PathTracer& tracer, const EnvironmentLight& light, const Environment& environment,
                            const Progress& progress) {
    const std::optional<glm::vec3> typical = tracer.meter(progress);
    if (!typical)
        return glm::vec3(1);
    const float level = meanComponent(*typical);
    const float share = std::clamp(level * std::min(light.dimming, 2.0F) / light.white, 1e-5F, 1e5F);
    // Near the open air's light nothing changes, so that all qualities match. Darker places stay a little darker.
    if (share > 0.8F)
        return glm::vec3(std::max(share / 1.6F, 1.0F));
    const float change = std::pow(share / 0.8F, 0.95F);
    const glm::vec3 cast = environment.kind == Environment::Kind::Sky && !light.suns.empty()
                               ? glm::clamp(*typical / level, 0.5F, 2.0F)
                               : glm::vec3(1);
    return change * glm::pow(cast, glm::vec3(0.75F * (1 - change)));
}

/// One picture, under way.
class Photo {
public:
    Photo(const TraceScene& scene, const Projection& projection, const FrameOptions& options, Pass pass,
          const Progress& progress)
        : m_options(options), m_pass(pass), m_size(glm::round(projection.size)),
          m_settings(traceSettingsOf(scene.source(), projection, options, pass)),
          m_tracer(scene, projection, m_settings, progress) {
        const Environment& environment = options.environment;
        if (pass == Pass::Radiance && options.settings.paths)
            return;
        const float openWhite = m_settings.environment.white;
        const glm::vec3 adaptation = options.adaptation
                                         ? *options.adaptation
                                         : meteredAdaptation(m_tracer, m_settings.environment, environment, progress);
        // In a room, windows and patches of sun are far above white, and need a longer roll-off.
        const float indoors = glm::smoothstep(1.0F, 8.0F, 1 / meanComponent(adaptation));
        m_exposure = {adaptation * openWhite * static_cast<float>(std::exp2(-environment.exposure)),
                      environment.toneMapping.shoulder * (1 - indoors / 2)};
        if (pass == Pass::Color)
            m_tracer.expose(m_exposure);
    }

    Picture inBands(Progress& progress) {
        Picture picture = blank(m_size);
        const int bands = 1 + (m_size.y - 1) / std::max(pixelsInBand / m_size.x, 8 * bandMargin);
        const int margin = m_options.settings.denoise ? bandMargin : 0;
        for (int band = 0; band < bands; ++band) {
            const glm::ivec2 rows = glm::ivec2(band, band + 1) * m_size.y / bands;
            const int top = std::max(rows.x - margin, 0);
            Film film(top, {m_size.x, std::min(rows.y + margin, m_size.y) - top});
            Progress part(progress, static_cast<double>(band) / bands, static_cast<double>(band + 1) / bands);
            const double pilotShare = m_options.settings.paths ? 0 : 0.3; // A guess, until the pilot has ended.
            Progress pilot(part, 0, pilotShare);
            if (pilotShare > 0)
                m_tracer.trace(film, pilotPaths, pilot);
            Progress rest(part, pilotShare, 1);
            m_tracer.trace(film, pathsWanted(film) - film.samples, rest);
            develop(film, rows, picture, progress);
        }
        return picture;
    }

    Picture progressively(Progress& progress, const PhotoRenderer::Preview& preview) {
        const auto developed = [&](const Film& film) {
            Picture picture = blank(film.size);
            develop(film, {0, film.size.y}, picture, progress);
            return picture;
        };
        Progress start(progress, 0, 0);
        for (const int coarseness : {4, 2}) {
            Film film(0, (m_size + coarseness - 1) / coarseness, coarseness);
            m_tracer.trace(film, 1, start);
            preview(developed(film));
        }
        Film film(0, m_size);
        for (int wanted = m_options.settings.paths.value_or(4 * pilotPaths); film.samples < wanted;) {
            if (film.samples > 0)
                preview(developed(film));
            const int next = std::min(film.samples + std::clamp(film.samples, 1, 16), wanted);
            Progress part(progress, static_cast<double>(film.samples) / wanted, static_cast<double>(next) / wanted);
            m_tracer.trace(film, next - film.samples, part);
            if (film.samples == pilotPaths)
                wanted = pathsWanted(film);
        }
        return developed(film);
    }

private:
    Picture blank(glm::ivec2 size) const {
        return {m_pass, size, std::vector<uint8_t>((m_pass == Pass::Color ? 4 : sizeof(glm::vec3)) * size.x * size.y)};
    }

    /// Unless they are given, enough to bring the noise that the eye would see in the film down to a limit.
    int pathsWanted(const Film& film) const {
        const RenderSettings& settings = m_options.settings;
        if (settings.paths)
            return *settings.paths;
        const float white = meanComponent(m_exposure.white);
        double variances = 0;
        double covered = 1;
        for (const FilmPixel& pixel : film.pixels) {
            const float light = meanComponent(pixel.lighting()) / white;
            variances += std::min(
                pixel.lightingVariance(film.samples) / (white * white * (0.3F + light) * (0.3F + light)), 1.0F);
            covered += pixel.weight > 0 ? 1 : 0;
        }
        const double noise = settings.denoise ? 0.125 : 0.025;
        const double paths = variances / covered * film.samples / (noise * noise);
        // Edges and blur need paths of their own, since the denoiser leaves them alone.
        const int least = m_settings.aperture > 0 ? 64 : 16;
        return std::clamp(pilotPaths * static_cast<int>(std::ceil(paths / pilotPaths)), least, 2048);
    }

    /// Writes those rows of the picture.
    void develop(const Film& film, glm::ivec2 rows, Picture& picture, const Progress& progress) const {
        const auto denoised = m_options.settings.denoise ? denoisedLighting(film, progress) : std::vector<glm::vec3>();
        const Gradient background = m_options.background();
        const float share = 1 / static_cast<float>(film.samples);
        parallelFor(rows.y - rows.x, 16, [&](size_t begin, size_t end) {
            for (size_t y = rows.x + begin; y < rows.x + end; ++y) {
                const glm::vec4 behind = glm::mix(background.top, background.bottom,
                                                  (static_cast<float>(y) + 0.5F) / static_cast<float>(picture.size.y));
                for (int x = 0; x < picture.size.x; ++x) {
                    const size_t index = (y - film.top) * picture.size.x + x;
                    const FilmPixel& pixel = film.pixels[index];
                    const glm::vec3 lighting = denoised.empty() ? pixel.lighting() : denoised[index];
                    const glm::vec3 radiance = (lighting * pixel.albedo + pixel.direct) * share;
                    const size_t place = y * picture.size.x + x;
                    if (m_pass == Pass::Radiance) {
                        std::memcpy(&picture.bytes[place * sizeof(radiance)], &radiance, sizeof(radiance));
                        continue;
                    }
                    // A hair of headroom keeps open ground free of the noise that is left.
                    const float unshadowed =
                        std::min(1.03F * meanComponent(lighting) / meanComponent(m_tracer.openGround()), 1.0F);
                    const glm::u8vec4 color =
                        composited(radiance, pixel.backdrop * share, pixel.ground * share, unshadowed, behind);
                    std::memcpy(&picture.bytes[place * sizeof(color)], &color, sizeof(color));
                }
            }
        });
    }

    /// Over a background in sRGB with alpha, of which `backdrop` shows as it is, and `ground` with black shadows on it.
    glm::u8vec4 composited(const glm::vec3& radiance, float backdrop, float ground, float unshadowed,
                           const glm::vec4& behind) const {
        const float covered = std::clamp(1 - backdrop - ground, 1e-6F, 1.0F);
        glm::vec3 color = toneMapped(radiance / (covered * m_exposure.white), m_exposure.shoulder) * covered;
        const float open = std::min(backdrop + ground * unshadowed, 1.0F);
        if (open > 0)
            color +=
                glm::vec3(srgbToLinear(behind.r), srgbToLinear(behind.g), srgbToLinear(behind.b)) * (behind.a * open);
        const float alpha = 1 - open * (1 - behind.a);
        color = alpha > 0.002F ? glm::clamp(color / alpha, 0.0F, 1.0F) : glm::vec3(0);
        return glm::vec4(linearToSrgb(color.r), linearToSrgb(color.g), linearToSrgb(color.b), alpha) * 255.0F + 0.5F;
    }

    const FrameOptions& m_options;
    Pass m_pass;
    glm::ivec2 m_size;
    TraceSettings m_settings;
    PathTracer m_tracer;
    Exposure m_exposure;
};

} // namespace

PhotoRenderer::PhotoRenderer() = default;
PhotoRenderer::~PhotoRenderer() = default;

const TraceScene& PhotoRenderer::sceneFor(const RenderScenePtr& renderScene, Style style, const Progress& progress) {
    if (!m_scene || &m_scene->source() != renderScene.get() || m_style != style) {
        m_scene.reset();
        m_scene = std::make_unique<TraceScene>(renderScene, style == Style::Clay, progress);
        m_style = style;
    }
    return *m_scene;
}

Picture PhotoRenderer::render(const RenderScenePtr& renderScene, const Projection& projection,
                              const FrameOptions& options, Pass pass, Progress& progress, const Preview& preview) {
    Photo photo(sceneFor(renderScene, options.settings.style, progress), projection, options, pass, progress);
    return preview ? photo.progressively(progress, preview) : photo.inBands(progress);
}

glm::vec3 PhotoRenderer::meter(const RenderScenePtr& renderScene, const Projection& projection,
                               const FrameOptions& options, const Progress& progress) {
    const TraceSettings settings = traceSettingsOf(*renderScene, projection, options, Pass::Color);
    PathTracer tracer(sceneFor(renderScene, options.settings.style, progress), projection, settings, progress);
    return meteredAdaptation(tracer, settings.environment, options.environment, progress);
}

} // namespace sightline
