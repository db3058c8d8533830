#include "core/io/files.h"
#include "core/io/json_view.h"
#include "tests/support/rendered.h"
#include "tests/support/test.h"

#include <QImage>
#include <QProcess>

#include <QColorSpace>
#include <csignal>

namespace sightline::test {

constexpr const char* awkwardlyNamedViews =
    "{\"format\": \"sightline-cameras\", \"version\": 1, \"presets\": ["
    "{\"name\": \"Küche / \\\"Nord\\\"\", \"mode\": \"fps\", \"position\": [0, 0, 0], \"size\": [30, 20]},"
    "{\"name\": \"../hero\", \"mode\": \"orbit\", \"position\": [4, 3, 4], \"target\": [0, 0, -3], \"size\": [8, 8]},"
    "{\"name\": \"../HERO\", \"mode\": \"ortho2d\", \"plane\": \"top\", \"center\": [0, 0, 0], \"height\": 20}]}";

class RenderCommandTest : public QObject {
    Q_OBJECT

    static constexpr size_t middle = 24 * 64 + 32; ///< Of a 64x48 picture.

    std::optional<Scratch> m_scratch;
    Scene m_scene;

    std::filesystem::path out(std::string_view name = {}) const { return m_scratch->path("out") / name; }

    QStringList arguments(std::string_view output, const QString& options) const {
        return QStringList{"render", savedScene(*m_scratch, m_scene), "-o", toQt(out(output))} +
               (options.contains("--size") ? options : options + " --size 64x48").split(' ', Qt::SkipEmptyParts);
    }
    Outcome render(std::string_view output, const QString& options) const {
        return runSightline(arguments(output, options));
    }

private slots:
    void init() {
        m_scratch.emplace();
        m_scene = wallAndCrate();
    }

    void depthOfAWallIsTheSameAtTheCentreAndTheCorners() {
        QCOMPARE(render("d.npy", "--preset Bare --pass depth").status, 0);
        const NpyFile depth(out("d.npy"));
        VERIFY_CONTAINS(depth.header, "'descr': '<f4', 'fortran_order': False, 'shape': (48, 64)");
        for (const size_t pixel : std::initializer_list<size_t>{0, 63, middle, 47 * 64, 48 * 64 - 1})
            VERIFY_CLOSE(depth.at<float>(pixel), 5.0, 1e-5);
    }

    void aSceneThatLacksAModelIsNotDrawn() {
        const auto scene = m_scratch->write("moved.sightline", "{\"format\": \"sightline-scene\", \"version\": 1, "
                                                               "\"nodes\": [{\"id\": 1, \"model\": \"gone.glb\"}]}");
        for (const auto& [command, name] : {std::pair{"render", "a.png"}, {"export", "a.glb"}}) {
            const Outcome outcome = runSightline({command, toQt(scene), "-o", toQt(out(name))});
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.err, "gone.glb could not be read");
            QVERIFY(!std::filesystem::exists(out()));
        }
    }

