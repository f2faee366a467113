// Handles, errors, memory, and the world's queries.
#include <cmath>

#include "crowd/field.hpp"
#include "support/counted_memory.hpp"

namespace surefoot::test {
namespace {

TEST(Units, ReadBackAndGoStale) {
  World2 world;
  UnitDef def = {{1, 2}, 0.25, {3, -4}, 7, true, 4, 8, 99};
  const UnitId unit = *world.add_unit(def);
  const UnitInfo info = *world.unit(unit);
  EXPECT_TRUE(info.position == def.position && info.wanted_velocity == def.wanted_velocity);
  EXPECT_TRUE(info.radius == 0.25 && info.priority == 7 && info.holding);
  EXPECT_TRUE(info.layers == 4 && info.blocked_by == 8 && *world.user_data(unit) == 99);
  def.position = {50, 0};
  EXPECT_TRUE(world.set_unit(unit, def));
  EXPECT_TRUE(world.set_holding(unit, false));
  EXPECT_FALSE(world.unit(unit)->holding);
  EXPECT_EQ(world.body_info(unit)->pose.position.x, 50);
  EXPECT_EQ(world.teleport_body(unit, {}).error().code, ErrorCode::invalid_argument);

  EXPECT_TRUE(world.remove(unit));
  const UnitId next = *world.add_unit({});
  for (const UnitId stale : {unit, UnitId{}, *world.add(Circle{{9, 9}})}) {
    EXPECT_EQ(world.unit(stale).error().code, ErrorCode::stale_handle);
    EXPECT_EQ(world.set_wanted_velocity(stale, {}).error().code, ErrorCode::stale_handle);
  }
  EXPECT_FALSE(world.contains(unit));
  std::vector<UnitId> listed(2);
  EXPECT_EQ(world.list_units(listed), 1U);
  EXPECT_TRUE(listed[0] == next);
}

TEST(Units, BadNumbersAreRejectedAndChangeNothing) {
  World2 world;
  const std::vector<UnitId> units = {*world.add_unit({}), *world.add_unit({{2, 0}})};
  for (const double bad : {std::nan(""), HUGE_VAL, -1e13}) {
    EXPECT_FALSE(world.add_unit({.position = {0, bad}}));
    EXPECT_FALSE(world.add_unit({.radius = bad}));
    EXPECT_FALSE(world.set_unit(units[0], {.wanted_velocity = {bad, 0}}));
    EXPECT_FALSE(world.step_crowd(bad));
    EXPECT_EQ(world.set_wanted_velocities(units, std::vector<Vec2>{{1, 1}, {bad, 0}}).error().index,
              1U);
  }
  EXPECT_FALSE(world.add_unit({.radius = 0}));
  EXPECT_FALSE(world.unit_positions(units, {}));
  EXPECT_TRUE(world.unit(units[0])->wanted_velocity == Vec2{});
  EXPECT_EQ(world.unit_count(), 2U);
}

TEST(Units, TakeLittleMemoryAndNoneOnceWarm) {
  CountedMemory memory;
  for (const std::size_t count : {5500, 10'000, 11'000}) {
    Random random(1);
    Field field;
    for (std::size_t i = 0; i < count; ++i) field.add({random.point<2>(80)});
    for (int now = 0; now < 12; ++now) {
      if (now == 4) memory.allocations = 0;
      for (int i = 0; i < 40; ++i) {
        UnitId& unit = field.units[random.below(count)];
        field.world.remove(unit);
        unit = *field.world.add_unit({random.point<2>(80)});
      }
      field.converge_on(1, {});
    }
    EXPECT_EQ(memory.allocations, 0U);
    EXPECT_LE(memory.bytes_held, 128 * count);
  }
}

// Asks the crowd, and a world in which each unit is an ordinary body with the same user data.
void expect_same_answers(const Field& field, const Shape2& wall, Vec2 origin, Random& random) {
  World2 plain;
  plain.add(wall);
  for (const UnitId unit : field.units) {
    const BodyInfo<2> info = *field.world.body_info(unit);
    plain.add(info.shape, info);
  }
  const auto expect_same = [](const Found<Hit2>& a, const Found<Hit2>& b) {
    ASSERT_EQ(static_cast<bool>(a), static_cast<bool>(b));
    // Of those that it starts in, the index decides, and the two worlds number differently.
    if (a) {
      EXPECT_TRUE(a->distance == b->distance &&
                  (a->user_data == b->user_data || a->started_inside));
    }
  };
  std::vector<Hit2> hits(3);
  for (int i = 0; i < 40; ++i) {
    const Filter filter = {.mask = 1 + random.below(7)};
    const Vec2 from = origin + random.point<2>(i % 4 == 0 ? 200 : 30);
    const Vec2 way =
        i % 5 == 0 ? Vec2{0, 70} : (origin + random.point<2>(30) - from) * random.between(0, 2);
    const Ray2 ray = {from, way, i % 2 == 0 ? unlimited : length(way)};
    const double size = random.between(0, i % 3 == 0 ? 25 : 1);
    const Shape2 shape =
        i % 2 == 0 ? Shape2(Circle{from, size}) : Box2::from_center(from, {size, 3});
    const double reach = i % 3 == 1 ? 4 : unlimited;
    const World2& crowd = field.world;
    expect_same(crowd.cast_ray(ray, filter), plain.cast_ray(ray, filter));
    expect_same(crowd.sweep(shape, way, filter), plain.sweep(shape, way, filter));
    expect_same(crowd.nearest(shape, reach, filter), plain.nearest(shape, reach, filter));
    EXPECT_EQ(*crowd.cast_ray_all(ray, hits, filter), *plain.cast_ray_all(ray, hits, filter));
    EXPECT_EQ(*crowd.sweep_all(shape, way, hits, filter),
              *plain.sweep_all(shape, way, hits, filter));
    EXPECT_EQ(*crowd.overlap_all(shape, hits, filter), *plain.overlap_all(shape, hits, filter));
    EXPECT_EQ(static_cast<bool>(crowd.overlap_any(shape, filter)),
              static_cast<bool>(plain.overlap_any(shape, filter)));
  }
}

TEST(Units, AreFoundJustAsBodiesAreAfterAnyChange) {
  for (const Vec2 origin : {Vec2{}, Vec2{-1e6, 1e6}}) {
    Random random(2);
    Field field;
    const Shape2 wall = Box2::from_center(origin, {3, 20});
    field.world.add(wall);
    std::uint64_t serial = 0;
    const auto any_unit = [&] {
      return UnitDef{.position = origin + random.point<2>(random.chance(0.01) ? 5000 : 30),
                     .radius = random.chance(0.02) ? 3 : random.between(0.1, 0.5),
                     .layers = 1U << random.below(3),
                     .user_data = ++serial};
    };
    for (int round = 0; round < 18; ++round) {
      for (std::uint32_t i = 1 + random.below(150); i > 0; --i) field.add(any_unit());
      for (std::size_t i = field.units.size() / 10; i > 0; --i) {
        std::swap(field.units[random.below(field.units.size())], field.units.back());
        field.world.remove(field.units.back());
        field.units.pop_back();
        field.at.pop_back();
      }
      field.world.set_unit(field.units[0], any_unit());
      if (round % 3 == 2) field.converge_on(2, origin, round % 2 == 0 ? 1 : 300);
      expect_same_answers(field, wall, origin, random);
    }
  }
}

TEST(Units, HitsNameThemInBatchesToo) {
  World2 world;
  world.add(Segment2{{5, 1}, {5, 3}});
  const UnitId shooter = *world.add_unit({});
  const UnitId target = *world.add_unit({.position = {9, 0}, .radius = 0.5});
  const UnitId covered = *world.add_unit({.position = {9, 3}});
  const std::vector<Ray2> rays = {{{}, {1, 0}}, {{}, {9, 3}}};
  std::vector<Found<Hit2>> hits(2);
  ASSERT_TRUE(world.cast_ray(rays, hits, {.ignore = shooter}));
  EXPECT_TRUE(hits[0]->body == target && hits[0]->distance == 8.5);
  EXPECT_FALSE(hits[1]->body == covered);
}

}  // namespace
}  // namespace surefoot::test
