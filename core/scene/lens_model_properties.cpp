#include "core/scene/lens_model_properties.h"

#include "core/camera/projection.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace sightline {
namespace {

bool isInPerspective(const ShownCamera& shown) {
    return !shown.camera.orthographicHeight();
}

std::optional<size_t> coefficientIndex(LensModel model, std::string_view name) {
    const auto& names = rowOf(model).coefficientNames;
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional<size_t>(found - names.begin());
}

Property<ShownCamera> lensModelChoice() {
    Field field{.label = "Lens model",
                .tip = "How the lens maps directions to the picture, as in COLMAP and OpenCV",
                .kind = FieldKind::Choice,
                .group = "Lens"};
    for (const LensModelRow& row : lensModels())
        if (!row.label.empty())
            field.choices.emplace_back(row.label);
    return {field,
            [](const ShownCamera& s) {
                const Distortion& lens = s.camera.lens.distortion;
                return lens.model == LensModel::Unknown ? lens.name() : std::string(rowOf(lens.model).label);
            },
            [](ShownCamera& s, const Value& v) {
                const LensModelRow& row =
                    *std::ranges::find(lensModels(), std::get<std::string>(v), &LensModelRow::label);
                if (Distortion& lens = s.camera.lens.distortion; lens.model != row.model)
                    lens = {row.model, {row.start.begin(), std::ranges::find(row.start, 0.0)}};
            },
            isInPerspective};
}

Property<ShownCamera> lensCoefficient(std::string_view name) {
    const auto indexIn = [name](const ShownCamera& s) {
        return coefficientIndex(s.camera.lens.distortion.model, name);
    };
    return {{.label = std::string(name), .tip = "A coefficient of the lens model", .step = 0.001, .group = "Lens"},
            [=](const ShownCamera& s) { return s.camera.lens.distortion.allCoefficients()[indexIn(s).value_or(0)]; },
            [=](ShownCamera& s, const Value& v) {
                const size_t index = indexIn(s).value_or(0);
                std::vector<double>& coefficients = s.camera.lens.distortion.coefficients;
                coefficients.resize(std::max(coefficients.size(), index + 1));
                coefficients[index] = std::get<double>(v);
            },
            [=](const ShownCamera& s) { return isInPerspective(s) && indexIn(s); }};
}

} // namespace

Property<ShownCamera> wideAngleProperty(const char* label, int axis) {
    const auto aspectOf = [axis](const ShownCamera& s) {
        return axis == 0 ? s.aspect() * s.camera.lens.pixelAspect : 1;
    };
    // A lens's own picture plane, far enough out to hold all of its field.
    const auto planeOf = [](const ShownCamera& s) {
        return Projection({.size = glm::dvec2(1e6), .principal = glm::dvec2(0)}, s.camera.lens.distortion);
    };
    return {{.label = label,
             .tip = "The full angle that the picture spans through this lens",
             .unit = "°",
             .min = 1,
             .max = 359,
             .step = 0.2,
             .group = "Lens"},
            [=](const ShownCamera& s) {
                glm::dvec2 edge(0);
                edge[axis] = s.camera.lens.spread() * aspectOf(s) / 2;
                const glm::dvec3 direction = planeOf(s).sightNear(edge).direction;
                return 2 * glm::degrees(std::atan2(direction[axis], direction.z));
            },
            [=](ShownCamera& s, const Value& v) {
                const double angle = glm::radians(std::get<double>(v)) / 2;
                glm::dvec3 point(0, 0, -std::cos(angle));
                point[axis] = axis == 0 ? std::sin(angle) : -std::sin(angle);
                const auto edge = planeOf(s).pixelOf(point);
                if (!edge || (*edge)[axis] <= 0)
                    throw Error("with these coefficients the lens does not see " + toText(std::get<double>(v)) + "°");
                s.camera.lens.setSpread(2 * (*edge)[axis] / aspectOf(s));
                s.keptMeasure = axis == 0 ? LensMeasure::HorizontalFov : LensMeasure::VerticalFov;
            },
            [](const ShownCamera& s) { return hasWideLens(s) && hasFocalLength(s); }};
}

bool hasWideLens(const ShownCamera& shown) {
    return isInPerspective(shown) && shown.camera.lens.distortion.isWide();
}

bool hasFocalLength(const ShownCamera& shown) {
    return shown.camera.mode() != Mode::Ortho2d &&
           !(hasWideLens(shown) && shown.camera.lens.distortion.mapping()->isPanorama());
}

Properties<ShownCamera> lensModelProperties() {
    std::set<std::string_view> names;
    for (const LensModelRow& row : lensModels())
        names.insert(row.coefficientNames.begin(), row.coefficientNames.end());
    names.erase("");
    Properties<ShownCamera> properties{lensModelChoice()};
    std::ranges::transform(names, std::back_inserter(properties), lensCoefficient);
    return properties;
}

} // namespace sightline
