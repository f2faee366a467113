// Flow fields and paths.
#include <cmath>

#include "crowd/field.hpp"

namespace surefoot::test {
namespace {

// The fewest straight steps from each tile to the goal's, or -1.
std::vector<int> steps_to(const Field& field, int goal) {
  std::vector<int> steps(field.tiles.size(), -1);
  std::vector<int> queue = {goal};
  steps[goal] = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const int offset : {1, -1, field.columns, -field.columns}) {
      const int next = queue[i] + offset;
      if (field.tiles[next] != tile::empty || steps[next] >= 0) continue;
      steps[next] = steps[queue[i]] + 1;
      queue.push_back(next);
    }
  }
  return steps;
}

Field maze(Random& random, double density) {
  Field field;
  field.lay_tiles(30, 30,
                  [&](int x, int y) { return (x != 15 || y != 15) && random.chance(density); });
  return field;
}

// Walks one unit by the field, and returns how near it came to the goal.
double miss(Field& field, const FlowField& flow, Vec2 start, double radius, Vec2 goal) {
  const UnitId unit = *field.world.add_unit({start, radius});
  Vec2 at = start;
  const double seconds = flow.distance(start).value_or(0) / 3 * 1.4 + 1;
  for (int now = 0; now < seconds / tick && distance(at, goal) > 0.1; ++now) {
    field.world.set_wanted_velocity(unit, flow.direction(at) * 3);
    field.world.step_crowd(tick);
    at = *field.world.unit_position(unit);
  }
  field.world.remove(unit);
  return distance(at, goal);
}

TEST(Flow, PointsStraightAtTheGoalInTheOpen) {
  Field field;
  field.region = {{1e6, 0}, {1e6 + 3200, 3200}};
  const Vec2 goal = {1e6 + 1616, 1616};
  const FlowField flow = field.flow_to(goal, 12, 32);
  Random random(1);
  for (int i = 0; i < 500; ++i) {
    const Vec2 offset = random.direction<2>() * random.between(300, 1500);
    EXPECT_GT(dot(flow.direction(goal - offset), normalized(offset)), 0.997);
    EXPECT_NEAR(flow.distance(goal - offset).value_or(0) / length(offset), 1, 0.02);
  }
  EXPECT_FALSE(flow.distance({}));
  EXPECT_TRUE(flow.direction({std::nan(""), 0}) == Vec2{});
}

TEST(Flow, ReachesWhatAFloodFillDoesAndLeadsThere) {
  Random random(2);
  for (const double density : {0.1, 0.25, 0.35}) {
    Field field = maze(random, density);
    const Vec2 goal = {15.5, 15.5};
    FlowField flow = field.flow_to(goal);
    const std::vector<int> steps = steps_to(field, 15 * 30 + 15);
    for (int i = 0; i < 900; ++i) {
      const int row = i / 30;
      const Vec2 start = {i % 30 + 0.5, row + 0.5};
      const std::optional<double> way = flow.distance(start);
      ASSERT_EQ(way.has_value(), steps[i] >= 0);
      if (!way) continue;
      EXPECT_TRUE(*way <= steps[i] && *way >= steps[i] * 0.7);
      if (i % 7 == 0) {
        EXPECT_LT(miss(field, flow, start, 0.4, goal), 0.11) << start.x << " " << start.y;
      }
    }
  }
}

// From the middle of a tile to the goal, for the nearest tile that can be walked to from `start`.
double least_gap(const Field& field, int start, Vec2 goal) {
  const std::vector<int> steps = steps_to(field, start);
  double least = HUGE_VAL;
  for (int i = 0; i < 900; ++i) {
    const int row = i / 30;
    if (steps[i] >= 0) least = std::min(least, distance({i % 30 + 0.5, row + 0.5}, goal));
  }
  return least;
}

TEST(Flow, LeadsAsNearAsItCanToAGoalThatCannotBeReached) {
  Random random(5);
  // In a rock, in a sealed room, and off the map.
  for (const Vec2 goal : {Vec2{11.5, 12.5}, Vec2{22.5, 22.5}, Vec2{-40.5, 9.5}}) {
    Field field;
    field.lay_tiles(30, 30, [&](int x, int y) {
      const int from_room = std::max(std::abs(x - 22), std::abs(y - 22));
      if (from_room <= 2) return from_room == 2;
      return (x > 6 && x < 17 && y > 6 && y < 17) || random.chance(0.25);
    });
    const FlowField flow = field.flow_to(goal);
    FlowField stopping =
        *make_flow_field(field.world, {.region = field.region, .stop_if_unreachable = true});
    stopping.set_goal(goal);
    stopping.update(field.world);
    int walked = 0;
    for (int i = 0; i < 900; i += 13) {
      const int row = i / 30;
      Vec2 at = {i % 30 + 0.5, row + 0.5};
      const double least = field.tiles[i] == tile::empty ? least_gap(field, i, goal) : 0;
      if (least == 0) continue;
      EXPECT_TRUE(!flow.distance(at) && stopping.direction(at) == Vec2{});
      const UnitId unit = *field.world.add_unit({at});
      for (int now = 0; now < 3000 && flow.direction(at) != Vec2{}; ++now) {
        field.world.set_wanted_velocity(unit, flow.direction(at) * 5);
        field.world.step_crowd(tick);
        at = *field.world.unit_position(unit);
      }
      field.world.remove(unit);
      EXPECT_TRUE(flow.direction(at) == Vec2{}) << i;
      EXPECT_NEAR(distance(at, goal), least, 0.26) << i;
      ++walked;
    }
    EXPECT_GT(walked, 25);
  }
}

