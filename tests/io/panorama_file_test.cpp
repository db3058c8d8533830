#include "core/io/files.h"
#include "core/io/panorama_file.h"
#include "tests/support/test.h"

#include <QProcess>

#include <algorithm>
#include <array>
#include <cmath>

namespace sightline::test {

class PanoramaFileTest : public QObject {
    Q_OBJECT

    const Scratch m_scratch;
    const std::string m_header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
    /// Two rows of eight, as runs of red, green, blue and exponent. A value is its byte times 2^(exponent - 136).
    const std::string m_rows = std::string("\2\2\0\x08\x88\x80\x88\x40\x88\x20\x88\x81", 12) +
                               std::string("\2\2\0\x08\x88\x80\x88\x80\x88\x80\x88\x8b", 12);

    QString refusal(const std::string& bytes) const {
        return errorOf([&] { readPanorama(m_scratch.write("bad.hdr", bytes)); });
    }

private slots:
    void radianceHasItsTopRowFirst() {
        const auto path = m_scratch.write("a.hdr", m_header + "-Y 2 +X 8\n" + m_rows);
        const Panorama panorama = readPanorama(path);
        QCOMPARE(panorama.size, glm::ivec2(8, 2));
        QCOMPARE(panorama.texel(7, 0), glm::vec3(1, 0.5, 0.25));
        QCOMPARE(panorama.texel(0, 1), glm::vec3(1024));
        QVERIFY(panorama.path == path);
    }

    void ffmpegReadsOurExrAndWeReadIts() {
        const std::vector<glm::vec3> texels{{1, 0.5, 0.25}, {1024, 0, 3}, {0.125, 2, 8}, {5, 6, 7}};
        const auto ours = m_scratch.write("ours.exr", exrOf({2, 2}, texels));
        const auto raw = m_scratch.path("planes.raw");
        const auto theirs = m_scratch.path("theirs.exr");
        QCOMPARE(QProcess::execute("ffmpeg", {"-v", "error", "-i", toQt(ours), "-f", "rawvideo", "-pix_fmt",
                                              "gbrpf32le", toQt(raw), "-format", "half", toQt(theirs)}),
                 0);
        const std::array<float, 12> planes{0.5, 0, 2, 6, 0.25, 3, 8, 7, 1, 1024, 0.125, 5};
        QVERIFY(MappedFile(raw).bytes() == std::string_view(reinterpret_cast<const char*>(&planes), sizeof planes));
        QVERIFY(readPanorama(theirs).texels == texels);
    }

    void whatIsNoLightIsMended() {
        const std::vector<glm::vec3> texels{{NAN, -1, 2}, {INFINITY, -INFINITY, 0}};
        const Panorama panorama = readPanorama(m_scratch.write("a.exr", exrOf({2, 1}, texels)));
        QVERIFY(panorama.texels == std::vector<glm::vec3>({{0, 0, 2}, {65504, 0, 0}}));
    }

    void badFilesAreRefused() {
        VERIFY_CONTAINS(refusal("\x89PNG"), "bad.hdr: is not an HDR or EXR picture");
        VERIFY_CONTAINS(refusal(m_header + "-Y 2 +X 20000\n" + m_rows), "the limit is 16384");
        VERIFY_CONTAINS(refusal(m_header + "-Y 16000 +X 16000\n" + m_rows), "too many for its size");
        VERIFY_CONTAINS(refusal(std::string("v/1\1\2\0\0\0name\0type\0\xff\xff\xff\x7f", 22)), "bad.hdr: is damaged");
        for (const std::string& file :
             {m_header + "-Y 2 +X 8\n" + m_rows, m_header + "-Y 1 +X 2\n" + std::string(8, '\x80'),
              exrOf({2, 1}, std::vector(2, glm::vec3(1)))})
            for (size_t size = 0; size < file.size(); ++size)
                VERIFY_CONTAINS(refusal(file.substr(0, size)), "bad.hdr: ");
    }

    void aPublicPanoramaHasASun() {
        SKIP_WITHOUT_PUBLIC_DATA();
        const Panorama panorama = readPanorama(publicData("hdri/rooitou_park_1k.hdr"));
        QCOMPARE(panorama.size, glm::ivec2(1024, 512));
        QVERIFY(std::ranges::any_of(panorama.texels, [](const glm::vec3& texel) { return texel.r > 100; }));
    }
};

SIGHTLINE_TEST(PanoramaFileTest)

} // namespace sightline::test

#include "panorama_file_test.moc"
