#include "core/io/models/fbx/fbx_take.h"

#include <algorithm>
#include <cmath>

namespace sightline {

double fbxFrameRate(const FbxDocument& document) {
    constexpr double ntsc = 1000.0 / 1001;
    constexpr double custom = 0;
    constexpr std::array<double, 19> rates{30, 120, 100,  60,        50,     48, 30, 30,        30 * ntsc, 30 * ntsc,
                                           25, 24,  1000, 24 * ntsc, custom, 96, 72, 60 * ntsc, 120 * ntsc};
    const auto mode = static_cast<size_t>(document.settings().integer("TimeMode"));
    const bool isListed = mode < rates.size() && rates[mode] != custom;
    const double rate = isListed ? rates[mode] : document.settings().number("CustomFrameRate", 0);
    return rate >= 0.01 && rate <= 1000 ? rate : rates[0];
}

FbxTake::FbxTake(const FbxDocument& document, const FbxObject& stack) : m_document(document), m_stack(stack) {
    size_t order = 0;
    for (const FbxObject* object : stack.all("AnimationLayer")) {
        const FbxProperties& properties = object->properties;
        if (properties.integer("Mute") != 0)
            continue;
        Layer layer;
        if (order++ > 0)
            layer = {order, properties.number("Weight", 100) / 100, properties.integer("BlendMode") == 0};
        document.spend(object->inputs.size() * sizeof(Layer));
        for (const FbxObject* curveNode : object->all("AnimationCurveNode"))
            m_layerOfCurveNode[curveNode] = layer;
    }
}

bool FbxTake::load(const FbxObject& object) {
    const auto [found, isNew] = m_tracks.try_emplace(&object);
    std::vector<Track>& tracks = found->second;
    if (!isNew)
        return !tracks.empty();
    m_document.spend((object.inputs.size() + 1) * sizeof(Layer));
    for (const auto& [curveNode, property] : object.inputs) {
        const auto layer = m_layerOfCurveNode.find(curveNode);
        if (layer == m_layerOfCurveNode.end())
            continue;
        Track track{property, layer->second};
        for (const auto& [input, channel] : curveNode->inputs) {
            FbxCurve curve(m_document, input->record);
            if (curve.empty())
                continue;
            const auto [start, end] = m_keyed.value_or(std::pair(curve.start(), curve.end()));
            m_keyed = {std::min(start, curve.start()), std::max(end, curve.end())};
            track.curves[channel == "d|Y" ? 1 : channel == "d|Z" ? 2 : 0] = std::move(curve);
        }
        if (track.curves[0] || track.curves[1] || track.curves[2])
            tracks.push_back(std::move(track));
    }
    std::ranges::stable_sort(tracks, {}, [](const Track& track) { return track.layer.order; });
    return !tracks.empty();
}

std::pair<double, double> FbxTake::span() const {
    for (const auto& [startName, stopName] :
         {std::pair("LocalStart", "LocalStop"), {"ReferenceStart", "ReferenceStop"}}) {
        const int64_t start = m_stack.properties.integer(startName);
        const int64_t stop = m_stack.properties.integer(stopName);
        if (start < stop)
            return {fbxSeconds(m_document, start), fbxSeconds(m_document, stop)};
    }
    return m_keyed.value_or(std::pair(0.0, 0.0));
}

glm::dvec3 FbxTake::at(const FbxObject& object, std::string_view property, const glm::dvec3& saved,
                       double seconds) const {
    glm::dvec3 result = saved;
    for (const Track& track : m_tracks.at(&object)) {
        if (track.property != property)
            continue;
        for (int i = 0; i < 3; ++i) {
            if (!track.curves[i])
                continue;
            const double value = track.curves[i]->at(seconds);
            if (!track.layer.adds)
                result[i] = std::lerp(result[i], value, track.layer.weight);
            else if (property == "Lcl Scaling")
                result[i] *= std::copysign(std::pow(std::abs(value), track.layer.weight), value);
            else
                result[i] += value * track.layer.weight;
        }
    }
    return result;
}

} // namespace sightline
