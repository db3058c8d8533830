#include "core/scene/demo.h"

#include "core/scene/numbering.h"
#include "core/scene/placement.h"
#include "core/scene/shapes.h"

#include <cmath>

namespace sightline {
namespace {

/// North is -Z, and the paving lies at height zero.
class Courtyard {
public:
    Scene build() {
        ground();
        house();
        terrace();
        pergola();
        arcade();
        pool();
        planting();
        sky();
        presets();
        return m_scene;
    }

private:
    using Paint = std::shared_ptr<const Material>;
    using Kind = Shape::Kind;

    static constexpr double terraceHeight = 1.7;

    static Paint paint(const std::string& name, uint32_t srgb, float roughness = 0.9F, float metallic = 0) {
        const auto channel = [&](int shift) { return srgbToLinear(static_cast<float>((srgb >> shift) & 255) / 255); };
        return std::make_shared<const Material>(Material{.name = name,
                                                         .color = {channel(16), channel(8), channel(0), 1},
                                                         .metallic = metallic,
                                                         .roughness = roughness,
                                                         .doubleSided = false});
    }

    /// What is added next goes into this group, and is placed relative to it.
    NodeId begin(const std::string& name, NodeId parent = 0, const glm::dvec3& origin = glm::dvec3(0)) {
        m_group = m_scene.nodes.add({.parent = parent, .name = name, .transform = Placement{origin}.matrix()});
        numberNames(m_scene.nodes, {&m_group, 1});
        return m_group;
    }

    void add(const std::string& name, const Shape& shape, const Placement& placement, const Paint& material) {
        Node node{.parent = m_group, .name = name, .transform = placement.matrix()};
        m_shapes.apply(node, shape);
        node.parts[0].material = material;
        const NodeId id = m_scene.nodes.add(std::move(node));
        numberNames(m_scene.nodes, {&id, 1});
    }

    void box(const std::string& name, const glm::dvec3& base, const glm::dvec3& size, const Paint& material) {
        add(name, {Kind::Box, size}, {base}, material);
    }

    void round(const std::string& name, Kind kind, const glm::dvec3& base, double width, double height,
               const Paint& material) {
        add(name, {kind, {width, height, width}}, {base}, material);
    }

    /// A round-headed panel on a wall that faces south, or east for a heading of 90.
    void arch(const std::string& name, const glm::dvec3& base, double width, double height, double relief,
              const Paint& material, double heading = 0) {
        const double spring = height - width / 2;
        add(name, {Kind::Box, {width, spring, 2 * relief}}, {base, {0, heading, 0}}, material);
        add(name + " arch", {Kind::Cylinder, {width, relief - 0.004, width}}, {base + spring * yUp, {90, heading, 0}},
            material);
    }

    void door(NodeId parent, const glm::dvec3& base, double width, double height, double heading = 0) {
        begin("Door", parent, base);
        arch("Surround", {0, 0, 0}, width + 0.4, height + 0.2, 0.04, m_marble, heading);
        arch("Leaf", {0, 0, 0}, width, height, 0.06, m_shutter, heading);
    }

    void ground() {
        begin("Ground");
        box("Paving", {0, -0.4, 2.5}, {22, 0.4, 17}, m_paving);
        box("Foundation", {0, -0.4, -10.5}, {22, 0.4, 9}, m_stone);
        for (const double side : {-1.0, 1.0}) {
            add("Inlay", {Kind::Plane, {0.25, 1, 10}}, {{side * 3.3, 0.01, 3.6}}, m_tiles);
            add("Inlay", {Kind::Plane, {6.35, 1, 0.25}}, {{0, 0.01, 3.6 + side * 4.875}}, m_tiles);
        }
        box("East wall", {10.8, 0, 2.5}, {0.4, 1.1, 17}, m_plaster);
        box("East coping", {10.8, 1.1, 2.5}, {0.52, 0.08, 17}, m_marble);
        box("South wall", {0, 0, 10.8}, {21.2, 1.1, 0.4}, m_plaster);
        box("South coping", {-0.03, 1.1, 10.8}, {21.14, 0.08, 0.52}, m_marble);
    }