    void aDepthPngHoldsMillimetresOrFails() {
        QCOMPARE(render("d.png", "--preset Front --pass depth").status, 0);
        const QImage depth(toQt(out("d.png")));
        QCOMPARE(depth.format(), QImage::Format_Grayscale16);
        QCOMPARE(depth.pixelColor(32, 24).rgba64().red(), 2500);
        QCOMPARE(depth.pixelColor(0, 0).rgba64().red(), 5000);

        const Outcome outcome = render("d.png", "--preset Front --pass depth --depth-scale 20000");
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "d.png: a depth of 5 m does not fit");
        VERIFY_CONTAINS(outcome.err, "--depth-scale");
        QCOMPARE(QImage(toQt(out("d.png"))), depth);
        QCOMPARE(filesBelow(out()), QStringList{"d.png"});
    }

    void normalsAreInTheWorld() {
        m_scene.cameras.edit(1).camera.rig = Fps{.yaw = 20, .roll = 45};
        QCOMPARE(render("n.npy", "--preset Front --pass normal").status, 0);
        VERIFY_CLOSE(NpyFile(out("n.npy")).at<glm::vec3>(middle), glm::vec3(0, 0, 1), 1e-3);
    }

    void idsComeWithTheirNames() {
        QCOMPARE(render("id.png", "--preset Front --pass id").status, 0);
        const JsonView names = JsonView::parse(readText(out("id.ids.json")));
        const QImage ids(toQt(out("id.png")));
        QCOMPARE(names[std::to_string(ids.pixelColor(32, 24).rgba64().red())].string(), "Crate");
        QCOMPARE(names[std::to_string(ids.pixelColor(0, 0).rgba64().red())].string(), "Wall");
    }

    void anIdOver16BitsNeedsNpy() {
        Node crate = m_scene.nodes[2];
        m_scene.nodes.erase(2);
        m_scene.cameras.edit(3).hidden.reset();
        crate.id = 70000;
        m_scene.nodes.put(crate);
        VERIFY_CONTAINS(render("id.png", "--preset Front --pass id").err, "70000 does not fit");
        QCOMPARE(render("id.npy", "--preset Front --pass id").status, 0);
        QCOMPARE(NpyFile(out("id.npy")).at<uint32_t>(middle), 70000U);
    }

    void aSectionCutsAwayWhatIsNearer() {
        m_scene.cameras.add({.name = "Cut", .camera = {.rig = Ortho2d{}}, .section = -4});
        QCOMPARE(render("d.npy", "--preset Cut --pass depth").status, 0);
        VERIFY_CLOSE(NpyFile(out("d.npy")).at<float>(middle), 5.0, 1e-4);
    }

    void theWholeSceneIsFramedOnTheBackgroundAskedFor() {
        QCOMPARE(render("a.png", "--background #ff8000").status, 0);
        QCOMPARE(QImage(toQt(out("a.png"))).pixelColor(0, 0), QColor(255, 128, 0));
        QCOMPARE(render("a.png", "--background transparent").status, 0);
        const QImage picture(toQt(out("a.png")));
        QCOMPARE(picture.pixelColor(32, 24).alpha(), 255);
        for (int x = 0; x < 64; ++x)
            QCOMPARE(picture.pixelColor(x, 0).alpha() + picture.pixelColor(x, 47).alpha(), 0);
    }

    void savedViewsLandInsideTheFolder() {
        const auto cameras = m_scratch->write("views.cameras.json", awkwardlyNamedViews);
        const Outcome outcome = runSightline(
            {"render", savedScene(*m_scratch, m_scene), "--cameras", toQt(cameras), "--all", "-o", toQt(out())});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(filesBelow(out()), QStringList({"Küche _ _Nord_.png", "_._HERO-2.png", "_._hero.png"}));
        QCOMPARE(QImage(toQt(out()) + "/Küche _ _Nord_.png").size(), QSize(30, 20));
        QCOMPARE(QImage(toQt(out("_._HERO-2.png"))).size(), QSize(1280, 720));
    }

    void colourIsTaggedAsSrgbAndDataIsNot() {
        for (const char* name : {"a.png", "a.jpg"}) {
            QCOMPARE(render(name, "").status, 0);
            QCOMPARE(QImage(toQt(out(name))).colorSpace(), QColorSpace(QColorSpace::SRgb));
        }
        QCOMPARE(render("n.png", "--pass normal").status, 0);
        QVERIFY(!QImage(toQt(out("n.png"))).colorSpace().isValid());
    }

    void passesHaveAFolderEachAndCamerasOneStem() {
        m_scene.cameras.edit(1).name = "left/000.png";
        m_scene.cameras.edit(2).name = "fish.png";
        m_scene.cameras.edit(3).name = "fish.JPG";
        QCOMPARE(render("all", "--all --pass normal,depth --format npy").status, 0);
        QCOMPARE(filesBelow(out("all")), QStringList({"depth/fish-2.npy", "depth/fish.npy", "depth/left/000.npy",
                                                      "normal/fish-2.npy", "normal/fish.npy", "normal/left/000.npy"}));
        VERIFY_CLOSE(NpyFile(out("all/depth/left/000.npy")).at<float>(middle), 2.5, 1e-5);
        QCOMPARE(render("one", "--preset fish.png --pass color,id").status, 0);
        QCOMPARE(filesBelow(out("one")), QStringList({"color/fish.png", "id/fish.png", "ids.json"}));
        QCOMPARE(render("a.png", "--pass color,id").status, 2);
        QCOMPARE(render("two", "--pass color,").status, 2);
    }

    void aRangeThatHoldsZeroStillRefusesWhatIsNoNumber() {
        for (const char* option : {"--exposure=-nan", "--exposure=infinity", "--exposure=0x400"}) {
            const Outcome outcome = render("a.png", option);
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.err, "expected a number from");
        }
    }

    void anUnknownPresetListsTheKnownOnes() {
        const Outcome outcome = render("a.png", "--preset Back");
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err,
                        "scene.sightline: there is no preset \"Back\"; there are \"Front\", \"Right\", \"Bare\"");
        QVERIFY(!std::filesystem::exists(out()));
    }

    void aPanoramaHoldsDistancesAlongItsRays() {
        const Outcome outcome = render("a.npy", "--preset Bare --projection equirectangular --pass depth --size 90x45");
        QCOMPARE(outcome.status, 0);
        // A pixel is 4°, so column 50 of the middle row looks 22° to the right, at a wall 5 m ahead.
        const NpyFile depth(out("a.npy"));
        VERIFY_CLOSE(depth.at<float>(22 * 90 + 50), 5 / std::cos(glm::radians(22.0)), 0.01);
        QCOMPARE(depth.at<float>(22 * 90 + 3), 0.0F);
    }

    void badUsageIsStatusTwo() {
        for (const char* options : {"--size 16385x1", "--pass albedo", "--all --preset Front", "--background nocolour",
                                    "--samples 0", "--up w", "--fps nan", "--depth-scale 0", "--shard 1/2", "--all"})
            QVERIFY2(render("a.png", options).status == 2, options);
        for (const char* options : {"--all --shard 0/2", "--all --shard 3/2", "--all --format jpg --pass id", ""})
            QVERIFY2(render("folder", options).status == 2, options);
        QVERIFY(!std::filesystem::exists(out()));
    }

    void shardsAtOnceMakeWhatOneRunMakes() {
        const QString options = "--path Slide --fps 4 --pass id --format npy";
        QCOMPARE(render("whole", options).status, 0);
        QCOMPARE(filesBelow(out("whole")),
                 QStringList({"0001.npy", "0002.npy", "0003.npy", "0004.npy", "0005.npy", "ids.json"}));
        const QStringList common = arguments("parts", options);
        std::array<QProcess, 3> shards;
        for (size_t i = 0; i < shards.size(); ++i)
            shards[i].start(sightlineProgram(), common + QStringList{"--shard", QString("%1/3").arg(i + 1)});
        for (QProcess& shard : shards)
            QVERIFY(shard.waitForFinished(-1) && shard.exitCode() == 0);
        QCOMPARE(filesBelow(out("parts")), filesBelow(out("whole")));
        for (const QString& file : filesBelow(out("whole")))
            QVERIFY(MappedFile(out("parts") / fromQt(file)).bytes() == MappedFile(out("whole") / fromQt(file)).bytes());

        QCOMPARE(render("one", options + " --shard 2/3").status, 0);
        QCOMPARE(filesBelow(out("one")), QStringList({"0002.npy", "0005.npy"}));
    }

    void aPlaceThatCannotBeWrittenLeavesNothing() {
        m_scratch->write("out/Right.png/file", "");
        const Outcome outcome = render("", "--all");
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "Right.png");
        VERIFY_CONTAINS(render("Right.png/file/a.png", "").err, "cannot be written");
        QCOMPARE(filesBelow(out()), QStringList{"Right.png/file"});
    }

