// `move_and_slide`, flying, ladders, air and wall jumps, surfaces, constant speed and crates.
#include "course.hpp"

namespace surefoot::test {
namespace {

TEST(Modes, MoveAndSlideStepsAndSnapsWithoutGravity) {
  for_each_shape([]<class C>(C& course) {
    course.add({-9, -1}, {4, 0});
    course.add({1, 0}, {2, 0.3});
    const CharacterId hero = course.spawn({0, 0});
    for (int i = 1; i <= 60; ++i) {
      ASSERT_TRUE(course.world.move_and_slide(hero, C::at(0.05, 0), tick)->grounded) << i;
      ASSERT_NEAR(course.feet(hero).x, i * 0.05, 1e-6);
    }
    EXPECT_NEAR(course.feet(hero).y, 0, 0.002);
    ASSERT_FALSE(course.world.move_and_slide(hero, C::at(3, 1), tick)->grounded);
    ASSERT_TRUE(course.world.move_and_slide(hero, {}, 1));
    EXPECT_LT(distance(course.feet(hero), Vec2{6, 1}), 0.002);
    const MutedLog muted;
    EXPECT_FALSE(course.world.move_and_slide(hero, {}, 0));
  });
}

TEST(Modes, FlightSlidesAlongEverySurface) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double side : {1.0, -1.0}) {
      for (const double tangent : {0.2, 1.0, 3.0}) {
        C course = kind.fresh();
        course.add(C::sheet({-20, -20 * tangent * side}, {20, 20 * tangent * side}, false));
        const CharacterId hero = course.spawn({-4, -kind.height() / 2});
        const typename C::Input input = {.velocity = C::at(4, 0), .mode = MoveMode::fly};
        const Vec2 velocity = C::side_view(course.play(hero, 90, input).velocity);
        const Vec2 along = Vec2{1, tangent * side} * (4 / (1 + tangent * tangent));
        EXPECT_LT(distance(velocity, along), 1e-3) << side << ' ' << tangent;
        const Vec2 start = course.feet(hero);
        course.play(hero, 60, input);
        EXPECT_LT(distance(course.feet(hero) - start, along), 1e-3) << side << ' ' << tangent;
      }
    }
  });
}

TEST(Modes, AJumpLeavesALadderAndAnotherIsGrabbedOnTheWayUp) {
  for_each_shape([]<class C>(C& course) {
    course.add({0.31, -9}, {1, 9});
    typename C::Def def = course.person();
    def.feel.wall_jump_speed = 3;
    const CharacterId hero = course.spawn({0, 0}, def);
    const typename C::Input hold = {.mode = MoveMode::climb};
    course.play(hero, 10, hold);
    EXPECT_LT(length(course.feet(hero)), 1e-9);
    EXPECT_TRUE(course.move(hero, {.jump = 5, .mode = MoveMode::climb}).jumped);
    course.play(hero, 14, hold);
    EXPECT_LT(distance(course.feet(hero), Vec2{-0.75, 0.625}), 1e-6);

    course.add({-9, -1}, {-5, 0});
    ASSERT_TRUE(
        course.world.teleport(hero, course.state(course.spawn({-8, 0})).position + C::at(2, 0)));
    EXPECT_TRUE(course.move(hero, {.jump = 9}).jumped);
    EXPECT_EQ(length(course.move(hero, hold).velocity), 0);
  });
}

TEST(Modes, PressingOnALaddersSideEdgeClimbsStraightUp) {
  for (const CharacterShape3 shape : {CharacterShape3::capsule, CharacterShape3::ellipsoid}) {
    for (const double z : {0.35, 0.45, 0.55}) {
      World3 world;
      ASSERT_TRUE(world.add(Box3{{1, -9, -0.3}, {1.05, 9, 0.3}}));
      const double x = 1 - std::sqrt(0.302 * 0.302 - (z - 0.3) * (z - 0.3));
      const CharacterId hero = world.add_character({.position = {x, 0, z}, .shape = shape}).value();
      for (int i = 1; i <= 60; ++i) {
        const Vec3 velocity = Vec3{0, 2, 0} - world.wall_beside(hero, 0.05).value().normal;
        const auto move = world.move(hero, {.velocity = velocity, .mode = MoveMode::climb}, tick);
        ASSERT_LT(distance(move->position, Vec3{x, 2 * i * tick, z}), 0.003) << z << ' ' << i;
      }
    }
  }
}

