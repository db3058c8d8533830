#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "core/scene/edits.h"
#include "tests/support/scene_checks.h"
#include "tests/support/test.h"

#include <QImage>

namespace sightline::test {

class CoordinatesTest : public QObject {
    Q_OBJECT

    const Scratch m_scratch;

    QString path(const std::string& name) const { return toQt(m_scratch.path(name)); }

    /// The table is laid on its back, doubled and moved, and seen from above its point (1.5, 1, 0).
    QString writeScene(const std::string& moreNodes = "") const {
        m_scratch.write("table.gltf", tableGltf());
        return toQt(m_scratch.write("a.sightline", R"({"format": "sightline-scene", "version": 2,
            "presets": [{"name": "Above", "mode": "fps", "position": [13, 10, -2], "pitch": -90}],
            "nodes": [{"id": 1, "model": "table.gltf", "position": [10, 0, 0], "rotation": [-90, 0, 0],
                       "scale": [2, 2, 2]})" + moreNodes +
                                                       "]}"));
    }

    glm::dvec3 eyeIn(const std::string& file) const {
        return openedScene(m_scratch.path(file)).cameras.presets().at(0).camera.pose().position;
    }

    QImage objectsSeen(const QStringList& input) const {
        runSightline(QStringList{"render"} + input +
                     QStringList{"--preset", "Above", "--pass", "id", "--size", "96x54", "-o", path("id.png")});
        QImage image(path("id.png"));
        std::filesystem::remove(m_scratch.path("id.png"));
        return image;
    }

private slots:
    void viewsOfAModelThatWasTurnedFitItsOwnFile() {
        const QString scene = writeScene();
        const Outcome outcome = runSightline(
            {"cameras", "convert", scene, path("own.json"), "--to", "sightline", "--coordinates", "model"});
        QCOMPARE(outcome.err, "");
        VERIFY_CLOSE(eyeIn("own.json"), glm::dvec3(1.5, 1, 5), 1e-12);
        const QImage seen = objectsSeen({scene});
        QVERIFY(!seen.isNull() && seen.pixelColor(46, 30) != seen.pixelColor(0, 0));
        QCOMPARE(objectsSeen({path("table.gltf"), "--cameras", path("own.json")}), seen);
    }

    void aGlbAndADataSetCanHaveThemToo() {
        const QString scene = writeScene();
        QCOMPARE(runSightline({"export", scene, "-o", path("own.glb"), "--coordinates", "table"}).status, 0);
        VERIFY_CLOSE(eyeIn("own.glb"), glm::dvec3(1.5, 1, 5), 1e-6);
        runSightline(
            {"dataset", scene, "--to", "nerfstudio", "--size", "32x18", "-o", path("set"), "--coordinates", "model"});
        VERIFY_CLOSE(eyeIn("set/transforms.json"), glm::dvec3(1.5, 1, 5), 1e-9);
    }

    void theWorldsAreTheDefaultAndAreNamed() {
        const Outcome outcome =
            runSightline({"cameras", "convert", writeScene(), path("world.json"), "--to", "sightline"});
        VERIFY_CONTAINS(outcome.err, "--coordinates \"table\"");
        QCOMPARE(eyeIn("world.json"), glm::dvec3(13, 10, -2));
    }

    void aNameThatFitsNoneOrSeveralIsRefused() {
        const QString scene = writeScene(R"(, {"id": 20, "model": "table.gltf", "name": "Second"})");
        for (const char* name : {"model", "chair"}) {
            const Outcome outcome = runSightline({"cameras", "list", scene, "--coordinates", name});
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.err, R"("world", "table", "Second")");
        }
    }

    void aSceneRendersWithoutTheFileOfAModelThatWasDeleted() {
        Scene scene = openedScene(fromQt(writeScene()));
        removeNodes(scene, std::array{nodeNamed(scene, "Table").id});
        writeSceneFile(m_scratch.path("empty.sightline"), scene, {});
        std::filesystem::remove(m_scratch.path("table.gltf"));
        QVERIFY(!objectsSeen({path("empty.sightline")}).isNull());
    }
};

SIGHTLINE_TEST(CoordinatesTest)

} // namespace sightline::test

#include "coordinates_test.moc"
