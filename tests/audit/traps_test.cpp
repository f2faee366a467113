#include "audit/yard.hpp"

namespace surefoot::test {
namespace {

class Traps : public Yard {
 protected:
  void yard_with_pit(Rect rect, double depth) {
    floor(0, {rect});
    pit(rect, depth);
    four_walls();
  }

  // Two turns round a post, from the floor at 0 to one at 4.8.
  void spiral_stairs() {
    for (int i = 0; i < 24; ++i) {
      const Vec3 a = forward(30.0 * i), b = forward(30.0 * (i + 1)), rise = {0, 0.2, 0};
      const Vec3 middle = rise * (i + 1);
      triangle(middle, middle + a * 1.2, middle + b * 1.2);
      quad(middle - rise, middle - rise + a * 1.2, middle + a * 1.2, middle);
    }
    box({-0.15, 0, -0.15}, {0.15, 8, 0.15});
  }
};

TEST_P(Traps, APitJustTooDeepIsATrap) {
  const Vec2 middle = somewhere_near({1, 1}, 1);
  yard_with_pit(square(middle, 2), 1.12);
  expect_faults({}, {{middle.x, -1.12, middle.y}}, 0.6);
  EXPECT_NEAR(area(), 64, 2);
}

TEST_P(Traps, APitThatAJumpLeavesIsNoTrap) {
  yard_with_pit(square(somewhere_near({1, 1}, 1), random.between(0.65, 2)), 1.08);
  expect_sound();
}

TEST_P(Traps, AShaftBarelyWiderThanTheCharacterIsATrap) {
  const Vec2 middle = somewhere_near({1, 1}, 1);
  yard_with_pit(square(middle, 0.62), 3);
  expect_faults({}, {{middle.x, -3, middle.y}}, 0.1);
}

TEST_P(Traps, WithoutAJumpAPitJustDeeperThanAStepIsATrap) {
  settings.jump = 0;
  const Rect deep = square(somewhere_near({2, 2}, 0.3), 1.5), shallow = square({-2, 1}, 1.5);
  floor(0, {deep, shallow});
  pit(deep, 0.37);
  pit(shallow, 0.34);
  four_walls();
  expect_faults({}, {{2, -0.37, 2}});
}

TEST_P(Traps, TwoPitsSideBySideAreTwoTraps) {
  const Rect one = square({0, 1}, 1.5), other = square({2, 1}, 1.5);
  floor(0, {one, other});
  pit(one, 2);
  pit(other, 2);
  four_walls();
  expect_faults({}, {{0, -2, 1}, {2, -2, 1}}, 0.6);
}

TEST_P(Traps, ADeepPitWithOneSmallFootholdIsNoTrap) {
  yard_with_pit({{-1, -1}, {3, 3}}, 2.1);
  const Vec2 post = somewhere_near({1, 1}, 0.5);
  box({post.x, -2.1, post.y}, {post.x + 0.2, -1.05, post.y + 0.2});
  expect_sound();
}

TEST_P(Traps, AOneWayDropIsATrap) {
  yard_with_pit({{0, -half}, {half, half}}, 2);
  expect_faults({}, {{2, -2, 0}});
}

TEST_P(Traps, ADropWithANarrowRampBackIsNoTrap) {
  yard_with_pit({{0, -half}, {half, half}}, 2);
  const double z = random.between(-3, 2);
  quad({0, 0, z}, {0, 0, z + 0.3}, {3, -2, z + 0.3}, {3, -2, z});
  expect_sound();
}

TEST_P(Traps, APitInsideADropIsAnotherTrap) {
  const Rect lower = {{0, -half}, {half, half}}, deep = square({2, 2}, 1.5);
  floor(0, {lower});
  floor(-2, {deep}, lower);
  walls_round(lower, -2, 0);
  floor(-5, {}, deep);
  walls_round(deep, -5, -2);
  four_walls();
  expect_faults({}, {{2, -2, -0.3}, {2, -5, 2}});
}

TEST_P(Traps, ARunningJumpReachesALedgeAcrossATrench) {
  const Rect trench = {{-2, -half}, {1.4, half}};
  floor(0, {trench, square({2.8, 0}, 0.8)});
  pit(trench, 4);
  four_walls();
  expect_faults({{2.8, 0, 0}}, {{-0.3, -4, 0}});
}

TEST_P(Traps, ARunningJumpFailsAtAWiderTrench) {
  const Rect trench = {{-2.5, -half}, {1.9, half}};
  floor(0, {trench, square({3, 0}, 0.8)});
  pit(trench, 4);
  four_walls();
  expect_faults({}, {{-0.3, -4, 0}});
}

TEST_P(Traps, SlenderPostsLeadAcrossAChasm) {
  // From the landing in one corner to the one in the far corner, which has a hole.
  const Rect near = {{-half, -half}, {-2.8, -2.8}}, far = {{2.4, 2.4}, {half, half}};
  floor(0, {}, near);
  floor(0, {square({3.4, 3.4}, 0.7)}, far);
  floor(-4, {square({3.4, 3.4}, 0.7)});
  walls_round(square({3.4, 3.4}, 0.7), -4, 0);
  for (const Vec2 post : {somewhere_near({0.1, -2}, 0.2), somewhere_near({0.4, 1}, 0.2)}) {
    box({post.x, -4, post.y}, {post.x + 0.05, 0, post.y + 0.05});
  }
  walls_round({{-half, -half}, {half, half}}, -4, tall);
  expect_faults({{3.4, 0, 3.4}}, {{0, -4, 0}});
}

TEST_P(Traps, ALongSteepDitchIsATrap) {
  floor(0, {{{0, -half}, {2, half}}});
  quad({0, 0, -half}, {0, 0, half}, {1, -3.5, half}, {1, -3, -half});
  quad({2, 0, -half}, {1, -3, -half}, {1, -3.5, half}, {2, 0, half});
  walls_round({{-half, -half}, {half, half}}, -4, tall);
  expect_faults({}, {{1, -2.5, 0}}, 1.5);
}

TEST_P(Traps, ANarrowWindingPassageLeadsBothWays) {
  floor(0);
  four_walls();
  const double z = random.between(-3, -1);
  box({-1, 0, -half}, {1.5, tall, z});
  box({-1, 0, z + 0.61}, {0, tall, half});
  box({0.61, 0, z}, {1.5, tall, 2});
  box({0, 0, 2.61}, {1.5, tall, half});
  expect_sound();
  EXPECT_GT(area(), 44);
}

TEST_P(Traps, AFunnelTooSteepToStandInIsATrap) {
  const Vec2 middle = somewhere_near({1, 1}, 0.5);
  const Rect top = square(middle, 3);
  const Vec3 tip = {middle.x, -4, middle.y};
  const std::array<Vec3, 4> rim = {{{top.min.x, 0, top.min.y},
                                    {top.min.x, 0, top.max.y},
                                    {top.max.x, 0, top.max.y},
                                    {top.max.x, 0, top.min.y}}};
  for (std::size_t i = 0; i < 4; ++i) triangle(rim[i], rim[(i + 1) % 4], tip);
  floor(0, {top});
  four_walls();
  expect_faults({}, {tip});
}

TEST_P(Traps, SpiralStairsJoinTwoFloors) {
  floor(0);
  floor(4.8, {square({}, 2.4)});
  spiral_stairs();
  four_walls(9);
  expect_sound();
  EXPECT_NEAR(area(), 64 + 58.2 + 6, 6);
  EXPECT_TRUE(found(FindingKind::unreachable).empty());
}

TEST_P(Traps, ACellarWithoutStairsIsATrap) {
  floor(0, {square(somewhere_near({1, 1}, 1), 0.7)});
  floor(-3);
  walls_round({{-half, -half}, {half, half}}, -3, tall);
  expect_faults({}, {{0, -3, 0}});
  EXPECT_NEAR(area(), 127.5, 4);
}

TEST_P(Traps, ClutterOnASoundFloorIsNoTrap) {
  floor(0);
  four_walls(8);
  for (int i = 0; i < 12; ++i) {
    const Vec2 at = somewhere_near({0.5, 0.5}, 2.5);
    box({at.x, 0, at.y},
        {at.x + random.between(0.1, 1), random.between(0.1, 1.15), at.y + random.between(0.1, 1)});
  }
  expect_sound();
}

INSTANTIATE_TEST_SUITE_P(, Traps, testing::Range(0, 3));

}  // namespace
}  // namespace surefoot::test
