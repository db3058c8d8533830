#include "path.h"

#include "core/support/error.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

constexpr double shortestLegSeconds = 1e-6;

/// The cubic from `a` to `b` that leaves and arrives at the given rates, for `u` from 0 to 1.
template <typename T>
T hermite(const T& a, const T& leaving, const T& b, const T& arriving, double u) {
    const double rest = 1 - u;
    return a + (b - a) * (u * u * (3 - 2 * u)) + leaving * (u * rest * rest) - arriving * (u * u * rest);
}

/// The rate at which to pass between two legs. It is zero at a peak or beside a hold, so nothing overshoots.
double passingRate(double before, double after) {
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

template <typename Vector>
Vector passingRates(const Vector& before, const Vector& after) {
    Vector rates;
    for (glm::length_t i = 0; i < Vector::length(); ++i)
        rates[i] = passingRate(before[i], after[i]);
    return rates;
}

/// The same for a point: along the bisector, and slower in a sharp turn. Its height never overshoots, so a camera
/// does not dip before it climbs.
glm::dvec3 passingVelocity(const glm::dvec3& before, const glm::dvec3& after, const glm::dvec3& up) {
    const double speed = passingRate(glm::length(before), glm::length(after));
    if (speed == 0)
        return glm::dvec3(0);
    const glm::dvec3 velocity = (glm::normalize(before) + glm::normalize(after)) * (speed / 2);
    return velocity + up * (passingRate(glm::dot(before, up), glm::dot(after, up)) - glm::dot(velocity, up));
}

/// Of all the yaws, pitches and rolls that give the same rotation as `angles`, those nearest to `previous`.
glm::dvec3 anglesNear(const glm::dvec3& angles, const glm::dvec3& previous) {
    const auto turnTo = [&](const glm::dvec3& to) {
        const glm::dvec3 turn = to - previous;
        return glm::dvec3(wrapDegrees(turn.x), wrapDegrees(turn.y), wrapDegrees(turn.z));
    };
    const auto effort = [](const glm::dvec3& turn) { return glm::dot(glm::abs(turn), glm::dvec3(1)); };
    const glm::dvec3 plain = turnTo(angles);
    const glm::dvec3 overTheTop = turnTo({angles.x + 180, 180 - angles.y, angles.z + 180});
    return previous + (effort(overTheTop) < effort(plain) - 1e-6 ? overTheTop : plain);
}

bool shareOneTarget(const std::vector<Waypoint>& waypoints) {
    const auto* first = std::get_if<Orbit>(&waypoints.front().camera.rig);
    return first && std::ranges::all_of(waypoints, [&](const Waypoint& each) {
               const auto* orbit = std::get_if<Orbit>(&each.camera.rig);
               return orbit && glm::distance(orbit->target, first->target) <= 1e-3 * orbit->distance();
           });
}

std::optional<double> blendedClip(const std::optional<double>& from, const std::optional<double>& to, double along) {
    if (from && to)
        return std::lerp(*from, *to, along);
    return std::nullopt;
}

/// The aperture's diameter changes evenly, from nothing at a pinhole.
std::optional<double> blendedFNumber(const std::optional<double>& from, const std::optional<double>& to, double along) {
    constexpr double asSharpAsPinhole = 1000;
    if (from == to)
        return from;
    const double opening = std::lerp(from ? 1 / *from : 0.0, to ? 1 / *to : 0.0, along);
    return opening * asSharpAsPinhole >= 1 ? std::optional(1 / opening) : std::nullopt;
}

/// Beside a key that leaves the distance open, the other one's holds.
std::optional<double> blendedFocus(const Lens& from, const Lens& to, double along) {
    if (from.focusDistance && to.focusDistance)
        return std::lerp(*from.focusDistance, *to.focusDistance, along);
    if (along <= 0 || along >= 1)
        return (along <= 0 ? from : to).focusDistance;
    return from.focusDistance ? from.focusDistance : to.focusDistance;
}

Distortion blendedDistortion(const Distortion& from, const Distortion& to, double along) {
    if (along <= 0 || along >= 1) // A fisheye is no pinhole at any weight, so the ends are given as they are.
        return along <= 0 ? from : to;
    if (!from.mapping() && !to.mapping())
        return from;
    Distortion blend{(from.mapping() ? from : to).model};
    for (const auto& [end, weight] : {std::pair(&from, 1 - along), std::pair(&to, along)}) {
        if (end->model != blend.model)
            continue;
        blend.coefficients.resize(std::max(blend.coefficients.size(), end->coefficients.size()));
        for (size_t i = 0; i < end->coefficients.size(); ++i)
            blend.coefficients[i] += weight * end->coefficients[i];
    }
    return from == to ? from : blend;
}

} // namespace

