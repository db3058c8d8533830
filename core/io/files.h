#pragma once

#include "core/io/mapped_file.h"
#include "core/io/output_record.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

class QString;

// Everything here throws Error, naming the file and what the system said.
namespace sightline {

QString toQt(const std::filesystem::path& path);
std::filesystem::path fromQt(const QString& path);

/// Absolute, and with the links followed as far as it exists.
std::filesystem::path realPath(const std::filesystem::path& path);

/// Text as UTF-8, without its byte-order mark. Line endings are left as they are.
std::string decodeText(std::string_view bytes);
std::string readText(const std::filesystem::path& path);

/// Replaces the file atomically: it is never seen half written, and a failure leaves the old one.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Several files that appear together or not at all. Folders are made as needed, and taken back without a commit.
class OutputFiles {
public:
    OutputFiles() = default;
    OutputFiles(const OutputFiles&) = delete;
    OutputFiles& operator=(const OutputFiles&) = delete;
    ~OutputFiles();

    /// These are never replaced, renamed or removed, by whatever name or link they are reached.
    void spare(const std::set<std::filesystem::path>& inputs);
    /// Throws Error if the file is one of those. Writing does so too, but a long job should ask first.
    void refuseInput(const std::filesystem::path& path);
    /// What is written from now on belongs to this set, and the commit removes the rest of the earlier one.
    void record(OutputSet set) { m_set = std::move(set); }

    /// A hidden path beside `path`, with the same extension, to write to instead.
    std::filesystem::path reserve(const std::filesystem::path& path);
    void write(const std::filesystem::path& path, std::string_view bytes);
    /// A file that would contradict the new ones: the commit adds ".old" to its name, if it exists.
    void setAside(const std::filesystem::path& path);
    /// Returns how many files of an earlier set were removed.
    size_t commit();

private:
    using SizeAndTime = std::pair<uintmax_t, std::filesystem::file_time_type>;

    bool isInput(const std::filesystem::path& path);

    std::vector<std::filesystem::path> m_uncheckedInputs; ///< Looked at only once a file would be replaced.
    std::multimap<SizeAndTime, std::filesystem::path> m_inputs;
    std::optional<OutputSet> m_set;
    Fingerprints m_written;
    std::vector<std::filesystem::path> m_paths;
    std::vector<std::filesystem::path> m_stale;
    std::vector<std::filesystem::path> m_newFolders;
};

/// One file name, without extension, for each name: safe on every system, and distinct even ignoring case.
std::vector<std::string> safeFileNames(const std::vector<std::string>& names);

} // namespace sightline
