#include "support/history.hpp"

namespace surefoot::test {

template <>
std::vector<Shape2> make_props() {
  constexpr std::uint32_t side = 21;
  std::vector<Tile> tiles(std::size_t{side} * side);
  for (std::uint32_t i = 0; i < tiles.size(); ++i) {
    tiles[i] = i / side >= 15 ? tile::solid : i % 29 == 0 ? static_cast<Tile>(1 + i % 4) : 0;
  }
  const Shape2 round[] = {Circle{{0.5, 0.5}, 0.5}};
  const Vec2 corners[] = {{-2, -2}, {2, -2}, {2, 2}, {0, 1}, {-2, 2}};
  const Shape2 hull = make_hull(corners).value();
  const Shape2 small = make_tile_grid({.columns = 3, .rows = 2, .shapes = round}).value();
  const Shape2 parts[] = {hull.scaled({0.25, 0.25}), Box2{{1, 0}, {2, 1}}, small};
  return {make_tile_grid({side, side, tiles, {1, 1}, {-10.5, -10.5}, round}).value(),
          small,
          small.scaled({2, 0.5}),
          hull,
          make_polygon(corners).value(),
          make_chain({.points = corners, .one_sided = true}).value().scaled({1, -0.5}),
          make_compound(parts).value(),
          Box2{{-2, -0.25}, {2, 0.25}},
          Circle{{}, 0.75},
          Capsule2{{-1, 0}, {1, 0}, 0.25},
          Shape2(Ellipse{{}, {1, 0.5}}).placed({{0.5, 0}, {0.6, 0.8}})};
}

template <>
std::vector<Shape3> make_props() {
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  for (std::uint32_t row = 0; row < 9; ++row) {
    for (std::uint32_t column = 0; column < 9; ++column) {
      vertices.push_back(
          {column * 3.0 - 12, (row * 7 + column * 3) % 5 * 0.125 - 2, row * 3.0 - 12});
      if (row == 0 || column == 0) continue;
      const std::uint32_t last = row * 9 + column;
      triangles.insert(triangles.end(), {{last - 10, last - 1, last}, {last - 10, last, last - 9}});
    }
  }
  const Vec3 corners[] = {{-2, -1, 0}, {2, -1, 0}, {2, 2, 0}, {-2, 2, 1}};
  const TriangleIndices panes[] = {{0, 1, 2}, {0, 2, 3}};
  const Shape3 door = make_mesh({corners, panes}).value();
  const double heights[] = {0, 0.5, 0.25, 0};
  return {make_mesh({vertices, triangles}).value(),
          door,
          door.scaled({-2, 1, 1}),
          make_hull(corners).value(),
          make_height_field({.heights = heights, .columns = 2, .spacing = {4, 4}}).value(),
          make_staircase({.box = {{-1, -1, -1}, {1, 0, 1}}, .steps = 4}).value(),
          make_ramp({.box = {{-1, -1, -2}, {1, 0, 2}}, .heading = 30}).value(),
          Box3{{-2, -0.25, -2}, {2, 0.25, 2}},
          Sphere{{}, 0.75},
          Cylinder{{}, 1, 0.5},
          Shape3(Ellipsoid{{}, {1, 0.5, 2}}).placed({{0.5, 0, 0}, {0, 0.6, 0, 0.8}})};
}

}  // namespace surefoot::test
