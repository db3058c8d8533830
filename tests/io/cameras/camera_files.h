#pragma once

#include "core/camera/projection.h"
#include "core/io/cameras/camera_formats.h"
#include "core/io/files.h"
#include "tests/support/test.h"

#include <algorithm>
#include <utility>

namespace sightline::test {

/// Camera files in a scratch folder, and the warnings that reading and writing them gave.
struct CameraFiles : Scratch {
    Scene read(const std::filesystem::path& file) { return readCameras(file, hints, warnings); }
    Scene parse(std::string_view text) { return read(write("cameras.any", text)); }
    Preset first(std::string_view text) { return parse(text).cameras.presets().at(0); }
    QString errorIn(std::string_view text) {
        return errorOf([&] { parse(text); });
    }

    std::filesystem::path save(const Scene& scene, std::string_view format, std::string_view name = {}) {
        const std::filesystem::path file = path(name.empty() ? std::to_string(++saved) : name);
        OutputFiles output;
        writeCameras(output, file, format, scene, hints, warnings);
        output.commit();
        return file;
    }

    /// All warnings since the last call.
    QString told() {
        QString text;
        for (const std::string& warning : std::exchange(warnings, {}))
            text += QString::fromStdString(warning) + '\n';
        return text;
    }

    CameraHints hints;
    Warnings warnings;
    int saved = 0;
};

/// JSON from text with single quotes: moc cannot read raw strings.
inline std::string doubleQuoted(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

inline Projection ownView(const Preset& preset) {
    return projectionOf(preset.camera, preset.camera.size.value());
}

inline Scene sceneWithPresets(std::vector<Preset> presets) {
    Scene scene;
    scene.cameras.add(std::move(presets));
    return scene;
}

} // namespace sightline::test
