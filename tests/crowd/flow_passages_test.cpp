// Flow fields in passages, and for units that are wider than a cell.
#include <cmath>

#include "crowd/field.hpp"

namespace surefoot::test {
namespace {

constexpr int passages_side = 20;

// Whether a lone unit that follows the field comes to the goal, in not much more than its distance.
bool follows_to_goal(Field& field, const FlowField& flow, const UnitDef& def, Vec2 goal) {
  const UnitId unit = *field.world.add_unit(def);
  constexpr double stride = 0.1;
  Vec2 at = def.position;
  const double longest = flow.distance(at).value_or(2 * passages_side) * 1.5 + 4;
  for (int now = 0; now * stride < longest && distance(at, goal) > stride; ++now) {
    field.world.set_wanted_velocity(unit, flow.direction(at) * (stride / tick));
    field.world.step_crowd(tick);
    at = *field.world.unit_position(unit);
  }
  field.world.remove(unit);
  return distance(at, goal) <= stride;
}

// The points, a quarter of a tile apart, to which a disc can go from the middle of the map.
std::vector<Vec2> flood_from_middle(const Field& field, double radius) {
  constexpr int side = 4 * passages_side;
  std::vector<bool> seen(std::size_t{side} * side);
  std::vector<Vec2> points = {{passages_side / 2.0, passages_side / 2.0}};
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (const Vec2 step : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
      const Vec2 next = points[i] + step * 0.25;
      const auto index = static_cast<std::size_t>(4 * (next.y * side + next.x));
      if (!seen[index] && field.clearance(next) >= radius) points.push_back(next);
      seen[index] = true;
    }
  }
  return points;
}

// Scattered tiles, or tunnels that wind out from the middle in straight runs and staircases.
Field rocks_or_tunnels(Random& random) {
  constexpr int middle = passages_side / 2;
  const double density = random.chance(0.4) ? random.between(0.04, 0.2) : 1;
  std::vector<bool> dug(std::size_t{passages_side} * passages_side);
  const auto dig = [&](Cell first, int width) {
    for (int i = 0; i < width * width; ++i) {
      dug[(first.row + i / width) * passages_side + first.column + i % width] = true;
    }
  };
  dig({middle - 2, middle - 2}, 4);
  for (int tunnel = 0; density == 1 && tunnel < 4; ++tunnel) {
    const int width = 1 + static_cast<int>(random.below(4));
    Cell at = {middle - 1, middle - 1};
    for (int run = 0; run < 10; ++run) {
      std::int32_t& moved = run % 2 == 0 ? at.column : at.row;
      const int step = random.chance(0.5) ? 1 : -1;
      for (std::uint32_t left = 1 + random.below(6); left > 0; --left) {
        moved = std::clamp(moved + step, 1, passages_side - 1 - width);
        dig(at, width);
      }
    }
  }
  Field field;
  field.lay_tiles(passages_side, passages_side, [&](int x, int y) {
    return !dug[y * passages_side + x] && random.chance(density);
  });
  return field;
}

TEST(FlowPassages, ALoneUnitArrivesWhereverAFloodFillFindsAWay) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    Field field = rocks_or_tunnels(random);
    const double radius = seed % 4 == 0 ? random.between(0.2, 0.48) : random.between(0.5, 0.98);
    const std::vector<Vec2> open = flood_from_middle(field, radius + 0.02);
    const Vec2 goal = open[random.below(open.size())];
    const FlowField flow = field.flow_to(goal, radius);
    for (int walked = 0; walked < 6;) {
      const double own_radius = radius * (walked % 2 == 0 ? 1 : random.between(0.6, 1));
      const Vec2 on_way = open[random.below(open.size())];
      const Vec2 start = on_way + random.direction<2>() * random.between(0, radius);
      if (field.clearance(start) < own_radius) continue;
      ++walked;
      EXPECT_TRUE(flow.distance(on_way) && follows_to_goal(field, flow, {start, own_radius}, goal))
          << "seed " << seed << ", from " << start.x << " " << start.y;
    }
  }
}

// A straight passage from 6 to 14 along one axis, and from 8 across it, walked in both directions.
void check_passage(int width, double radius, bool upright) {
  SCOPED_TRACE(testing::Message() << "width " << width << ", radius " << radius);
  const auto place = [&](double along, double across) {
    return upright ? Vec2{across, along} : Vec2{along, across};
  };
  Field field;
  field.lay_tiles(passages_side, passages_side, [&](int x, int y) {
    const Vec2 at = place(x, y);
    return at.x >= 6 && at.x < 14 && (at.y < 8 || at.y >= 8 + width);
  });
  Random random(1);
  for (const double sign : {1, -1}) {
    const Vec2 aside = place(10 + 7 * sign, 4);
    EXPECT_TRUE(follows_to_goal(field, field.flow_to(aside, radius),
                                {place(10 - 7 * sign, 15), radius}, aside));
    const FlowField flow = field.flow_to(place(10 + 7 * sign, 8 + width / 2.0), radius);
    double least = 1;
    for (int i = 0; i < 200; ++i) {
      // Clear of the mouths, and wherever a unit of 0.6 of the radius fits.
      const Vec2 point = place(10 + sign * random.between(-2.5, 0),
                               8 + random.between(0.6 * radius, width - 0.6 * radius));
      least = std::min(least, dot(flow.direction(point), place(sign, 0)));
    }
    EXPECT_GT(least, 0.9);  // 25 degrees.
  }
}

TEST(FlowPassages, LeadsThroughEveryMouthAndPointsAlongThePassage) {
  for (int width = 1; width <= 4; ++width) {
    for (const double radius : {0.2, 0.4, 0.5, 0.55, 0.66, 0.81, 0.96, 1.0, 1.4, 1.9}) {
      if (2 * radius > width) continue;
      check_passage(width, radius, false);
      check_passage(width, radius, true);
    }
  }
}

TEST(FlowPassages, KnowsTheDistanceInEveryCornerOfARoom) {
  Field field;
  field.lay_tiles(9, 9, [](int, int) { return false; });
  const FlowField flow = field.flow_to({4.5, 4.5}, 0.55);
  for (const Vec2 corner : {Vec2{1.55, 1.55}, {7.45, 1.55}, {1.55, 7.45}, {7.45, 7.45}}) {
    EXPECT_NEAR(flow.distance(corner).value_or(0), distance(corner, {4.5, 4.5}), 1);
  }
  EXPECT_FALSE(flow.distance({0.5, 4.5}));
}

// With strides of most of a cell, as at a high speed and a low tick rate.
TEST(FlowPassages, AFastUnitDoesNotStepToAndFroPastATurn) {
  Field field;
  field.lay_tiles(15, 15, [](int x, int y) { return x != 7 && y != 7; });
  const Vec2 goal = {7.5, 12.5};
  const FlowField flow = field.flow_to(goal);
  for (int i = 0; i < 16; ++i) {
    field.add({{2 + 0.05 * i, 7.5}});
    for (int now = 0; now < 40 && field.at[0].y < 10; ++now) {
      field.run(1, [&](std::size_t) { return flow.direction(field.at[0]) * (0.8 / tick); });
    }
    EXPECT_GE(field.at[0].y, 10) << i;
    field.world.remove(field.units[0]);
    field.units.clear();
    field.at.clear();
  }
}

}  // namespace
}  // namespace surefoot::test
