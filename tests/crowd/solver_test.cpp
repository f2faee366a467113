// How units treat each other and walls.
#include <cmath>

#include "crowd/field.hpp"
#include "support/each_simd.hpp"

namespace surefoot::test {
namespace {

Field siege_ground(Random& random, int side) {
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

TEST(Crowd, ASiegeStaysApartAndComesToRest) {
  for (const double rate : {60, 20}) {
    Random random(1);
    Field field = siege_ground(random, 44);
    field.dt = 1 / rate;
    for (int seconds = 0; seconds < 60; seconds += 10) {
      field.besiege(static_cast<int>(10 * rate), {22, 22});
      EXPECT_LT(field.overlap(0.99), 0.1);
      EXPECT_EQ(field.count([&](Vec2 at) { return field.clearance(at) < 0.39999; }), 0U);
    }
    // They come from one side. Heaped up there, only about 270 would be this near.
    EXPECT_GT(field.count([](Vec2 at) { return distance(at, {22, 22}) < 10; }), 350U);
    const std::vector<Vec2> before = field.at;
    field.besiege(1, {22, 22});
    std::size_t moved = 0;
    for (std::size_t i = 0; i < before.size(); ++i) moved += before[i] != field.at[i] ? 1 : 0;
    // The few on the goal itself are told to turn round every tick.
    EXPECT_LE(moved, 10U);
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
    field.besiege(900, origin, 2 * scale);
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

TEST(Crowd, HoldersStandAndOthersGoRound) {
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
    field.besiege(900, {40, 0});
    EXPECT_TRUE(std::equal(posts.begin(), posts.end(), field.at.begin()));
    EXPECT_EQ(field.count([](Vec2 at) { return at.x > 2; }), 25U);
  }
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

TEST(Crowd, GivesTheSameBitsOnAnyInstructionSetAndThreads) {
  std::vector<Vec2> first;
  for_each_simd([&] {
    for (const unsigned threads : {1, 3}) {
      Random random(5);
      Field field = siege_ground(random, 70);
      field.world.add(Segment2{{20, 20}, {50, 27}});
      for (int i = 0; i < 150; ++i) {
        field.add({.position = {35, 30},
                   .radius = i < 3 ? 2 : 0.3,
                   .priority = static_cast<std::uint8_t>(i % 3),
                   .holding = i % 50 == 9});
      }
      field.besiege(25, {35, 20}, 5, ThreadPool(threads));
      if (first.empty()) first = field.at;
      EXPECT_TRUE(field.at == first);
    }
  });
}

// `origin` sees all of the inside.
void expect_inside(const Field& field, const std::vector<Segment2>& edges, Vec2 origin) {
  for (std::size_t i = 0; i < field.at.size(); ++i) {
    for (const Segment2& edge : edges) {
      ASSERT_GT(distance_to(edge, field.at[i]), field.radii[i] * 0.9999);
      ASSERT_FALSE(cross_each_other(edge, {origin, field.at[i]}));
    }
  }
}

TEST(Walls, ThinSlantedOnesHoldAtAnySpeed) {
  for (const double speed : {3.0, 40.0, 4000.0}) {
    Random random(6);
    const Vec2 origin = {speed == 40 ? 1e6 : 0, 0};
    // A star, whose sharp corners wedge units, as a chain or as loose segments.
    std::vector<Vec2> corners(14);
    for (int i = 0; i < 14; ++i)
      corners[i] = origin + rotation(i * 360.0 / 14) * Vec2{i % 2 == 0 ? 12.0 : 4.0, 0};
    std::vector<Segment2> edges(14);
    for (std::size_t i = 0; i < 14; ++i) edges[i] = {corners[i], corners[(i + 1) % 14]};
    Field field;
    if (speed == 40) field.world.add(*make_chain({corners, true}));
    for (const Segment2& edge : edges) {
      if (speed != 40) field.world.add(edge);
    }
    for (int i = 0; i < 80; ++i) field.add({origin + random.point<2>(2), random.between(0.2, 0.5)});
    Vec2 heading;
    for (int now = 0; now < (speed > 100 ? 12 : 400); ++now) {
      if (now % (speed > 100 ? 2 : 200) == 0) heading = random.direction<2>();
      field.run(1, [&](std::size_t) { return heading * speed; });
      ASSERT_NO_FATAL_FAILURE(expect_inside(field, edges, origin));
    }
    EXPECT_GT(field.count([&](Vec2 at) { return distance(at, origin) > 5; }), 10U);
  }
}

TEST(Walls, AUnitSlidesOverSeamsAndThroughAnExactFit) {
  for (const double radius : {0.4, 0.5}) {
    Field field;
    field.lay_tiles(40, 3, [](int, int) { return false; });
    field.add({{1.5, 2 - radius}, radius});
    field.run(300, [](std::size_t) { return Vec2{3, 2}; });
    EXPECT_NEAR(field.at[0].x, 16.5, 1e-3);
    EXPECT_NEAR(field.at[0].y, 2 - radius, 1e-6);
  }
}

TEST(Walls, AFinelyDividedBowlHolds) {
  std::vector<Vec2> rim(4000);
  for (int i = 0; i < 4000; ++i) rim[i] = rotation(i * 0.09) * Vec2{3, 0};
  Field field;
  field.world.add(*make_chain({rim, true}));
  field.add({{2, 0}});
  field.run(900, [](std::size_t) { return Vec2{0, 3}; });
  EXPECT_LT(length(field.at[0]), 2.6001);
  EXPECT_GT(field.at[0].y, 2.5);
}

TEST(Walls, WhatAppearsOnAUnitPutsItOutOnItsOwnSide) {
  const std::vector<Vec2> ell = {{4, 4}, {12, 4}, {12, 12}, {9, 12}, {9, 9}, {4, 9}};
  for (int kind = 0; kind < 4; ++kind) {
    Field field;
    field.lay_tiles(16, 16, [](int, int) { return false; });
    field.world.add(Segment2{{3.9, 0}, {3.9, 16}});
    field.add({.position = {5, 6.5}, .holding = true});
    field.stand(1);
    if (kind == 0) field.world.add(Box2{{4, 4}, {9, 9}});
    if (kind == 1) field.world.add(*make_polygon(ell));
    if (kind == 2) field.world.add(Segment2{{5, 4}, {5, 9}});
    for (int i = 0; kind == 3 && i < 25; ++i)
      field.world.set_tile(field.grid, {4 + i % 5, 4 + i / 5}, tile::solid);
    field.stand(1);
    EXPECT_FALSE(field.world.overlap_any(Circle{field.at[0], 0.3999}, {.ignore = field.units[0]}))
        << kind;
    EXPECT_GT(field.at[0].x, 3.9) << kind;
    EXPECT_LT(distance(field.at[0], {5, 6.5}), 3.6) << kind;
  }
}

TEST(Walls, BlockByLayerAndUntilRemoved) {
  Field field;
  const BodyId gate = *field.world.add(Box2{{2, -9}, {3, 9}}, {.layers = 2});
  field.world.add(Box2{{1, -9}, {4, 9}}, {.trigger = true});
  field.add({.position = {0, 2}, .blocked_by = 1});
  field.add({.position = {0, -2}});
  const auto east = [](std::size_t) { return Vec2{3, 0}; };
  field.run(120, east);
  EXPECT_NEAR(field.at[0].x, 6, 1e-4);
  EXPECT_NEAR(field.at[1].x, 1.6, 1e-6);
  field.world.remove(gate);
  field.run(1, east);
  EXPECT_NEAR(field.at[1].x, 1.65, 1e-6);
}

}  // namespace
}  // namespace surefoot::test
