#include "core/io/models/fbx/fbx_lens.h"

#include "core/io/models/gltf/gltf_cameras.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

constexpr double millimetresInAnInch = 25.4;

/// Fallbacks are the defaults of Autodesk's SDK.
class FbxLensReader {
public:
    FbxLensReader(const FbxDocument& document, const FbxProperties& lens, const FbxLensValues& values)
        : m_document(document), m_lens(lens), m_values(values),
          m_film(number("FilmWidth", 0.816) * number("FilmSqueezeRatio", 1), number("FilmHeight", 0.612)),
          m_offset(number("FilmOffsetX", 0), number("FilmOffsetY", 0)), m_pixelAspect(number("PixelAspectRatio", 1)) {
        if (!isSensible(m_film.x) || !isSensible(m_film.y))
            m_film = {0.816, 0.612};
        if (!isSensible(m_pixelAspect))
            m_pixelAspect = 1;
        readPicture();
    }

    Camera read(const Pose& pose) {
        const bool isOrthographic = m_lens.integer("CameraProjectionType") == 1;
        Camera camera = isOrthographic ? orthographic(pose) : perspective(pose);
        camera.size = m_size;
        if (m_size)
            camera.lens.pixelAspect = m_pixelAspect;
        else
            setAspect(camera, m_aspect);
        if (!isOrthographic)
            camera.lens.sensor = m_gate * millimetresInAnInch;
        readClipping(camera);
        return camera;
    }

private:
    enum ApertureMode { BothAngles, HorizontalAngle, VerticalAngle, FocalLength };
    enum GateFit { NoFit, Vertical, Horizontal, Fill, Overscan, Stretch };
    enum AspectMode { WindowSize, FixedRatio, FixedResolution, FixedWidth, FixedHeight };

    static bool isSensible(double value) { return value > 1e-5 && value < 1e5; }
    double number(std::string_view name, double fallback) const {
        return m_values(name, m_lens.number(name, fallback));
    }
    /// The picture's width or height one unit from the eye.
    double spread(std::string_view name, double fallback) const {
        return 2 * std::tan(glm::radians(number(name, fallback)) / 2);
    }

    /// A camera that says nothing of its picture gets its film's shape.
    void readPicture() {
        glm::dvec2 size(m_lens.number("AspectWidth", 320), m_lens.number("AspectHeight", 200));
        const int64_t mode = m_lens.integer("AspectRatioMode");
        if (mode == FixedWidth)
            size.y = std::round(size.x * size.y);
        if (mode == FixedHeight)
            size.x = std::round(size.x * size.y);
        m_aspect = m_pixelAspect * size.x / size.y;
        if ((!m_lens.states("AspectWidth") && !m_lens.states("AspectHeight")) || !isSensible(m_aspect))
            m_aspect = m_film.x / m_film.y;
        else if (mode != FixedRatio && size == glm::round(size) && std::min(size.x, size.y) >= 32 &&
                 size.x + size.y < 1e6)
            m_size = size;
    }

    /// Which side of the film the picture spans exactly; or NoFit or Stretch.
    int64_t fitFor(double filmAspect) const {
        const int64_t fit = m_lens.integer("GateFit");
        if (fit == Fill || fit == Overscan)
            return (m_aspect > filmAspect) == (fit == Fill) ? Horizontal : Vertical;
        return fit;
    }

    /// For a camera whose width and height are both given, and need not have the picture's proportions.
    void stretchTo(double aspect, bool keepSize) {
        if (std::abs(aspect / m_aspect - 1) < 1e-6 || !isSensible(aspect))
            return;
        if (keepSize)
            m_pixelAspect *= aspect / m_aspect;
        else
            m_size.reset();
        m_aspect = aspect;
    }

    /// Blender writes a horizontal fit for all, but by default lays its sensor's width along the picture's longer side.
    bool isUprightFromBlender() const { return m_aspect < 1 && m_document.isFrom("Blender"); }

