// Moving many bodies in one call, against single calls and against a plain search.
#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "math/box.hpp"
#include "support/counted_memory.hpp"
#include "support/history.hpp"
#include "support/stored_bytes.hpp"

namespace surefoot::test {
namespace {

using IndexPairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

template <int D>
IndexPairs pairs_in(const Scene<D>& world) {
  const Filter all = {.triggers = true};
  std::vector<BodyPair> pairs(*world.overlapping_pairs({}, all));
  EXPECT_EQ(*world.overlapping_pairs(pairs, all), pairs.size());
  IndexPairs indices;
  for (const auto& [a, b] : pairs) {
    EXPECT_TRUE(world.contains(a) && world.contains(b));
    indices.emplace_back(a.index, b.index);
  }
  return indices;
}

// Enough boxes for the broad phase to take their moves together. Coordinates are multiples of 1/64,
// so no gap is near the touching tolerance.
template <int D>
class Boxes {
 public:
  static constexpr std::size_t count = 2600;

  explicit Boxes(std::uint64_t seed) : random(seed) {
    for (std::size_t i = 0; i < count; ++i) {
      const double size = random.chance(0.004) ? 12 : random.chance(0.3) ? 0.05 : 0.6;
      halves.push_back(detail::abs(offset(size)) + detail::splat<D>(1 / 64.0));
      poses.push_back({offset(D == 2 ? 40 : 12)});
    }
  }

  Vec<D> offset(double reach) {
    Vec<D> v = random.point<D>(reach);
    for (int axis = 0; axis < D; ++axis) v[axis] = std::round(v[axis] * 64) / 64;
    return v;
  }

  BodyId add(Scene<D>& world, std::size_t i, bool trigger = false) const {
    return *world.add(Box<D>{-halves[i], halves[i]}, {.pose = poses[i], .trigger = trigger});
  }

  // They drift, and now and then scatter, pile up on one point, leave one far off, or travel far.
  void advance(int frame) {
    for (std::size_t i = 0; i < count; ++i) {
      Vec<D>& at = poses[i].position;
      at = frame == 5 ? offset(30) : frame == 7 && i < 200 ? Vec<D>{} : at + offset(0.1);
      if (frame == 10 || (frame == 8 && i == 0)) at.x += 1e6;
    }
  }

  IndexPairs plain_pairs() const {
    std::vector<Box<D>> boxes(count);
    for (std::size_t i = 0; i < count; ++i) {
      boxes[i] = {poses[i].position - halves[i], poses[i].position + halves[i]};
    }
    IndexPairs pairs;
    for (std::uint32_t a = 0; a < count; ++a) {
      for (std::uint32_t b = a + 1; b < count; ++b) {
        if (detail::intersects(boxes[a], boxes[b])) pairs.emplace_back(a, b);
      }
    }
    return pairs;
  }

  Random random;
  std::vector<Vec<D>> halves;
  std::vector<Pose<D>> poses;
};

template <int D>
void check_against_plain_search() {
  Boxes<D> boxes(D);
  Scene<D> world;
  std::vector<BodyId> ids;
  ids.reserve(boxes.count);
  for (std::size_t i = 0; i < boxes.count; ++i) ids.push_back(boxes.add(world, i));
  for (int frame = 0; frame < 13; ++frame) {
    boxes.advance(frame);
    // The last few move singly, and some are replaced, so the BVH must stay fit for that too.
    const std::size_t together = boxes.count - 100;
    ASSERT_TRUE(world.move_bodies({ids.data(), together}, {boxes.poses.data(), together}, 0.1));
    for (std::size_t i = together; i < boxes.count; ++i) world.move_body(ids[i], boxes.poses[i], 1);
    for (int left = 60; left > 0; --left) {
      const std::size_t i = boxes.random.below(boxes.count);
      ASSERT_TRUE(world.remove(ids[i]));
      ids[i] = boxes.add(world, i);
    }
    const IndexPairs expected = boxes.plain_pairs();
    ASSERT_GT(expected.size(), 20U);
    ASSERT_EQ(pairs_in(world), expected) << "frame " << frame;
    for (std::size_t i = 0; i < boxes.count; ++i) {
      const Filter only = {.accept = [&](BodyId id, std::uint64_t) { return id == ids[i]; }};
      ASSERT_TRUE(world.overlap_any(Ball<D>{boxes.poses[i].position, 0}, only)) << frame;
    }
  }
}

TEST(MoveBodies, LeavesThePairsThatAPlainSearchFinds) {
  check_against_plain_search<2>();
  check_against_plain_search<3>();
}

// A game with triggers, contacts, characters and, in 2D, units.
template <int D>
class BusyGame {
 public:
  BusyGame(bool in_one_call, bool mostly_triggers) : in_one_call_(in_one_call) {
    for (std::size_t i = 0; i < boxes_.count; ++i) {
      ids_.push_back(boxes_.add(world, i, (i % 10 == 0) != mostly_triggers));
      if (i % 50 == 1) world.set_events(ids_.back(), {.contacts = true, .units = true});
    }
    for (int i = 0; i < 10; ++i) {
      characters_.push_back(*world.add_character({.position = boxes_.offset(10)}));
      if constexpr (D == 2) static_cast<void>(*world.add_unit({.position = boxes_.offset(30)}));
    }
  }

