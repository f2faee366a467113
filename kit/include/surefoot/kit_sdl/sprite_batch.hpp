/// Draws many sprites and plain shapes in few draw calls.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <surefoot/kit_sdl/texture.hpp>

namespace surefoot::kit {

/// Part of a texture.
struct Region {
  const Texture* texture = nullptr;
  /// In the pixels of the full picture.
  Box2 source = {};
  /// The mip level; see `Texture::level_for`.
  int level = 0;
};

/// Where a sprite's top left, top right, bottom right and bottom left corners go.
using Quad = std::array<Vec2, 4>;

Quad quad_of(const Box2& box);
/// A rectangle whose X axis points along the unit vector `facing`.
Quad quad_of(Vec2 center, Vec2 size, Vec2 facing);

/// Batches quads, in screen pixels, and draws them in the order given. Each run of quads with one
/// texture, or with none, is one draw call; so keep your sprites in one sheet.
class SpriteBatch {
 public:
  explicit SpriteBatch(SDL_Renderer* renderer) : renderer_(renderer) {}

  void draw(const Region& region, const Quad& quad, Color tint = {});

  void fill(const Quad& quad, Color color);
  void fill(const Box2& box, Color color) { fill(quad_of(box), color); }
  void line(Vec2 from, Vec2 to, double thickness, Color color);
  /// The outline of a box, drawn inside it.
  void frame(const Box2& box, double thickness, Color color);
  /// The outline of a circle, drawn inside it. With the radius as its thickness it is a disc.
  void ring(Vec2 center, double radius, double thickness, Color color);

  /// Draws the batch. Call it before presenting, and before destroying a texture that it uses.
  void flush();

  /// The totals of draw calls and of quads so far.
  [[nodiscard]] std::size_t calls() const { return calls_; }
  [[nodiscard]] std::size_t quads() const { return quads_; }

 private:
  struct Vertex {
    float x, y;
    Color color;
    float u, v;
  };

  void add(SDL_Texture* texture, const Quad& quad, const Box2& uv, Color color);

  SDL_Renderer* renderer_;
  SDL_Texture* texture_ = nullptr;
  std::vector<Vertex> vertices_;
  std::vector<int> indices_;  // Two triangles for each quad. It only grows.
  std::size_t calls_ = 0, quads_ = 0;
};

}  // namespace surefoot::kit
