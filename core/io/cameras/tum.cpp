#include "core/io/cameras/camera_format.h"
#include "core/io/cameras/pinhole.h"
#include "core/io/cameras/text_records.h"
#include "core/io/cameras/world_up.h"
#include "core/io/files.h"
#include "core/support/text.h"

#include <QRegularExpression>

// One pose a line: camera to world, in OpenCV's axes. There is no lens.
namespace sightline {
namespace {

constexpr std::string_view tumSeparators = " \t,;";
constexpr std::string_view tumColumns = "timestamp tx ty tz qx qy qz qw";

/// Other tools' lists look the same but for their header, and would read as wrong poses.
bool namesScalarFirst(const std::string& line) {
    static const QRegularExpression columns(R"(\bq\w*[._]?w\W+q\w*[._]?x\W+q\w*[._]?y\W+q\w*[._]?z\W*$)");
    return line.size() < 400 && line.find('q') != std::string::npos && QString::fromStdString(line).contains(columns);
}

/// Moves to the next line with a pose.
bool nextTumPose(TextRecords& records) {
    while (records.nextLine()) {
        // Open3D writes its first pose on the line of its header.
        if (const size_t header = records.rest().find("<qw>"); header != std::string_view::npos)
            records.skip(header + 4);
        const std::string line = lowerCase(records.rest());
        if (namesScalarFirst(line))
            records.fail("the quaternion has w first; TUM's columns are " + std::string(tumColumns));
        const bool isHeader = line.starts_with("time") && line.ends_with("qw");
        if (!isHeader && !TextRecords(records).word().empty())
            return true;
    }
    return false;
}

/// Looks past the first lines, so that a stray one gets an error of its own.
bool isTum(const CameraSource& source) {
    TextRecords records(source.text, tumSeparators);
    for (int line = 0; line < 5 && !source.json && nextTumPose(records); ++line) {
        int count = 0;
        while (count < 7 && numberIn(records.word()))
            ++count;
        if (count == 7)
            return true;
    }
    return false;
}

Scene readTum(const CameraSource& source) {
    const Camera lens = source.hintedLens();
    std::vector<Preset> presets;
    for (TextRecords records(source.text, tumSeparators); nextTumPose(records);) {
        const std::vector<double> v = records.numbers(8, "the numbers of a TUM pose (" + std::string(tumColumns) + ")");
        const Pose pose = checkedAt(records, [&] {
            return checkedPose(Pose{{v[1], v[2], v[3]}, rotationOfQuaternion({v[7], v[4], v[5], v[6]})}.worldMatrix());
        });
        presets.push_back(
            {.name = numberedCameraName(presets.size()), .camera = placed(lens, flippedAxes(pose)), .time = v[0]});
    }
    return sceneOfCameras(std::move(presets), zUp);
}

void writeTum(const CameraTarget& target) {
    std::string text = "# " + std::string(tumColumns) + "\n";
    double index = 0;
    for (const Preset& preset : target.presets()) {
        const Pose pose = flippedAxes(preset.camera.pose());
        const glm::dvec3 p = pose.position;
        const glm::dquat q = quaternionOf(pose.rotation);
        text += joinedNumbers({preset.time.value_or(index++), p.x, p.y, p.z, q.x, q.y, q.z, q.w}) + '\n';
    }
    target.output.write(target.path, text);
}

} // namespace

CameraFormat tumFormat() {
    return {.name = {"tum", "TUM trajectory", "trajectory.txt"},
            .holds = {CameraTrait::Time, CameraTrait::Orthographic}, // Any camera has a pose.
            .needsSize = false,
            .recognises = isTum,
            .read = readTum,
            .write = writeTum};
}

} // namespace sightline
