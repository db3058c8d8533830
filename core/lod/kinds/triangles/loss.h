#pragma once

#include "core/scene/material.h"

namespace sightline {

/// How a simplified surface differs from the exact one. Lengths are in the geometry's units. Means are by area.
struct Loss {
    float farthest = 0; ///< About the greatest distance between the two.
    float offset = 0;   ///< Mean squared distance between the two.
    float slide = 0;    ///< Mean squared distance by which textures have moved along the surface.
    float normal = 0;   ///< Mean squared difference of unit normals.
    float color = 0;    ///< Mean squared difference of sRGB vertex colours, from 0 to 1.
    float grain = 0;    ///< The size of the features whose normals and colours were lost.

    /// This loss, and then another.
    Loss then(const Loss& next) const;
    /// Moves towards `other` by `share`, for the loss over two areas together.
    void blend(const Loss& other, float share);
    void raiseTo(const Loss& other);
};

/// Judges whether a loss would show on one instance.
class Tolerance {
public:
    /// `pixelsAcross` is how large the whole instance appears. Small things are mostly outline, so theirs matters more.
    Tolerance(const Material& material, float pixelsAcross);

    bool allows(const Loss& loss, float pixelsPerUnit) const;

private:
    float m_normalWeight; ///< From squared difference of normals to squared difference of sRGB values.
    float m_offset;       ///< Pixels squared.
    bool m_textured;
};

} // namespace sightline
