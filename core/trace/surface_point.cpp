#include "core/trace/surface_point.h"

#include "core/trace/sampling.h"

namespace sightline {
namespace {

enum class Transfer { Srgb, Linear };

glm::vec4 decoded(const uint8_t* rgba, Transfer transfer) {
    static const auto fromSrgb = [] {
        std::array<float, 256> table{};
        for (size_t value = 0; value < table.size(); ++value)
            table[value] = srgbToLinear(static_cast<float>(value) / 255);
        return table;
    }();
    const glm::vec4 plain = glm::vec4(rgba[0], rgba[1], rgba[2], rgba[3]) * (1.0F / 255);
    return transfer == Transfer::Linear ? plain
                                        : glm::vec4(fromSrgb[rgba[0]], fromSrgb[rgba[1]], fromSrgb[rgba[2]], plain.a);
}

int wrappedTexel(int index, int size, Wrap wrap) {
    if (index >= 0 && index < size)
        return index;
    if (wrap == Wrap::Clamp)
        return std::clamp(index, 0, size - 1);
    const int period = wrap == Wrap::Mirror ? 2 * size : size;
    index = (index % period + period) % period;
    return index < size ? index : period - 1 - index;
}

/// No mipmaps are needed, since a pixel's many paths average the texels that it covers.
glm::vec4 lookUp(const Texture& texture, const glm::vec2& uv, Transfer transfer) {
    const Image& image = *texture.image;
    const auto texel = [&](int x, int y) {
        const size_t row = wrappedTexel(y, image.size.y, texture.wrapV);
        return decoded(&image.rgba[4 * (row * image.size.x + wrappedTexel(x, image.size.x, texture.wrapU))], transfer);
    };
    glm::vec2 place = uv * glm::vec2(image.size) - (texture.nearest ? 0.0F : 0.5F);
    if (!(std::abs(place.x) + std::abs(place.y) < 1e9F))
        place = {0, 0};
    const glm::ivec2 low = glm::floor(place);
    if (texture.nearest)
        return texel(low.x, low.y);
    const glm::vec2 share = place - glm::vec2(low);
    return glm::mix(glm::mix(texel(low.x, low.y), texel(low.x + 1, low.y), share.x),
                    glm::mix(texel(low.x, low.y + 1), texel(low.x + 1, low.y + 1), share.x), share.y);
}

/// A place within one triangle, line or point of a geometry.
class ElementPlace {
public:
    ElementPlace(const Geometry& geometry, uint32_t element, const glm::vec2& barycentric)
        : m_geometry(geometry), m_weights(1 - barycentric.x - barycentric.y, barycentric) {
        const uint32_t corners = geometry.cornersPerElement();
        for (uint32_t corner = 0; corner < 3; ++corner)
            m_vertices[corner] = geometry.vertexAt(size_t{element} * corners + std::min(corner, corners - 1));
    }

    template <typename T>
    T operator()(const std::vector<T>& values) const {
        return values[m_vertices[0]] * m_weights[0] + values[m_vertices[1]] * m_weights[1] +
               values[m_vertices[2]] * m_weights[2];
    }

    glm::vec4 vertexColor() const {
        glm::vec4 sum(0);
        for (int corner = 0; corner < 3; ++corner)
            sum += decoded(&m_geometry.colors[m_vertices[corner]].r, Transfer::Srgb) * m_weights[corner];
        return sum;
    }

    bool has(const Texture& texture) const { return texture.image && !m_geometry.uvs[texture.uvSet].empty(); }

    /// White where there is no such map.
    glm::vec4 texel(const Texture& texture, Transfer transfer = Transfer::Linear) const {
        return has(texture) ? lookUp(texture, texture.transformed((*this)(m_geometry.uvs[texture.uvSet])), transfer)
                            : glm::vec4(1);
    }

    glm::vec4 baseColor(const Material& material) const {
        const glm::vec4 color = material.color * texel(material.colorMap, Transfer::Srgb);
        return m_geometry.colors.empty() ? color : color * vertexColor();
    }