  // Returns the events.
  Seen play(int frame) {
    boxes_.advance(0);
    std::vector<BodyId> ids = ids_;
    std::vector<Pose<D>> poses = boxes_.poses;
    for (std::size_t i = 0; i < poses.size(); i += 61)
      poses[i].rotation = boxes_.random.template turn<D>();
    if (frame % 3 == 1) {  // One body is named twice, late in the list.
      ids[2400] = ids[11];
      poses[2400] = {poses[11].position + boxes_.offset(2)};
    }
    if (frame % 3 == 2) world.move_body(ids[2301], {poses[2301].position + boxes_.offset(2)}, 0.1);
    EXPECT_TRUE(!in_one_call_ || world.move_bodies(ids, poses, 0.1));
    for (std::size_t i = 0; !in_one_call_ && i < ids.size(); ++i) {
      world.move_body(ids[i], poses[i], 0.1);
    }
    for (const CharacterId character : characters_) world.move(character, {boxes_.offset(3)}, 0.1);
    if constexpr (D == 2) world.step_crowd(0.1);
    Seen seen;
    if (frame == 2) return seen;
    for (const Event& event : world.collect_events()) {
      seen.insert(seen.end(),
                  {event.kind == EventKind::enter, event.watcher.index, event.other.index});
    }
    return seen;
  }

  WorldOf<D> world;

 private:
  bool in_one_call_;
  Boxes<D> boxes_{7};
  std::vector<BodyId> ids_;
  std::vector<CharacterId> characters_;
};

template <int D>
void check_against_single_calls(bool mostly_triggers) {
  BusyGame<D> together(true, mostly_triggers), singly(false, mostly_triggers);
  Snapshot<D> snapshots[2];
  for (int frame = 0; frame < 7; ++frame) {
    const Seen events = singly.play(frame);
    ASSERT_EQ(events.empty(), frame == 2);
    ASSERT_EQ(together.play(frame), events) << "frame " << frame;
    if (frame == 3) together.world.save(snapshots[0]), singly.world.save(snapshots[1]);
    if (frame == 5) {
      ASSERT_TRUE(together.world.restore(snapshots[0]) && singly.world.restore(snapshots[1]));
      WorldOf<D> fresh;
      ASSERT_TRUE(fresh.restore(snapshots[0]));
      ASSERT_EQ(pairs_in(together.world), pairs_in(fresh));
    }
    ASSERT_TRUE(stored(together.world) == stored(singly.world)) << "frame " << frame;
  }
  EXPECT_EQ(pairs_in(together.world), pairs_in(singly.world));
}

TEST(MoveBodies, EqualsSingleCallsInEventsCharactersUnitsAndSnapshots) {
  for (const bool mostly_triggers : {false, true}) {
    check_against_single_calls<2>(mostly_triggers);
    check_against_single_calls<3>(mostly_triggers);
  }
}

TEST(MoveBodies, MovesNoneIfAnyIsInvalid) {
  World2 world;
  const BodyId crate = *world.add(Circle{}), gone = *world.add(Circle{});
  const BodyId hero = *world.add_character({.position = {9, 9}});
  const BodyId unit = *world.add_unit({.position = {-9, 9}});
  world.remove(gone);
  const Bytes before = stored(world);
  const auto error_of = [&](BodyId second, const Pose2& pose, double dt = 1) {
    const Error error =
        world.move_bodies(std::vector{crate, second}, std::vector{Pose2{{1, 2}}, pose}, dt).error();
    EXPECT_TRUE(stored(world) == before);
    return std::pair(error.code, error.index);
  };
  for (const BodyId stale : {gone, BodyId{}, BodyId{gone.index, 0}, BodyId{99, 1}}) {
    EXPECT_EQ(error_of(stale, {}), std::pair(ErrorCode::stale_handle, 1U));
  }
  const std::pair invalid_second(ErrorCode::invalid_argument, 1U);
  EXPECT_EQ(error_of(hero, {}), invalid_second);
  EXPECT_EQ(error_of(unit, {}), invalid_second);
  EXPECT_EQ(error_of(crate, {{NAN, 0}}), invalid_second);
  EXPECT_EQ(error_of(crate, {{2e12, 0}}), invalid_second);
  EXPECT_EQ(error_of(crate, {{}, {0, 0}}), invalid_second);
  EXPECT_EQ(error_of(crate, {}, -1), std::pair(ErrorCode::invalid_argument, Error::no_index));
  EXPECT_FALSE(world.move_bodies({&crate, 1}, {}, 1));
  EXPECT_TRUE(World3().move_bodies({}, {}, 1));

  const Pose2 too_long = {{1, 2}, {0, 3}};
  ASSERT_TRUE(world.move_bodies({&crate, 1}, {&too_long, 1}, 0.5));
  EXPECT_EQ(world.body_info(crate)->pose.rotation.sin, 1);
  EXPECT_EQ(world.body_info(crate)->velocity, (Vec2{2, 4}));
}

TEST(MoveBodies, AllocatesNothingAfterItsFirstCall) {
  CountedMemory memory;
  Boxes<3> boxes(1);
  Scene<3> world;
  std::vector<BodyId> ids(boxes.count);
  for (std::size_t i = 0; i < boxes.count; ++i) ids[i] = boxes.add(world, i);
  world.move_bodies(ids, boxes.poses, 1);
  const std::size_t asked = memory.bytes_asked;
  for (int frame = 0; frame < 12; ++frame) {
    boxes.advance(frame);
    ASSERT_TRUE(world.move_bodies(ids, boxes.poses, 1));
  }
  EXPECT_EQ(memory.bytes_asked, asked);
}

}  // namespace
}  // namespace surefoot::test
