#include "core/io/files.h"
#include "core/io/models/3mf/3mf_mesh.h"
#include "core/io/models/model_check.h"
#include "core/support/text.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

// A 3MF file is a zip archive of XML "model parts". The build of the root part places objects. An object has a mesh, or
// components that place other objects, which may lie in other parts.
namespace sightline {
namespace {

/// An object, or one placing of it.
struct ThreeMfObject {
    struct Use {
        std::string part; ///< The name of a model part.
        uint32_t id = 0;
        glm::dmat4 transform{1};
    };

    std::vector<Part> parts;
    std::vector<Use> components;
    bool isHelper = false; ///< Such as a slicer's modifier, which is never printed.
    bool isOpen = false;   ///< While its components are being placed.
};

struct ThreeMfModelPart {
    double millimetres = 1; ///< In its unit.
    std::map<uint32_t, ThreeMfObject> objects;
    std::vector<ThreeMfObject::Use> build;
};

double millimetresInUnitOf(XmlNode model) {
    static const std::map<std::string, double> units{
        {"", 1},        {"micron", 0.001}, {"millimeter", 1}, {"centimeter", 10},
        {"inch", 25.4}, {"foot", 304.8},   {"meter", 1000}};
    const auto found = units.find(lowerCase(xmlAttribute(model, "unit")));
    return found == units.end() ? 1 : found->second;
}

/// An <item> or a <component>.
ThreeMfObject::Use threeMfUseOf(XmlNode element, const std::string& ownPart) {
    const std::string_view path = xmlAttribute(element, "path");
    ThreeMfObject::Use use{path.empty() ? ownPart : decodeText(path),
                           xmlIndex(element, xmlAttribute(element, "objectid"))};
    const std::vector<double> numbers = xmlNumbers(element, xmlAttribute(element, "transform"));
    if (numbers.size() == 12)
        use.transform = glm::dmat4(glm::make_mat4x3(numbers.data()));
    else if (!numbers.empty())
        failAt(element, "its transform has " + std::to_string(numbers.size()) + " numbers, not 12");
    return use;
}

class ThreeMfReader {
public:
    explicit ThreeMfReader(const ModelSource& source) : m_source(source), m_archive(source.bytes), m_tally(source) {}

    Scene read() {
        const ThreeMfModelPart& root = modelPart(rootName());
        if (root.build.empty())
            m_source.warnings.emplace_back("its build places no object");
        for (const ThreeMfObject::Use& item : root.build)
            place(item, root, 0, 1);
        m_scene.up = zUp;
        return std::move(m_scene);
    }

private:
    std::string rootName() const {
        constexpr std::string_view index = "/_rels/.rels";
        if (m_archive.contains(index)) {
            const std::string text = m_archive.read(index, m_source.progress);
            const XmlDocument relationships(text, limits::unpackedBytes(m_source.size()));
            for (const XmlNode each : relationships.root())
                if (xmlAttribute(each, "Type").ends_with("/3dmodel"))
                    return decodeText(xmlAttribute(each, "Target"));
        }
        return "/3D/3dmodel.model";
    }

    /// Read on first use.
    ThreeMfModelPart& modelPart(const std::string& name) {
        const auto [found, isNew] = m_modelParts.try_emplace(ZipArchive::keyOf(name));
        if (!isNew)
            return found->second;
        const std::string text = m_archive.read(name, m_source.progress);
        m_source.progress.report(1 - 1 / static_cast<double>(m_modelParts.size() + 1));
        try {
            return found->second = parseModelPart(text, name);
        } catch (const Error& error) {
            throw Error({}, name, error.what());
        }
    }

    ThreeMfModelPart parseModelPart(std::string_view text, const std::string& name) const {
        constexpr std::array<std::string_view, 2> longLists{"vertices", "triangles"};
        const XmlDocument document(text, limits::unpackedBytes(m_source.size()), longLists);
        if (localName(document.root().name()) != "model")
            throw Error("is not a 3MF model");
        const XmlNode resources = xmlChild(document.root(), "resources");
        ThreeMfProperties properties(resources, m_archive, m_source);
        ThreeMfModelPart part{millimetresInUnitOf(document.root())};
        for (const XmlNode object : xmlChildren(resources, "object"))
            part.objects[xmlIndex(object, xmlAttribute(object, "id"))] = readObject(document, object, properties, name);
        for (const XmlNode item : xmlChildren(xmlChild(document.root(), "build"), "item"))
            part.build.push_back(threeMfUseOf(item, name));
        return part;
    }

    ThreeMfObject readObject(const XmlDocument& document, XmlNode element, ThreeMfProperties& properties,
                             const std::string& ownPart) const {
        ThreeMfObject object{.isHelper = xmlAttribute(element, "type") == "other"};
        if (!xmlAttribute(element, "slicestackid").empty())
            m_source.warnings.emplace_back("left out its slices");
        for (const XmlNode child : element) {
            const std::string_view kind = localName(child.name());
            if (kind == "mesh" || kind == "displacementmesh")
                object.parts = readThreeMfMesh(document, child, properties, m_source);
            if (kind == "components")
                for (const XmlNode component : xmlChildren(child, "component"))
                    object.components.push_back(threeMfUseOf(component, ownPart));
            if (kind == "booleanshape") // It names the object that it starts from as a component would.
                object.components.push_back(threeMfUseOf(child, ownPart));
            if (kind != "mesh" && kind != "components" && !kind.starts_with("metadata") && !kind.empty())
                m_source.warnings.push_back("left out what <" + decodeText(kind) + "> adds to an object");
        }
        return object;
    }

    /// `from` is the model part that holds `use`.
    void place(const ThreeMfObject::Use& use, const ThreeMfModelPart& from, NodeId parent, size_t depth) {
        ThreeMfModelPart& part = modelPart(use.part);
        const auto found = part.objects.find(use.id);
        const std::string id = std::to_string(use.id);
        if (found == part.objects.end()) {
            m_source.warnings.push_back("left out the object " + id + ", which is not in " + use.part);
            return;
        }
        ThreeMfObject& object = found->second;
        if (object.isOpen)
            throw Error({}, use.part, "the object " + id + " contains itself");

        Node node{.parent = parent,
                  .name = "Object_" + id, // Saved scenes know it by this name.
                  .transform = glm::scale(use.transform, glm::dvec3(part.millimetres / from.millimetres)),
                  .parts = object.parts};
        node.hidden = object.isHelper && parent != 0;
        m_tally.add(node, depth);
        const NodeId added = m_scene.nodes.add(std::move(node));
        object.isOpen = true;
        for (const ThreeMfObject::Use& component : object.components)
            place(component, part, added, depth + 1);
        object.isOpen = false;
    }

    const ModelSource& m_source;
    const ZipArchive m_archive;
    NodeTally m_tally;
    std::map<std::string, ThreeMfModelPart> m_modelParts;
    Scene m_scene;
};

} // namespace

Scene parseThreeMf(const ModelSource& source) {
    return ThreeMfReader(source).read();
}

} // namespace sightline
