#include "core/camera/view.h"
#include "core/io/cameras_file.h"
#include "core/io/files.h"
#include "core/io/json_view.h"
#include "tests/support/test.h"

namespace sightline::test {

/// Sixty cameras whose matrices and pixels were computed with NumPy and checked against OpenCV.
class CameraVectorsTest : public QObject {
    Q_OBJECT

    template <typename Matrix>
    static Matrix fromRows(const JsonView& rows) {
        Matrix matrix(1);
        for (int row = 0; row < Matrix::length(); ++row)
            for (int column = 0; column < Matrix::length(); ++column)
                matrix[column][row] = rows.at(row).at(column).number();
        return matrix;
    }

private slots:
    void matricesAndPixelsAgree() {
        const auto cases = JsonView::parse(readText(sourcePath("tests/fixtures/camera-vectors.json"))).items();
        QCOMPARE(cases.size(), 60U);
        for (const JsonView& each : cases) {
            Warnings warnings;
            const Camera camera = presetFromJson(each["preset"], each["up"].vec3(), {}, warnings).camera;
            const View view = viewOf(camera, *camera.size);
            const glm::dvec3 point = each["point"].vec3();
            QVERIFY(warnings.empty());
            VERIFY_CLOSE(view.pose.viewMatrix(), fromRows<glm::dmat4>(each["view"]), 1e-9);
            VERIFY_CLOSE(view.projectionMatrix(), fromRows<glm::dmat4>(each["projection"]), 1e-9);
            QCOMPARE(view.orthographic, !each.has("K"));
            if (!view.orthographic)
                VERIFY_CLOSE(view.intrinsicMatrix(), fromRows<glm::dmat3>(each["K"]), 1e-9);
            VERIFY_CLOSE(view.project(point), each["pixel"].vec2(), 1e-9);
            VERIFY_CLOSE(view.unproject(each["pixel"].vec2(), view.depthOf(point)), point, 1e-9);
        }
    }
};

SIGHTLINE_TEST(CameraVectorsTest)

} // namespace sightline::test

#include "vectors_test.moc"
