// The rims and seams of one-sided faces.
#include "course.hpp"

namespace surefoot::test {
namespace {

// A wall at x = 0 that faces +X, in two panels that meet at the height `seam`.
template <class C>
void add_panels(C& course, double seam) {
  course.add_floor();
  course.add(C::sheet({0, 9}, {0, seam}, true));
  course.add(C::sheet({0, seam}, {0, 0}, true));
}

TEST(OneSided, ACharacterThatIsHalfThroughAWallFallsPastItsSeams) {
  for_each_shape([]<class C>(C& course) {
    add_panels(course, 2);
    const CharacterId hero = course.spawn({-0.5, 4});
    course.play(hero, 6, C::walking(6));
    course.play(hero, 60);
    EXPECT_LT(distance(course.feet(hero), {0.1, 0}), 0.002);
    course.play(hero, 30, C::walking(3));
    course.play(hero, 60, C::walking(-3));
    EXPECT_NEAR(course.feet(hero).x, C::radius, 0.002);
  });
}

TEST(OneSided, ACharacterThatIsHalfThroughAWallGrowsPastItsSeams) {
  for_each_shape([]<class C>(C& course) {
    if (course.height() < 1) return;
    add_panels(course, 1.2);
    const CharacterId hero = course.spawn({-0.5, 0});
    ASSERT_TRUE(course.world.set_height(hero, 1));
    course.play(hero, 6, C::walking(6));
    EXPECT_TRUE(course.world.set_height(hero, 1.8));
    EXPECT_LT(distance(course.feet(hero), {0.1, 0}), 0.002);
  });
}

// The face slopes back under the platform, so whoever drops onto it slides against its input.
TEST(OneSided, ASteepFaceBeyondARimHoldsNobodyBeforeItIsReached) {
  for_each_shape([]<class C>(const C& kind) {
    for (int i = 0; i < 60; ++i) {
      C course = kind.fresh();
      course.add_floor();
      course.add(C::sheet({-3, 0.3}, {0, 0.3}, true));
      const double foot = 0.2 + 0.008 * i;
      const auto face = C::sheet({foot, 0}, {foot + 1.4, 2}, true);
      course.add(face);
      const CharacterId hero = course.spawn({-1, 0.3});
      course.play(hero, 90, C::walking(2 + 3 * (i % 3)));
      const auto body = course.world.body_info(hero).value();
      ASSERT_LT(closest_points(body.shape.placed(body.pose), face)->distance, 0.02) << i;
    }
  });
}

TEST(OneSided, ACharacterThatIsPlacedOnAFloorStaysUnderAPlatform) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double tilt : {0.0, 0.05, 0.2}) {
      for (const double height : {0.45, 0.8, 1.0}) {
        C course = kind.fresh();
        course.add_floor();
        course.add(C::sheet({-2, height - 2 * tilt}, {2, height + 2 * tilt}, true));
        const CharacterId hero = course.spawn({0, 0});
        EXPECT_TRUE(course.play(hero, 10).grounded);
        EXPECT_LT(length(course.feet(hero)), 0.002) << tilt << " " << height;
      }
    }
  });
}

TEST(OneSided, ACharacterThatIsPlacedWithItsFeetInAPlatformIsLiftedOntoIt) {
  for_each_shape([]<class C>(const C& kind) {
    for (const bool has_floor : {false, true}) {
      C course = kind.fresh();
      if (has_floor) course.add_floor();
      course.add(C::sheet({-2, 0.2}, {2, 0.2}, true));
      const CharacterId hero = course.spawn({0, 0});
      course.play(hero, 10);
      EXPECT_NEAR(course.feet(hero).y, 0.2, 0.002);
    }
  });
}

}  // namespace
}  // namespace surefoot::test
