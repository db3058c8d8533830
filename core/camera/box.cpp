#include "box.h"

namespace sightline {

std::array<glm::dvec3, 8> Box::corners() const {
    std::array<glm::dvec3, 8> result{};
    for (unsigned i = 0; i < 8; ++i)
        result[i] = {i & 1U ? max.x : min.x, i & 2U ? max.y : min.y, i & 4U ? max.z : min.z};
    return result;
}

Box Box::transformed(const glm::dmat4& matrix) const {
    if (empty())
        return {};
    const glm::dvec3 middle = matrix * glm::dvec4(center(), 1);
    const glm::dvec3 half = size() / 2.0;
    const glm::dvec3 reach = glm::abs(matrix[0]) * half.x + glm::abs(matrix[1]) * half.y + glm::abs(matrix[2]) * half.z;
    return {middle - reach, middle + reach};
}

} // namespace sightline
