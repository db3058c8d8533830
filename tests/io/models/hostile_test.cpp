#include "tests/io/models/model_files.h"
#include "tests/support/scene_checks.h"

#include <QBuffer>
#include <QImage>

namespace sightline::test {

/// Small files that would take all the memory, or crash a library, if they were believed.
class HostileModelsTest : public QObject {
    Q_OBJECT

    static constexpr const char* tooMany = "too many for its size";

    static void addTexturedMaterial(GltfDraft& draft, size_t view) {
        const size_t index = draft.json["images"].size();
        draft.json["images"][index]["bufferView"] = view;
        draft.json["textures"][index]["source"] = index;
        draft.json["materials"][index]["emissiveTexture"]["index"] = index;
    }

    /// About 8,000 pixels to the byte.
    static std::string flatPng(int side) {
        QImage picture(side, side, QImage::Format_Mono);
        picture.fill(0);
        QBuffer png;
        picture.save(&png, "png");
        return png.data().toStdString();
    }

    /// A rectangle of 2 by 1, as draco_encoder writes it.
    static std::string dracoRectangle() {
        return QByteArray::fromBase64(
                   "RFJBQ08CAgEBAAAABAIAAgAAAR//AREB/wAAAQAJAwAAAgEBAQAMAwEgARAfARADABSQCMD/ASAAAAAAAP8HAAAAAAAAAAAAAAAAAAAAAABACw==")
            .toStdString();
    }

    static GltfDraft dracoDraft(const std::string& compressed) {
        GltfDraft draft;
        draft.json["accessors"][0] = {{"type", "VEC3"}, {"componentType", 5126}, {"count", 4}};
        draft.primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", draft.addView(compressed)},
                                                                         {"attributes", {{"POSITION", 0}}}};
        return draft;
    }

private slots:
    void primitivesOverTheSameDataShareIt() {
        GltfDraft draft;
        draft.json["meshes"][1] = draft.json["meshes"][0];
        draft.json["meshes"][1]["primitives"][0]["material"] = 0;
        draft.json["materials"][0]["name"] = "Other";
        draft.json["nodes"][1]["mesh"] = 1;
        draft.json["scenes"][0]["nodes"][1] = 1;
        const LoadedModel model = draft.load();
        QCOMPARE(&model.geometry(0), &model.geometry(1));
        QCOMPARE(model.material(1).name, "Other");
    }

