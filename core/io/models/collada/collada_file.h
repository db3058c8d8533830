#pragma once

#include "core/io/models/model_source.h"
#include "core/io/models/xml_document.h"

namespace sightline {

/// The items of a <source>.
struct ColladaArray {
    std::vector<double> values;
    size_t count = 0;
    size_t stride = 1;

    /// `fallback` gives the components that the file lacks, and all of them for an item that is not there.
    glm::dvec4 at(size_t item, glm::dvec4 fallback = glm::dvec4(0)) const;
    /// Row by row; the identity if it is not there.
    glm::dmat4 matrixAt(size_t item) const;
};

/// A Collada file's XML, and how its elements refer to each other. Throws Error.
class ColladaFile {
public:
    explicit ColladaFile(const ModelSource& source);

    XmlNode root() const { return m_document.root(); }

    /// The element of this kind, such as "material", that an id or a URL names. Null if there is none.
    XmlNode find(std::string_view kind, std::string_view url) const;
    /// The same for the "url" of `instance`, with a warning if there is none.
    XmlNode targetOf(XmlNode instance, std::string_view kind) const;
    /// The nodes that a skin may mean by the name of a joint, likeliest first.
    std::span<const XmlNode> joints(std::string_view name) const;

    /// The <source> of an <input>. Exporters repeat their ids, so one in `owner` comes first.
    XmlNode sourceOf(XmlNode input, XmlNode owner) const;
    const ColladaArray& arrayOf(XmlNode input, XmlNode owner);

private:
    using Index = std::map<std::pair<std::string_view, std::string_view>, std::vector<XmlNode>>;

    const ModelSource& m_source;
    XmlDocument m_document;
    Index m_byId;   ///< By kind and id.
    Index m_joints; ///< By attribute and its value.
    std::map<XmlNode, ColladaArray> m_arrays;
};

/// The numbers in an element's text. It must have at least `least`.
std::vector<double> colladaNumbers(XmlNode element, size_t least = 0);
/// The one number in an element, or in its <float>. None without the element, or if it holds no finite number.
std::optional<double> colladaNumber(XmlNode element);
/// A child of any <technique> in the <extra>s of `owner`, where each program keeps what the format lacks.
XmlNode colladaExtra(XmlNode owner, std::string_view name);
/// The <input> of `owner` with this semantic.
XmlNode colladaInput(XmlNode owner, const char* semantic);

/// From a <node>'s space to its parent's.
glm::dmat4 colladaTransformOf(XmlNode node);

} // namespace sightline
