#include "core/io/files.h"
#include "tests/io/cameras/camera_files.h"
#include "tests/support/rendered.h"

#include <QImage>

namespace sightline::test {

/// What output may replace or remove, and what it must spare.
class ReplacingTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;

    /// A word that starts with @ is a path in the scratch folder.
    Outcome run(const QString& command) const {
        QStringList words = command.split(' ');
        for (QString& word : words)
            if (word.startsWith('@'))
                word = toQt(path(word.mid(1).toStdString()));
        return runSightline(words);
    }

    std::filesystem::path path(std::string_view name) const { return m_scratch->path(name); }
    std::string bytesOf(std::string_view name) const { return std::string(MappedFile(path(name)).bytes()); }

    void writePicture(std::string_view name) const {
        QImage image(2, 2, QImage::Format_RGB32);
        image.fill(Qt::red);
        image.save(toQt(m_scratch->write(name, "")));
    }

    /// As COLMAP writes one.
    void writeReconstruction() const {
        m_scratch->write("proj/sparse/0/cameras.txt", "# Camera list\n3 PINHOLE 8 8 8 8 4 4\n");
        m_scratch->write("proj/sparse/0/images.txt", "# Image list\n5 1 0 0 0 0 0 2 3 a.png\n4 4 7\n");
        m_scratch->write("proj/sparse/0/points3D.txt", "# 3D point list\n7 0 0 0 9 9 9 0.5 5 0\n");
        writePicture("proj/images/a.png");
    }

    void verifyRefused(const QString& command, std::string_view file, const char* reason) const {
        const std::string before = bytesOf(file);
        const QStringList files = filesBelow(path(""));
        const Outcome outcome = run(command);
        QVERIFY2(outcome.status == 1 && outcome.err.contains(reason), qPrintable(command + ": " + outcome.err));
        QVERIFY(bytesOf(file) == before);
        QCOMPARE(filesBelow(path("")), files);
    }

private slots:
    void init() {
        m_scratch.emplace();
        savedScene(*m_scratch, wallAndCrate());
    }

