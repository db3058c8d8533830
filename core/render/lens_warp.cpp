#include "core/render/lens_warp.h"

namespace sightline {

void warpPicture(Programs& programs, const Projection& projection, const View& pinhole, const Framebuffer& picture,
                 double border, GLint filter) {
    // Within a cell of this lattice the lens is taken to be linear, which is off by a few hundredths of a pixel. Every
    // tile of a picture has the same lattice.
    const bool linear = projection.isPinhole();
    const glm::dvec2 cell = linear ? projection.size : glm::ceil(glm::sqrt(projection.pinhole().focal) / 3.0);
    const glm::dvec2 start = linear ? glm::dvec2(0) : -glm::mod(-projection.anchorPixel(), cell);
    const glm::ivec2 cells = glm::ceil((projection.size - start) / cell);
    std::vector<glm::vec4> places;
    for (int y = 0; y <= cells.y; ++y) {
        for (int x = 0; x <= cells.x; ++x) {
            // A corner outside the lens's field moves to the rim.
            const glm::dvec3 point = projection.unproject(start + cell * glm::dvec2(x, y), 1);
            const glm::dvec2 to = projection.project(point) / projection.size;
            const glm::dvec2 from = pinhole.project(point) / pinhole.size;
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
    programs.use("warp").set("usedHalfSize", glm::vec2(0.5 - border / pinhole.size));
    const int stripLength = 2 * (cells.x + 1);
    for (int row = 0; row < cells.y; ++row)
        glDrawArrays(GL_TRIANGLE_STRIP, row * stripLength, stripLength);
}

} // namespace sightline
