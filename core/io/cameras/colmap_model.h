#pragma once

#include "core/io/cameras/camera_format.h"
#include "core/io/cameras/sparse_points.h"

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
    uint32_t id = 0;

    static ColmapLens of(const Camera& camera);
    /// Throws Error.
    Camera camera() const;
};

struct ColmapObservation {
    glm::dvec2 pixel{0};
    int64_t point = -1; ///< -1 for a keypoint that became no point.
};

struct ColmapImage {
    uint32_t id = 0;
    std::array<double, 7> pose{}; ///< qw qx qy qz tx ty tz
    uint32_t lens = 0;
    std::string name;
    std::vector<ColmapObservation> observations;
};

struct ColmapTrackElement {
    uint32_t image = 0;
    uint32_t observation = 0; ///< An index into that image's.
};

struct ColmapPoint : SparsePoint {
    int64_t id = 0;
    double error = 0; ///< Pixels.
    std::vector<ColmapTrackElement> track;
};

struct ColmapModel {
    std::vector<ColmapLens> lenses;
    std::vector<ColmapImage> images;
    std::vector<ColmapPoint> points;
};

/// Gathers what a parser reads. Throws Error for what is wrong.
class ColmapBuilder {
public:
    /// Unless the `whole` model is wanted, parsers skip observations and tracks, which a scene does not hold.
    explicit ColmapBuilder(bool whole) : m_whole(whole) {}

    bool wantsWhole() const { return m_whole; }
    void addLens(const ColmapLens& lens);
    void addImage(ColmapImage image);
    void addPoint(ColmapPoint point);

    /// For a model without an images file.
    void placeLensesAtOrigin();

    /// Empty unless it was wanted.
    ColmapModel& whole() { return m_model; }
    /// As the scene has them.
    const Geometry& points() const { return m_points; }
    /// Cameras come in the order of their names if those are all of files, else of their ids.
    /// Throws Error if there are none.
    Scene scene() &&;

private:
    bool m_whole;
    ColmapModel m_model;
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

/// Other programs word it differently.
inline constexpr std::string_view colmapImagesHeader =
    "# IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME, then a line of observations\n";

extern const ColmapSpelling colmapText;
extern const ColmapSpelling colmapBinary;

struct ColmapFolder {
    std::filesystem::path path;
    const ColmapSpelling* spelling = nullptr;

    std::filesystem::path file(std::string_view stem) const {
        return path / std::string(stem).append(spelling->extension);
    }
    std::array<std::filesystem::path, 3> files() const { return {file("cameras"), file("images"), file("points3D")}; }
};

/// The model that `path` stands for: its folder, a project's folder above that, or one of its files.
std::optional<ColmapFolder> findColmapModel(const std::filesystem::path& path);
void parseColmapModel(const ColmapFolder& folder, ColmapBuilder& builder, Warnings& warnings);
Scene readColmapModel(const ColmapFolder& folder, Warnings& warnings);

/// Whether Sightline wrote it, and no other program has since.
bool isOwnColmapModel(const ColmapFolder& folder);

/// The scene's cameras and point clouds. Those from a reconstruction get their ids, observations and tracks from it.
ColmapModel colmapModelOf(const Scene& scene, Warnings& warnings);
/// As checkReplacingCameras, for all that writeColmapModel replaces.
void checkReplacingColmapModel(OutputFiles& output, const ColmapFolder& folder, bool force);
/// Sets aside the files of an earlier model that would be read in place of the new ones.
void writeColmapModel(OutputFiles& output, const ColmapFolder& folder, const ColmapModel& model, Warnings& warnings,
                      bool inBothSpellings = false);

} // namespace sightline
