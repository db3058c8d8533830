#include "tests/render/props.h"
#include "tests/support/camera_vectors.h"

#include <glm/gtc/matrix_transform.hpp>

#include <thread>

namespace sightline::test {

/// Where things land in the picture.
class RenderGeometryTest : public QObject {
    Q_OBJECT

    OffscreenRenderer m_offscreen;

    /// A red square that faces the camera, six pixels wide.
    static Props markerAt(const glm::dvec3& point, const View& view) {
        const double half = 3 * view.metresPerPixel(view.depthOf(point));
        return Props().add(panelAt(point, view.pose.right() * half, view.pose.up() * half), unlitPaint({1, 0, 0}));
    }

private slots:
    void markersLandOnTheirPixels() {
        forEachCameraVector([this](const View& view, const JsonView& each) {
            const Picture picture = pictureOf(m_offscreen, markerAt(each["point"].vec3(), view), view);
            VERIFY_CLOSE(redCentre(picture), each["pixel"].vec2(), 0.5);
        });
    }

    void aWallIsEquallyDeepAllOver() {
        const Props wall = Props().add(panelAt({0, 0, -5}, {9, 0, 0}, {0, 9, 0}));
        const Picture depth = pictureOf(m_offscreen, wall, viewTowards({0, 0, 0}, {0, 0, -1}), Pass::Depth);
        for (const glm::ivec2 pixel : {glm::ivec2(50, 50), {0, 0}, {99, 0}, {0, 99}, {99, 99}})
            VERIFY_CLOSE(valueAt<float>(depth, pixel), 5, 1e-5);
    }

    void depthOfAFloorUnprojectsOntoIt() {
        const Props floor = Props().add(panelAt({0, 0, 0}, {20, 0, 0}, {0, 0, -20}));
        const View view = viewTowards({1, 3, 4}, {0, 0, 0});
        const Picture depth = pictureOf(m_offscreen, floor, view, Pass::Depth);
        // GPUs snap vertices to 1/256 of a pixel, and a pixel here is 4 cm or more.
        for (int i = 20; i < 100; ++i)
            VERIFY_CLOSE(view.unproject({i + 0.5, i + 0.5}, valueAt<float>(depth, {i, i})).y, 0, 0.04 / 256);
    }

    void aSurfaceInThePlaneOfA2dCameraIsNoMiss() {
        const View view = viewOf({.rig = Ortho2d{.height = 4}}, {100, 100});
        const Picture depth = pictureOf(m_offscreen, Props().add(panelAt({0, 0, 0})), view, Pass::Depth);
        QVERIFY(valueAt<float>(depth, {50, 50}) != 0);
        VERIFY_CLOSE(valueAt<float>(depth, {50, 50}), 0, 1e-9);
        QVERIFY(valueAt<float>(depth, {0, 0}) == 0);
    }

    void dataPassesHoldWorldNormalsAndIds() {
        Props props;
        props.add(panelAt({0, 0, 1})).add(panelAt({0, 0, -1.5}, {0, 0, -1}, {0, 1, 0}));
        auto renderScene = std::make_shared<RenderScene>(*props.renderScene());
        renderScene->up = zUp;
        renderScene->instances[1].node = 0x01020304;
        Progress progress;
        const View view = viewTowards({5, 0, -1.5}, {0, 0, -1.5});
        const Picture normals = m_offscreen.render(renderScene, view, {}, Pass::Normal, progress);
        const Picture ids = m_offscreen.render(renderScene, view, {}, Pass::Id, progress);
        VERIFY_CLOSE(valueAt<glm::vec3>(normals, {50, 50}), glm::vec3(1, 0, 0), 1e-5);
        QCOMPARE(valueAt<glm::vec3>(normals, {99, 0}), glm::vec3(0));
        QCOMPARE(valueAt<uint32_t>(ids, {50, 50}), 0x01020304U);
        QCOMPARE(valueAt<uint32_t>(ids, {99, 0}), 0U);
    }

