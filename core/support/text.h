#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Every std::string in Sightline is UTF-8.
namespace sightline {

std::string toUtf8(const std::filesystem::path& path);
std::filesystem::path toPath(std::string_view utf8);
/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

/// The shortest digits that read back as exactly `value`, the same in every locale.
std::string toText(double value);

/// `text` between double quotes, for messages.
std::string inQuotes(std::string_view text);

/// Changes ASCII letters only.
std::string lowerCase(std::string_view text);

} // namespace sightline