TEST(Modes, AirJumpsAreCountedAndObeyTheJumpCut) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    typename C::Def def = course.person();
    def.feel = {.jump_cut = 0.5, .air_jumps = 2};
    const CharacterId hero = course.spawn({0, 0}, def);
    for (int round = 0; round < 2; ++round) {
      for (int jump = 0; jump < 3; ++jump) {
        ASSERT_TRUE(course.move(hero, {.jump = 6}).jumped);
        const double cut = C::side_view(course.move(hero, {.jump_held = false}).velocity).y;
        EXPECT_NEAR(cut, (6 - 20 * tick) / 2 - 20 * tick, 1e-9);
      }
      EXPECT_FALSE(course.move(hero, {.jump = 6}).jumped);
      ASSERT_TRUE(course.play(hero, 90).grounded);
    }
  });
}

TEST(Modes, AWallJumpLeavesTheWallAndCanBeSteeredBack) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double acceleration : {unlimited, 20.0}) {
      C course = kind.fresh();
      const BodyId wall = course.add({0.4, -99}, {1, 99});
      typename C::Def def = kind.person();
      def.feel = {.acceleration = acceleration, .wall_jump_speed = 3};
      const CharacterId hero = course.spawn({0, 0}, def);
      EXPECT_FALSE(course.world.wall_beside(hero, 0.09));
      EXPECT_EQ(course.world.wall_beside(hero, 0.11).value().body, wall);
      ASSERT_TRUE(course.move(hero, {.velocity = C::at(4, 0), .jump = 6}).jumped);
      course.play(hero, 8, C::walking(4));
      EXPECT_LT(course.feet(hero).x, -0.2);
      EXPECT_FALSE(course.move(hero, {.velocity = C::at(4, 0), .jump = 6}).jumped);
      course.play(hero, 60, C::walking(4));
      EXPECT_NEAR(course.feet(hero).x, 0.1, 0.002);
    }
  });
}

TEST(Modes, WallBesideIgnoresFloorsSlopesAndCeilings) {
  for_each_shape([]<class C>(C& course) {
    course.add({-9, -1}, {-0.1, 0});
    course.add({-0.1, -1}, {0.4, 0});
    course.add(C::prism({{0.4, 0}, {9, 0}, {9, 4}}));
    course.add({-9, course.height() + 0.01}, {0.2, 9});
    const CharacterId hero = course.spawn({0, 0});
    EXPECT_FALSE(course.world.wall_beside(hero, 1));
    const BodyId wall = course.add({-2, 0}, {-1.2, 1});
    EXPECT_EQ(course.world.wall_beside(hero, 1).value().body, wall);
  });
}

TEST(Surfaces, IceAndConveyorsActByMaterialOrBodyAndAreStored) {
  for_each_shape([]<class C>(C& course) {
    const BodyId floor = course.add_floor();
    const CharacterId hero = course.spawn({0, 0});
    course.play(hero, 15, C::walking(4));
    ASSERT_TRUE(course.world.set_material_surface(0, {.friction = 2}));
    course.play(hero, 150);
    EXPECT_NEAR(course.feet(hero).x, 5, 1e-6);

    ASSERT_TRUE(course.world.set_surface(floor, {.velocity = C::at(3, 0)}));
    std::vector<std::byte> bytes(course.world.store({}));
    course.world.store(bytes);
    C copy = course.fresh();
    ASSERT_TRUE(copy.world.load(bytes));
    for (C* each : {&course, &copy}) {
      each->move(hero, {.jump = 3});
      EXPECT_NEAR(each->play(hero, 59).frame_velocity.x, 3, 1e-6);
      EXPECT_NEAR(each->feet(hero).x, 8, 1e-6);
      ASSERT_TRUE(each->world.set_surface(floor, {}));
      EXPECT_NEAR(each->play(hero, 30, C::walking(4)).velocity.x, 1, 1e-6);
    }
  });
}

TEST(Surfaces, ConstantSpeedIsMeasuredAlongTheSlope) {
  for_each_shape([]<class C>(C& course) {
    course.add(C::sheet({-20, -15}, {20, 15}, false));
    typename C::Def def = course.person();
    def.constant_speed = true;
    const CharacterId hero = course.spawn({0, 0.5}, def);
    course.play(hero, 30);
    for (const double speed : {4.0, -4.0}) {
      const Vec2 start = course.feet(hero);
      course.play(hero, 60, C::walking(speed));
      EXPECT_NEAR(distance(course.feet(hero), start), 4, 1e-3);
    }
  });
}

template <class C>
CharacterId add_crate(C& course, double x, double max_push_speed = unlimited) {
  typename C::Def def = C::crate(1);
  def.pushable = true;
  def.max_push_speed = max_push_speed;
  return course.spawn({x, 0}, def);
}

