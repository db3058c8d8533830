#include "tests/io/models/model_files.h"

namespace sightline::test {

class FbxTest : public QObject {
    Q_OBJECT

    struct Record {
        std::string name;
        Json values = Json::array(); ///< Texts, doubles and signed 32-bit numbers; unsigned numbers are ids.
        std::vector<Record> children;
    };

    static Record property(const char* name, const char* type, std::initializer_list<Json> numbers) {
        Record record{"P", {name, type, "", ""}};
        for (const Json& number : numbers)
            record.values.push_back(number);
        return record;
    }

    /// A camera for each name; those from the second on are orthographic.
    static std::vector<Record> cameras(const std::vector<std::string>& names) {
        Record objects{"Objects"};
        Record connections{"Connections"};
        for (unsigned i = 0; i < names.size(); ++i) {
            const Record place{
                "Properties70", Json::array(), {property("Lcl Translation", "Lcl Translation", {0.0, 170.0, 300.0})}};
            const Record lens{"Properties70",
                              Json::array(),
                              {property("AspectWidth", "double", {300.0}), property("AspectHeight", "double", {200.0}),
                               property("FieldOfView", "FieldOfView", {50.0}),
                               property("CameraProjectionType", "enum", {i == 0 ? 0 : 1})}};
            objects.children.push_back({"Model", {100 + i, "Model::" + names[i], "Camera"}, {place}});
            objects.children.push_back({"NodeAttribute", {200 + i, "NodeAttribute::Lens", "Camera"}, {lens}});
            connections.children.push_back({"C", {"OO", 100 + i, 0U}});
            connections.children.push_back({"C", {"OO", 200 + i, 100 + i}});
        }
        const Record settings{"Properties70",
                              Json::array(),
                              {property("UpAxis", "int", {1}), property("UnitScaleFactor", "double", {1.0})}};
        return {{"FBXHeaderExtension", Json::array(), {{"FBXVersion", Json::array({7400})}}},
                {"GlobalSettings", Json::array(), {settings}},
                objects,
                connections};
    }

    static std::string asText(const std::vector<Record>& records) {
        std::string text;
        for (const auto& [name, values, children] : records) {
            const std::string list = values.dump();
            text.append(name).append(": ").append(list, 1, list.size() - 2);
            text += children.empty() ? "\n" : " {\n" + asText(children) + "}\n";
        }
        return text;
    }

    static std::string binaryValue(const Json& value) {
        if (value.is_number_unsigned())
            return 'L' + bytesOf({value.get<uint64_t>()});
        if (value.is_number())
            return value.is_number_float() ? 'D' + bytesOf({value.get<double>()}) : 'I' + bytesOf({value.get<int>()});
        std::string text = value.get<std::string>();
        if (const size_t colons = text.find("::"); colons != std::string::npos)
            text = text.substr(colons + 2) + std::string("\0\1", 2) + text.substr(0, colons);
        return 'S' + bytesOf({static_cast<uint32_t>(text.size())}) + text;
    }

    static void appendBinary(std::string& bytes, const std::vector<Record>& records, size_t width) {
        const auto word = [&](uint64_t number) { return bytesOf({number}).substr(0, width); };
        for (const auto& [name, values, children] : records) {
            std::string packed;
            for (const Json& value : values)
                packed += binaryValue(value);
            const size_t start = bytes.size();
            bytes.append(word(0) + word(values.size()) + word(packed.size()));
            bytes.append(1, static_cast<char>(name.size())).append(name).append(packed);
            if (!children.empty())
                appendBinary(bytes, children, width);
            bytes.replace(start, width, word(bytes.size()));
        }
        bytes.append(3 * width + 1, '\0');
    }

    /// As text, and as binary before and after its offsets grew to 64 bits.
    static std::vector<std::string> spellingsOf(const std::vector<Record>& records) {
        std::vector<std::string> files{"; FBX 7.4.0 project file\n" + asText(records)};
        for (const uint32_t version : {7400, 7500}) {
            files.push_back(std::string("Kaydara FBX Binary  \0\x1a\0", 23) + bytesOf({version}));
            appendBinary(files.back(), records, version < 7500 ? 4 : 8);
        }
        return files;
    }

private slots:
    /// Assimp has changed what it makes of the angle from one version to the next.
    void aCameraHasAHorizontalAngle() {
        for (const std::string& file : spellingsOf(cameras({"Door"}))) {
            const Camera camera = LoadedModel("a.fbx", file).scene.cameras.presets().at(0).camera;
            VERIFY_CLOSE(camera.lens.horizontalFov(1.5), 50, 1e-4);
            VERIFY_CLOSE(camera.pose().position, glm::dvec3(0, 1.7, 3), 1e-6);
            VERIFY_CLOSE(camera.pose().front(), glm::dvec3(1, 0, 0), 1e-6);
        }
    }

    void orthographicCamerasAreLeftOutByName() {
        for (const std::string& file : spellingsOf(cameras({"Door", "Plan #2, Süd", "Top", "Top"}))) {
            const LoadedModel model("a.fbx", file);
            QCOMPARE(model.scene.cameras.presets().size(), 1U);
            QCOMPARE(model.scene.cameras.presets()[0].name, "Door");
            VERIFY_CONTAINS(model.warningText(), "left out the camera \"Plan #2, Süd\": it is orthographic");
        }
    }
};

SIGHTLINE_TEST(FbxTest)

} // namespace sightline::test

#include "fbx_test.moc"
