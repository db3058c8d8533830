#include "core/trace/sky_guide.h"

#include "core/trace/sampling.h"

namespace sightline {
namespace {

constexpr int histogramSide = DirectionHistogram::side;
/// The octahedral map is 2 by 2.
constexpr float binArea = 4.0F / (histogramSide * histogramSide);

float manhattanLength(const glm::vec3& v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z);
}

/// Between the octahedron's lower half and the map's corners, either way.
glm::vec2 folded(const glm::vec2& v) {
    return {std::copysign(1 - std::abs(v.y), v.x), std::copysign(1 - std::abs(v.x), v.y)};
}

glm::ivec2 binOf(const glm::vec3& direction) {
    const glm::vec2 place = glm::vec2(direction) / manhattanLength(direction);
    return glm::clamp(glm::ivec2(((direction.z < 0 ? folded(place) : place) + 1.0F) * (histogramSide / 2.0F)), 0,
                      histogramSide - 1);
}

/// From 0 to `histogramSide` each way.
glm::vec3 directionOfBin(glm::vec2 place) {
    place = place * (2.0F / histogramSide) - 1.0F;
    const float z = 1 - std::abs(place.x) - std::abs(place.y);
    return glm::normalize(glm::vec3(z < 0 ? folded(place) : place, z));
}

float steradiansOfBin(const glm::vec3& direction) {
    const float length = manhattanLength(direction);
    return binArea * length * length * length;
}

/// Inverts cumulative sums: the bin, and the place within it.
float placeAmong(const std::array<float, histogramSide>& sums, float u) {
    const float wanted = u * sums.back() * justBelowOne;
    int bin = 0;
    for (const float sum : sums)
        bin += sum <= wanted ? 1 : 0;
    const float before = bin > 0 ? sums[bin - 1] : 0;
    return static_cast<float>(bin) + std::clamp((wanted - before) / (sums[bin] - before), 1e-4F, 1 - 1e-4F);
}

} // namespace

void DirectionHistogram::record(const glm::vec3& direction, float value, float pdf, float cosine) {
    if (pdf == 0) {
        ++m_paths;
        return;
    }
    m_openness += cosine / (piF * pdf);
    const glm::ivec2 bin = binOf(direction);
    const float moment = value * value / pdf;
    m_moments[bin.y][bin.x] += moment;
    m_cosineMoment += moment * piF / std::max(cosine, 1e-3F);
    ++m_recorded;
}

// Variance is least if a bin's chance is the root of its second moment times its solid angle.
void DirectionHistogram::update() {
    constexpr float leastGain = 5; // In the second moment, for a shadow ray to pay for itself.
    m_isWorthUsing = false;
    if (m_recorded < 4 || m_openness > 0.2F * static_cast<float>(m_paths))
        return; // In the open, a few records would only seem to come from one place.
    static const auto steradians = [] {
        std::array<Sums, side> rows{};
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x)
                rows[y][x] = steradiansOfBin(directionOfBin(glm::vec2(x, y) + 0.5F));
        return rows;
    }();
    float total = 0;
    for (int y = 0; y < side; ++y) {
        float sum = 0;
        for (int x = 0; x < side; ++x) {
            sum += std::sqrt(m_moments[y][x] * steradians[y][x]);
            m_sums[y][x] = sum;
        }
        m_rowSums[y] = total += sum;
    }
    m_isWorthUsing = std::isnormal(total * total) && m_cosineMoment > leastGain * total * total;
}

glm::vec3 DirectionHistogram::sample(const glm::vec2& u) const {
    const float y = placeAmong(m_rowSums, u.x);
    return directionOfBin({placeAmong(m_sums[static_cast<int>(y)], u.y), y});
}

float DirectionHistogram::pdf(const glm::vec3& direction) const {
    const glm::ivec2 bin = binOf(direction);
    const Sums& row = m_sums[bin.y];
    return (row[bin.x] - (bin.x > 0 ? row[bin.x - 1] : 0)) / (m_rowSums.back() * steradiansOfBin(direction));
}

void SkyGuide::add(std::span<const Record> records) {
    for (const Record& record : records)
        if (DirectionHistogram* cell = m_cells.findOrAdd(record.key))
            cell->record(record.direction, record.value, record.pdf, record.cosine);
}

void SkyGuide::update() {
    for (DirectionHistogram& cell : m_cells.values())
        cell.update();
}

} // namespace sightline
