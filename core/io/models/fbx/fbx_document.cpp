#include "core/io/models/fbx/fbx_document.h"

#include "core/io/files.h"
#include "core/io/models/model_limits.h"
#include "core/io/text_scanner.h"

#include <QString>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace sightline {
namespace {

/// A binary file writes "Door\0\1Model", and a text file "Model::Door".
std::string_view withoutFbxKind(std::string_view name) {
    if (const size_t mark = name.find(std::string_view("\0\1", 2)); mark != std::string_view::npos)
        return name.substr(0, mark);
    const size_t colons = name.find("::");
    return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

} // namespace

FbxProperties::FbxProperties(const FbxRecord& owner, const FbxProperties* defaults) : m_defaults(defaults) {
    constexpr size_t firstValue = 4; // After the name, two names of its type, and flags.
    for (const FbxRecord& record : owner["Properties70"].children)
        if (record.values.size() > firstValue)
            m_own.push_back({record.value().text(), std::span(record.values).subspan(firstValue)});
    std::ranges::stable_sort(m_own, {}, &Property::name);
}

double FbxProperties::Property::number(double fallback) const {
    const double value = values.empty() ? fallback : values[0].number();
    return std::isfinite(value) ? value : fallback;
}

glm::dvec3 FbxProperties::Property::vector(const glm::dvec3& fallback) const {
    glm::dvec3 result = fallback;
    for (int i = 0; i < 3; ++i)
        result[i] = Property{name, values.subspan(values.size() < 3 ? 0 : i)}.number(fallback[i]);
    return result;
}

FbxProperties::Property FbxProperties::operator[](std::string_view name) const {
    const auto found = std::ranges::lower_bound(m_own, name, {}, &Property::name);
    if (found != m_own.end() && found->name == name)
        return *found;
    return m_defaults ? (*m_defaults)[name] : Property();
}

int64_t FbxProperties::integer(std::string_view name, int64_t fallback) const {
    const auto values = (*this)[name].values;
    return values.empty() ? fallback : values[0].integer();
}

std::string_view FbxProperties::text(std::string_view name) const {
    const auto values = (*this)[name].values;
    return values.empty() ? std::string_view() : values[0].text();
}

bool FbxProperties::states(std::string_view name) const {
    return std::ranges::binary_search(m_own, name, {}, &Property::name);
}

std::string FbxObject::name() const {
    std::string text = decodeText(rawName);
    if (text.find('&') == std::string::npos)
        return text;
    return QString::fromStdString(text).replace("&quot;", "\"").replace("&cr;", "").replace("&lf;", " ").toStdString();
}

std::vector<const FbxObject*> FbxObject::all(std::string_view inputKind) const {
    std::vector<const FbxObject*> found;
    for (const Input& input : inputs)
        if (input.property.empty() && input.object->kind == inputKind)
            found.push_back(input.object);
    return found;
}

const FbxObject* FbxObject::first(std::string_view inputSubkind) const {
    const auto found = std::ranges::find_if(inputs, [&](const Input& input) {
        return input.object->subkind == inputSubkind && input.object->kind != "Model" && input.property.empty();
    });
    return found == inputs.end() ? nullptr : found->object;
}

const FbxObject* FbxObject::at(std::string_view property) const {
    const auto found = std::ranges::find(inputs, property, &Input::property);
    return found == inputs.end() ? nullptr : found->object;
}

FbxDocument::FbxDocument(std::string_view bytes, Warnings& warnings)
    : m_size(bytes.size()),
      m_records(isBinaryFbx(bytes) ? parseBinaryFbx(bytes) : parseTextFbx(textOfBytes(bytes, m_decoded), warnings)),
      m_settings(m_records["GlobalSettings"]) {
    for (const char* section : {"Objects", "Connections"})
        if (!m_records[section].exists())
            throw Error(std::string("is cut short, or no FBX file: it has no \"") + section + "\"");
    m_program = header()["Creator"].value().text();
    m_program += FbxProperties(header()["SceneInfo"]).text("Original|ApplicationName");
    readDefaults();
    readObjects();
}

void FbxDocument::readDefaults() {
    for (const FbxRecord& type : m_records["Definitions"].children) {
        for (const FbxRecord& defaults : type.children) {
            const std::string_view name = defaults.value().text(); // "FbxCamera", or "KFbxCamera" before 2013.
            if (const size_t prefix = name.find("Fbx"); prefix != std::string_view::npos)
                m_defaults.try_emplace(name.substr(prefix + 3), defaults);
        }
    }
}

const FbxProperties* FbxDocument::defaultsFor(const FbxRecord& object) const {
    const auto find = [this](std::string_view name) {
        const auto found = m_defaults.find(name);
        return found == m_defaults.end() ? nullptr : &found->second;
    };
    if (object.name == "Material")
        return find("SurfacePhong") ? find("SurfacePhong") : find("SurfaceLambert");
    if (object.name == "Texture")
        return find("FileTexture");
    return object.name == "Model" ? find("Node") : find(object.value(2).text());
}

void FbxDocument::readObjects() {
    std::unordered_map<int64_t, FbxObject*> byId;
    byId[0] = &m_objects.emplace_back(FbxObject{m_records});
    for (const FbxRecord& record : m_records["Objects"].children) {
        m_objects.push_back({record, record.name, record.value(2).text(), withoutFbxKind(record.value(1).text()),
                             FbxProperties(record, defaultsFor(record))});
        if (const int64_t id = record.value().integer(); id != 0)
            byId[id] = &m_objects.back();
    }
    // "OO" joins an object to an object, and "OP" to one of its properties.
    for (const FbxRecord& connection : m_records["Connections"].children) {
        const auto from = byId.find(connection.value(1).integer());
        const auto to = byId.find(connection.value(2).integer());
        if (connection.value().text().starts_with('O') && from != byId.end() && to != byId.end())
            to->second->inputs.push_back({from->second, connection.value(3).text()});
    }
}

double FbxDocument::unit() const {
    const double centimetres = m_settings.number("UnitScaleFactor", 1);
    if (centimetres <= 0)
        throw Error("its unit makes no sense");
    return centimetres / 100;
}

glm::dvec3 FbxDocument::axis(const std::string& name, int64_t fallback) const {
    glm::dvec3 along(0);
    along[std::clamp<int64_t>(m_settings.integer(name, fallback), 0, 2)] =
        m_settings.integer(name + "Sign") < 0 ? -1 : 1;
    return along;
}

bool FbxDocument::isLeftHanded() const {
    return glm::dot(glm::cross(axis("CoordAxis", 0), up()), axis("FrontAxis", 2)) < 0;
}

void FbxDocument::spend(uint64_t bytes) const {
    requireWithin(limits::unpackedBytes(m_size), m_spent += bytes);
}

} // namespace sightline
