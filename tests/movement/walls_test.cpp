// Walls, corners, gaps and ceilings.
#include "stage.hpp"

namespace surefoot::test {
namespace {

constexpr double radius = 0.3;
constexpr double still = 1e-5;

class Walls : public testing::TestWithParam<Variant> {};
INSTANTIATE_TEST_SUITE_P(, Walls, testing::ValuesIn(capsule_variants()),
                         testing::PrintToStringParamName());

TEST_P(Walls, SeamsInAFloorDoNotSlowOrLiftACharacter) {
  Stage stage(GetParam());
  for (int x = -1; x < 6; ++x) {
    for (int z = -1; z < 4; ++z) stage.box({x + 0.0, -1, z + 0.0}, {x + 1.0, 0, z + 1.0});
  }
  stage.stand({});
  const Trajectory path = stage.play(1, toward(33, 4));
  EXPECT_LT(path.speed_error(0, toward(33, 4).x), 1e-6);
  EXPECT_EQ(path.ticks_in_air(), 0);
  EXPECT_NEAR(path.highest(), path.end().y, 1e-4);
}

TEST_P(Walls, AWallRemovesOnlyTheVelocityIntoTheWall) {
  for (const double angle : {2.0, 20.0, 75.0, 88.0}) {
    SCOPED_TRACE(angle);
    Stage stage(GetParam());
    stage.floor();
    for (int x = -1; x < 9; ++x) {
      for (int y = 0; y < 3; ++y) stage.box({x + 0.0, y + 0.0, 0}, {x + 1.0, y + 1.0, 1});
    }
    stage.stand({0, 0, -0.4});
    const Trajectory path = stage.play(2, toward(angle, 4));
    EXPECT_LT(path.speed_error(0, toward(angle, 4).x), 0.005);
    EXPECT_NEAR(path.end().z, -radius, near);
  }
}

TEST_P(Walls, ACharacterRestsInAnyCornerAndCanLeave) {
  for (const double angle : {6.0, 30.0, 90.0, 120.0, 170.0}) {
    SCOPED_TRACE(angle);
    const Vec3 side = toward(angle / 2, 12);
    const double rest = radius * 12 / side.z;
    Stage stage(GetParam());
    stage.floor();
    for (const double s : {1.0, -1.0})
      stage.wall({{0, 0}, {-side.x, s * side.z}, {1, s * side.z}, {1, 0}});
    stage.stand({-rest - 1, 0, 0});
    stage.play(2, toward(2, 4));
    const Trajectory resting = stage.play(0.5, toward(2, 4));
    EXPECT_LT(resting.longest_tick(), still);
    EXPECT_NEAR(-resting.end().x, rest, rest * 0.004);
    EXPECT_LT(stage.play(0.2, toward(180, 2)).speed_error(0, -2), 1e-6);
  }
}

TEST_P(Walls, ASlopingCeilingStopsACharacterWithoutJitter) {
  for (const double angle : {5.0, 40.0}) {
    SCOPED_TRACE(angle);
    const double run = 2 / tan_degrees(angle);
    Stage stage(GetParam());
    stage.floor().profile({{0, 2}, {run, 0}, {run, 2}}).stand({-1, 0, 0});
    stage.play(1.5, toward(0, 4));
    const Trajectory resting = stage.play(0.5, toward(0, 4));
    EXPECT_LT(resting.longest_tick(), still);
    EXPECT_EQ(resting.ticks_in_air(), 0);
    EXPECT_LT(stage.play(0.2, toward(180, 2)).speed_error(0, -2), 1e-6);
  }
}

TEST_P(Walls, ADoorwayPassesWhatFitsExactlyAndNothingWider) {
  for (const double width : {0.59, 0.6, 0.601, 0.68}) {
    for (const double aside : {0.0, 0.1}) {
      SCOPED_TRACE(testing::Message() << width << " wide, " << aside << " aside");
      Stage stage(GetParam());
      stage.floor().box({0, 0, width / 2}, {1, 3, 5}).box({0, 0, -5}, {1, 3, -width / 2});
      stage.stand({-1, 0, aside});
      const double reached = stage.play(1.5, toward(0, 3)).end().x;
      if (width >= 2 * radius) {
        EXPECT_GT(reached, 2.5);
      } else {
        EXPECT_LT(reached, 0);
        EXPECT_LT(stage.play(0.5, toward(0, 3)).longest_tick(), still);
      }
    }
  }
}

TEST_P(Walls, NoSpeedTunnelsThroughASheet) {
  for (const double speed : {40.0, 4000.0, 1e7}) {
    Stage stage(GetParam());
    stage.floor().sheet({5, 0, -9}, {5, 0, 9}, {5, 4, 9}, {5, 4, -9}).stand({});
    EXPECT_NEAR(stage.play(0.2, toward(0, speed)).end().x, 5 - radius, near) << speed;
  }
}

TEST_P(Walls, DepenetrationTakesTheShortestPath) {
  for (const double sunk : {0.001, 0.15, 0.45}) {
    SCOPED_TRACE(sunk);
    Stage stage(GetParam());
    stage.box({-4, -2, -4}, {4, 0, 0.0}).box({-4, -2, 0}, {4, 0, 4}).box({0, 0, -4}, {1, 4, 4});
    stage.spawn({-0.2, -sunk, 0});
    const Trajectory path = stage.play(0.3);
    EXPECT_LT(distance(path.positions[1], Vec3{-radius, 0, 0}), 2 * near);
    EXPECT_LT(path.highest(), near);
    EXPECT_TRUE(path.moves.back().grounded);
  }
}

TEST_P(Walls, StuckIsReportedWhenDepenetrationFails) {
  Stage stage(GetParam());
  stage.floor().box({-30, 1.5, -30}, {30, 30, 30}).box({-30, -30, -30}, {30, -1, 30}).spawn({});
  const Trajectory path = stage.play(0.1, toward(0, 4));
  EXPECT_TRUE(path.moves.back().stuck);
  EXPECT_EQ(path.longest_tick(), 0);
}

}  // namespace
}  // namespace surefoot::test
