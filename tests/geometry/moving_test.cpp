#include "core/geometry/gizmo_drag.h"
#include "core/geometry/objects.h"
#include "core/geometry/resting.h"
#include "core/scene/placement.h"
#include "tests/support/blocks.h"
#include "tests/support/test.h"

namespace sightline::test {

class MovingTest : public QObject {
    Q_OBJECT

    static Movables movablesOf(const Scene& scene, const std::vector<NodeId>& nodes,
                               const std::vector<PresetId>& presets = {}) {
        return Movables::of(scene, *flatten(scene), nodes, presets);
    }

    static glm::dvec3 originOf(const Scene& scene, NodeId id) { return worldTransform(scene.nodes, id)[3]; }

    static glm::dvec3 dropOf(const Scene& scene, const std::vector<NodeId>& nodes,
                             const std::vector<PresetId>& presets = {}) {
        const ScenePicker picker(scene);
        return Bodies(scene, picker.renderScene(), movablesOf(scene, nodes, presets)).drops(picker).front();
    }

private slots:
    void aClickTakesAnObjectAndTheNextGoesIntoIt() {
        Scene scene;
        const NodeId room = scene.nodes.add({});
        const NodeId floor = addBlock(scene, {0, 0, 0}, {10, 0.1, 10}, room);
        const NodeId chair = scene.nodes.add({.parent = room});
        const NodeId seat = addBlock(scene, {0, 1, 0}, glm::dvec3(1), chair);
        const NodeId leg = addBlock(scene, {0, 0, 0}, glm::dvec3(1), chair);
        const Objects objects(scene.nodes, *flatten(scene));
        QCOMPARE(objects.of(std::array{floor, seat, leg}), (std::vector{floor, chair}));
        QCOMPARE(objects.clicked(seat, floor), chair);
        QCOMPARE(objects.clicked(seat, chair), seat);
        QCOMPARE(objects.clicked(leg, seat), leg);
    }

    void nodesAndPresetsTurnTogetherAboutTheirMean() {
        Scene scene;
        const NodeId parent = scene.nodes.add({.transform = Placement{{1, 0, 0}, {0, 90, 0}, glm::dvec3(2)}.matrix()});
        const NodeId block = addBlock(scene, {0, 0, 1}, glm::dvec3(1), parent); // At (3, 0, 0).
        const NodeId child = addBlock(scene, {0, 1, 0}, glm::dvec3(1), block);
        const NodeId locked = addBlock(scene, {9, 9, 9});
        scene.nodes.edit(locked).locked = true;
        const PresetId preset = scene.cameras.add({.camera = {.rig = Fps{{-1, 0, 0}}}});

        const Movables movables = movablesOf(scene, {block, child, locked}, {preset});
        VERIFY_CLOSE(movables.pivot, glm::dvec3(1, 0, 0), 1e-12);
        movables.apply(scene, {.pivot = movables.pivot, .turn = rotationAbout(yUp, 90)});
        VERIFY_CLOSE(originOf(scene, block), glm::dvec3(1, 0, -2), 1e-12);
        VERIFY_CLOSE(originOf(scene, child), glm::dvec3(1, 2, -2), 1e-12);
        QCOMPARE(originOf(scene, locked), glm::dvec3(9));
        VERIFY_CLOSE(scene.cameras.find(preset)->camera.pose().position, glm::dvec3(1, 0, 2), 1e-12);
        VERIFY_CLOSE(scene.cameras.find(preset)->camera.pose().front(), glm::dvec3(-1, 0, 0), 1e-12);
    }

