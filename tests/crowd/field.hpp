// A world with units in it, and simple ways to measure them.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include <gtest/gtest.h>

#include <surefoot/flow_field.hpp>

#include "support/random.hpp"

namespace surefoot::test {

inline constexpr double tick = 1.0 / 60;

inline double distance_to(const Segment2& segment, Vec2 point) {
  const Vec2 along = segment.b - segment.a;
  const double share = std::clamp(dot(point - segment.a, along) / dot(along, along), 0.0, 1.0);
  return distance(point, segment.a + along * share);
}

inline bool cross_each_other(const Segment2& s, const Segment2& t) {
  const auto parts = [](const Segment2& line, const Segment2& ends) {
    const Vec2 along = line.b - line.a;
    return cross(along, ends.a - line.a) * cross(along, ends.b - line.a) < 0;
  };
  return parts(s, t) && parts(t, s);
}

struct Field {
  // Tiles of size 1 from the origin, with a solid border.
  void lay_tiles(int width, int height, const std::function<bool(int, int)>& is_solid) {
    columns = width;
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const bool border = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        tiles.push_back(border || is_solid(x, y) ? tile::solid : tile::empty);
      }
    }
    region = {{}, {1.0 * width, 1.0 * height}};
    grid = *world.add(*make_tile_grid(
        {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), tiles}));
  }

  UnitId add(const UnitDef& def) {
    units.push_back(*world.add_unit(def));
    at.push_back(*world.unit_position(units.back()));
    radii.push_back(def.radius);
    return units.back();
  }

  // One unit in each free tile of a block.
  void fill(Cell first, Cell last, Random& random) {
    for (int y = first.row; y <= last.row; ++y) {
      for (int x = first.column; x <= last.column; ++x) {
        const Vec2 center = {x + 0.5, y + 0.5};
        if (clearance(center) > 0) add({center + random.point<2>(0.05)});
      }
    }
  }

  void run(int ticks, const std::function<Vec2(std::size_t)>& want, const Executor& executor = {}) {
    std::vector<Vec2> wanted(units.size());
    for (; ticks > 0; --ticks) {
      for (std::size_t i = 0; i < units.size(); ++i) wanted[i] = want(i);
      ASSERT_TRUE(world.set_wanted_velocities(units, wanted));
      ASSERT_TRUE(world.step_crowd(dt, executor));
      ASSERT_TRUE(world.unit_positions(units, at));
    }
  }

  void stand(int ticks) {
    run(ticks, [](std::size_t) { return Vec2{}; });
  }

  void converge_on(int ticks, Vec2 goal, double speed = 3, const Executor& executor = {}) {
    run(ticks, [&](std::size_t i) { return normalized(goal - at[i]) * speed; }, executor);
  }

  FlowField flow_to(Vec2 goal, double radius = 0.4, double cell_size = 1) const {
    FlowField field = *make_flow_field(world, {region, cell_size, radius});
    EXPECT_TRUE(field.set_goal(goal));
    field.update(world);
    return field;
  }

  // From the nearest solid tile, up to 2.
  double clearance(Vec2 point) const {
    double least = 2;
    for (int y = static_cast<int>(point.y) - 2; y <= point.y + 2; ++y) {
      for (int x = std::max(static_cast<int>(point.x) - 2, 0); x <= point.x + 2 && x < columns;
           ++x) {
        if (y < 0 || y >= region.max.y || tiles[y * columns + x] == tile::empty) continue;
        least = std::min(least, distance(point, {std::clamp<double>(point.x, x, x + 1),
                                                 std::clamp<double>(point.y, y, y + 1)}));
      }
    }
    return least;
  }

  // The overlap that this fraction of the touching pairs stay within, as a fraction of their two
  // radii.
  double overlap(double share = 1) const {
    std::vector<double> overlaps = {0};
    for (std::size_t i = 0; i < at.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const double overlap = 1 - distance(at[i], at[j]) / (radii[i] + radii[j]);
        if (overlap > 0) overlaps.push_back(overlap);
      }
    }
    std::sort(overlaps.begin(), overlaps.end());
    return overlaps[static_cast<std::size_t>(share * static_cast<double>(overlaps.size() - 1))];
  }

  template <class Test>
  std::size_t count(const Test& test) const {
    return static_cast<std::size_t>(std::count_if(at.begin(), at.end(), test));
  }

  World2 world;
  BodyId grid;
  Box2 region;
  int columns = 0;
  std::vector<Tile> tiles;
  std::vector<UnitId> units;
  std::vector<Vec2> at;
  std::vector<double> radii;
  double dt = tick;
};

}  // namespace surefoot::test
