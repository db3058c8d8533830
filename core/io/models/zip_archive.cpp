#include "core/io/models/zip_archive.h"

#include "core/io/models/mesh_building.h"
#include "core/io/models/model_limits.h"
#include "core/support/text.h"

#include <QUrl>
#include <zip.h>

#include <algorithm>

namespace sightline {
namespace {

zip* openZip(std::string_view bytes) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip* archive = zip_open_from_source(source, ZIP_RDONLY, nullptr);
    if (!archive) {
        zip_source_free(source);
        throw Error(bytes.starts_with("PK") ? "is cut short or damaged"
                                            : "is not a zip archive, as its format requires");
    }
    return archive;
}

} // namespace

ZipArchive::ZipArchive(std::string_view bytes) : m_zip(openZip(bytes), zip_discard) {
    const Limit limit = limits::unpackedBytes(bytes.size());
    uint64_t total = 0;
    zip_stat_t entry;
    for (uint64_t index = 0; zip_stat_index(m_zip.get(), index, 0, &entry) == 0; ++index) {
        requireWithin(limit, entry.size);
        requireWithin(limit, total += entry.size);
        m_entries.insert({keyOf(entry.name), {index, entry.size}});
    }
}

std::string ZipArchive::keyOf(std::string_view name) {
    QString key = QUrl::fromPercentEncoding(QByteArray(name.data(), std::ssize(name))).replace('\\', '/');
    return (key.startsWith('/') ? key.mid(1) : key).toCaseFolded().toStdString();
}

std::string ZipArchive::read(std::string_view name, const Progress& progress) const {
    const auto found = m_entries.find(keyOf(name));
    if (found == m_entries.end())
        throw Error("lacks its part " + inQuotes(name));
    const auto [index, size] = found->second;
    const auto failure = [&](const std::string& cause) {
        return Error("its part " + inQuotes(name) + " cannot be unpacked (" + cause + ")");
    };
    const std::scoped_lock lock(m_mutex);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(m_zip.get(), index, 0), zip_fclose);
    if (!file)
        throw failure(zip_strerror(m_zip.get()));

    std::string bytes;
    bytes.reserve(size + 1); // Only a read past the end has the checksum compared.
    preferLargePages(bytes.data(), size);
    for (int64_t count = 1; count > 0;) {
        progress.throwIfCancelled();
        const size_t start = bytes.size();
        bytes.resize(std::min<uint64_t>(start + (1 << 20), size + 1));
        count = zip_fread(file.get(), &bytes[start], bytes.size() - start);
        if (count < 0)
            throw failure(zip_file_strerror(file.get()));
        bytes.resize(start + count);
    }
    if (bytes.size() != size)
        throw failure("it is not as long as the archive says");
    return bytes;
}

} // namespace sightline
