// A move that proves its way clear from the contact cache skips its sweeps. It has the bits of
// `predict`, which has no cache.

#include <surefoot/surefoot.hpp>

#include "common.hpp"
#include "movement/state_fields.hpp"
#include "support/random.hpp"
#include "world/characters.hpp"

namespace surefoot::detail::movement {
namespace {

using test::Random;
using test::tick;

// Characters of every shape and several feels that steer, stop, jump and fly.
template <int D>
class Walkers {
 public:
  Walkers(int seed, CharacterDef<D> def) : random_(seed), home_(def.position) {
    if (seed % 2 == 0) def.layers = 0;
    for (int i = 0; i < 6; ++i) {
      def.shape = static_cast<decltype(def.shape)>(i < 3 ? i : D - 2 == 0);
      def.feel = {};
      if (i % 2 == 0) def.feel = {.acceleration = 30, .coyote_time = 0.1};
      if (i == 3) def.feel = {.air_control = 0.5, .eye_smoothing_time = 0.01};
      def.constant_speed = i == 4;
      def.position = place();
      ids_.push_back(*characters.add(bodies, def));
    }
    inputs_.resize(ids_.size());
  }

  void play(double dt) {
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      Character<D>& character = *characters.find(bodies, ids_[i]);
      if (largest(abs(character.state.position - home_)) > 12)
        characters.teleport(bodies, character, place());
      steer(inputs_[i]);
      if (slides) slide(inputs_[i]);
      const CharacterMove<D> expected =
          characters.predict(bodies, character, character.state, inputs_[i], dt);
      travel_ += distance(expected.position, character.state.position);
      time_ += dt;
      ++moves_;
      ASSERT_TRUE(
          has_same_bits<D>(*characters.move_one(bodies, character, inputs_[i], dt), expected))
          << "move " << moves_;
    }
  }

  double mean_speed() const { return travel_ / time_; }

  Bodies<D> bodies;
  Characters<D> characters;
  bool slides = false;  // Whether most moves are those of `move_and_slide`.

 private:
  Vec<D> place() {
    Vec<D> offset = random_.point<D>(5);
    if (D == 3) offset.y = 0;
    return home_ + offset;
  }

  void steer(CharacterInput<D>& input) {
    input.velocity += random_.point<D>(0.05);
    if (random_.chance(0.02)) input.velocity = random_.point<D>(8);
    if (random_.chance(0.002)) input.velocity = {};
    input.jump = random_.chance(0.002) ? 4 : 0;
    input.mode = random_.chance(0.01) ? MoveMode::fly : MoveMode::walk;
    if (D == 3) input.velocity.y = 0;
  }

  void slide(CharacterInput<D>& input) {
    if (random_.chance(0.05)) return;
    input.mode = MoveMode::slide;
    input.velocity.y = random_.chance(0.005) ? 2 : (random_.chance(0.5) ? -3 : 0);
  }

  Random random_;
  Vec<D> home_;
  std::vector<CharacterId> ids_;
  std::vector<CharacterInput<D>> inputs_;
  int moves_ = 0;
  double travel_ = 0, time_ = 0;
};

// A square of 20 metres in a few triangles, with a wall along one side.
Shape3 yard(std::uint32_t material, bool one_sided) {
  const Vec3 corners[] = {{-10, 0, -10}, {-10, 0, 10},  {10, 1, 10},
                          {10, 0, -10},  {-10, 5, -10}, {-10, 5, 10}};
  const TriangleIndices triangles[] = {{0, 1, 2}, {0, 2, 3}, {0, 4, 5}, {0, 5, 1}};
  const std::uint32_t materials[] = {material, 0, 7, 8};
  return *make_mesh({corners, triangles, materials, one_sided});
}

double tick_of(int now) { return now % 100 < 90 ? tick : 2.5 * tick; }

TEST(EarlyExits, KeepTheBitsOfWalksAndFallsOnAMesh) {
  for (int seed = 0; seed < 6; ++seed) {
    const Vec3 home = {seed % 3 == 2 ? 3e6 : 0, 1.5, 0};
    Walkers<3> walkers(seed, {.position = home});
    const BodyId ground = *walkers.bodies.add(yard(0, false), {.pose = {{home.x, 0, 0}}});
    walkers.characters.set_surface(walkers.bodies, {{}, 1, {.friction = 3}});
    for (int now = 0; now < 900 && !HasFailure(); ++now) {
      if (now % 100 == 99) walkers.bodies.change(ground, yard(now / 100 % 4, seed > 2), 1, {});
      walkers.play(tick_of(now));
    }
    EXPECT_GT(walkers.mean_speed(), 2) << "seed " << seed;
  }
}

TEST(EarlyExits, KeepTheBitsOfMoveAndSlide) {
  for (int seed = 0; seed < 4; ++seed) {
    Walkers<3> walkers(seed, {.position = {0, 1.5, 0}});
    walkers.slides = true;
    walkers.bodies.add(yard(0, seed > 1), {});
    for (int now = 0; now < 900 && !HasFailure(); ++now) walkers.play(tick_of(now));
    EXPECT_GT(walkers.mean_speed(), 2) << "seed " << seed;
  }
}

// The deck sways, turns and rocks, stops now and then, and is once teleported.
TEST(EarlyExits, KeepTheBitsOfRidersOfAMovingPlatform) {
  for (int seed = 0; seed < 6; ++seed) {
    const Vec3 home = {seed % 3 == 2 ? 3e6 : 0, 1.5, 0};
    Walkers<3> walkers(seed, {.position = home});
    Pose3 pose = {{home.x, 0, 0}};
    const BodyId deck = *walkers.bodies.add(Box3{{-20, -1, -20}, {20, 0, 20}}, {.pose = pose});
    walkers.bodies.add(yard(0, false), {.pose = {{home.x + 4, -3, 0}}});
    for (int now = 0; now < 900 && !HasFailure(); ++now) {
      pose.position += Vec3{0.05, 0.01, 0.02} * forward(3.0 * now).z;
      pose.rotation = rotation({0.02, 1, 0}, seed < 2 ? 0 : 0.2 * now);
      // Some moves of the deck last for two of the characters'.
      const bool is_long = now / 100 == 4;
      if (now % 300 < 280 && !(is_long && now % 2 == 1))
        walkers.bodies.move(deck, *checked(pose), is_long ? 2 * tick : tick_of(now));
      if (now == 590) walkers.bodies.teleport(deck, *checked(pose));
      walkers.play(tick_of(now));
    }
    EXPECT_GT(walkers.mean_speed(), 2) << "seed " << seed;
  }
}

TEST(EarlyExits, KeepTheBitsOfTopDownMoves) {
  for (int seed = 0; seed < 6; ++seed) {
    Walkers<2> walkers(seed, {});
    Random random(seed);
    for (int i = 0; i < 12; ++i)
      walkers.bodies.add(Box2{{0, 0}, {1, 1}}, {.pose = {random.point<2>(10)}});
    for (int now = 0; now < 900 && !HasFailure(); ++now) walkers.play(tick_of(now));
    EXPECT_GT(walkers.mean_speed(), 2) << "seed " << seed;
  }
}

}  // namespace
}  // namespace surefoot::detail::movement
