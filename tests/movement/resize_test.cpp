// Crouching, resizing and changing `up`.
#include "course.hpp"

namespace surefoot::test {
namespace {

template <class C>
typename C::Def turned(typename C::Def def, double degrees) {
  const Vec2 up = rotation(degrees) * Vec2{0, 1};
  def.up = C::at(up.x, up.y);
  return def;
}

TEST(Resize, SucceedsOnAnySlopeAndKeepsTheGround) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double tangent : {0.0, 0.1, 0.5, 1.1}) {
      for (const bool one_sided : {false, true}) {
        C course = kind.fresh();
        course.add(C::sheet({-20, -20 * tangent}, {20, 20 * tangent}, one_sided));
        const CharacterId hero = course.spawn({0, 1});
        course.play(hero, 40);
        for (int i = 0; i < 24; ++i) {
          typename C::Def def = kind.person();
          const double half_width = i % 3 == 0 ? 0.2 : 0.45;
          C::resize(def, half_width, kind.height() < 1 ? 2 * half_width : i % 2 == 0 ? 1 : 1.9);
          ASSERT_TRUE(course.world.set_settings(hero, def)) << tangent << ' ' << i;
          ASSERT_TRUE(course.move(hero, C::walking(i < 12 ? 0 : 2)).grounded)
              << tangent << ' ' << i;
        }
      }
    }
  });
}

TEST(Resize, StandingUpFailsUnderAnyLowCeiling) {
  for_each_shape([]<class C>(const C& kind) {
    if (kind.height() < 1) return;
    for (const bool one_sided : {false, true}) {
      C course = kind.fresh();
      course.add_floor();
      course.add(C::sheet({3, 1.2}, {1, 1.2}, one_sided));
      course.add(C::sheet({-2, 1.2}, {0.5, 1.2}, true));  // A one-way platform is no ceiling.
      const CharacterId hero = course.spawn({0, 0});
      for (const double height : {1.0, 1.8, 1.0})
        ASSERT_TRUE(course.world.set_height(hero, height));
      course.play(hero, 60, C::walking(2));
      EXPECT_EQ(course.world.set_height(hero, 1.8).error().code, ErrorCode::blocked);
      EXPECT_NEAR(course.feet(hero).x, 2, 1e-9);
      course.play(hero, 60, C::walking(2));
      EXPECT_TRUE(course.world.set_height(hero, 1.8));
    }
  });
}

TEST(Resize, ChangingUpSucceedsOnAnOpenFloorAndStaysAboveTheFloor) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double degrees : {1.0, 10.0, 45.0, 90.0, 135.0, 180.0}) {
      for (const bool one_sided : {false, true}) {
        C course = kind.fresh();
        course.add(C::sheet({-20, 0}, {20, 0}, one_sided));
        const CharacterId hero = course.spawn({0, 0});
        ASSERT_TRUE(course.world.set_settings(hero, turned<C>(kind.person(), degrees))) << degrees;
        const auto body = course.world.body_info(hero).value();
        const Box<C::dimensions> bounds = body.shape.placed(body.pose).bounds();
        const double lowest = std::min(C::side_view(bounds.min).y, C::side_view(bounds.max).y);
        EXPECT_GT(lowest, -1e-4) << degrees;
        EXPECT_LT(lowest, 0.61) << degrees;
        EXPECT_FALSE(course.move(hero).stuck);
      }
    }
  });
}

// In a narrow pit, a character can lean only by rising out of it.
TEST(Resize, ACharacterThatATurnHasLiftedFallsBack) {
  int lifted = 0;
  for_each_shape([&]<class C>(const C& kind) {
    if (kind.height() < 1) return;
    for (int degrees = 10; degrees <= 30; degrees += 2) {
      C course = kind.fresh();
      course.add_floor();
      course.add({-2, 0}, {-0.16, 0.64});
      course.add({0.28, 0}, {0.43, 1.53});
      typename C::Def def = kind.person();
      def.step = 0;
      C::resize(def, 0.155, 1.87);
      const CharacterId hero = course.spawn({0, 0}, def);
      if (!course.world.set_settings(hero, turned<C>(def, -degrees))) continue;
      const auto from = course.state(hero).position;
      lifted += course.feet(hero).y > 0.5 ? 1 : 0;
      EXPECT_LT(distance(course.move(hero, C::walking(-0.8)).position, from), 0.25) << degrees;
    }
  });
  EXPECT_GT(lifted, 0);
}

TEST(Resize, NeverEndsInAWallThatAPlatformIsAboutToCarryItFrom) {
  for_each_shape([]<class C>(C& course) {
    const BodyId platform = course.add({-5, -1}, {0.3, 0});
    course.add({0.31, 0}, {1, 3});
    const CharacterId hero = course.spawn({0, 0});
    typename C::Def wider = course.person();
    C::resize(wider, 0.4, course.height() < 1 ? 0.8 : 1.8);
    course.move_body(platform, {-0.2, 0});
    const double half_width = course.world.set_settings(hero, wider) ? 0.4 : 0.3;
    EXPECT_LT(course.feet(hero).x + half_width, 0.311);
    course.move(hero);
    EXPECT_TRUE(course.world.set_settings(hero, wider));
  });
}

TEST(Resize, SucceedsOnALiftThatHasMovedAlready) {
  for_each_shape([]<class C>(C& course) {
    if (course.height() < 1) return;
    const BodyId lift = course.add({-2, -1}, {2, 0});
    const CharacterId hero = course.spawn({0, 0});
    for (int i = 1; i <= 30; ++i) {
      const Vec2 offset = {i * 0.1, i * 0.2};
      course.move_body(lift, offset);
      ASSERT_TRUE(course.world.set_height(hero, i % 2 == 0 ? 1.8 : 1));
      ASSERT_TRUE(course.move(hero).grounded);
      ASSERT_LT(distance(course.feet(hero), offset), 0.002);
    }
  });
}

TEST(Resize, CrouchingOnASlopeDoesNotCreepDownhill) {
  for_each_shape([]<class C>(C& course) {
    if (course.height() < 1) return;
    course.add(C::prism({{-9, -9}, {9, 9}, {9, -9}}));
    const CharacterId hero = course.spawn({0, 1});
    course.play(hero, 60);
    const Vec2 start = course.feet(hero);
    for (int i = 0; i < 20; ++i) {
      ASSERT_TRUE(course.world.set_height(hero, i % 2 == 0 ? 0.9 : 1.8));
      course.play(hero, 10);
    }
    EXPECT_LT(distance(course.feet(hero), start), 0.002);
  });
}

}  // namespace
}  // namespace surefoot::test
