#include "core/camera/framing.h"
#include "core/io/models/model_formats.h"
#include "core/navigation/floors.h"
#include "core/navigation/navigator.h"
#include "tests/support/blocks.h"
#include "tests/support/test.h"

namespace sightline::test {

/// Lamps, plans and walks go by the building, whatever stands in it or round it.
class FloorsTest : public QObject {
    Q_OBJECT

    /// A lawn at 0, and on it a room of 8 by 8 m with its floor at 0.5 and its ceiling at 3.2, a table and a bed.
    static std::vector<Box> cottage(double lawn = 15) {
        return {{{-lawn, -1, -lawn}, {lawn, 0, lawn}}, {{-4, 0, -4}, {4, 0.5, 4}},
                {{-4.5, 3.2, -4.5}, {4.5, 3.4, 4.5}},  {{-4, 0.5, -4}, {-3.8, 3.2, 4}},
                {{3.8, 0.5, -4}, {4, 3.2, 4}},         {{-4, 0.5, -4}, {4, 3.2, -3.8}},
                {{-4, 0.5, 3.8}, {4, 3.2, 4}},         {{-1, 1.2, -0.5}, {1, 1.25, 0.5}},
                {{1.8, 0.5, 1.8}, {3.8, 1, 3.8}}};
    }

    static Scene publicModel(const std::string& name) {
        Warnings warnings;
        Progress progress;
        return readModel(publicData("models/walkable/" + name), warnings, progress);
    }

    static glm::dvec3 lampFor(const Picker& picker, const glm::dvec3& eye, const glm::dvec3& target) {
        return lampPlace(picker, picker.cast({eye, glm::normalize(target - eye)}).value());
    }

    /// The eye, once Walk has been switched on.
    static glm::dvec3 walkingFrom(const Picker& picker, const Camera& camera) {
        Surroundings surroundings{[&] { return picker.renderScene()->bounds; },
                                  [held = &picker]() -> const Picker& { return *held; }};
        surroundings.controls.walk = true;
        Navigator navigator(surroundings);
        navigator.resize({800, 600});
        navigator.reset({camera});
        navigator.alight();
        for (int frame = 0; frame < 1000 && navigator.animating(); ++frame)
            navigator.advance(1.0 / 60);
        return navigator.camera().pose().position;
    }

    static Camera lookingAt(const Picker& picker, double yaw) {
        return framed({.rig = Orbit::around({0, 0, 0}, 8, {yaw, -22}, yUp)}, picker.renderScene()->bounds, 4.0 / 3);
    }

private slots:
    void aLampHangsUnderTheCeiling() {
        const ScenePicker picker(sceneOfBlocks(cottage()));
        // The table's top and edge, the floor under it, the bed, a wall and the ceiling.
        for (const glm::dvec3& target :
             {glm::dvec3(0, 1.25, 0), {0, 1.22, 0.5}, {0, 0.5, 0}, {3, 1, 3}, {0, 2, -3.8}, {0, 3.2, 0}})
            VERIFY_CLOSE(lampFor(picker, {0, 1.7, 3}, target).y, 2.7, 1e-6);
        VERIFY_CLOSE(lampFor(picker, {0, 0.7, 2}, {0, 1.2, 0}).y, 2.7, 1e-6); // Its underside.
        VERIFY_CLOSE(lampFor(picker, {10, 1.7, 10}, {8, 0, 8}), glm::dvec3(8, 2, 8), 1e-6);
    }

    void aLampStaysUnderALowRoof() {
        const ScenePicker picker(sceneOfBlocks({{{-9, -1, -9}, {9, 0, 9}}, {{-9, 1.4, -9}, {9, 1.5, 9}}}));
        VERIFY_CLOSE(lampFor(picker, {0, 1, 2}, {0, 0, 0}), glm::dvec3(0, 0.9, 0), 1e-6);
    }

    void aPlanGoesByTheFloorOfTheRooms() {
        for (const double lawn : {15.0, 500.0}) {
            const ScenePicker picker(sceneOfBlocks(cottage(lawn)));
            // Over the floor, the table and the bed; in the garden, under the eaves and far off.
            for (const glm::dvec3& eye :
                 {glm::dvec3(-2, 2, 2), {0, 2, 0}, {3, 2, 3}, {9, 1.7, 9}, {4.3, 1.7, 0}, {40, 30, 40}})
                VERIFY_CLOSE(planFloor(picker, eye).value(), 0.5, 1e-6);
        }
    }

    void aTerraceIsNoFurniture() {
        const ScenePicker picker(sceneOfBlocks({{{-20, -1, -20}, {20, 0, 20}}, {{0, 0, 0}, {6, 1, 6}}}));
        for (const double inset : {0.5, 3.0})
            VERIFY_CLOSE(floorUnder(picker, {inset, 2.7, inset}).value().y, 1.0, 1e-6);
    }

    void aWalkStartsOnNeitherFurnitureNorRoof() {
        const ScenePicker picker(sceneOfBlocks(cottage()));
        for (const glm::dvec3& eye : {glm::dvec3(0, 2.6, 0), {3, 2.6, 3}})
            VERIFY_CLOSE(walkingFrom(picker, {.rig = Fps{eye}}).y, 0.5 + 1.7, 0.01);
        VERIFY_CLOSE(walkingFrom(picker, {.rig = Orbit{{0, 30, 20}, {0, 3.4, 0}}}).y, 1.7, 0.01);
    }

    void inTheHouse() {
        SKIP_WITHOUT_PUBLIC_DATA();
        // By its IFC file: floors at 0 and 2.7 m, the lower ceiling at 2.5 m, and the garden at 0.
        const ScenePicker picker(publicModel("house.glb"));
        for (const glm::dvec3& target : {glm::dvec3(1.5, 0.72, -1), {1.5, 0, -1}, {1.5, 0.5, -1}})
            VERIFY_CLOSE(lampFor(picker, {4, 1.6, -2}, target).y, 2.0, 1e-3);
        for (const glm::dvec3& eye :
             {glm::dvec3(6, 1.2, 2.3), {-2.5, 1, -5}, {20, 4, 10}, {1.5, 1.6, -1}, {8.5, 1.6, -7.5}, {1, 1.6, -9}})
            VERIFY_CLOSE(planFloor(picker, eye).value(), 0.0, 1e-3);
        VERIFY_CLOSE(planFloor(picker, glm::dvec3(5, 4.4, -5.5)).value(), 2.7, 1e-3);
        VERIFY_CLOSE(walkingFrom(picker, {.rig = Fps{{8.5, 1.9, -7.5}}}).y, 1.7, 0.01); // Over the bed.
        for (int yaw = 30; yaw < 360; yaw += 90)
            VERIFY_CLOSE(walkingFrom(picker, lookingAt(picker, yaw)).y, 1.7, 0.01);
    }

    void inTheTown() {
        SKIP_WITHOUT_PUBLIC_DATA();
        // Its streets lie between -7 and 0 m, and its roofs above 3 m.
        const ScenePicker picker(publicModel("zdm2.glb"));
        for (int yaw = 30; yaw < 360; yaw += 45) {
            const glm::dvec3 eye = walkingFrom(picker, lookingAt(picker, yaw));
            VERIFY_CLOSE(eye.y - 1.7, -3.5, 3.5);
            QVERIFY(!picker.cast({eye, yUp}));
        }
        VERIFY_CLOSE(planFloor(picker, std::nullopt).value(), -3.5, 3.5);
    }
};

SIGHTLINE_TEST(FloorsTest)

} // namespace sightline::test

#include "floors_test.moc"
