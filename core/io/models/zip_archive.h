#pragma once

#include "core/support/progress.h"

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

struct zip;

namespace sightline {

/// The files in a zip archive, whose bytes must outlive it. Safe on any thread. Throws Error.
class ZipArchive {
public:
    /// Refuses an archive that would unpack to too much for its size.
    explicit ZipArchive(std::string_view bytes);

    /// What all spellings of a name share: in any letter case, with either slash, with a slash in front, or as a URI.
    static std::string keyOf(std::string_view name);

    bool contains(std::string_view name) const { return m_entries.contains(keyOf(name)); }
    std::string read(std::string_view name, const Progress& progress) const;

private:
    struct Entry {
        uint64_t index;
        uint64_t size;
    };

    std::unique_ptr<zip, void (*)(zip*)> m_zip;
    std::map<std::string, Entry> m_entries;
    mutable std::mutex m_mutex;
};

} // namespace sightline
