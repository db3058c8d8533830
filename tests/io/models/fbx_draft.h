#pragma once

#include "tests/io/models/model_files.h"

#include <QByteArray>

#include <algorithm>

namespace sightline::test {

/// An FBX file in metres with +Y up, made of objects that are given as JSON.
class FbxDraft {
public:
    static constexpr const char* triangle =
        R"({"Vertices": [0, 0, 0, 1, 0, 0, 0, 1, 0], "PolygonVertexIndex": [0, 1, -3]})";

    /// `what` is "Kind" or "Kind:Subkind". In `records` a list is an array, an object holds further records, and spaces
    /// after a key let it occur again. Returns its id.
    int add(const std::string& what, const std::string& name, int parent, const std::string& properties = "{}",
            const std::string& records = "{}", const std::string& parentsProperty = "") {
        const size_t colon = what.find(':');
        const std::string kind = what.substr(0, colon);
        const int id = static_cast<int>(m_objects.size()) + 1;
        m_objects.push_back({kind,
                             {id, kind + "::" + name, colon == std::string::npos ? "" : what.substr(colon + 1)},
                             recordsOf(Json::parse(records))});
        m_objects.back().children.push_back(propertiesOf(properties));
        if (parent >= 0)
            connect(id, parent, parentsProperty);
        return id;
    }

    void connect(int from, int to, const std::string& property = "") {
        m_connections.push_back({"C", property.empty() ? Json{"OO", from, to} : Json{"OP", from, to, property}});
    }

    /// A node with a geometry of its own, whose id is the next.
    int addMesh(const std::string& name, int parent = 0, const std::string& properties = "{}",
                const std::string& geometry = triangle) {
        const int node = add("Model:Mesh", name, parent, properties);
        add("Geometry:Mesh", "", node, "{}", geometry);
        return node;
    }

    /// A node with a camera, whose id is the next.
    int addCamera(const std::string& lens, const std::string& properties = "{}", int parent = 0) {
        const int node = add("Model:Camera", "Eye", parent, properties);
        add("NodeAttribute:Camera", "", node, lens);
        return node;
    }

    std::string text() const { return "; FBX 7.4.0 project file\n" + textOf(records()); }

    /// From version 7500 on, offsets have 64 bits and arrays are compressed.
    std::string binary(uint32_t version = 7500) const {
        std::string bytes = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + bytesOf({version});
        appendBinary(bytes, records(), version < 7500 ? 4 : 8);
        return bytes;
    }

    std::vector<std::string> spellings() const { return {text(), binary(7400), binary(7500)}; }
    LoadedModel load() const { return {"draft.fbx", text()}; }

    std::string creator = "Test";
    std::string settings = R"({"UnitScaleFactor": 100.0, "TimeMode": 11})";

private:
    struct Record {
        std::string name;
        Json values = Json::array();
        std::vector<Record> children;
    };

    static std::vector<Record> recordsOf(const Json& json) {
        std::vector<Record> records;
        for (const auto& [key, value] : json.items()) {
            const std::string name = key.substr(0, key.find(' '));
            records.push_back(value.is_object() ? Record{name, Json::array(), recordsOf(value)}
                                                : Record{name, Json::array({value})});
        }
        return records;
    }

    static Record propertiesOf(const std::string& text) {
        Record properties{"Properties70"};
        const Json json = Json::parse(text);
        for (const auto& [name, value] : json.items()) {
            Record property{"P", {name, "", "", ""}};
            for (const Json& each : value) // A single value is a list of itself.
                property.values.push_back(each);
            properties.children.push_back(property);
        }
        return properties;
    }

    std::vector<Record> records() const {
        return {{"FBXHeaderExtension", Json::array(), recordsOf({{"FBXVersion", 7400}, {"Creator", creator}})},
                {"GlobalSettings", Json::array(), {propertiesOf(settings)}},
                {"Objects", Json::array(), m_objects},
                {"Connections", Json::array(), m_connections}};
    }

    static std::string textOf(const std::vector<Record>& records) {
        std::string text;
        for (const auto& [name, values, children] : records) {
            const bool isArray = !values.empty() && values[0].is_array();
            const std::string list = (isArray ? values[0] : values).dump();
            text += name + (isArray ? ": *" + std::to_string(values[0].size()) + " {\n a: " : ": ");
            text.append(list, 1, list.size() - 2);
            text += isArray ? "\n}\n" : children.empty() ? "\n" : " {\n" + textOf(children) + "}\n";
        }
        return text;
    }

    static std::string binaryValue(const Json& value, bool packs) {
        if (value.is_array()) {
            const bool isWhole = std::ranges::all_of(value, [](const Json& each) { return each.is_number_integer(); });
            std::string items;
            for (const Json& each : value)
                items += isWhole ? bytesOf({each.get<int64_t>()}) : bytesOf({each.get<double>()});
            if (packs)
                items = qCompress(QByteArray::fromStdString(items)).mid(4).toStdString();
            return (isWhole ? 'l' : 'd') +
                   bytesOf(
                       {static_cast<uint32_t>(value.size()), packs ? 1U : 0U, static_cast<uint32_t>(items.size())}) +
                   items;
        }
        if (value.is_number())
            return value.is_number_float() ? 'D' + bytesOf({value.get<double>()})
                                           : 'L' + bytesOf({value.get<int64_t>()});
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
                packed += binaryValue(value, width == 8);
            const size_t start = bytes.size();
            bytes.append(word(0) + word(values.size()) + word(packed.size()));
            bytes.append(1, static_cast<char>(name.size())).append(name).append(packed);
            if (!children.empty())
                appendBinary(bytes, children, width);
            bytes.replace(start, width, word(bytes.size()));
        }
        bytes.append(3 * width + 1, '\0');
    }

    std::vector<Record> m_objects;
    std::vector<Record> m_connections;
};

} // namespace sightline::test
