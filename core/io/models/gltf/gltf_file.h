#pragma once

#include "core/io/files.h"
#include "core/io/json_view.h"
#include "core/io/models/model_source.h"

#include <deque>

namespace sightline {

/// The object that an extension adds to `owner`, if any.
std::optional<JsonView> gltfExtension(const JsonView& owner, std::string_view name);

/// A count or an offset in bytes; zero if absent.
size_t gltfSize(const JsonView& owner, std::string_view key);

/// The number that `reference` holds, checked against the length of the list that it points into.
size_t gltfIndex(const JsonView& reference, size_t count);

/// A glTF or GLB file's JSON, and the bytes of its buffer views. Safe to read from many threads.
class GltfFile {
public:
    explicit GltfFile(const ModelSource& source);

    const JsonView& json() const { return m_json; }

    /// The item of a top-level list, such as "accessors", whose number `reference` holds.
    JsonView item(std::string_view list, const JsonView& reference) const;

    /// The buffer view whose number `reference` holds, decompressed.
    std::string_view view(const JsonView& reference) const { return m_views[gltfIndex(reference, m_views.size())]; }

    /// The bytes inside a `data:` URI; none for any other.
    static std::optional<std::string> embeddedBytes(const std::string& uri);

    /// Throws Error if a buffer's file did not last while it was read.
    void throwIfChanged() const;

private:
    JsonView parseContainer();
    void checkVersionAndExtensions() const;
    std::string_view loadBuffer(const JsonView& buffer);
    void checkMeshoptSizes() const;
    std::string_view loadView(const JsonView& view, const std::vector<std::string_view>& buffers);

    const ModelSource& m_source;
    std::string_view m_binaryChunk;
    JsonView m_json;
    std::deque<MappedFile> m_mapped;
    std::deque<std::string> m_decoded;
    std::vector<std::string_view> m_views;
};

} // namespace sightline
