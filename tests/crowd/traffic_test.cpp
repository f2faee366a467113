// Units that are in each other's way all get through.
#include <cmath>

#include "crowd/field.hpp"

namespace surefoot::test {
namespace {

// Runs until each unit has arrived, and returns the time, or `limit`. A
// unit stops there.
double time_to_arrive(Field& field, const std::function<Vec2(std::size_t)>& want,
                      const std::function<bool(std::size_t)>& is_there, double limit) {
  std::vector<bool> arrived(field.units.size());
  double seconds = 0;
  for (; seconds < limit && std::ranges::count(arrived, false) > 0; seconds += field.dt) {
    field.run(1, [&](std::size_t i) {
      arrived[i] = arrived[i] || is_there(i);
      return arrived[i] ? Vec2{} : want(i);
    });
  }
  return seconds;
}

TEST(Traffic, UnitsCrossOnePointFromAllSides) {
  for (const int count : {2, 3, 4, 6, 24}) {
    Field field;
    for (int i = 0; i < count; ++i) field.add({rotation(360.0 * i / count) * Vec2{10, 0}});
    const std::vector<Vec2> starts = field.at;
    const auto way = [&](std::size_t i) { return -starts[i] - field.at[i]; };
    const double seconds = time_to_arrive(
        field, [&](std::size_t i) { return normalized(way(i)) * 4; },
        [&](std::size_t i) { return length(way(i)) < 0.5; }, 60);
    EXPECT_LT(seconds, 2.5 * 20 / 4) << count;
  }
}

TEST(Traffic, InAOneCellCorridorOneSideBacksOut) {
  Random random(1);
  Field field;
  field.dt = 1.0 / 30;
  field.lay_tiles(50, 21, [](int x, int y) { return x >= 20 && x < 30 && y != 10; });
  field.fill({14, 9}, {16, 11}, random);
  field.fill({33, 9}, {35, 11}, random);
  const FlowField east = field.flow_to({47, 10.5}), west = field.flow_to({3, 10.5});
  double deepest = 0;
  const auto want = [&](std::size_t i) {
    if (i == 0) deepest = std::max(deepest, field.overlap());
    return (i < 9 ? east : west).direction(field.at[i]) * 3;
  };
  const auto is_there = [&](std::size_t i) {
    return i < 9 ? field.at[i].x > 42 : field.at[i].x < 8;
  };
  EXPECT_LT(time_to_arrive(field, want, is_there, 120), 60);
  // To pass each other in the corridor, two would overlap by 75%.
  EXPECT_LT(deepest, 0.45);
}

TEST(Traffic, AGateClearsForUnitsThatHeadStraightAtTheWall) {
  Random random(4);
  Field field;
  field.dt = 1.0 / 30;
  field.lay_tiles(60, 24, [](int x, int y) { return x == 20 && y != 10; });
  field.fill({14, 7}, {17, 13}, random);
  const auto want = [&](std::size_t i) {
    return field.at[i].x > 21 ? Vec2{3, 0} : normalized(Vec2{24, 10.5} - field.at[i]) * 3;
  };
  const auto is_there = [&](std::size_t i) { return field.at[i].x > 50; };
  EXPECT_LT(time_to_arrive(field, want, is_there, 120), 100);
}

// A game may add its own steering to a field's, and so aim a unit straight at the gate's corner.
TEST(Traffic, AUnitThatWalksIntoTheCornerOfAGateDoesNotCloseIt) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Random random(seed);
    Field field;
    field.dt = 1.0 / 30;
    field.lay_tiles(90, 24, [](int x, int y) { return x == 20 && y != 10; });
    const Vec2 corner = {20, 11};
    field.add({corner - rotation(30 + 5.0 * static_cast<double>(seed)) * Vec2{0.4, 0}});
    field.fill({14, 8}, {17, 12}, random);
    const FlowField flow = field.flow_to({85, 10.5});
    field.run(2700, [&](std::size_t i) {
      const bool is_at_corner = i == 0 && distance(field.at[0], corner) < 0.5;
      return (is_at_corner ? normalized(corner - field.at[0]) : flow.direction(field.at[i])) * 3;
    });
    EXPECT_LE(field.count([](Vec2 at) { return at.x < 21; }), 1U) << seed;
  }
}

TEST(Traffic, AHordeTakesAHairpinInAWideFront) {
  Random random(2);
  Field field;
  field.dt = 1.0 / 30;
  field.lay_tiles(70, 41, [](int x, int y) { return y == 20 && x < 50; });
  field.fill({30, 3}, {39, 18}, random);
  const FlowField flow = field.flow_to({3, 30});
  field.run(750, [&](std::size_t i) { return flow.direction(field.at[i]) * 3; });
  // In single file, 160 units take twice as long as these 25 s to get round the corner.
  EXPECT_EQ(field.count([](Vec2 at) { return at.y > 21 && at.x < 50; }), 160U);
}

TEST(Traffic, AFieldLeadsBackAUnitThatIsPressedOverItsEdge) {
  const World2 world;
  FlowField flow = *make_flow_field(world, {.region = {{0, 0}, {20, 10}}});
  ASSERT_TRUE(flow.set_goal({15, 5}));
  flow.update(world);
  EXPECT_EQ(flow.direction({5, 10.5}), (Vec2{0, -1}));
  EXPECT_EQ(flow.direction({5, 13}), Vec2{});
  EXPECT_FALSE(flow.distance({5, 10.5}));
}

