// Grids for the tests, and the same tiles as separate shapes.
#pragma once

#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include <surefoot/surefoot.hpp>

namespace surefoot::test {

// Where and how large a grid is. Tests speak in cells, and this carries them into the world.
struct Setting {
  const char* name = "";
  double unit = 1;  // A cell's size.
  Vec2 origin = {};
  Pose2 pose = {};
  Vec2 scale = {1, 1};

  Shape2 place(const Shape2& own) const { return own.scaled(scale).placed(pose); }
  Vec2 vector(Vec2 v) const { return pose.rotation * Vec2{v.x * scale.x, v.y * scale.y} * unit; }
  Vec2 point(Vec2 p) const { return pose.position + vector(p + origin / unit); }
  Vec2 normal(Vec2 n) const {
    return normalized(pose.rotation * Vec2{n.x / scale.x, n.y / scale.y});
  }
  Shape2 shape(const Shape2& in_cells) const {
    return place(in_cells.scaled({unit, unit}).placed({origin}));
  }
  // Above the library's tolerances here, and far below any real error.
  double slack() const { return 1e-8 * unit + 1e-12 * length(point({})); }
};

inline std::ostream& operator<<(std::ostream& out, const Setting& at) { return out << at.name; }

inline std::vector<Setting> settings() {
  return {{"tiles"},
          {"pixels", 16, {-64, 32}},
          {"tenths", 0.1, {0.3, -0.7}},
          {"far", 1, {}, {{1e6 + 0.1, -1e6}}},
          {"far origin", 0.7, {-1e6, 1e6 + 0.3}},
          {"turned", 1, {}, {{3, 4}, rotation(33)}},
          {"far and turned", 16, {5, 5}, {{1e6, 1e6}, rotation(200)}},
          {"mirrored", 1, {1, 2}, {{-2, 1}, rotation(90)}, {-2, 2}},
          {"stretched", 1, {}, {{}, rotation(10)}, {3, -0.5}}};
}

inline Shape2 polygon(std::vector<Vec2> corners) { return *make_polygon(corners); }

// The tiles of `letters`, in cells.
inline constexpr std::string_view letters = ".#-/\\???hLocwfs";
inline std::vector<Shape2> custom_tiles() {
  const Shape2 parts[] = {Box2{{0, 0}, {0.25, 1}}, Circle{{0.6, 0.5}, 0.3}};
  const Vec2 roof[] = {{1, 0.5}, {0.5, 0.2}, {0, 0.5}};
  return {Box2{{0, 0.5}, {1, 1}},
          polygon({{0, 0}, {0.4, 0}, {0.4, 0.6}, {1, 0.6}, {1, 1}, {0, 1}}),
          polygon({{-0.5, 1}, {0.5, -1.2}, {1.7, 1}}),
          *make_compound(parts),
          *make_chain({.points = roof, .one_sided = true}),
          polygon({{0, 0}, {1, 0}, {1, 1}, {0, 1}}),
          Segment2{{0.1, 0.1}, {0.9, 0.8}}};
}

inline Shape2 shape_of(Tile tile) {
  const Vec2 top[] = {{1, 0}, {0, 0}};
  if (tile == tile::solid) return Box2{{0, 0}, {1, 1}};
  if (tile == tile::one_way) return *make_chain({.points = top, .one_sided = true});
  if (tile == tile::slope_up) return polygon({{0, 1}, {1, 0}, {1, 1}});
  if (tile == tile::slope_down) return polygon({{0, 0}, {1, 1}, {0, 1}});
  return custom_tiles()[tile - tile::first_custom];
}

// From rows of `letters`, each of which ends in '|'.
struct Map {
  explicit Map(std::string_view text, const Setting& where = {})
      : columns(static_cast<std::uint32_t>(text.find('|'))) {
    for (const char letter : text) {
      if (letter != '|') tiles.push_back(static_cast<Tile>(letters.find(letter)));
    }
    std::vector<Shape2> shapes = custom_tiles();
    for (Shape2& shape : shapes) shape = shape.scaled({where.unit, where.unit});
    const auto rows = static_cast<std::uint32_t>(tiles.size() / columns);
    grid = where.place(
        *make_tile_grid({columns, rows, tiles, {where.unit, where.unit}, where.origin, shapes}));
    for (std::uint32_t i = 0; i < tiles.size(); ++i) {
      const std::uint32_t row = i / columns;
      const Vec2 corner = {static_cast<double>(i % columns), static_cast<double>(row)};
      if (tiles[i] == tile::empty) continue;
      plain.push_back({i, where.shape(shape_of(tiles[i]).placed({corner}))});
    }
  }

  struct Plain {
    std::uint32_t cell = 0;
    Shape2 shape;
  };

  std::uint32_t columns;
  std::vector<Tile> tiles;
  Shape2 grid;
  std::vector<Plain> plain;
};

inline testing::AssertionResult is_near(Vec2 got, Vec2 wanted, double slack = 1e-9) {
  if (length(got - wanted) <= slack) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "(" << got.x << ", " << got.y << ") is not (" << wanted.x << ", " << wanted.y << ")";
}

}  // namespace surefoot::test
