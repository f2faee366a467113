// Rollback among thousands of bodies, of which it reads only those that may have changed.
#include <gtest/gtest.h>

#include <array>

#include "support/history.hpp"
#include "support/stored_bytes.hpp"

namespace surefoot::test {
namespace {

// A row of triggers, with a solid in each third one and a character here and there.
World3 row_of_triggers() {
  World3 world;
  for (int i = 0; i < 4400; ++i) {
    const Vec3 at = {i * 2.0, 0, 0};
    static_cast<void>(*world.add(Sphere{{}, 0.6}, {.pose = {at}, .trigger = true}));
    if (i % 3 == 0) static_cast<void>(*world.add(Sphere{{}, 0.3}, {.pose = {at}}));
    if (i % 700 == 0) world.set_events(*world.add_character({.position = at}), {.contacts = true});
  }
  world.collect_events();
  return world;
}

Vec3 near_row(Random& random) { return Vec3{random.between(0, 8800), 0, 0} + random.point<3>(0.3); }

// Half of the changes are to a few bodies, so that one snapshot's changes meet another's.
void change_something(World3& world, Random& random) {
  std::vector<BodyId> ids(world.body_count());
  world.list_bodies(ids);
  const BodyId id = ids[random.chance(0.5) ? random.below(ids.size()) : random.below(4) * 1500 + 2];
  const std::uint32_t kind = random.below(8);
  const Vec3 at = near_row(random);
  if (kind == 0) {
    world.remove(id);
  } else if (kind == 1) {
    for (std::uint32_t left = random.below(90); left > 0; --left) {
      world.add(Sphere{{}, 1}, {.pose = {near_row(random)}, .trigger = random.chance(0.5)});
    }
  } else if (kind == 2) {
    world.set_events(id, {.contacts = random.chance(0.5), .margin = random.between(0, 3)});
  } else if (world.body_info(id)->character) {
    kind < 5 ? void(world.teleport(CharacterId{id}, at))
             : void(world.move(CharacterId{id}, {{9, 0, 0}}, 0.2));
  } else if (kind < 5) {
    world.teleport_body(id, {at});
  } else {
    world.move_body(id, {world.body_info(id)->pose.position + Vec3{3, 0, 0}}, 1);
  }
}

// The events of a ball that goes through the whole row, so that it meets every watcher.
Seen events_along_row(World3& world) {
  const BodyId ball = *world.add(Sphere{{}, 0.5}, {.pose = {{-9, 0, 0}}});
  Seen seen;
  for (int step = 1; step <= 900; ++step) {
    world.teleport_body(ball, {{step * 10.0 - 10, 0, 0}});
    world.move_body(ball, {{step * 10.0, 0, 0}}, 1);
    for (const Event& event : world.collect_events()) {
      seen.insert(seen.end(),
                  {event.kind == EventKind::enter, event.watcher.index, event.other.index});
    }
  }
  return seen;
}

void expect_as_stored(World3& world, const Snapshot3& snapshot, const Bytes& bytes) {
  ASSERT_TRUE(world.restore(snapshot));
  ASSERT_TRUE(stored(world) == bytes);
  World3 fresh;
  ASSERT_TRUE(fresh.load(bytes));
  const Seen expected = events_along_row(fresh);
  ASSERT_GT(expected.size(), 6 * 4000U);
  ASSERT_TRUE(events_along_row(world) == expected);
}

TEST(LargeRollback, GivesTheStateAndEventsOfAFreshWorld) {
  Random random(5);
  World3 world = row_of_triggers();
  std::array<Snapshot3, 3> ring;
  std::array<Bytes, 3> bytes;
  for (std::size_t turn = 0; turn < 30; ++turn) {
    for (int i = 0; i < 6; ++i) change_something(world, random);
    if (random.chance(0.5)) world.collect_events();
    world.save(ring[turn % 3]);
    bytes[turn % 3] = stored(world);
    if (turn % 4 != 3) continue;
    for (int i = 0; i < 6; ++i) change_something(world, random);
    const std::size_t earlier = random.below(3);
    ASSERT_NO_FATAL_FAILURE(expect_as_stored(world, ring[earlier], bytes[earlier])) << turn;
  }
}

// The first world has the saved bodies already, but has not yet followed the trigger's move.
TEST(LargeRollback, FindsATriggerThatOnlyAnotherWorldHasFollowed) {
  for (const bool falls_asleep : {false, true}) {
    World3 world, other;
    const BodyId trap = *world.add(Sphere{{}, 1}, {.trigger = true});
    const BodyId busy = *world.add(Sphere{{0, 9, 0}, 1});
    for (int i = 0; i < 100; ++i) world.add(Sphere{{0, 20.0 + i, 0}, 0.1}, {.trigger = true});
    world.collect_events();
    for (int i = 0; falls_asleep && i < 9000; ++i) world.teleport_body(busy, {});
    world.teleport_body(trap, {{50, 0, 0}});
    Snapshot3 snapshot;
    world.save(snapshot);
    other.restore(snapshot);
    EXPECT_EQ(other.collect_events().complete, !falls_asleep);
    other.save(snapshot);
    world.restore(snapshot);
    world.add(Sphere{{50, 0, 0}, 0.1});
    const Events events = world.collect_events();
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].watcher, trap);
  }
}

}  // namespace
}  // namespace surefoot::test
