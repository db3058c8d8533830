#include "core/io/models/collada/collada_optics.h"

#include "core/io/models/gltf/gltf_cameras.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

/// Half the picture's width or height; in perspective, one unit from the eye. Zero if it is not given.
double colladaHalfSpan(XmlNode optics, const char* magnification, const char* angle) {
    const double degrees = colladaNumber(optics.child(angle)).value_or(0);
    const double span = degrees > 0 && degrees < 180 ? std::tan(glm::radians(degrees) / 2)
                                                     : colladaNumber(optics.child(magnification)).value_or(0);
    return span > 1e-12 && span < 1e15 ? span : 0;
}

/// Blender measures its shift in the picture's longer side. It alone writes clip distances that were in use: the others
/// write defaults, such as 1 and 1000 inches.
void readBlenderLens(XmlNode element, XmlNode optics, double aspect, double unit, Camera& camera) {
    const auto shift = [&](const char* name) {
        return std::clamp(colladaNumber(colladaExtra(element, name)).value_or(0), -10.0, 10.0);
    };
    camera.lens.principalPoint +=
        glm::dvec2(-shift("shiftx"), shift("shifty")) * glm::max(glm::dvec2(1 / aspect, aspect), 1.0);
    const double nearClip = unit * colladaNumber(optics.child("znear")).value_or(0);
    const double farClip = unit * colladaNumber(optics.child("zfar")).value_or(0);
    if (nearClip > 1e-12 && nearClip < farClip && farClip < 1e15) {
        camera.nearClip = nearClip;
        camera.farClip = farClip;
    }
}

/// The format has one angle, across the whole cone. Each program adds the second in its own way.
void readColladaCone(XmlNode element, XmlNode spot, Light& light) {
    const auto extra = [&](const char* name) { return colladaNumber(colladaExtra(element, name)); };
    double inner = colladaNumber(spot.child("falloff_angle")).value_or(180);
    double outer = inner;
    if (const auto blend = extra("spotblend")) {
        inner = outer * (1 - *blend);
    } else if (const auto penumbra = extra("penumbra_angle")) {
        (*penumbra > 0 ? outer : inner) += 2 * *penumbra;
    } else if (colladaNumber(spot.child("falloff_exponent")).value_or(0) > 0) {
        inner = 0;
    }
    inner = extra("hotspot_beam").value_or(inner);
    for (const char* name : {"falloff", "decay_falloff", "outer_cone"})
        outer = extra(name).value_or(outer);
    light.outerAngle = std::clamp(outer / 2, 0.01, 90.0);
    light.innerAngle = std::clamp(inner / 2, 0.0, light.outerAngle - 0.01);
}

} // namespace

std::optional<Camera> cameraFromCollada(XmlNode element, const glm::dmat4& world, double unit) {
    const XmlNode common = element.child("optics").child("technique_common");
    const bool orthographic = !common.child("orthographic").empty();
    const XmlNode optics = common.child(orthographic ? "orthographic" : "perspective");
    const bool isBlenders = !colladaExtra(element, "shiftx").empty();
    const double halfWidth = colladaHalfSpan(optics, "xmag", "xfov");
    double halfHeight = colladaHalfSpan(optics, "ymag", "yfov");
    std::optional<double> aspect =
        halfWidth > 0 && halfHeight > 0 ? halfWidth / halfHeight : colladaNumber(optics.child("aspect_ratio"));
    if (aspect < 1e-3 || aspect > 1e3)
        aspect.reset();
    const double shape = aspect.value_or(16.0 / 9);
    if (halfHeight == 0) // Blender's "x" is the longer side.
        halfHeight = halfWidth / (isBlenders ? std::max(shape, 1.0) : shape);
    if (halfHeight == 0)
        return std::nullopt;

    const Pose pose = Pose::fromWorldMatrix(world);
    Camera camera = orthographic ? orthographicCamera(pose, 2 * halfHeight * unit) : Camera::fromPose(pose);
    if (orthographic)
        camera.nearClip = 0; // An automatic one would see what is behind it.
    else
        camera.lens.setSpread(2 * halfHeight);
    if (aspect)
        setAspect(camera, *aspect);
    if (isBlenders)
        readBlenderLens(element, optics, shape, unit, camera);
    return camera;
}

std::optional<Light> lightFromCollada(XmlNode element) {
    const XmlNode common = element.child("technique_common");
    const XmlNode sun = common.child("directional");
    const XmlNode spot = common.child("spot");
    const std::vector<double> color = colladaNumbers((sun ? sun : spot ? spot : common.child("point")).child("color"));
    if (color.size() < 3 || std::isnan(color[0] + color[1] + color[2]))
        return std::nullopt;
    const double peak = std::max({color[0], color[1], color[2]});
    const double intensity = peak * colladaNumber(colladaExtra(element, "intensity")).value_or(1);
    if (peak <= 0 || intensity <= 0)
        return std::nullopt;
    Light light{.kind = sun    ? Light::Kind::Sun
                        : spot ? Light::Kind::Spot
                               : Light::Kind::Point,
                .color = glm::max(glm::dvec3(color[0], color[1], color[2]), 0.0) / peak,
                .intensity = std::min(intensity, 1e12)};
    if (spot)
        readColladaCone(element, spot, light);
    return light;
}

} // namespace sightline
