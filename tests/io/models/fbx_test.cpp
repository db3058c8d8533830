#include "core/io/files.h"
#include "tests/io/models/fbx_draft.h"
#include "tests/support/scene_checks.h"

#include <numbers>

namespace sightline::test {

class FbxTest : public QObject {
    Q_OBJECT

    static LoadedModel published(const std::string& name) { return LoadedModel(publicData("models/fbx/" + name)); }

    /// Where the corner (1, 0, 0) of a triangle lands, on a node with these properties below one with those.
    static glm::dvec3 cornerBelow(const std::string& parent, const std::string& own) {
        FbxDraft draft;
        draft.addMesh("Child", draft.add("Model:Null", "Parent", 0, parent), own);
        return draft.load().corners.at(1);
    }

    static QString refusalOfFbx(const std::string& bytes) { return refusalOf("a.fbx", bytes); }

private slots:
    void everySpellingReadsAlike() {
        FbxDraft draft;
        draft.settings = R"({"UnitScaleFactor": 2.54, "UpAxis": 2})";
        const int node = draft.addMesh("Süd: #2", 0, R"({"Lcl Translation": [0, 0, 10.0]})", R"({
            "Vertices": [0, 0, 0, 2, 0, 0, 1, 0.5, 0, 0, 2, 0], "PolygonVertexIndex": [0, 1, 2, -4, 0, -2, -3],
            "LayerElementMaterial": {"MappingInformationType": "ByPolygon", "Materials": [1, 0, 0]},
            "LayerElementNormal": {"MappingInformationType": "ByPolygon", "ReferenceInformationType": "IndexToDirect",
                                   "Normals": [1, 0, 0, 0, 0, 2], "NormalsIndex": [1, 0, 0]},
            "LayerElementUV": {"MappingInformationType": "ByVertice", "ReferenceInformationType": "Direct",
                               "UV": [0, 0, 1, 0.25, 0, 0, 0, 0]},
            "LayerElementColor": {"MappingInformationType": "AllSame", "Colors": [1, 0, 0, 1]}})");
        draft.add("Material", "First", node);
        draft.add("Material", "Second", node);
        std::vector<std::string> files = draft.spellings();
        files.push_back(
            "\xEF\xBB\xBF" +
            QByteArray::fromStdString(files[0]).replace(",", ", ").replace("\n", " ; note\r\n").toStdString());
        for (const std::string& file : files) {
            const LoadedModel model("a.fbx", file);
            QCOMPARE(model.warningText(), "");
            QCOMPARE(model.scene.up, zUp);
            const std::vector<Part>& parts = nodeNamed(model.scene, "Süd: #2").parts;
            QCOMPARE(parts.size(), 3U);
            QVERIFY(parts[0].material->name == "Second" && parts[2].material->name == "First");
            QVERIFY(parts[1].geometry->kind == GeometryKind::Points && parts[2].geometry->kind == GeometryKind::Lines);
            VERIFY_CLOSE(model.area, 1.5 * 0.0254 * 0.0254, 1e-12); // It is concave.
            VERIFY_CLOSE(model.bounds.max, 0.0254 * glm::dvec3(2, 2, 10), 1e-12);
            QCOMPARE(parts[0].geometry->normals.at(1), glm::vec3(0, 0, 1));
            QCOMPARE(parts[0].geometry->uvs[0].at(1), glm::vec2(1, 0.75));
            QCOMPARE(parts[0].geometry->colors.at(1), glm::u8vec4(255, 0, 0, 255));
        }
    }

