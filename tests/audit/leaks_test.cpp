#include "audit/yard.hpp"

namespace surefoot::test {
namespace {

class Leaks : public Yard {
 protected:
  // A floor with a round hole, whose sides go `depth` down to a radius of `inner`.
  void floor_with_funnel(Vec2 middle, double outer, double inner, double depth) {
    constexpr int sides = 24;
    floor(0, {square(middle, 2 * outer + 0.2)});
    for (int i = 0; i < sides; ++i) {
      const Vec3 a = forward(360.0 * i / sides), b = forward(360.0 * (i + 1) / sides);
      const Vec3 top = {middle.x, 0, middle.y}, bottom = top - Vec3{0, depth, 0};
      const auto on_square = [&](Vec3 way) {
        return top + way * ((outer + 0.1) / std::max(std::abs(way.x), std::abs(way.z)));
      };
      quad(top + a * outer, on_square(a), on_square(b), top + b * outer);
      quad(bottom + a * inner, top + a * outer, top + b * outer, bottom + b * inner);
    }
  }
};

TEST_P(Leaks, ASealedYardHasNoFindingsAndItsTrueArea) {
  floor(0);
  four_walls();
  expect_sound();
  EXPECT_TRUE(report.findings.empty());
  EXPECT_NEAR(area(), 64, 2);
}

TEST_P(Leaks, AHoleBarelyWiderThanTheCharacterIsALeak) {
  const Vec2 hole = somewhere_near({1, 1}, 1);
  floor(0, {square(hole, 0.61)});
  four_walls();
  expect_faults({{hole.x, 0, hole.y}}, {}, 0.5);
}

TEST_P(Leaks, ARoundHoleIsALeak) {
  const Vec2 hole = somewhere_near({1, 1}, 1);
  floor_with_funnel(hole, 0.31, 0.31, 0.5);
  four_walls();
  expect_faults({{hole.x, 0, hole.y}}, {}, 0.5);
}

TEST_P(Leaks, HolesInACornerAndAtAWallAreLeaks) {
  const double z = random.between(-1, 1);
  floor(0, {{{half - 0.62, half - 0.62}, {half, half}}, {{-half, z}, {0.62 - half, z + 0.62}}});
  four_walls();
  expect_faults({{3.7, 0, 3.7}, {-3.7, 0, z + 0.3}}, {});
}

TEST_P(Leaks, HolesAndSlotsThatAreBarelyNarrowerAreNoLeaks) {
  floor(0, {square(somewhere_near({1, 1}, 1), 0.59), {{-3, 3}, {3, 3.55}}});
  four_walls();
  expect_sound();
}

TEST_P(Leaks, TwoHolesSideBySideAreTwoLeaks) {
  const Vec2 hole = somewhere_near({0, 1}, 0.5);
  floor(0, {square(hole, 1), square(hole + Vec2{1.05, 0}, 1)});
  four_walls();
  expect_faults({{hole.x, 0, hole.y}, {hole.x + 1.05, 0, hole.y}}, {}, 0.75);
}

TEST_P(Leaks, ALargeHoleIsOneLeakThoughACrateStandsAtItsRim) {
  floor(0, {{{-1, -1}, {3, 3}}});
  box({-2, 0, 0}, {-1, 0.9, 1});
  four_walls();
  expect_faults({{1, 0, 1}}, {}, 3);
  EXPECT_NEAR(area(), 48, 2);
}

TEST_P(Leaks, TheDrainOfAFunnelIsALeak) {
  floor_with_funnel({1, 1}, 2, 0.35, 4);
  four_walls();
  expect_faults({{1, 0, 1}}, {}, 2.2);
}

TEST_P(Leaks, AHoleInARampIsALeak) {
  const Vec2 low = somewhere_near({0.5, 0}, 0.4), high = low + Vec2{0.65, 0.65};
  const auto part = [&](Vec2 min, Vec2 max) {
    const auto on = [](double x, double z) { return Vec3{x, 0.7 * (x + 2), z}; };
    quad(on(min.x, min.y), on(min.x, max.y), on(max.x, max.y), on(max.x, min.y));
  };
  floor(0, {}, {{-half, -half}, {-2, half}});
  part({-2, -half}, {low.x, half});
  part({high.x, -half}, {half, half});
  part({low.x, -half}, {high.x, low.y});
  part({low.x, high.y}, {high.x, half});
  four_walls(8);
  expect_faults({{low.x + 0.3, 0.7 * (low.x + 2.3), low.y + 0.3}}, {});
}

TEST_P(Leaks, OtherCharactersFindJustTheHolesThatFitThem) {
  settings.character.radius = random.between(0.15, 0.6);
  settings.character.height = random.between(1.25, 2.2);
  settings.character.step = random.between(0, 0.5);
  settings.character.slope = random.between(20, 80);
  settings.jump = random.between(0, 1.5);
  const double width = 2 * settings.character.radius;
  const Vec2 hole = somewhere_near({2, 1}, 0.5);
  floor(0, {square(hole, 1.03 * width), square({-2, 1}, 0.6 * width)});
  four_walls();
  expect_faults({{hole.x, 0, hole.y}}, {});
}

TEST_P(Leaks, EachGapInAWallIsALeak) {
  const double z = random.between(-3, -1);
  floor(0);
  three_walls();
  wall_across(half, {{z, z + 0.61}, {z + 2.2, z + 3.7}});
  expect_faults({{half, 0, z + 0.3}, {half, 0, z + 3}}, {});
}

TEST_P(Leaks, TheRimOutsideAGapIsShownNearTheGap) {
  const double z = random.between(-3, 2);
  floor(0, {}, square({}, 10));
  three_walls();
  wall_across(half, {{z, z + 0.8}});
  expect_faults({{5, 0, z + 0.4}}, {}, 1.5);
}

TEST_P(Leaks, AGapThatIsTooNarrowIsNoLeak) {
  const double z = random.between(-3, 2);
  floor(0);
  three_walls();
  wall_across(half, {{z, z + 0.59}});
  expect_sound();
}

TEST_P(Leaks, AWindowIsALeak) {
  const double z = random.between(-3, 2);
  floor(0);
  three_walls();
  wall_across(half, {{z, z + 0.7}}, 2.8);
  wall({half, z}, {half, z + 0.7}, 0, 0.9);
  expect_faults({{half, 0.9, z + 0.35}}, {});
}

TEST_P(Leaks, AWallThatCanBeJumpedIsALeak) {
  floor(0);
  three_walls();
  wall({half, -half}, {half, half}, 0, 0.98);
  expect_faults({{half, 1, 0}}, {}, 4.2);
}

// A capsule's rounded foot can stand on an edge that is 0.107 above its lowest point.
TEST_P(Leaks, AWallJustWithinReachIsALeak) {
  floor(0);
  three_walls();
  wall({half, -half}, {half, half}, 0, 1.09);
  expect_faults({{half, 1.09, 0}}, {}, 4.2);
}

TEST_P(Leaks, AWallJustOutOfReachIsNoLeak) {
  floor(0);
  four_walls(1.12);
  expect_sound();
}

TEST_P(Leaks, CatchingLedgesReachesAHigherWall) {
  settings.character.ledge_catch = 0.7;
  floor(0);
  three_walls();
  wall({half, -half}, {half, half}, 0, 1.65);
  expect_faults({{half, 1.65, 0}}, {}, 4.2);
}

TEST_P(Leaks, AJumpFromAStepSomeWayOffClearsThatWall) {
  floor(0);
  three_walls();
  wall({half, -half}, {half, half}, 0, 1.3);
  box({1.5, 0, -0.5}, {2.5, 0.33, 0.5});
  expect_faults({{half, 1.3, 0}}, {}, 4.2);
}

TEST_P(Leaks, TheWholeRimOfOpenTerrainIsALeak) {
  const double phase = random.between(0, 6);
  const auto ground = [&](int x, int z) {
    return Vec3{1.0 * x, 0.9 * std::sin(0.6 * x + phase) * std::cos(0.5 * z), 1.0 * z};
  };
  for (int x = -6; x < 6; ++x) {
    for (int z = -6; z < 6; ++z) {
      quad(ground(x, z), ground(x, z + 1), ground(x + 1, z + 1), ground(x + 1, z));
    }
  }
  settings.start = {0, 2, 0};
  expect_faults({{}}, {}, 9);
  EXPECT_NEAR(area(), 144, 5);
}

TEST_P(Leaks, AHoleUnderAnUpperFloorsOpeningIsStillOneLeak) {
  floor(0, {square({1, 1}, 2)});
  floor(3, {square({1, 1}, 1.5), {{-half, 2.5}, {1, half}}});
  quad({-3, 0, 2.5}, {-3, 0, half}, {1, 3, half}, {1, 3, 2.5});
  four_walls(6);
  expect_faults({{1, 0, 1}}, {}, 1.5);
}

TEST_P(Leaks, AHoleBehindANarrowDoorIsFound) {
  const double z = random.between(-3, 2);
  floor(0, {square({2.5, 0}, 1)});
  four_walls();
  wall_across(0, {{z, z + 0.605}}, 1.85);
  expect_faults({{2.5, 0, 0}}, {});
}

TEST_P(Leaks, AHoleThatCannotBeReachedIsNoLeak) {
  floor(0, {square({2.5, 0}, 1)});
  four_walls();
  wall_across(0, {});
  expect_sound();
  EXPECT_NEAR(area(), 32, 1.5);
  ASSERT_EQ(found(FindingKind::unreachable).size(), 1);
  EXPECT_GT(found(FindingKind::unreachable)[0].position.x, 0);
}

INSTANTIATE_TEST_SUITE_P(, Leaks, testing::Range(0, 3));

}  // namespace
}  // namespace surefoot::test
