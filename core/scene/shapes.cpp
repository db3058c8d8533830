#include "core/scene/shapes.h"

#include "core/camera/pose.h"

namespace sightline {
namespace {

constexpr int shapeSegments = 32;

/// Collects surfaces given within the unit box (x and z from -0.5 to 0.5, y from 0 to 1), and stretches them.
class ShapeBuilder {
public:
    /// A point of an outline that is turned about Y: x is the radius. `v` is the texture's.
    struct Ring {
        glm::dvec2 point;
        glm::dvec2 normal;
        double v;
    };

    explicit ShapeBuilder(const glm::dvec3& size) : m_size(size) {}

    /// Seen from its front, `corner` is the bottom left.
    void rectangle(const glm::dvec3& corner, const glm::dvec3& right, const glm::dvec3& up) {
        const glm::dvec3 normal = glm::cross(right, up);
        const uint32_t first = vertex(corner, normal, {0, 1});
        vertex(corner + right, normal, {1, 1});
        vertex(corner + right + up, normal, {1, 0});
        vertex(corner + up, normal, {0, 0});
        triangle(first, first + 1, first + 2);
        triangle(first, first + 2, first + 3);
    }

    /// One step is a box.
    void stairs(int steps) {
        const double step = 1.0 / steps;
        for (int i = 0; i < steps; ++i) {
            const double front = 0.5 - i * step;
            const double top = (i + 1) * step;
            rectangle({-0.5, i * step, front}, {1, 0, 0}, {0, step, 0});
            rectangle({-0.5, top, front}, {1, 0, 0}, {0, 0, -step});
            rectangle({0.5, 0, front}, {0, 0, -step}, {0, top, 0});
            rectangle({-0.5, 0, front - step}, {0, 0, step}, {0, top, 0});
        }
        rectangle({0.5, 0, -0.5}, {-1, 0, 0}, {0, 1, 0});
        rectangle({-0.5, 0, -0.5}, {1, 0, 0}, {0, 0, 1});
    }

    /// The outline runs from the bottom up.
    void lathe(const std::vector<Ring>& outline) {
        for (size_t row = 0; row < outline.size(); ++row) {
            const auto& [point, normal, v] = outline[row];
            for (int i = 0; i <= shapeSegments; ++i) {
                const glm::dmat3 turn = rotationAbout(yUp, 360.0 * (i % shapeSegments) / shapeSegments);
                const uint32_t here = vertex(turn * glm::dvec3(0, point.y, -point.x),
                                             turn * glm::dvec3(0, normal.y, -normal.x), {1.0 * i / shapeSegments, v});
                if (row == 0 || i == 0)
                    continue;
                const uint32_t below = here - shapeSegments - 1;
                if (outline[row - 1].point.x > 0)
                    triangle(below - 1, below, here);
                if (point.x > 0)
                    triangle(below - 1, here, here - 1);
            }
        }
    }

    void sphere() {
        constexpr int rows = shapeSegments / 2;
        std::vector<Ring> outline;
        for (int row = 0; row <= rows; ++row) {
            const glm::dvec2 normal = rotationAbout(zUp, 180.0 * row / rows) * -yUp;
            outline.push_back({normal / 2.0 + glm::dvec2(0, 0.5), normal, 1 - 1.0 * row / rows});
        }
        lathe(outline);
    }

    void bottomDisc() { lathe({{{0, 0}, {0, -1}, 0}, {{0.5, 0}, {0, -1}, 1}}); }

    std::shared_ptr<const Geometry> finish() {
        m_geometry.updateBounds();
        return std::make_shared<const Geometry>(std::move(m_geometry));
    }

private:
    uint32_t vertex(const glm::dvec3& position, const glm::dvec3& normal, const glm::dvec2& uv) {
        m_geometry.positions.emplace_back(position * m_size);
        m_geometry.normals.emplace_back(glm::normalize(normal / m_size));
        m_geometry.uvs[0].emplace_back(uv);
        return static_cast<uint32_t>(m_geometry.positions.size() - 1);
    }

    void triangle(uint32_t a, uint32_t b, uint32_t c) {
        m_geometry.indices.insert(m_geometry.indices.end(), {a, b, c});
    }

    glm::dvec3 m_size;
    Geometry m_geometry;
};

} // namespace

std::shared_ptr<const Geometry> shapeGeometry(const Shape& shape) {
    ShapeBuilder builder({shape.size.x, shape.kind == Shape::Kind::Plane ? 1 : shape.size.y, shape.size.z});
    switch (shape.kind) {
    case Shape::Kind::Box: builder.stairs(1); break;
    case Shape::Kind::Stairs: builder.stairs(shape.steps); break;
    case Shape::Kind::Plane: builder.rectangle({-0.5, 0, 0.5}, {1, 0, 0}, {0, 0, -1}); break;
    case Shape::Kind::Sphere: builder.sphere(); break;
    case Shape::Kind::Cylinder:
        builder.bottomDisc();
        builder.lathe({{{0.5, 0}, {1, 0}, 1}, {{0.5, 1}, {1, 0}, 0}});
        builder.lathe({{{0.5, 1}, {0, 1}, 1}, {{0, 1}, {0, 1}, 0}});
        break;
    case Shape::Kind::Cone: // The ring near the tip keeps the shading smooth, which a fan alone cannot.
        builder.bottomDisc();
        builder.lathe({{{0.5, 0}, {2, 1}, 1}, {{0.05, 0.9}, {2, 1}, 0.1}, {{0, 1}, {2, 1}, 0}});
        break;
    }
    return builder.finish();
}

Node shapeNode(const Shape& shape, const glm::dvec3& base, const glm::dvec3& up) {
    return {.transform = Pose{base, upRotation(up)}.worldMatrix(), .parts = {{shapeGeometry(shape)}}, .shape = shape};
}

ShapeKey shapeKey(const Shape& shape) {
    return {shape.kind, shape.size.x, shape.size.y, shape.size.z, shape.steps};
}

void ShapeCache::apply(Node& node, const Shape& shape) {
    auto& geometry = m_geometries[shapeKey(shape)];
    if (!geometry)
        geometry = shapeGeometry(shape);
    node.shape = shape;
    node.parts.resize(1);
    node.parts[0].geometry = geometry;
}

} // namespace sightline