Flight::Flight(std::vector<Waypoint> waypoints, bool constantSpeed, bool loop) : m_waypoints(std::move(waypoints)) {
    if (m_waypoints.empty())
        throw Error("a path needs at least one key");
    m_orthographic = std::ranges::all_of(
        m_waypoints, [](const Waypoint& each) { return each.camera.orthographicHeight().has_value(); });
    for (Waypoint& each : m_waypoints) {
        each.seconds = std::max(each.seconds, shortestLegSeconds);
        if (!m_orthographic && each.camera.orthographicHeight()) // Its clip distances may lie behind the eye.
            each.camera.nearClip = each.camera.farClip = std::nullopt;
        if (each.camera.mode() == Mode::Ortho2d)
            each.camera = withMode(each.camera, Mode::Orbit, each.camera.pose().position);
    }
    m_circling = m_orthographic || shareOneTarget(m_waypoints);
    if (loop || m_waypoints.size() == 1)
        m_waypoints.push_back(m_waypoints.front());

    m_times = {0};
    for (size_t leg = 0; leg + 1 < m_waypoints.size(); ++leg)
        m_times.push_back(m_times.back() + m_waypoints[leg].seconds);
    fitSpline(loop);
    if (constantSpeed)
        evenOutSpeed();
}

Flight::State Flight::stateOf(const Camera& camera) const {
    const Pose pose = camera.pose();
    const Angles angles = anglesOf(pose.rotation, camera.worldUp);
    State state{pose.position,
                {angles.yaw, angles.pitch, angles.roll},
                {std::log(camera.lens.spread()), camera.lens.principalPoint, camera.lens.pixelAspect}};
    if (m_circling) {
        const auto& orbit = std::get<Orbit>(camera.rig);
        state.point = orbit.target;
        state.reach = std::log(orbit.distance());
    }
    return state;
}

void Flight::fitSpline(bool loop) {
    std::vector<State> slopes;
    m_states = {stateOf(m_waypoints.front().camera)};
    for (size_t next = 1; next < m_waypoints.size(); ++next) {
        const State from = m_states.back();
        State to = stateOf(m_waypoints[next].camera);
        to.angles = anglesNear(to.angles, from.angles);
        const double seconds = m_waypoints[next - 1].seconds;
        slopes.push_back({(to.point - from.point) / seconds, (to.angles - from.angles) / seconds,
                          (to.lens - from.lens) / seconds, (to.reach - from.reach) / seconds});
        m_states.push_back(to);
    }
    for (size_t i = 0; i < m_states.size(); ++i) {
        const State& before = i > 0 ? slopes[i - 1] : loop ? slopes.back() : slopes.front();
        const State& after = i < slopes.size() ? slopes[i] : loop ? slopes.front() : slopes.back();
        m_rates.push_back({passingVelocity(before.point, after.point, m_waypoints.front().camera.worldUp),
                           passingRates(before.angles, after.angles), passingRates(before.lens, after.lens),
                           passingRate(before.reach, after.reach)});
    }
}

