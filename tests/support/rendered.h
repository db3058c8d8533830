#pragma once

#include "core/scene/scene.h"
#include "tests/support/places.h"

#include <cstring>

namespace sightline::test {

/// A "Wall" (id 1) whose face is the plane z = -5, and before it a 1 m "Crate" (id 2) round (0, 0, -3).
/// The presets "Front", "Right" (2 m to the right) and "Bare" (which hides the crate) stand at z = 0 and face the wall.
/// The path "Slide" goes from Front to Right in 1 s.
Scene wallAndCrate();

/// Saves the scene in the folder, and returns the file's name as an argument for the program.
QString savedScene(const Scratch& scratch, const Scene& scene);

/// Every file in and below the folder, hidden ones too but for the record of output, sorted and relative to it.
QStringList filesBelow(const std::filesystem::path& folder);

struct NpyFile {
    explicit NpyFile(const std::filesystem::path& path);

    template <typename T>
    T at(size_t index) const {
        T value;
        std::memcpy(&value, &data.at((index + 1) * sizeof(T) - 1) + 1 - sizeof(T), sizeof(T));
        return value;
    }

    QString header;
    std::string data;
};

} // namespace sightline::test