    void house() {
        const NodeId house = begin("House", 0, {0, terraceHeight, -11});
        box("Walls", {-2, 0, -2}, {18, 6.2, 4}, m_plaster);
        box("String course", {-2, 3.5, 0.04}, {18, 0.14, 0.08}, m_marble);
        box("Cornice", {-2.1, 6.2, -2}, {18.2, 0.18, 4.4}, m_marble);
        add("Roof", {Kind::Stairs, {18.6, 0.9, 2.5}, 8}, {{-2.2, 6.38, -0.75}}, m_terracotta);
        add("Roof", {Kind::Stairs, {18.6, 0.9, 2.5}, 8}, {{-2.2, 6.38, -3.25}, {0, 180, 0}}, m_terracotta);
        for (const double x : {-8.5, -4.25, 0.0, 4.25}) {
            door(house, {x, 0, 0}, x == 0 ? 1.9 : 1.3, x == 0 ? 3 : 2.7);
            begin("Window", house, {x, 4.2, 0});
            box("Glass", {0, 0, 0}, {0.9, 1.4, 0.06}, m_glass);
            box("Sill", {0, -0.1, 0}, {1.2, 0.1, 0.3}, m_marble);
            for (const double side : {-0.68, 0.68})
                box("Shutter", {side, 0, 0}, {0.46, 1.4, 0.14}, m_shutter);
        }
        const NodeId tower = begin("Tower", house, {9, 0, -2});
        box("Walls", {0, 0, 0.1}, {4, 9.4, 4.2}, m_ochre);
        box("Cornice", {0, 9.4, 0.1}, {4.4, 0.2, 4.6}, m_marble);
        for (int tier = 0; tier < 6; ++tier)
            box("Roof", {0, 9.6 + 0.18 * tier, 0.1}, {4.9 - 0.85 * tier, 0.18, 5.1 - 0.85 * tier}, m_terracotta);
        for (const double side : {-0.7, 0.7}) {
            arch("Belfry", {side, 6.9, 2.2}, 0.8, 1.7, 0.03, m_glass);
            arch("Belfry", {2, 6.9, 0.1 + side}, 0.8, 1.7, 0.03, m_glass, 90);
        }
        door(tower, {0, 0, 2.2}, 1.1, 2.4);
    }

    void terrace() {
        begin("Terrace");
        box("Podium", {0, 0, -10.5}, {22, terraceHeight - 0.1, 9}, m_stone);
        box("Floor", {0, terraceHeight - 0.1, -10.5}, {22.1, 0.1, 9}, m_tiles);
        add("Stairs", {Kind::Stairs, {5, terraceHeight, 3.2}, 10}, {{0, 0, -4.4}}, m_marble);
        for (const double side : {-1.0, 1.0}) {
            box("Parapet", {side * 7.15, terraceHeight, -6.2}, {7.7, 0.8, 0.3}, m_plaster);
            box("Coping", {side * 7.15, terraceHeight + 0.8, -6.2}, {7.7, 0.08, 0.42}, m_marble);
            box("Side parapet", {side * 10.85, terraceHeight, -8.7}, {0.3, 0.88, 4.6}, m_plaster);
            box("Pier", {side * 2.9, 0, -5.9}, {0.8, terraceHeight + 1, 1}, m_stone);
            round("Finial", Kind::Sphere, {side * 2.9, terraceHeight + 0.98, -5.9}, 0.5, 0.5, m_marble);
            box("Cheek", {side * 2.9, 0, -4.1}, {0.8, 0.85, 2.6}, m_stone);
        }
    }

    void pergola() {
        begin("Pergola", 0, {-6.4, terraceHeight, -8.9});
        for (const double x : {-3.0, 0.0, 2.9})
            box("Post", {x, 0, 1.9}, {0.18, 3, 0.18}, m_timber);
        box("Beam", {0, 3, 1.9}, {6.8, 0.2, 0.14}, m_timber);
        for (int i = 0; i < 11; ++i)
            box("Rafter", {-3 + 0.6 * i, 3.2, 0.15}, {0.09, 0.16, 4.5}, m_timber);
    }

