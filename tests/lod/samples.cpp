#include "tests/lod/samples.h"

#include <numbers>
#include <random>

namespace sightline::test {

Geometry sampledSurface(int side, const std::function<glm::dvec3(double, double)>& at) {
    Geometry mesh;
    for (int row = 0; row <= side; ++row) {
        for (int column = 0; column <= side; ++column) {
            const double u = double(column) / side;
            const double v = double(row) / side;
            const glm::dvec3 point = at(u, v);
            mesh.positions.emplace_back(point);
            mesh.normals.emplace_back(glm::normalize(glm::cross(at(u + 1e-6, v) - point, at(u, v + 1e-6) - point)));
            const auto next = static_cast<uint32_t>(mesh.positions.size());
            if (row < side && column < side)
                mesh.indices.insert(mesh.indices.end(),
                                    {next - 1, next, next + side + 1, next - 1, next + side + 1, next + side});
        }
    }
    mesh.updateBounds();
    return mesh;
}

Geometry bumpyRing(int side, double bumps) {
    return sampledSurface(side, [bumps](double u, double v) {
        const double across = 2 * std::numbers::pi * std::fmod(u, 1.0);
        const double round = 2 * std::numbers::pi * std::fmod(v, 1.0);
        const double radius = 0.5 + bumps * std::sin(5 * across) * std::sin(13 * round);
        const double out = 1 + radius * std::cos(across);
        return glm::dvec3(out * std::cos(round), radius * std::sin(across), out * std::sin(round));
    });
}

Geometry hillSheet(int side) {
    return sampledSurface(side, [](double u, double v) {
        const double x = 10 * v - 5;
        const double z = 10 * u - 5;
        return glm::dvec3(x, 0.6 * std::sin(x * 0.9) * std::cos(z * 0.7) + 0.1 * std::sin(x * 3 + z * 2), z);
    });
}

Geometry flatSheet(int side) {
    Geometry sheet = sampledSurface(side, [](double u, double v) { return glm::dvec3(2 * u - 1, 2 * v - 1, 0); });
    sheet.normals.assign(sheet.normals.size(), {0, 0, 1});
    return sheet;
}

Geometry asSoup(const Geometry& mesh) {
    Geometry soup{.bounds = mesh.bounds};
    for (const uint32_t vertex : mesh.indices)
        soup.positions.push_back(mesh.positions[vertex]);
    return soup;
}

Geometry hillCloud(size_t count) {
    std::mt19937 random(count);
    const auto anywhere = [&] { return static_cast<float>(random() % 2'000'000) / 1e5F - 10; };
    Geometry cloud{.kind = GeometryKind::Points};
    for (size_t i = 0; i < count; ++i) {
        const float x = anywhere();
        const float z = anywhere();
        const float y = 0.5F * std::sin(x / 2) * std::cos(z / 3);
        cloud.positions.emplace_back(x, y, z);
        cloud.colors.emplace_back(128 + 10 * x, 128 + 200 * y, 128 + 10 * z, 255);
    }
    cloud.updateBounds();
    return cloud;
}

Part partOf(Geometry geometry, const Material& material) {
    return {std::make_shared<const Geometry>(std::move(geometry)), std::make_shared<const Material>(material)};
}

RenderScenePtr sceneWith(const std::vector<std::pair<Part, glm::dmat4>>& placed) {
    auto renderScene = std::make_shared<RenderScene>();
    for (const auto& [part, world] : placed) {
        const Box bounds = part.geometry->bounds.transformed(world);
        renderScene->instances.push_back({part, static_cast<NodeId>(renderScene->instances.size() + 1), world, bounds});
        renderScene->bounds.add(bounds);
    }
    return renderScene;
}

glm::dmat4 placedAt(const glm::dvec3& position, const glm::dvec3& scale) {
    return {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {position, 1}};
}

View viewFrom(const glm::dvec3& eye, const glm::dvec3& target, const RenderScene& renderScene) {
    return viewOf({.rig = Orbit::lookingAt(eye, target)}, {640, 360}, renderScene.bounds);
}

} // namespace sightline::test
