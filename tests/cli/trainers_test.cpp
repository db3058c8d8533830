#include "core/io/json_view.h"
#include "core/io/models/model_formats.h"
#include "core/io/text_scanner.h"
#include "core/scene/render_scene.h"
#include "tests/io/cameras/camera_files.h"
#include "tests/support/rendered.h"

#include <QImage>
#include <QRegularExpression>

#include <glm/ext/matrix_transform.hpp>

namespace sightline::test {

/// What the loaders of splat trainers need of a data set.
class TrainersTest : public QObject {
    Q_OBJECT

    std::optional<CameraFiles> m_files;
    Scene m_scene; ///< The crate alone.

    Outcome make(const QString& options) const {
        return runSightline(
            QStringList{"dataset", savedScene(*m_files, m_scene), "-o", toQt(path("")), "--size", "64x48"} +
            options.split(' '));
    }

    std::filesystem::path path(std::string_view name) const { return m_files->path("set") / name; }
    QString textOf(std::string_view name) const { return QString::fromStdString(readText(path(name))); }

    /// As LichtFeld reads them: without comments, and without the last line if that is empty.
    QStringList linesOf(std::string_view name) const {
        QStringList lines = textOf(name).chopped(1).split('\n');
        lines.removeIf([](const QString& line) { return line.startsWith('#'); });
        if (lines.last().isEmpty())
            lines.removeLast();
        return lines;
    }