    void aMeshFarFromItsOriginTurnsInPlace() {
        const glm::dvec3 place(500'000, 5'400'000, 100);
        Scene scene;
        const NodeId id = addElements(scene, GeometryKind::Lines, {{-1, 0, 0}, {1, 0, 0}}, place);
        const Movables movables = movablesOf(scene, {id});
        movables.apply(scene, {.pivot = movables.pivot, .turn = rotationAbout(zUp, 90)});
        VERIFY_CLOSE(flatten(scene)->bounds.max, place + yUp, 1e-8);
    }

    void stretchingAtAnAngleLeavesNoShear() {
        Scene scene;
        const NodeId id = addBlock(scene, {1, 0, 0});
        scene.nodes.edit(id).transform = Placement{{1, 0, 0}, {0, 30, 0}}.matrix();
        movablesOf(scene, {id}).apply(scene, {.stretch = {{3, 0, 0}, yUp, zUp}});
        VERIFY_CLOSE(Placement::of(scene.nodes[id].transform).matrix(), scene.nodes[id].transform, 1e-12);
        VERIFY_CLOSE(originOf(scene, id), glm::dvec3(3, 0, 0), 1e-12);
    }

    void thingsDropOntoWhatIsUnderThem() {
        Scene scene;
        addBlock(scene, {0, 0, 0}, {20, 1, 20});
        addBlock(scene, {0, 1, 0}, {0.5, 1, 0.5});
        const NodeId tableTop = addBlock(scene, {0, 5, 0}, {3, 0.1, 3});
        const NodeId underTable = addBlock(scene, {1, 1.5, 1}, {0.5, 4, 0.5});
        const NodeId sunk = addBlock(scene, {5, 0.25, 5});
        const NodeId outside = addBlock(scene, {50, 4, 0});
        const PresetId camera = scene.cameras.add({.camera = {.rig = Fps{{-5, 9, 0}}}});
        VERIFY_CLOSE(dropOf(scene, {underTable}), -0.5 * yUp, 1e-7);
        VERIFY_CLOSE(dropOf(scene, {sunk}), 0.75 * yUp, 1e-7);
        VERIFY_CLOSE(dropOf(scene, {outside}), -4.0 * yUp, 1e-7);
        VERIFY_CLOSE(dropOf(scene, {}, {camera}), (2.7 - 9) * yUp, 1e-7);
        VERIFY_CLOSE(dropOf(scene, {addBlock(scene, {7, 0.25, 0}, glm::dvec3(0.5))}), 0.75 * yUp, 1e-7);
        scene.nodes.erase(underTable);
        VERIFY_CLOSE(dropOf(scene, {tableTop}), -3.0 * yUp, 1e-7); // Onto the pedestal, which no corner is over.
        scene.up = zUp;
        VERIFY_CLOSE(dropOf(scene, {outside}), 0.5 * zUp, 1e-7);
    }

    void aPlanShowsOnlyTheHandlesThatLieInIt() {
        const View plan = viewOf({.rig = Ortho2d{Plane::Top}}, {800, 600});
        const auto handlesOf = [&](GizmoKind kind) {
            QStringList names;
            for (const HandleShape& shape : shapesOf({kind}, plan))
                names << QStringList{"axis %1", "plane %1", "free %1"}[static_cast<int>(shape.handle.kind)].arg(
                    shape.handle.axis);
            names.sort();
            return names.join(", ");
        };
        QCOMPARE(handlesOf(GizmoKind::Move), "axis 0, axis 2, free 0, plane 1");
        QCOMPARE(handlesOf(GizmoKind::Rotate), "axis 1");
    }

    void aGizmoIsAsLargeAtAnyDistance() {
        for (const double distance : {0.01, 1.0, 1e5}) {
            const auto shapes = shapesOf({}, viewOf({.rig = Fps{{0, 0, distance}}}, {800, 600}));
            QCOMPARE(handleAt(shapes, {400 + Gizmo::pixels, 300}), (Handle{Handle::Kind::Axis, 0}));
            QVERIFY(!handleAt(shapes, {415 + Gizmo::pixels, 300}));
        }
        QVERIFY(shapesOf({}, viewOf({.rig = Fps{{0, 0, -1}}}, {800, 600})).empty());
    }

    void aDragOverTheHorizonStaysWhereItWas() {
        const View view = viewOf({.rig = Fps{{0, 2, 5}}}, {800, 600});
        GizmoDrag drag({}, {Handle::Kind::Plane, 1}, view, view.project({0, 0, 0}));
        drag.moveTo(view, view.project({1, 0, -20}));
        drag.moveTo(view, {400, 100});
        VERIFY_CLOSE(drag.motion().shift, glm::dvec3(1, 0, -20), 1e-9);
    }

    void turnsGoPastAWholeCircleAndFlatRingsRoll() {
        const View view = viewOf({.rig = Fps{{0, 0, 5}}}, {800, 600});
        GizmoDrag round({GizmoKind::Rotate}, {Handle::Kind::Axis, 2}, view, {480, 300});
        for (const glm::dvec2 pixel : {glm::dvec2(400, 200), {300, 300}, {400, 400}, {500, 300}, {500, 200}})
            round.moveTo(view, pixel);
        VERIFY_CLOSE(round.degrees(), 405.0, 1e-9);

        GizmoDrag flat({GizmoKind::Rotate}, {Handle::Kind::Axis, 1}, view, {400, 300});
        flat.moveTo(view, {400 + Gizmo::pixels, 300});
        VERIFY_CLOSE(flat.degrees(), glm::degrees(1.0), 1e-9);
    }
};

SIGHTLINE_TEST(MovingTest)

} // namespace sightline::test

#include "moving_test.moc"