    void noOutputReplacesAFileThatAModelNeeds() {
        m_scratch->write("m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
        m_scratch->write("m.mtl", "newmtl a\nmap_Kd maps/Front.png\n");
        writePicture("maps/Front.png");
        m_scratch->write("m.sightline", doubleQuoted("{'format': 'sightline-scene', 'version': 1, "
                                                     "'nodes': [{'id': 1, 'model': 'm.obj'}]}"));
        std::filesystem::create_directory_symlink("maps", path("linked"));
        std::filesystem::create_symlink("maps/Front.png", path("soft.png"));
        std::filesystem::create_symlink("maps/Front.png", path("soft.glb"));
        std::filesystem::create_hard_link(path("maps/Front.png"), path("hard.png"));
        for (const char* command :
             {"render @m.obj -o @maps/Front.png", "render @m.sightline -o @linked/Front.png --force",
              "render @m.obj -o @new/../maps/Front.png", "render @m.obj -o @soft.png", "render @m.obj -o @hard.png",
              "export @m.obj -o @soft.glb", "render @m.obj --cameras @scene.sightline --all -o @maps",
              "bench @m.obj --cameras @scene.sightline --size 8x8 --frames @maps"})
            verifyRefused(command, "maps/Front.png", "is the input too");
    }

    void theImporterNamesTheTexturesThatItRead() {
        writePicture("wood.png");
        m_scratch->write(
            "m.dae",
            "<COLLADA version='1.4.1'><library_images><image id='i'><init_from>wood.png</init_from></image>"
            "</library_images><library_effects><effect id='e'><profile_COMMON><technique sid='t'><lambert><diffuse>"
            "<texture texture='i' texcoord='uv'/></diffuse></lambert></technique></profile_COMMON></effect>"
            "</library_effects><library_materials><material id='m'><instance_effect url='#e'/></material>"
            "</library_materials><library_geometries><geometry id='g'><mesh><source id='p'>"
            "<float_array id='a' count='9'>0 0 0 1 0 0 0 1 0</float_array><technique_common>"
            "<accessor source='#a' count='3' stride='3'><param name='X' type='float'/><param name='Y' type='float'/>"
            "<param name='Z' type='float'/></accessor></technique_common></source><vertices id='v'>"
            "<input semantic='POSITION' source='#p'/></vertices><triangles count='1' material='m'>"
            "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles></mesh></geometry>"
            "</library_geometries><library_visual_scenes><visual_scene id='s'><node id='n'><instance_geometry url='#g'/>"
            "</node></visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>");
        verifyRefused("render @m.dae -o @wood.png", "wood.png", "is the input too");
    }

    void noOutputReplacesCamerasOrPhotosThatWereRead() {
        writeReconstruction();
        const char* reason = "is the input too";
        verifyRefused("render @scene.sightline --cameras @proj --all -o @proj/images", "proj/images/a.png", reason);
        verifyRefused("cameras convert @proj @proj/images/a.png --to tum --force", "proj/images/a.png", reason);
        verifyRefused("cameras convert @proj @proj/sparse/0 --to colmap-bin --force", "proj/images/a.png", reason);
        QCOMPARE(run("cameras convert @proj @lens.yml --to opencv").status, 0);
        m_scratch->write("poses.txt", "0 1 2 3 0 0 0 1\n");
        verifyRefused("cameras convert @poses.txt @lens.yml --to opencv --intrinsics @lens.yml", "lens.yml", reason);
    }

    void aReconstructionIsReplacedOnlyByForce() {
        for (const QString command : {"dataset @scene.sightline -o @proj --to colmap --size 8x8 --shard 2/3",
                                      "dataset @scene.sightline -o @proj --to colmap --size 8x8",
                                      "cameras convert @scene.sightline @proj/sparse/0 --to colmap --size 8x8",
                                      "cameras convert @scene.sightline @proj/sparse/0 --to colmap-bin --size 8x8"}) {
            writeReconstruction();
            verifyRefused(command, "proj/sparse/0/images.txt", "--force");
            QCOMPARE(run(command + " --force").status, 0);
            QCOMPARE(run(command).status, command.contains("--shard") ? 1 : 0);
        }
    }

    void aBinaryModelOfPosesAloneIsNotTakenForOurOwn() {
        const QString command = "cameras convert @scene.sightline @poses --to colmap-bin --size 8x8";
        for (int time = 0; time < 2; ++time) { // The same poses are written again, even without a record.
            QCOMPARE(run(command).status, 0);
            QVERIFY(std::filesystem::remove(path("poses/.sightline-output")));
        }
        verifyRefused(command + " --path Slide --fps 1", "poses/images.bin", "--force");
    }

    void aCaptureIsReplacedOnlyByForce() {
        const QString command = "dataset @scene.sightline -o @set --to nerfstudio --size 8x8";
        writePicture("set/images/Front.png");
        verifyRefused(command, "set/images/Front.png", "--force");
        std::filesystem::remove(path("set/images/Front.png"));
        m_scratch->write("set/transforms.json", doubleQuoted("{'fl_x': 9, 'frames': []}"));
        verifyRefused(command, "set/transforms.json", "--force");
        QCOMPARE(run(command + " --force").status, 0);
        QCOMPARE(run(command).status, 0);
    }

    void everyFormatReplacesItsOwnOutput() {
        CameraFiles files;
        files.hints.size = {8, 8};
        for (const CameraFormatName& format : cameraFormatNames())
            for (int time = 0; time < 2; ++time)
                QCOMPARE(errorOf([&] { files.save(wallAndCrate(), format.key, format.key); }), "");
    }

    void aDataSetIsExactlyWhatWasAskedFor() {
        const QString command = "dataset @scene.sightline -o @set --size 8x8 ";
        QCOMPARE(run(command + "--to nerfstudio --dome 4").status, 0);
        m_scratch->write("set/images/0009.png", "mine");
        m_scratch->write("set/images/0004.png", "retouched");
        const Outcome outcome = run(command + "--to colmap --dome 1");
        VERIFY_CONTAINS(outcome.err, "removed: 11");
        QCOMPARE(filesBelow(path("set")),
                 QStringList({"depth/0001.npy", "images/0001.png", "images/0004.png", "images/0009.png",
                              "sparse/0/cameras.txt", "sparse/0/images.txt", "sparse/0/points3D.txt"}));
    }

    void framesOfALongerRunGoButOtherOutputStays() {
        const QString command = "render @scene.sightline --size 8x8 -o @out";
        for (const char* rest :
             {" --path Slide --fps 4", "/hero.png", " --path Slide --fps 1 --pass depth --format npy",
              " --path Slide --fps 1 --shard 2/2", " --path Slide --fps 1 --shard 1/2"})
            QCOMPARE(run(command + rest).status, 0);
        QCOMPARE(filesBelow(path("out")), QStringList({"0001.npy", "0001.png", "0002.npy", "0002.png", "hero.png"}));
    }
};

SIGHTLINE_TEST(ReplacingTest)

} // namespace sightline::test

#include "replacing_test.moc"
