#pragma once

#include "core/io/models/fbx/fbx_document.h"

namespace sightline {

/// FBX counts time in whole ticks.
double fbxSeconds(const FbxDocument& document, int64_t ticks);

/// One animated number: keys that are joined by steps, straight lines or Bézier curves.
class FbxCurve {
public:
    /// From an "AnimationCurve". Throws Error.
    FbxCurve(const FbxDocument& document, const FbxRecord& record);

    bool empty() const { return m_keys.empty(); }
    // The rest needs a key.
    double start() const { return m_keys.front().time; }
    double end() const { return m_keys.back().time; }
    double at(double seconds) const;

private:
    struct Tangent {
        double slope = 0;        ///< Change a second.
        double weight = 1.0 / 3; ///< How far its handle reaches, as a share of the time to the neighbouring key.
    };

    struct Key {
        double time = 0;
        double value = 0;
        uint32_t flags = 0;
        Tangent arriving;
        Tangent leaving;
    };

    void readTangents(const FbxDocument& document, const FbxRecord& record);
    void solveTangents(size_t index, const glm::dvec3& data);
    double between(double seconds) const;

    std::vector<Key> m_keys;
    char m_before; ///< The letters for how it goes on outside its keys.
    char m_after;
};

} // namespace sightline
