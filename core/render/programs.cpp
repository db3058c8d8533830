#include "core/render/programs.h"

#include "core/support/error.h"

#include <QFile>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <sstream>

namespace sightline {
namespace {

/// Empty if there is no such file. A line `#include "name"` is replaced by that file.
std::string shaderText(const std::string& name) {
    QFile file(":/shaders/" + QString::fromStdString(name));
    std::string text;
    if (!file.open(QIODevice::ReadOnly))
        return text;
    while (!file.atEnd()) {
        const QByteArray line = file.readLine();
        text += line.startsWith("#include") ? shaderText(line.split('"').at(1).toStdString()) : line.toStdString();
    }
    return text;
}

std::string shaderPreamble(const std::string& defines) {
    std::string preamble = "#version 330 core\n";
    std::istringstream words(defines);
    for (std::string word; words >> word;) {
        std::ranges::replace(word, '=', ' ');
        preamble += "#define " + word + "\n";
    }
    return preamble;
}

} // namespace

Program::Program(const std::string& name, const std::string& defines) : m_program(glCreateProgram()) {
    glDeleteProgram(0); // As in GlObject, for the sake of a lost context.
    constexpr std::array<std::pair<const char*, GLenum>, 3> stages{
        {{".vert", GL_VERTEX_SHADER}, {".geom", GL_GEOMETRY_SHADER}, {".frag", GL_FRAGMENT_SHADER}}};
    std::array<char, 2000> log{};
    std::string complaints;
    for (const auto& [extension, type] : stages) {
        std::string text = shaderText(name + extension);
        if (text.empty() && type == GL_VERTEX_SHADER)
            text = shaderText("screen.vert");
        if (text.empty())
            continue;
        const std::string source = shaderPreamble(defines) + text;
        const char* characters = source.c_str();
        const GLuint shader = glCreateShader(type);
        glShaderSource(shader, 1, &characters, nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
        complaints += log.data();
        glAttachShader(m_program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(m_program);
    GLint linked = 0;
    glGetProgramiv(m_program, GL_LINK_STATUS, &linked);
    if (!linked) {
        glGetProgramInfoLog(m_program, static_cast<GLsizei>(log.size()), nullptr, log.data());
        glDeleteProgram(m_program);
        throw Error("The graphics driver refuses the shader " + name + " " + defines +
                    "(try updating it): " + complaints + log.data());
    }
}

Program::~Program() {
    glDeleteProgram(m_program);
}

void Program::use() const {
    glUseProgram(m_program);
}

GLint Program::location(std::string_view name) const {
    auto found = m_locations.find(name);
    if (found == m_locations.end())
        found = m_locations.emplace(name, glGetUniformLocation(m_program, std::string(name).c_str())).first;
    return found->second;
}

void Program::set(std::string_view name, int value) const {
    glUniform1i(location(name), value);
}

void Program::set(std::string_view name, float value) const {
    glUniform1f(location(name), value);
}

void Program::set(std::string_view name, const glm::vec2& value) const {
    glUniform2fv(location(name), 1, glm::value_ptr(value));
}

void Program::set(std::string_view name, const glm::vec3& value) const {
    glUniform3fv(location(name), 1, glm::value_ptr(value));
}

void Program::set(std::string_view name, const glm::vec4& value) const {
    glUniform4fv(location(name), 1, glm::value_ptr(value));
}

void Program::set(std::string_view name, std::span<const glm::vec4> values) const {
    if (!values.empty())
        glUniform4fv(location(name), static_cast<GLsizei>(values.size()), glm::value_ptr(values[0]));
}

void Program::set(std::string_view name, const glm::mat3& value) const {
    glUniformMatrix3fv(location(name), 1, GL_FALSE, glm::value_ptr(value));
}

void Program::set(std::string_view name, const glm::mat4& value) const {
    glUniformMatrix4fv(location(name), 1, GL_FALSE, glm::value_ptr(value));
}

const Program& Programs::use(const std::string& name, const std::string& defines) {
    const Program& program = m_programs.try_emplace({name, defines}, name, defines).first->second;
    program.use();
    return program;
}

void Programs::drawQuad(glm::ivec2 cells) const {
    glBindVertexArray(m_noVertices);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (cells.y + 1), cells.x);
}

} // namespace sightline