TEST(Flow, AnIncrementalUpdateEqualsANewFieldAsAreasSplitAndMerge) {
  Random random(6);
  Field field = maze(random, 0.4);
  std::vector<Vec2> goals;
  FlowField updated = *make_flow_field(field.world, {field.region});
  int cut_off = 0;
  for (int round = 0; round < 300; ++round) {
    if (round % 20 == 0) goals.assign(random.below(4), {});
    for (Vec2& goal : goals) {
      if (round % 20 == 0) goal = Vec2{15, 15} + random.point<2>(22);
      if (round % 3 == 0) goal += random.point<2>(0.4);
    }
    for (int i = 0; i < 4; ++i) {
      field.world.set_tile(field.grid,
                           *field.world.cell_at(field.grid, Vec2{15, 15} + random.point<2>(14)),
                           random.chance(0.4) ? tile::solid : tile::empty);
    }
    FlowField fresh = *make_flow_field(field.world, {field.region});
    for (FlowField* flow : {&updated, &fresh}) {
      flow->set_goals(goals, round < 150 ? 0 : 2);
      flow->update(field.world);
    }
    for (int i = 0; i < 900; ++i) {
      const int row = i / 30;
      const Vec2 point = {i % 30 + 0.8, row + 0.55};
      ASSERT_EQ(updated.distance(point), fresh.distance(point)) << round;
      ASSERT_TRUE(updated.direction(point) == fresh.direction(point)) << round;
      cut_off += !fresh.distance(point) && fresh.direction(point) != Vec2{} ? 1 : 0;
    }
  }
  EXPECT_GT(cut_off, 30'000);
}

TEST(Flow, ClosesGapsNarrowerThanTheUnit) {
  Field field;
  // A wall with a gap of one tile, one of two, and one of three.
  field.lay_tiles(24, 30, [](int x, int y) {
    return x >= 10 && x < 14 && y != 3 && y != 12 && y != 13 && (y < 24 || y > 26);
  });
  const Vec2 start = {5.5, 3.5};
  const Vec2 goal = {18.5, 3.5};
  for (const auto& [radius, way] : {std::pair{0.5, 13.0}, {0.9, 27.0}, {1.4, 49.5}}) {
    const FlowField flow = field.flow_to(goal, radius);
    EXPECT_NEAR(flow.distance(start).value_or(0), way, 2.5);
    EXPECT_LT(miss(field, flow, start, radius, goal), 0.11) << radius;
  }
  EXPECT_FALSE(field.flow_to(goal, 1.6).distance(start));
}

TEST(Flow, LeadsAndFindsPathsAmongThinWalls) {
  Random random(3);
  std::size_t walked = 0;
  for (int round = 0; round < 8; ++round) {
    Field field = maze(random, 0.02);
    std::vector<Segment2> walls(14);
    for (Segment2& wall : walls) {
      wall.a = Vec2{15, 15} + random.point<2>(14);
      wall.b = wall.a + random.point<2>(8);
      field.world.add(wall);
    }
    const auto free_point = [&] {
      for (;;) {
        const Vec2 point = Vec2{15, 15} + random.point<2>(13);
        if (!field.world.overlap_any(Circle{point, 0.41})) return point;
      }
    };
    const Vec2 goal = free_point();
    FlowField flow = field.flow_to(goal, 0.4, round % 2 == 0 ? 0.8 : 0.5);
    for (int i = 0; i < 10; ++i) {
      Vec2 at = free_point();
      std::vector<Vec2> path(30);
      path.resize(*flow.find_path(field.world, at, goal, path));
      ASSERT_EQ(path.empty(), !flow.distance(at));
      if (path.empty()) continue;
      ++walked;
      EXPECT_LT(miss(field, flow, at, 0.4, goal), 0.11) << round << " " << i;
      double longest = *flow.distance(at) * 1.1 + 2;
      for (const Vec2 next : path) {
        EXPECT_FALSE(field.world.sweep_any(Circle{at, 0.399}, next - at));
        longest -= distance(std::exchange(at, next), next);
      }
      EXPECT_TRUE(at == goal && longest > 0 && path.size() < 14);
    }
  }
  EXPECT_GT(walked, 50U);
}

void change_walls(Field& field, std::vector<BodyId>& buildings, int round, const Box2& box,
                  Random& random) {
  const std::vector<Vec2> ell = {{0, 0}, {6, 0}, {6, 6}, {3, 6}, {3, 3}, {0, 3}};
  const Vec2 at = box.min;
  if (round % 7 == 0) buildings.push_back(*field.world.add(box));
  if (round % 7 == 1)
    buildings.push_back(*field.world.add(*make_polygon(ell), {{at, random.turn<2>()}}));
  if (round % 7 == 2) field.world.teleport_body(buildings[random.below(buildings.size())], {at});
  if (round % 7 == 3) field.world.remove(buildings[random.below(buildings.size())]);
  // Now and then, more changes than the world remembers.
  for (int i = round % 21 == 6 ? 300 : 1; i > 0; --i) {
    const Cell cell = *field.world.cell_at(field.grid, Vec2{15, 15} + random.point<2>(14));
    field.world.set_tile(field.grid, cell, random.chance(0.1) ? tile::slope_up : tile::empty);
  }
}

TEST(Flow, AnIncrementalUpdateEqualsANewField) {
  Random random(4);
  for (const double radius : {0.4, 0.8}) {
    Field field = maze(random, 0.04);
    FlowField mended = field.flow_to({}, radius);
    std::vector<Vec2> goals = {{15, 15}};
    std::vector<std::pair<Box2, std::uint32_t>> costs;
    std::vector<BodyId> buildings;
    for (int round = 0; round < 70; ++round) {
      const Vec2 at = Vec2{15, 15} + random.point<2>(14);
      const Box2 box = Box2::from_center(at, {random.between(0, 6), random.between(0, 6)});
      change_walls(field, buildings, round, box, random);
      if (round % 7 == 4) costs.emplace_back(box, 1 + random.below(round % 2 == 0 ? 3 : 255));
      if (round % 7 == 5) goals = {goals[random.below(goals.size())], at};
      FlowField fresh = *make_flow_field(field.world, {field.region, 1, radius});
      for (FlowField* flow : {&mended, &fresh}) {
        for (const auto& [area, cost] : costs) flow->set_cost(area, cost);
        flow->set_goals(goals, 1.5);
        flow->update(field.world);
      }
      for (int i = 0; i < 900; ++i) {
        const int row = i / 30;
        const Vec2 point = {i % 30 + 0.6, row + 0.55};
        ASSERT_EQ(mended.distance(point), fresh.distance(point)) << round;
        ASSERT_TRUE(mended.direction(point) == fresh.direction(point)) << round;
      }
    }
  }
}

TEST(Flow, GoesThroughACostlyWallOnlyIfThatIsShorter) {
  Field field;
  field.region = {{}, {21, 21}};
  const Box2 wall = {{10, 0}, {11, 18}};
  field.world.add(wall, {.layers = 2});
  FlowField flow = *make_flow_field(field.world, {.region = field.region, .blocked_by = 1});
  flow.set_goal({15.5, 2.5});
  std::vector<Vec2> path(8);
  for (const auto& [cost, through] : {std::pair{5U, true}, {60U, false}}) {
    flow.set_cost(wall, cost);
    flow.update(field.world);
    EXPECT_NEAR(*flow.distance({5.5, 2.5}), through ? 14 : 34, 1);
    EXPECT_EQ(*flow.find_path(field.world, {5.5, 2.5}, {15.5, 2.5}, path) == 1, through);
  }
}

TEST(Flow, RejectsBadNumbers) {
  const World2 world;
  const Box2 region = {{}, {9, 9}};
  EXPECT_FALSE(make_flow_field(world, {{{1, 1}, {}}}));
  EXPECT_FALSE(make_flow_field(world, {region, 0}));
  EXPECT_FALSE(make_flow_field(world, {region, 1, std::nan("")}));
  EXPECT_EQ(make_flow_field(world, {{{}, {1e5, 1e5}}}).error().code, ErrorCode::too_large);
  FlowField flow = *make_flow_field(world, {region});
  EXPECT_FALSE(flow.set_goal({HUGE_VAL, 0}));
  EXPECT_FALSE(flow.set_goal({}, -1));
  EXPECT_FALSE(flow.set_cost(region, 0));
  EXPECT_FALSE(flow.find_path(world, {}, {std::nan(""), 0}, {}));
  EXPECT_FALSE(FlowField().set_goal({}));
}

}  // namespace
}  // namespace surefoot::test
