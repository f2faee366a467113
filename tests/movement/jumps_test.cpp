// Jumps, falls, knockback and jump pads.
#include "stage.hpp"

namespace surefoot::test {
namespace {

class Airborne : public testing::TestWithParam<Variant> {};
INSTANTIATE_TEST_SUITE_P(, Airborne, testing::ValuesIn(capsule_variants()),
                         testing::PrintToStringParamName());

TEST_P(Airborne, AJumpFollowsTheParabolaAlsoAlongAWallOfBlocks) {
  Stage stage(GetParam());
  stage.floor();
  for (int i = 0; i < 12; ++i) stage.box({0, i / 4.0, -2}, {1, (i + 1) / 4.0, 9});
  stage.stand({-0.33, 0, 0});
  const Trajectory path = stage.play(1, toward(40, 4), 7);
  for (std::size_t i = 1; i < path.positions.size(); ++i) {
    const double t = static_cast<double>(i) / path.rate;
    const double height = 7 * t - 10 * t * t;
    if (height < 0.01) continue;
    ASSERT_NEAR(path.positions[i].y - path.positions[0].y, height, 1e-6) << t;
    ASSERT_FALSE(path.moves[i - 1].grounded) << t;
  }
  EXPECT_TRUE(path.moves.front().jumped);
  EXPECT_TRUE(path.moves.back().grounded);
}

TEST_P(Airborne, ACeilingEndsTheRise) {
  Stage stage(GetParam());
  stage.floor().box({-3, 2, -3}, {3, 3, 3}).stand({});
  const Trajectory path = stage.play(0.3, {}, 8);
  EXPECT_NEAR(path.highest(), 0.2, near);
  EXPECT_TRUE(path.moves.back().grounded);
  int bumps = 0;
  for (const CharacterMove3& move : path.moves) bumps += move.bumped_head ? 1 : 0;
  EXPECT_EQ(bumps, 1);
}

TEST_P(Airborne, RepeatedJumpsDoNotClimbASteepSlope) {
  Stage stage(GetParam());
  stage.floor().profile({{0, 0}, {8, 0}, {8, 12}}).stand({-1, 0, 0});
  for (int hop = 0; hop < 15; ++hop) {
    ASSERT_LT(stage.play(0.2, toward(0, 8), 6).highest(), 0.9 + near);
  }
}

TEST_P(Airborne, LedgeCatchActsOnlyIfSetAndMovingTowardTheLedge) {
  for (const double ledge_catch : {0.0, 0.3}) {
    for (const double heading : {0.0, 180.0}) {
      Stage stage(GetParam());
      stage.floor().box({0, 0, -5}, {5, 2, 5}).spawn({-0.27, 1.9, 0}, {.ledge_catch = ledge_catch});
      const bool catches = heading == 0 && ledge_catch > 0;
      EXPECT_NEAR(stage.play(1, toward(heading, 0.5)).end().y, catches ? 2 : 0, near);
    }
  }
}

TEST_P(Airborne, NoFallTunnelsThroughASheet) {
  Stage stage(GetParam());
  stage.sheet({-5, 0, -5}, {-5, 0, 5}, {5, 0, 5}, {5, 0, -5}).spawn({0, 200, 0}, {.gravity = 2e4});
  EXPECT_NEAR(stage.play(0.3).end().y, 0, near);
}

TEST_P(Airborne, TheFallSpeedIsCappedExactly) {
  Stage stage(GetParam());
  stage.spawn({}, {.max_fall_speed = 7});
  EXPECT_NEAR(stage.play(2).end().y, -(7 * 0.35 / 2 + 7 * 1.65), 1e-6);
}

TEST(Velocity, KnockbackAddsToWalkingUntilFrictionEndsIt) {
  Stage stage;
  stage.floor().stand({}, {.ground_friction = 10});
  ASSERT_TRUE(stage.world.add_velocity(stage.hero, {5, 0, 0}));
  const Trajectory path = stage.play(1, toward(90, 2));
  EXPECT_NEAR(path.end().x, 5.0 * 5 / (2 * 10), 1e-9);
  EXPECT_NEAR(path.end().z, 2, 1e-9);
  EXPECT_EQ(path.ticks_in_air(), 0);
}

TEST(Velocity, AWallEndsKnockback) {
  Stage stage;
  stage.floor().box({1, 0, -9}, {2, 9, 9}).stand({});
  ASSERT_TRUE(stage.world.set_velocity(stage.hero, {9, 6, 1}));
  const Vec3 velocity = stage.play(0.25).moves.back().velocity;
  EXPECT_LT(distance(velocity, Vec3{0, 1, 1}), 1e-9);
}

TEST(Velocity, AJumpPadThrowsACharacterAlongAParabola) {
  Stage stage;
  stage.floor().stand({});
  ASSERT_TRUE(stage.world.set_velocity(stage.hero, {3, 10, 0}));
  EXPECT_LT(distance(stage.play(0.5).end(), Vec3{1.5, 2.5, 0}), near);
  int landings = 0;
  for (const CharacterMove3& move : stage.play(1).moves) {
    if (move.landed && ++landings == 1) {
      EXPECT_NEAR(move.landing_speed, 10, 20 * tick + 1e-9);
    }
  }
  EXPECT_EQ(landings, 1);
}

TEST(Velocity, WithoutGravityACharacterRisesAndHovers) {
  Stage stage;
  stage.floor().spawn({}, {.gravity = 0});
  ASSERT_TRUE(stage.world.set_velocity(stage.hero, {0, 2, 0}));
  EXPECT_NEAR(stage.play(1).end().y, 2, 1e-9);
  ASSERT_TRUE(stage.world.set_velocity(stage.hero, {}));
  EXPECT_EQ(stage.play(1).longest_tick(), 0);
  ASSERT_TRUE(stage.world.set_velocity(stage.hero, {0, -3, 0}));
  EXPECT_TRUE(stage.play(1).moves.back().grounded);
}

}  // namespace
}  // namespace surefoot::test