    void aCentimetreShowsAtAKilometre() {
        for (const bool nearFirst : {true, false}) {
            Props props;
            props.add(panelAt({0, 0, nearFirst ? -1000 : -1000.01}, {900, 0, 90}, {0, 900, 0}));
            props.add(panelAt({0, 0, nearFirst ? -1000.01 : -1000}, {900, 0, 90}, {0, 900, 0}));
            View view = viewTowards({0, 0, 0}, {0, 0, -1});
            view.nearClip = 0.002;
            view.farClip = 2000;
            const Picture ids = pictureOf(m_offscreen, props, view, Pass::Id);
            for (int pixel = 0; pixel < 100 * 100; ++pixel)
                QCOMPARE(valueAt<uint32_t>(ids, {pixel % 100, pixel / 100}), nearFirst ? 1U : 2U);
        }
    }

    void mapCoordinatesChangeNothing() {
        const auto pictureAt = [&](const glm::dvec3& place) {
            View view = viewTowards(place + glm::dvec3(0.0625, 0.03125, 0.125), place);
            view.nearClip = 0.01;
            return pictureOf(m_offscreen, Props().add(panelAt(place, {0.025, 0, 0}, {0, 0.025, 0})), view, Pass::Color,
                             onBlack(4));
        };
        const Picture atOrigin = pictureAt({0, 0, 0});
        QVERIFY(rgbAt(atOrigin, {50, 50}).r > 100);
        QCOMPARE(bytesApart(pictureAt({500000, 5400000, 100}).bytes, atOrigin.bytes, 1), 0U);
    }

    void automaticClippingCutsNothing() {
        const Props bar = Props().addBox({50, 0, 0}, {50, 0.5, 0.5});
        for (int yaw = 0; yaw < 360; yaw += 30) {
            const glm::dvec3 eye = rotationAbout(yUp, yaw) * glm::dvec3(0, 2, 5);
            const QString preset = QString(R"({"name": "a", "mode": "orbit", "projection": "orthographic",
                "position": [%1, 2, %2], "target": [0, 0, 0]})")
                                       .arg(eye.x)
                                       .arg(eye.z);
            Warnings warnings;
            const Camera camera = presetFromJson(JsonView::parse(preset.toStdString()), yUp, {}, warnings).camera;
            const View whole = viewOf(camera, {100, 100}, bar.renderScene()->bounds);
            for (const glm::dvec3 end : {glm::dvec3(0.5, 0, 0), {99.5, 0, 0}}) {
                const View view = whole.cropped(whole.project(end) - 2.5, {5, 5});
                QVERIFY(valueAt<uint32_t>(pictureOf(m_offscreen, bar, view, Pass::Id), {2, 2}) != 0);
            }
        }
    }

