#include "core/io/cameras_file.h"
#include "core/io/files.h"
#include "core/io/json_view.h"
#include "tests/support/test.h"

#include <random>

namespace sightline::test {

class CamerasFileTest : public QObject {
    Q_OBJECT

    Warnings m_warnings;

    Scene parse(const std::string& text) {
        m_warnings.clear();
        return parseCamerasFile(JsonView::parse(text), sourcePath("tests/fixtures"), m_warnings);
    }

    static std::string holding(const std::string& presets) {
        return R"({"format": "sightline-cameras", "version": 1, "presets": [)" + presets + "]}";
    }

private slots:
    void version1OpensWhole() {
        const std::string text = readText(sourcePath("tests/fixtures/version1.cameras.json"));
        const Scene scene = parse(text);
        QVERIFY(m_warnings.empty());
        QVERIFY(scene.up == zUp);
        const std::vector<Preset> expected{
            {.id = 1,
             .name = "Küche / \"Nord\"",
             .camera = {Fps{{0.1, -5, 1.7}, 12.5, -5, 1},
                        zUp,
                        {50, {0.5, 0.625}, 1.25, {23.6, 15.6}, {LensModel::RadialTangential, {-0.125, 0.01}}},
                        0.25,
                        300,
                        glm::ivec2(1920, 1080)},
             .photo = sourcePath("tests/fixtures/photos/north.jpg"),
             .time = 1403636579.763555},
            {.id = 2, .name = "Above", .camera = {Orbit{{0, 0, 9}, {0, 0, 1}, 0, 30, true}, zUp, {35}}, .tracks = 4},
            {.id = 3,
             .name = "Plan",
             .camera = {Ortho2d{Plane::Top, {1, 2, 0}, 20, 15}, zUp},
             .section = 1.2,
             .hidden = std::vector<NodeId>{2, 7}}};
        QVERIFY(scene.cameras.presets() == expected);
        const std::vector<CameraPath> paths{{"Tour", {{2, 3, Easing::InOut}, {3, 1.5}}, true, true}};
        QVERIFY(scene.cameras.paths == paths);
        QCOMPARE(formatCamerasFile(scene, sourcePath("tests/fixtures")), text);
    }

    void numbersReadBackExactly() {
        std::mt19937 random(7);
        const auto number = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
        const auto place = [&] { return glm::dvec3(number(-1e7, 1e7), number(-1, 1), number(-1e-6, 1e-6)); };
        Scene scene{.up = glm::normalize(glm::dvec3(1, 2, 3))};
        for (int i = 0; i < 100; ++i) {
            const Lens lens{number(1, 170), {number(0, 1), number(0, 1)}, number(0.5, 2)};
            scene.cameras.add({.camera = {Fps{place(), number(-180, 180), number(-180, 180)}, scene.up, lens}});
            scene.cameras.add({.camera = {Orbit{place(), place(), number(-9, 9), number(-9, 9)}, scene.up, lens}});
            scene.cameras.add({.camera = {Ortho2d{Plane::Left, place(), number(0.1, 99)}, scene.up, lens}});
        }
        QVERIFY(parse(formatCamerasFile(scene, {})) == scene);
    }

    void misspeltKeysAreNamed() {
        parse(holding(R"({"name": "A", "mode": "fps", "position": [0, 0, 0], "fvo": 30})"));
        QCOMPARE(m_warnings.size(), 1U);
        VERIFY_CONTAINS(QString::fromStdString(m_warnings[0]), "fvo");

        parse(holding(R"({"name": "A", "mode": "fps", "position": [0, 0, 0]}],)"
                      R"("paths": [{"name": "Tour", "looped": true, "keys": [{"preset": "A", "secs": 9}]})"));
        QCOMPARE(m_warnings.size(), 2U);
        VERIFY_CONTAINS(QString::fromStdString(m_warnings[0]), "looped");
        VERIFY_CONTAINS(QString::fromStdString(m_warnings[1]), "secs");
    }

    void aPhotoOnAnotherMachineIsNotKept() {
        const Scene scene =
            parse(holding(R"({"name": "A", "mode": "fps", "position": [0, 0, 0], "photo": "\\\\host\\a.jpg"})"));
        QVERIFY(scene.cameras.presets().at(0).photo.empty());
    }

    void anUnknownLensModelIsSavedAsItWasRead() {
        const Scene scene = parse(holding(R"({"name": "A", "mode": "fps", "position": [0, 0, 0],
                                              "distortion": {"model": "DOUBLE_SPHERE", "coefficients": [0.5]}})"));
        const Distortion lens = parse(formatCamerasFile(scene, {})).cameras.presets().at(0).camera.lens.distortion;
        QVERIFY(m_warnings.size() == 1 && lens.name() == "DOUBLE_SPHERE" && lens.coefficients == std::vector{0.5});
    }

    void errorsGiveThePlace_data() {
        QTest::addColumn<QString>("presets");
        QTest::addColumn<QString>("expected");
        const QString door = R"({"name": "Door", "mode": "fps", "position": [0, 0, 0])";
        QTest::newRow("syntax") << "\n\n" + door + ",}" << "line 3";
        QTest::newRow("type") << door + R"(, "yaw": "ten"})" << R"(presets["Door"].yaw: expected a number)";
        QTest::newRow("range") << door + R"(, "fov": 180})" << R"(presets["Door"].fov)";
        QTest::newRow("clip") << door + R"(, "near": 5, "far": 2})" << "near must be less than far";
        QTest::newRow("twice") << door + "}," + door + "}" << "unique";
        QTest::newRow("missing") << R"({"name": "A", "mode": "orbit", "position": [0, 0, 1]})"
                                 << R"("target" is missing)";
        QTest::newRow("mode") << R"({"name": "A", "mode": "fly"})" << R"("fps", "orbit", "ortho2d")";
        QTest::newRow("short") << R"({"name": "A", "mode": "fps", "position": [0, 0]})"
                               << "expected 3 numbers, found 2";
        QTest::newRow("on target") << R"({"name": "A", "mode": "orbit", "position": [1, 2, 3], "target": [1, 2, 3]})"
                                   << "the eye is on the target";
    }

    void errorsGiveThePlace() {
        QFETCH(QString, presets);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(errorOf([&] { parse(holding(presets.toStdString())); }), expected);
    }

    void newerVersionIsRefused() {
        VERIFY_CONTAINS(errorOf([&] { parse(R"({"format": "sightline-cameras", "version": 2})"); }), "newer Sightline");
    }
};

SIGHTLINE_TEST(CamerasFileTest)

} // namespace sightline::test

#include "cameras_file_test.moc"
