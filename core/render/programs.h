#pragma once

#include "core/render/gl.h"

#include <glm/glm.hpp>

#include <map>
#include <span>
#include <string>

namespace sightline {

/// A linked shader. Setting a uniform that this variant does not have does nothing.
class Program {
public:
    Program(const std::string& name, const std::string& defines);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    void use() const;
    void set(std::string_view name, int value) const;
    void set(std::string_view name, float value) const;
    void set(std::string_view name, const glm::vec2& value) const;
    void set(std::string_view name, const glm::vec3& value) const;
    void set(std::string_view name, const glm::vec4& value) const;
    void set(std::string_view name, std::span<const glm::vec4> values) const;
    void set(std::string_view name, const glm::mat3& value) const;
    void set(std::string_view name, const glm::mat4& value) const;

private:
    GLint location(std::string_view name) const;

    GLuint m_program;
    mutable std::map<std::string, GLint, std::less<>> m_locations;
};

/// The shaders of resources/shaders. Each variant is compiled when it is first used.
class Programs {
public:
    /// Makes current the program of `name`.frag, with its .vert or else screen.vert, and its .geom if it has one.
    /// `defines` are words such as "FLAT LAMPS=2 ", each with a space after it.
    const Program& use(const std::string& name, const std::string& defines = {});

    /// Draws four vertices with no attributes, as a strip, with the current program.
    /// With several `cells`, each column of them is an instance, whose corners count on upwards.
    void drawQuad(glm::ivec2 cells = {1, 1}) const;

private:
    std::map<std::pair<std::string, std::string>, Program> m_programs;
    GlObject m_noVertices = GlObject::vertexArray();
};

} // namespace sightline
