#include "explore/extruded_map.hpp"

#include <algorithm>
#include <vector>

#include "common/errors.hpp"

namespace surefoot::app::explore {
namespace {

struct MapExtruder {
  LevelMesh mesh;
  double height;
  std::uint32_t object = 0;

  static Vec3 at(Vec2 point, double y) { return {point.x, y, point.y}; }

  void triangle(Vec3 a, Vec3 b, Vec3 c) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.objects.push_back(object);
    mesh.materials.push_back(object);
  }

  // Mapping 2D Y to 3D Z flips the winding, so two corners are swapped.
  void top(Vec2 a, Vec2 b, Vec2 c, double y) { triangle(at(a, y), at(c, y), at(b, y)); }

  void top(const Box2& box, double y) {
    top(box.min, {box.max.x, box.min.y}, box.max, y);
    top(box.min, box.max, {box.min.x, box.max.y}, y);
  }

  void wall(Vec2 a, Vec2 b) {
    triangle(at(a, 0), at(b, height), at(b, 0));
    triangle(at(a, 0), at(a, height), at(b, height));
  }

  void block(const Box2& box) {
    const Vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (int i = 0; i < 4; ++i) wall(corners[i], corners[(i + 1) % 4]);
    top(box, height);
  }

  void extrude(const Shape2& shape) {
    Scene<2> scene;
    require(scene.add(shape), "the map");
    const auto edge = [this](Vec2 a, Vec2 b, const DrawStyle& /*style*/) { wall(a, b); };
    const auto inside = [this](Vec2 a, Vec2 b, Vec2 c, const DrawStyle& /*style*/) {
      top(a, b, c, height);
    };
    require(scene.draw({edge, inside}), "the map");
  }

  // Merges the square tiles into large blocks by greedy meshing, since there may be a million, and
  // clears them from `tiles`.
  void extrude_squares(const TileGridDef& grid, std::vector<Tile>& tiles) {
    const auto corner = [&](std::size_t column, std::size_t row) {
      return grid.origin + Vec2{static_cast<double>(column) * grid.cell_size.x,
                                static_cast<double>(row) * grid.cell_size.y};
    };
    const auto is_solid = [](Tile tile) { return tile == tile::solid; };
    for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
      if (!is_solid(tiles[cell])) continue;
      const std::size_t column = cell % grid.columns, row = cell / grid.columns;
      std::size_t width = 1, end = row;
      while (column + width < grid.columns && is_solid(tiles[cell + width])) ++width;
      for (; end < grid.rows; ++end) {
        Tile* run = &tiles[end * grid.columns + column];
        if (!std::all_of(run, run + width, is_solid)) break;
        std::fill_n(run, width, tile::empty);
      }
      block({corner(column, row), corner(column + width, end)});
    }
  }
};

}  // namespace

LevelMesh extrude_map(const Level2& map, double height) {
  MapExtruder extruder = {{}, height};
  extruder.top(map.bounds, 0);
  extruder.object = 1;
  TileGridDef grid = require(tile_grid_of(map.grid), "the map");
  std::vector<Tile> tiles(grid.tiles.begin(), grid.tiles.end());
  extruder.extrude_squares(grid, tiles);
  grid.tiles = tiles;
  extruder.extrude(require(make_tile_grid(grid), "the map"));
  if (map.rest) extruder.extrude(*map.rest);
  return std::move(extruder.mesh);
}

std::optional<Vec3> free_place(const Level2& map, Vec2 wanted, double radius) {
  World2 world;
  require(map.add_to(world), "the map");
  const auto is_free = [&](Vec2 place) { return !world.overlap_any(Circle{place, radius}); };
  if (is_free(wanted)) return MapExtruder::at(wanted, 0);
  const TileGridDef grid = require(tile_grid_of(map.grid), "the map");
  std::optional<Vec3> best;
  double nearest = unlimited;
  for (std::uint32_t row = 0; row < grid.rows; ++row) {
    for (std::uint32_t column = 0; column < grid.columns; ++column) {
      const Vec2 place =
          grid.origin + Vec2{(column + 0.5) * grid.cell_size.x, (row + 0.5) * grid.cell_size.y};
      if (distance(place, wanted) >= nearest || !is_free(place)) continue;
      nearest = distance(place, wanted);
      best = MapExtruder::at(place, 0);
    }
  }
  return best;
}

}  // namespace surefoot::app::explore
