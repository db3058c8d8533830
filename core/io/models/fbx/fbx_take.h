#pragma once

#include "core/io/models/fbx/fbx_curve.h"

#include <optional>

namespace sightline {

/// Frames a second.
double fbxFrameRate(const FbxDocument& document);

/// One animation of a file, an "AnimationStack": layers of curves for the properties of objects.
class FbxTake {
public:
    FbxTake(const FbxDocument& document, const FbxObject& stack);

    std::string name() const { return m_stack.name(); }

    /// Reads the curves of an object's properties, and says whether it has any. Throws Error.
    bool load(const FbxObject& object);

    /// In seconds: what the file says, or else what the loaded curves span.
    std::pair<double, double> span() const;

    /// A property of an object that was loaded. A single number is the first of the three.
    glm::dvec3 at(const FbxObject& object, std::string_view property, const glm::dvec3& saved, double seconds) const;

private:
    struct Layer {
        size_t order = 0;
        double weight = 1;
        bool adds = false; ///< To the layers below it, rather than replacing them.
    };

    struct Track {
        std::string_view property;
        Layer layer;
        std::array<std::optional<FbxCurve>, 3> curves;
    };

    const FbxDocument& m_document;
    const FbxObject& m_stack;
    std::map<const FbxObject*, Layer> m_layerOfCurveNode;
    std::map<const FbxObject*, std::vector<Track>> m_tracks; ///< From the lowest layer up.
    std::optional<std::pair<double, double>> m_keyed;
};

} // namespace sightline
