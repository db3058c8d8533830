#include "core/io/files.h"
#include "tests/support/test.h"

namespace sightline::test {

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void byteOrderMarksAreNotText() {
        QCOMPARE(decodeText("\xEF\xBB\xBF\xC3\xA9"), "é");
        QCOMPARE(decodeText(std::string_view("\xFF\xFE\xE9\x00", 4)), "é");
    }

    void uncommittedOutputLeavesNothing() {
        const Scratch scratch;
        const auto existing = scratch.write("kept.txt", "old");
        {
            OutputFiles output;
            output.write(existing, "new");
            output.write(scratch.path("a/b/c.txt"), "new");
        }
        QCOMPARE(readText(existing), "old");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
    }

    void filesSetAsideAreKept() {
        const Scratch scratch;
        scratch.write("rigs.txt.old", "first");
        OutputFiles output;
        output.setAside(scratch.write("rigs.txt", "second"));
        output.commit();
        QVERIFY(!std::filesystem::exists(scratch.path("rigs.txt")));
        QCOMPARE(readText(scratch.path("rigs.txt.old")), "first");
        QCOMPARE(readText(scratch.path("rigs.txt.old.old")), "second");
    }

    void failuresNameTheFile() {
        const Scratch scratch;
        VERIFY_CONTAINS(errorOf([&] { readText(scratch.path("absent.obj")); }), "absent.obj: cannot be opened");
        VERIFY_CONTAINS(errorOf([&] { readText(scratch.path()); }), "is a folder");
        VERIFY_CONTAINS(errorOf([&] { writeFile(scratch.path("no/folder.txt"), "x"); }),
                        "folder.txt: cannot be written");
    }

    void namesCannotLeaveTheirFolder() {
        const std::vector<std::string> expected{"_._up", "Küche _ _Nord_", "a", "A-2", "_", "_NUL", "_rf"};
        QVERIFY(safeFileNames({"../up", "Küche / \"Nord\"", "a", "A", "", "NUL", "-rf"}) == expected);
    }
};

SIGHTLINE_TEST(FilesTest)

} // namespace sightline::test

#include "files_test.moc"
