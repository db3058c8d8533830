#include "core/render/lens_warp.h"

namespace sightline {
namespace {

/// Between the points of this lattice, the distortion is taken to be linear.
glm::ivec2 warpCells(const View& view) {
    return glm::clamp(glm::ivec2(view.size / 8.0), 8, 128);
}

} // namespace

View idealViewOf(const View& distorted) {
    if (!distorted.distortion.isApplied())
        return distorted;
    const glm::ivec2 cells = warpCells(distorted);
    glm::dvec2 low(std::numeric_limits<double>::infinity());
    glm::dvec2 high = -low;
    for (int y = 0; y <= cells.y; ++y) {
        for (int x = 0; x <= cells.x; x += y == 0 || y == cells.y ? 1 : cells.x) {
            const glm::dvec2 pixel = distorted.undistort(distorted.size * glm::dvec2(x, y) / glm::dvec2(cells));
            low = glm::min(low, pixel);
            high = glm::max(high, pixel);
        }
    }
    // Near where its polynomial folds back, a lens spreads without limit.
    const glm::dvec2 middle = distorted.undistort(distorted.size / 2.0);
    const glm::dvec2 reach = 1.5 * distorted.size;
    low = glm::floor(glm::clamp(low, middle - reach, middle)) - 2.0;
    high = glm::ceil(glm::clamp(high, middle, middle + reach)) + 2.0;
    View ideal = distorted.cropped(low, high - low);
    ideal.distortion = {};
    return ideal;
}

void warpPicture(Programs& programs, const View& distorted, const View& ideal, const Framebuffer& picture,
                 GLint filter) {
    const glm::ivec2 cells = warpCells(distorted);
    std::vector<glm::vec4> places;
    for (int y = 0; y <= cells.y; ++y) {
        for (int x = 0; x <= cells.x; ++x) {
            const glm::dvec2 to = glm::dvec2(x, y) / glm::dvec2(cells);
            const glm::dvec2 slope = (distorted.undistort(to * distorted.size) - distorted.principal) / distorted.focal;
            const glm::dvec2 from = (ideal.principal + slope * ideal.focal) / ideal.size;
            places.emplace_back(to.x, 1 - to.y, from.x, 1 - from.y);
        }
    }
    std::vector<glm::vec4> strips;
    for (size_t top = 0; top + cells.x + 1 < places.size(); ++top)
        strips.insert(strips.end(), {places[top], places[top + cells.x + 1]});

    const GlObject vertexArray = GlObject::vertexArray();
    const GlObject buffer = GlObject::buffer();
    glBindVertexArray(vertexArray);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(strips.size() * sizeof(glm::vec4)), strips.data(),
                 GL_STREAM_DRAW);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    bindTexture(PictureUnit, picture.texture());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    GlSwitches{}.apply();
    programs.use("warp");
    const int stripLength = 2 * (cells.x + 1);
    for (int row = 0; row < cells.y; ++row)
        glDrawArrays(GL_TRIANGLE_STRIP, row * stripLength, stripLength);
}

} // namespace sightline
