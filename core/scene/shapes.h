#pragma once

#include "core/scene/node.h"

#include <map>
#include <string_view>

// A shape stands on its node's origin and rises along its node's +Y, whichever way is up in the world.
namespace sightline {

/// In the order of Shape::Kind.
inline constexpr std::array<std::string_view, 6> shapeNames{"box", "sphere", "cylinder", "cone", "plane", "stairs"};

/// Fills the box of `shape.size`. Stairs climb towards -Z. A plane has no height, and a picture on it has its top
/// towards -Z.
std::shared_ptr<const Geometry> shapeGeometry(const Shape& shape);

/// A nameless node that shows the shape, standing on `base` in a world with that up.
Node shapeNode(const Shape& shape, const glm::dvec3& base = glm::dvec3(0), const glm::dvec3& up = {0, 1, 0});

/// Puts shapes in an order, for maps and sets.
using ShapeKey = std::tuple<Shape::Kind, double, double, double, int>;
ShapeKey shapeKey(const Shape& shape);

/// Makes equal shapes share one geometry, so that they are stored and drawn as instances.
class ShapeCache {
public:
    /// Gives the node that shape and its geometry. It keeps its material.
    void apply(Node& node, const Shape& shape);

private:
    std::map<ShapeKey, std::shared_ptr<const Geometry>> m_geometries;
};

} // namespace sightline