    /// The directions in the geometry's own space in which u grows and v falls. Of any length.
    std::array<glm::vec3, 2> tangents(const Texture& texture) const {
        if (!m_geometry.tangents.empty() && !m_geometry.normals.empty()) {
            const glm::vec4 tangent = (*this)(m_geometry.tangents);
            return {tangent, glm::cross((*this)(m_geometry.normals), glm::vec3(tangent)) * tangent.w};
        }
        const auto edge = [&](int corner) {
            return m_geometry.positions[m_vertices[corner]] - m_geometry.positions[m_vertices[0]];
        };
        const auto uv = [&](int corner) {
            return texture.transformed(m_geometry.uvs[texture.uvSet][m_vertices[corner]]);
        };
        const glm::vec2 first = uv(1) - uv(0);
        const glm::vec2 second = uv(2) - uv(0);
        const float sign = first.x * second.y < first.y * second.x ? -1 : 1;
        return {(edge(1) * second.y - edge(2) * first.y) * sign, (edge(1) * second.x - edge(2) * first.x) * sign};
    }

private:
    const Geometry& m_geometry;
    glm::vec3 m_weights;
    std::array<uint32_t, 3> m_vertices{};
};

glm::vec3 unitOr(const glm::vec3& vector, const glm::vec3& fallback) {
    const float length2 = glm::dot(vector, vector);
    return length2 > 1e-36F ? vector / std::sqrt(length2) : fallback;
}

glm::vec3 bumped(const glm::vec3& normal, const Texture& map, float scale, const TraceObject& object,
                 const ElementPlace& place) {
    if (!place.has(map))
        return normal;
    const glm::vec3 bump = glm::vec3(place.texel(map)) * 2.0F - 1.0F;
    const auto inSurface = [&](const glm::vec3& tangent) {
        const glm::vec3 turned = glm::mat3(object.transform) * tangent;
        return unitOr(turned - normal * glm::dot(normal, turned), glm::vec3(0)) * scale;
    };
    const auto [right, up] = place.tangents(map);
    return unitOr(inSurface(right) * bump.x + inSurface(up) * bump.y + normal * bump.z, normal);
}

/// A smoothed or bumped normal can face away from the ray, and is then bent back until it does not.
glm::vec3 turnedTowardsRay(glm::vec3 normal, const glm::vec3& facing, const glm::vec3& direction) {
    constexpr float leastNoV = 0.02F;
    if (glm::dot(normal, facing) < 0)
        normal = -normal;
    const float NoV = -glm::dot(normal, direction);
    return NoV < leastNoV ? unitOr(normal - direction * (leastNoV - NoV), facing) : normal;
}

void applyMaps(SurfacePoint& point, const Material& material, const ElementPlace& place) {
    const glm::vec4 metallicRoughness = place.texel(material.metallicRoughnessMap);
    point.metallic *= metallicRoughness.b;
    point.roughness *= metallicRoughness.g;
    point.emission *= glm::vec3(place.texel(material.emissionMap, Transfer::Srgb));
    point.specular *= place.texel(material.specularMap).a;
    point.specularColor *= glm::vec3(place.texel(material.specularColorMap, Transfer::Srgb));
    point.transmission *= place.texel(material.transmissionMap).r;
    point.clearCoat *= place.texel(material.clearCoatMap).r;
    point.clearCoatRoughness *= place.texel(material.clearCoatRoughnessMap).g;
    point.sheenColor *= glm::vec3(place.texel(material.sheenColorMap, Transfer::Srgb));
    point.sheenRoughness *= place.texel(material.sheenRoughnessMap).a;
}

} // namespace

SurfacePoint surfacePointAt(const TraceObject& object, const TraceHit& hit, const glm::vec3& direction) {
    const Material& material = *object.material;
    const bool isFront = glm::dot(hit.normal, direction) < 0;
    const glm::vec3 facing = isFront ? hit.normal : -hit.normal;
    SurfacePoint point{.material = &material,
                       .faceNormal = facing,
                       .normal = facing,
                       .coatNormal = facing,
                       .isFront = isFront,
                       .color = material.color,
                       .opacity = material.alphaMode == AlphaMode::Blend ? material.color.a : 1,
                       .metallic = material.metallic,
                       .roughness = material.roughness,
                       .specular = material.specular,
                       .specularColor = material.specularColor,
                       .transmission = material.transmission,
                       .clearCoat = material.clearCoat,
                       .clearCoatRoughness = material.clearCoatRoughness,
                       .sheenColor = material.sheenColor,
                       .sheenRoughness = material.sheenRoughness,
                       .emission = isFront || material.doubleSided ? material.emission : glm::vec3(0)};
    if (object.isUniform)
        return point;

    const ElementPlace place(*object.geometry, hit.element, hit.barycentric);
    if (object.isColored) {
        const glm::vec4 base = place.baseColor(material);
        point.color = base;
        point.opacity = material.alphaMode == AlphaMode::Blend ? base.a : 1;
        applyMaps(point, material, place);
    }
    const std::vector<glm::vec3>& normals = object.geometry->normals;
    const glm::vec3 smooth = normals.empty() ? hit.normal : unitOr(object.normalMatrix * place(normals), hit.normal);
    point.normal =
        turnedTowardsRay(bumped(smooth, material.normalMap, material.normalScale, object, place), facing, direction);
    if (point.clearCoat > 0)
        point.coatNormal =
            turnedTowardsRay(bumped(smooth, material.clearCoatNormalMap, 1, object, place), facing, direction);
    return point;
}

bool passesMask(const TraceObject& object, uint32_t triangle, const glm::vec2& barycentric) {
    return baseColorAt(*object.geometry, *object.material, triangle, barycentric).a >= object.material->alphaCutoff;
}

glm::vec4 baseColorAt(const Geometry& geometry, const Material& material, uint32_t element,
                      const glm::vec2& barycentric) {
    return ElementPlace(geometry, element, barycentric).baseColor(material);
}

} // namespace sightline
