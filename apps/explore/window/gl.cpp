#include "explore/window/gl.hpp"

#include <string>

#include "common/errors.hpp"

namespace surefoot::app::explore {

Matrix matrix_of(const std::array<std::pair<Vec3, double>, 4>& rows) {
  Matrix matrix = {};
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      matrix[4 * column + row] =
          static_cast<float>(column < 3 ? rows[row].first[column] : rows[row].second);
    }
  }
  return matrix;
}

Program::Program(const char* vertex_shader, const char* fragment_shader) : id_(glCreateProgram()) {
  std::string messages;
  std::array<char, 2000> log = {};
  for (const auto& [kind, text] : {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, vertex_shader},
                                   {GL_FRAGMENT_SHADER, fragment_shader}}) {
    const GLuint shader = glCreateShader(kind);
    const std::array<const char*, 2> parts = {"#version 330 core\n", text};
    glShaderSource(shader, 2, parts.data(), nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
    messages += log.data();
    glAttachShader(id_, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(id_);
  GLint linked = GL_FALSE;
  glGetProgramiv(id_, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return;
  glGetProgramInfoLog(id_, static_cast<GLsizei>(log.size()), nullptr, log.data());
  throw InputError("the graphics driver refuses a shader: " + messages + log.data());
}

void Program::set(const char* name, double value) const {
  glUniform1f(glGetUniformLocation(id_, name), static_cast<float>(value));
}

void Program::set(const char* name, Vec3 value) const {
  glUniform3f(glGetUniformLocation(id_, name), static_cast<float>(value.x),
              static_cast<float>(value.y), static_cast<float>(value.z));
}

void Program::set(const char* name, const Matrix& value) const {
  glUniformMatrix4fv(glGetUniformLocation(id_, name), 1, GL_FALSE, value.data());
}

VertexArray::VertexArray(std::size_t stride, std::initializer_list<Attribute> attributes)
    : stride_(stride) {
  glGenVertexArrays(1, &array_);
  glGenBuffers(1, &buffer_);
  glBindVertexArray(array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  GLuint location = 0;
  for (const Attribute& attribute : attributes) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset in place of a pointer.
    const auto* offset = reinterpret_cast<const void*>(attribute.offset);
    glVertexAttribPointer(location++, attribute.count, attribute.type, GL_TRUE,
                          static_cast<GLsizei>(stride), offset);
  }
}

VertexArray::~VertexArray() {
  glDeleteBuffers(1, &buffer_);
  glDeleteVertexArrays(1, &array_);
}

void VertexArray::fill(const void* vertices, std::size_t count, GLenum usage) {
  count_ = count;
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * stride_), vertices, usage);
}

void VertexArray::draw(GLenum mode) const {
  glBindVertexArray(array_);
  glDrawArrays(mode, 0, static_cast<GLsizei>(count_));
}

MultisampleBuffer::MultisampleBuffer() {
  glGenFramebuffers(1, &frame_);
  glGenRenderbuffers(2, buffers_.data());
}

MultisampleBuffer::~MultisampleBuffer() {
  glDeleteRenderbuffers(2, buffers_.data());
  glDeleteFramebuffers(1, &frame_);
}

void MultisampleBuffer::begin(int width, int height) {
  glBindFramebuffer(GL_FRAMEBUFFER, frame_);
  if (width == width_ && height == height_) return;
  width_ = width;
  height_ = height;
  for (const int i : {0, 1}) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffers_[i]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, i == 0 ? GL_RGBA8 : GL_DEPTH_COMPONENT24,
                                     width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                              GL_RENDERBUFFER, buffers_[i]);
  }
}

void MultisampleBuffer::end() const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

DepthMap::DepthMap(int side) : side_(side) {
  glGenTextures(1, &texture_);
  bind_texture();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, side, side, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
               nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glGenFramebuffers(1, &frame_);
  glBindFramebuffer(GL_FRAMEBUFFER, frame_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture_, 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

DepthMap::~DepthMap() {
  glDeleteFramebuffers(1, &frame_);
  glDeleteTextures(1, &texture_);
}

void DepthMap::begin() const {
  glBindFramebuffer(GL_FRAMEBUFFER, frame_);
  glViewport(0, 0, side_, side_);
  glClear(GL_DEPTH_BUFFER_BIT);
}

}  // namespace surefoot::app::explore
