#include "core/io/cameras/sparse_points.h"

#include <QtEndian>

#include <array>

namespace sightline {

std::vector<SparsePoint> sparsePointsOf(const Instance& instance, size_t stride) {
    std::vector<SparsePoint> points;
    const Geometry& cloud = *instance.geometry;
    for (size_t i = 0; cloud.kind == GeometryKind::Points && i < cloud.cornerCount(); i += stride) {
        const uint32_t vertex = cloud.vertexAt(i);
        points.push_back({instance.world * glm::dvec4(cloud.origin + glm::dvec3(cloud.positions[vertex]), 1),
                          cloud.colors.empty() ? glm::u8vec3(128) : glm::u8vec3(cloud.colors[vertex])});
    }
    return points;
}

std::string formatSparsePly(const std::vector<SparsePoint>& points) {
    std::string bytes = "ply\nformat binary_little_endian 1.0\nelement vertex " + std::to_string(points.size()) +
                        "\nproperty float x\nproperty float y\nproperty float z\n"
                        "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n";
    for (const SparsePoint& point : points) {
        std::array<char, 3 * sizeof(float) + 3> row{};
        for (int axis = 0; axis < 3; ++axis) {
            qToLittleEndian(static_cast<float>(point.position[axis]), &row[axis * sizeof(float)]);
            row[3 * sizeof(float) + axis] = static_cast<char>(point.color[axis]);
        }
        bytes.append(row.data(), row.size());
    }
    return bytes;
}

} // namespace sightline
