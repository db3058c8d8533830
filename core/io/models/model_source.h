#pragma once

#include "core/scene/scene.h"
#include "core/support/error.h"
#include "core/support/progress.h"

namespace sightline {

/// What a model's parser works from.
struct ModelSource {
    std::string_view bytes;
    std::filesystem::path file; ///< Where the bytes came from. If empty, no other file is ever opened.
    Warnings& warnings;
    Progress& progress;

    /// The name for a mesh that has none of its own.
    std::string stem() const;

    /// Finds a file that the model names, forgiving backslashes, letter case and folders of another computer.
    /// Throws Error if it is missing or a web address.
    std::filesystem::path locate(std::string_view name) const;

    /// The picture in a file that the model names. Null, with a warning, if that cannot be read.
    std::shared_ptr<const Image> texture(std::string_view name) const;
    void warnOfTexture(std::string_view name, const Error& error) const;
};

// The parsers. Each throws Error or Cancelled, whatever the bytes are.
Scene parseGltf(const ModelSource& source);
Scene parseObj(const ModelSource& source);
Scene parsePly(const ModelSource& source);
Scene parseStl(const ModelSource& source);
/// Has the program `sightline-importer` read `source.file`.
Scene importThroughAssimp(const ModelSource& source);

} // namespace sightline
