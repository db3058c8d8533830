#include "core/trace/far_lights.h"

#include <mutex>

namespace sightline {
namespace {

/// What is this many times as bright as the panorama's mean is a peak.
constexpr float peakContrast = 8;

} // namespace

FarLights::Peaks::Peaks(const Panorama& panorama) {
    double sum = 0;
    for (int y = 0; y < panorama.size.y; ++y) {
        const float solidAngle = panorama.solidAngle(y);
        for (int x = 0; x < panorama.size.x; ++x)
            sum += solidAngle * maxComponent(panorama.texel(x, y));
    }
    brightestEven = peakContrast * static_cast<float>(sum) / (4 * piF);

    blockSide = 1 + (panorama.size.x - 1) / 512;
    blocks = (panorama.size + blockSide - 1) / blockSide;
    for (int row = 0; row < blocks.y; ++row) {
        const float solidAngle = panorama.solidAngle(row * blockSide);
        for (int column = 0; column < blocks.x; ++column) {
            float above = 0; // Interpolation spreads a texel into the next block.
            for (int y = std::max(row * blockSide - 1, 0); y <= std::min((row + 1) * blockSide, panorama.size.y - 1);
                 ++y)
                for (int x = column * blockSide - 1; x <= (column + 1) * blockSide; ++x)
                    above += std::max(
                        maxComponent(panorama.texel((x + panorama.size.x) % panorama.size.x, y)) - brightestEven, 0.0F);
            excess.add(above * solidAngle);
        }
    }
}

std::shared_ptr<const FarLights::Peaks> FarLights::peaksOf(const std::shared_ptr<const Panorama>& panorama) {
    static std::mutex mutex;
    static std::weak_ptr<const Panorama> latest;
    static std::shared_ptr<const Peaks> peaks;
    const std::scoped_lock lock(mutex);
    if (latest.lock() != panorama) {
        peaks = std::make_shared<const Peaks>(*panorama);
        latest = panorama;
    }
    return peaks;
}

FarLights::FarLights(EnvironmentLight light) : m_light(std::move(light)), m_peaks(peaksOf(m_light.panorama)) {}

FarLights::Parts FarLights::panorama(const glm::vec3& direction) const {
    const glm::vec3 radiance = m_light.radiance(direction);
    const glm::vec3 even = glm::min(radiance, m_peaks->brightestEven);
    return {even, radiance - even};
}

LightSample FarLights::samplePeak(glm::vec2 u) const {
    const auto block = static_cast<int>(m_peaks->excess.pick(u.x));
    const glm::ivec2 corner = glm::ivec2(block % m_peaks->blocks.x, block / m_peaks->blocks.x) * m_peaks->blockSide;
    const glm::vec2 place =
        (glm::vec2(corner) + u * static_cast<float>(m_peaks->blockSide)) / glm::vec2(m_light.panorama->size);
    if (place.x >= 1 || place.y >= 1) // The last blocks may reach beyond the picture.
        return {};
    const glm::vec3 direction = Panorama::directionAt(place) * m_light.toPanorama;
    const float pdf = peakPdf(direction);
    return pdf > 0 ? LightSample{.direction = direction, .value = panorama(direction).peak / pdf, .pdf = pdf}
                   : LightSample{};
}

float FarLights::peakPdf(const glm::vec3& direction) const {
    const glm::vec3 local = m_light.toPanorama * direction;
    const glm::vec2 blocksAcross = glm::vec2(m_light.panorama->size) / static_cast<float>(m_peaks->blockSide);
    const glm::ivec2 block =
        glm::clamp(glm::ivec2(Panorama::placeOf(local) * blocksAcross), glm::ivec2(0), m_peaks->blocks - 1);
    return m_peaks->excess.chanceOf(block.y * m_peaks->blocks.x + block.x) * blocksAcross.x * blocksAcross.y /
           (2 * piF * piF * std::max(std::hypot(local.x, local.z), 1e-6F));
}

LightSample FarLights::sample(const DistantLight& sun, const glm::vec2& u) {
    const glm::vec2 across = sampleDisc(u) * std::sin(sun.radius);
    const glm::vec3 direction = Basis(sun.direction).toWorld({across, std::sqrt(1 - glm::dot(across, across))});
    return {.direction = direction,
            .distance = sun.shadows ? endless : 0,
            .value = sun.illuminance,
            .pdf = sun.shadows ? pdf(sun, direction) : 0,
            .radius = sun.radius};
}

float FarLights::pdf(const DistantLight& sun, const glm::vec3& direction) {
    const float cosine = glm::dot(direction, sun.direction);
    if (cosine < 1 - sun.radius * sun.radius / 2 - 1e-6F)
        return 0;
    const float sine = std::sin(sun.radius);
    return glm::length(glm::cross(direction, sun.direction)) <= sine * 1.0001F ? cosine / (piF * sine * sine) : 0;
}

} // namespace sightline
