#include "core/render/frame.h"

#include "core/render/grid.h"
#include "core/render/kinds/kinds.h"
#include "core/render/lens_warp.h"
#include "core/render/outline.h"

#include <algorithm>

namespace sightline {
namespace {

constexpr int largestPinholeSide = 2560;

GLenum colorFormatOf(Pass pass) {
    return pass == Pass::Depth ? GL_R32F : pass == Pass::Normal || pass == Pass::Radiance ? GL_RGBA32F : GL_RGBA8;
}

/// A section is a near plane.
View sectioned(View view, const std::optional<double>& section) {
    if (!section)
        return view;
    view.nearClip = std::max(view.nearClip, -glm::dot(view.pose.position, view.pose.front()) - *section);
    if (view.farClip <= view.nearClip)
        view.farClip = view.nearClip + 1;
    return view;
}

size_t elementsIn(const DrawList& draws) {
    size_t elements = 0;
    for (const Draw& draw : draws)
        elements += elementsOf(draw) * draw.instances.size();
    return elements;
}

/// A dense cloud has hardly an edge to smooth, and multisampling it takes a CPU several times as long. The whole scene
/// decides, so that all tiles agree.
int sampleCount(const FrameOptions& options, const GlAbilities& abilities, const RenderScene& renderScene) {
    const auto lacksEdges = [](const Instance& each) { return !drawKindOf(*each.geometry).hasEdges; };
    if (abilities.software && std::ranges::all_of(renderScene.instances, lacksEdges) &&
        countsOf(renderScene).points > 2'000'000)
        return 1;
    return std::min(options.settings.samples, abilities.maxSamples);
}

/// Filling all pixels at once can take a CPU too long, but each band transforms the geometry again.
int bandCount(const FrameRequest& request, const Gpu& gpu, const DrawList& draws) {
    if (!request.sliced || !gpu.abilities.software)
        return 1;
    const double wanted = std::ceil(request.view.size.x * request.view.size.y / 200'000);
    return static_cast<int>(std::max(1.0, std::min(wanted, 2e6 / static_cast<double>(elementsIn(draws) + 1))));
}

void drawBackground(Programs& programs, const Gradient& gradient) {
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

bool hasTriangles(const Instance& instance) {
    return instance.geometry->isSurface();
}

bool meetsNearPlane(const Box& box, const View& view) {
    return std::abs(view.depthOf(box.center()) - view.nearClip) <= reachAlong(box, view.pose.front());
}

/// The lines that are drawn over the surfaces: edges, the section's cut, and the viewport's own.
void planLines(Steps& steps, Gpu& gpu, const Framebuffer& into, const FrameOptions& options, const Eye& eye,
               const DrawList& draws) {
    const auto plan = [&](const DrawList& list, PassMode mode) {
        gpu.plan(steps, into, list, {.eye = eye, .mode = mode, .pixelRatio = options.overlays.pixelRatio});
    };
    const auto isCut = [&](const Instance& each) {
        return hasTriangles(each) && meetsNearPlane(each.bounds, eye.view);
    };
    if (options.overlays.wireframe)
        plan(filtered(draws, hasTriangles), PassMode::Wire);
    if (options.section)
        plan(filtered(draws, isCut), PassMode::Cut);
    DrawList overlays;
    for (const Lines& lines : options.overlays.lines)
        if (lines && !lines->empty())
            overlays.push_back(gpu.drawOf(lines));
    plan(overlays, PassMode::Overlay);
}

} // namespace

FrameOptions optionsForRows(FrameOptions options, double top, double bottom) {
    const Gradient whole = options.background();
    const auto at = [&](double y) { return whole.top + (whole.bottom - whole.top) * static_cast<float>(y); };
    if (!options.showsEnvironment())
        options.ownBackground = {at(top), at(bottom)};
    return options;
}

int finenessOf(const FrameRequest& request, const GlAbilities& abilities) {
    if (request.pass == Pass::Color)
        return request.options.settings.samples > abilities.maxSamples ? 2 : 1;
    return request.view.isPinhole() ? 1 : 3; // Data is never blended, so the nearest sample must be near.
}

void Frame::plan(Steps& steps, Gpu& gpu, const FrameRequest& request, const DrawSource& source) {
    const int fineness = finenessOf(request, gpu.abilities);
    const Projection& projection = request.view;
    const bool color = request.pass == Pass::Color;
    m_isWarped = fineness > 1 || !projection.isPinhole();
    if (m_isWarped) {
        m_warped.reshape({.size = projection.size, .color = colorFormatOf(request.pass)});
        if (color) // For what lies outside the lens's field.
            planInBands(steps, m_warped, 1,
                        [&gpu, gradient = request.options.background()] { drawBackground(gpu.programs, gradient); });
        else
            steps.add([this] { m_warped.clear(); });
    }
    const double margin = projection.isPinhole() ? 0 : tileMargin;
    for (View pinhole : projection.coveringPinholes(largestPinholeSide / fineness)) {
        pinhole = pinhole.cropped(glm::dvec2(-margin), pinhole.size + 2 * margin);
        const double top = (projection.pinhole().principal.y - pinhole.principal.y) / projection.size.y;
        FrameRequest part = request;
        part.options = optionsForRows(request.options, top, top + pinhole.size.y / projection.size.y);
        part.options.overlays.pixelRatio *= static_cast<float>(fineness);
        pinhole = sectioned(pinhole.scaled(fineness), request.options.section);
        if (color)
            planColor(steps, gpu, part, pinhole, source(pinhole));
        else
            planData(steps, gpu, part, pinhole, source(pinhole));
        if (m_isWarped)
            planInBands(
                steps, m_warped, 1, [this, &gpu, projection, pinhole, color, border = 0.75 * margin * fineness] {
                    warpPicture(gpu.programs, projection, pinhole, m_plain, border, color ? GL_LINEAR : GL_NEAREST);
                });
    }
}

void Frame::planColor(Steps& steps, Gpu& gpu, const FrameRequest& request, const View& pinhole, const DrawList& draws) {
    const Eye eye = gpu.eyeOf(pinhole, *request.renderScene);
    const FrameOptions& options = request.options;
    const int samples = sampleCount(options, gpu.abilities, *request.renderScene);
    Framebuffer& into = samples > 1 ? m_multisampled : m_plain;
    into.reshape({.size = eye.view.size, .depth = true, .samples = samples});
    const int bands = bandCount(request, gpu, draws);
    const int quadBands = bandCount(request, gpu, {});

    const bool isClay = options.settings.style == Style::Clay;
    const MeshSetup setup{eye, isClay ? PassMode::Clay : PassMode::Shaded,
                          Lighting(*request.renderScene, eye, options, request.sun), options.overlays.pixelRatio,
                          samples >= 4};
    const auto blended = std::ranges::find_if(
        draws, [&](const Draw& draw) { return !isClay && draw.material->alphaMode == AlphaMode::Blend; });

    planInBands(steps, into, 1, [&gpu, gradient = options.background()] { drawBackground(gpu.programs, gradient); });
    gpu.plan(steps, into, {draws.begin(), blended}, setup, bands);
    if (options.overlays.groundShadow && request.ground)
        planInBands(steps, into, quadBands, [&gpu, eye, ground = request.ground] { ground->draw(gpu.programs, eye); });
    if (options.overlays.grid)
        planInBands(steps, into, quadBands,
                    [&gpu, eye, bounds = request.renderScene->bounds, ratio = options.overlays.pixelRatio] {
                        drawGrid(gpu.programs, eye, bounds, ratio);
                    });
    gpu.plan(steps, into, {blended, draws.end()}, setup, bands);
    planLines(steps, gpu, into, options, eye, draws);

    if (samples > 1) {
        m_plain.reshape({.size = eye.view.size});
        steps.add([this] { m_multisampled.copyTo(m_plain.target()); });
    }
    if (options.overlays.outlined && !options.overlays.outlined->empty())
        planOutline(steps, gpu, m_plain, m_mask, *request.renderScene, eye, options, draws);
}

void Frame::planData(Steps& steps, Gpu& gpu, const FrameRequest& request, const View& pinhole, const DrawList& draws) {
    const Eye eye = gpu.eyeOf(pinhole, *request.renderScene);
    m_plain.reshape({.size = eye.view.size, .color = colorFormatOf(request.pass), .depth = true});
    steps.add([this] { m_plain.clear(); });
    const PassMode mode = request.pass == Pass::Depth    ? PassMode::Depth
                          : request.pass == Pass::Normal ? PassMode::Normal
                                                         : PassMode::Id;
    gpu.plan(steps, m_plain, draws, {.eye = eye, .mode = mode, .pixelRatio = request.options.overlays.pixelRatio});
}

} // namespace sightline
