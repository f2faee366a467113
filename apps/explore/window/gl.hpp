// RAII wrappers for the parts of OpenGL 3.3 that the renderer uses.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <utility>

#include <surefoot/math.hpp>

namespace surefoot::app::explore {

/// Column-major.
using Matrix = std::array<float, 16>;

/// Builds a matrix from its rows, each given as (x, y, z) and w.
Matrix matrix_of(const std::array<std::pair<Vec3, double>, 4>& rows);

/// A linked pair of shaders. Throws `InputError` if they do not compile or link.
class Program {
 public:
  Program(const char* vertex_shader, const char* fragment_shader);
  ~Program() { glDeleteProgram(id_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  void use() const { glUseProgram(id_); }
  /// These set uniforms of the program in use.
  void set(const char* name, double value) const;
  void set(const char* name, Vec3 value) const;
  void set(const char* name, const Matrix& value) const;

 private:
  GLuint id_;
};

/// Vertices on the graphics card.
class VertexArray {
 public:
  struct Attribute {
    GLint count;
    GLenum type;
    std::size_t offset;
  };

  /// Integer attributes are normalized.
  VertexArray(std::size_t stride, std::initializer_list<Attribute> attributes);
  ~VertexArray();
  VertexArray(const VertexArray&) = delete;
  VertexArray& operator=(const VertexArray&) = delete;

  void fill(const void* vertices, std::size_t count, GLenum usage);
  void draw(GLenum mode) const;

 private:
  GLuint array_ = 0, buffer_ = 0;
  std::size_t stride_, count_ = 0;
};

/// A framebuffer with 4x multisampling. Not every display offers a multisampled window.
class MultisampleBuffer {
 public:
  MultisampleBuffer();
  ~MultisampleBuffer();
  MultisampleBuffer(const MultisampleBuffer&) = delete;
  MultisampleBuffer& operator=(const MultisampleBuffer&) = delete;

  /// Binds the framebuffer, at this size.
  void begin(int width, int height);
  /// Resolves the framebuffer into the window, and binds the window.
  void end() const;

 private:
  GLuint frame_ = 0;
  std::array<GLuint, 2> buffers_ = {};  // Colour and depth.
  int width_ = 0, height_ = 0;
};

/// A square depth texture for shadow mapping.
class DepthMap {
 public:
  explicit DepthMap(int side);
  ~DepthMap();
  DepthMap(const DepthMap&) = delete;
  DepthMap& operator=(const DepthMap&) = delete;

  /// Binds the texture as the render target, and clears it.
  void begin() const;
  void bind_texture() const { glBindTexture(GL_TEXTURE_2D, texture_); }

 private:
  GLuint texture_ = 0, frame_ = 0;
  int side_;
};

}  // namespace surefoot::app::explore
