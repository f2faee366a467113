// Orders, given as a game gives them.
#include <cmath>

#include "crowd/field.hpp"

namespace surefoot::test {
namespace {

struct Army : Field {
  // A square block of units, with gaps of half a radius.
  void muster(int count, Vec2 corner, const UnitDef& like = {}) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    for (int i = 0; i < count; ++i) {
      const int row = i / side;
      UnitDef def = like;
      def.position = corner + Vec2{1.0 * (i % side), 1.0 * row} * (2.5 * like.radius);
      add(def);
    }
  }

  void step(int ticks = 1) {
    for (; ticks > 0; --ticks) {
      ASSERT_TRUE(world.step_crowd(dt));
      arrivals.insert(arrivals.end(), world.arrivals().begin(), world.arrivals().end());
      for (std::size_t i = 0; i < units.size(); ++i) {
        if (world.contains(units[i])) at[i] = *world.unit_position(units[i]);
      }
    }
  }

  // Steps until there are that many more arrivals, or for `limit` seconds. Returns the seconds.
  double march(std::size_t count, double limit) {
    const std::size_t end = arrivals.size() + count;
    double seconds = 0;
    for (; arrivals.size() < end && seconds < limit; seconds += dt) step();
    EXPECT_EQ(arrivals.size(), end);
    return seconds;
  }

  std::size_t reached() const {
    return static_cast<std::size_t>(
        std::count_if(arrivals.begin(), arrivals.end(), [](auto& a) { return a.reached; }));
  }

