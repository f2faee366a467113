// The options of `Feel`.
#include <algorithm>
#include "stage.hpp"

namespace surefoot::test {
namespace {

// The greatest height of a jump whose button is held for `held` ticks.
double apex(const Feel& feel, CharacterInput3 input, int held) {
  Stage stage;
  stage.floor().stand({}, {.feel = feel});
  double highest = 0;
  for (int i = 0; i < 90; ++i) {
    input.jump_held = i < held;
    highest = std::max(highest, stage.world.move(stage.hero, input, tick)->position.y);
    input.jump = input.jump_height = 0;
  }
  return highest;
}

TEST(Feel, AccelerationGivesTheSameDistanceAtAnyTickRate) {
  for (const double rate : {10.0, 60.0, 500.0}) {
    Stage stage({.rate = rate});
    stage.floor().stand({}, {.feel = {.acceleration = 12}});
    EXPECT_NEAR(stage.play(1, toward(0, 4)).end().x, 4 - 4.0 * 4 / (2 * 12), 1e-9) << rate;
    EXPECT_NEAR(stage.play(1).end().x, 4, 1e-9) << rate;
  }
}

TEST(Feel, AirControlBlendsTakeoffVelocityAndInput) {
  for (const double control : {0.0, 0.25, 1.0}) {
    Stage stage;
    stage.floor().stand({}, {.feel = {.air_control = control}});
    stage.play(tick, toward(0, 4), 7);
    const Vec3 velocity = stage.play(0.3, toward(90, 4)).moves.back().velocity;
    EXPECT_NEAR(velocity.x, 4 * (1 - control), 1e-9);
    EXPECT_NEAR(velocity.z, 4 * control, 1e-9);
  }
}

TEST(Feel, AJumpReachesJumpHeight) { EXPECT_NEAR(apex({}, {.jump_height = 1.6}, 99), 1.6, near); }

TEST(Feel, ATapJumpsLowerThanALongPress) {
  const double rise = 8 * 0.1 - 10 * 0.1 * 0.1;
  EXPECT_NEAR(apex({.jump_cut = 0.5}, {.jump = 8}, 6), rise + 3.0 * 3 / 40, near);
  EXPECT_NEAR(apex({.jump_cut = 0.5}, {.jump = 8}, 99), 1.6, near);
  EXPECT_NEAR(apex({}, {.jump = 8}, 6), 1.6, near);
}

TEST(Feel, TheSineJumpRisesAlongASineAndThenFalls) {
  Stage stage;
  stage.floor().stand({}, {.feel = {.sine_jump_time = 0.3}});
  const double start = stage.world.state(stage.hero)->position.y;
  const auto after = [&](double dt) {
    return stage.world.move(stage.hero, {.jump_height = 1}, dt)->position.y - start;
  };
  EXPECT_NEAR(after(0.1), 0.5, 1e-12);
  EXPECT_NEAR(after(0.2), 1, 1e-12);  // Asking again in the air did nothing.
  EXPECT_NEAR(after(0.2), 1 - 10 * 0.2 * 0.2, 1e-12);
}

TEST(Feel, ACeilingEndsTheSineJump) {
  Stage stage;
  stage.floor().box({-3, 2, -3}, {3, 3, 3}).stand({}, {.feel = {.sine_jump_time = 1}});
  const Trajectory path = stage.play(0.4, {}, std::sqrt(40.0));
  EXPECT_NEAR(path.highest(), 0.2, near);
  EXPECT_TRUE(path.moves.back().grounded);
}

TEST(Feel, CoyoteTimeAllowsOneLateJump) {
  for (const int late : {1, 6, 7}) {
    for (const double coyote : {0.0, 0.1}) {
      Stage stage;
      stage.box({-3, -1, -3}, {0, 0, 3}).stand({-0.5, 0, 0}, {.feel = {.coyote_time = coyote}});
      for (int i = 0; i < 60 && stage.play(tick, toward(0, 4)).moves[0].grounded;) ++i;
      stage.play((late - 1) * tick, toward(0, 4));
      EXPECT_EQ(stage.play(tick, {}, 5).moves[0].jumped, late <= coyote * 60 + 0.5) << late;
      EXPECT_FALSE(stage.play(tick, {}, 5).moves[0].jumped);
    }
  }
}

TEST(Feel, ABufferedJumpWaitsForTheGround) {
  for (const double buffer : {0.0, 0.05, 0.2}) {
    Stage stage;
    stage.floor().spawn({0, 0.1, 0}, {.feel = {.jump_buffer_time = buffer}});
    EXPECT_EQ(stage.play(0.5, {}, 7).highest() > 1, buffer > 0.1) << buffer;
  }
}

// The largest change in the eye's rise from one tick to the next.
double worst_jolt(const Trajectory& path) {
  const auto eye = [&](std::size_t i) {
    return path.positions[i + 1].y + path.moves[i].eye_offset;
  };
  double worst = 0;
  for (std::size_t i = 2; i < path.moves.size(); ++i) {
    worst = std::max(worst, std::abs(eye(i) - 2 * eye(i - 1) + eye(i - 2)));
  }
  return worst;
}

TEST(Feel, TheEyeGlidesOverStairsAndDoesNotLagOnRamps) {
  const auto climb = [](double smoothing) {
    Stage stage;
    stage.floor()
        .stairs(0.25, 0.4, 6)
        .stand({-1, 0, 0}, {.feel = {.eye_smoothing_time = smoothing}});
    return stage.play(3, toward(0, 3));
  };
  EXPECT_LT(worst_jolt(climb(0.1)), worst_jolt(climb(0)) / 4);
  EXPECT_NEAR(climb(0.1).moves.back().eye_offset, 0, 1e-6);

  Stage ramp;
  ramp.profile({{0, 0}, {9, 0}, {9, 6}}).stand({1, 0.75, 0}, {.feel = {.eye_smoothing_time = 0.1}});
  EXPECT_NEAR(ramp.play(1, toward(0, 3)).moves.back().eye_offset, 0, 1e-6);
}

}  // namespace
}  // namespace surefoot::test
