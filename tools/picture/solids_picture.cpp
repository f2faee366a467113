#include "picture/solids_picture.hpp"

#include <algorithm>
#include <cmath>

#include "common/errors.hpp"
#include "common/level.hpp"

namespace surefoot::app {
namespace {

constexpr Color outside = Color::hex(0xd9d9d9), open_ground = Color::hex(0xffffff);
constexpr Color solid = Color::hex(0x2b3440), edge = Color::hex(0xe8710a),
                other = Color::hex(0x1a73e8);

// In pixels.
constexpr double default_side = 1000, longest_side = 2048, margin = 8;

// The transform from the map to the picture, keeping the aspect ratio of the map's tiles.
struct View {
  Box2 box;
  Vec2 scale;

  explicit View(const Level2& map)
      : box(io::merged(io::merged(map.bounds, map.grid.bounds()),
                       map.rest.value_or(map.grid).bounds())) {
    const Vec2 size = box.max - box.min, pixels = map.pixels_per_unit;
    const double tiles = std::max(size.x * pixels.x, size.y * pixels.y) / map.tile_size.x;
    // A whole number of pixels for each tile keeps thin walls even.
    const double per_tile =
        tiles <= longest_side ? std::ceil(default_side / tiles) : longest_side / tiles;
    scale = pixels * (per_tile / map.tile_size.x);
  }

  [[nodiscard]] Vec2 to_picture(Vec2 point) const {
    return {margin + (point.x - box.min.x) * scale.x, margin + (point.y - box.min.y) * scale.y};
  }

  [[nodiscard]] Vec2 to_map(double x, double y) const {
    return box.min + Vec2{(x - margin) / scale.x, (y - margin) / scale.y};
  }
};

void draw_objects(const Level2& map, const View& view, Image& image) {
  for (const MapLayer& layer : map.layers) {
    for (const MapObject& object : layer.objects) {
      if (object.solid) continue;
      const std::vector<Vec2>& points = object.outline;
      const bool dot = object.size == Vec2{} && points.front() == points[points.size() / 2];
      const std::size_t edges = points.size() - (object.kind == ObjectKind::polyline ? 1 : 0);
      for (std::size_t i = 0; i < edges; ++i) {
        image.line(view.to_picture(points[i]), view.to_picture(points[(i + 1) % points.size()]),
                   dot ? 6 : 1, other);
      }
    }
  }
}

}  // namespace

Image draw_solids(const Level2& map, std::span<const ColoredDisc> discs) {
  World2 world;
  require(map.add_to(world), "the map");
  const View view(map);
  const Vec2 end = view.to_picture(view.box.max) + Vec2{margin, margin};
  const int width = static_cast<int>(std::lround(end.x)),
            height = static_cast<int>(std::lround(end.y));
  Image image(width, height, outside);

  std::vector<bool> inside(static_cast<std::size_t>(width) * height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Vec2 point = view.to_map(x + 0.5, y + 0.5);

      const bool blocked = static_cast<bool>(world.overlap_any(Circle{point, 0}));
      inside[y * width + x] = blocked;
      if (blocked || is_on_map(map, point)) image.blend(x, y, blocked ? solid : open_ground);
    }
  }
  // Find solids thinner than a pixel: they overlap a pixel, but no pixel centre near it is solid.
  for (int y = 1; y + 1 < height; ++y) {
    for (int x = 1; x + 1 < width; ++x) {
      bool near_solid = false;
      for (int i = 0; i < 9; ++i) near_solid |= inside[(y + i / 3 - 1) * width + x + i % 3 - 1];
      if (near_solid) continue;
      if (world.overlap_any(Box2{view.to_map(x, y), view.to_map(x + 1, y + 1)}))
        image.blend(x, y, edge);
    }
  }
  draw_objects(map, view, image);
  for (const auto& [disc, color] : discs) {
    const Vec2 center = view.to_picture(disc.center);
    image.line(center, center, 2 * disc.radius * std::min(view.scale.x, view.scale.y), color);
  }
  return image;
}

}  // namespace surefoot::app
