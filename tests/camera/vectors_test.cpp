#include "tests/support/camera_vectors.h"

namespace sightline::test {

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
        forEachCameraVector([](const View& view, const JsonView& each) {
            const glm::dvec3 point = each["point"].vec3();
            VERIFY_CLOSE(view.pose.viewMatrix(), fromRows<glm::dmat4>(each["view"]), 1e-9);
            VERIFY_CLOSE(view.projectionMatrix(), fromRows<glm::dmat4>(each["projection"]), 1e-9);
            QCOMPARE(view.orthographic, !each.has("K"));
            if (!view.orthographic)
                VERIFY_CLOSE(view.intrinsicMatrix(), fromRows<glm::dmat3>(each["K"]), 1e-9);
            VERIFY_CLOSE(view.project(point), each["pixel"].vec2(), 1e-9);
            VERIFY_CLOSE(view.unproject(each["pixel"].vec2(), view.depthOf(point)), point, 1e-9);
        });
    }
};

SIGHTLINE_TEST(CameraVectorsTest)

} // namespace sightline::test

#include "vectors_test.moc"
