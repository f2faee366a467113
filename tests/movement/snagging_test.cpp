// A character must not snag on one-way platforms, flush walls, edges or its own `nudge`.
#include "course.hpp"

namespace surefoot::test {
namespace {

// One-sided faces through `outline`, each cut into strips, as one shape.
template <class C>
Shape<C::dimensions> strips(const std::vector<Vec2>& outline, int count) {
  std::vector<Shape<C::dimensions>> parts;
  for (std::size_t side = 1; side < outline.size(); ++side) {
    const Vec2 from = outline[side - 1];
    const Vec2 along = (outline[side] - from) / count;
    for (int i = 0; i < count; ++i) {
      parts.push_back(C::sheet(from + along * i, from + along * (i + 1), true));
    }
  }
  return make_compound(parts).value();
}

TEST(Snagging, NoneOnAOneWayPlatformAtAnyTilt) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double degrees : {0, 1, 15, 45, 55, 65, 75, 80, 83, 84}) {
      for (const double above_step : {0.02, 0.1, 0.2, 0.4, 0.7, 1.3}) {
        for (int variant = 0; variant < 8; ++variant) {
          const double direction = variant % 2 == 0 ? 1 : -1;
          typename C::Def def = kind.person();
          if (variant / 2 % 2 == 1) def.step = 0.1;
          const Vec2 low = {0, def.step + above_step};
          C course = kind.fresh();
          course.add_floor();
          course.add(strips<C>({low, low + rotation(degrees) * Vec2{1, 0}}, variant < 4 ? 1 : 9));
          const CharacterId hero = course.spawn({0.5 - 2 * direction, 0}, def);
          course.play(hero, 60, C::walking(4 * direction));
          EXPECT_NEAR(course.feet(hero).x, 0.5 + 2 * direction, 1e-6)
              << degrees << " degrees, " << low.y << " high, variant " << variant;
        }
      }
    }
  });
}

TEST(Snagging, NoneOnSteepOneWayPlatformsSideBySideOrInTheFloorsBody) {
  for_each_shape([]<class C>(const C& kind) {
    C course = kind.fresh();
    const auto plank = C::sheet({0, 0.45}, Vec2{0, 0.45} + rotation(83) * Vec2{2, 0}, true);
    const Shape<C::dimensions> parts[] = {plank, C::box({-9, -1}, {9, 0})};
    course.add(make_compound(parts).value());
    course.add(plank);
    typename C::Def def = kind.person();
    def.step = 0.1;
    const CharacterId hero = course.spawn({-2, 0}, def);
    course.play(hero, 60, C::walking(4));
    EXPECT_NEAR(course.feet(hero).x, 2, 1e-6);
  });
}

TEST(Snagging, OneWayPlatformsThatAreNotQuiteLevelAreOneFloor) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double higher : {-0.002, 0.0001, 0.001, 0.002}) {
      C course = kind.fresh();
      course.add(strips<C>({{-1, 0}, {1, 0}}, 1));
      course.add(strips<C>({{1, higher}, {5, higher}}, 8));
      const CharacterId hero = course.spawn({0, 0});
      EXPECT_TRUE(course.play(hero, 60, C::walking(4)).grounded) << higher;
      EXPECT_LT(distance(course.feet(hero), Vec2{4, 0}), 0.003) << higher;
      course.move(hero, {.drop_through = true}, 0.001);
      for (int i = 0; i < 300; ++i) course.move(hero, {}, 0.001);
      EXPECT_LT(course.feet(hero).y, -0.5) << higher;
    }
  });
}

TEST(Snagging, AOneSidedCliffOfSeveralBodiesStillBlocks) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    course.add(C::sheet({0, 0}, {0.05, 0.45}, true));
    course.add(C::sheet({0.05, 0.45}, {0.5, 4.5}, true));
    const CharacterId hero = course.spawn({-1, 0});
    for (int i = 1; i <= 150; ++i) {
      course.move(hero, {.velocity = C::at(4, 0), .jump_height = i % 50 == 0 ? 1.0 : 0});
    }
    EXPECT_LT(course.feet(hero).x, 0);
    EXPECT_GT(course.feet(hero).x, -0.35);
  });
}

TEST(Snagging, AOneSidedCliffOrOverhangingRockStillBlocks) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double run : {0.4, 0.8, 1.6}) {
      for (const bool overhangs : {false, true}) {
        for (const int count : {1, 40}) {
          C course = kind.fresh();
          course.add_floor();
          std::vector<Vec2> outline = {{0, 0}, {run, 4}};
          if (overhangs) outline = {{1, 0}, {0, 0.45}, {run, 4}};
          course.add(strips<C>(outline, count));
          typename C::Def def = kind.person();
          def.step = 0.1;
          const CharacterId hero = course.spawn({-1, 0}, def);
          for (int i = 1; i <= 150; ++i) {
            course.move(hero, {.velocity = C::at(4, 0), .jump_height = i % 50 == 0 ? 1.0 : 0});
          }
          EXPECT_LT(course.feet(hero).x, 0.3) << run << ' ' << overhangs << ' ' << count;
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
