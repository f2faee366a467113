// Orders whose way is shut, or changes.
#include "crowd/army.hpp"

namespace surefoot::test {
namespace {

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

Army army_before_rock(int count) {
  Army army;
  army.lay_tiles(60, 40, [](int x, int y) { return x >= 28 && x < 34 && y >= 17 && y < 23; });
  army.muster(count, {5, 17});
  return army;
}

TEST(Orders, ArchersAllComeWithinReachOfAGoalInARock) {
  Army army = army_before_rock(60);
  ASSERT_TRUE(army.world.give_order(army.units, {.goal = {31.2, 20}, .reach = 6}));
  army.march(60, 30);
  EXPECT_EQ(army.reached(), 60U);
}

TEST(Orders, AUnitThatIsKeptJustOffItsPlaceArrivesSoon) {
  for (int count = 24; count < 40; ++count) {
    Army army = army_before_rock(count);
    ASSERT_TRUE(army.world.give_order(army.units, {.goal = {31.2, 20}}));
    army.march(count, 60);
    ASSERT_TRUE(army.world.give_order(army.units, {.goal = {8, 20}}));
    for (int i = 0; i < 1200 && army.arrivals.size() == army.units.size(); ++i) army.step();
    EXPECT_LT(army.march(2 * army.units.size() - army.arrivals.size(), 30), 8) << count;
  }
}

}  // namespace
}  // namespace surefoot::test
