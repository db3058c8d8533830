#include "pose.h"

#include <cmath>

namespace sightline {
namespace {

/// Below this sine of the angle to the world's up, a direction has no heading of its own.
constexpr double poleTolerance = 1e-12;

glm::dmat3 crossMatrix(const glm::dvec3& v) {
    return {0, v.z, -v.y, -v.z, 0, v.x, v.y, -v.x, 0};
}

double degreesOfSlope(double y, double x) {
    return glm::degrees(std::atan2(y, x)) + 0.0; // Adding zero turns -0 into 0.
}

} // namespace

glm::dmat4 Pose::worldMatrix() const {
    glm::dmat4 matrix(rotation);
    matrix[3] = glm::dvec4(position, 1);
    return matrix;
}

glm::dmat4 Pose::viewMatrix() const {
    const glm::dmat3 inverse = glm::transpose(rotation);
    return Pose{-(inverse * position), inverse}.worldMatrix();
}

Pose Pose::fromWorldMatrix(const glm::dmat4& matrix) {
    const glm::dvec3 back = matrix[2];
    const glm::dvec3 right = glm::cross(glm::dvec3(matrix[1]), back);
    if (!std::isnormal(glm::length(right)))
        return {matrix[3]};
    return {matrix[3], {glm::normalize(right), glm::normalize(glm::cross(back, right)), glm::normalize(back)}};
}

glm::dmat3 upRotation(const glm::dvec3& worldUp) {
    const glm::dvec3 axis = glm::cross(yUp, worldUp);
    const double sine = glm::length(axis);
    if (sine < poleTolerance)
        return rotationAbout({1, 0, 0}, worldUp.y > 0 ? 0 : 180);
    const glm::dmat3 cross = crossMatrix(axis / sine);
    return glm::dmat3(1) + sine * cross + (1 - worldUp.y) * cross * cross;
}

glm::dmat3 rotationAbout(const glm::dvec3& axis, double degrees) {
    double sine = std::sin(glm::radians(degrees));
    double cosine = std::cos(glm::radians(degrees));
    if (std::fmod(degrees, 90) == 0) {
        sine = std::round(sine);
        cosine = std::round(cosine);
    }
    const glm::dmat3 cross = crossMatrix(axis);
    return glm::dmat3(1) + sine * cross + (1 - cosine) * cross * cross;
}

glm::dmat3 rotationOf(const Angles& angles, const glm::dvec3& worldUp) {
    return upRotation(worldUp) * rotationAbout({0, 1, 0}, angles.yaw) * rotationAbout({1, 0, 0}, angles.pitch) *
           rotationAbout({0, 0, 1}, angles.roll);
}

Angles anglesOf(const glm::dmat3& rotation, const glm::dvec3& worldUp) {
    const glm::dvec3 right = glm::transpose(upRotation(worldUp)) * rotation[0];
    Angles angles = anglesTowards(-rotation[2], worldUp, degreesOfSlope(-right.z, right.x));
    const glm::dmat3 level = rotationOf(angles, worldUp);
    angles.roll = degreesOfSlope(glm::dot(rotation[0], level[1]), glm::dot(rotation[0], level[0]));
    if (std::abs(angles.roll) < 1e-12) // Rounding noise: a level camera stays exactly level.
        angles.roll = 0;
    return angles;
}

Angles anglesTowards(const glm::dvec3& direction, const glm::dvec3& worldUp, double poleYaw) {
    const glm::dvec3 local = glm::transpose(upRotation(worldUp)) * direction;
    const double across = std::hypot(local.x, local.z);
    if (across <= poleTolerance * std::abs(local.y))
        return {poleYaw, 90 * glm::sign(local.y)};
    return {wrapDegrees(degreesOfSlope(-local.x, -local.z)), degreesOfSlope(local.y, across)};
}

double wrapDegrees(double degrees) {
    const double wrapped = std::remainder(degrees, 360);
    return wrapped == -180 ? 180 : wrapped + 0.0;
}

double yawInConvention(double yaw, YawConvention convention) {
    switch (convention) {
    case YawConvention::FromPlusX: return wrapDegrees(-90 - yaw);
    case YawConvention::FromPlusZ: return wrapDegrees(yaw + 180);
    default: return yaw;
    }
}

double yawFromConvention(double yaw, YawConvention convention) {
    return yawInConvention(yaw, convention); // Each conversion is its own inverse.
}

} // namespace sightline
