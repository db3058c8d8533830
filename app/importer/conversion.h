#pragma once

#include "core/io/models/model_source.h"

#include <assimp/scene.h>

#include <map>

// From Assimp's scene to Sightline's.
namespace sightline {

inline glm::vec3 fromAssimp(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

/// As valid UTF-8.
std::string fromAssimp(const aiString& text);

/// In metres where the file gives its unit, and with the file's own axes.
Scene convertScene(const aiScene& imported, const ModelSource& source);

/// Null for the material that Assimp makes up where the file has none.
std::vector<std::shared_ptr<const Material>> convertMaterials(const aiScene& imported, const ModelSource& source);

/// What a camera sees, in the file's units.
struct Optics {
    bool orthographic = false;
    double halfHeight = 0;           ///< Of the picture; in perspective, one unit from the eye. Zero if not known.
    double aspect = 0;               ///< Zero if the file does not say.
    std::optional<glm::dmat4> world; ///< None: its node places it.
};

/// For each of the scene's cameras. Where Assimp has it wrong, it is read from the file again, by one of those below.
std::vector<Optics> opticsOfCameras(const aiScene& imported, const ModelSource& source);

/// By name. Assimp takes a 3DS camera's lens for its angle and +Y for its up, and applies its position twice.
std::map<std::string, Optics> read3dsOptics(std::string_view bytes);
/// By the name of the node, for the orthographic ones, which Assimp takes for perspective. They have no height: each
/// program means another length by the file's "OrthoZoom".
std::map<std::string, Optics> readFbxOptics(std::string_view bytes);

/// Turns -Z to `front`, and +Y towards `up` or, if that is no help, anywhere.
glm::dmat4 facing(const glm::dvec3& position, const glm::dvec3& front, const glm::dvec3& up);

} // namespace sightline
