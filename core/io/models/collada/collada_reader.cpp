#include "core/io/files.h"
#include "core/io/models/collada/collada_materials.h"
#include "core/io/models/collada/collada_mesh.h"
#include "core/io/models/collada/collada_optics.h"
#include "core/io/models/mesh_building.h"
#include "core/io/models/model_check.h"
#include "core/support/text.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace sightline {
namespace {

class ColladaReader {
public:
    explicit ColladaReader(const ModelSource& source)
        : m_source(source), m_file(source), m_materials(readColladaMaterials(m_file, source)), m_tally(source) {}

    Scene read() {
        const XmlNode asset = m_file.root().child("asset");
        if (const std::string_view metres = xmlAttribute(asset.child("unit"), "meter"); !metres.empty())
            m_unit = xmlNumber(asset.child("unit"), metres);
        if (std::isnan(m_unit) || m_unit < 1e-12 || m_unit > 1e12)
            failAt(asset.child("unit"), "is out of range");
        XmlNode scene = m_file.find("visual_scene",
                                    xmlAttribute(m_file.root().child("scene").child("instance_visual_scene"), "url"));
        scene = scene ? scene : m_file.root().child("library_visual_scenes").child("visual_scene");
        if (!scene.child("node"))
            m_source.warnings.emplace_back("it has no scene that places anything");
        addChildren(scene, 0, glm::scale(glm::dmat4(1), glm::dvec3(m_unit)), 1);
        m_scene.cameras.add(std::move(m_presets));
        const std::string_view up = withoutBlanks(asset.child_value("up_axis"));
        setUp(m_scene, up == "Z_UP" ? zUp : up == "X_UP" ? glm::dvec3(1, 0, 0) : yUp);
        return std::move(m_scene);
    }

private:
    /// Saved scenes know nodes by these names.
    std::string nextName(XmlNode element) {
        const std::string_view name = element.attribute("name").value();
        return name.empty() ? "$ColladaAutoName$_" + std::to_string(m_unnamedCount++) : decodeText(name);
    }

    /// `world` places `element`.
    void addChildren(XmlNode element, NodeId id, const glm::dmat4& world, size_t depth) {
        for (const XmlNode child : element.children("node"))
            addNode(child, id, world, depth);
        for (const XmlNode instance : element.children("instance_node"))
            if (const XmlNode child = m_file.targetOf(instance, "node"))
                addNode(child, id, world, depth);
    }

    void addNode(XmlNode element, NodeId parent, const glm::dmat4& above, size_t depth) {
        if (!m_open.insert(element).second)
            failAt(element, "contains itself");
        const glm::dmat4 local = colladaTransformOf(element);
        const glm::dmat4 world = above * local;
        const Node node{.parent = parent,
                        .name = nextName(element),
                        .transform = parent == 0 ? world : local,
                        .parts = partsOf(element)};
        m_tally.add(node, depth);
        addCameras(element, world, depth);
        const bool onlyHoldsCameras = element.child("instance_camera") && node.parts.empty() &&
                                      !element.child("node") && !element.child("instance_node") &&
                                      !element.child("instance_light");
        if (!onlyHoldsCameras) {
            const NodeId id = m_scene.nodes.add(node);
            addChildren(element, id, world, depth + 1);
            for (const XmlNode instance : element.children("instance_light")) {
                const Node lamp{
                    .parent = id, .name = node.name, .light = lightFromCollada(m_file.targetOf(instance, "light"))};
                m_tally.add(lamp, depth + 1);
                if (lamp.light)
                    m_scene.nodes.add(lamp);
            }
        }
        m_open.erase(element);
    }

    void addCameras(XmlNode element, const glm::dmat4& world, size_t depth) {
        for (const XmlNode instance : element.children("instance_camera")) {
            const std::string name =
                decodeText(xmlAttribute(element, xmlAttribute(element, "name").empty() ? "id" : "name"));
            m_tally.add({.name = name}, depth);
            const XmlNode optics = m_file.targetOf(instance, "camera");
            if (const auto camera = cameraFromCollada(optics, world, m_unit))
                m_presets.push_back({.name = name, .camera = *camera});
            else if (optics)
                m_source.warnings.push_back("left out the camera " + inQuotes(name) + ", which has no field of view");
        }
    }

