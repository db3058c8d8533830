#include "core/io/cameras/camera_code.h"

#include "core/io/cameras/pinhole.h"
#include "core/support/text.h"

#include <QString>

#include <algorithm>
#include <array>
#include <charconv>

namespace sightline {
namespace {

/// A floating-point literal in C++, JavaScript and Python alike, without the noise of rounding.
std::string codeNumber(double value) {
    std::array<char, 32> digits{};
    const double clean = std::abs(value) < 1e-14 ? 0 : value;
    const std::string text(
        digits.data(),
        std::to_chars(digits.data(), digits.data() + digits.size(), clean, std::chars_format::general, 14).ptr);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string codeList(const std::vector<double>& values) {
    std::string text;
    for (const double value : values)
        text += (text.empty() ? "" : ", ") + codeNumber(value);
    return text;
}

std::string codeList(const glm::dvec3& v) {
    return codeList(std::vector{v.x, v.y, v.z});
}

/// A list of rows, one a line.
template <typename Matrix>
std::string codeRows(const Matrix& matrix) {
    const auto rows = glm::transpose(matrix);
    std::string text = "[\n";
    for (int row = 0; row < rows.length(); ++row)
        text += "    [" + codeList(std::vector(&rows[row][0], &rows[row][0] + rows[row].length())) + "],\n";
    return text + "]";
}

/// A string literal of JavaScript and Python. It stays on one line, so it is safe in any comment too.
std::string codeString(const std::string& name) {
    QString text;
    for (const QChar letter : QString::fromStdString(name)) {
        if (letter == '"' || letter == '\\')
            text.append('\\').append(letter);
        else if (letter != '<' && (letter.isPrint() || letter.isSurrogate()) &&
                 letter.category() != QChar::Separator_Line && letter.category() != QChar::Separator_Paragraph)
            text.append(letter);
        else
            text += QString("\\u%1").arg(static_cast<uint>(letter.unicode()), 4, 16, QChar('0'));
    }
    return inQuotes(text.toStdString());
}

std::string codeHeading(const CodeCamera& camera, const std::string& comment, bool appliesDistortion = false) {
    const glm::ivec2 size = camera.view.size;
    std::string text = comment + " From Sightline, for a picture of " + std::to_string(size.x) + " x " +
                       std::to_string(size.y) + " pixels.\n";
    if (!camera.view.distortion.model.empty() && !appliesDistortion)
        text += comment + " The lens distortion is left out.\n";
    return text;
}

/// The picture's left, right, bottom and top in camera space: on the near plane, for a perspective view.
glm::dvec4 frustumSides(const View& view) {
    const glm::dvec2 metres = (view.orthographic ? 1 : view.nearClip) / view.focal;
    const glm::dvec2 low = -view.principal * metres;
    const glm::dvec2 high = (view.size - view.principal) * metres;
    return {low.x, high.x, -high.y, -low.y};
}

std::string frustumList(const View& view) {
    const glm::dvec4 sides = frustumSides(view);
    return codeList({sides[0], sides[1], sides[2], sides[3], view.nearClip, view.farClip});
}

bool isCentred(const View& view) {
    return glm::distance(view.principal, view.size / 2.0) < 1e-9;
}

/// The same picture from far enough back that the near plane is in front of the eye.
View withNearInFront(View view) {
    const double back = view.nearClip > 0 ? 0 : 0.01 * (view.farClip - view.nearClip) - view.nearClip;
    view.pose.position -= view.pose.front() * back;
    view.nearClip += back;
    view.farClip += back;
    return view;
}

/// The pose in a world that is turned to the tool's up, as importing a glTF file of the scene turns it.
Pose poseWithUp(const Pose& pose, const glm::dvec3& from, const glm::dvec3& to) {
    const glm::dmat3 turn = upRotation(to) * glm::transpose(upRotation(from));
    return {turn * pose.position, turn * pose.rotation};
}

std::string turnNote(const CodeCamera& camera, const glm::dvec3& toolUp, const std::string& comment) {
    if (camera.worldUp == toolUp)
        return {};
    return comment + " The scene's up (" + codeList(camera.worldUp) + ") is turned to " +
           (toolUp == yUp ? "+Y" : "+Z") + ", as in an imported GLB of the scene.\n";
}

std::string glmCode(const CodeCamera& camera) {
    const View& view = camera.view;
    std::string projection = (view.orthographic ? "ortho(" : "frustum(") + frustumList(view);
    if (!view.orthographic && isCentred(view)) {
        const glm::dvec2 spread = view.size / view.focal;
        projection = "perspective(glm::radians(" + codeNumber(glm::degrees(2 * std::atan(spread.y / 2))) + "), " +
                     codeList(std::vector{spread.x / spread.y, view.nearClip, view.farClip});
    }
    return codeHeading(camera, "//") + "#include <glm/gtc/matrix_transform.hpp>\n\n// " + codeString(camera.name) +
           ". For a shader, take glm::mat4(projection * view).\n"
           "const glm::dvec3 eye(" +
           codeList(view.pose.position) +
           ");\n"
           "const glm::dvec3 front(" +
           codeList(view.pose.front()) +
           ");\n"
           "const glm::dvec3 up(" +
           codeList(view.pose.up()) +
           ");\n"
           "const glm::dmat4 view = glm::lookAt(eye, eye + front, up);\n"
           "const glm::dmat4 projection = glm::" +
           projection + ");\n";
}

std::string threeLensCode(const View& view) {
    if (view.orthographic) {
        const glm::dvec4 sides = frustumSides(view);
        return "const camera = new THREE.OrthographicCamera(" +
               codeList({sides[0], sides[1], sides[3], sides[2], view.nearClip, view.farClip}) + ");\n";
    }
    // three.js has square pixels, so its picture is stretched to make them so.
    const glm::dvec2 stretch(view.focal.y / view.focal.x, 1);
    const glm::dvec2 size = view.size * stretch;
    const glm::dvec2 offset = (view.size / 2.0 - view.principal) * stretch;
    const double fov = glm::degrees(2 * std::atan(view.size.y / view.focal.y / 2));
    return "const camera = new THREE.PerspectiveCamera(" +
           codeList({fov, size.x / size.y, view.nearClip, view.farClip}) + ");\n" +
           (isCentred(view) ? ""
                            : "camera.setViewOffset(" + codeList({size.x, size.y, offset.x, offset.y, size.x, size.y}) +
                                  "); // The lens shift.\n");
}

std::string threeCode(const CodeCamera& camera) {
    const Pose pose = poseWithUp(camera.view.pose, camera.worldUp, yUp);
    const glm::dquat q = quaternionOf(pose.rotation);
    return codeHeading(camera, "//") + turnNote(camera, yUp, "//") + "import * as THREE from \"three\";\n\n" +
           threeLensCode(camera.view) + "camera.name = " + codeString(camera.name) +
           ";\n"
           "camera.position.set(" +
           codeList(pose.position) +
           ");\n"
           "camera.quaternion.set(" +
           codeList({q.x, q.y, q.z, q.w}) +
           ");\n"
           "camera.updateMatrixWorld();\n";
}

std::string blenderCode(const CodeCamera& camera) {
    constexpr double sensorHeight = 24;
    const View view = withNearInFront(camera.view);
    const Pose pose = poseWithUp(view.pose, camera.worldUp, zUp);
    const glm::dquat q = quaternionOf(pose.rotation);
    const double aspect = view.focal.y / view.focal.x;
    // Shifts are in heights of the picture, since the sensor is fitted to that.
    const glm::dvec2 shift = (view.principal - view.size / 2.0) * glm::dvec2(-aspect, 1) / view.size.y;
    const std::string lens = view.orthographic
                                 ? "lens.type = \"ORTHO\"\nlens.ortho_scale = " + codeNumber(view.size.y / view.focal.y)
                                 : "lens.sensor_height = " + codeNumber(sensorHeight) +
                                       "\nlens.lens = " + codeNumber(sensorHeight * view.focal.y / view.size.y);
    return codeHeading(camera, "#") + turnNote(camera, zUp, "#") +
           "import bpy\n\n"
           "lens = bpy.data.cameras.new(" +
           codeString(camera.name) +
           ")\n"
           "lens.sensor_fit = \"VERTICAL\"\n" +
           lens +
           "\n"
           "lens.shift_x, lens.shift_y = " +
           codeList(std::vector{shift.x, shift.y}) +
           "\n"
           "lens.clip_start, lens.clip_end = " +
           codeList(std::vector{view.nearClip, view.farClip}) +
           "\n\n"
           "camera = bpy.data.objects.new(lens.name, lens)\n"
           "camera.location = " +
           codeList(pose.position) +
           "\n"
           "camera.rotation_mode = \"QUATERNION\"\n"
           "camera.rotation_quaternion = " +
           codeList({q.w, q.x, q.y, q.z}) +
           "\n\n"
           "scene = bpy.context.scene\n"
           "scene.collection.objects.link(camera)\n"
           "scene.camera = camera\n"
           "scene.render.resolution_x, scene.render.resolution_y = " +
           toText(std::round(view.size.x)) + ", " + toText(std::round(view.size.y)) +
           "\n"
           "scene.render.pixel_aspect_x, scene.render.pixel_aspect_y = " +
           codeList(std::vector{std::max(1.0, aspect), std::max(1.0, 1 / aspect)}) + "\n";
}

glm::dmat3 openCvMatrixOf(const View& view) {
    return Pinhole{.focal = view.focal, .principal = view.principal}.openCvMatrix();
}

std::string openCvCode(const CodeCamera& camera) {
    const View& view = camera.view;
    const glm::dmat4 extrinsics = extrinsicsOf(view.pose);
    const bool distorted = view.distortion.isApplied();
    const size_t coefficients = usedCoefficients(view.distortion) > 5 ? 8 : 5;
    const std::string lens =
        view.orthographic
            ? ""
            : "dist = np.array([" +
                  codeList(distorted ? paddedCoefficients(view.distortion, coefficients) : std::vector<double>(5)) +
                  "])\n";
    const std::string projection =
        view.orthographic
            ? "    local = np.asarray(points, float) @ cv2.Rodrigues(rvec)[0].T + tvec\n"
              "    return local[:, :2] @ K[:2, :2] + K[:2, 2]  # Orthographic: K holds pixels a metre.\n"
            : "    return cv2.projectPoints(np.asarray(points, float), rvec, tvec, K, dist)[0].reshape(-1, 2)\n";
    return codeHeading(camera, "#", distorted) +
           "# X is right, Y down and Z ahead; the first pixel's centre is (0, 0).\n"
           "import cv2\nimport numpy as np\n\n"
           "name = " +
           codeString(camera.name) +
           "\n"
           "K = np.array(" +
           codeRows(openCvMatrixOf(view)) + ")\n" + lens + "rvec = np.array([" + codeList(vectorOf(extrinsics)) +
           "])  # World to camera.\n"
           "tvec = np.array([" +
           codeList(glm::dvec3(extrinsics[3])) +
           "])\n\n\n"
           "def project(points):\n"
           "    \"\"\"Pixels of N x 3 world points.\"\"\"\n" +
           projection;
}

std::string open3dCode(const CodeCamera& camera) {
    const View view = withNearInFront(camera.view);
    const std::string start = codeHeading(camera, "#") +
                              "import numpy as np\nimport open3d as o3d\n\nname = " + codeString(camera.name) + "\n";
    if (view.orthographic)
        return start +
               "\n\ndef aim(camera):\n"
               "    \"\"\"Sets an o3d.visualization.rendering.Camera, such as renderer.scene.camera.\"\"\"\n"
               "    eye = np.array([" +
               codeList(view.pose.position) +
               "])\n"
               "    camera.look_at(eye + [" +
               codeList(view.pose.front()) + "], eye, [" + codeList(view.pose.up()) +
               "])\n"
               "    camera.set_projection(o3d.visualization.rendering.Camera.Projection.Ortho, " +
               frustumList(view) + ")\n";
    const glm::dmat3 k = openCvMatrixOf(view);
    return start +
           "camera = o3d.camera.PinholeCameraParameters()\n"
           "# The first pixel's centre is (0, 0).\n"
           "camera.intrinsic = o3d.camera.PinholeCameraIntrinsic(" +
           toText(std::round(view.size.x)) + ", " + toText(std::round(view.size.y)) + ", " +
           codeList({k[0][0], k[1][1], k[2][0], k[2][1]}) +
           ")\n"
           "# World to camera: X is right, Y down and Z ahead.\n"
           "camera.extrinsic = np.array(" +
           codeRows(extrinsicsOf(view.pose)) +
           ")\n"
           "# In a window: vis.get_view_control().convert_from_pinhole_camera_parameters(camera, allow_arbitrary=True)\n";
}

} // namespace

CodeCamera CodeCamera::of(std::string name, const Camera& camera, View view) {
    if (!camera.nearClip && !view.orthographic)
        view.nearClip = std::max(view.nearClip, std::min(0.1, view.farClip / 1000));
    return {std::move(name), std::move(view), camera.worldUp};
}

std::span<const CodeTool> codeTools() {
    static constexpr auto tools = std::to_array<CodeTool>({{"glm", "GLM", glmCode},
                                                           {"three", "three.js", threeCode},
                                                           {"blender", "Blender Python", blenderCode},
                                                           {"opencv", "OpenCV and NumPy", openCvCode},
                                                           {"open3d", "Open3D", open3dCode}});
    return tools;
}

} // namespace sightline
