#include "core/io/output_record.h"

#include "core/io/files.h"
#include "core/support/text.h"

#include <QLockFile>
#include <QString>
#include <zlib.h>

#include <algorithm>
#include <chrono>
#include <sstream>
#include <vector>

namespace sightline {
namespace {

constexpr const char* outputRecordName = ".sightline-output";

bool isPlainFile(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(std::filesystem::symlink_status(path, ignored));
}

/// With the folders inside `top` that this leaves empty.
void removeBelow(const std::filesystem::path& top, const std::filesystem::path& name) {
    std::error_code ignored;
    std::filesystem::remove(top / name, ignored);
    for (auto folder = name.parent_path(); !folder.empty(); folder = folder.parent_path())
        if (!std::filesystem::is_symlink(top / folder, ignored))
            std::filesystem::remove(top / folder, ignored);
}

} // namespace

std::string fingerprintOf(std::string_view bytes) {
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return std::to_string(bytes.size()) + '-' + std::to_string(checksum);
}

OutputRecord::OutputRecord(std::filesystem::path folder) : m_folder(std::move(folder)) {
    if (!isPlainFile(m_folder / outputRecordName))
        return;
    std::istringstream lines(readText(m_folder / outputRecordName));
    Entry entry;
    for (std::string name; std::getline(lines >> entry.kind >> entry.fingerprint >> std::ws, name);)
        if (const std::filesystem::path path = toPath(name); !path.has_root_path() && !std::ranges::count(path, ".."))
            m_entries[name] = entry;
}

bool OutputRecord::vouchesFor(const std::filesystem::path& file) const {
    const auto entry = m_entries.find(nameOf(file));
    return entry != m_entries.end() && isPlainFile(file) &&
           entry->second.fingerprint == fingerprintOf(MappedFile(file).bytes());
}

size_t OutputRecord::update(const OutputSet& set, const Fingerprints& written,
                            const std::function<bool(const std::filesystem::path&)>& isNeeded) {
    QLockFile lock(toQt(set.folder / outputRecordName) + ".lock");
    lock.setStaleLockTime(std::chrono::minutes(10));
    lock.lock();
    OutputRecord record(set.folder);
    for (const auto& [file, fingerprint] : written)
        record.m_entries[record.nameOf(file)] = {set.kind, fingerprint};

    std::vector<std::filesystem::path> stale;
    std::erase_if(record.m_entries, [&](const auto& entry) {
        const std::filesystem::path file = set.folder / toPath(entry.first);
        if (!set.removesStale || entry.second.kind != set.kind || written.contains(file) || set.others.contains(file) ||
            isNeeded(file))
            return false;
        if (record.vouchesFor(file))
            stale.push_back(toPath(entry.first));
        return true;
    });
    record.save();
    for (const std::filesystem::path& name : stale)
        removeBelow(set.folder, name);
    return stale.size();
}

std::string OutputRecord::nameOf(const std::filesystem::path& file) const {
    return toUtf8(file.lexically_relative(m_folder));
}

void OutputRecord::save() const {
    std::string text;
    for (const auto& [name, entry] : m_entries)
        text += entry.kind + ' ' + entry.fingerprint + ' ' + name + '\n';
    writeFile(m_folder / outputRecordName, text);
}

} // namespace sightline