    static void verifyOnCrate(const Scene& cloud, const glm::dvec3& centre) {
        const Geometry& points = *flatten(cloud)->instances.at(0).geometry;
        QCOMPARE(points.positions.size(), 100'000U);
        QCOMPARE(points.colors.size(), 100'000U);
        for (const glm::vec3& position : points.positions)
            VERIFY_CLOSE(gap(points.origin + glm::dvec3(position), centre), 0.5, 1e-3);
    }

private slots:
    void init() {
        m_files.emplace();
        m_scene = wallAndCrate();
        m_scene.nodes.erase(1);
    }

    void aMeshGivesPointsThatItsPicturesObserve() {
        QCOMPARE(make("--to colmap --dome 4 --samples 1").err, "");
        const Scene read = m_files->read(path(""));
        verifyOnCrate(read, {0, 0, -3});
        const QStringList images = linesOf("sparse/0/images.txt");
        const QStringList points = linesOf("sparse/0/points3D.txt");
        QCOMPARE(images.size(), 8);
        const std::vector<double> seen = TextScanner(images[7].toStdString()).numbers();
        const QImage picture(toQt(path("images/0004.png")));
        int alike = 0;
        for (size_t i = 0; i < 100; ++i) {
            const size_t index = i * seen.size() / 300;
            const glm::dvec2 pixel(seen[3 * index], seen[3 * index + 1]);
            const auto point = TextScanner(points[static_cast<int>(seen[3 * index + 2]) - 1].toStdString()).numbers();
            QCOMPARE(point.at(8), 4.0);
            QCOMPARE(point.at(9), static_cast<double>(index));
            VERIFY_CLOSE(ownView(read.cameras.presets()[3]).project({point[1], point[2], point[3]}), pixel, 1e-6);
            const QColor color = picture.pixelColor(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
            alike += std::abs(color.red() - point[4]) < 4 ? 1 : 0;
        }
        QVERIFY(alike > 80); // The rest lie at edges.
    }

    void transformsNameThePoints() {
        QCOMPARE(make("--to nerfstudio --dome 3").status, 0);
        const JsonView json = JsonView::parse(readText(path("transforms.json")));
        Progress progress;
        verifyOnCrate(readModel(path(json["ply_file_path"].string()), m_files->warnings, progress), {0, 0, -3});
        QVERIFY(!json.has("applied_transform"));
    }

    void theFirstShardHasThePointsOfTheWhole() {
        make("--to nerfstudio --dome 3");
        const std::string whole(MappedFile(path("sparse_pc.ply")).bytes());
        std::filesystem::remove_all(path(""));
        make("--to nerfstudio --dome 3 --shard 1/3");
        QVERIFY(MappedFile(path("sparse_pc.ply")).bytes() == whole);
    }

    void aLastImageThatSeesNothingKeepsItsSecondLine() {
        QCOMPARE(make("--to colmap").status, 0); // The last preset hides the crate.
        QCOMPARE(linesOf("sparse/0/images.txt").size(), 6);
    }

    void noOtherFileHasAPicturesName() {
        QCOMPARE(make("--to nerfstudio --dome 1 --pass depth,normal,id --depth-format png").status, 0);
        QCOMPARE(filesBelow(path("")),
                 QStringList({"depth/0001.depth.png", "id/0001.id.png", "ids.json", "images/0001.png",
                              "normal/0001.normal.png", "sparse_pc.ply", "transforms.json"}));
    }

    void aRigKeepsItsFoldersInEveryPass() {
        m_scene.cameras.edit(1).name = "left/000.png";
        m_scene.cameras.edit(2).name = "right/000.png";
        m_scene.cameras.edit(3).name = "right/000.jpg";
        QCOMPARE(make("--to nerfstudio --pass color,normal").status, 0);
        QCOMPARE(filesBelow(path("")).mid(0, 6),
                 QStringList({"images/left/000.png", "images/right/000-2.png", "images/right/000.png",
                              "normal/left/000.npy", "normal/right/000-2.npy", "normal/right/000.npy"}));
        QVERIFY(!textOf("transforms.json").contains("depth"));
    }

    void theBackgroundIsTransparentUnlessTheSceneHasOne() {
        const auto corner = [&](const QString& options) {
            make("--to nerfstudio --dome 1" + options);
            return QImage(toQt(path("images/0001.png"))).pixelColor(0, 0);
        };
        QCOMPARE(corner(""), QColor(0, 0, 0, 0));
        QCOMPARE(corner(" --background white"), QColor(Qt::white));
        m_scene.environment.background = glm::vec3(0, 0, 1);
        QCOMPARE(corner(""), QColor(Qt::blue));
    }

    void mapCoordinatesAreRecentredWithTheOffsetRecorded() {
        const glm::dvec3 site(500'000, 100, 5'400'000);
        glm::dmat4& transform = m_scene.nodes.edit(2).transform;
        transform = glm::translate(glm::dmat4(1), site) * transform;
        for (const auto& [format, record] :
             {std::pair{"nerfstudio", "transforms.json"}, {"colmap", "applied_transform.json"}}) {
            VERIFY_CONTAINS(make(QString("--dome 6 --to ") + format).err, "offset (500000, 10");
            m_files->hints = {};
            QVERIFY(glm::length(m_files->read(path("")).cameras.presets()[0].camera.pose().position) < 10);
            m_files->hints.undoTransform = path(record);
            const Pose pose = m_files->read(path("")).cameras.presets()[0].camera.pose();
            VERIFY_CLOSE(glm::normalize(site + glm::dvec3(0, 0, -3) - pose.position), pose.front(), 1e-6);
        }
        VERIFY_CLOSE(flatten(m_files->read(path("")))->bounds.center(), site + glm::dvec3(0, 0, -3), 0.01);
    }

    void convertingWarnsAndChangesNothing() {
        const auto convert = [&](const char* format) {
            return runSightline({"cameras", "convert", savedScene(*m_files, m_scene), toQt(path(format)), "--to",
                                 format, "--size", "64x48"})
                .err;
        };
        QVERIFY(!convert("colmap").contains(QRegularExpression("Trainers|Inria|gsplat")));
        const glm::dvec3 site(500'000.25, 100, 5'400'000);
        for (Preset& preset : m_scene.cameras.editPresets()) {
            preset.camera = Camera::fromPose({.position = site}, m_scene.up);
            preset.camera.lens.distortion = {LensModel::RadialTangential, {0.1, 0, 0, 0, 0.01}};
        }
        VERIFY_CONTAINS(convert("colmap"), "gsplat refuses the lens");
        for (const char* format : {"colmap", "colmap-bin", "nerfstudio"}) {
            VERIFY_CONTAINS(convert(format), "single precision");
            VERIFY_CLOSE(m_files->read(path(format)).cameras.presets()[0].camera.pose().position, site, 1e-6);
        }
    }

    void lensesThatTrainersMisreadAreNamedOrMadePinholes() {
        m_scene.cameras.edit(1).camera.lens.principalPoint = {0.4, 0.5};
        m_scene.cameras.edit(2).camera.lens.distortion = {LensModel::RadialTangential, {0.1, 0, 0, 0, 0.01}};
        const QString warnings = make("--to colmap").err;
        VERIFY_CONTAINS(warnings, "ignores cx and cy, and misreads the off-centre lens of \"Front.png\"");
        VERIFY_CONTAINS(warnings, "takes only PINHOLE, and refuses the lens of \"Right.png\"");
        VERIFY_CONTAINS(warnings, "gsplat refuses the lens of \"Right.png\" (FULL_OPENCV)");
        QCOMPARE(make("--to colmap --pinhole").err, "");
        const QStringList lenses = linesOf("sparse/0/cameras.txt");
        QCOMPARE(lenses.size(), 1);
        QVERIFY(lenses[0].startsWith("1 PINHOLE 64 48 ") && lenses[0].endsWith(" 32 24"));
    }
};

SIGHTLINE_TEST(TrainersTest)

} // namespace sightline::test

#include "trainers_test.moc"
