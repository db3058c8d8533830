#include "tests/io/models/model_files.h"

namespace sightline::test {

class StlTest : public QObject {
    Q_OBJECT

    static std::string binary(uint32_t claimed, float x = 2) {
        const std::string facet = bytesOf<float>({0, 0, 1, 0, 0, 0, x, 0, 0, 0, 1, 0}) + std::string(2, '\0');
        return std::string("solid part").append(70, ' ') + bytesOf({claimed}) + facet + facet;
    }

    const QString m_text = "solid vertex\n facet normal 0 0 1\n  outer loop\n   vertex 0 0 0\n   vertex 2.0E+00 0 0\n"
                           "   vertex 0 1 0\n  endloop\n endfacet\nendsolid vertex\n";

private slots:
    void aBinaryHeaderMayStartWithSolid() {
        const LoadedModel model("a.stl", binary(2));
        QCOMPARE(model.area, 2.0);
        QCOMPARE(model.scene.up, zUp);
        VERIFY_CONTAINS(refusalOf("a.stl", binary(2).substr(0, 150)), "cut short");
    }

    void facetsMayHaveColours() {
        const auto colorsOf = [](const std::string& header, uint16_t first, uint16_t second) {
            const std::string bytes = binary(2)
                                          .replace(0, header.size(), header)
                                          .replace(132, 2, bytesOf({first}))
                                          .replace(182, 2, bytesOf({second}));
            return LoadedModel("a.stl", bytes).geometry().colors;
        };
        QCOMPARE(colorsOf("VCG", 0x801f, 0xfc00).at(0), glm::u8vec4(0, 0, 255, 255));
        const auto magics = colorsOf("COLOR=\x10\x20\x30\x40", 0x001f, 0x8000);
        QCOMPARE(magics.at(2), glm::u8vec4(255, 0, 0, 255));
        QCOMPARE(magics.at(3), glm::u8vec4(0x10, 0x20, 0x30, 255));
        QVERIFY(colorsOf("", 0x2020, 0x2020).empty() && colorsOf("", 0xffff, 0xffff).empty());
    }

    void textInAnyCaseAndLineEnding() {
        for (const QString& text :
             {m_text, m_text.toUpper(), QString(m_text).replace('\n', '\r'), QChar(0xfeff) + m_text})
            QCOMPARE(LoadedModel("A.STL", text.toStdString()).area, 1.0);
        QCOMPARE(LoadedModel("a.stl", m_text.repeated(20000).toStdString()).area, 20000.0);
    }

    void badFilesAreRefused() {
        VERIFY_CONTAINS(refusalOf("a.stl", binary(4'000'000'000)), "cut short");
        VERIFY_CONTAINS(refusalOf("a.stl", binary(1)), "counts 1 triangles, but it holds 2");
        VERIFY_CONTAINS(refusalOf("a.stl", binary(2, NAN)), "NaN");
        VERIFY_CONTAINS(refusalOf("a.stl", m_text.left(m_text.indexOf("endloop")).toStdString()), "cut short");
        VERIFY_CONTAINS(refusalOf("a.stl", QString(m_text).remove("vertex 0 0 0").toStdString()), "line 8");
        VERIFY_CONTAINS(refusalOf("a.stl", QString(m_text).replace(' ', QChar(0xa0)).toStdString()),
                        "line 2: has a no-break space");
    }
};

SIGHTLINE_TEST(StlTest)

} // namespace sightline::test

#include "stl_test.moc"
