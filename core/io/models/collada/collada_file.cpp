#include "core/io/models/collada/collada_file.h"

#include "core/io/files.h"
#include "core/support/text.h"

#include <QByteArray>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

std::string_view idInUrl(std::string_view url) {
    return url.substr(url.starts_with('#') ? 1 : 0);
}

/// In the document's order, and without recursion. Null after the last.
XmlNode nextXmlNode(XmlNode node) {
    if (node.first_child())
        return node.first_child();
    while (node && !node.next_sibling())
        node = node.parent();
    return node.next_sibling();
}

glm::dmat4 colladaStepOf(XmlNode step) {
    const std::string_view kind = step.name();
    const auto vectorAt = [](const std::vector<double>& numbers, size_t at) { return glm::make_vec3(&numbers[at]); };
    const glm::dmat4 none(1);
    if (kind == "matrix")
        return glm::dmat4(glm::dmat4x3(glm::transpose(glm::make_mat4(colladaNumbers(step, 16).data()))));
    if (kind == "translate")
        return glm::translate(none, vectorAt(colladaNumbers(step, 3), 0));
    if (kind == "scale")
        return glm::scale(none, vectorAt(colladaNumbers(step, 3), 0));
    if (kind == "rotate") {
        const std::vector<double> numbers = colladaNumbers(step, 4);
        const glm::dvec3 axis = vectorAt(numbers, 0);
        return glm::length(axis) > 0 ? glm::rotate(none, glm::radians(numbers[3]), axis) : none;
    }
    if (kind == "lookat") {
        const std::vector<double> numbers = colladaNumbers(step, 9);
        return glm::inverse(glm::lookAt(vectorAt(numbers, 0), vectorAt(numbers, 3), vectorAt(numbers, 6)));
    }
    if (kind == "skew") { // Tilts the first axis by an angle, sliding along the second.
        const std::vector<double> numbers = colladaNumbers(step, 7);
        const glm::dmat3 slide =
            glm::outerProduct(glm::normalize(vectorAt(numbers, 4)), glm::normalize(vectorAt(numbers, 1)));
        return numbers[0] == 0 ? none : glm::dmat4(glm::dmat3(1) + std::tan(glm::radians(numbers[0])) * slide);
    }
    return none;
}

} // namespace

glm::dvec4 ColladaArray::at(size_t item, glm::dvec4 fallback) const {
    if (item < count)
        std::copy_n(&values[item * stride], std::min<size_t>(stride, 4), &fallback.x);
    return fallback;
}

glm::dmat4 ColladaArray::matrixAt(size_t item) const {
    return item < values.size() / 16 ? glm::transpose(glm::make_mat4(&values[16 * item])) : glm::dmat4(1);
}

ColladaFile::ColladaFile(const ModelSource& source)
    : m_source(source), m_document(source.bytes, limits::unpackedBytes(source.size())) {
    if (std::string_view(root().name()) != "COLLADA")
        throw Error("is XML, but not Collada");
    for (XmlNode element = root(); element; element = nextXmlNode(element)) {
        const std::string_view kind = element.name();
        if (const std::string_view id = xmlAttribute(element, "id"); !id.empty())
            m_byId[{kind, id}].push_back(element);
        if (kind == "node")
            for (const char* attribute : {"sid", "id", "name"})
                m_joints[{attribute, xmlAttribute(element, attribute)}].push_back(element);
    }
}

XmlNode ColladaFile::find(std::string_view kind, std::string_view url) const {
    const std::string_view id = idInUrl(url);
    auto found = m_byId.find({kind, id});
    if (found == m_byId.end())
        found = m_byId.find({kind, QByteArray::fromPercentEncoding({id.data(), std::ssize(id)}).toStdString()});
    return found == m_byId.end() ? XmlNode() : found->second.back();
}

XmlNode ColladaFile::targetOf(XmlNode instance, std::string_view kind) const {
    const std::string_view url = xmlAttribute(instance, "url");
    const XmlNode target = find(kind, url);
    if (!target)
        m_source.warnings.push_back("left out the " + std::string(kind) + ' ' +
                                    inQuotes(decodeText(url.substr(0, 100))) + ", which is not in the file");
    return target;
}

std::span<const XmlNode> ColladaFile::joints(std::string_view name) const {
    for (const char* attribute : {"sid", "id", "name"})
        if (const auto found = m_joints.find({attribute, name}); found != m_joints.end())
            return found->second;
    return {};
}

XmlNode ColladaFile::sourceOf(XmlNode input, XmlNode owner) const {
    const std::string_view url = xmlAttribute(input, "source");
    const XmlNode any = find("source", url);
    if (!any)
        failAt(input, "its source " + inQuotes(decodeText(url.substr(0, 100))) + " is missing");
    const XmlNode own =
        any.parent() == owner ? any : owner.find_child_by_attribute("source", "id", any.attribute("id").value());
    return own ? own : any;
}

const ColladaArray& ColladaFile::arrayOf(XmlNode input, XmlNode owner) {
    const XmlNode source = sourceOf(input, owner);
    const auto [found, isNew] = m_arrays.try_emplace(source);
    ColladaArray& array = found->second;
    if (!isNew)
        return array;
    const XmlNode accessor = source.child("technique_common").child("accessor");
    const XmlNode text = source.child(source.child("int_array") ? "int_array" : "float_array");
    array.values = colladaNumbers(text ? text : find("float_array", xmlAttribute(accessor, "source")));
    const size_t offset = std::min<size_t>(accessor.attribute("offset").as_uint(), array.values.size());
    array.values.erase(array.values.begin(), array.values.begin() + static_cast<ptrdiff_t>(offset));
    array.stride = std::max(accessor.attribute("stride").as_uint(), 1U);
    array.count = array.values.size() / array.stride; // The counts that exporters state are often wrong.
    return array;
}

std::vector<double> colladaNumbers(XmlNode element, size_t least) {
    std::vector<double> numbers;
    for (const XmlNode text : element) { // A comment may stand among them.
        std::vector<double> more = xmlNumbers(element, text.value());
        if (numbers.empty())
            numbers = std::move(more);
        else
            numbers.insert(numbers.end(), more.begin(), more.end());
    }
    if (numbers.size() < least)
        failAt(element, "expected " + std::to_string(least) + " numbers, found " + std::to_string(numbers.size()));
    return numbers;
}

std::optional<double> colladaNumber(XmlNode element) {
    const std::vector<double> numbers = colladaNumbers(element.child("float") ? element.child("float") : element);
    return numbers.empty() || std::isnan(numbers[0]) ? std::nullopt : std::optional(numbers[0]);
}

XmlNode colladaExtra(XmlNode owner, std::string_view name) {
    for (const XmlNode extra : owner.children("extra")) {
        for (const XmlNode technique : extra.children("technique")) {
            // OpenCOLLADA wraps its values once more.
            for (const XmlNode holder : {technique, technique.child("max_light")})
                if (const XmlNode found = xmlChild(holder, name))
                    return found;
        }
    }
    return {};
}

XmlNode colladaInput(XmlNode owner, const char* semantic) {
    return owner.find_child_by_attribute("input", "semantic", semantic);
}

glm::dmat4 colladaTransformOf(XmlNode node) {
    glm::dmat4 transform(1);
    for (const XmlNode step : node)
        transform *= colladaStepOf(step);
    return transform;
}

} // namespace sightline
