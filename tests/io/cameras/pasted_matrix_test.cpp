#include "core/io/cameras/pasted_matrix.h"
#include "tests/support/test.h"

namespace sightline::test {

class PastedMatrixTest : public QObject {
    Q_OBJECT

    /// A quarter turn to the left, at (1.5, 2, -3).
    const Pose m_turned{{1.5, 2, -3}, {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}};

private slots:
    void spellings_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("transposed");
        const auto add = [](const char* name, const char* text, bool transposed = false) {
            QTest::newRow(name) << QString(text) << transposed;
        };
        add("plain", "0 0 1 1.5\n0 1 0 2\n-1 0 0 -3\n0 0 0 1");
        add("three rows", "0 0 1 1.5\r\n0 1 0 2\r\n−1 0 0 −3");
        add("numpy",
            "T_1 = np.array([[ 0. , 0., 1., 1.5e+00],\n [0., 1., 0., 2.],  # row 2\n [-1., -0., 0., -3.],\n [0., 0., 0., 1.]], dtype=float32)");
        add("reshaped", "np.array([0,0,1,1.5,0,1,0,2,-1,0,0,-3,0,0,0,np.float64(1.0)]).reshape(4, 4)");
        add("torch", "tensor([[0, 0, 1, 1.5], [0, 1, 0, 2], [-1, 0, 0, -3]], device='cuda:0', dtype=torch.float64)");
        add("glm",
            "mat4x4((0.000000, 0.000000, -1.000000, 0.000000), (0, 1, 0, 0), (1, 0, 0, 0), (1.500000, 2, -3, 1))",
            true);
        add("c",
            "float m[4][4] = {{0.0f, 0.f, 1.0f, 1.5f}, /* 2 */ {.0f, 1, 0, 2}, {-1.0f, 0, 0, -3.0F}, {0, 0, 0, 1}}; // 16");
        add("eigen", "Eigen::Matrix<double, 4, 4> m; m << 0, 0, 1, 1.5, 0, 1, 0, 2, -1, 0, 0, -3, 0, 0, 0, 1;");
        add("three.js", "Matrix4 {elements: [0,0,-1,0,0,1,0,0,1,0,0,0,1.5,2,-3,1]}", true);
        add("console", "(16) [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1.5, 2, -3, 1]", true);
        add("blender", "<Matrix 4x4 ( 0.0000, 0.0000, 1.0000,  1.5000)\n(0, 1, 0, 2)\n(-1, 0, 0, -3)\n(0, 0, 0, 1)>");
        add("blender repr",
            "Matrix(((0.0, 0.0, 1.0, 1.5), (0.0, 1.0, 0.0, 2.0), (-1.0, 0.0, 0.0, -3.0), (0.0, 0.0, 0.0, 1.0)))");
        add("matlab", "[0 0 1 1.5; 0 1 0 2; -1 0 0 -3; 0 0 0 1]");
        add("matlab factor", "1.0e+03 *\n0 0 0.001 0.0015\n0 0.001 0 0.002\n-0.001 0 0 -0.003\n0 0 0 0.001");
        add("spreadsheet", "0\t0\t1,0\t1,5\n0\t1,0\t0\t2,0\n-1\t0\t0\t-3");
        add("opencv",
            "T: !!opencv-matrix\n rows: 3\n cols: 4\n dt: d\n data: [ 0., 0., 1., 1.5, 0., 1., 0., 2., -1., 0., 0., -3. ]");
        add("latex", "\\begin{bmatrix} 0&0&1&1.5 \\\\ 0&1&0&2 \\\\ -1&0&0&-3 \\\\ 0&0&0&1 \\end{bmatrix}");
        add("word processor", "0 0 1 1.5\n0 1 0 2\n–1 0 0 –3");
        add("yaml", "T:\n- - 0\n  - 0\n  - 1\n  - 1.5\n- - 0\n  - 1\n  - 0\n  - 2\n- - -1\n  - 0\n  - 0\n  - -3\n");
        add("spaced minus", "0 0 1 1.5\n0 1 0 2\n- 1 0 0 - 3");
        add("gdb", "$12 = {{0, 0, 1, 1.5}, {0, 1, 0, 2}, {-1, 0, 0, -3}, {0, 0, 0, 1}}");
        add("lldb", "[0] = (x = 0, y = 0, z = -1)\n[1] = (0, 1, 0)\n[2] = (1, 0, 0)\n[3] = (1.5, 2, -3)", true);
        add("row vectors", "0 0 -1\n0 1 0\n1 0 0\n1.5 2 -3", true);
        add("labels",
            "M11:0 M12:0 M13:-1 M14:0 M21:0 M22:1 M23:0 M24:0 M31:1 M32:0 M33:0 M34:0 M41:1.5 M42:2 M43:-3 M44:1",
            true);
    }

