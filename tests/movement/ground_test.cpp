// Steps and slopes.
#include <numbers>

#include "stage.hpp"

namespace surefoot::test {
namespace {

std::vector<Variant> variants() {
  std::vector<Variant> all = capsule_variants();
  all.push_back({.name = "box", .shape = CharacterShape3::box});
  all.push_back(
      {.name = "box_on_solids", .rate = 30, .as_solids = true, .shape = CharacterShape3::box});
  all.push_back({.name = "ellipsoid", .shape = CharacterShape3::ellipsoid});
  return all;
}

class Ground : public testing::TestWithParam<Variant> {};
INSTANTIATE_TEST_SUITE_P(, Ground, testing::ValuesIn(variants()),
                         testing::PrintToStringParamName());

struct Staircase {
  double rise, run, speed, angle;
};

constexpr Staircase staircases[] = {{0.18, 0.28, 4, 0},  {0.18, 0.28, 0.4, 0}, {0.18, 0.28, 30, 10},
                                    {0.18, 0.28, 4, 80}, {0.35, 0.35, 6, 45},  {0.3, 0.2, 3, 0},
                                    {0.05, 0.06, 8, 20}};

TEST_P(Ground, StairsAreClimbedAndDescendedAtFullSpeed) {
  for (const auto [rise, run, speed, angle] : staircases) {
    SCOPED_TRACE(testing::Message() << rise << " by " << run << " at " << speed << ", " << angle);
    Stage stage(GetParam());
    stage.floor().stairs(rise, run, 4).stand({-0.5, 0, -10});
    const Vec3 velocity = toward(angle, speed);
    const double seconds = (4 * run + 1) / velocity.x + 0.025;
    const Trajectory up = stage.play(seconds, velocity);
    EXPECT_NEAR(up.end().y, 4 * rise, near);
    EXPECT_EQ(up.ticks_in_air(), 0);
    EXPECT_LT(up.speed_error(0, velocity.x), 1e-4);
    const Trajectory down = stage.play(seconds, -velocity);
    EXPECT_NEAR(down.end().y, 0, near);
    EXPECT_EQ(down.ticks_in_air(), 0);
    EXPECT_LT(down.speed_error(0, -velocity.x), 1e-4);
  }
}

TEST_P(Ground, TheStepLimitHoldsUpAndDown) {
  for (const double step : {0.05, 0.15, 0.35, 0.6}) {
    for (const double excess : {0.0, 0.01}) {
      for (const Vec3 velocity : {toward(0, 0.6), toward(60, 4), toward(0, 12)}) {
        SCOPED_TRACE(testing::Message() << step << " + " << excess << " at " << velocity.x);
        Stage up(GetParam());
        up.floor().box({0, 0, -25}, {25, step + excess, 25}).stand({-0.5, 0, 0}, {.step = step});
        const Trajectory climb = up.play(1.2 / velocity.x, velocity);
        EXPECT_NEAR(climb.highest(), excess > 0 ? 0 : step, near);
        EXPECT_EQ(climb.ticks_in_air(), 0);

        if (step < 0.3) continue;  // A round foot rolls down a lower ledge as it would a slope.
        Stage down(GetParam());
        down.floor().box({0, 0, -25}, {25, step + excess, 25});
        down.stand({0.5, step + excess, 0}, {.step = step});
        EXPECT_EQ(down.play(1.2 / velocity.x, -velocity).ticks_in_air() > 0, excess > 0);
      }
    }
  }
}

TEST_P(Ground, AnyLowObstacleIsAStep) {
  using Build = void (*)(Stage&);
  const Build obstacles[] = {
      [](Stage& s) { s.profile({{0, 0}, {1, 0}, {0.85, 0.3}, {0.15, 0.3}}); },  // Bevelled.
      [](Stage& s) { s.profile({{0, 0}, {0.3, 0}, {0.15, 0.3}}); },             // A ridge.
      [](Stage& s) { s.sheet({0, 0, -9}, {0, 0, 9}, {0, 0.33, 9}, {0, 0.33, -9}); },
      [](Stage& s) { s.sheet({0, 0.33, -9}, {0, 0.33, 9}, {1, 0.33, 9}, {1, 0.33, -9}); },
      [](Stage& s) { s.box({0, 0, -9}, {1, 0.1, 9}).box({0, 2, -9}, {1, 3, 9}); },  // A lintel.
  };
  for (std::size_t i = 0; i < std::size(obstacles); ++i) {
    for (const double speed : {0.5, 6.0}) {
      SCOPED_TRACE(testing::Message() << "obstacle " << i << " at " << speed);
      Stage stage(GetParam());
      obstacles[i](stage.floor());
      stage.stand({-0.5, 0, 0});
      const Trajectory path = stage.play(2.1 / speed, toward(0, speed));
      EXPECT_LT(path.speed_error(0, speed), 1e-4);
      EXPECT_EQ(path.ticks_in_air(), 0);
      EXPECT_NEAR(path.end().y, 0, near);
    }
  }
}

TEST_P(Ground, AStepWithoutHeadroomIsAWall) {
  Stage stage(GetParam());
  stage.floor().box({-3, 2, -3}, {4, 2.5, 3}).box({1, 0, -3}, {3, 0.25, 3}).stand({});
  stage.play(1, toward(0, 4));
  const Trajectory resting = stage.play(0.5, toward(0, 4));
  EXPECT_LT(resting.end().x, 1);
  EXPECT_LT(resting.longest_tick(), 1e-5);
  EXPECT_EQ(resting.ticks_in_air(), 0);
}

TEST_P(Ground, AWalkableHillChangesNeitherHeadingNorSpeed) {
  for (const double step : {0.0, 0.35}) {
    for (const Vec3 velocity : {toward(0, 1), toward(45, 4), toward(0, 40)}) {
      SCOPED_TRACE(testing::Message() << "step " << step << " at " << velocity.x);
      const double run = 1 / tan_degrees(50);
      Stage stage(GetParam());
      stage.floor().profile({{0, 0}, {2 * run, 0}, {run, 1}}).stand({-0.5, 0, 0}, {.step = step});
      const Trajectory path = stage.play((2 * run + 1) / velocity.x + 0.025, velocity);
      EXPECT_LT(path.speed_error(0, velocity.x), 1e-4);
      EXPECT_EQ(path.ticks_in_air(), 0);
      EXPECT_NEAR(path.end().y, 0, near);
    }
  }
}

TEST_P(Ground, ASteeperFaceIsAWall) {
  for (const double angle : {50.5, 60.0, 85.0}) {
    for (const Vec3 velocity : {toward(0, 0.4), toward(60, 4), toward(0, 12)}) {
      SCOPED_TRACE(testing::Message() << angle << " at " << velocity.x);
      const double run = 2 / tan_degrees(angle);
      Stage stage(GetParam());
      stage.floor().profile({{0, 0}, {run, 0}, {run, 2}}).stand({-0.4, 0, 0});
      const Trajectory path = stage.play(1.5, velocity);
      EXPECT_LT(path.highest(), near);
      EXPECT_EQ(path.ticks_in_air(), 0);
      EXPECT_NEAR(path.end().z, velocity.z * 1.5, 1e-3);
    }
  }
}

TEST_P(Ground, AnIdleCharacterStaysPut) {
  Stage slope(GetParam());
  slope.floor().profile({{0, 0}, {2, 0}, {2, 2}}).stand({1, 1.31, 0});
  EXPECT_EQ(slope.play(1).longest_tick(), 0);

  Stage edge(GetParam());
  edge.floor().stairs(0.3, 0.3, 3).stand({-0.5, 0, 0});
  edge.play(0.7, toward(0, 0.5));
  const Trajectory idle = edge.play(1);
  EXPECT_GT(idle.end().y, 0.05);
  EXPECT_EQ(idle.longest_tick(), 0);
  EXPECT_EQ(idle.ticks_in_air(), 0);
}

TEST_P(Ground, ACharacterSlidesDownASteepFaceAndStandsInATrough) {
  const double run = 3 / tan_degrees(60);
  Stage stage(GetParam());
  stage.profile({{0, 0}, {run, 0}, {run, 3}}).profile({{0, 0}, {-run, 0}, {-run, 3}});
  stage.spawn({1, 2.5, 0});
  EXPECT_NEAR(stage.play(1.5).end().x, 0, near);
  const Trajectory idle = stage.play(0.5);
  EXPECT_EQ(idle.longest_tick(), 0);
  EXPECT_EQ(idle.ticks_in_air(), 0);
  const Trajectory along = stage.play(1, toward(90, 2));
  EXPECT_LT(along.speed_error(2, 2), 1e-4);
  EXPECT_EQ(along.ticks_in_air(), 0);
}

TEST_P(Ground, TheCornerOfASteepPitIsNotGround) {
  for (const double x : {-1.2, -1.153, -1.1, -1.0}) {
    Stage stage(GetParam());
    stage.box({-4, -1, -4}, {4, 0, -1.5})
        .sheet({-1.5, 0, -1.5}, {1.5, 0, -1.5}, {0, -4, 0}, {0, -4, 0})
        .sheet({-1.5, 0, 1.5}, {-1.5, 0, -1.5}, {0, -4, 0}, {0, -4, 0})
        .stand({x, 0, -2});
    stage.play(0.26, toward(90, 4));
    // Out of the corner, along one face and then the other.
    for (const double degrees : {-10, 100, -10, 100}) {
      const Trajectory path = stage.play(0.07, toward(degrees, 4));
      for (std::size_t i = 0; i < path.moves.size(); ++i) {
        EXPECT_FALSE(path.moves[i].grounded && path.positions[i].y < -0.7) << x;
      }
    }
  }
}

TEST_P(Ground, ACharacterStaysOnARampBesideALeaningWall) {
  Stage stage(GetParam());
  stage.profile({{-9, 0}, {9, 0}, {-9, 9}}).sheet({-9, 0, 0}, {9, 0, 0}, {9, 9, 4}, {-9, 9, 4});
  stage.stand({-6, 7.7, 2.5});
  EXPECT_EQ(stage.play(2, toward(30, 4)).ticks_in_air(), 0);
  EXPECT_EQ(stage.play(1, toward(150, 4)).ticks_in_air(), 0);
}

// The ramp's side slopes backward, so sliding down the side takes the character against its input.
TEST_P(Ground, ACharacterWalksOffTheSideOfASteepRampWithoutHanging) {
  const Vec3 foot = {0, 0, 0};
  const Vec3 head = {20, 20 * tan_degrees(40), 0};
  const Vec3 across = {0, 0, -2};
  const Vec3 down = {0, -10, 10 / tan_degrees(55)};
  for (const double degrees : {5, 10, 20}) {
    for (const double speed : {1.5, 5.0}) {
      Stage stage(GetParam());
      stage.sheet(foot, head, head + across, foot + across)
          .sheet(foot, foot + down, head + down, head)
          .stand({4, 4.3 * tan_degrees(40), -0.1});
      const Trajectory path = stage.play(15 / speed, toward(degrees, speed));
      EXPECT_FALSE(path.moves.back().grounded) << degrees << " " << speed;
    }
  }
}

TEST_P(Ground, ACharacterSlidesAlongALeaningWallTwoDegreesOffHeadOn) {
  Stage stage(GetParam());
  stage.floor().profile({{1, 0}, {3, 0}, {3, 5}}).stand({0, 0, 0});
  stage.play(1, toward(0, 4));
  EXPECT_NEAR(stage.play(2, toward(2, 4)).end().z, 8 * std::sin(2 * std::numbers::pi / 180), 0.01);
}

}  // namespace
}  // namespace surefoot::test
