#pragma once

#include "core/camera/view.h"
#include "core/io/cameras_file.h"
#include "core/io/files.h"
#include "core/io/json_view.h"
#include "tests/support/test.h"

namespace sightline::test {

/// Calls `check` for each of sixty cameras, with the matrices and the point's pixel that were computed for it with
/// NumPy and checked against OpenCV.
inline void forEachCameraVector(const std::function<void(const View& view, const JsonView& expected)>& check) {
    const auto cases = JsonView::parse(readText(sourcePath("tests/fixtures/camera-vectors.json"))).items();
    QCOMPARE(cases.size(), 60U);
    for (const JsonView& each : cases) {
        Warnings warnings;
        const Camera camera = presetFromJson(each["preset"], each["up"].vec3(), {}, warnings).camera;
        QVERIFY(warnings.empty());
        check(viewOf(camera, *camera.size), each);
    }
}

} // namespace sightline::test