TEST(Crates, ARowIsPushedUntilAWallStopsIt) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    course.add({6, 0}, {7, 3});
    const CharacterId crates[] = {add_crate(course, 1), add_crate(course, 2.5)};
    const CharacterId hero = course.spawn({0, 0});
    for (int i = 1; i <= 150; ++i) {
      course.move(hero, C::walking(2));
      for (const CharacterId crate : crates) course.move(crate);
      ASSERT_NEAR(course.feet(hero).x, std::min(2 * i * tick, 3.7), 0.01) << i;
    }
    EXPECT_NEAR(course.feet(crates[0]).x, 4.5, 0.005);
    EXPECT_NEAR(course.feet(crates[1]).x, 5.5, 0.005);
  });
}

TEST(Crates, AHeavyCrateIsSlowReportsItsSpeedAndFallsOffALedge) {
  for_each_shape([]<class C>(C& course) {
    course.add({-9, -1}, {3, 0});
    course.add({-9, -4}, {99, -3});
    const CharacterId crate = add_crate(course, 0.81, 1.5);
    typename C::Def def = course.person();
    def.feel.acceleration = 30;
    const CharacterId hero = course.spawn({0, 0}, def);
    for (int i = 1; i <= 180; ++i) {
      const auto pusher = course.move(hero, C::walking(course.feet(hero).x < 2.75 ? 4 : 0));
      const auto pushed = course.move(crate);
      if (i < 10 || i > 90) continue;
      ASSERT_NEAR(pusher.velocity.x, 1.5, 1e-3) << i;
      ASSERT_NEAR(pushed.velocity.x + pushed.frame_velocity.x, 1.5, 1e-3) << i;
    }
    EXPECT_NEAR(course.feet(crate).y, -3, 0.002);
  });
}

TEST(Crates, GlideOnIce) {
  for_each_shape([]<class C>(C& course) {
    course.add({-9, -1}, {0, 0});
    ASSERT_TRUE(course.world.set_surface(course.add({0, -1}, {99, 0}), {.friction = 1}));
    const CharacterId crate = add_crate(course, -3, 2);
    const CharacterId hero = course.spawn({-3.81, 0});
    while (course.feet(crate).x < 0.7) {
      course.move(hero, C::walking(4));
      ASSERT_LT(course.move(crate).velocity.x, 2.001);
    }
    course.world.remove(hero);
    const double released_at = course.feet(crate).x;
    course.play(crate, 180);
    // Speed squared, over twice the friction.
    EXPECT_NEAR(course.feet(crate).x - released_at, 2, 0.1);
  });
}

TEST(Crates, ArePushedUpAnyWalkableSlope) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double tangent : {0.3, 0.7, 1.0, 1.15}) {
      C course = kind.fresh();
      course.add_floor();
      course.add(C::prism({{2, 0}, {12, 0}, {12, 10 * tangent}}));
      const CharacterId crate = add_crate(course, 0.81);
      const CharacterId hero = course.spawn({0, 0});
      for (int i = 0; i < 180; ++i) {
        course.move(hero, C::walking(2));
        course.move(crate);
      }
      EXPECT_GT(course.feet(hero).x, 5.5) << tangent;
      EXPECT_GT(course.feet(crate).x, course.feet(hero).x) << tangent;
    }
  });
}

TEST(Crates, TwoPushersDoNotExceedMaxPushSpeed) {
  Course<3> course(0);
  course.add_floor();
  CharacterDef3 def = Course<3>::crate(3);
  def.pushable = true;
  def.max_push_speed = 1;
  const CharacterId crate = course.spawn({1.81, 0}, def);
  const CharacterId pushers[] = {*course.world.add_character({.position = {0, 0, -1}}),
                                 *course.world.add_character({.position = {0, 0, 1}})};
  for (int i = 0; i < 120; ++i) {
    for (const CharacterId pusher : pushers) course.move(pusher, Course<3>::walking(4));
    course.move(crate);
  }
  EXPECT_NEAR(course.feet(crate).x, 3.81, 0.02);
}

TEST(Modes, KnockbackInFlightIsTheSameInEveryAxis) {
  for_each_shape([]<class C>(C& course) {
    const typename C::Input hover = {.mode = MoveMode::fly};
    for (const Vec2 push : {Vec2{6, 0}, {0, 6}, {0, -6}, {3.6, 4.8}}) {
      for (const bool adds : {true, false}) {
        const CharacterId hero = course.spawn({0, 0});
        const auto velocity = C::at(push.x, push.y);
        ASSERT_TRUE(adds ? course.world.add_velocity(hero, velocity)
                         : course.world.set_velocity(hero, velocity));
        EXPECT_EQ(length(course.play(hero, 30, hover).velocity), 0);
        // The square of the speed, over twice the friction.
        EXPECT_LT(distance(course.feet(hero), push * 0.1), 1e-9);
        ASSERT_TRUE(course.world.remove(hero));
      }
    }
  });
}

}  // namespace
}  // namespace surefoot::test
