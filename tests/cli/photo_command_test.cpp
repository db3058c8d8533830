#include "core/io/files.h"
#include "core/io/panorama_file.h"
#include "tests/support/rendered.h"
#include "tests/support/test.h"

#include <QImage>

namespace sightline::test {

class PhotoCommandTest : public QObject {
    Q_OBJECT

    /// The wall alone, with an albedo of 0.5.
    static Scene greyWall() {
        Scene scene = wallAndCrate();
        scene.nodes.edit(1).parts[0].material =
            std::make_shared<Material>(Material{.color = {0.5F, 0.5F, 0.5F, 1}, .specular = 0});
        scene.nodes.edit(2).hidden = true;
        return scene;
    }

    static Outcome render(const Scratch& scratch, const Scene& scene, const char* output, const QString& options) {
        return runSightline(
            QStringList{"render", savedScene(scratch, scene), "--size", "16x12", "-o", toQt(scratch.path(output))} +
            options.split(' '));
    }

private slots:
    void radianceIsWrittenAsNpyOrExr() {
        const Scratch scratch;
        const QString options =
            "--preset Front --quality photo --environment white --pass radiance --samples 100 --exposure 3";
        QCOMPARE(render(scratch, greyWall(), "a.npy", options).status, 0);
        const NpyFile file(scratch.path("a.npy"));
        VERIFY_CONTAINS(file.header, "'<f4', 'fortran_order': False, 'shape': (12, 16, 3)");
        VERIFY_CLOSE(file.at<glm::vec3>(100), glm::vec3(0.5F), 1e-4);
        QCOMPARE(render(scratch, greyWall(), "a.exr", options).status, 0);
        QVERIFY(readPanorama(scratch.path("a.exr")).texels.at(100) == file.at<glm::vec3>(100));
    }

    void aPanoramaLightsTheSceneAndIsNeverReplaced() {
        const Scratch scratch;
        const QString panorama = toQt(scratch.write("light.exr", exrOf({2, 1}, std::vector(2, glm::vec3(2, 4, 6)))));
        const QString options = "--preset Front --quality photo --pass radiance --environment " + panorama;
        QCOMPARE(render(scratch, greyWall(), "a.npy", options).status, 0);
        VERIFY_CLOSE(NpyFile(scratch.path("a.npy")).at<glm::vec3>(100), glm::vec3(1, 2, 3), 1e-3);
        QCOMPARE(render(scratch, greyWall(), "light.exr", options).status, 1);
        QCOMPARE(readPanorama(scratch.path("light.exr")).size.x, 2);
    }

    void theSeedAndTheDenoiserAreObeyed() {
        const Scratch scratch;
        const auto noiseWith = [&](const QString& options) {
            render(scratch, wallAndCrate(), "a.npy",
                   "--preset Front --quality photo --pass radiance --samples 2 " + options);
            return NpyFile(scratch.path("a.npy")).data;
        };
        const std::string first = noiseWith("--seed 0");
        QVERIFY(noiseWith("--seed 0") == first);
        QVERIFY(noiseWith("--seed 1") != first);
        QVERIFY(noiseWith("--no-denoise") != first);
    }

    void thePicturesOfAPathShareOneExposure() {
        // The camera slides from a bright part of the wall to a dim one, and a metered picture would hide that.
        Scene scene = greyWall();
        scene.nodes.add({.name = "Lamp",
                         .transform = glm::dmat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -3, 0, -4, 1),
                         .light = Light{}});
        scene.renderSettings = {.quality = Quality::Photo, .paths = 4};
        scene.environment = {.kind = Environment::Kind::Color, .color = glm::vec3(0)};
        const Scratch scratch;
        QCOMPARE(render(scratch, scene, "frames", "--path Slide --fps 1").status, 0);
        const QStringList frames = filesBelow(scratch.path("frames"));
        const auto middleOf = [&](const QString& name) {
            return srgbToLinear(QImage(toQt(scratch.path("frames")) + "/" + name).pixelColor(8, 6).greenF());
        };
        // The pixel's middle is 0.17 m right of the camera. By the cosine and inverse-square laws:
        const double expected = std::pow((5.17 * 5.17 + 1.03) / (3.17 * 3.17 + 1.03), 1.5);
        VERIFY_CLOSE(middleOf(frames.front()) / middleOf(frames.back()) / expected, 1.0, 0.08);
    }

    void aCutIsOutlined() {
        // From above, 16 pixels to the metre: the crate's side is 8 pixels from the middle.
        Scene scene = wallAndCrate();
        scene.cameras.add({.name = "Plan", .camera = {.rig = Ortho2d{Plane::Top, {0, 0, -3}, 2}}, .section = 0});
        const Scratch scratch;
        QCOMPARE(runSightline({"render", savedScene(scratch, scene), "--preset", "Plan", "--size", "32x32", "--quality",
                               "photo", "--environment", "white", "-o", toQt(scratch.path("a.png"))})
                     .status,
                 0);
        const QImage plan(toQt(scratch.path("a.png")));
        QVERIFY(plan.pixelColor(24, 16).green() < 100);
        QCOMPARE(plan.pixelColor(29, 16), QColor(Qt::white));
    }

    void whatCannotWorkIsRefused() {
        const Scratch scratch;
        for (const auto& [output, options, message] : std::initializer_list<std::array<const char*, 3>>{
                 {"a.png", "--pass radiance", ".npy or .exr"},
                 {"a.exr", "--pass depth", "must end in"},
                 {"a.png", "--samples 100", "unless the quality is photo"},
                 {"a.png", "--environment dusk", "studio, sky, white"},
                 {"a.png", "--environment absent.hdr", "absent.hdr"}}) {
            const Outcome outcome = render(scratch, greyWall(), output, options);
            QVERIFY(outcome.status > 0);
            VERIFY_CONTAINS(outcome.err, message);
            QVERIFY(!std::filesystem::exists(scratch.path(output)));
        }
    }
};

SIGHTLINE_TEST(PhotoCommandTest)

} // namespace sightline::test

#include "photo_command_test.moc"
