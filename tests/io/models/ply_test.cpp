#include "tests/io/models/model_files.h"

#include <algorithm>

namespace sightline::test {

class PlyTest : public QObject {
    Q_OBJECT

    static std::string ply(const std::string& format, const std::string& declarations, const std::string& data) {
        return "ply\nformat " + format + " 1.0\n" + declarations + "end_header\n" + data;
    }
    static std::string vertices(const std::string& count, const std::string& type = "float") {
        return "element vertex " + count + "\nproperty " + type + " x\nproperty " + type + " y\nproperty " + type +
               " z\n";
    }
    static std::string faces(int count) {
        return "element face " + std::to_string(count) + "\nproperty list uchar int vertex_indices\n";
    }
    template <typename T>
    static std::string bigEndian(std::initializer_list<T> values) {
        std::string bytes = bytesOf(values);
        for (auto at = bytes.begin(); at != bytes.end(); at += sizeof(T))
            std::reverse(at, at + sizeof(T));
        return bytes;
    }

    const std::string m_square = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n";
    const std::string m_binarySquare = bytesOf<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});

private slots:
    void textWithAnyLineEnding() {
        const QString clean = QString::fromStdString(
            ply("ascii", "comment\u00a0pasted\n" + vertices("4") + faces(1), m_square + "4 0 1 2 3\n"));
        for (const char* ending : {"\n", "\r\n", "\r", " \t\n\n"}) {
            const LoadedModel model("a.PLY", "\xef\xbb\xbf" + QString(clean).replace("\n", ending).toStdString());
            QCOMPARE(model.area, 1.0);
            QCOMPARE(model.geometry().normals.at(0), glm::vec3(0, 0, 1));
        }
    }

    void bigEndianDoublesInAnyOrderAtMapCoordinates() {
        const std::string header =
            faces(1) +
            "element vertex 3\nproperty double z\nproperty double quality\nproperty float64 x\nproperty double y\n";
        const std::string data =
            "\3" + bigEndian<int>({0, 1, 2}) +
            bigEndian<double>({100, 7, 500000, 5400000, 100, 7, 500000.05, 5400000, 100, 7, 500000, 5400000.05});
        const LoadedModel model("a.ply", ply("binary_big_endian", header, data));
        VERIFY_CLOSE(model.bounds.min, glm::dvec3(500000, 5400000, 100), 1e-8);
        VERIFY_CLOSE(model.bounds.max, glm::dvec3(500000.05, 5400000.05, 100), 1e-8);
    }

    void facesOfMixedSizes() {
        const std::string data = m_binarySquare + "\3" + bytesOf<int>({0, 1, 2}) + "\4" + bytesOf<int>({0, 1, 2, 3});
        QCOMPARE(LoadedModel("a.ply", ply("binary_little_endian", vertices("4") + faces(2), data)).area, 1.5);
    }

    void cloudsNeedNoFaces() {
        for (const std::string& rest : {std::string(), faces(0)})
            QCOMPARE(
                LoadedModel("a.ply", ply("binary_little_endian", vertices("4") + rest, m_binarySquare)).counts.points,
                4U);
        const LoadedModel holed("a.ply", ply("ascii", vertices("5"), "nan nan nan\n" + m_square));
        QCOMPARE(holed.counts.points, 4U);
        VERIFY_CONTAINS(holed.warningText(), "NaN");
    }

    void colorsOfAnyType() {
        for (const auto& [type, values] :
             {std::pair("uchar", "255 51 0"), {"float", "1 0.2 0"}, {"ushort", "65535 13107 0"}}) {
            const QString colors = QString("property %1 red\nproperty %1 green\nproperty %1 blue\n").arg(type);
            const LoadedModel model("a.ply",
                                    ply("ascii", vertices("1") + colors.toStdString(), std::string("0 0 0 ") + values));
            QCOMPARE(model.geometry().colors.at(0), glm::u8vec4(255, 51, 0, 255));
            QCOMPARE(model.material().color, glm::vec4(1));
        }
    }

    void edgesStripsAndTextures() {
        const std::string edges = "element edge 2\nproperty int vertex1\nproperty int vertex2\n";
        QCOMPARE(LoadedModel("a.ply", ply("ascii", vertices("4") + edges, m_square + "0 1\n1 2\n")).counts.lines, 2U);
        const std::string strips = "element tristrips 1\nproperty list int int vertex_indices\n";
        QCOMPARE(LoadedModel("a.ply", ply("ascii", vertices("4") + strips, m_square + "8 0 1 3 2 -1 0 1 2\n")).area,
                 1.5);

        const Scratch scratch;
        scratch.write("red tex.png", plainPicture(0xffff0000));
        const std::string header =
            "comment TextureFile red tex.png\n" + vertices("4") + faces(1) + "property list uchar float texcoord\n";
        const LoadedModel model(scratch.write("a.ply", ply("ascii", header, m_square + "3 0 1 2 6 0 0 1 0.25 1 1\n")));
        QVERIFY(model.material().colorMap.image);
        QCOMPARE(model.geometry().uvs[0].at(1), glm::vec2(1, 0.75));
    }

    void eachFaceHasTheTextureOfItsNumber() {
        const LoadedModel model(sourcePath("tests/fixtures/models/two-textures/m.ply"));
        QCOMPARE(model.warningText(), "");
        QCOMPARE(model.corners.at(1), glm::dvec3(1, -1, 0));
        QCOMPARE(model.material(0).colorMap.image->rgba[0], 255);
        QCOMPARE(model.corners.at(5), glm::dvec3(-1, 1, 0));
        QCOMPARE(model.material(1).colorMap.image->rgba[2], 255);
    }

    void edgesBesideFacesAreKept() {
        const std::string edges = "element edge 1\nproperty int vertex1\nproperty int vertex2\n";
        const LoadedModel model("a.ply", ply("ascii", vertices("4") + faces(1) + edges, m_square + "3 0 1 2\n0 3\n"));
        QVERIFY(model.counts.triangles == 1 && model.counts.lines == 1);
    }

    void aStrayPointAtZeroCostsNoDetail() {
        const LoadedModel model("a.ply", ply("ascii", vertices("3"), "0 0 0\n0 5400000.1 0\n0 5400001.3 0\n"));
        VERIFY_CLOSE(model.bounds.max.y, 5400001.3, 1e-6);
    }

    void badFilesAreRefused() {
        const auto text = [](const std::string& header, const std::string& data) {
            return refusalOf("a.ply", ply("ascii", header, data));
        };
        VERIFY_CONTAINS(text(vertices("4000000000"), m_square), "the limit is");
        VERIFY_CONTAINS(text(vertices("-1"), m_square), "line 3");
        VERIFY_CONTAINS(text(vertices("5"), m_square), "counts 5 rows, but it holds 4");
        VERIFY_CONTAINS(text(vertices("3") + faces(1), m_square + "3 0 1 2\n"), "a count is wrong (vertex 3, face 1)");
        VERIFY_CONTAINS(text(vertices("1"), "0\u00a00 0\n"), "line 8: has a no-break space");
        VERIFY_CONTAINS(text(vertices("3") + faces(2), m_square + "3 0 1 2\n"), "line 13");
        VERIFY_CONTAINS(text(vertices("4") + faces(1), m_square + "3 0 1 4\n"), "index 4 is out of range");
        VERIFY_CONTAINS(text(vertices("4") + faces(1), m_square + "4 0 1 2 -1\n"), "index -1 is out of range");
        VERIFY_CONTAINS(text(vertices("3") + faces(1), "0 0 0\n1 nan 0\n0 1 0\n3 0 1 2\n"),
                        "vertex 1: its position is NaN");
        VERIFY_CONTAINS(text(vertices("4", "real"), m_square), "found \"real\"");
        VERIFY_CONTAINS(refusalOf("a.ply", ply("binary_little_endian", vertices("400000000"), m_binarySquare)),
                        "cut short");
    }

    void everyTruncationIsRefused() {
        const std::string file =
            ply("binary_little_endian", vertices("4") + faces(1), m_binarySquare + "\3" + bytesOf<int>({0, 1, 2}));
        for (size_t size = 0; size < file.size(); ++size)
            VERIFY_CONTAINS(refusalOf("a.ply", file.substr(0, size)), "a.ply: ");
    }
};

SIGHTLINE_TEST(PlyTest)

} // namespace sightline::test

#include "ply_test.moc"
