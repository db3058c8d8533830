#pragma once

#include "core/io/cameras/camera_format.h"

#include <glm/ext/vector_uint3_sized.hpp>

#include <map>

// A COLMAP model as its three files have it, whether as text or binary. Poses are world to camera, in OpenCV's axes.
namespace sightline {

struct ColmapLensModel {
    int id = 0;
    std::string_view name;
    size_t focals = 2;       ///< Parameters: these focal lengths, then cx and cy unless there is none,
    size_t coefficients = 0; ///< then these.
    LensModel distortion = LensModel::RadialTangential;

    size_t parameterCount() const { return focals + (focals > 0 ? 2 : 0) + coefficients; }
};

std::span<const ColmapLensModel> colmapLensModels();

struct ColmapLens {
    const ColmapLensModel* model = nullptr;
    glm::ivec2 size{0};
    std::vector<double> parameters;

    static ColmapLens of(const Camera& camera);
    /// Throws Error.
    Camera camera() const;
};

struct ColmapImage {
    std::array<double, 7> pose{}; ///< qw qx qy qz tx ty tz
    uint32_t lens = 0;
    std::string name;
};

struct ColmapPoint {
    glm::dvec3 position{0};
    glm::u8vec3 color{0};
};

/// What is written. Ids count from 1.
struct ColmapModel {
    std::vector<ColmapLens> lenses;
    std::vector<ColmapImage> images;
    std::vector<ColmapPoint> points;
};

/// Gathers what a parser reads. Throws Error for what is wrong.
class ColmapBuilder {
public:
    void addLens(uint32_t id, const ColmapLens& lens);
    void addImage(uint32_t id, const ColmapImage& image);
    void addPoint(const ColmapPoint& point);

    /// For a model without an images file.
    void placeLensesAtOrigin();

    /// Cameras come in the order of their names if those are all of files, else of their ids.
    /// Throws Error if there are none.
    Scene scene() &&;

private:
    std::map<uint32_t, Camera> m_lenses;
    std::map<uint32_t, Preset> m_images;
    Geometry m_points{.kind = GeometryKind::Points};
};

/// One of COLMAP's two ways to spell a model. Its files are cameras, images and points3D, in that order.
struct ColmapSpelling {
    std::string_view extension;
    std::array<void (*)(std::string_view bytes, ColmapBuilder&), 3> parse;
    std::array<std::string (*)(const ColmapModel&), 3> format;
};

extern const ColmapSpelling colmapText;
extern const ColmapSpelling colmapBinary;

struct ColmapFolder {
    std::filesystem::path path;
    const ColmapSpelling* spelling = nullptr;
};

/// The model that `path` stands for: its folder, a project's folder above that, or one of its files.
std::optional<ColmapFolder> findColmapModel(const std::filesystem::path& path);
Scene readColmapModel(const ColmapFolder& folder, Warnings& warnings);

} // namespace sightline
