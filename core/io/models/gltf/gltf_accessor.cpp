#include "core/io/models/gltf/gltf_accessor.h"

#include "core/io/models/model_limits.h"
#include "core/io/models/raw_bytes.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <map>

namespace sightline {
namespace {

constexpr size_t accessorItemsAtOnce = size_t{1} << 18;

/// Calls `visit` with a zero of the component's C++ type.
template <typename Visit>
auto withComponentType(GltfComponent component, const Visit& visit) {
    switch (component) {
    case GltfComponent::Int8: return visit(int8_t{});
    case GltfComponent::UInt8: return visit(uint8_t{});
    case GltfComponent::Int16: return visit(int16_t{});
    case GltfComponent::UInt16: return visit(uint16_t{});
    case GltfComponent::UInt32: return visit(uint32_t{});
    default: return visit(float{});
    }
}

GltfComponent gltfComponentOf(const JsonView& owner) {
    const int64_t code = owner["componentType"].integer(5120, 5126);
    if (code == 5124)
        owner["componentType"].fail("glTF has no such type");
    return static_cast<GltfComponent>(code);
}

size_t gltfWidthOf(const JsonView& type) {
    static const std::map<std::string, size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const auto found = widths.find(type.string());
    if (found == widths.end())
        type.fail("expected SCALAR, VEC2, VEC3, VEC4 or MAT4");
    return found->second;
}

} // namespace

GltfAccessor::GltfAccessor(const GltfFile& file, const JsonView& reference) {
    const JsonView accessor = file.item("accessors", reference);
    m_count = accessor["count"].integer(0, limits::corners.most);
    m_width = gltfWidthOf(accessor["type"]);
    m_component = gltfComponentOf(accessor);
    m_normalized = accessor.boolean("normalized", false);
    if (accessor.has("bufferView")) {
        pointInto(file, accessor);
    } else {
        requireWithin(limits::sparseItems, m_count);
        static constexpr std::array<char, sizeof(glm::mat4)> zeros{};
        m_data = zeros.data();
    }
    if (const auto sparse = accessor.find("sparse"))
        applySparse(file, *sparse);
}

GltfAccessor::GltfAccessor(std::string bytes, GltfComponent component, size_t width, bool normalized)
    : m_owned(std::make_shared<const std::string>(std::move(bytes))), m_data(m_owned->data()), m_width(width),
      m_component(component), m_normalized(normalized) {
    m_stride = itemSize();
    m_count = m_owned->size() / m_stride;
}

size_t GltfAccessor::itemSize() const {
    return m_width * withComponentType(m_component, [](auto zero) { return sizeof zero; });
}

void GltfAccessor::pointInto(const GltfFile& file, const JsonView& owner) {
    const std::string_view view = file.view(owner["bufferView"]);
    const auto stride = file.item("bufferViews", owner["bufferView"]).find("byteStride");
    m_stride = std::max<size_t>(itemSize(), stride ? stride->integer(0, 1024) : 0);
    const size_t offset = gltfSize(owner, "byteOffset");
    const size_t end = m_count == 0 ? offset : offset + (m_count - 1) * m_stride + itemSize();
    if (end > view.size())
        owner.fail("its count of " + std::to_string(m_count) + " needs " + std::to_string(end) +
                   " bytes, and its buffer view has " + std::to_string(view.size()));
    m_data = view.data() + offset;
}

void GltfAccessor::applySparse(const GltfFile& file, const JsonView& sparse) {
    GltfAccessor places;
    GltfAccessor values = *this;
    places.m_count = values.m_count = sparse["count"].integer(0, static_cast<int64_t>(m_count));
    places.m_component = gltfComponentOf(sparse["indices"]);
    places.pointInto(file, sparse["indices"]);
    values.pointInto(file, sparse["values"]);

    const size_t size = itemSize();
    std::string dense(m_count * size, '\0');
    for (size_t i = 0; i < m_count; ++i)
        std::memcpy(&dense[i * size], m_data + i * m_stride, size);
    for (const char* value = values.m_data; const size_t place : places.readIndices()) {
        if (place >= m_count)
            sparse.fail("the index " + std::to_string(place) + " is out of range");
        std::memcpy(&dense[place * size], value, size);
        value += values.m_stride;
    }
    *this = GltfAccessor(std::move(dense), m_component, m_width, m_normalized);
}

void GltfAccessor::readFloats(float* out, size_t outWidth, std::span<const uint32_t> subset) const {
    const bool asItLies = m_component == GltfComponent::Float && m_width == outWidth && m_stride == itemSize();
    parallelFor(subset.empty() ? m_count : subset.size(), accessorItemsAtOnce, [&](size_t begin, size_t end) {
        if (asItLies && subset.empty()) {
            std::memcpy(out + begin * outWidth, m_data + begin * m_stride, (end - begin) * m_stride);
            return;
        }
        withComponentType(m_component, [&]<typename T>(T) {
            const auto toFloat = [this](T raw) {
                const auto value = static_cast<float>(raw);
                const auto greatest = static_cast<float>(std::numeric_limits<T>::max());
                return m_normalized && std::is_integral_v<T> ? std::max(value / greatest, -1.0F) : value;
            };
            for (size_t i = begin; i < end; ++i) {
                const char* item = m_data + (subset.empty() ? i : subset[i]) * m_stride;
                for (size_t k = 0; k < outWidth; ++k)
                    out[i * outWidth + k] = k < m_width ? toFloat(loadRaw<T>(item + k * sizeof(T))) : 1.0F;
            }
        });
    });
}

std::vector<uint32_t> GltfAccessor::readIndices() const {
    if (m_component == GltfComponent::Float || m_width != 1)
        throw Error("indices must be single whole numbers");
    auto indices = largeVector<uint32_t>(m_count);
    parallelFor(m_count, accessorItemsAtOnce, [&](size_t begin, size_t end) {
        withComponentType(m_component, [&]<typename T>(T) {
            for (size_t i = begin; i < end; ++i)
                indices[i] = static_cast<uint32_t>(
                    loadRaw<std::conditional_t<sizeof(T) == 1, uint8_t, T>>(m_data + i * m_stride));
        });
    });
    return indices;
}

} // namespace sightline
