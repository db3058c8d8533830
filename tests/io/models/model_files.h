#pragma once

#include "core/io/json_writer.h"
#include "core/scene/render_scene.h"
#include "core/scene/scene.h"
#include "core/support/error.h"
#include "tests/support/test.h"

#include <QRgb>

namespace sightline::test {

/// A model as readModel gives it, with what tests ask about it.
struct LoadedModel {
    explicit LoadedModel(const std::filesystem::path& path);
    /// From a file of this name and content, alone in a folder.
    LoadedModel(std::string_view name, std::string_view bytes) : LoadedModel(Scratch().write(name, bytes)) {}

    const Geometry& geometry(size_t instance = 0) const { return *renderScene->instances.at(instance).geometry; }
    const Material& material(size_t instance = 0) const { return *renderScene->instances.at(instance).material; }
    QString warningText() const;

    Warnings warnings;
    Scene scene;
    RenderScenePtr renderScene;
    Counts counts;
    Box bounds;                      ///< Tight.
    std::vector<glm::dvec3> corners; ///< Of everything drawn, in the world.
    double area = 0;
};

/// Why a file of this name and content is refused; empty if it is not.
QString refusalOf(std::string_view name, std::string_view bytes);

/// A picture of one colour, as a file's bytes.
std::string plainPicture(QRgb color, const char* format = "png");

template <typename T>
std::string bytesOf(std::initializer_list<T> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

/// A glTF document that starts as one node with the triangle (0 0 0) (1 0 0) (0 1 0), in accessor 0.
struct GltfDraft {
    GltfDraft();

    size_t addView(const std::string& bytes);
    /// Returns the accessor's number.
    size_t add(const std::string& bytes, const char* type, size_t count, int componentType = 5126);
    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    LoadedModel load() const { return {"draft.gltf", json.dump()}; }
    QString refusal() const { return refusalOf("draft.gltf", json.dump()); }

    Json json;
};

/// Runs another project's program, and says whether it succeeded.
bool runModelTool(const QString& program, const QStringList& arguments);

} // namespace sightline::test
