// Sleeping skips the work of a character that stands still, and changes no move. `predict` never
// sleeps, so it is the reference.
#include <vector>

#include <surefoot/surefoot.hpp>

#include "common.hpp"
#include "support/random.hpp"

namespace surefoot::test {
namespace {

// Mostly idle characters on crates that are now and then added, removed, moved or changed.
template <int D>
class IdleLevel {
 public:
  explicit IdleLevel(int seed) : random_(seed) {
    Box<D> floor = {Vec<D>{} - all(30), all(30)};
    (D == 3 ? floor.max : floor.min).y = 0;
    world_.add(floor);
    for (int i = 0; i < 8; ++i) crates_.push_back(*world_.add(crate(), {.pose = {place(0.2)}}));
    for (int i = 0; i < 20; ++i) {
      CharacterDef<D> def = {.position = place(2)};
      if constexpr (D == 2) def.gravity = seed % 2 == 0 ? 20 : 0;
      def.feel.coyote_time = i % 3 == 0 ? 0.1 : 0;
      def.feel.eye_smoothing_time = i % 4 == 0 ? 0.05 : 0;
      characters_.push_back(*world_.add_character(def));
    }
  }

  void disturb() {
    BodyId& body = crates_[random_.below(crates_.size())];
    const CharacterId character = characters_[random_.below(characters_.size())];
    const Pose<D> pose = world_.body_info(body)->pose;
    switch (random_.below(9)) {
      case 0:
        world_.remove(body);
        body = *world_.add(crate(), {.pose = {place(0.2)}});
        break;
      case 1:
        world_.move_body(body, {pose.position + random_.point<D>(0.3)}, 0.02);
        break;
      case 2:
        world_.move_body(body, {place(0.3)}, 0.02);
        break;
      case 3:
        world_.teleport_body(body, {place(0.2)});
        break;
      case 4:
        world_.set_shape(body, crate());
        break;
      case 5:
        world_.teleport(character, place(1));
        break;
      case 6:
        world_.add_velocity(character, random_.point<D>(3));
        break;
      case 7:
        world_.set_height(character, random_.between(1, 2));
        break;
      default:
        world_.move_body(body, pose, 0.02);
    }
  }

  // Returns how many characters did not move at all.
  int move_all(double dt) {
    std::vector<CharacterInput<D>> inputs(characters_.size());
    if (random_.chance(0.3)) inputs[random_.below(inputs.size())].velocity = random_.point<D>(20);
    if (random_.chance(0.02)) inputs[random_.below(inputs.size())].jump = 4;
    int stayed = 0;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const CharacterState<D> before = *world_.state(characters_[i]);
      const CharacterMove<D> expected = *world_.predict(characters_[i], before, inputs[i], dt);
      const CharacterMove<D> made = *world_.move(characters_[i], inputs[i], dt);
      EXPECT_TRUE(fields_of(made) == fields_of(expected)) << "character " << i;
      stayed += made.position == before.position ? 1 : 0;
    }
    return stayed;
  }

 private:
  static Vec<D> all(double value) {
    Vec<D> v;
    for (int axis = 0; axis < D; ++axis) v[axis] = value;
    return v;
  }

  Box<D> crate() {
    Vec<D> half = all(random_.between(0.5, 2));
    half.y = random_.between(0.1, 0.3);
    return {Vec<D>{} - half, half};
  }

  Vec<D> place(double height) {
    Vec<D> at = random_.point<D>(D == 3 ? 6 : 25);
    at.y = D == 3 ? height : -height;
    return at;
  }

  Random random_;
  std::conditional_t<D == 2, World2, World3> world_;
  std::vector<BodyId> crates_;
  std::vector<CharacterId> characters_;
};

template <int D>
void expect_sleeping_to_change_nothing() {
  int stayed = 0;
  for (int seed = 0; seed < 6; ++seed) {
    IdleLevel<D> level(seed);
    for (int tick_index = 0; tick_index < 1000 && !testing::Test::HasFailure(); ++tick_index) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", tick " << tick_index);
      if (tick_index % 5 == 0) level.disturb();
      stayed += level.move_all(tick_index % 50 < 40 ? 1.0 / 60 : 1.0 / (30 + tick_index % 50));
    }
  }
  EXPECT_GT(stayed, 60'000);
}

TEST(Sleep, ChangesNoMoveIn3D) { expect_sleeping_to_change_nothing<3>(); }

TEST(Sleep, ChangesNoMoveIn2D) { expect_sleeping_to_change_nothing<2>(); }

TEST(Sleep, EndsInABatchWhenTheFloorGoes) {
  for (const unsigned threads : {1, 2}) {
    const ThreadPool pool(threads);
    World3 world;
    const BodyId floor = *world.add(Box3{{-1, -1, -1}, {100, 0, 1}});
    std::vector<CharacterId> characters(40);
    for (int i = 0; i < 40; ++i)
      characters[i] = *world.add_character({.position = {2.0 * i, 0, 0}});
    const std::vector<CharacterInput3> inputs(40);
    std::vector<CharacterMove3> moves(40);
    for (int tick_index = 0; tick_index < 10; ++tick_index) {
      if (tick_index == 9) world.remove(floor);
      ASSERT_TRUE(world.move(characters, inputs, 0.02, pool, moves));
      for (int i = 0; i < 40; ++i) {
        EXPECT_EQ(moves[i].grounded, tick_index < 9);
        EXPECT_EQ(moves[i].position.x, 2.0 * i);
      }
    }
  }
}

}  // namespace
}  // namespace surefoot::test
