#include "core/render/ground.h"

#include "core/render/ground_shadow.h"
#include "core/render/screen_space.h"
#include "core/render/shadow_layouts.h"

#include <numbers>

namespace sightline {
namespace {

/// Makes the program current, unless there is no ground to see.
const Program* useGround(Programs& programs, const std::string& defines, const FrameRequest& request, const Eye& eye) {
    const Box area = groundArea(*request.renderScene, request.options.environment, *request.lights);
    if (area.empty())
        return nullptr;
    Box seen;
    for (const glm::dvec3& corner : area.corners())
        seen.add(eye.point(corner));
    seen.min.y = seen.max.y =
        *groundHeight(request.options.environment, *request.renderScene) - eye.direction(eye.view.pose.position).y;
    const glm::dvec3 front = eye.direction(eye.view.pose.front());
    if (eye.view.orthographic ? front.y >= 0 : seen.min.y >= 0)
        return nullptr;
    const Program& program = programs.use("ground", defines);
    program.set("low", glm::vec3(seen.min));
    program.set("high", glm::vec3(seen.max));
    program.set("toClip", glm::mat4(eye.toClip));
    program.set("front", glm::vec3(front));
    return &program;
}

/// Of the light on open ground.
void setGroundShares(const Program& program, const Lights& lights, const glm::dvec3& up) {
    const glm::vec3 ambient = lights.ambientFromAbove() * std::numbers::pi_v<float>;
    glm::vec3 all = ambient + 1e-20F;
    std::vector<glm::vec4> shares;
    for (const PlacedLight& sun : lights.suns) {
        shares.emplace_back(sun.color * static_cast<float>(sun.intensity * std::max(-glm::dot(sun.direction, up), 0.0)),
                            0);
        all += glm::vec3(shares.back());
    }
    shares.resize(mostCascadedSuns, glm::vec4(0));
    for (glm::vec4& share : shares)
        share /= glm::vec4(all, 1);
    program.set("ambientShare", ambient / all);
    program.set("sunShares", shares);
}

} // namespace

Box groundArea(const RenderScene& renderScene, const Environment& environment, const Lights& lights) {
    const std::optional<double> height = groundHeight(environment, renderScene);
    if (!height)
        return {};
    constexpr double lowestSun = 0.1; // The sine of its elevation. Longer shadows are cut short.
    const glm::dvec3& up = renderScene.up;
    const glm::dvec3 rim = (1.0 - glm::abs(up)) * (0.25 * renderScene.bounds.diagonal());
    Box area;
    for (const glm::dvec3& corner : renderScene.bounds.corners()) {
        const double above = glm::dot(corner, up) - *height;
        const glm::dvec3 foot = corner - up * above;
        area.add(Box{foot - rim, foot + rim});
        for (const PlacedLight& sun : lights.suns)
            if (const double sine = -glm::dot(sun.direction, up); sun.shadows && sine > 0)
                area.add(foot + (sun.direction + up * sine) * (above / std::max(sine, lowestSun)));
    }
    return area;
}

void drawGround(Programs& programs, const FrameRequest& request, const Eye& eye, const ScreenSpace* screen) {
    const ShadowLookup shadows({.suns = request.shadows.suns}, eye, request.options.settings.samples > 1);
    const std::string defines = "FILTERS " + shadows.defines() + (screen ? "OCCLUSION " : "") + request.passDefines();
    const Program* program = useGround(programs, defines, request, eye);
    if (!program)
        return;
    setGroundShares(*program, *request.lights, request.renderScene->up);
    shadows.apply(*program);
    request.ground->apply(*program, eye);
    if (screen)
        screen->apply(*program, eye.view);
    GlSwitches{.depthTest = true, .depthClamp = true, .blend = true, .filter = true}.apply();
    programs.drawQuad();
}

void drawGroundDepth(Programs& programs, const FrameRequest& request, const Eye& eye) {
    if (!useGround(programs, "DEPTH ", request, eye))
        return;
    GlSwitches{.depthTest = true, .depthClamp = true}.apply();
    programs.drawQuad();
}

} // namespace sightline