#ifdef Q_OS_UNIX
    void aFullDiskKeepsTheOldFile() {
        m_scratch->write("out/d.npy", "old");
        QProcess program; // A limit on the size of files fails a write just as a full disk does.
        program.start("sh", QStringList{"-c", "ulimit -f 4096; exec \"$0\" \"$@\"", sightlineProgram()} +
                                arguments("d.npy", "--pass normal --size 700x700"));
        QVERIFY(program.waitForFinished(-1));
        QCOMPARE(program.exitCode(), 1);
        VERIFY_CONTAINS(QString::fromUtf8(program.readAllStandardError()), "(File too large); free some space");
        QCOMPARE(filesBelow(out()), QStringList{"d.npy"});
        QCOMPARE(readText(out("d.npy")), "old");
    }

    void anInterruptLeavesNothing() {
        m_scene.cameras.paths.front().keys.front().seconds = 1000;
        for (const auto& [output, signal] : {std::pair{"frames", SIGTERM}, {"film.mp4", SIGTERM}, {"frames", SIGHUP}}) {
            QProcess program;
            program.start(sightlineProgram(), arguments(output, "--path Slide"));
            QVERIFY(QTest::qWaitFor([&] { return !filesBelow(out()).isEmpty(); }, 60'000));
            for (int echo = 0; echo < 20; ++echo) {
                kill(static_cast<pid_t>(program.processId()), signal);
                QTest::qSleep(1);
            }
            QVERIFY(program.waitForFinished(-1));
            QVERIFY(program.exitCode() != 0);
            QVERIFY(!std::filesystem::exists(out()));
        }
    }
#endif
};

SIGHTLINE_TEST(RenderCommandTest)

} // namespace sightline::test

#include "render_test.moc"