// The field zigzags there, which must not make a unit give up at the first idle one that it meets.
TEST(Traffic, AUnitStillPushesAfterATightPassage) {
  Field field;
  field.dt = 1.0 / 20;
  field.lay_tiles(60, 20, [](int x, int y) { return x >= 5 && x < 45 && y != 9 && y != 10; });
  field.add({.position = {3, 10.3}, .radius = 0.855});
  for (int i = -2; i <= 2; ++i) field.add({.position = {48, 10 + 1.71 * i}, .radius = 0.855});
  const FlowField flow = field.flow_to({57, 10}, 0.855);
  field.run(500, [&](std::size_t i) { return i == 0 ? flow.direction(field.at[0]) * 3 : Vec2{}; });
  EXPECT_GT(field.at[0].x, 55);
}

// Two ways part behind each rock. A unit that another deflects there must not be sent back.
TEST(Traffic, AFieldDoesNotLeadFromOneWayIntoTheOpposite) {
  int ridges = 0;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    Random random(seed);
    Field field;
    field.lay_tiles(48, 48, [&](int x, int y) {
      return y > 8 && y % 8 < 2 && x % 9 < 7 && random.between(0, 1) < 0.97;
    });
    const FlowField flow = field.flow_to({random.between(2, 46), 3});
    for (int y = 12; y < 46; ++y) {
      for (int x = 2; x < 46; ++x) {
        const Vec2 border = {x + 0.5, 1.0 * y};
        if (field.clearance(border) < 2) continue;
        const Vec2 above = flow.direction(border - Vec2{0, 0.01});
        const Vec2 below = flow.direction(border + Vec2{0, 0.01});
        if (dot(above, below) >= 0) continue;
        ++ridges;
        EXPECT_LE(above.y, 0) << seed << " at " << x << ", " << y;
        EXPECT_GE(below.y, 0) << seed << " at " << x << ", " << y;
      }
    }
  }
  EXPECT_GT(ridges, 10);
}

TEST(Traffic, AWalkerDrivesALongRowOfIdleUnitsOutOfACorridor) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Random random(seed);
    Field field;
    field.dt = 1.0 / 30;
    field.lay_tiles(90, 3, [](int, int) { return false; });
    field.add({{5.5, 1.5}});
    field.fill({10, 1}, {28, 1}, random);
    field.run(2400, [](std::size_t i) { return Vec2{i == 0 ? 3.0 : 0.0, 0}; });
    EXPECT_GT(field.at[0].x, 30) << seed;
  }
}

TEST(Traffic, AFastUnitOvertakesASlowSquad) {
  Field field;
  field.add({});
  for (int column = 0; column < 5; ++column) {
    for (int row = -2; row <= 2; ++row) field.add({{5 + column * 0.9, row * 0.9}});
  }
  field.run(600, [](std::size_t i) { return Vec2{i == 0 ? 5.0 : 1.0, 0}; });
  EXPECT_GT(field.at[0].x, 40);
}

TEST(Traffic, UnitsLeaveACupOfHoldingUnits) {
  for (const int walkers : {1, 16}) {
    Field field;
    for (int i = 0; i < walkers; ++i) field.add({{std::floor(i / 4.0) - 1.5, i % 4 - 1.5}});
    for (int degrees = -120; degrees <= 120; degrees += 12) {
      field.add({.position = rotation(degrees) * Vec2{4, 0}, .holding = true});
    }
    field.converge_on(1800, {20, 0});
    EXPECT_EQ(field.count([](Vec2 at) { return at.x > 10; }), static_cast<std::size_t>(walkers));
  }
}

TEST(Traffic, ACrowdFindsTheOpenEndOfALineOfHoldingUnits) {
  for (const double first : {1.5, 3.5}) {
    Random random(5);
    Field field;
    field.dt = 1.0 / 30;
    field.lay_tiles(300, 14, [](int, int) { return false; });
    for (int i = 0; i < 10; ++i) field.add({.position = {40, first + i}, .holding = true});
    field.fill({33, 1}, {37, 12}, random);
    field.run(2100, [](std::size_t) { return Vec2{3, 0}; });
    EXPECT_EQ(field.count([](Vec2 at) { return at.x > 41; }), 60U) << first;
  }
}

TEST(Traffic, ALargeUnitPushesSmallOnesAndIsNotPushed) {
  Random random(3);
  Field field;
  field.add({.position = {}, .radius = 1.5});
  field.fill({-9, -3}, {-4, 2}, random);
  field.run(600, [](std::size_t i) { return Vec2{i == 0 ? 0.0 : 3.0, 0}; });
  EXPECT_EQ(field.at[0], Vec2{});
  EXPECT_EQ(field.count([](Vec2 at) { return at.x > 5; }), 36U);
  field.run(1200, [](std::size_t i) { return Vec2{i == 0 ? 3.0 : 0.0, 0}; });
  EXPECT_GT(field.at[0].x, 40);
}

}  // namespace
}  // namespace surefoot::test