    Camera perspective(const Pose& pose) {
        const int64_t fit = fitFor(m_film.x / m_film.y);
        if (fit == Stretch)
            stretchTo(m_film.x / m_film.y, true);
        m_gate.y = isUprightFromBlender() ? m_film.x : fit == Horizontal ? m_film.x / m_aspect : m_film.y;
        double height = 0;
        switch (m_lens.integer("ApertureMode", m_lens.states("FocalLength") && !m_lens.states("FieldOfView")
                                                   ? FocalLength
                                                   : VerticalAngle)) {
        case BothAngles:
            height = spread("FieldOfViewY", 40);
            stretchTo(spread("FieldOfViewX", 40) / height, false);
            break;
        case HorizontalAngle:
            height = spread("FieldOfView", 25.115) / m_aspect;
            m_gate.y = m_film.x / m_aspect;
            break;
        case FocalLength: height = m_gate.y * millimetresInAnInch / number("FocalLength", 34.893); break;
        default: height = spread("FieldOfView", 25.115); m_gate.y = m_film.y;
        }
        m_gate.x = m_gate.y * m_aspect;
        const glm::dvec2 shift = m_offset / m_gate;
        if (!(height > 2e-6 && height < 2e4 && glm::length(shift) < 100))
            throw Error("it has no field of view");
        Camera camera = Camera::fromPose(pose, m_document.up());
        camera.lens.setSpread(height);
        camera.lens.principalPoint = {0.5 - shift.x, 0.5 + shift.y};
        return camera;
    }

    /// Each program has its own way to say how much is seen.
    Camera orthographic(Pose pose) {
        const double zoom = number("OrthoZoom", 1);
        double height = 0;
        glm::dvec2 shift(0);
        if (m_document.isFrom("Revit")) { // The film is half of the view, in the model's unit rather than inches.
            height = 2 * number("FilmHeight", 0) * m_document.unit();
            stretchTo(number("FilmWidth", 0) / number("FilmHeight", 0), false);
            shift = m_offset * m_document.unit();
        } else if (m_document.isFrom("Blender")) { // The longer side, in metres whatever the file's unit.
            height = zoom / std::max(m_aspect, 1.0);
            shift = m_offset / m_film.x * zoom;
        } else { // A multiple of Maya's default of 30 units, for a square that is fitted as a film is.
            height = 30 * zoom * m_document.unit() / (fitFor(1) == Horizontal ? m_aspect : 1);
        }
        if (!(height > 1e-9 && height < 1e12))
            throw Error("it is orthographic, and has no height");
        pose.position += pose.rotation * glm::dvec3(shift, 0);
        return withWorldUp(orthographicCamera(pose, height), m_document.up());
    }

    void readClipping(Camera& camera) const {
        // 3ds Max writes distances whether or not it clips at them.
        const bool areInUse = m_lens.integer("AutoComputeClipPanes") == 0 && !m_document.isFrom("3ds Max");
        const double nearest = number("NearPlane", 10) * m_document.unit();
        const double farthest = number("FarPlane", 4000) * m_document.unit();
        if (camera.orthographicHeight())
            camera.nearClip = 0; // It sees nothing behind itself.
        if (!areInUse || !(nearest > 1e-9 && nearest < farthest && farthest < 1e12))
            return;
        if (m_lens.states("NearPlane"))
            camera.nearClip = nearest;
        if (m_lens.states("FarPlane"))
            camera.farClip = farthest;
    }

    const FbxDocument& m_document;
    const FbxProperties& m_lens;
    const FbxLensValues& m_values;
    glm::dvec2 m_film;   ///< Inches, unsqueezed.
    glm::dvec2 m_offset; ///< Of the film, in inches to the right and upwards.
    double m_pixelAspect;
    double m_aspect = 1; ///< The picture's width over its height, as it is seen.
    std::optional<glm::ivec2> m_size;
    glm::dvec2 m_gate{0}; ///< Inches of film that the picture covers.
};

} // namespace

Camera cameraFromFbx(const FbxDocument& document, const FbxProperties& lens, const FbxLensValues& values,
                     const Pose& pose) {
    return FbxLensReader(document, lens, values).read(pose);
}

} // namespace sightline
