#include "core/scene/paths.h"
#include "tests/support/rendered.h"
#include "tests/support/test.h"

namespace sightline::test {

class ScenePathsTest : public QObject {
    Q_OBJECT

    /// Keys 1, 2, 3 and 4 at 0, 2, 4 and 6 s.
    static CameraPath fourKeys() { return {.keys = {{1}, {2}, {3}, {4}}}; }

private slots:
    void framesRunFromEndToEnd() {
        const CameraSet cameras = wallAndCrate().cameras;
        const std::vector<Preset> frames = framesOf(cameras, pathNamed(cameras, "Slide"), 4);
        QCOMPARE(frames.size(), 5U);
        QCOMPARE(frames[1].name, "0002");
        QCOMPARE(frames[1].time, 0.25);
        VERIFY_CLOSE(frames[1].camera.pose().position, glm::dvec3(0.5, 0, 0), 1e-12);
        VERIFY_CLOSE(frames[4].camera.pose().position, glm::dvec3(2, 0, 0), 1e-12);
    }

    void aLoopDoesNotRepeatItsFirstFrame() {
        const CameraSet cameras = wallAndCrate().cameras;
        CameraPath path = cameras.paths.front();
        path.loop = true;
        QCOMPARE(framesOf(cameras, path, 10).size(), 30U);
    }

    void refusesWhatCannotBeFlown() {
        const CameraSet cameras = wallAndCrate().cameras;
        VERIFY_CONTAINS(errorOf([&] { pathNamed(cameras, "slide"); }), "\"Slide\"");
        VERIFY_CONTAINS(errorOf([&] { framesOf(cameras, {.name = "Empty"}); }), "no keys");
        VERIFY_CONTAINS(errorOf([&] { framesOf(cameras, {.keys = {{1, 1e6}, {2}}}); }), "frames");
    }

    void aRecordingKeepsItsTimes() {
        CameraSet cameras;
        addPath(cameras, "Take", cameras.add({{.time = 10}, {.time = 10.5}, {.time = 13}}));
        QCOMPARE(flightOf(cameras, cameras.paths.front()).times(), std::vector<double>({0, 0.5, 3}));
    }

    void timesTooFarApartForAFileAreNotKept() {
        CameraSet cameras;
        addPath(cameras, "Nanoseconds", cameras.add({{.time = 0}, {.time = 5e7}, {.time = 1e8}}));
        QCOMPARE(cameras.paths.front().keys, (std::vector<PathKey>{{1}, {2}, {3}}));
    }

    void movingAKeyLeavesTheOthersInPlace() {
        CameraPath path = fourKeys();
        QCOMPARE(retimeKey(path, {0, 2, 4, 6}, 1, 3.5), 1U);
        QCOMPARE(path.keys, (std::vector<PathKey>{{1, 3.5}, {2, 0.5}, {3}, {4}}));
    }

    void aKeyCanPassOthersBothWays() {
        CameraPath path = fourKeys();
        QCOMPARE(retimeKey(path, {0, 2, 4, 6}, 1, 7), 3U);
        QCOMPARE(path.keys, (std::vector<PathKey>{{1, 4}, {3, 2}, {4, 1}, {2}}));
        path = fourKeys();
        QCOMPARE(retimeKey(path, {0, 2, 4, 6}, 2, 0.5), 1U);
        QCOMPARE(path.keys, (std::vector<PathKey>{{1, 0.5}, {3, 1.5}, {2, 4}, {4}}));
    }
};

SIGHTLINE_TEST(ScenePathsTest)

} // namespace sightline::test

#include "paths_test.moc"
