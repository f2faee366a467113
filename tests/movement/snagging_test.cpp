// A character must not snag on one-way platforms, flush walls, edges or its own `nudge`.
#include "course.hpp"

namespace surefoot::test {
namespace {

TEST(Snagging, NoneOnAOneWayPlatformAtAnyTilt) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double tangent : {0.0, 0.02, 0.3, 1.0, 2.0, 8.0}) {
      for (const double low_end : {0.6, 1.0, 1.7}) {
        for (const double direction : {1.0, -1.0}) {
          C course = kind.fresh();
          course.add_floor();
          course.add(C::sheet({0, low_end}, {2, low_end + 2 * tangent}, true));
          const CharacterId hero = course.spawn({1 - 3 * direction, 0});
          course.play(hero, 90, C::walking(4 * direction));
          EXPECT_NEAR(course.feet(hero).x, 1 + 3 * direction, 1e-6)
              << tangent << ' ' << low_end << ' ' << direction;
        }
      }
    }
  });
}

TEST(Snagging, AHeadPassesAOneWayPlatformAndTheFeetLandOnIt) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double tangent : {0.0, 0.3, 1.0}) {
      C course = kind.fresh();
      course.add_floor();
      const BodyId shelf = course.add(C::sheet({-1, 3 - tangent}, {1, 3 + tangent}, true));
      const CharacterId hero = course.spawn({0, 0});
      for (int i = 0; i < 90; ++i)
        ASSERT_FALSE(course.move(hero, {.jump_height = i == 0 ? 4.0 : 0}).bumped_head);
      EXPECT_EQ(course.state(hero).ground.body, shelf);
      course.move(hero, {.drop_through = true});
      course.play(hero, 60);
      EXPECT_NEAR(course.feet(hero).y, 0, 0.002);
    }
  });
}

TEST(Snagging, NoneAfterStartingFlushWithAWall) {
  for (const CharacterShape2 shape : {CharacterShape2::box, CharacterShape2::circle}) {
    double ends[2] = {};
    for (int off = 0; off < 2; ++off) {
      World2 world;
      const Vec2 chamfer[] = {{0, 0}, {10, 0}, {10, -10}};
      world.add(Box2{{-10, 0}, {10, 1}}).value();
      world.add(make_polygon(chamfer).value()).value();
      const CharacterId hero = *world.add_character(
          {.position = {-2.5, -0.5 - off * 0.001}, .size = {1, 1}, .shape = shape});
      for (int i = 0; i < 120; ++i)
        ends[off] = world.move(hero, {.velocity = {4, 0}}, tick)->position.x;
    }
    EXPECT_GT(ends[0], 2);
    EXPECT_NEAR(ends[0], ends[1], 0.01);
  }
}

TEST(Snagging, NoneFromANudgeUnderACeilingsCorner) {
  for (int shape = 0; shape < 3; ++shape) {
    for (int start = 0; start < 20; ++start) {
      Course<2> course(shape);
      course.add_floor();
      course.add({1, 2.5}, {9, 3.5});
      CharacterDef2 def = course.person();
      def.nudge = 0.25;
      const CharacterId hero = course.spawn({start * 0.05, 0}, def);
      for (int i = 0; i < 90; ++i) {
        const double before = course.feet(hero).y;
        const auto move = course.move(hero, {.velocity = {2, 0}, .jump_height = i == 0 ? 3.0 : 0});
        ASSERT_TRUE(move.velocity.y > -1 || course.feet(hero).y > before) << shape << ' ' << start;
      }
      EXPECT_TRUE(course.state(hero).grounded);
    }
  }
}

TEST(Snagging, NoneOnAnEdgeAfterMomentumOvershotALedge) {
  for_each_shape([]<class C>(C& course) {
    course.add({-99, -9}, {99, -8});
    course.add({-9, -0.1}, {0, 0});
    course.add({0.75, -1.1}, {9, -1});
    typename C::Def def = course.person();
    def.feel.acceleration = 30;
    const CharacterId id = course.spawn({-4, 0}, def);
    while (course.feet(id).x < -0.1) course.move(id, C::walking(7.5));
    course.play(id, 240, C::walking(-1));
    EXPECT_LT(course.feet(id).y, -7.9);
  });
}

TEST(Snagging, ABoxCanCreepAwayFromASteepFace) {
  Course<2> course(static_cast<int>(CharacterShape2::box));
  course.add_floor();
  course.add(Course<2>::prism({{0, 0}, {1, 0}, {0.2, 1}}));
  CharacterDef2 def = course.person();
  def.step = 0.01;
  const CharacterId id = course.spawn({-0.301, 0}, def);
  course.play(id, 5);
  def.size.x += 0.16;
  ASSERT_TRUE(course.world.set_settings(id, def));
  const double start = course.feet(id).x;
  course.play(id, 60, Course<2>::walking(-0.02));
  EXPECT_LT(course.feet(id).x, start - 0.019);
}

TEST(Snagging, NudgeDoesNotLiftAFallingCharacterAgainAndAgain) {
  for (int shape = 0; shape < 3; ++shape) {
    Course<2> course(shape);
    course.add_floor();
    course.add(Course<2>::prism({{0, 0}, {0.4, 0}, {0.2, 1}}));
    CharacterDef2 def = course.person();
    def.nudge = 0.25;
    const CharacterId id = course.spawn({-0.13, 1.1}, def);
    int lifts = 0;
    for (int i = 0; i < 1200; ++i) {
      const double before = course.feet(id).y;
      const bool grounded = course.move(id, Course<2>::walking(0.03), tick / 10).grounded;
      lifts += !grounded && course.feet(id).y > before ? 1 : 0;
    }
    EXPECT_EQ(lifts, 0) << shape;
    EXPECT_TRUE(course.state(id).grounded) << shape;
  }
}

}  // namespace
}  // namespace surefoot::test