  std::vector<Arrival> arrivals;
};

// A maze with one way between any two places, and corridors of one tile. `side` is odd.
void lay_maze(Field& field, int side, Random& random) {
  std::vector<bool> open(static_cast<std::size_t>(side) * side);
  std::vector<int> path = {side + 1};
  open[path[0]] = true;
  while (!path.empty()) {
    std::vector<int> steps;
    for (const int step : {1, -1, side, -side}) {
      const int wall = path.back() + step;
      const bool inside =
          wall % side > 0 && wall % side < side - 1 && wall > side && wall / side < side - 1;
      if (inside && !open[wall + step]) steps.push_back(step);
    }
    if (steps.empty()) {
      path.pop_back();
      continue;
    }
    const int step = steps[random.below(steps.size())];
    open[path.back() + step] = open[path.back() + 2 * step] = true;
    path.push_back(path.back() + 2 * step);
  }
  field.lay_tiles(side, side, [&](int x, int y) { return !open[y * side + x]; });
}

TEST(Orders, ASquadCrossesOpenGroundAndStandsStill) {
  for (const double scale : {1.0, 32.0}) {
    Army army;
    const Vec2 start = {1e6 * scale, -1e6 * scale};
    const Vec2 goal = start + Vec2{40.3, 25.1} * scale;
    army.muster(49, start, {.radius = 0.4 * scale});
    ASSERT_TRUE(army.world.give_order(army.units, {.goal = goal, .speed = 3 * scale}));
    EXPECT_LT(army.march(49, 60), 17);
    EXPECT_EQ(army.reached(), 49U);
    EXPECT_EQ(army.count([&](Vec2 at) { return distance(at, goal) < 5.5 * scale; }), 49U);
    army.step(10);
    EXPECT_LT(army.overlap(), 0.01);
    const std::vector<Vec2> before = army.at;
    army.step(60);
    EXPECT_TRUE(army.at == before);
  }
}

TEST(Orders, ALoneUnitTakesAShortWayOrGoesAsNearAsItCan) {
  Random random(1);
  int cut_off = 0;
  for (int round = 0; round < 60; ++round) {
    Army army;
    const double density = 0.1 + 0.05 * (round % 7);
    army.lay_tiles(50, 40,
                   [&](int x, int y) { return (x != 5 || y != 5) && random.chance(density); });
    const Vec2 start = {5.5, 5.5};
    const Vec2 goal = {random.below(70) + 0.5, random.below(40) + 0.5};
    const FlowField from_start = army.flow_to(start);
    double nearest = 1e9;
    for (int i = 0; i < 2000; ++i) {
      const int row = i / 50;
      const Vec2 tile = {i % 50 + 0.5, row + 0.5};
      if (from_start.distance(tile)) nearest = std::min(nearest, distance(tile, goal));
    }
    army.world.give_order(army.add({start}), {goal});
    const double seconds = army.march(1, 100);
    EXPECT_EQ(army.reached(), nearest == 0 ? 1U : 0U) << round;
    EXPECT_NEAR(distance(army.at[0], goal), nearest, nearest == 0 ? 0.03 : 0.95) << round;
    // It waits for 30 radii if the goal is sealed off, but not if that is in a wall.
    const double wait = nearest > 0 && army.clearance(goal) > 0 ? 30 * 0.4 : 0;
    EXPECT_LT(seconds * 3 - wait, from_start.distance(army.at[0]).value_or(0) * 1.15 + 3) << round;
    cut_off += nearest > 0 ? 1 : 0;
  }
  EXPECT_TRUE(cut_off > 15 && cut_off < 50) << cut_off;
}

TEST(Orders, FindTheWayAmongBodiesWithNoTiles) {
  Random random(2);
  for (int round = 0; round < 20; ++round) {
    Army army;
    const double scale = round % 2 == 0 ? 1 : 30;
    const Vec2 origin = {round % 4 < 2 ? 0 : 1e6 * scale, 0};
    for (int i = 0; i < 25; ++i) {
      const Vec2 at = origin + random.point<2>(15) * scale;
      if (i % 2 == 0) army.world.add(Segment2{at, at + random.point<2>(6) * scale});
      if (i % 2 == 1) army.world.add(Circle{at, random.between(0.5, 2) * scale});
    }
    const Vec2 goal = origin + Vec2{30, random.between(-9, 9)} * scale;
    army.world.give_order(army.add({origin - Vec2{30, 0} * scale, 0.4 * scale}),
                          {.goal = goal, .speed = 3 * scale});
    EXPECT_LT(army.march(1, 60), 27) << round;
    EXPECT_LT(distance(army.at[0], goal), 0.03 * scale) << round;
  }
}

TEST(Orders, AGoalFarAcrossAHugeBodyIsWalkedToInStages) {
  Army army;
  army.world.add(Segment2{{-1e9, -1e9 + 50}, {1e9, 1e9 + 50}});
  army.world.give_order(army.add({}), {.goal = {9e8, 9e8}, .speed = 60});
  army.step(60 * 70);
  EXPECT_GT(army.at[0].x, 2500);
  EXPECT_TRUE(army.arrivals.empty());
}

TEST(Orders, AFormationKeepsToTheGoalsSideOfAWall) {
  Army army;
  army.lay_tiles(60, 50, [](int x, int y) { return x == 30 && y < 38; });
  army.muster(60, {8.5, 8.5});
  army.world.give_order(army.units, {{31.6, 10.2}});
  EXPECT_LT(army.march(60, 120), 40);
  EXPECT_EQ(army.reached(), 60U);
  EXPECT_EQ(army.count([](Vec2 at) { return at.x > 31 && distance(at, {31.6, 10.2}) < 9; }), 60U);
}

TEST(Orders, OpposingSquadsOfMixedUnitsPassOneGate) {
  Army army;
  army.lay_tiles(60, 30, [](int x, int y) { return x == 30 && (y < 14 || y > 16); });
  Random random(6);
  for (const double x : {10.5, 45.5}) {
    const std::size_t first = army.units.size();
    army.muster(9, {x, 10.5}, {.radius = 0.3});
    army.muster(9, {x, 15.5}, {.radius = 0.5});
    std::vector<double> speeds(18);
    for (double& speed : speeds) speed = random.between(2, 5);
    army.world.give_order(std::span(army.units).subspan(first), {{60 - x, 15}}, speeds);
  }
  army.march(36, 200);
  EXPECT_EQ(army.reached(), 36U);
  for (std::size_t i = 0; i < 36; ++i) {
    EXPECT_LT(distance(army.at[i], {i < 18 ? 49.5 : 14.5, 15}), 7) << i;
  }
}

TEST(Orders, ASquadLinesUpInACorridor) {
  Army army;
  army.lay_tiles(60, 20, [](int x, int y) { return x >= 20 && y != 10; });
  army.muster(16, {8.5, 8.5});
  army.world.give_order(army.units, {{40.5, 10.5}});
  army.march(16, 120);
  EXPECT_EQ(army.reached(), 16U);
  EXPECT_EQ(army.count([](Vec2 at) { return std::abs(at.x - 40.5) < 10; }), 16U);
}

TEST(Orders, FlyersGoStraightAndLargeUnitsTakeTheWideGate) {
  Army army;
  army.lay_tiles(40, 40, [](int x, int y) { return x == 20 && y != 15 && (y < 30 || y > 33); });
  army.add({.position = {10.5, 2.5}, .blocked_by = 0});
  army.add({{10.5, 5.5}});
  army.add({{10.5, 9.5}, 1.2});
  army.world.give_order(army.units, {{30.5, 5.5}});
  std::vector<double> lowest(3);
  for (int i = 0; i < 1800 && army.arrivals.size() < 3; ++i) {
    army.step();
    for (int unit = 0; unit < 3; ++unit) lowest[unit] = std::max(lowest[unit], army.at[unit].y);
  }
  EXPECT_EQ(army.reached(), 3U);
  EXPECT_LT(lowest[0], 7);
  EXPECT_NEAR(lowest[1], 15.5, 0.5);
  EXPECT_NEAR(lowest[2], 32, 1);
  EXPECT_LT(army.overlap(), 0.05);
}

TEST(Orders, WaypointsAreWalkedInTurnAndReadBack) {
  Army army;
  const UnitId unit = army.add({.user_data = 7});
  army.world.give_order(unit, {.goal = {6, 0}, .user_data = 1});
  army.world.queue_order(unit, {.goal = {6, 6}, .speed = 6, .user_data = 2});
  army.world.queue_order(unit, {.goal = {0, 6}, .reach = 3, .user_data = 3});
  OrderInfo2 list[2];
  ASSERT_EQ(*army.world.list_orders(unit, list), 3U);
  EXPECT_TRUE(list[0].goal == (Vec2{6, 0}) && list[1].speed == 6 && list[1].user_data == 2);
  EXPECT_NEAR(army.march(3, 10), 3.85, 0.15);
  for (std::uint32_t i = 0; i < army.arrivals.size(); ++i) {
    const Arrival& arrival = army.arrivals[i];
    EXPECT_TRUE(arrival.unit == unit && arrival.unit_data == 7 && arrival.reached);
    EXPECT_TRUE(arrival.order_data == i + 1 && arrival.orders_left == 2 - i);
  }
  EXPECT_NEAR(distance(army.at[0], {0, 6}), 3, 0.06);
  EXPECT_EQ(*army.world.list_orders(unit), 0U);
  EXPECT_EQ(army.world.arrivals().size(), 1U);
  army.world.step_crowd(0);
  EXPECT_TRUE(army.world.arrivals().empty());
}

TEST(Orders, PauseHoldCancelAndReplace) {
  Army army;
  World2& world = army.world;
  const UnitId unit = army.add({});
  const auto walked = [&] {
    const Vec2 before = army.at[0];
    army.step(60);
    return army.at[0] - before;
  };
  world.give_order(unit, {{100, 0}});
  world.set_wanted_velocity(unit, {0, 5});
  EXPECT_LT(distance(walked(), {3, 0}), 0.01);
  world.pause_orders(unit, true);
  EXPECT_TRUE(walked() == Vec2{});
  world.set_wanted_velocity(unit, {-1, 0});
  EXPECT_LT(distance(walked(), {-1, 0}), 0.01);
  world.pause_orders(unit, false);
  world.set_holding(unit, true);
  army.step(20'000);
  EXPECT_NEAR(army.at[0].x, 2, 0.01);
  world.set_holding(unit, false);
  EXPECT_LT(distance(walked(), {3, 0}), 0.01);
  world.queue_order(unit, {{0, 50}});
  world.give_order(unit, {{-100, 0}});
  EXPECT_EQ(*world.list_orders(unit), 1U);
  EXPECT_LT(distance(walked(), {-3, 0}), 0.01);
  world.cancel_orders(unit);
  EXPECT_TRUE(walked() == Vec2{} && army.arrivals.empty() && *world.list_orders(unit) == 0);
}

TEST(Orders, ChasersCatchATargetThatRunsThroughAMaze) {
  Random random(3);
  Army army;
  lay_maze(army, 41, random);
  // It is smaller and slower, and a trigger, so that it blocks no corridor.
  const BodyId target = *army.world.add(Circle{{}, 0.2}, {.pose = {{21.5, 21.5}}, .trigger = true});
  const FlowField escape = army.flow_to({39.5, 39.5});
  for (int i = 0; i < 20; ++i) {
    army.world.give_order(army.add({{2.0 * random.below(20) + 1.5, 2.0 * i + 1.5}}),
                          {.target = target, .speed = 6});
  }
  Vec2 at = {21.5, 21.5};
  for (int i = 0; i < 60 * 150 && army.world.unit_count() > 0; ++i) {
    at += escape.direction(at) * (2 * tick);
    army.world.move_body(target, {at}, tick);
    army.step();
    for (const Arrival& arrival : army.world.arrivals()) {
      EXPECT_TRUE(arrival.reached && arrival.target == target && arrival.orders_left == 1);
      EXPECT_LT(distance(*army.world.unit_position(arrival.unit), at), 0.71);
      army.world.remove(arrival.unit);
    }
  }
  EXPECT_EQ(army.world.unit_count(), 0U);
}

TEST(Orders, FollowsAnyKindOfTargetUntilItIsRemoved) {
  for (int kind = 0; kind < 4; ++kind) {
    Army army;
    World2& world = army.world;
    world.add(Box2{{10, -8}, {11, 8}});
    const BodyId target = kind == 0   ? *world.add(Box2::from_center({30, 0}, {8, 8}))
                          : kind == 1 ? *world.add(Circle{{30, 0}, 3})
                          : kind == 2 ? *world.add_character({.position = {30, 0}})
                                      : *world.add_unit({{30, 0}, 1});
    const UnitId unit = army.add({.layers = 0});
    world.give_order(unit, {.target = target, .reach = 2});
    world.queue_order(unit, {});
    EXPECT_LT(army.march(1, 30), 12) << kind;
    army.step(60);
    const Found<Hit2> hit = world.nearest(Circle{army.at[0], 0.4}, 5);
    EXPECT_TRUE(hit && hit->body == target && std::abs(hit->distance - 1.98) < 0.03) << kind;
    world.remove(target);
    army.march(2, 30);
    ASSERT_EQ(army.arrivals.size(), 3U);
    EXPECT_TRUE(army.arrivals[0].reached && army.arrivals[0].orders_left == 2);
    EXPECT_TRUE(!army.arrivals[1].reached && army.arrivals[1].target == target);
    EXPECT_LT(length(army.at[0]), 0.03);
  }
}

TEST(Orders, AFollowerComesNearEnoughForAContact) {
  for (const bool is_unit : {false, true}) {
    for (const double radius : {0.3, 1.5}) {
      Army army;
      World2& world = army.world;
      const BodyId hero = is_unit ? BodyId{*world.add_unit({})} : BodyId{*world.add_character({})};
      ASSERT_TRUE(world.set_events(hero, {.contacts = true, .units = true}));
      world.give_order(army.add({{6, 1}, radius}), {.target = hero});
      std::size_t events = 0;
      for (int i = 0; i < 300; ++i) {
        army.step();
        events += world.collect_events().size();
      }
      EXPECT_EQ(events, 1U) << is_unit << ' ' << radius;
      EXPECT_EQ(army.reached(), 1U);
    }
  }
}

TEST(Orders, FollowersLetTheirLeaderWalk) {
  for (const double radius : {0.4, 0.9}) {
    // In the second round they have gathered round it before it sets off.
    for (const int wait : {0, 600}) {
      Army army;
      const UnitId leader = army.add({});
      army.muster(20, {-12, -4}, {.radius = radius});
      army.world.give_order(std::span(army.units).subspan(1), {.target = leader, .speed = 5});
      army.step(wait);
      const Vec2 goal = army.at[0] + Vec2{25, 0};
      army.world.give_order(leader, {goal});
      int ticks = 0;
      for (; ticks < 3000 && *army.world.list_orders(leader) > 0; ++ticks) army.step();
      // Alone it takes 8.3 seconds.
      EXPECT_LT(ticks * tick, wait == 0 ? 10 : 13) << radius << ' ' << wait;
      EXPECT_LT(distance(army.at[0], goal), 0.5);
      EXPECT_EQ(army.count([&](Vec2 at) { return distance(at, goal) < 20 * radius; }), 21U);
    }
  }
}

TEST(Orders, AFollowerCatchesAUnitThatComesTowardItOrIsStuck) {
  for (const bool is_stuck : {false, true}) {
    Army army;
    if (is_stuck) army.world.add(Circle{{0.5, 0}, 0.1}, {.layers = 2});
    const UnitId target = army.add({});
    army.world.set_wanted_velocity(target, {3, 0});
    army.world.give_order(army.add({.position = {8, 0}, .blocked_by = 0}), {.target = target});
    EXPECT_LT(army.march(1, 10), 3) << is_stuck;
  }
}

TEST(Orders, UnitsTooLargeForAGateLeaveItFree) {
  for (const int count : {5, 20, 50}) {
    Army army;
    army.lay_tiles(64, 40, [](int x, int y) { return x >= 26 && x < 38 && y != 20; });
    army.muster(count * 4 / 5, {6.5, 12.5});
    army.muster(count / 5, {14.5, 20.5}, {.radius = 0.9});
    army.world.give_order(army.units, {.goal = {52, 20}, .speed = 4});
    army.march(army.units.size(), 60);
    EXPECT_EQ(army.reached(), army.units.size() * 4 / 5);
    EXPECT_EQ(army.count([](Vec2 at) { return at.x > 45; }), army.reached());
    EXPECT_EQ(army.count([](Vec2 at) { return at.x > 12; }), army.units.size());
  }
}

TEST(Orders, AUnitWaitsALittleAtAShutDoor) {
  for (const bool opens : {false, true}) {
    Army army;
    army.lay_tiles(60, 30, [](int x, int) { return x == 30; });
    army.world.give_order(army.add({{29.5, 15.5}}), {{40.5, 15.5}});
    army.step(120);
    EXPECT_TRUE(army.arrivals.empty());
    if (opens) army.world.set_tile(army.grid, {30, 15}, tile::empty);
    EXPECT_LT(army.march(1, 20), opens ? 4.5 : 2.5);
    EXPECT_EQ(army.reached(), opens ? 1U : 0U);
  }
}

TEST(Orders, ACrushedUnitGoesOnWhenItIsFree) {
  Army army;
  army.lay_tiles(60, 9, [](int, int y) { return y != 4; });
  const UnitId unit = army.add({{10.5, 4.5}});
  const BodyId press = *army.world.add(Box2{{5, 0}, {20, 3}});
  army.world.give_order(unit, {{50.5, 4.5}});
  for (int i = 0; i < 600; ++i) {
    army.world.move_body(press, {{0, std::min(i * 0.1, 2.0)}}, tick);
    army.step();
  }
  EXPECT_TRUE(army.world.unit(unit)->crushed && army.arrivals.empty());
  army.world.remove(press);
  army.march(1, 20);
  EXPECT_EQ(army.reached(), 1U);
}

// Every fifth unit is large.
void add_mixed(Army& army, int count) {
  const double radii[] = {0.3, 0.4, 0.4, 0.3, 0.9};
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  army.lay_tiles(64, 40, [](int, int) { return false; });
  for (int i = 0; i < count; ++i) {
    const int row = i / side;
    const Vec2 offset = Vec2{i % side - (side - 1) / 2.0, row - (side - 1) / 2.0} * 1.89;
    army.add({Vec2{12, 20} + offset, radii[i % 5]});
  }
}

TEST(Orders, AllOfAMixedSquadReachAGoalOnOpenGround) {
  for (const double x : {40, 45, 50}) {
    Army army;
    add_mixed(army, 100);
    army.world.give_order(army.units, {.goal = {x, 20}, .speed = 4});
    army.march(100, 60);
    EXPECT_EQ(army.reached(), 100U) << x;
    EXPECT_EQ(army.count([&](Vec2 at) { return distance(at, {x, 20}) < 11; }), 100U);
  }
}

TEST(Orders, TheSameOrderAgainLeavesASmallMixedSquadInPlace) {
  for (const int count : {5, 7}) {
    Army army;
    add_mixed(army, count);
    army.world.give_order(army.units, {.goal = {30, 20}, .speed = 4});
    army.march(army.units.size(), 20);
    const std::vector<Vec2> before = army.at;
    army.world.give_order(army.units, {.goal = {30, 20}, .speed = 4});
    EXPECT_LT(army.march(army.units.size(), 20), 0.5);
    EXPECT_EQ(army.reached(), 2 * army.units.size());
    for (int i = 0; i < count; ++i) EXPECT_LT(distance(army.at[i], before[i]), 0.5);
  }
}

TEST(Orders, WallsChangeOnTheWay) {
  for (const bool opens : {false, true}) {
    Army army;
    army.lay_tiles(120, 60, [](int x, int y) { return x == 60 && y != 55 && y != 12; });
    const Vec2 goal = {110.5, 5.5};
    army.world.set_tile(army.grid, {60, 12}, opens ? tile::solid : tile::empty);
    army.world.give_order(army.add({{5.5, 5.5}}), {goal});
    army.step(120);
    army.world.set_tile(army.grid, {60, 12}, opens ? tile::empty : tile::solid);
    EXPECT_LT(army.march(1, 100), opens ? 36 : 51);
    EXPECT_LT(distance(army.at[0], goal), 0.03);
  }
}

TEST(Orders, AGoalIsBuiltOverOrOpenedOnTheWay) {
  for (const bool opens : {false, true}) {
    Army army;
    army.lay_tiles(80, 30, [](int x, int y) { return x == 20 && y < 20; });
    const Vec2 goal = {70.5, 15.5};
    const Box2 box = {{68, 13}, {73, 18}};
    const BodyId building = opens ? *army.world.add(box) : BodyId{};
    army.world.give_order(army.add({{5.5, 5.5}}), {goal});
    army.step(900);
    if (opens) army.world.remove(building);
    if (!opens) army.world.add(box);
    EXPECT_LT(army.march(1, 100), 13);
    EXPECT_EQ(army.reached(), opens ? 1U : 0U);
    EXPECT_NEAR(distance(army.at[0], goal), opens ? 0 : 3, 0.15);
  }
}

TEST(Orders, AUnitWhosePlaceIsBuiltOverJoinsTheRest) {
  Army army;
  army.lay_tiles(60, 30, [](int, int) { return false; });
  army.muster(25, {5.5, 12.5});
  const Vec2 goal = {40.5, 15.5};
  army.world.give_order(army.units, {goal});
  army.step();
  army.world.pause_orders(army.units[0], true);
  army.march(24, 60);
  for (const UnitId unit : army.units) army.world.set_holding(unit, unit != army.units[0]);
  OrderInfo2 order;
  ASSERT_EQ(*army.world.list_orders(army.units[0], {&order, 1}), 1U);
  army.world.set_tile(army.grid, *army.world.cell_at(army.grid, order.place), tile::solid);
  army.world.pause_orders(army.units[0], false);
  EXPECT_LT(army.march(1, 60), 20);
  EXPECT_TRUE(army.arrivals.back().reached);
  EXPECT_LT(distance(army.at[0], goal), 5);
}

TEST(Orders, AUnitThatIsThrownOffFindsTheWayAgain) {
  Random random(4);
  Army army;
  lay_maze(army, 31, random);
  const UnitId unit = army.add({{1.5, 1.5}});
  army.world.give_order(unit, {.goal = {29.5, 29.5}, .speed = 8});
  for (int i = 0; i < 8; ++i) {
    army.step(40);
    army.world.set_unit(
        unit, {{2.0 * random.below(8) + 1.5, 2.0 * random.below(8) + 1.5}, i < 4 ? 0.4 : 0.3});
  }
  army.march(1, 80);
  EXPECT_LT(distance(army.at[0], {29.5, 29.5}), 0.03);
}

TEST(Orders, AnOrderThatIsGivenAgainAtEveryStepStillLeadsThere) {
  enum class Call : std::uint8_t { for_all, for_each, with_target };
  for (const Call call : {Call::for_all, Call::for_each, Call::with_target}) {
    Army army;
    // The way leads back first, and its search takes many steps.
    army.lay_tiles(200, 200, [](int x, int y) {
      return (x == 60 && y > 80 && y < 120) || (x > 40 && x < 60 && (y == 81 || y == 119));
    });
    army.muster(36, {46.5, 95.5});
    const BodyId target = *army.world.add(Circle{}, {.trigger = true});
    Vec2 goal;
    for (int now = 0; now < 60 * 25; ++now) {
      goal = {120, 100 + 3 * std::sin(now / 50.0)};
      army.world.teleport_body(target, {goal});
      const Order2 order = {goal, call == Call::with_target ? target : BodyId{}, 6};
      const std::size_t each = call == Call::for_each ? 1 : army.units.size();
      for (std::size_t i = 0; i < army.units.size(); i += each) {
        army.world.give_order(std::span(army.units).subspan(i, each), order);
      }
      army.step();
    }
    EXPECT_EQ(army.count([&](Vec2 at) { return distance(at, goal) < 14; }), 36U)
        << static_cast<int>(call);
  }
}

TEST(Orders, EachSideOfAWallGoesToItsOwnNearestPlace) {
  Army army;
  // Two halves, and a sealed room in the second.
  army.lay_tiles(60, 30, [](int x, int y) {
    return x == 25 || std::max(std::abs(x - 45), std::abs(y - 15)) == 3;
  });
  army.muster(4, {3.5, 3.5});
  army.muster(4, {28.5, 3.5});
  army.world.give_order(army.units, {{44.5, 15.5}});
  EXPECT_LT(army.march(8, 60), 10 + 4);  // They wait 4 seconds for a way to open.
  EXPECT_EQ(army.reached(), 0U);
  EXPECT_EQ(army.count([](Vec2 at) { return distance(at, {24.5, 15.5}) < 1.5; }), 4U);
  EXPECT_EQ(army.count([](Vec2 at) { return distance(at, {41.5, 15.5}) < 1.5; }), 4U);
}

TEST(Orders, ACallForEachUnitDoesTheSameAsOneForAll) {
  std::array<Army, 2> armies;
  for (Army& army : armies) army.muster(36, {});
  const Vec2 waypoints[] = {{20, 0}, {20, 20}, {20, 0}};
  for (const Vec2 goal : waypoints) armies[0].world.queue_order(armies[0].units, {goal});
  for (const UnitId unit : armies[1].units) {
    for (const Vec2 goal : waypoints) armies[1].world.queue_order(unit, {goal});
  }
  for (Army& army : armies) army.march(108, 60);
  EXPECT_TRUE(armies[0].at == armies[1].at);
  EXPECT_EQ(armies[1].count([](Vec2 at) { return distance(at, {20, 0}) < 6; }), 36U);
}

TEST(Orders, UnitsGatherAtARallyPoint) {
  Army army;
  for (int i = 0; i < 20; ++i) {
    army.world.give_order(army.add({{0, 1.0 * (i % 5)}}), {{30, 0}});
    army.step(30);
  }
  army.march(20 - army.arrivals.size(), 60);
  EXPECT_EQ(army.reached(), 20U);
  EXPECT_EQ(army.count([](Vec2 at) { return distance(at, {30, 0}) < 6; }), 20U);
}

TEST(Orders, AUnitThatIsThrownAboutNearItsPlaceSettles) {
  Army army;
  army.world.add(Box2{{1, -1}, {2, 1}});
  const UnitId unit = army.add({{-9, 0}});
  army.world.give_order(unit, {});
  // It makes progress all the time, by turns behind the wall and in front of it.
  for (int turn = 0; turn < 60 && army.arrivals.empty(); ++turn) {
    army.world.set_unit(unit, {{turn % 2 == 0 ? 4.8 : -4.8, 0}});
    army.step(75);
  }
  EXPECT_EQ(army.arrivals.size(), 1U);
}

TEST(Orders, FlyersFormAboveUnitsOnTheGround) {
  for (const int flyers : {1, 9}) {
    Army army;
    for (int i = 0; i < 81; ++i) {
      const int row = i / 9;
      army.world.add_unit({.position = {16.0 + i % 9, row - 4.0}, .holding = true});
    }
    army.muster(flyers, {}, {.layers = 2, .passes_through = 1});
    army.world.give_order(army.units, {{20, 0}});
    army.march(army.units.size(), 20);
    EXPECT_EQ(army.count([&](Vec2 at) { return distance(at, {20, 0}) < 0.25 * flyers; }),
              army.units.size());
  }
}

TEST(Orders, AUnitGivesUpAtARingOfUnitsThatHold) {
  Army army;
  for (int i = 0; i < 64; ++i) {
    const double angle = i * 6.283185307179586 / 64;
    army.world.add_unit({.position = Vec2{std::cos(angle), std::sin(angle)} * 8, .holding = true});
  }
  army.world.give_order(army.add({{-12, 0}}), {});
  army.march(1, 60);
  EXPECT_EQ(army.reached(), 0U);
}

TEST(Orders, ARemovedUnitLeavesNoOrderBehind) {
  Army army;
  army.muster(3, {});
  army.world.give_order(std::vector{army.units[2], army.units[1], army.units[0], army.units[2]},
                        {{9, 9}});
  army.step(5);
  army.world.remove(army.units[1]);
  const UnitId newcomer = *army.world.add_unit({{-9, 0}});
  EXPECT_EQ(*army.world.list_orders(newcomer), 0U);
  EXPECT_EQ(*army.world.list_orders(army.units[2]), 1U);
  army.march(2, 10);
  EXPECT_TRUE(*army.world.unit_position(newcomer) == (Vec2{-9, 0}));
}

TEST(Orders, BadArgumentsChangeNothing) {
  World2 world;
  const UnitId gone = *world.add_unit({});
  const UnitId unit = *world.add_unit({});
  world.remove(gone);
  const std::vector units = {unit, gone};
  EXPECT_EQ(world.give_order(units, {}).error().index, 1U);
  EXPECT_FALSE(world.give_order(unit, {{std::nan(""), 0}}));
  EXPECT_FALSE(world.give_order(unit, {.target = gone}));
  EXPECT_FALSE(world.give_order(unit, {.target = unit}));
  EXPECT_FALSE(world.give_order(unit, {.speed = 0}));
  EXPECT_FALSE(world.queue_order(unit, {.reach = -1}));
  EXPECT_FALSE(world.give_order({&unit, 1}, {}, std::vector{1.0, 2.0}));
  EXPECT_FALSE(world.give_order({&unit, 1}, {}, std::vector{HUGE_VAL}));
  EXPECT_FALSE(world.cancel_orders(units) || world.pause_orders(gone, true) ||
               world.list_orders(gone));
  EXPECT_EQ(*world.list_orders(unit), 0U);
}

std::vector<std::byte> stored(const World2& world) {
  std::vector<std::byte> bytes(world.store({}));
  world.store(bytes);
  return bytes;
}

// What the game does in a tick depends only on the tick's number.
void play(World2& world, const Army& army, int now) {
  Random random(now + 1);
  const auto point = [&] { return Vec2{80, 80} + random.point<2>(78); };
  const auto squad = std::span(army.units).subspan(random.below(50) + 1, 1 + random.below(20));
  if (now % 11 == 0) world.give_order(squad, {.goal = point(), .speed = 9});
  if (now % 13 == 0) world.queue_order(squad, {.goal = point(), .speed = 9});
  if (now % 37 == 0) world.give_order(squad, {.target = army.units[0], .speed = 7});
  if (now % 41 == 0) world.pause_orders(squad, now % 82 == 0);
  if (now % 60 == 0) world.give_order(army.units[0], {.goal = point(), .speed = 12});
  if (now % 53 == 0) world.cancel_orders(squad);
  if (now % 170 == 169) world.remove(squad[0]);
  if (now % 5 == 0)
    world.set_tile(army.grid, *world.cell_at(army.grid, point()),
                   now % 2 == 0 ? tile::empty : tile::solid);
  world.step_crowd(tick);
}

TEST(Orders, RollbackAndStoredSnapshotsGoOnToTheSameBits) {
  std::array<Army, 2> twins;
  for (Army& army : twins) {
    Random random(5);
    army.lay_tiles(
        160, 160, [&](int x, int y) { return random.chance(0.15) || (x % 40 == 0 && y % 70 > 3); });
    for (int i = 0; i < 72; ++i)
      army.add({Vec2{80, 80} + random.point<2>(70), i % 9 == 0 ? 0.3 : 0.4});
  }
  World2& straight = twins[0].world;
  World2& rolled = twins[1].world;
  const Shape2 tiles = straight.body_info(twins[0].grid)->shape;
  std::array<Snapshot2, 3> snapshots;
  for (int now = 0; now < 400; ++now) {
    play(straight, twins[0], now);
    rolled.save(snapshots[now % 3]);
    if (now % 7 == 6) {
      for (int wrong = 0; wrong < 4; ++wrong) play(rolled, twins[1], 1000 + now + wrong);
      ASSERT_TRUE(rolled.restore(snapshots[(now - 2) % 3]));
      for (int again = now - 2; again < now; ++again) play(rolled, twins[1], again);
    }
    if (now % 31 == 30) {
      World2 loaded;
      const Status status = loaded.load(stored(rolled), {&tiles, 1});
      ASSERT_TRUE(status) << status.error().message;
      rolled = std::move(loaded);
    }
    play(rolled, twins[1], now);
    if (now % 5 == 0) {
      ASSERT_TRUE(stored(rolled) == stored(straight)) << now;
    }
  }
}

}  // namespace
}  // namespace surefoot::test
