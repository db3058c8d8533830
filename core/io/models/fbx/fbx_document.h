#pragma once

#include "core/io/models/fbx/fbx_record.h"

#include <glm/glm.hpp>

#include <atomic>
#include <deque>
#include <map>
#include <span>

// The records of an FBX file, understood as objects that have properties and are connected to each other.
namespace sightline {

/// Named values, which fall back on the defaults that the file gives for their kind of object. A number that is not
/// finite counts as absent.
class FbxProperties {
public:
    FbxProperties() = default;
    /// Those that `owner` lists.
    explicit FbxProperties(const FbxRecord& owner, const FbxProperties* defaults = nullptr);

    struct Property {
        std::string_view name;
        std::span<const FbxValue> values;

        double number(double fallback) const;
        /// A single number stands for all three.
        glm::dvec3 vector(const glm::dvec3& fallback) const;
    };

    /// Without values if it is absent.
    Property operator[](std::string_view name) const;
    double number(std::string_view name, double fallback) const { return (*this)[name].number(fallback); }
    glm::dvec3 vector(std::string_view name, double fallback = 0) const {
        return (*this)[name].vector(glm::dvec3(fallback));
    }
    int64_t integer(std::string_view name, int64_t fallback = 0) const;
    std::string_view text(std::string_view name) const;

    /// Those that the object states itself, by name.
    const std::vector<Property>& own() const { return m_own; }
    bool states(std::string_view name) const;

private:
    std::vector<Property> m_own;
    const FbxProperties* m_defaults = nullptr;
};

struct FbxObject {
    struct Input {
        const FbxObject* object;
        std::string_view property; ///< Of the object that has this input; empty if it goes to the whole.
    };

    const FbxRecord& record;
    std::string_view kind;    ///< "Model", "Geometry", "Material"...
    std::string_view subkind; ///< "Mesh", "Camera", "Skin"...
    std::string_view rawName; ///< As the file spells it, without its kind.
    FbxProperties properties;
    std::vector<Input> inputs; ///< What is connected to it, in the file's order: a node's children, mesh, materials.

    std::string name() const;
    /// The inputs of a kind that go to the whole object.
    std::vector<const FbxObject*> all(std::string_view inputKind) const;
    /// The first input with this subkind, or null.
    const FbxObject* first(std::string_view inputSubkind) const;
    /// The first input to this property, or null.
    const FbxObject* at(std::string_view property) const;
};

/// Safe to read from many threads. It points into the bytes that it was made from.
class FbxDocument {
public:
    /// Throws Error.
    FbxDocument(std::string_view bytes, Warnings& warnings);

    const FbxRecord& header() const { return m_records["FBXHeaderExtension"]; }
    const FbxProperties& settings() const { return m_settings; }
    const std::deque<FbxObject>& objects() const { return m_objects; }
    /// Its inputs are the nodes at the top.
    const FbxObject& root() const { return m_objects.front(); }

    /// Whether the name of the program that wrote the file contains this.
    bool isFrom(std::string_view program) const { return m_program.find(program) != std::string::npos; }
    /// Metres.
    double unit() const;
    glm::dvec3 up() const { return axis("UpAxis", 1); }
    bool isLeftHanded() const;

    /// All that a record holds. Throws Error.
    template <typename T>
    std::vector<T> numbers(const FbxRecord& record) const {
        std::vector<T> found;
        for (const FbxValue& value : record.values) {
            spend(value.count() * sizeof(T));
            value.appendTo(found);
        }
        return found;
    }

    /// Comes before memory is taken. Throws Error from when the sum is too much for the file's size.
    void spend(uint64_t bytes) const;

private:
    glm::dvec3 axis(const std::string& name, int64_t fallback) const;
    void readDefaults();
    const FbxProperties* defaultsFor(const FbxRecord& object) const;
    void readObjects();

    uint64_t m_size;
    std::string m_decoded;
    FbxRecord m_records;
    std::string m_program;
    FbxProperties m_settings;
    std::map<std::string_view, FbxProperties> m_defaults; ///< By class, such as "Camera".
    std::deque<FbxObject> m_objects;
    mutable std::atomic<uint64_t> m_spent = 0;
};

} // namespace sightline