    void arcade() {
        const NodeId arcade = begin("Arcade", 0, {-9, 0, 2.3});
        box("Floor", {0.2, 0, 0}, {3.6, 0.15, 16.6}, m_marble);
        box("Back wall", {-1.8, 0, 0}, {0.4, 4.9, 16.6}, m_ochre);
        box("Architrave", {1.5, 3.45, 0}, {0.5, 0.45, 16.6}, m_plaster);
        box("Ceiling", {0.1, 3.84, 0}, {3.4, 0.06, 16.5}, m_plaster);
        add("Roof", {Kind::Stairs, {16.8, 1, 3.8}, 12}, {{0.3, 3.9, 0}, {0, 90, 0}}, m_terracotta);
        for (int i = 0; i < 7; ++i) {
            begin("Column", arcade, {1.5, 0.15, -7.8 + 2.6 * i});
            box("Plinth", {0, 0, 0}, {0.62, 0.16, 0.62}, m_marble);
            round("Base", Kind::Cylinder, {0, 0.16, 0}, 0.54, 0.1, m_marble);
            round("Shaft", Kind::Cylinder, {0, 0.26, 0}, 0.42, 2.8, m_marble);
            round("Neck", Kind::Cylinder, {0, 3.06, 0}, 0.54, 0.1, m_marble);
            box("Joist", {-1.68, 3.45, 0}, {2.86, 0.24, 0.2}, m_timber);
            box("Capital", {0, 3.16, 0}, {0.62, 0.14, 0.62}, m_marble);
        }
        for (const double z : {-3.9, 1.3, 6.5})
            door(arcade, {-1.6, 0.15, z}, 1.2, 2.6, 90);
    }

    void pool() {
        const NodeId pool = begin("Pool", 0, {0, 0, 3.6});
        add("Water", {Kind::Plane, {3.6, 1, 6.4}}, {{0, 0.2, 0}}, m_water);
        for (const double side : {-1.0, 1.0}) {
            box("Rim", {side * 2, 0, 0}, {0.4, 0.3, 7.2}, m_marble);
            box("Rim", {0, 0, side * 3.4}, {3.6, 0.3, 0.4}, m_marble);
        }
        m_fountain = begin("Fountain", pool, {0, 0.2, -1.2});
        round("Stem", Kind::Cylinder, {0, 0, 0}, 0.4, 0.6, m_marble);
        add("Bowl", {Kind::Cone, {1.6, 0.45, 1.6}}, {{0, 0.85, 0}, {180, 0, 0}}, m_marble);
        round("Lip", Kind::Cylinder, {0, 0.85, 0}, 1.6, 0.07, m_marble);
        round("Water", Kind::Cylinder, {0, 0.92, 0}, 1.4, 0.01, m_water);
        round("Globe", Kind::Sphere, {0, 0.9, 0}, 0.6, 0.6, m_brass);
        for (const double x : {-4.6, 4.6}) {
            begin("Bench", pool, {x, 0, 0});
            box("Seat", {0, 0.38, 0}, {0.5, 0.08, 2.2}, m_timber);
            for (const double z : {-0.8, 0.8})
                box("Leg", {0, 0, z}, {0.42, 0.38, 0.2}, m_stone);
        }
    }

    void planting() {
        const NodeId planting = begin("Planting");
        box("Kerb", {8.9, 0, 2.3}, {3.4, 0.12, 16.6}, m_stone);
        box("Lawn", {9, 0, 2.3}, {3.2, 0.14, 16.3}, m_lawn);
        box("Hedge", {5.25, 0, -5.5}, {3.7, 0.9, 0.8}, m_leaves);
        box("Hedge", {-5.15, 0, -5.5}, {3.5, 0.9, 0.8}, m_leaves);
        for (int i = 0; i < 3; ++i) {
            begin("Cypress", planting, {9.2, 0.14, -4.2 + 2.6 * i});
            round("Trunk", Kind::Cylinder, {0, 0, 0}, 0.2, 0.7, m_timber);
            round("Crown", Kind::Sphere, {0, 0.4, 0}, 1.2, 5.2 - 0.5 * i, m_cypress);
        }
        for (const glm::dvec3& at : {glm::dvec3(-4.6, 0, -1.8), {4.6, 0, -1.8}, {-4.6, 0, 8.8}, {4.6, 0, 8.8}}) {
            begin("Orange tree", planting, at);
            round("Pot", Kind::Cylinder, {0, 0, 0}, 0.66, 0.5, m_terracotta);
            round("Rim", Kind::Cylinder, {0, 0.5, 0}, 0.78, 0.1, m_terracotta);
            round("Trunk", Kind::Cylinder, {0, 0.6, 0}, 0.09, 0.9, m_timber);
            round("Crown", Kind::Sphere, {0, 1.35, 0}, 1.15, 1.05, m_leaves);
        }
    }

