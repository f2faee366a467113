// What a save and a restore cost and keep, beyond the state itself.
#include <gtest/gtest.h>

#include "scene/bodies.hpp"
#include "support/counted_memory.hpp"
#include "support/history.hpp"
#include "support/stored_bytes.hpp"

namespace surefoot::test {
namespace {

template <class Base>
struct Opened : Base {
  using Base::bodies;
};

TEST(Rollback, RejectsASnapshotThatHoldsNothing) {
  World3 world;
  const BodyId ball = *world.add(Sphere{});
  Snapshot3 snapshot;
  EXPECT_EQ(world.restore(snapshot).error().code, ErrorCode::invalid_argument);
  EXPECT_TRUE(world.contains(ball));

  World3().save(snapshot);
  const Snapshot3 moved = std::move(snapshot);
  ASSERT_TRUE(world.restore(moved));
  EXPECT_EQ(world.body_count(), 0U);
  EXPECT_EQ(*world.add(Sphere{}), ball);
}

TEST(Rollback, NeverCopiesALargeGrid) {
  CountedMemory memory;
  World2 world;
  const BodyId map = *world.add(*make_tile_grid({.columns = 2048, .rows = 2048}));
  world.set_tile(map, {0, 0}, tile::solid);
  const std::size_t before = memory.bytes_asked;
  std::array<Snapshot2, 4> ring;
  for (int i = 0; i < 4; ++i) {
    world.save(ring[static_cast<std::size_t>(i)]);
    world.set_tile(map, {2047, 2047 - i}, tile::solid);
  }
  const Bytes bytes = stored(world);
  world.remove(map);
  ASSERT_TRUE(world.restore(ring[1]));
  EXPECT_EQ(*world.tile(map, {2047, 2047}), tile::solid);
  EXPECT_EQ(*world.tile(map, {2047, 2046}), tile::empty);
  ASSERT_TRUE(world.load(bytes));
  EXPECT_EQ(*world.tile(map, {2047, 2044}), tile::solid);
  EXPECT_LT(bytes.size(), 300U);
  EXPECT_LT(memory.bytes_asked - before, 100'000U);  // The grid takes 8 MB.
}

TEST(Rollback, LeavesOtherCopiesOfAGridAlone) {
  World2 world;
  const BodyId map = *world.add(*make_tile_grid({.columns = 9, .rows = 9}));
  Snapshot2 snapshot;
  world.save(snapshot);
  world.set_tile(map, {8, 8}, tile::solid);
  const Shape2 copy = world.body_info(map)->shape;
  world.restore(snapshot);
  EXPECT_EQ(*world.tile(map, {8, 8}), tile::empty);
  EXPECT_EQ(tile_grid_of(copy)->tiles.back(), tile::solid);
}

template <int D>
void expect_no_allocation_once_warm() {
  CountedMemory memory;
  History<D> game;
  for (std::uint64_t turn = 0; turn < 150; ++turn) game.play(turn);
  Snapshot<D> early, late;
  game.world.save(early);
  for (std::uint64_t turn = 150; turn < 160; ++turn) game.play(turn);
  std::size_t asked = 0;
  for (int round = 0; round < 3; ++round) {
    asked = memory.bytes_asked;
    game.world.save(late);
    game.world.restore(early);
    game.world.restore(late);
  }
  EXPECT_EQ(memory.bytes_asked, asked);
}

TEST(Rollback, AllocatesNothingOnceWarm) {
  expect_no_allocation_once_warm<2>();
  expect_no_allocation_once_warm<3>();
}

// Characters drop the triangles that they keep when a body's `changed_at` advances.
TEST(Rollback, DoesNotMarkStillGeometryAsChanged) {
  Opened<World3> world;
  const BodyId level = *world.add(make_props<3>()[0]);
  const BodyId lift = *world.add(Box3{{0, 0, 0}, {1, 1, 1}});
  const std::uint64_t changed_at = world.bodies().find(level)->changed_at;
  Snapshot3 snapshot;
  world.save(snapshot);
  const Bytes bytes = stored(world);
  for (const bool is_stored : {false, true}) {
    world.move_body(lift, {{0, 1, 0}}, 1);
    world.set_user_data(level, 7);
    world.add(Sphere{});
    ASSERT_TRUE(is_stored ? world.load(bytes) : world.restore(snapshot));
    EXPECT_EQ(*world.user_data(level), 0U);
    EXPECT_EQ(world.bodies().find(level)->changed_at, changed_at);
  }
}

TEST(Rollback, KeepsTheLastCollectionValid) {
  World2 world;
  const BodyId trap = *world.add(Circle{}, {.trigger = true});
  Snapshot2 snapshot;
  world.save(snapshot);
  const BodyId rat = *world.add(Circle{});
  const Events events = world.collect_events();
  world.restore(snapshot);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].watcher, trap);
  EXPECT_EQ(events[0].other, rat);
}

// A polygon's edges alone would not tell a unit that it is inside.
TEST(Rollback, ACrowdStillHandlesAWallAddedBeforeTheSave) {
  const Shape2 notched = make_props<2>()[4].scaled({4, 4});
  for (const int later_changes : {0, 300}) {
    World2 world, other;
    const UnitId unit = *world.add_unit({.position = {0, -2}});
    const BodyId bullet = *world.add(Circle{{50, 50}, 1});
    world.step_crowd(0.1);
    world.add(notched);
    for (int i = 0; i < later_changes; ++i) world.move_body(bullet, {{1.0 + i, 0}}, 1);
    ASSERT_TRUE(other.load(stored(world), {&notched, 1}));
    world.step_crowd(0.1);
    other.step_crowd(0.1);
    EXPECT_GT(distance(*world.unit_position(unit), Vec2{0, -2}), 4);
    EXPECT_EQ(*other.unit_position(unit), *world.unit_position(unit));
  }
}

}  // namespace
}  // namespace surefoot::test
