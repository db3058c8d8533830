#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <vector>

// Installed with the camera library, so it stands alone.
namespace sightline {

/// Every failure that a user or an input can cause. Reads "file: place: cause", less the parts that are empty.
/// A mistake in the program is no Error: see assertion.h.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause) : Error({}, {}, cause) {}
    /// `place` is within the file: "line 12", "preset \"Door\", key \"fov\"".
    Error(const std::filesystem::path& file, const std::string& place, const std::string& cause)
        : std::runtime_error(withColon(file.generic_string()) + withColon(place) + cause), m_file(file), m_place(place),
          m_cause(cause) {}

    /// This error, naming `path` if it names no file yet: parsers need not know where their bytes came from.
    Error inFile(const std::filesystem::path& path) const {
        return m_file.empty() ? Error(path, m_place, m_cause) : *this;
    }
    /// Whether it holds nothing but a cause.
    bool isBare() const { return m_file.empty() && m_place.empty() && typeid(*this) == typeid(Error); }

private:
    static std::string withColon(const std::string& part) { return part.empty() ? part : part + ": "; }

    std::filesystem::path m_file;
    std::string m_place;
    std::string m_cause;
};

/// Calls `make`, and reports a bare Error from it at a place in a file: anything with a `fail(cause)` that throws.
template <typename Place, typename Make>
auto checkedAt(const Place& place, const Make& make) {
    try {
        return make();
    } catch (const Error& error) {
        if (error.isBare())
            place.fail(error.what());
        throw;
    }
}

/// What was left out or assumed in work that otherwise succeeded. Each is one sentence for the user.
using Warnings = std::vector<std::string>;

} // namespace sightline
