#include "core/render/background.h"

#include <numbers>

namespace sightline {

void clearToBackdrop(Programs& programs, const FrameRequest& request) {
    const Gradient gradient = request.showsEnvironment() ? Gradient{{0, 0, 0, 1}} : request.options.background();
    const auto premultiplied = [](const glm::vec4& color) { return glm::vec4(glm::vec3(color) * color.a, color.a); };
    const glm::vec4 top = premultiplied(gradient.top);
    const bool plain = gradient.top == gradient.bottom;
    glDepthMask(GL_TRUE);
    glClearColor(top.r, top.g, top.b, top.a);
    glClear(plain ? GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT : GL_DEPTH_BUFFER_BIT);
    if (plain)
        return;
    const Program& program = programs.use("background");
    program.set("top", top);
    program.set("bottom", premultiplied(gradient.bottom));
    GlSwitches{}.apply();
    programs.drawQuad();
}

void drawSky(Programs& programs, const FrameRequest& request, const EnvironmentMaps& maps, const View& view) {
    const Lights& lights = *request.lights;
    const EnvironmentLight& light = lights.environment;
    const auto rayAt = [&](double x, double y) {
        const glm::dvec2 slope =
            view.orthographic ? glm::dvec2(0) : (view.size * glm::dvec2(x, 1 - y) - view.principal) / view.focal;
        return light.toPanorama * glm::vec3(view.pose.rotation * glm::dvec3(slope.x, -slope.y, -1));
    };
    const bool isSky = request.options.environment.kind == Environment::Kind::Sky;
    const DistantLight sun = isSky && !light.suns.empty() ? light.suns.front() : DistantLight();
    const std::optional<glm::dvec2> sunPixel = Projection(view).pixelOf(view.pose.position + glm::dvec3(sun.direction));
    const bool showsSun = sunPixel && glm::all(glm::lessThan(glm::abs(*sunPixel / view.size - 0.5), glm::dvec2(0.55)));
    // But for its sun a sky is smooth, and a hurried frame finds its colour only at the corners of a grid.
    constexpr glm::ivec2 cells{16, 48};
    const bool isGrid = request.hurried && isSky && !showsSun;
    const std::string grid = "CELLS=vec2(" + std::to_string(cells.x) + "," + std::to_string(cells.y) + ") ";
    const Program& program = programs.use("sky", isGrid ? grid : request.passDefines());
    program.set("toRay", glm::mat3(rayAt(1, 0) - rayAt(0, 0), rayAt(0, 1) - rayAt(0, 0), rayAt(0, 0)));
    program.set("exposure", static_cast<float>(request.exposure()) * lights.skyGain);
    program.set("shoulder", request.options.environment.toneMapping.shoulder);
    program.set("toSun", light.toPanorama * sun.direction);
    program.set("sunRadiance", sun.illuminance / (std::numbers::pi_v<float> * sun.radius * sun.radius));
    program.set("sunRadius", sun.radius);
    program.set("pixelsPerRadian", view.orthographic ? 1e6F : static_cast<float>(view.focal.y));
    bindTexture(PictureUnit, maps.backdrop);
    GlSwitches{.depthTest = true, .depthClamp = true}.apply();
    programs.drawQuad(isGrid ? cells : glm::ivec2(1));
}

} // namespace sightline