    void aSheetFaceOnShows() {
        const Props sheet = Props().add(panelAt({0, 0, 0}));
        Warnings warnings;
        const auto preset = JsonView::parse(R"({"name": "a", "mode": "ortho2d", "plane": "front",
            "center": [0, 0, 0], "height": 4})");
        const View view = viewOf(presetFromJson(preset, yUp, {}, warnings).camera, {9, 9}, sheet.renderScene()->bounds);
        QCOMPARE(valueAt<uint32_t>(pictureOf(m_offscreen, sheet, view, Pass::Id), {4, 4}), 1U);
    }

    void onlyFrontFacesShowAlsoWhenMirrored() {
        const auto shows = [&](bool doubleSided, double scaleX, double eyeZ) {
            const Props props = Props().add(panelAt({0, 0, 0}), {.doubleSided = doubleSided},
                                            glm::scale(glm::dmat4(1), {scaleX, 1, 1}));
            return valueAt<glm::vec3>(pictureOf(m_offscreen, props, viewTowards({0, 0, eyeZ}, {0, 0, 0}), Pass::Normal),
                                      {50, 50});
        };
        for (const double scaleX : {1, -1}) {
            VERIFY_CLOSE(shows(false, scaleX, 5), glm::vec3(0, 0, 1), 1e-5);
            VERIFY_CLOSE(shows(false, scaleX, -5), glm::vec3(0), 0);
            VERIFY_CLOSE(shows(true, scaleX, -5), glm::vec3(0, 0, -1), 1e-5);
        }
    }

    void normalsFollowUnevenAndMirroredScale() {
        const auto slope = panelAt({0, 0, 0}, {1, 0, -1}, {0, 1, 0});
        slope->normals.assign(4, glm::normalize(glm::vec3(1, 0, 1)));
        const Props props = Props().add(slope, {}, glm::scale(glm::dmat4(1), {-2, 1, 1}));
        const Picture normals = pictureOf(m_offscreen, props, viewTowards({0, 0, 5}, {0, 0, 0}), Pass::Normal);
        VERIFY_CLOSE(valueAt<glm::vec3>(normals, {50, 50}), glm::normalize(glm::vec3(-1, 0, 2)), 1e-5);
    }

    void tilesMeetWithoutSeams() {
        const Props props = Props().addBox({0, 0, 0}, {1, 1, 1}, {.roughness = 0.3F});
        const View whole = viewTowards({2, 3, 4}, {0, 0, 0}).scaled(41);
        const FrameOptions options = onBlack();
        const Picture tiled = pictureOf(m_offscreen, props, whole.cropped({0, 0}, {2200, 2100}), Pass::Color, options);
        const Picture single =
            pictureOf(m_offscreen, props, whole.cropped({1200, 1100}, {1000, 1000}), Pass::Color, options);
        int different = 0;
        for (int pixel = 0; pixel < 1000 * 1000; pixel += 3) {
            const glm::ivec2 place(pixel % 1000, pixel / 1000);
            different += gap(rgbAt(single, place), rgbAt(tiled, place + glm::ivec2(1200, 1100))) > 1 ? 1 : 0;
        }
        QVERIFY2(different < 10, qPrintable(QString::number(different))); // An edge may round the other way.
    }

    void theGradientRunsThroughAllTiles() {
        View view = viewTowards({0, 0, 5}, {0, 0, 0});
        view.size = {3, largestPictureSide};
        const FrameOptions options{.overlays = {.backdrop = {{0, 0, 0, 1}, {1, 1, 1, 1}}}};
        const Picture picture = pictureOf(m_offscreen, {}, view, Pass::Color, options);
        for (int y = 0; y < largestPictureSide; ++y)
            VERIFY_CLOSE(rgbAt(picture, {1, y}).r, 255.0 * y / largestPictureSide, 1);
        view.size.y += 1;
        VERIFY_CONTAINS(errorOf([&] { pictureOf(m_offscreen, {}, view); }), "16384");
    }

    void distortionMovesThingsAsOpenCvDoes() {
        const Projection view(viewTowards({0, 0, 0}, {0, 0, -1}).scaled(4),
                              {LensModel::RadialTangential, {-0.2, 0, 0.01, 0}});
        // x = 0.5, y = 0.25, so r² = 0.3125: x' = 0.46875 + 0.0025 and y' = 0.234375 + 0.004375.
        const glm::dvec2 expected(200 + 400 * 0.47125, 200 + 400 * 0.23875);
        const Props marker = markerAt({2.5, -1.25, -5}, view.pinhole());
        VERIFY_CLOSE(redCentre(pictureOf(m_offscreen, marker, view, Pass::Color, onBlack(4))), expected, 0.2);
        QCOMPARE(valueAt<uint32_t>(pictureOf(m_offscreen, marker, view, Pass::Id), expected), 1U);
    }

    void aDistortedPictureDoesNotDependOnItsTiles_data() {
        QTest::addColumn<glm::ivec2>("size");
        QTest::newRow("1920 x 1080") << glm::ivec2(1920, 1080);
        QTest::newRow("2064 x 1544") << glm::ivec2(2064, 1544);
    }

    void aDistortedPictureDoesNotDependOnItsTiles() {
        QFETCH(glm::ivec2, size);
        const glm::ivec2 corner(size.x - 201, 0);
        Props stripes;
        for (int i = 0; i < 100; ++i)
            stripes.add(panelAt({0, i * -0.06, -5}, {9, 0.1F, 0}, {0, 0.015F, 0.002F}), unlitPaint({1, 0.5F, 0}));
        View pinhole = viewTowards({0, 0, 0}, {0, 0, -1});
        pinhole.size = size;
        pinhole.focal = glm::dvec2(1100);
        pinhole.principal = pinhole.size / 2.0;
        // The bottom rows end in a thin tile, whose pinhole lies far outside the picture.
        const Projection rows =
            Projection(pinhole, {LensModel::RadialTangential, {-0.28, 0.07}}).cropped({0, size.y - 40}, {size.x, 40});
        FrameOptions options;
        options.settings.samples = 1;
        for (const Pass pass : {Pass::Color, Pass::Depth, Pass::Normal, Pass::Id}) {
            const Picture tiled = pictureOf(m_offscreen, stripes, rows, pass, options);
            const Picture single = pictureOf(m_offscreen, stripes, rows.cropped(corner, {201, 40}), pass, options);
            const auto value = [&](const Picture& picture, glm::ivec2 pixel) {
                return pass == Pass::Color    ? rgbAt(picture, pixel) / 2e3
                       : pass == Pass::Normal ? glm::dvec3(valueAt<glm::vec3>(picture, pixel))
                       : pass == Pass::Depth  ? glm::dvec3(valueAt<float>(picture, pixel))
                                              : glm::dvec3(valueAt<uint32_t>(picture, pixel));
            };
            int different = 0;
            int onStripes = 0;
            for (int i = 0; i < 201 * 40; ++i) {
                const glm::ivec2 pixel(i % 201, i / 201);
                const glm::dvec3 seen = value(tiled, pixel + corner);
                different += glm::distance(seen, value(single, pixel)) > 0.002 ? 1 : 0;
                onStripes += pixel.x >= 185 && glm::length(seen) > 0.1 ? 1 : 0;
            }
            // Some 3,000 pixels lie on an edge, and OpenGL rounds corners to 1/256 of a pixel.
            QVERIFY2(different < 30, qPrintable(QString::number(different)));
            QVERIFY(onStripes > 16 * 40 / 5 && onStripes < 16 * 40 * 4 / 5);
        }
    }

    void everyPixelShowsWhatItsRayMeets() {
        const Props wall = Props().add(panelAt({0, 0, -5}, {40, 0, 10}, {0, 40, 0}));
        // This lens folds back at 0.70 focal lengths, and needs several pinholes.
        const Projection view =
            Projection(viewTowards({0, 0, 0}, {0, 0, -1}).scaled(5), {LensModel::RadialTangential, {-0.3}})
                .cropped({-150, 240}, {800, 20});
        QVERIFY(view.coveringPinholes(850).size() > 1);
        const Picture depth = pictureOf(m_offscreen, wall, view, Pass::Depth);
        for (int x = 0; x < 800; ++x) {
            const auto ray = view.ray({x + 0.5, 10.5});
            if (std::abs(x - 400) < 320)
                VERIFY_CLOSE(valueAt<float>(depth, {x, 10}),
                             5 / (1 - ray.value().direction.x / ray.value().direction.z / 4), 0.003);
            if (std::abs(x - 400) > 353)
                QVERIFY(!ray && valueAt<float>(depth, {x, 10}) == 0);
        }
    }

    void aSectionShowsTheFloorAndOutlinesTheWalls() {
        const Props room = Props().addBox({0, 1.5, 0}, {2, 1.5, 2}, unlitPaint({1, 1, 1}));
        const View view = viewTowards({0, 10, 0}, {0, 0, 0}, true);
        FrameOptions options{.environment = {.background = glm::vec3(1)}, .section = 1.2};
        VERIFY_CLOSE(valueAt<float>(pictureOf(m_offscreen, room, view, Pass::Depth, options), {50, 50}), 10, 1e-5);
        const Picture plan = pictureOf(m_offscreen, room, view, Pass::Color, options);
        QCOMPARE(rgbAt(plan, {50, 50}).r, 255);
        for (const glm::ivec2 wall : {glm::ivec2(10, 30), {89, 30}, {30, 10}, {30, 89}})
            QVERIFY(rgbAt(plan, wall).r < 20);
        options.section.reset();
        VERIFY_CLOSE(valueAt<float>(pictureOf(m_offscreen, room, view, Pass::Depth, options), {50, 50}), 7, 1e-5);
    }

    void anOffscreenRendererWorksOnAnotherThreadAndCanBeCancelled() {
        float depth = 0;
        QString cancelled;
        std::thread([&] {
            OffscreenRenderer offscreen;
            const Props wall = Props().add(panelAt({0, 0, 0}));
            const View view = viewTowards({0, 0, 5}, {0, 0, 0});
            Progress progress;
            progress.cancel();
            cancelled = errorOf([&] { offscreen.render(wall.renderScene(), view, {}, Pass::Color, progress); });
            depth = valueAt<float>(pictureOf(offscreen, wall, view, Pass::Depth), {50, 50});
        }).join();
        QCOMPARE(cancelled, "cancelled");
        VERIFY_CLOSE(depth, 5, 1e-5);
    }
};

SIGHTLINE_TEST(RenderGeometryTest)

} // namespace sightline::test

#include "geometry_test.moc"
