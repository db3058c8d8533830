#include "core/io/files.h"
#include "core/io/models/model_formats.h"
#include "core/support/text.h"
#include "tests/io/models/model_files.h"

#include <algorithm>
#include <fstream>
#include <thread>

namespace sightline::test {

class MappedFileTest : public QObject {
    Q_OBJECT

    /// In place, as `cp` writes.
    static void overwrite(const std::filesystem::path& path, const std::string& bytes, std::ios::openmode mode) {
        std::ofstream(path, std::ios::binary | mode).write(bytes.data(), std::ssize(bytes));
    }

    /// A strip of triangles and quads, all at one height.
    static std::string stripAt(const std::string& extension, int height) {
        constexpr int count = 20'000;
        const bool isObj = extension == ".obj";
        std::string bytes = isObj ? ""
                                  : "ply\nformat binary_little_endian 1.0\nelement vertex 20000\nproperty int x\n"
                                    "property int y\nproperty int z\nelement face 19990\n"
                                    "property list uchar int vertex_indices\nend_header\n";
        for (int i = 0; i < count; ++i)
            bytes += isObj ? QString("v %1 %2 %3\n").arg(i / 2).arg(i % 2).arg(height).toStdString()
                           : bytesOf({i / 2, i % 2, height});
        for (int i = 1; i <= count - 10; ++i)
            bytes += isObj                   ? QString("f %1 %2 %3\n").arg(i).arg(i + 1).arg(i + 2).toStdString()
                     : (i + height) % 2 == 0 ? "\3" + bytesOf({i, i + 1, i + 2})
                                             : "\4" + bytesOf({i, i + 1, i + 3, i + 2});
        return height == 1 || !isObj ? bytes : "vt 0 0\nvt 0 1\n" + bytes;
    }

private slots:
    void aFileCutShortIsAnErrorAndNoCrash() {
        const Scratch scratch;
        const auto path = scratch.write("a.txt", std::string(1 << 20, 'a'));
        VERIFY_CONTAINS(errorOf([&] {
                            MappedFile(path).read([&](std::string_view bytes) {
                                overwrite(path, "b", std::ios::trunc);
                                return std::ranges::count(bytes, 'a');
                            });
                        }),
                        "a.txt: changed while it was being read");
        QCOMPARE(readText(path), "b");
    }

    void aChangeIsNamedRatherThanWhatItBroke() {
        const Scratch scratch;
        const auto path = scratch.write("a.txt", "old");
        const auto written = std::filesystem::last_write_time(path);
        QTest::qSleep(20); // File times tick coarsely.
        VERIFY_CONTAINS(errorOf([&] {
                            MappedFile(path).read([&](std::string_view) -> int {
                                overwrite(path, "new", std::ios::in);
                                std::filesystem::last_write_time(path, written);
                                throw Error("is damaged");
                            });
                        }),
                        "changed while");
    }

    void aModelThatIsWrittenOverIsOldOrNewOrRefused() {
        for (const std::string extension : {".obj", ".ply"}) {
            const Scratch scratch;
            const std::string next = stripAt(extension, 2);
            for (const auto mode : {std::ios::trunc, std::ios::in}) {
                for (const double fraction : {0.0, 0.1, 0.3, 0.6}) {
                    const auto path = scratch.write("a" + extension, stripAt(extension, 1));
                    QTest::qSleep(10);
                    Warnings warnings;
                    Progress progress;
                    Scene scene;
                    const std::jthread writer([&](const std::stop_token& stop) {
                        while (progress.fraction() <= fraction && !stop.stop_requested())
                            std::this_thread::yield();
                        overwrite(path, next, mode);
                    });
                    if (const QString error = errorOf([&] { scene = readModel(path, warnings, progress); });
                        !error.isEmpty())
                        VERIFY_CONTAINS(error, "changed while");
                    else
                        QCOMPARE(flatten(scene)->bounds.size().z, 0.0);
                }
            }
        }
    }

    void namesThatAreNotUtf8Open() {
#ifndef Q_OS_LINUX
        QSKIP("only Linux allows such names");
#endif
        const Scratch scratch;
        const std::filesystem::path folder = scratch.path() / "caf\xe9";
        std::filesystem::create_directories(folder / "t\xfc");
        overwrite(folder / "t\xfc/r\xf6t.png", plainPicture(0xffff0000), std::ios::trunc);
        overwrite(folder / "grün.png", plainPicture(0xff00ff00), std::ios::trunc);
        overwrite(folder / "\xe4.mtl", "newmtl a\nmap_Kd T\xfc\\r\xf6t.png\nmap_Ke gr\xfcn.png\n", std::ios::trunc);
        overwrite(folder / "\xe4.obj", "mtllib \xe4.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", std::ios::trunc);
        const LoadedModel model(folder / "\xe4.obj");
        QCOMPARE(model.warningText(), "");
        QCOMPARE(model.material().colorMap.image->rgba[0], 255);
        QCOMPARE(model.material().emissionMap.image->rgba[1], 255);
        OutputFiles output;
        output.write(folder / "\xe4.txt", "new");
        output.commit();
        QCOMPARE(readText(folder / "\xe4.txt"), "new");
        VERIFY_CONTAINS(errorOf([&] { writeFile(folder / "a.txt", ""); }), "is not UTF-8");
        std::filesystem::remove_all(folder); // Qt cannot name it.

        for (const std::filesystem::path name : {"\xe4\xff\x80.obj", "\xed\xa0\x80", "\xc0\xaf", "é€😀\xf0\x9f"})
            QVERIFY(fromQt(toQt(name)) == name);
        QCOMPARE(toUtf8("é€😀"), "é€😀");
    }
};

SIGHTLINE_TEST(MappedFileTest)

} // namespace sightline::test

#include "mapped_file_test.moc"