    void accessorsOverTheSameBytes() {
        GltfDraft draft;
        const size_t first = draft.add(std::string(120'000, '\0'), "VEC3", 9999);
        for (size_t i = 0; i < 5000; ++i) {
            draft.json["accessors"][first + i] = Json(draft.json["accessors"][first]);
            draft.json["meshes"][0]["primitives"][i]["attributes"]["POSITION"] = first + i;
        }
        VERIFY_CONTAINS(draft.refusal(), tooMany);
    }

    void accessorsWithoutData() {
        GltfDraft draft;
        draft.json["accessors"][1] = {{"type", "VEC3"}, {"componentType", 5126}, {"count", 999'999}};
        GltfDraft instanced = draft;
        instanced.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] = 1;
        VERIFY_CONTAINS(instanced.refusal(), tooMany);

        draft.primitive()["attributes"]["POSITION"] = 1;
        for (size_t i = 0; i < 100; ++i) {
            draft.json["meshes"][0]["weights"][i] = 1;
            draft.primitive()["targets"][i]["POSITION"] = 1;
        }
        VERIFY_CONTAINS(draft.refusal(), tooMany);
    }

    void aLongNameForManyNodes() {
        GltfDraft draft;
        draft.json["meshes"][0]["name"] = std::string(500'000, 'a');
        draft.json["nodes"] = std::vector<Json>(2000, {{"mesh", 0}});
        draft.json.erase("scenes");
        VERIFY_CONTAINS(draft.refusal(), tooMany);
    }

    void meshoptViewsOverTheSameBytes() {
        GltfDraft draft;
        const size_t first = draft.addView(std::string(100'000, '\0'));
        for (size_t i = 0; i < 100; ++i)
            draft.json["bufferViews"][first + i]["extensions"]["EXT_meshopt_compression"] = {{"buffer", first},
                                                                                             {"byteLength", 100'000},
                                                                                             {"mode", "ATTRIBUTES"},
                                                                                             {"byteStride", 64},
                                                                                             {"count", 100'000}};
        VERIFY_CONTAINS(draft.refusal(), tooMany);
    }

    void oneFlatPictureManyTimes() {
        GltfDraft draft;
        const size_t view = draft.addView(flatPng(2048));
        addTexturedMaterial(draft, view);
        QCOMPARE(draft.load().warningText(), "");
        for (int i = 0; i < 100; ++i)
            addTexturedMaterial(draft, view);
        VERIFY_CONTAINS(draft.refusal(), tooMany);
    }

    void aLongerFileMakesLittleRoomForFlatPictures() {
        const std::string png = flatPng(16384);
        GltfDraft draft;
        addTexturedMaterial(draft, draft.addView(png + std::string(60'000, '\0')));
        VERIFY_CONTAINS(draft.load().warningText(), tooMany);
        for (int i = 0; i < 5; ++i)
            addTexturedMaterial(draft, draft.addView(png + std::string(500'000, '\0')));
        VERIFY_CONTAINS(draft.refusal(), tooMany);
    }

    /// A tenth of a bit for each pixel, far less than a photo takes. It is damaged, to spare the test the decoding.
    void a16KTextureIsWithinTheLimit() {
        const Scratch scratch;
        GltfDraft draft;
        addTexturedMaterial(draft, 0);
        draft.json["images"][0] = {{"uri", "a.png"}};
        scratch.write("a.png", flatPng(16384).substr(0, 100) + std::string(16384 * 16384 / 80, '\0'));
        VERIFY_CONTAINS(LoadedModel(scratch.write("a.gltf", draft.json.dump())).warningText(), "damaged");
    }

    void materialLibrariesShareOneLimit() {
        const Scratch scratch;
        scratch.write("small.png", flatPng(4096));
        scratch.write("large.png", flatPng(12500));
        scratch.write("a.mtl", "newmtl a\nmap_Kd small.png\n");
        scratch.write("b.mtl", "newmtl b\nmap_Kd large.png\n");
        const LoadedModel model(scratch.write(
            "a.obj", "mtllib a.mtl b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 3 2 1\n"));
        QVERIFY(model.material(0).colorMap.image);
        VERIFY_CONTAINS(model.warningText(), tooMany);
    }

    void flatPicturesInASceneFile() {
        const std::string png = QByteArray::fromStdString(flatPng(4096)).toBase64().toStdString();
        Json json{{"format", "sightline-scene"}, {"version", 1}};
        for (int i = 0; i < 100; ++i)
            json["images"][std::to_string(i)]["base64"] = png;
        const Scratch scratch;
        VERIFY_CONTAINS(errorOf([&] { openedFile(scratch.write("a.sightline", json.dump())); }), tooMany);
    }

    void aPictureThatIsOnlyAHeader() {
        GltfDraft draft;
        addTexturedMaterial(draft, draft.addView("P6\n16000 16000\n255\n"));
        VERIFY_CONTAINS(draft.load().warningText(), tooMany);
    }

    /// Qt's reader would allocate the picture while it looks for one.
    void aGifWithoutItsSignature() {
        GltfDraft draft;
        const std::string size = bytesOf<uint16_t>({10'000, 10'000});
        addTexturedMaterial(
            draft, draft.addView("NOTGIF" + size + std::string("\0\0\0,\0\0\0\0", 8) + size + std::string(9, '\2')));
        VERIFY_CONTAINS(draft.load().warningText(), "not a PNG");
    }

    void materialsShareThePicturesMadeForThem() {
        const Scratch scratch;
        scratch.write("red.png", plainPicture(0xffff0000));
        scratch.write("grey.png", plainPicture(0xff808080));
        scratch.write("a.mtl", "newmtl a\nmap_Kd red.png\nmap_d grey.png\nnewmtl b\nmap_Kd red.png\nmap_d grey.png\n");
        const LoadedModel model(
            scratch.write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 3 2 1\n"));
        QCOMPARE(model.material(0).colorMap.image->rgba[3], 128);
        QCOMPARE(model.material(0).colorMap.image, model.material(1).colorMap.image);
    }

    void damagedDracoIsOnlyAnError() {
        const std::string good = dracoRectangle();
        VERIFY_CLOSE(dracoDraft(good).load().area, 2, 1e-2);
        VERIFY_CONTAINS(dracoDraft(good.substr(0, 30)).refusal(), "Draco data is damaged");
        // The header of a plain mesh, then counts of 200 million faces and 4 points.
        const std::string claim =
            good.substr(0, 8) + std::string("\0\0\0\x80\x84\xaf\x5f\4\0", 9) + std::string(50, '\1');
        VERIFY_CONTAINS(dracoDraft(claim).refusal(), "damaged");
    }
};

SIGHTLINE_TEST(HostileModelsTest)

} // namespace sightline::test

#include "hostile_test.moc"
