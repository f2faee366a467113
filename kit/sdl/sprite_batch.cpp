#include <surefoot/kit_sdl/sprite_batch.hpp>

#include <algorithm>
#include <cmath>

#include <SDL.h>

namespace surefoot::kit {

Quad quad_of(const Box2& box) {
  return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

Quad quad_of(Vec2 center, Vec2 size, Vec2 facing) {
  const Vec2 along = facing * (size.x / 2);
  const Vec2 across = Vec2{-facing.y, facing.x} * (size.y / 2);
  return {center - along - across, center + along - across, center + along + across,
          center - along + across};
}

void SpriteBatch::draw(const Region& region, const Quad& quad, Color tint) {
  if (region.texture == nullptr) return fill(quad, tint);
  const Vec2 size = region.texture->size();
  const auto [low, high] = region.source;
  add(region.texture->sdl(region.level), quad,
      {{low.x / size.x, low.y / size.y}, {high.x / size.x, high.y / size.y}}, tint);
}

void SpriteBatch::fill(const Quad& quad, Color color) { add(nullptr, quad, {}, color); }

void SpriteBatch::line(Vec2 from, Vec2 to, double thickness, Color color) {
  fill(quad_of((from + to) / 2, {distance(from, to), thickness}, normalized(to - from)), color);
}

void SpriteBatch::frame(const Box2& box, double thickness, Color color) {
  const Vec2 inset = {thickness, thickness};
  const Quad outer = quad_of(box);
  const Quad inner = quad_of({box.min + inset, box.max - inset});
  for (std::size_t i = 0; i < 4; ++i) {
    fill(Quad{outer[i], outer[(i + 1) % 4], inner[(i + 1) % 4], inner[i]}, color);
  }
}

void SpriteBatch::ring(Vec2 center, double radius, double thickness, Color color) {
  if (!(radius > 0)) return;
  // Enough sides to stay within a quarter of a pixel of the circle.
  const int sides = static_cast<int>(std::clamp(4.5 * std::sqrt(radius), 8.0, 256.0));
  const Rotation2 turn = rotation(360.0 / sides);
  const double inner = std::max(radius - thickness, 0.0);
  Vec2 from = {1, 0};
  for (int side = 0; side < sides; ++side) {
    const Vec2 to = turn * from;
    fill(Quad{center + from * radius, center + to * radius, center + to * inner,
              center + from * inner},
         color);
    from = to;
  }
}

void SpriteBatch::add(SDL_Texture* texture, const Quad& quad, const Box2& uv, Color color) {
  if (texture != texture_) flush();
  texture_ = texture;
  const Quad sources = quad_of(uv);
  for (std::size_t i = 0; i < 4; ++i) {
    vertices_.push_back({static_cast<float>(quad[i].x), static_cast<float>(quad[i].y), color,
                         static_cast<float>(sources[i].x), static_cast<float>(sources[i].y)});
  }
  ++quads_;
}

void SpriteBatch::flush() {
  if (vertices_.empty()) return;
  const int count = static_cast<int>(vertices_.size());
  for (int first = static_cast<int>(indices_.size() / 6 * 4); first < count; first += 4) {
    indices_.insert(indices_.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
  }
  static_assert(sizeof(Color) == sizeof(SDL_Color));
  constexpr int stride = sizeof(Vertex);
  const Vertex& first = vertices_.front();
  SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
  SDL_RenderGeometryRaw(renderer_, texture_, &first.x, stride,
                        reinterpret_cast<const SDL_Color*>(&first.color), stride, &first.u, stride,
                        count, indices_.data(), count / 4 * 6, sizeof(int));
  vertices_.clear();
  ++calls_;
}

}  // namespace surefoot::kit
