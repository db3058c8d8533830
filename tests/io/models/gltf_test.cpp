#include "core/camera/view.h"
#include "tests/io/models/model_files.h"

namespace sightline::test {

class GltfTest : public QObject {
    Q_OBJECT

    static void useImage(GltfDraft& draft, const Json& image) {
        draft.json["images"] = Json::array({image});
        draft.json["textures"][0]["source"] = 0;
        draft.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
        draft.primitive()["material"] = 0;
    }

private slots:
    void stripsAndFansFaceOneWay() {
        for (const auto& [mode, order] :
             {std::pair(5, bytesOf<uint8_t>({0, 1, 3, 2})), {6, bytesOf<uint8_t>({0, 1, 2, 3})}}) {
            GltfDraft draft;
            const size_t square = draft.add(bytesOf<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}), "VEC3", 4);
            const size_t indices = draft.add(order, "SCALAR", 4, 5121);
            draft.primitive() = {{"attributes", {{"POSITION", square}}}, {"indices", indices}, {"mode", mode}};
            const auto corners = draft.load().corners;
            QCOMPARE(corners.size(), 6U);
            for (const size_t i : {0, 3})
                QCOMPARE(glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]).z, 1.0);
            draft.primitive()["mode"] = mode - 3; // A loop, then an open strip.
            QCOMPARE(draft.load().counts.lines, mode == 5 ? 4U : 3U);
        }
    }

    void aTriangleListedTwiceCountsOnce() {
        GltfDraft draft;
        const size_t indices = draft.add(bytesOf<uint8_t>({0, 1, 2, 0, 2, 1, 0, 1, 2}), "SCALAR", 9, 5121);
        draft.primitive()["indices"] = indices;
        QVERIFY(draft.load().geometry().indices == std::vector<uint32_t>({0, 1, 2, 0, 2, 1}));
    }

    void sparseValuesAndMorphWeightsApply() {
        GltfDraft draft;
        const size_t places = draft.addView(bytesOf<uint8_t>({2}));
        const size_t values = draft.addView(bytesOf<float>({0, 0, 4}));
        const Json sparse{{"count", 1},
                          {"indices", {{"bufferView", places}, {"componentType", 5121}}},
                          {"values", {{"bufferView", values}}}};
        draft.json["accessors"].push_back(
            {{"type", "VEC3"}, {"componentType", 5126}, {"count", 3}, {"sparse", sparse}});
        draft.primitive()["targets"][0]["POSITION"] = 1;
        QCOMPARE(draft.load().bounds.max.z, 0.0);
        draft.json["meshes"][0]["weights"][0] = 0.5;
        QCOMPARE(draft.load().corners[2], glm::dvec3(0, 1, 2));
    }

    void jointsAlonePlaceASkinnedMesh() {
        GltfDraft draft;
        const size_t joints = draft.add(std::string(12, '\0'), "VEC4", 3, 5121);
        const size_t weights = draft.add(bytesOf<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}), "VEC4", 3);
        draft.primitive()["attributes"].update({{"JOINTS_0", joints}, {"WEIGHTS_0", weights}});
        draft.json["skins"][0]["joints"][0] = 1;
        draft.json["nodes"][0].update({{"skin", 0}, {"translation", {100, 0, 0}}});
        draft.json["nodes"][1]["translation"] = {0, 0, 5};
        VERIFY_CLOSE(draft.load().bounds.max, glm::dvec3(1, 1, 5), 1e-6);
        draft.json["nodes"][1]["translation"] = {0, 5400000.3, 0};
        VERIFY_CLOSE(draft.load().bounds.max, glm::dvec3(1, 5400001.3, 0), 1e-6);
    }

    void instancesShareTheirGeometry() {
        GltfDraft draft;
        const size_t places = draft.add(bytesOf<float>({0, 0, 0, 0, 0, 3}), "VEC3", 2);
        draft.json["nodes"][0]["scale"] = {2, 2, 2};
        draft.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = places;
        const LoadedModel model = draft.load();
        QCOMPARE(model.bounds.max, glm::dvec3(2, 2, 6));
        QCOMPARE(&model.geometry(0), &model.geometry(1));
        draft.json["accessors"][places]["count"] = 4'000'000'000;
        VERIFY_CONTAINS(draft.refusal(), "objects and instances; the limit is");
    }

    void theAngleOfACameraIsVertical() {
        GltfDraft draft;
        draft.json["cameras"][0] = {{"type", "perspective"},
                                    {"perspective", {{"yfov", 1.0471976}, {"aspectRatio", 16.0 / 9}, {"znear", 0.5}}}};
        draft.json["nodes"][0].update(
            {{"children", Json::array({1})}, {"translation", {1, 0, 0}}, {"scale", {2, 2, 2}}});
        draft.json["nodes"][1] = {{"camera", 0}, {"name", "Door"}, {"translation", {0, 0, 4}}};
        const LoadedModel model = draft.load();
        const Camera camera = model.scene.cameras.find("Door")->camera;
        VERIFY_CLOSE(camera.lens.fov, 60, 1e-5);
        VERIFY_CLOSE(camera.pose().position, glm::dvec3(1, 0, 8), 1e-12);
        QCOMPARE(camera.nearClip, 0.5);
        QCOMPARE(model.scene.nodes.size(), 1U);
    }

    void camerasKeepTheirAspectAndANearPlaneAtZero() {
        const auto cameraIn = [](const std::string& name) {
            return LoadedModel(sourcePath("tests/fixtures/models/" + name)).scene.cameras.presets().at(0).camera;
        };
        const glm::dvec2 size = cameraIn("wide-camera.gltf").size.value_or(defaultPictureSize);
        VERIFY_CLOSE(size.x / size.y, 2.39, 1e-12);
        const View view = viewOf(cameraIn("near-zero.gltf"), {64, 64}, {{-1, -1, -3}, {1, 1, 2}});
        QCOMPARE(view.nearClip, 0.0);
        VERIFY_CLOSE(view.pose.position, glm::dvec3(0), 1e-12);
    }

    void aFileThatShowsNothingSaysWhy() {
        GltfDraft draft;
        draft.json["nodes"][0]["extensions"]["KHR_node_visibility"]["visible"] = false;
        VERIFY_CONTAINS(draft.load().warningText(), "hides all of its objects");
        draft.json["nodes"][0] = Json::object();
        VERIFY_CONTAINS(draft.load().warningText(), "places none of its meshes");
        draft.json["scenes"][0] = Json::object();
        VERIFY_CONTAINS(draft.refusal(), "places none of its meshes");
    }

    void whatIsNoGltf2IsNamed() {
        for (const char* old :
             {R"({"asset": {"version": 1}})", R"({"asset": {"version": "1.0"}})", R"({"buffers": {"a": {}}})"})
            VERIFY_CONTAINS(refusalOf("a.gltf", old), "is glTF version 1");
        VERIFY_CONTAINS(refusalOf("a.glb", "glTF" + bytesOf<uint32_t>({1, 99})), "is glTF version 1");
        VERIFY_CONTAINS(refusalOf("a.glb", "version https://git-lfs.github.com/spec/v1\nsize 9\n"), "Git LFS pointer");
        VERIFY_CONTAINS(refusalOf("a.glb", "\n\n<!DOCTYPE html>\n<html>"), "is a web page");
    }

    void picturesByEncodedNameAndAsWebP() {
        const Scratch scratch;
        scratch.write("red é.webp", plainPicture(0xffff0000, "webp"));
        GltfDraft draft;
        useImage(draft, {{"uri", "red%20%C3%A9.webp"}});
        draft.json["textures"][0] = {{"extensions", {{"EXT_texture_webp", {{"source", 0}}}}}};
        draft.json["extensionsRequired"][0] = "EXT_texture_webp";
        const LoadedModel model(scratch.write("a.gltf", "\xef\xbb\xbf" + draft.json.dump()));
        QCOMPARE(model.warningText(), "");
        QCOMPARE(model.material().colorMap.image->rgba[0], 255);
    }

    void picturesThatCannotBeReadAreLeftOut() {
        GltfDraft draft;
        useImage(draft, {{"uri", "gone.png"}});
        VERIFY_CONTAINS(draft.load().warningText(), "gone.png");
        useImage(draft, {{"bufferView", draft.addView("<svg xmlns='urn:svg' width='2' height='2'/>")}});
        VERIFY_CONTAINS(draft.load().warningText(), "not a PNG");
        useImage(draft, {{"bufferView", draft.addView("P6\n20000 20000\n255\n")}});
        VERIFY_CONTAINS(draft.load().warningText(), "the limit is 16384");
    }

    void aBufferCannotBeJustAnyFile() {
        const Scratch scratch;
        scratch.write("notes.txt", std::string(36, 'A'));
        GltfDraft draft;
        draft.json["buffers"][0]["uri"] = "../notes.txt";
        const auto path = scratch.write("model/a.gltf", draft.json.dump());
        VERIFY_CONTAINS(errorOf([&] { const LoadedModel model(path); }), "outside the model's folder");
        draft.json["buffers"][0]["uri"] = "scheme:///data.bin";
        VERIFY_CONTAINS(draft.refusal(), "never uses the network");
    }

    void badDocumentsNameTheCause() {
        const auto with = [](const char* pointer, const Json& value) {
            GltfDraft draft;
            draft.add(bytesOf<uint16_t>({0, 1, 3}), "SCALAR", 3, 5123);
            draft.add(bytesOf<float>({0, 0, 0, 1, 0, 0, 0, NAN, 0}), "VEC3", 3);
            draft.json[Json::json_pointer(pointer)] = value;
            return draft.refusal();
        };
        VERIFY_CONTAINS(with("/extensionsRequired/0", "KHR_texture_basisu"), "lacks: KHR_texture_basisu");
        VERIFY_CONTAINS(with("/asset/version", "3.0"), "version 3.0");
        VERIFY_CONTAINS(with("/nodes/0/children/0", 0), "cycle");
        VERIFY_CONTAINS(with("/nodes/0/mesh", 1), "nodes[0].mesh: the index 1 is out of range");
        VERIFY_CONTAINS(with("/nodes/0/scale", {1e300, 1, 1}), "beyond 1e18");
        VERIFY_CONTAINS(with("/accessors/0/count", 6), "accessors[0]: its count of 6");
        VERIFY_CONTAINS(with("/accessors/0/count", 4'000'000'000), "the limit is");
        VERIFY_CONTAINS(with("/bufferViews/0/byteOffset", 4), "cut short");
        VERIFY_CONTAINS(with("/buffers/0/uri", "gone.bin"), "gone.bin");
        VERIFY_CONTAINS(with("/meshes/0/primitives/0/indices", 1), "index 3 is out of range");
        VERIFY_CONTAINS(with("/meshes/0/primitives/0/attributes/POSITION", 2), "NaN");
    }

    void nestingHasLimits() {
        VERIFY_CONTAINS(refusalOf("a.gltf", std::string(100000, '[')), "levels of brackets");
        GltfDraft draft;
        for (size_t i = 0; i < 1000; ++i)
            draft.json["nodes"][i]["children"][0] = i + 1;
        draft.json["nodes"][1000] = Json::object();
        VERIFY_CONTAINS(draft.refusal(), "levels of objects");
    }
};

SIGHTLINE_TEST(GltfTest)

} // namespace sightline::test

#include "gltf_test.moc"