    void spellings() {
        QFETCH(QString, text);
        QFETCH(bool, transposed);
        const PastedMatrix pasted = PastedMatrix::parse(text.toStdString());
        VERIFY_CLOSE(pasted.asCameraMatrix().worldMatrix(), m_turned.worldMatrix(), 1e-12);
        QCOMPARE(pasted.transposed, transposed);
        QCOMPARE(pasted.findings().size(), transposed ? 1U : 0U);
    }

    void aViewMatrixIsInverted() {
        VERIFY_CLOSE(PastedMatrix::parse("0 0 -1 -3  0 1 0 -2  1 0 0 -1.5").asViewMatrix().worldMatrix(),
                     m_turned.worldMatrix(), 1e-12);
        VERIFY_CLOSE(
            PastedMatrix::parse("0 0 -1 -3  0 -1 0 2  -1 0 0 1.5").asViewMatrix(CameraAxes::OpenCv).worldMatrix(),
            m_turned.worldMatrix(), 1e-12);
    }

    void oddMatricesAreDiagnosedAndMended() {
        const PastedMatrix scaled = PastedMatrix::parse("0 0 4 1.5  0 3 0 2  -2 0 0 -3  0 0 0 1");
        VERIFY_CONTAINS(scaled.findings().at(0).c_str(), "Scaled: its axes are 2, 3 and 4 long");
        VERIFY_CLOSE(scaled.asCameraMatrix().worldMatrix(), m_turned.worldMatrix(), 1e-12);
        const PastedMatrix mirrored = PastedMatrix::parse("0 0 1 1.5  0 1 0 2  1 0 0 -3  0 0 0 1");
        VERIFY_CONTAINS(mirrored.findings().at(0).c_str(), "Mirrored");
        VERIFY_CLOSE(mirrored.asCameraMatrix().worldMatrix(), m_turned.worldMatrix(), 1e-12);
        VERIFY_CLOSE(mirrored.asCameraMatrix(CameraAxes::LeftHanded).front(), glm::dvec3(1, 0, 0), 1e-12);
        QVERIFY(PastedMatrix::parse("1 0.5 0 0  0 1 0 0  0 0 1 0  0 0 0 1").sheared);
        QVERIFY(PastedMatrix::parse("1,0,0;0,1,0;0,0,1").rotationOnly);
        QVERIFY(PastedMatrix::parse("0.71 0 0.71 1  0 1 0 2  -0.71 0 0.71 3").findings().empty());
    }

    void whatHoldsNoPoseIsRefused() {
        const auto errorIn = [](const char* text) { return errorOf([&] { PastedMatrix::parse(text); }); };
        VERIFY_CONTAINS(errorIn("1 2 3 4 5"), "found 5");
        VERIFY_CONTAINS(errorIn("1 0 0 0  0 1 0 NaN  0 0 1 0  0 0 0 1"), "number 8 is NaN");
        VERIFY_CONTAINS(errorIn("1 0 0 0  0 1 0 0  0 0 -1.002 -0.2  0 0 -1 0"), "holds a projection");
        VERIFY_CONTAINS(errorIn("1 0 0 0  0 1 0 0  0 0 0 0  0 0 0 1"), "cannot be inverted");
    }
};

SIGHTLINE_TEST(PastedMatrixTest)

} // namespace sightline::test

#include "pasted_matrix_test.moc"