    /// The same each time that the node is placed.
    const std::vector<Part>& partsOf(XmlNode element) {
        const auto [found, isNew] = m_parts.try_emplace(element);
        for (const XmlNode instance : isNew ? element : XmlNode()) {
            if (const std::string_view kind = instance.name(); kind == "instance_geometry")
                addParts(instance, m_file.targetOf(instance, "geometry"), {}, found->second);
            else if (kind == "instance_controller")
                addControlledParts(instance, found->second);
        }
        return found->second;
    }

    /// A controller skins or morphs a mesh, or skins a morph. A morph shows its base.
    void addControlledParts(XmlNode instance, std::vector<Part>& parts) {
        const XmlNode controller = m_file.targetOf(instance, "controller");
        const XmlNode skin = controller.child("skin");
        const XmlNode morph =
            (skin ? m_file.find("controller", xmlAttribute(skin, "source")) : controller).child("morph");
        const XmlNode geometry = m_file.find("geometry", xmlAttribute(morph ? morph : skin, "source"));
        if (controller && !geometry)
            failAt(controller, "names no geometry of the file");
        const auto bends = skin ? colladaSkinBends(m_file, skin, instance, m_source) : std::vector<glm::dmat4>();
        spend(bends.size() * sizeof(glm::vec3));
        addParts(instance, geometry, bends, parts);
    }

    void addParts(XmlNode instance, XmlNode geometry, std::span<const glm::dmat4> bends, std::vector<Part>& parts) {
        if (geometry && !geometry.child("mesh"))
            m_source.warnings.push_back("left out " + inQuotes(decodeText(xmlAttribute(geometry, "id"))) +
                                        ", which is a curve or a surface and no mesh");
        for (const XmlNode primitive : geometry.child("mesh")) {
            if (!isColladaPrimitive(primitive))
                continue;
            const char* symbol = primitive.attribute("material").value();
            const XmlNode binding =
                instance.child("bind_material").child("technique_common").find_child_by_attribute("symbol", symbol);
            const auto found =
                m_materials.find(m_file.find("material", binding ? xmlAttribute(binding, "target") : symbol));
            const ColladaMaterial material = found == m_materials.end() ? ColladaMaterial() : found->second;
            const XmlNode uvs = binding.find_child_by_attribute("semantic", std::string(material.uvName).c_str());
            const auto shape = geometryOf(primitive, xmlAttribute(uvs, "input_set"), bends);
            spend(bytesOfOpenPart);
            if (!shape->positions.empty())
                parts.push_back({shape, material.material ? material.material : plainMaterialFor(*shape)});
        }
    }

    std::shared_ptr<const Geometry> geometryOf(XmlNode primitive, std::string_view uvSet,
                                               std::span<const glm::dmat4> bends) {
        std::shared_ptr<const Geometry> own;
        auto& geometry = bends.empty() ? m_geometries[{primitive, uvSet}] : own;
        if (geometry)
            return geometry;
        m_source.progress.report(static_cast<double>(primitive.offset_debug()) /
                                 static_cast<double>(2 * m_source.size()));
        try {
            geometry = checkedGeometry(readColladaPrimitive(m_file, primitive, uvSet, bends, m_source));
        } catch (const Error& error) {
            if (error.isBare())
                failAt(primitive, error.what());
            throw;
        }
        spend(geometry->indices.size() * sizeof(uint32_t) + geometry->positions.size() * 3 * sizeof(glm::vec3));
        return geometry;
    }

    /// Each skinned instance is a mesh of its own.
    void spend(uint64_t bytes) { requireWithin(limits::unpackedBytes(m_source.size()), m_bytes += bytes); }

    const ModelSource& m_source;
    ColladaFile m_file;
    const std::map<XmlNode, ColladaMaterial> m_materials;
    NodeTally m_tally;
    double m_unit = 1; ///< Metres.
    size_t m_unnamedCount = 0;
    uint64_t m_bytes = 0;
    std::set<XmlNode> m_open; ///< The nodes whose children are being added.
    std::map<XmlNode, std::vector<Part>> m_parts;
    std::map<std::pair<XmlNode, std::string_view>, std::shared_ptr<const Geometry>> m_geometries;
    std::vector<Preset> m_presets;
    Scene m_scene;
};

} // namespace

Scene parseCollada(const ModelSource& source) {
    return ColladaReader(source).read();
}

} // namespace sightline