    void sky() {
        m_scene.renderSettings.quality = Quality::Shaded;
        m_scene.environment = {.kind = Environment::Kind::Sky,
                               .daylight = {.latitude = 38, .month = 9, .day = 21, .hour = 9},
                               .exposure = -0.3};
    }

    PresetId standpoint(const std::string& name, const glm::dvec3& eye, const glm::dvec3& point, double fov) {
        Fps rig = Fps::lookingAt(eye, point, yUp);
        rig.yaw = std::round(rig.yaw);
        rig.pitch = std::round(rig.pitch);
        return m_scene.cameras.add({.name = name, .camera = {.rig = rig, .lens = {.fov = fov}}});
    }

    void presets() {
        CameraSet& cameras = m_scene.cameras;
        cameras.add(
            {.name = "Overview", .camera = {.rig = Orbit{{13, 13.5, 31}, {-0.6, 2.2, -1}}, .lens = {.fov = 40}}});
        const PresetId entrance = standpoint("Entrance", {2.9, 1.7, 9.8}, {-0.2, 3, -6}, 55);
        standpoint("Arcade", {-9.5, 1.85, 7.9}, {-1, 2, -6}, 55);
        const PresetId stairs = standpoint("Stairs", {2.4, 1.7, -0.2}, {-1.2, 3, -11}, 55);
        const PresetId terrace = standpoint("Terrace", {0.4, 3.4, -6.6}, {-3, 1, 4}, 55);
        cameras.add({.name = "Fountain",
                     .camera = {.rig = Orbit{{3.2, 2, 6.2}, {0, 0.95, 2.4}}, .lens = {.fov = 35}},
                     .tracks = m_fountain});
        cameras.add({.name = "Plan", .camera = {.rig = Ortho2d{Plane::Top, {0, 0, -2}, 29}}, .section = 2.8});
        cameras.add({.name = "Elevation", .camera = {.rig = Ortho2d{Plane::Front, {0, 5.8, 0}, 20}}, .section = 10});
        cameras.paths.push_back(
            {.name = "Walkthrough", .keys = {{entrance, 5, Easing::In}, {stairs, 5, Easing::Out}, {terrace}}});
    }

    Scene m_scene;
    ShapeCache m_shapes;
    NodeId m_group = 0;
    NodeId m_fountain = 0;
    Paint m_paving = paint("Paving", 0xdcc6a2);
    Paint m_stone = paint("Sandstone", 0xd3b48a);
    Paint m_marble = paint("Marble", 0xf4eee2, 0.7F);
    Paint m_plaster = paint("Plaster", 0xf6e3c0);
    Paint m_ochre = paint("Ochre", 0xeaa866);
    Paint m_terracotta = paint("Terracotta", 0xc4643e);
    Paint m_tiles = paint("Tiles", 0xcf9772);
    Paint m_timber = paint("Timber", 0x7a5236);
    Paint m_shutter = paint("Shutters", 0x357f88, 0.6F);
    Paint m_glass = paint("Glass", 0x27323c, 0.05F);
    Paint m_water = paint("Water", 0x1f93a8, 0.02F);
    Paint m_brass = paint("Brass", 0xe6b85c, 0.3F, 1);
    Paint m_lawn = paint("Lawn", 0x7f9a4a);
    Paint m_leaves = paint("Leaves", 0x5f9140);
    Paint m_cypress = paint("Cypress", 0x3f6a40);
};

} // namespace

Scene demoScene() {
    return Courtyard().build();
}

} // namespace sightline
