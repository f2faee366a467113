// Velocity that the game reads and writes.
#include "course.hpp"

namespace surefoot::test {
namespace {

const Feel feels[] = {
    {}, {.acceleration = 20, .air_control = 0.5, .jump_cut = 0.5}, {.sine_jump_time = 0.3}};

TEST(Velocity, WritingBackWhatWasReadChangesNothing) {
  for_each_shape([]<class C>(const C& kind) {
    for (const Feel& feel : feels) {
      C courses[] = {kind.fresh(), kind.fresh()};
      typename C::Def def = kind.person();
      def.feel = feel;
      BodyId deck;
      CharacterId hero;
      for (C& course : courses) {
        course.add({-99, -9}, {99, -8});
        course.add(C::prism({{0, -8}, {19, -8}, {12, 2}}));
        deck = course.add({-2, -1}, {2, 0});
        hero = course.spawn({0, 0}, def);
      }
      for (int i = 1; i <= 240; ++i) {
        typename C::Input input = C::walking(i < 150 ? 4 : -2);
        input.jump_height = i == 20 ? 1.5 : 0;
        input.jump_held = i < 30;
        for (C& course : courses) {
          course.move_body(deck, {i * tick, i * tick / 2});
          if (i == 60) course.world.add_velocity(hero, C::at(3, 2));
        }
        ASSERT_TRUE(courses[1].world.set_velocity(hero, courses[1].state(hero).velocity));
        ASSERT_TRUE(fields_of(courses[0].move(hero, input)) ==
                    fields_of(courses[1].move(hero, input)))
            << i;
      }
      EXPECT_GT(courses[0].feet(hero).x, 3);
    }
  });
}

TEST(Velocity, CharactersThatABodyPushesInARowReportItsSpeed) {
  for_each_shape([]<class C>(const C& kind) {
    for (int variant = 0; variant < 4; ++variant) {
      const bool front_moves_first = variant % 2 == 1;
      const bool writes_back = variant >= 2;
      C course = kind.fresh();
      course.add_floor();
      const BodyId pusher = course.add({-2, 0}, {-0.4, 3});
      CharacterId row[] = {course.spawn({0, 0}), course.spawn({0.7, 0}), course.spawn({1.4, 0})};
      if (front_moves_first) std::swap(row[0], row[2]);
      for (int i = 1; i <= 70; ++i) {
        course.move_body(pusher, {2 * std::min(i, 60) * tick, 0});
        for (const CharacterId id : row) {
          if (writes_back) course.world.set_velocity(id, course.state(id).velocity);
          const auto move = course.move(id);
          const double speed = move.velocity.x + move.frame_velocity.x;
          if (i > 20 && (i <= 60 || i > 62)) {
            ASSERT_NEAR(speed, i <= 60 ? 2 : 0, 0.05) << i << ' ' << variant;
          }
        }
      }
      EXPECT_NEAR(course.feet(row[1]).x, 2.5, 0.01);
    }
  });
}

TEST(Velocity, ARiderThatAWallHoldsBackReportsThatItStandsStill) {
  for_each_shape([]<class C>(C& course) {
    const BodyId deck = course.add({-9, -1}, {9, 0});
    course.add({0.5, 0.1}, {1, 3});
    const CharacterId hero = course.spawn({0, 0});
    for (int i = 1; i <= 30; ++i) {
      course.move_body(deck, {2 * i * tick, 0});
      const double before = course.feet(hero).x;
      const auto move = course.move(hero);
      ASSERT_NEAR(move.velocity.x + move.frame_velocity.x, (course.feet(hero).x - before) / tick,
                  1e-4)
          << i;
    }
    EXPECT_NEAR(course.feet(hero).x, 0.2, near);
  });
}

TEST(Velocity, ChangingOneAxisKeepsTheOthers) {
  for_each_shape([]<class C>(const C& kind) {
    for (const Feel& feel : feels) {
      C course = kind.fresh();
      course.add_floor();
      typename C::Def def = kind.person();
      def.feel = feel;
      const CharacterId hero = course.spawn({0, 0}, def);
      const Vec2 running = C::side_view(course.play(hero, 60, C::walking(6)).velocity);
      ASSERT_TRUE(course.world.set_velocity(hero, C::at(running.x, 7)));
      const Vec2 rising = C::side_view(course.play(hero, 6, C::walking(6)).velocity);
      EXPECT_LT(distance(rising, Vec2{6, 5}), 1e-9);
      ASSERT_TRUE(course.world.set_velocity(hero, C::at(9, rising.y)));
      EXPECT_LT(distance(C::side_view(course.play(hero, 6).velocity), Vec2{9, 3}), 1e-9);
    }
  });
}

TEST(Velocity, FiniteAccelerationSteersAGivenVelocityBackInTheAir) {
  for_each_shape([]<class C>(C& course) {
    typename C::Def def = course.person();
    def.feel.acceleration = 10;
    const CharacterId hero = course.spawn({0, 0}, def);
    ASSERT_TRUE(course.world.set_velocity(hero, C::at(-8, 0)));
    EXPECT_NEAR(course.play(hero, 30, C::walking(3)).velocity.x, -3, 1e-9);
    EXPECT_NEAR(course.play(hero, 60, C::walking(3)).velocity.x, 3, 1e-9);
  });
}

TEST(Velocity, KnockbackAndJumpPadsWorkWithTheDefaultFeel) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    const CharacterId hero = course.spawn({0, 0});
    ASSERT_TRUE(course.world.add_velocity(hero, C::at(6, 0)));
    course.play(hero, 60);
    EXPECT_NEAR(course.feet(hero).x, 0.6, 1e-9);  // v² / 2 over the ground's friction of 30.
    ASSERT_TRUE(course.world.set_velocity(hero, C::at(3, 10)));
    course.play(hero, 30);
    EXPECT_LT(distance(course.feet(hero), Vec2{2.1, 2.5}), 0.002);
  });
}

TEST(Velocity, TheReportedVelocityOfASlideMatchesTheMotion) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    course.add(C::prism({{0, 0}, {10, 0}, {10, 15}}));
    const CharacterId hero = course.spawn({6, 10});
    Vec2 before = C::side_view(course.play(hero, 30).velocity);
    for (int i = 0; i < 200; ++i) {
      const Vec2 start = course.feet(hero);
      const auto move = course.move(hero);
      if (move.landed) {
        EXPECT_NEAR(move.landing_speed, -before.y, 20 * tick);
        return;
      }
      const Vec2 after = C::side_view(move.velocity);
      ASSERT_LT(distance((course.feet(hero) - start) / tick, (before + after) / 2), 0.01) << i;
      ASSERT_LT(after.x, 0);
      before = after;
    }
    FAIL() << "the character never landed";
  });
}

TEST(Velocity, KnockbackThatCancelledATakeoffDoesNotComeBackOnLanding) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    typename C::Def def = course.person();
    def.feel.air_control = 0;
    const CharacterId id = course.spawn({0, 0}, def);
    course.move(id, {.velocity = C::at(5, 0), .jump = 5});
    EXPECT_NEAR(course.state(id).velocity.x, 5, 1e-9);
    course.world.add_velocity(id, C::at(-5, 0));
    const double x = course.feet(id).x;
    EXPECT_TRUE(course.play(id, 60).grounded);
    EXPECT_NEAR(course.feet(id).x, x, 1e-6);
  });
}

}  // namespace
}  // namespace surefoot::test
