#include "core/support/error.h"

#include "core/support/text.h"

namespace sightline {
namespace {

std::string withColon(const std::string& part) {
    return part.empty() ? part : part + ": ";
}

} // namespace

Error::Error(const std::filesystem::path& file, const std::string& place, const std::string& cause)
    : std::runtime_error(withColon(toUtf8(file)) + withColon(place) + cause), m_file(file), m_place(place),
      m_cause(cause) {}

Error Error::inFile(const std::filesystem::path& path) const {
    return m_file.empty() ? Error(path, m_place, m_cause) : *this;
}

} // namespace sightline
