// Const calls from many threads at once. The thread sanitizer makes the most of these.
#include <gtest/gtest.h>

#include <array>
#include <latch>
#include <thread>
#include <utility>
#include <vector>

#include "same_bits/scenes.hpp"

namespace surefoot::test {
namespace {

using same_bits::Dice;
using same_bits::Record;

constexpr int thread_count = 8;

// The threads ask first, straight after a change, so that they are the ones to meet any work that
// the world has put off. Two of them ask each set of questions.
template <class Ask>
void expect_same_answers_at_once(const Ask& ask) {
  std::array<Record, thread_count> records;
  std::latch start(thread_count);
  std::vector<std::thread> threads(thread_count);
  for (int i = 0; i < thread_count; ++i) {
    threads[i] = std::thread([&, i] {
      start.arrive_and_wait();
      ask(Dice(i / 2), records[i]);
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (int i = 0; i < thread_count; i += 2) {
    Record alone;
    ask(Dice(i / 2), alone);
    EXPECT_EQ(records[i].hash(), alone.hash());
    EXPECT_EQ(records[i + 1].hash(), alone.hash());
  }
  EXPECT_NE(records[0].hash(), records[2].hash());
}

template <int D>
void ask_while_it_changes(World<D>& world, const Callback<void()>& change) {
  const BodyId cart = world.add(Ball<D>{}).value();
  const CharacterId hero = world.add_character({.gravity = 20}).value();
  const ThreadPool pool(3);  // Shared, so that most batches find it busy.
  for (int round = 0; round < 2; ++round) {
    Dice setting(round);
    ASSERT_TRUE(world.move_body(cart, {setting.point<D>(1, 30)}, 0.1));
    ASSERT_TRUE(world.teleport(hero, setting.point<D>(2, 4)));
    ASSERT_TRUE(world.move(hero, {}, 0.1));
    change();
    expect_same_answers_at_once([&, &seen = std::as_const(world)](Dice dice, Record& record) {
      EXPECT_GT(same_bits::ask_everything(seen, dice, record, pool), 0);
      record(seen.predict(hero, *seen.state(hero), {dice.point<D>(-9, 9)}, 0.5));
      Snapshot<D> snapshot;
      seen.save(snapshot);
      record(seen.store({}));
    });
  }
}

TEST(ManyThreads, QueryA3DWorld) {
  World3 world;
  same_bits::add_scenery(world);
  ask_while_it_changes<3>(world, [] {});
}

TEST(ManyThreads, QueryA2DWorldWithACrowd) {
  World2 world;
  const BodyId map = same_bits::add_scenery(world);
  Dice dice(1);
  ask_while_it_changes<2>(world, [&] {
    for (int i = 0; i < 100; ++i) world.add_unit({dice.point<2>(1, 31), 0.25, {1, 1}}).value();
    ASSERT_TRUE(world.step_crowd(0.1));
    ASSERT_TRUE(world.add_unit({dice.point<2>(1, 31)}));
    ASSERT_TRUE(world.set_tile(map, {dice.below(32), 7}, tile::solid));
  });
}

TEST(ManyThreads, ReadOneFlowField) {
  World2 world;
  same_bits::add_scenery(world);
  FlowField field = make_flow_field(world, {{{0, 0}, {32, 32}}}).value();
  ASSERT_TRUE(field.set_goal({16, 17}));
  field.update(world);
  expect_same_answers_at_once([&](Dice dice, Record& record) {
    for (int i = 0; i < 500; ++i) {
      const Vec2 point = dice.point<2>(0, 32);
      record(field.direction(point), field.distance(point));
    }
  });
}

// Each edits the tiles of its own world, and so needs its own copy of the grid that they share.
TEST(ManyThreads, RunWorldsOfTheirOwnThatShareAShape) {
  const Shape2 grid = make_tile_grid({.columns = 16, .rows = 16}).value();
  expect_same_answers_at_once([&](Dice dice, Record& record) {
    World2 world;
    const BodyId map = world.add(grid).value();
    const CharacterId hero = world.add_character({.position = {8, 8}}).value();
    for (int tick = 0; tick < 50; ++tick) {
      record(world.set_tile(map, {dice.below(16), dice.below(16)}, tile::solid));
      record(world.move(hero, {dice.point<2>(-9, 9)}, 0.1));
    }
  });
}

}  // namespace
}  // namespace surefoot::test
