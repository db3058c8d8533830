#pragma once

#include "core/io/json_view.h"
#include "core/io/json_writer.h"
#include "core/scene/origin.h"
#include "core/scene/shapes.h"
#include "core/support/error.h"

#include <set>

// One node in a scene file: how it differs from its original in a model, or else from an empty node.
namespace sightline {

/// Each different shape has a mesh of its own, hundreds of times the size of its entry.
class ShapeTally {
public:
    /// Throws Error past the limit.
    void add(const Shape& shape);

private:
    std::set<ShapeKey> m_seen;
    uint64_t m_count = 0;
};

class EntryWriter {
public:
    /// Adds nothing for a node that is as its model has it.
    void write(Json& entry, const Node& node);

    /// Those that the entries name, by a digest of their bytes. Throws Error if reading would refuse them.
    Json images() const;

private:
    Json materialChanges(const Material& material, Material original);
    const std::string& keyOf(const std::shared_ptr<const Image>& image);

    ShapeTally m_shapes;
    std::map<const Image*, std::string> m_keys;
    std::map<std::string, std::shared_ptr<const Image>> m_images;
};

/// Equal shapes, materials and images come out shared.
class EntryReader {
public:
    /// Throws Error if the document's images or shapes are together past their limit.
    EntryReader(JsonView document, Warnings& warnings);

    /// `node` starts as its original, or empty.
    void read(const JsonView& entry, Node& node);

private:
    void readParts(const JsonView& entry, Node& node);
    void keepPending(const JsonView& entry, Node& node);
    std::shared_ptr<const Material> changedMaterial(const JsonView& json,
                                                    const std::shared_ptr<const Material>& original);
    std::shared_ptr<const Image> image(const JsonView& key);

    JsonView m_document;
    Warnings& m_warnings;
    ShapeCache m_shapes;
    std::map<std::pair<const Material*, std::string>, std::shared_ptr<const Material>> m_materials;
    std::map<std::string, std::shared_ptr<const Image>> m_images;
};

} // namespace sightline
