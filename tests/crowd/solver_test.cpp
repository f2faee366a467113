// How units treat each other.
#include <cmath>

#include "crowd/field.hpp"
#include "support/each_simd.hpp"

namespace surefoot::test {
namespace {

Field goal_arena(Random& random, int side) {
  Field field;
  field.lay_tiles(side, side, [&](int, int) { return random.chance(0.04); });
  field.fill({1, 1}, {side - 2, side / 2}, random);
  return field;
}

TEST(Crowd, ALoneUnitGoesAsItWants) {
  for (const double speed : {0.001, 3.0, 40.0, 5000.0}) {
    Field field;
    const UnitId unit = field.add({.position = {1e6, -1e6}});
    field.run(60, [&](std::size_t) { return Vec2{0.6, 0.8} * speed; });
    EXPECT_LT(distance(field.at[0], Vec2{1e6, -1e6} + Vec2{0.6, 0.8} * speed), speed * 1e-5);
    EXPECT_NEAR(length(field.world.unit(unit)->velocity), speed, speed * 1e-5);
  }
}

TEST(Crowd, UnitsAroundAGoalStayApartAndComeToRest) {
  for (const double rate : {60, 20}) {
    Random random(1);
    Field field = goal_arena(random, 44);
    field.dt = 1 / rate;
    for (int seconds = 0; seconds < 60; seconds += 10) {
      field.converge_on(static_cast<int>(10 * rate), {22, 22});
      EXPECT_LT(field.overlap(0.99), 0.1);
      EXPECT_EQ(field.count([&](Vec2 at) { return field.clearance(at) < 0.39999; }), 0U);
    }
    // They come from one side. Heaped up there, only about 270 would be this near.
    EXPECT_GT(field.count([](Vec2 at) { return distance(at, {22, 22}) < 10; }), 350U);
    const std::vector<Vec2> before = field.at;
    field.converge_on(101, {22, 22});
    for (std::size_t i = 0; i < before.size(); ++i) {
      // One on the goal itself is told to turn round every tick.
      ASSERT_TRUE(before[i] == field.at[i] || distance(before[i], {22, 22}) < 0.4) << rate;
    }
  }
}

TEST(Crowd, MixedSizesStayApartInAnyUnitsAndPlace) {
  for (const auto& [scale, origin] :
       {std::pair{1.0, Vec2{}}, {32.0, Vec2{1e6, -1e6}}, {0.01, Vec2{-1e6, 1e6}}}) {
    Random random(2);
    Field field;
    for (int i = 0; i < 400; ++i) {
      field.add(
          {origin + random.point<2>(20) * scale, scale * (i < 4 ? 3 : random.between(0.15, 0.6))});
    }
    field.converge_on(900, origin, 2 * scale);
    EXPECT_LT(field.overlap(), 0.1);
    EXPECT_GT(field.count([&, at = origin, s = scale](Vec2 p) { return distance(p, at) < 13 * s; }),
              380U);
  }
}

TEST(Crowd, AllPassAGate) {
  for (const auto& [width, rate] : {std::pair{1, 1}, {2, 3}, {3, 4}, {4, 5}}) {
    for (int seed = 0; seed < 4; ++seed) {
      Random random(seed);
      Field field;
      field.lay_tiles(60, 24,
                      [gap = width](int x, int y) { return x == 20 && (y < 10 || y >= 10 + gap); });
      field.fill({18 - 3 * width, 2}, {17, 21}, random);
      const FlowField flow = field.flow_to({55, 12});
      field.run(60 * static_cast<int>(field.units.size()) / rate,
                [&](std::size_t i) { return flow.direction(field.at[i]) * 3; });
      EXPECT_EQ(field.count([](Vec2 at) { return at.x < 21; }), 0U)
          << width << " wide, seed " << seed;
    }
  }
}

TEST(Crowd, NoJamLastsAtAGateOneUnitWide) {
  for (const double radius : {0.3, 0.4, 0.5}) {
    for (int seed = 0; seed < 25; ++seed) {
      Random random(seed);
      Field field;
      field.lay_tiles(60, 24, [](int x, int y) { return x == 20 && y != 10; });
      for (int i = 0; i < 40; ++i) {
        field.add({Vec2{16.5 + i % 2, 2.5 + std::floor(i / 2.0)} + random.point<2>(0.05), radius});
      }
      const FlowField flow = field.flow_to({55, 12});
      const auto waiting = [&] { return field.count([](Vec2 at) { return at.x < 21; }); };
      for (int seconds = 0; seconds < 100 && waiting() > 0; ++seconds) {
        field.run(60, [&](std::size_t i) { return flow.direction(field.at[i]) * 3; });
      }
      EXPECT_EQ(waiting(), 0U) << "radius " << radius << ", seed " << seed;
    }
  }
}

TEST(Crowd, OpposingStreamsPass) {
  for (const int width : {2, 3, 10}) {
    Random random(3);
    Field field;
    field.lay_tiles(200, width + 2, [](int, int) { return false; });
    field.fill({98 - width, 1}, {97, width}, random);
    const std::size_t eastbound = field.units.size();
    field.fill({102, 1}, {101 + width, width}, random);
    field.run(1200, [&](std::size_t i) { return Vec2{i < eastbound ? 3.0 : -3.0, 0}; });
    for (std::size_t i = 0; i < field.at.size(); ++i) EXPECT_EQ(field.at[i].x > 100, i < eastbound);
  }
}

TEST(Crowd, HoldingUnitsStandAndOthersGoAround) {
  for (const int holders : {1, 2, 7}) {
    Field field;
    for (int i = 0; i < holders; ++i) {
      field.add({.position = {0, (i - (holders - 1) / 2.0) * 0.85}, .holding = true});
    }
    const std::vector<Vec2> posts = field.at;
    for (int column = 0; column < 5; ++column) {
      for (int row = -2; row <= 2; ++row)
        field.add({.position = {-3.0 - column, 1.0 * row}, .priority = 255});
    }
    field.converge_on(900, {40, 0});
    EXPECT_TRUE(std::equal(posts.begin(), posts.end(), field.at.begin()));
    EXPECT_EQ(field.count([](Vec2 at) { return at.x > 2; }), 25U);
  }
}

// A crowd of 100, three tiles to the left of a line of holders through `middle`.
void face_holders(Field& field, Vec2 middle, int holders, double spacing) {
  Random random(7);
  for (int i = 0; i < holders; ++i) {
    field.add({.position = middle + Vec2{0, (i - (holders - 1) / 2.0) * spacing}, .holding = true});
  }
  for (int column = 0; column < 10; ++column) {
    for (int row = 0; row < 10; ++row) {
      field.add({middle + Vec2{-3.0 - column, row - 4.5} + random.point<2>(0.05)});
    }
  }
}

TEST(Crowd, SplitsAroundALongLineOfHoldingUnits) {
  for (const double spacing : {0.8, 0.85, 1.1}) {
    Field field;
    face_holders(field, {}, 15, spacing);
    field.converge_on(1500, {40, 0});
    EXPECT_EQ(field.count([](Vec2 at) { return at.x > 1; }), 100U) << spacing;
  }
}

TEST(Crowd, ComesToRestWhenHoldingUnitsBlockACorridor) {
  Field field;
  field.lay_tiles(60, 12, [](int, int) { return false; });
  face_holders(field, {40, 6}, 10, 1);
  const auto east = [](std::size_t) { return Vec2{3, 0}; };
  field.run(3000, east);
  const std::vector<Vec2> before = field.at;
  field.run(101, east);
  EXPECT_TRUE(field.at == before);
  EXPECT_EQ(field.count([](Vec2 at) { return at.x < 39.5; }), 100U);
}

TEST(Crowd, RestingUnitsMoveOnWhenTheWallIsRemoved) {
  Random random(8);
  Field field;
  field.lay_tiles(120, 14, [](int, int) { return false; });
  const BodyId wall = *field.world.add(Box2{{30, 0}, {31, 14}});
  field.fill({5, 1}, {24, 12}, random);
  const auto east = [](std::size_t) { return Vec2{3, 0}; };
  field.run(1800, east);
  field.world.remove(wall);
  field.run(600, east);
  EXPECT_EQ(field.count([](Vec2 at) { return at.x < 35; }), 0U);
}

TEST(Crowd, TheHigherPriorityPushesInACorridor) {
  for (const std::size_t stronger : {0, 1}) {
    Field field;
    field.lay_tiles(40, 3, [](int, int) { return false; });
    for (const std::size_t i : {0, 1}) {
      field.add({.position = {i == 0 ? 19.0 : 21.0, 1.5},
                 .priority = static_cast<std::uint8_t>(i == stronger)});
    }
    field.run(600, [](std::size_t i) { return Vec2{i == 0 ? 3.0 : -3.0, 0}; });
    EXPECT_GT((field.at[stronger].x - 20) * (stronger == 0 ? 1 : -1), 5);
    EXPECT_LT(field.overlap(), 0.1);
  }
}

TEST(Crowd, TheHigherPriorityPushesThroughRestingUnits) {
  Random random(9);
  Field field;
  field.fill({-12, -12}, {11, 11}, random);
  field.converge_on(1800, {});
  field.add({.position = {-14, 0}, .priority = 1});
  field.converge_on(1800, {});
  EXPECT_LT(length(field.at.back()), 1);
}

TEST(Crowd, AWalkerPartsIdleUnits) {
  Field field;
  Random random(4);
  field.add({.position = {-3, 3}});
  field.fill({0, 0}, {5, 5}, random);
  field.run(600, [](std::size_t i) { return Vec2{i == 0 ? 3.0 : 0.0, 0}; });
  EXPECT_GT(field.at[0].x, 10);
}

TEST(Crowd, APileComesApartAndStops) {
  for (const int count : {2, 300}) {
    Field field;
    for (int i = 0; i < count; ++i) field.add({.position = {5, 5}});
    field.stand(1200);
    EXPECT_LT(field.overlap(), 0.03);
    const std::vector<Vec2> before = field.at;
    field.stand(1);
    EXPECT_TRUE(field.at == before);
  }
}

TEST(Crowd, IsDeterministicOnAnyInstructionSetAndThreads) {
  std::vector<Vec2> first;
  for_each_simd([&] {
    for (const unsigned threads : {1, 3}) {
      Random random(5);
      Field field = goal_arena(random, 70);
      field.world.add(Segment2{{20, 20}, {50, 27}});
      for (int i = 0; i < 150; ++i) {
        field.add({.position = {35, 30},
                   .radius = i < 3 ? 2 : 0.3,
                   .priority = static_cast<std::uint8_t>(i % 3),
                   .holding = i % 50 == 9});
      }
      field.converge_on(25, {35, 20}, 5, ThreadPool(threads));
      if (first.empty()) first = field.at;
      EXPECT_TRUE(field.at == first);
    }
  });
}

}  // namespace
}  // namespace surefoot::test
