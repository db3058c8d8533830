#pragma once

#include "camera.h"

#include <vector>

namespace sightline {

/// A camera that a flight passes through, and the leg from it to the next.
struct Waypoint {
    Camera camera;
    double seconds = 2;
    bool slowStart = false; ///< The leg starts from rest.
    bool slowEnd = false;
};

/// A smooth flight through cameras of any mode that share one world up.
/// - Yaw, pitch and roll each take the short way and never overshoot, so level cameras stay level in between.
/// - Orbit cameras that all have one target are joined by arcs round it.
/// - The flight is orthographic if every camera is. Otherwise those that are pass in perspective, framed alike.
class Flight {
public:
    /// With `constantSpeed`, the legs that travel share their total time by length.
    /// Throws Error if there is no waypoint.
    explicit Flight(std::vector<Waypoint> waypoints, bool constantSpeed = false, bool loop = false);

    /// A place on the flight: the leg that leaves waypoint `leg`, and how far along it, from 0 to 1.
    struct Place {
        size_t leg = 0;
        double along = 0;
    };

    double duration() const { return m_times.back(); }
    /// When each waypoint is reached; for a loop, the first once more at the end.
    const std::vector<double>& times() const { return m_times; }

    /// Times outside the flight give its ends.
    Place placeAt(double seconds) const;
    Camera cameraAt(const Place& place) const;
    Camera cameraAt(double seconds) const { return cameraAt(placeAt(seconds)); }

    /// The eye's way, as a polyline with `steps` pieces to each leg.
    std::vector<glm::dvec3> curve(int steps) const;

private:
    /// All that follows the spline.
    struct State {
        glm::dvec3 point{0};  ///< The eye, or the target when circling.
        glm::dvec3 angles{0}; ///< Yaw, pitch and roll, unwrapped.
        glm::dvec4 lens{0};   ///< Log of the spread, principal point, pixel aspect.
        double reach = 0;     ///< Log of the distance to the target, when circling.
    };

    State stateOf(const Camera& camera) const;
    void fitSpline(bool loop);
    void evenOutSpeed();
    State stateAt(const Place& place) const;
    Pose poseOf(const State& state) const;

    std::vector<Waypoint> m_waypoints; ///< Closed: a loop, or a lone camera, ends with its first again.
    bool m_orthographic = false;
    bool m_circling = false;
    std::vector<State> m_states;
    std::vector<State> m_rates; ///< Change a second, at the waypoints' own durations.
    std::vector<double> m_times;
    std::vector<std::vector<double>> m_travelled; ///< At constant speed: metres at even steps along each leg.
};

} // namespace sightline