    void eachLinkOfTheTransformChainCounts() {
        for (const auto& [own, expected] : std::vector<std::pair<std::string, glm::dvec3>>{
                 {R"({"Lcl Rotation": [90, 0, 90]})", {0, 1, 0}},
                 {R"({"Lcl Rotation": [90, 0, 90], "RotationOrder": 5})", {0, 0, 1}},
                 {R"({"Lcl Rotation": [90, 0, 90], "RotationOrder": 5, "RotationActive": 0})", {0, 1, 0}},
                 {R"({"PreRotation": [90, 0, 0], "Lcl Rotation": [0, 0, 90]})", {0, 0, 1}},
                 {R"({"PostRotation": [0, 0, 90], "Lcl Rotation": [90, 0, 0]})", {0, 0, -1}},
                 {R"({"Lcl Rotation": [0, 0, 90], "RotationPivot": [3, 0, 0], "RotationOffset": [0, 0, 5]})",
                  {3, -2, 5}},
                 {R"({"Lcl Scaling": [2, 1, 1], "ScalingPivot": [3, 0, 0], "ScalingOffset": [0, 4, 0]})", {-1, 4, 0}},
                 {R"({"GeometricScaling": [2, 1, 1], "GeometricRotation": [0, 0, 90], "GeometricTranslation": [1, 0, 0],
                      "Lcl Scaling": [3, 5, 1]})",
                  {3, 10, 0}}})
            VERIFY_CLOSE(cornerBelow("{}", own), expected, 1e-12);
    }

    void childrenInheritAsTheySay() {
        const auto turned = [](int mode) {
            return cornerBelow(
                R"({"Lcl Scaling": [2, 3, 1], "GeometricTranslation": [7, 7, 7], "GeometricScaling": [0, 2, 2]})",
                R"({"Lcl Translation": [1, 0, 0], "Lcl Rotation": [0, 0, 90], "InheritType": )" + std::to_string(mode) +
                    "}");
        };
        VERIFY_CLOSE(turned(0), glm::dvec3(2, 2, 0), 1e-9);
        VERIFY_CLOSE(turned(1), glm::dvec3(2, 3, 0), 1e-9);
        VERIFY_CLOSE(turned(2), glm::dvec3(2, 1, 0), 1e-9);
    }

    void mapCoordinatesKeepTheirDigits() {
        FbxDraft draft;
        draft.addMesh(
            "Plot", 0, R"({"Lcl Translation": [400000.01, 0, 0]})",
            R"({"Vertices": [0, 0, 5400001.3, 1, 0, 5400001.3, 0, 1, 5400002.7], "PolygonVertexIndex": [0, 1, -3]})");
        for (const std::string& file : draft.spellings())
            VERIFY_CLOSE(LoadedModel("a.fbx", file).bounds.min, glm::dvec3(400000.01, 0, 5400001.3), 1e-6);
    }

    void instancesShareVerticesButNotMaterials() {
        FbxDraft draft;
        const int first = draft.addMesh("A");
        const int second = draft.add("Model:Mesh", "B", 0, R"({"GeometricTranslation": [0, 0, 2]})");
        draft.connect(first + 1, second);
        draft.add("Material", "Red", first);
        draft.add("Material", "Blue", second);
        const LoadedModel model = draft.load();
        QVERIFY(&model.geometry(0) == &model.geometry(1));
        QVERIFY(model.material(0).name == "Red" && model.material(1).name == "Blue");
        QCOMPARE(model.bounds.max, glm::dvec3(1, 1, 2));
    }

    void whatTheFileHidesIsHidden() {
        FbxDraft draft;
        const int hidden = draft.addMesh("Hidden", 0, R"({"Visibility": 0.0})");
        draft.addMesh("Below", hidden);
        draft.addMesh("Free", hidden, R"({"Visibility Inheritance": 0, "Lcl Translation": [0, 0, 1]})");
        draft.addMesh("On a layer", draft.add("CollectionExclusive:DisplayLayer", "Off", -1, R"({"Show": 0})"));
        draft.connect(8, 0);
        const int group = draft.add("Model:LodGroup", "Levels", 0);
        draft.add("NodeAttribute:LodGroup", "", group);
        draft.addMesh("Fine", group, R"({"Visibility": 0.0, "Lcl Translation": [0, 0, 2]})");
        draft.addMesh("Coarse", group);
        const LoadedModel model = draft.load();
        QCOMPARE(model.counts.triangles, 2U);
        QVERIFY(model.bounds.min.z == 1 && model.bounds.max.z == 2);
        QVERIFY(nodeNamed(model.scene, "On a layer").hidden && nodeNamed(model.scene, "Coarse").hidden);
    }

    void skinsAndBlendShapesKeepTheirSavedPose() {
        for (const auto& [type, reach] : {std::pair("Linear", 0.5), {"DualQuaternion", std::numbers::sqrt2 / 2}}) {
            FbxDraft draft;
            const int geometry = draft.addMesh("Arm", 0, R"({"Lcl Translation": [9, 0, 0]})") + 1;
            const int shapes = draft.add("Deformer:BlendShape", "", geometry);
            draft.add("Geometry:Shape", "",
                      draft.add("Deformer:BlendShapeChannel", "", shapes, R"({"DeformPercent": 25.0})"), "{}",
                      R"({"Indexes": [2], "Vertices": [0, 4, 0]})");
            const int skin = draft.add("Deformer:Skin", "", geometry, "{}", Json{{"SkinningType", type}}.dump());
            const std::string bound = R"({"Transform": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 3, 1], )";
            draft.connect(
                draft.add("Model:LimbNode", "Still", 0),
                draft.add("Deformer:Cluster", "", skin, "{}", bound + R"("Indexes": [1], "Weights": [0.5]})"));
            draft.connect(
                draft.add("Model:LimbNode", "Bent", 0, R"({"Lcl Rotation": [0, 0, 90]})"),
                draft.add("Deformer:Cluster", "", skin, "{}", bound + R"("Indexes": [1, 2], "Weights": [0.5, 1]})"));
            const LoadedModel model = draft.load();
            VERIFY_CLOSE(model.corners.at(0), glm::dvec3(9, 0, 0), 1e-6);
            VERIFY_CLOSE(model.corners.at(1), glm::dvec3(reach, reach, 3), 1e-6);
            VERIFY_CLOSE(model.corners.at(2), glm::dvec3(-2, 0, 3), 1e-6);
        }
    }

    void aSpotShinesDownItsMinusY() {
        FbxDraft draft;
        draft.add(
            "NodeAttribute:Light", "", draft.add("Model:Light", "Lamp", 0),
            R"({"LightType": 2, "Intensity": 400.0, "Color": [0.5, 0.25, 0], "OuterAngle": 60.0, "InnerAngle": 20.0})");
        const Scene scene = draft.load().scene;
        QVERIFY(scene.nodes[2].light == (Light{Light::Kind::Spot, {1, 0.5, 0}, 2, 0, 10, 30}));
        VERIFY_CLOSE(worldTransform(scene.nodes, 2)[2], glm::dvec4(0, 1, 0, 0), 1e-12);
    }

    void materialsOfEachProgram() {
        const auto material = [](const std::string& properties, const char* creator = "") {
            FbxDraft draft;
            draft.creator = creator;
            draft.add("Material", "", draft.addMesh("A"), properties);
            return draft.load().material();
        };
        const Material pane = material(R"({"DiffuseColor": [1, 0.5, 0], "DiffuseFactor": 0.5, "TransparencyFactor": 1.0,
                                           "TransparentColor": [0.75, 0.75, 0.75]})");
        QVERIFY(pane.color == glm::vec4(0.5, 0.25, 0, 0.25) && pane.alphaMode == AlphaMode::Blend);
        QCOMPARE(material(R"({"TransparencyFactor": 1.0, "TransparentColor": [0, 0, 0]})").color.a, 1.0F);
        QCOMPARE(material(R"({"TransparencyFactor": 1.0, "Opacity": 0.0})").color.a, 0.0F);
        const Material blender = material(R"({"ReflectionFactor": 0.5, "ShininessExponent": 25.0})", "Blender");
        QVERIFY(blender.metallic == 0.5F && blender.roughness == 0.5F);
        const Material arnold =
            material(R"({"Maya|baseColor": [1, 0, 0], "Maya|transmission": 1.0, "Maya|emission": 0.0,
            "Maya|transmissionColor": [0, 1, 0], "Maya|specularRoughness": 0.25, "Maya|emissionColor": [1, 1, 1]})");
        QVERIFY(arnold.transmission == 1 && arnold.color == glm::vec4(0, 1, 0, 1));
        QVERIFY(arnold.roughness == 0.25F && arnold.emission == glm::vec3(0));
        const Material physical =
            material(R"({"3dsMax|Parameters|base_color": [1, 0, 1, 1], "3dsMax|Parameters|base_weight": 0.5,
            "3dsMax|Parameters|roughness": 0.75, "3dsMax|Parameters|roughness_inv": 1, "3dsMax|Parameters|metalness": 1.0})");
        QVERIFY(physical.color == glm::vec4(0.5, 0, 0.5, 1) && physical.roughness == 0.25F && physical.metallic == 1);
    }

    void embeddedTexturesAreFoundAndPlaced() {
        FbxDraft draft;
        const int node =
            draft.addMesh("A", 0, "{}", R"({"Vertices": [0, 0, 0, 1, 0, 0, 0, 1, 0], "PolygonVertexIndex": [0, 1, -3],
            "LayerElementUV": {"Name": "one", "MappingInformationType": "AllSame", "UV": [0, 0]},
            "LayerElementUV ": {"Name": "two", "MappingInformationType": "AllSame", "UV": [1, 1]}})");
        const int material =
            draft.add("Material", "", node, R"({"Maya|base_color": [0, 0, 0], "Maya|use_color_map": 1.0,
                                                                 "Maya|use_emissive_map": 0.0})");
        const int layers = draft.add("LayeredTexture", "", material, "{}", "{}", "Maya|TEX_color_map");
        draft.connect(layers, material, "Maya|TEX_emissive_map");
        draft.add("Texture", "", layers,
                  R"({"UVSet": "two", "Scaling": [2, 3, 1], "Translation": [0.5, 0, 0], "WrapModeV": 1})",
                  R"({"RelativeFilename": "red.png"})");
        const std::string content = QByteArray::fromStdString(plainPicture(qRgb(255, 0, 0))).toBase64().toStdString();
        draft.add("Video:Clip", "", -1, "{}", Json{{"RelativeFilename", "red.png"}, {"Content", content}}.dump());
        const LoadedModel model = draft.load();
        const Texture& map = model.material().colorMap;
        QVERIFY(map.image && map.image->rgba[0] == 255 && map.uvSet == 1 && map.wrapV == Wrap::Clamp);
        VERIFY_CLOSE(map.transformed(model.geometry().uvs[1].at(0)), glm::vec2(2.5, 1 - 3), 1e-6);
        QVERIFY(!model.material().emissionMap.image);
    }

    void whatIsLeftOutIsNamed() {
        FbxDraft draft;
        draft.addMesh("Good");
        draft.addMesh("Bad", 0, "{}", R"({"Vertices": [0, 0, 0], "PolygonVertexIndex": [0, 1, -3]})");
        draft.add("Geometry:NurbsSurface", "", draft.add("Model:NurbsSurface", "Hull", 0));
        draft.settings = R"({"FrontAxisSign": -1})";
        const LoadedModel model = draft.load();
        QCOMPARE(model.counts.triangles, 1U);
        VERIFY_CONTAINS(model.warningText(), "left-handed");
        VERIFY_CONTAINS(model.warningText(), "left out the mesh of \"Bad\": the vertex index 2 is out of range");
        VERIFY_CONTAINS(model.warningText(), "left out \"Hull\" of the kind NurbsSurface");
        const std::string decimalCommas =
            QByteArray::fromStdString(draft.text()).replace("a: 0,0,0,1,", "a: 0,5,0,5,0,5,1,").toStdString();
        VERIFY_CONTAINS(LoadedModel("a.fbx", decimalCommas).warningText(),
                        "\"Vertices\" promises 9 numbers and has 12");
    }

    void badFilesAreRefusedWithTheirCause() {
        FbxDraft draft;
        const int node = draft.addMesh("Loop");
        VERIFY_CONTAINS(refusalOfFbx(draft.binary(6100)), "version 6100");
        VERIFY_CONTAINS(refusalOfFbx("FBXHeaderExtension: {\nFBXVersion: 6100\n}"), "version 6100");
        VERIFY_CONTAINS(refusalOfFbx("v 0 0 0"), "is not an FBX file");
        for (const std::string& file : draft.spellings())
            for (size_t size = 1; size + 30 < file.size(); size += 7)
                QVERIFY2(!refusalOfFbx(file.substr(0, size)).isEmpty() ||
                             file.substr(0, size).ends_with("Connections:") ||
                             file.substr(0, size).ends_with("Connections: "),
                         qPrintable(QString::number(size)));
        VERIFY_CONTAINS(refusalOfFbx(QByteArray("A: {").repeated(100'000).toStdString()), "levels of records");
        draft.connect(node, node);
        VERIFY_CONTAINS(refusalOfFbx(draft.text()), "\"Loop\" is its own ancestor");
    }

    void aSmallFileCannotAskForAVastModel() {
        FbxDraft doubling;
        for (int level = 0; level < 40; ++level)
            doubling.connect(doubling.add("Model:Null", "", level), level);
        VERIFY_CONTAINS(refusalOfFbx(doubling.text()), "too many for its size");

        FbxDraft draft;
        draft.addMesh("A");
        std::string bytes = draft.binary();
        bytes.replace(bytes.find("Vertices") + 9, 4, bytesOf<uint32_t>({2'000'000'000}));
        VERIFY_CONTAINS(refusalOfFbx(bytes), "too many for its size");
    }

    void publicFilesAgreeWithTheObjBesideThem() {
        SKIP_WITHOUT_PUBLIC_DATA();
        const glm::dmat3 zUpCentimetres = rotationAbout({1, 0, 0}, 90) * 0.01;
        for (const auto& [name, version, fromObj] : {std::tuple("max_geometry_transform", "_7700", glm::dmat3(0.0254)),
                                                     {"maya_post_rotate_order", "_7500", glm::dmat3(0.01)},
                                                     {"revit_wall_square", "_7700", zUpCentimetres}}) {
            const LoadedModel fbx = published(name + std::string(version) + "_binary.fbx");
            const LoadedModel obj = published(name + std::string(".obj"));
            QCOMPARE(fbx.counts.triangles, obj.counts.triangles);
            for (const glm::dvec3& corner : obj.corners) {
                const glm::dvec3 expected = fromObj * corner;
                const auto isThere = [&](const glm::dvec3& each) {
                    return gap(each, expected) < 1e-5 * fbx.bounds.diagonal();
                };
                QVERIFY2(std::ranges::any_of(fbx.corners, isThere), name);
            }
        }
    }

    void publicFilesShowWhatTheirProgramsDo() {
        SKIP_WITHOUT_PUBLIC_DATA();
        QCOMPARE(published("maya_audio_7700_binary.fbx").counts.triangles, 12U);
        QCOMPARE(published("maya_cube_hidden_7500_ascii.fbx").counts.triangles, 0U);
        // The finest level of each group, and a cube that is set to show always.
        QCOMPARE(published("maya_lod_group_7500_binary.fbx").counts.triangles, 120U + 24 + 12);
        VERIFY_CONTAINS(published("maya_nurbs_surface_plane_7500_binary.fbx").warningText(),
                        "left out \"nurbsPlane1\"");
        VERIFY_CONTAINS(errorOf([] { published("maya_cube_hidden_6100_ascii.fbx"); }), "version 6100");

        const Scratch scratch;
        scratch.write("textures/checkerboard_diffuse.png", plainPicture(qRgb(0, 255, 0)));
        const LoadedModel pbr(
            scratch.write("a.fbx", readText(publicData("models/fbx/max_pbr_metal_rough_material_7700_ascii.fbx"))));
        QVERIFY(pbr.material().colorMap.image && pbr.material().colorMap.image->rgba[1] == 255);
        QVERIFY(pbr.material().metallic == 0.05F && pbr.material().roughness == 0.06F);
    }
};

SIGHTLINE_TEST(FbxTest)

} // namespace sightline::test

#include "fbx_test.moc"
