#include "core/render/uploads.h"

#include <algorithm>
#include <span>

namespace sightline {
namespace {

constexpr size_t uploadSliceBytes = 4 << 20;

struct UploadArray {
    std::span<const std::byte> bytes;
    GLint components = 0; ///< None for the indices.
    GLenum type = GL_FLOAT;
};

std::array<UploadArray, 6> uploadArraysOf(const Geometry& geometry) {
    const auto bytes = [](const auto& values) { return std::as_bytes(std::span(values)); };
    return {{{bytes(geometry.positions), 3},
             {bytes(geometry.normals), 3},
             {bytes(geometry.uvs[0]), 2},
             {bytes(geometry.uvs[1]), 2},
             {bytes(geometry.colors), 4, GL_UNSIGNED_BYTE},
             {bytes(geometry.indices)}}};
}

/// Every `step`th pixel of every `step`th row, for an image that is too large for the GPU.
Image thinnedImage(const Image& image, int step) {
    Image small{.size = (image.size + step - 1) / step};
    for (int y = 0; y < image.size.y; y += step) {
        for (int x = 0; x < image.size.x; x += step) {
            const uint8_t* pixel = &image.rgba[(static_cast<size_t>(y) * image.size.x + x) * 4];
            small.rgba.insert(small.rgba.end(), pixel, pixel + 4);
        }
    }
    return small;
}

GLint glWrapOf(Wrap wrap) {
    return wrap == Wrap::Repeat ? GL_REPEAT : wrap == Wrap::Clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

} // namespace

bool Uploads::load(const std::shared_ptr<const Geometry>& geometry, const Deadline& deadline) {
    GpuGeometry& gpu = m_geometries[geometry];
    if (gpu.buffersDone == gpu.buffers.size())
        return true;
    if (gpu.vertexArray == 0)
        gpu.vertexArray = GlObject::vertexArray();
    glBindVertexArray(gpu.vertexArray);
    const auto arrays = uploadArraysOf(*geometry);
    for (; gpu.buffersDone < arrays.size(); ++gpu.buffersDone, gpu.bytesDone = 0) {
        const auto& [bytes, components, type] = arrays[gpu.buffersDone];
        const GLenum target = components > 0 ? GL_ARRAY_BUFFER : GL_ELEMENT_ARRAY_BUFFER;
        GlObject& buffer = gpu.buffers[gpu.buffersDone];
        while (gpu.bytesDone < bytes.size()) {
            if (deadline.passed())
                return false;
            if (buffer == 0) {
                buffer = GlObject::buffer();
                glBindBuffer(target, buffer);
                glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), nullptr, GL_STATIC_DRAW);
            }
            const size_t count = std::min(uploadSliceBytes, bytes.size() - gpu.bytesDone);
            glBindBuffer(target, buffer);
            glBufferSubData(target, static_cast<GLintptr>(gpu.bytesDone), static_cast<GLsizeiptr>(count),
                            &bytes[gpu.bytesDone]);
            gpu.bytesDone += count;
        }
        if (components > 0 && !bytes.empty()) {
            const auto attribute = static_cast<GLuint>(gpu.buffersDone);
            glVertexAttribPointer(attribute, components, type, type != GL_FLOAT, 0, nullptr);
            glEnableVertexAttribArray(attribute);
        }
    }
    for (GLuint attribute = RowAttributes; attribute <= IdAttribute; ++attribute) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
    return true;
}

bool Uploads::load(const Material& material, const Deadline& deadline) {
    return std::ranges::all_of(materialMaps, [&](const MaterialMap& map) {
        const auto& image = (material.*map.texture).image;
        return !image || loadImage(image, map.srgb, deadline).rowsDone == image->size.y;
    });
}

Uploads::GpuImage& Uploads::loadImage(const std::shared_ptr<const Image>& image, bool srgb, const Deadline& deadline) {
    GpuImage& gpu = m_images[image][srgb ? 1 : 0];
    const glm::ivec2 size = image->size;
    if (gpu.rowsDone == size.y || deadline.passed())
        return gpu;
    const GLenum format = srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    if (const int step = (std::max(size.x, size.y) - 1) / m_abilities.maxTextureSide + 1; step > 1) {
        const Image small = thinnedImage(*image, step);
        gpu = {plainTexture(format, small.size.x, small.size.y, GL_LINEAR, small.rgba.data()), size.y};
    } else if (gpu.texture == 0) {
        gpu.texture = plainTexture(format, size.x, size.y, GL_LINEAR);
    }
    bindTexture(PictureUnit, gpu.texture);
    const size_t rowBytes = static_cast<size_t>(size.x) * 4;
    while (gpu.rowsDone < size.y) {
        if (deadline.passed())
            return gpu;
        const int rows = std::min(size.y - gpu.rowsDone, static_cast<int>(uploadSliceBytes / rowBytes));
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, gpu.rowsDone, size.x, rows, GL_RGBA, GL_UNSIGNED_BYTE,
                        &image->rgba[gpu.rowsDone * rowBytes]);
        gpu.rowsDone += rows;
    }
    glGenerateMipmap(GL_TEXTURE_2D);
    return gpu;
}

void Uploads::bind(const std::shared_ptr<const Geometry>& geometry) {
    load(geometry);
    glBindVertexArray(m_geometries[geometry].vertexArray);
}

void Uploads::bind(int unit, const Texture& texture) {
    bindTexture(unit, loadImage(texture.image, materialMaps[unit].srgb, {}).texture, samplerFor(texture));
}

GLuint Uploads::samplerFor(const Texture& texture) {
    GlObject& sampler = m_samplers[{texture.wrapU, texture.wrapV, texture.nearest}];
    if (sampler != 0)
        return sampler;
    sampler = GlObject::sampler();
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, glWrapOf(texture.wrapU));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, glWrapOf(texture.wrapV));
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, texture.nearest ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                        m_abilities.software ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    if (m_abilities.anisotropy && !m_abilities.software && !texture.nearest)
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
    return sampler;
}

void Uploads::sweep() {
    m_geometries.sweep();
    m_images.sweep();
}

} // namespace sightline
