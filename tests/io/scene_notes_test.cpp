#include "core/io/files.h"
#include "core/io/json_writer.h"
#include "core/io/scene_file.h"
#include "tests/support/scene_checks.h"
#include "tests/support/test.h"

namespace sightline::test {

class SceneNotesTest : public QObject {
    Q_OBJECT

    static std::string savedAgain(const Scratch& scratch, const Scene& scene) {
        writeSceneFile(scratch.path("a.sightline"), scene, {});
        return readText(scratch.path("a.sightline"));
    }

private slots:
    void commentsAndUnknownKeysStayWithTheirEntries() {
        const Scratch scratch;
        Scene scene = openedScene(sourcePath("tests/fixtures/scene-v2/notes.sightline"));
        scene.cameras.erase(std::array<PresetId, 1>{1});
        scene.cameras.edit(2).name = "Renamed";

        const std::string text = savedAgain(scratch, scene);
        const Json json = Json::parse(text, nullptr, true, true);
        QVERIFY(json["job"]["number"] == Json::array({7, "a//b"}));
        QVERIFY(json["presets"][0]["by/whom"] == "Ada");
        QVERIFY(json["nodes"][0]["changed"][0]["price"] == 90);
        QVERIFY(json["nodes"][1]["light"]["gel"] == "blue");
        const QString words = QString::fromStdString(text).simplified().remove('"');
        VERIFY_CONTAINS(words, "{ // For the client format:");
        VERIFY_CONTAINS(words, "{ /* The hero, in two lines */ name: Renamed");
        VERIFY_CONTAINS(words, "{ // Too cold? id: 9");
        QVERIFY(!words.contains("Goes with"));
        QCOMPARE(savedAgain(scratch, openedScene(scratch.path("a.sightline"))), text);
    }

    void anUnknownKeyOfEndlessDepthDoesNoHarm() {
        const Scratch scratch;
        const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
        const Scene scene = openedScene(
            scratch.write("a.sightline", R"({"format": "sightline-scene", "version": 2, "x": )" + deep + "}"));
        QVERIFY(savedAgain(scratch, scene).size() < 10'000);
    }
};

SIGHTLINE_TEST(SceneNotesTest)

} // namespace sightline::test

#include "scene_notes_test.moc"
