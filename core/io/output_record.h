#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>

// A hidden file in a folder of output lists what Sightline wrote there, with checksums. Only such files, unchanged,
// are ever removed.
namespace sightline {

/// What one job leaves in a folder.
struct OutputSet {
    std::filesystem::path folder;
    std::string kind; ///< One word. A set takes the place of the folder's earlier set of this kind.
    std::set<std::filesystem::path> others; ///< Its files that other processes write.
    bool removesStale = true;               ///< Of several processes, only one knows the whole set.
};

using Fingerprints = std::map<std::filesystem::path, std::string>;

/// Size and checksum, as one word.
std::string fingerprintOf(std::string_view bytes);

class OutputRecord {
public:
    /// Empty if the folder has none.
    explicit OutputRecord(std::filesystem::path folder);

    bool empty() const { return m_entries.empty(); }
    bool lists(const std::filesystem::path& file) const { return m_entries.contains(nameOf(file)); }
    /// Whether the file is as Sightline wrote it.
    bool vouchesFor(const std::filesystem::path& file) const;

    /// Enters the files that were `written`, and removes what is left of the earlier set unless
    /// it `isNeeded`. Returns how many files that were. Several processes may do so at once.
    static size_t update(const OutputSet& set, const Fingerprints& written,
                         const std::function<bool(const std::filesystem::path&)>& isNeeded);

private:
    struct Entry {
        std::string kind;
        std::string fingerprint;
    };

    std::string nameOf(const std::filesystem::path& file) const;
    void save() const;

    std::filesystem::path m_folder;
    std::map<std::string, Entry> m_entries; ///< By the path below the folder.
};

} // namespace sightline