void Flight::evenOutSpeed() {
    const size_t legs = m_waypoints.size() - 1;
    const size_t steps = std::clamp<size_t>(40'000 / legs, 4, 128); // A recording's many legs are nearly straight.
    const std::vector<glm::dvec3> points = curve(static_cast<int>(steps));
    double metres = 0;
    double seconds = 0;
    for (size_t leg = 0; leg < legs; ++leg) {
        std::vector<double> travelled{0};
        for (size_t i = leg * steps; i < (leg + 1) * steps; ++i)
            travelled.push_back(travelled.back() + glm::distance(points[i], points[i + 1]));
        if (travelled.back() > 1e-9 * (1 + glm::length(points[leg * steps]))) {
            metres += travelled.back();
            seconds += m_waypoints[leg].seconds;
        } else { // A pause or a turn on the spot keeps its own time.
            travelled.clear();
        }
        m_travelled.push_back(std::move(travelled));
    }
    for (size_t leg = 0; leg < m_travelled.size(); ++leg)
        m_times[leg + 1] = m_times[leg] + (m_travelled[leg].empty() ? m_waypoints[leg].seconds
                                                                    : seconds * m_travelled[leg].back() / metres);
}

Flight::Place Flight::placeAt(double seconds) const {
    const auto indexIn = [](const std::vector<double>& rising, double value) {
        const size_t index = std::upper_bound(rising.begin() + 1, rising.end() - 1, value) - rising.begin() - 1;
        const double span = rising[index + 1] - rising[index];
        return std::pair(index, span > 0 ? std::clamp((value - rising[index]) / span, 0.0, 1.0) : 1.0);
    };
    const auto [leg, fraction] = indexIn(m_times, seconds);
    const Waypoint& from = m_waypoints[leg];
    const double eased = hermite(0.0, from.slowStart ? 0.0 : 1.0, 1.0, from.slowEnd ? 0.0 : 1.0, fraction);
    if (m_travelled.empty() || m_travelled[leg].empty())
        return {leg, eased};
    const auto [step, within] = indexIn(m_travelled[leg], eased * m_travelled[leg].back());
    return {leg, (static_cast<double>(step) + within) / static_cast<double>(m_travelled[leg].size() - 1)};
}

Flight::State Flight::stateAt(const Place& place) const {
    const double seconds = m_waypoints[place.leg].seconds;
    const auto follow = [&](auto State::* part) {
        return hermite(m_states[place.leg].*part, m_rates[place.leg].*part * seconds, m_states[place.leg + 1].*part,
                       m_rates[place.leg + 1].*part * seconds, place.along);
    };
    return {follow(&State::point), follow(&State::angles), follow(&State::lens), follow(&State::reach)};
}

Pose Flight::poseOf(const State& state) const {
    const glm::dmat3 rotation =
        rotationOf({state.angles.x, state.angles.y, state.angles.z}, m_waypoints.front().camera.worldUp);
    return {m_circling ? state.point + rotation[2] * std::exp(state.reach) : state.point, rotation};
}

Camera Flight::cameraAt(const Place& place) const {
    const Camera& first = m_waypoints.front().camera;
    const Camera& from = m_waypoints[place.leg].camera;
    const Camera& to = m_waypoints[place.leg + 1].camera;
    const State state = stateAt(place);
    const Pose pose = poseOf(state);

    Camera camera = Camera::fromPose(pose, first.worldUp);
    if (m_circling) {
        const Angles angles = anglesOf(pose.rotation, first.worldUp);
        camera.rig = Orbit{pose.position, state.point, angles.roll, angles.yaw, m_orthographic};
    }
    camera.lens = {.principalPoint = {state.lens.y, state.lens.z},
                   .pixelAspect = state.lens.w,
                   .sensor = first.lens.sensor,
                   .distortion = blendedDistortion(from.lens.distortion, to.lens.distortion, place.along),
                   .fNumber = blendedFNumber(from.lens.fNumber, to.lens.fNumber, place.along),
                   .focusDistance = blendedFocus(from.lens, to.lens, place.along)};
    camera.lens.setSpread(std::exp(state.lens.x));
    camera.nearClip = blendedClip(from.nearClip, to.nearClip, place.along);
    camera.farClip = blendedClip(from.farClip, to.farClip, place.along);
    camera.size = first.size;
    return camera;
}

std::vector<glm::dvec3> Flight::curve(int steps) const {
    std::vector<glm::dvec3> points{poseOf(m_states.front()).position};
    for (size_t leg = 0; leg + 1 < m_waypoints.size(); ++leg)
        for (int step = 1; step <= steps; ++step)
            points.push_back(poseOf(stateAt({leg, static_cast<double>(step) / steps})).position);
    return points;
}

} // namespace sightline
