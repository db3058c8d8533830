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
    double halfHeight; ///< Of the picture, one unit from the eye.
    double aspect;
    glm::dmat4 world;
};

/// By name. Assimp takes a 3DS camera's lens for its angle and +Y for its up, and applies its position twice.
std::map<std::string, Optics> read3dsOptics(std::string_view bytes);

/// Turns -Z to `front`, and +Y towards `up` or, if that is no help, anywhere.
glm::dmat4 facing(const glm::dvec3& position, const glm::dvec3& front, const glm::dvec3& up);

} // namespace sightline
