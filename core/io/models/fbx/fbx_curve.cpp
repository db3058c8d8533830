#include "core/io/models/fbx/fbx_curve.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sightline {
namespace {

/// They describe the stretch that leaves a key.
enum FbxKeyFlag : uint32_t {
    FbxKeyStep = 0x2,
    FbxKeyCubic = 0x8,
    FbxKeyStepsEarly = 0x100, ///< With FbxKeyStep.
    FbxKeyTcb = 0x200,        ///< Tension, continuity and bias stand in the place of slopes.
    FbxKeyUserSlopes = 0x400,
    FbxKeyFlatBesideHold = 0x1000,
    FbxKeyIgnoresTiming = 0x2000,
    FbxKeyNoOvershoot = 0x4000,
    FbxKeyWeightedLeaving = 0x1000000,
    FbxKeyWeightedArriving = 0x2000000,
};

double cubicBezier(double a, double b, double c, double d, double u) {
    const double rest = 1 - u;
    return rest * rest * (rest * a + 3 * u * b) + u * u * (3 * rest * c + u * d);
}

char fbxExtrapolation(const FbxRecord& record) {
    const std::string_view type = record["Type"].value().text();
    return type.empty() ? 'C' : type.front();
}

} // namespace

double fbxSeconds(const FbxDocument& document, int64_t ticks) {
    const FbxRecord& definition = document.header()["OtherFlags"]["TCDefinition"];
    const bool isCoarse = definition.exists() && definition.value().integer() != 127; // Possible since FBX 2019.5.
    return static_cast<double>(ticks) / (isCoarse ? 141'120'000.0 : 46'186'158'000.0);
}

FbxCurve::FbxCurve(const FbxDocument& document, const FbxRecord& record)
    : m_before(fbxExtrapolation(record["Pre-Extrapolation"])), m_after(fbxExtrapolation(record["Post-Extrapolation"])) {
    const auto ticks = document.numbers<int64_t>(record["KeyTime"]);
    const auto values = document.numbers<double>(record["KeyValueFloat"]);
    if (ticks.size() != values.size() || !std::ranges::is_sorted(ticks))
        throw Error("a curve's times are out of order, or not as many as its values");
    document.spend(ticks.size() * sizeof(Key));
    const double tick = fbxSeconds(document, 1);
    m_keys.reserve(ticks.size());
    for (size_t i = 0; i < ticks.size(); ++i)
        m_keys.push_back({static_cast<double>(ticks[i]) * tick, values[i]});
    readTangents(document, record);
}

/// Runs of keys share their flags and four floats: the slope leaving, the slope arriving at the next key, and two
/// that are really pairs of 16-bit numbers. That is why a text file prints the bits of all four as integers.
void FbxCurve::readTangents(const FbxDocument& document, const FbxRecord& record) {
    const auto flags = document.numbers<int32_t>(record["KeyAttrFlags"]);
    const auto runs = document.numbers<int32_t>(record["KeyAttrRefCount"]);
    const FbxRecord& packed = record["KeyAttrDataFloat"];
    std::vector<float> data;
    if (packed.value().type == 'f' || document.header()["FBXVersion"].value().integer() < 7200)
        data = document.numbers<float>(packed);
    else
        for (const int32_t bits : document.numbers<int32_t>(packed))
            data.push_back(std::bit_cast<float>(bits));

    size_t index = 0;
    for (size_t run = 0; run < std::min({flags.size(), runs.size(), data.size() / 4}); ++run) {
        const auto weights = std::bit_cast<uint32_t>(data[4 * run + 2]);
        for (int32_t i = 0; i < runs[run] && index < m_keys.size(); ++i, ++index) {
            Key& key = m_keys[index];
            key.flags = flags[run];
            if ((key.flags & FbxKeyCubic) == 0)
                continue;
            if ((key.flags & FbxKeyWeightedLeaving) != 0)
                key.leaving.weight = (weights & 0xffff) / 1e4;
            if (index + 1 < m_keys.size()) {
                Tangent& arriving = m_keys[index + 1].arriving;
                arriving.slope = (key.flags & FbxKeyTcb) != 0 ? 0 : data[4 * run + 1];
                if ((key.flags & FbxKeyWeightedArriving) != 0)
                    arriving.weight = (weights >> 16) / 1e4;
            }
            if ((key.flags & FbxKeyUserSlopes) != 0)
                key.leaving.slope = data[4 * run];
            else
                solveTangents(index, {data[4 * run], data[4 * run + 1], data[4 * run + 2]});
        }
    }
}

void FbxCurve::solveTangents(size_t index, const glm::dvec3& data) {
    Key& key = m_keys[index];
    const Key& previous = m_keys[index == 0 ? index : index - 1];
    const Key& next = m_keys[std::min(index + 1, m_keys.size() - 1)];
    const auto slopeOf = [](const Key& a, const Key& b) {
        return b.time > a.time ? (b.value - a.value) / (b.time - a.time) : 0;
    };
    const double before = slopeOf(previous, key);
    const double after = slopeOf(key, next);
    const bool isEnd = previous.time == key.time || next.time == key.time;
    if ((key.flags & FbxKeyTcb) != 0) { // Kochanek and Bartels.
        const double looseness = (1 - data[0]) / (isEnd ? 1 : 2);
        const double fromBefore = looseness * (1 + data[2]) * before;
        const double fromAfter = looseness * (1 - data[2]) * after;
        key.arriving.slope = (1 - data[1]) * fromBefore + (1 + data[1]) * fromAfter;
        key.leaving.slope = (1 + data[1]) * fromBefore + (1 - data[1]) * fromAfter;
        return;
    }
    double slope = slopeOf(previous, next);
    if ((key.flags & FbxKeyIgnoresTiming) == 0 && !isEnd)
        slope = (slope + std::lerp(before, after, (key.time - previous.time) / (next.time - previous.time))) / 2;
    if ((key.flags & FbxKeyFlatBesideHold) != 0 && !isEnd && before * after == 0)
        slope = 0;
    if ((key.flags & FbxKeyNoOvershoot) != 0) { // No handle reaches past the neighbouring key's value.
        const double most = std::min(std::abs(before) / key.arriving.weight, std::abs(after) / key.leaving.weight);
        slope = before * after > 0 ? std::copysign(std::min(std::abs(slope), most), slope) : 0;
    }
    key.arriving.slope = key.leaving.slope = slope;
}

double FbxCurve::between(double seconds) const {
    constexpr double sameTime = 1e-7; // A step happens at its key, however the frame's time is rounded.
    const auto next = std::ranges::upper_bound(m_keys, seconds + sameTime, {}, &Key::time);
    if (next == m_keys.begin() || next == m_keys.end())
        return next == m_keys.begin() ? next->value : m_keys.back().value;
    const Key& from = next[-1];
    const double span = next->time - from.time;
    const double along = (seconds - from.time) / span;
    if (seconds - from.time < sameTime)
        return from.value;
    if ((from.flags & FbxKeyStep) != 0)
        return (from.flags & FbxKeyStepsEarly) != 0 ? next->value : from.value;
    if ((from.flags & FbxKeyCubic) == 0)
        return std::lerp(from.value, next->value, along);

    double u = along;
    if ((from.flags & (FbxKeyWeightedLeaving | FbxKeyWeightedArriving)) != 0) { // Time follows a curve too: bisect.
        u = 0.5;
        for (int halvings = 2; halvings < 40; ++halvings) {
            const bool isLate = cubicBezier(0, from.leaving.weight, 1 - next->arriving.weight, 1, u) > along;
            u += std::ldexp(isLate ? -1.0 : 1.0, -halvings);
        }
    }
    return cubicBezier(from.value, from.value + from.leaving.slope * from.leaving.weight * span,
                       next->value - next->arriving.slope * next->arriving.weight * span, next->value, u);
}

double FbxCurve::at(double seconds) const {
    const double span = end() - start();
    if ((seconds >= start() && seconds <= end()) || span == 0)
        return between(seconds);
    const bool isEarly = seconds < start();
    const double rounds = std::floor((seconds - start()) / span);
    const double within = seconds - start() - rounds * span;
    switch (isEarly ? m_before : m_after) {
    case 'R': return between(start() + within);
    case 'A': return between(start() + within) + rounds * (m_keys.back().value - m_keys.front().value);
    case 'M': return between(std::fmod(rounds, 2) == 0 ? start() + within : end() - within);
    case 'K': {
        const double edge = isEarly ? start() : end();
        const double inwards = span * (isEarly ? 1e-4 : -1e-4);
        return between(edge) + (seconds - edge) * (between(edge + inwards) - between(edge)) / inwards;
    }
    default: return between(seconds);
    }
}

} // namespace sightline
