#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace sightline {

/// Every failure that a user can cause. Reads "file: place: cause", less the parts that are empty.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause) : Error({}, {}, cause) {}
    /// `place` is within the file: "line 12", "preset \"Door\", key \"fov\"".
    Error(const std::filesystem::path& file, const std::string& place, const std::string& cause);

    /// This error, naming `path` if it names no file yet: parsers need not know where their bytes came from.
    Error inFile(const std::filesystem::path& path) const;

private:
    std::filesystem::path m_file;
    std::string m_place;
    std::string m_cause;
};

/// What was left out or assumed in work that otherwise succeeded. Each is one sentence for the user.
using Warnings = std::vector<std::string>;

} // namespace sightline
