#pragma once

#include "core/camera/view.h"
#include "core/scene/stage.h"

namespace sightline {

struct Hit {
    NodeId node = 0;
    glm::dvec3 point{0};
    glm::dvec3 normal{0}; ///< Of the face, towards the ray's origin. Zero on points and lines.
    double distance = 0;
};

/// Questions about the exact geometry of a stage. Used from one thread. Search trees are built in the background;
/// until they are there, answers are the same but slower.
class Picker {
public:
    Picker();
    ~Picker();

    /// Returns at once. Trees are kept for geometry that was there before.
    void setStage(StagePtr stage);
    const StagePtr& stage() const;
    void waitUntilReady();

    /// The nearest triangle, from either side.
    std::optional<Hit> cast(const Ray& ray, double maxDistance = std::numeric_limits<double>::infinity()) const;

    /// What is seen at a pixel: a front-facing or double-sided triangle, or a point or line within a few pixels.
    /// `section` is as in Preset.
    std::optional<Hit> pick(const View& view, const glm::dvec2& pixel, std::optional<double> section = {}) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace sightline
