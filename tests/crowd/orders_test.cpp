// Orders to go to a point: the way there, and the formation.
#include "crowd/army.hpp"

namespace surefoot::test {
namespace {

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

}  // namespace
}  // namespace surefoot::test
