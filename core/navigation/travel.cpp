#include "core/navigation/travel.h"

#include "core/navigation/anchor.h"
#include "core/navigation/moves.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

constexpr double rollDegreesPerSecond = 60;

void travelAcross(Ortho2d& flat, const glm::dvec4& way, const glm::dvec3& up) {
    constexpr double heightsPerSecond = 0.8;
    pan(flat, glm::dvec2(way.y, way.x) * flat.height * heightsPerSecond, up);
    if (way.w != way.z)
        flat.rotation = wrapDegrees(flat.rotation + (way.w - way.z) * rollDegreesPerSecond);
}

/// Spares one who starts to walk high above the scene most of the fall.
glm::dvec3 lowered(const glm::dvec3& eye, const glm::dvec3& up, const Box& scene) {
    constexpr double highest = 10;
    const double above = glm::dot(eye - scene.center(), up) - glm::dot(scene.size(), glm::abs(up)) / 2;
    return !scene.empty() && above > highest ? eye - up * (above - highest) : eye;
}

} // namespace

void Travel::hold(const HeldKeys& keys) {
    m_jumpAsked |= keys.jump && !m_keys.jump;
    m_afoot |= m_jumpAsked || keys.crouch != m_keys.crouch;
    m_keys = keys;
}

void Travel::stop() {
    m_pace = {};
    m_afoot = false;
}

Camera Travel::advance(Camera camera, double seconds) {
    if (seconds <= 0 || atRest())
        return camera;
    const Controls& controls = m_surroundings.controls;
    const glm::dvec4 way = glide(seconds);
    const bool walking = camera.mode() == Mode::Fps && controls.walk;
    const bool flying = camera.mode() != Mode::Ortho2d && !walking;
    m_afoot = walking && (m_afoot || way.x != 0 || way.y != 0);

    m_stance.crouch(flying && m_keys.crouch);
    if (flying && m_jumpAsked)
        m_stance.jump();
    m_stance.advance(seconds);

    if (auto* flat = std::get_if<Ortho2d>(&camera.rig)) {
        travelAcross(*flat, way, camera.worldUp);
    } else {
        Fps head = headOf(camera);
        if (way.w != 0)
            head.roll = wrapDegrees(head.roll + way.w * rollDegreesPerSecond);
        if (m_afoot) {
            head.position = walked(head, camera.worldUp, way, seconds);
        } else if (const double time = glm::length(glm::dvec3(way)); flying && time > 0) {
            const glm::dvec3 start = head.position;
            move(head, {way.x / time, way.y / time, way.z / time}, time, controls.fps, camera.worldUp);
            if (controls.collide)
                head.position = slide(m_surroundings.picker(), start, head.position - start);
        }
        camera = withHead(camera, head);
    }
    m_jumpAsked = false;
    return camera;
}

glm::dvec3 Travel::lift(const Camera& camera) const {
    if (m_stance.height() == 0)
        return glm::dvec3(0);
    const glm::dvec3 free = camera.worldUp * m_stance.height() * sceneScale(m_surroundings.robustBounds());
    const glm::dvec3 eye = camera.pose().position;
    return m_surroundings.controls.collide ? slide(m_surroundings.picker(), eye, free) - eye : free;
}

bool Travel::atRest() const {
    return wish() == glm::dvec4(0) && m_pace == glm::dvec4(0) && !m_afoot && !m_jumpAsked && m_stance.atRest();
}

glm::dvec4 Travel::wish() const {
    return glm::dvec4(m_keys.move / std::max(1.0, glm::length(m_keys.move)), m_keys.roll) * (m_keys.faster ? 3.0 : 1.0);
}

// The pace closes on the wish exponentially, and what is lost in starting is made up in stopping: in all, a key moves
// the camera by exactly its speed times the time that it was held.
glm::dvec4 Travel::glide(double seconds) {
    const double lag = m_surroundings.controls.smoothing ? 0.06 : 0;
    const glm::dvec4 wanted = wish();
    const glm::dvec4 before = m_pace;
    m_pace = wanted + (before - wanted) * (lag > 0 ? std::exp(-seconds / lag) : 0);
    if (glm::distance(m_pace, wanted) < 0.005)
        m_pace = wanted;
    return wanted * seconds + (before - m_pace) * lag;
}

glm::dvec3 Travel::walked(const Fps& head, const glm::dvec3& up, const glm::dvec2& way, double seconds) {
    const glm::dvec3 step = rotationOf({head.yaw}, up) * glm::dvec3(way.y, 0, -way.x);
    const WalkIntent intent{step * m_surroundings.controls.fps.speed / seconds, m_jumpAsked, m_keys.crouch};
    const glm::dvec3 start = lowered(head.position, up, m_surroundings.bounds());
    const glm::dvec3 eye = m_walker.advance(m_surroundings.picker(), start, up, intent, seconds);
    m_afoot = !m_walker.atRest();
    return eye;
}

} // namespace sightline
