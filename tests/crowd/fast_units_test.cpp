// How a few fast units move in a large, slow crowd.
#include "crowd/field.hpp"

namespace surefoot::test {
namespace {

// Enough units, far from the origin, that a step has no substeps for the fast ones.
void add_slow_crowd(World2& world) {
  for (int i = 0; i < 520; ++i) world.add_unit({{-5000.0 - i, -5000}});
}

TEST(FastUnits, GoAsTheyWantAndKeepTheirSettings) {
  for (const double speed : {6.5, 100.0, 1e9}) {
    Field field;
    add_slow_crowd(field.world);
    const Vec2 wanted = Vec2{0.6, 0.8} * speed;
    const UnitId unit = field.add({});
    field.run(10, [&](std::size_t) { return wanted; });
    EXPECT_LT(distance(field.at[0], wanted * 10 * tick), speed * 1e-6);
    EXPECT_LT(distance(field.world.unit(unit)->velocity, wanted), speed * 1e-5);
    EXPECT_LT(distance(field.world.unit(unit)->wanted_velocity, wanted), speed * 1e-7);
    EXPECT_EQ(field.world.nearest(Circle{field.at[0], 0}, 0)->body, unit);
  }
}

// More substeps would change where the others end.
TEST(FastUnits, ChangeNothingForAFarCrowd) {
  std::vector<Vec2> ends[2];
  for (const int with_fast_unit : {0, 1}) {
    Random random(1);
    Field field;
    field.fill({0, 0}, {24, 24}, random);
    field.world.add_unit({.position = {-50, 0}, .wanted_velocity = {-100.0 * with_fast_unit, 0}});
    field.converge_on(6, {12, 12});
    ends[with_fast_unit] = field.at;
  }
  for (std::size_t i = 0; i < ends[0].size(); ++i)
    ASSERT_LT(distance(ends[0][i], ends[1][i]), 1e-4);
}

TEST(FastUnits, TunnelThroughNothing) {
  for (int kind = 0; kind < 3; ++kind) {
    for (const double speed : {20.0, 900.0, 1e7}) {
      Field field;
      add_slow_crowd(field.world);
      field.add({});
      if (kind == 0) field.world.add(Segment2{{30, -99}, {30, 99}});
      if (kind == 1) field.world.add_character({.position = {30.05, 0}, .size = {0.1, 900}});
      for (int i = -60; kind == 2 && i <= 60; ++i) {
        field.world.add_unit({.position = {30.1, i * 0.3 + 0.04}, .radius = 0.1, .holding = true});
      }
      double furthest = 0;
      for (int i = 0; i < 100; ++i) {
        field.run(1, [&](std::size_t) { return Vec2{speed, 0}; });
        furthest = std::max(furthest, field.at[0].x);
      }
      EXPECT_NEAR(furthest, 29.6, 0.06) << kind << " " << speed;
    }
  }
}

TEST(FastUnits, SlideAlongAWallAtTheirOwnSpeed) {
  Field field;
  add_slow_crowd(field.world);
  field.lay_tiles(200, 5, [](int, int) { return false; });
  field.add({{2, 3.6}});
  field.run(60, [](std::size_t) { return Vec2{40, 90}; });
  EXPECT_LT(distance(field.at[0], {42, 3.6}), 0.01);
}

TEST(FastUnits, PassUnitsAndCharactersWithoutMovingThem) {
  for (const double y : {0.0, 0.01, -0.3, 0.7}) {
    Field field;
    add_slow_crowd(field.world);
    field.add({{0, y}});
    for (int i = 1; i < 4; ++i) field.add({.position = {i * 10.0, 0}, .holding = true});
    field.world.add_character({.position = {40, 0}, .size = {1, 9}});
    const std::vector<Vec2> posts = field.at;
    for (int i = 0; i < 240 && field.at[0].x < 50; ++i) {
      field.converge_on(1, {60, 0}, 60);
      ASSERT_LT(field.overlap(), 0.06);
    }
    EXPECT_GE(field.at[0].x, 50) << y;
    EXPECT_TRUE(std::equal(posts.begin() + 1, posts.end(), field.at.begin() + 1));
  }
}

TEST(FastUnits, MarchInAColumn) {
  for (const double speed : {-50, 50}) {
    Field field;
    add_slow_crowd(field.world);
    for (int i = 0; i < 20; ++i) field.add({{i * 1.2, 0}});
    field.run(30, [&](std::size_t) { return Vec2{speed, 0}; });
    for (int i = 0; i < 20; ++i) EXPECT_LT(distance(field.at[i], {i * 1.2 + speed / 2, 0}), 0.01);
  }
}

TEST(FastUnits, AndKnocksRollBackLoadAndRunOnThreadsAlike) {
  ThreadPool pool(3);
  Field fields[3];
  for (Field& field : fields) {
    Random random(4);
    field.lay_tiles(40, 40, [&](int, int) { return random.chance(0.03); });
    field.fill({1, 1}, {38, 20}, random);
  }
  const auto play = [](Field& field, std::uint64_t seed, const Executor& executor) {
    Random random(seed);
    for (int i = 0; i < 20; ++i)
      field.world.knock_back(field.units[random.below(600)], random.point<2>(40));
    field.world.set_passes_through(field.units[random.below(600)], random.below(2));
    field.run(1, [&](std::size_t i) { return random.point<2>(i % 16 == 0 ? 90 : 3); }, executor);
  };
  auto& [plain, rolled, loaded] = fields;
  Snapshot2 snapshot;
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    play(plain, seed, {});
    rolled.world.save(snapshot);
    play(rolled, seed + 99, {});
    ASSERT_TRUE(rolled.world.restore(snapshot));
    play(rolled, seed, pool);
    std::vector<std::byte> bytes(loaded.world.store({}));
    loaded.world.store(bytes);
    ASSERT_TRUE(loaded.world.load(bytes));
    play(loaded, seed, {});
    ASSERT_TRUE(rolled.at == plain.at && loaded.at == plain.at) << seed;
  }
}

}  // namespace
}  // namespace surefoot::test
