// Everything in the playground does what it is there to show.
#include <algorithm>
#include <span>

#include <surefoot/collide.hpp>

#include "explore/play.hpp"

namespace surefoot::test {
namespace {

class Playground : public testing::Test {
 protected:
  [[nodiscard]] std::vector<Shape3> shapes_named(std::string_view start) const {
    std::vector<Shape3> shapes;
    const std::vector<Prop>& props = explorer.stage()->props;
    for (std::uint32_t i = 0; i < props.size(); ++i) {
      if (!props[i].name.starts_with(start)) continue;
      const BodyInfo<3> body = *explorer.game().world().body_info({i, 1});
      shapes.push_back(body.shape.placed(body.pose));
    }
    return shapes;
  }

  Explorer explorer{{}};
};

TEST_F(Playground, HasItsCratesBallsAndRoom) {
  EXPECT_EQ(shapes_named("crate ").size(), 41U);
  EXPECT_EQ(shapes_named("ball ").size(), 51U);
  put(explorer, {4.5, 0, -2});
  EXPECT_FALSE(walk_to(explorer, 4.5, 7));
  EXPECT_NEAR(feet(explorer).z, 3.7, 0.01);  // In by the open side, and up to the pillar.
}

TEST_F(Playground, CubesStopOnTheEllipsoidAndFlyOutAgain) {
  const Shape3 egg = shapes_named("ellipsoid").at(0);
  const auto touching = [&] {
    const std::vector<Shape3> cubes = shapes_named("cube ");
    return std::count_if(cubes.begin(), cubes.end(), [&](const Shape3& cube) {
      return *relate(cube, egg, 1e-5) == Relation::touching;
    });
  };
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(touching(), 0);
    hold(explorer, 6.5);
    EXPECT_EQ(touching(), 174);
    hold(explorer, 7.5);
  }
}

TEST_F(Playground, EveryGentleRampAndStaircaseLeadsUp) {
  const auto climb = [&](Vec3 from, Vec3 to) {
    put(explorer, from);
    EXPECT_TRUE(walk_to(explorer, to.x, to.z));
    EXPECT_NEAR(feet(explorer).y, to.y, 0.06) << ground_of(explorer);
    return ground_of(explorer);
  };
  EXPECT_EQ(climb({-5, 0, -7}, {-5, 2, -2.15}), "stairs");
  EXPECT_EQ(climb({-5, 0, 8}, {-5, 2, 3.15}), "mirrored stairs");
  EXPECT_EQ(climb({-9, 0, -8}, {-9, 1.6, -3}), "ramp");
  EXPECT_EQ(climb({-9, 0, 9}, {-9, 1.6, 4}), "mirrored ramp");
  const Vec3 ramp = {-15.5, 0, -5.5}, stairs = {-21.5, 0, -4};
  EXPECT_EQ(climb(ramp - forward(-30) * 3.5, ramp + forward(-30) * 1.5 + Vec3{0, 1.6, 0}),
            "turned ramp");
  EXPECT_EQ(climb(stairs - forward(-45) * 3, stairs + forward(-45) * 1.8 + Vec3{0, 2, 0}),
            "turned stairs");
  put(explorer, {-15.5, 0, 2});
  EXPECT_FALSE(walk_to(explorer, -15.5, 4.5));
  EXPECT_EQ(ground_of(explorer), "ground");
  put(explorer, {-22, 0, 33});
  EXPECT_TRUE(walk_to(explorer, -22, 40));
  EXPECT_EQ(ground_of(explorer), "terrain");
}

TEST_F(Playground, ARampAndStairsJoinTheThreeFloors) {
  put(explorer, {-16, 0, 12.7});
  ASSERT_TRUE(walk_to(explorer, -26.3, 12.7) && walk_to(explorer, -26.3, 25.2));
  EXPECT_EQ(ground_of(explorer), "middle floor");
  ASSERT_TRUE(walk_to(explorer, -17.6, 25.2) && walk_to(explorer, -17.6, 20));
  EXPECT_EQ(ground_of(explorer), "top floor");
}

TEST_F(Playground, TheSpiralLeadsToTheTopFloor) {
  const auto at = [](double heading) { return Vec3{-30.6, 0, 19} + forward(heading) * 1.6; };
  put(explorer, at(-120));
  for (int heading = -90; heading <= 480; heading += 15) {
    ASSERT_TRUE(walk_to(explorer, at(heading).x, at(heading).z, {.run = true})) << heading;
  }
  ASSERT_TRUE(walk_to(explorer, -25, 18.2));
  EXPECT_EQ(ground_of(explorer), "top floor");
}

TEST_F(Playground, TheLiftAndTheTurntableCarry) {
  put(explorer, {-14.45, 0.2, 19});
  hold(explorer, 4);
  EXPECT_EQ(ground_of(explorer), "lift");
  ASSERT_TRUE(walk_to(explorer, -17, 19));
  EXPECT_EQ(ground_of(explorer), "top floor");

  put(explorer, {6, 0.21, -7});
  hold(explorer, 3);
  EXPECT_LT(distance(feet(explorer), {7, 0.2, -8}), 0.03);  // A quarter turn.
}

TEST_F(Playground, TheDoorIsOpenOnlyWhileSomeoneIsInItsTrigger) {
  const auto is_shut = [&] {
    return static_cast<bool>(overlap(shapes_named("door").at(0), Sphere{{18.2, 1, 0.15}, 0.01}));
  };
  put(explorer, {18.8, 0, -5});
  hold(explorer, 1);
  EXPECT_TRUE(is_shut());
  ASSERT_TRUE(walk_to(explorer, 18.8, 1));
  EXPECT_FALSE(is_shut());
  explorer.start_recording();  // The new world must know who is inside.
  hold(explorer, 1);
  EXPECT_FALSE(is_shut());
  ASSERT_TRUE(walk_to(explorer, 18.8, 6));
  hold(explorer, 1);
  EXPECT_TRUE(is_shut());
}

TEST_F(Playground, TheLowOpeningNeedsACrouch) {
  put(explorer, {12.5, 0, 4.5});
  EXPECT_FALSE(walk_to(explorer, 14.15, 4.5));
  ASSERT_TRUE(walk_to(explorer, 14.15, 4.5, {.crouch = true}));
  hold(explorer, 0.5);
  EXPECT_EQ(explorer.game().hero_settings().height, 1);  // There is no room to stand.
  EXPECT_LT(explorer.camera.position.y, 1.1);
  ASSERT_TRUE(walk_to(explorer, 16, 4.5));
  EXPECT_EQ(explorer.game().hero_settings().height, 1.8);
}

TEST_F(Playground, TheIceIsSlippery) {
  put(explorer, {0, 0.05, -17});
  ASSERT_TRUE(walk_to(explorer, 4, -17));
  hold(explorer, 2);
  EXPECT_EQ(ground_of(explorer), "ice");
  EXPECT_NEAR(feet(explorer).x, 4 + 16.0 / 6, 0.1);
}

TEST_F(Playground, ACrateIsPushedOntoTheConveyorAndFallsOffItsEnd) {
  const Actor& crate = explorer.game().actors().at(1 + explorer.stage()->wanderers.size());
  put(explorer, {10, 0, -16.5});
  ASSERT_TRUE(walk_to(explorer, 17.8, -16.5));
  hold(explorer, 5);
  EXPECT_EQ(ground_of(explorer), "dock");
  EXPECT_GT(crate.move.position.x, 25.5);
  EXPECT_NEAR(crate.move.position.y, 0, 0.01);

  put(explorer, {19, 1, -16.5});
  hold(explorer, 2);
  EXPECT_EQ(ground_of(explorer), "conveyor");
  EXPECT_NEAR(feet(explorer).x, 23, 0.05);
}

TEST_F(Playground, TheLadderLeadsUpAndDownAndIsJumpedOff) {
  put(explorer, {-29, 0, -16});
  explorer.camera.look = {};
  hold(explorer, 1.5, {.ahead = 1});
  const double height = feet(explorer).y;
  EXPECT_GT(height, 3);
  hold(explorer, 1);
  EXPECT_NEAR(feet(explorer).y, height, 0.001);
  hold(explorer, 0.5, {.ahead = -1});
  EXPECT_NEAR(feet(explorer).y, height - 1.2, 0.01);
  explorer.update(one_tick, {.jump = true});
  hold(explorer, 1.5);
  EXPECT_EQ(ground_of(explorer), "ground");
  EXPECT_LT(feet(explorer).z, -18);
  ASSERT_TRUE(walk_to(explorer, -29, -16) && walk_to(explorer, -29, -13));
  EXPECT_EQ(ground_of(explorer), "climbing tower");
}

TEST_F(Playground, TheLadderTakesEveryShapeAndFeel) {
  for (const auto shape :
       {CharacterShape3::capsule, CharacterShape3::box, CharacterShape3::ellipsoid}) {
    for (const double acceleration : {unlimited, 20.0}) {
      Tuning tuning = explorer.tuning();
      tuning.def.shape = shape;
      tuning.def.feel.acceleration = acceleration;
      ASSERT_TRUE(explorer.tune(tuning));
      put(explorer, {-29, 0, -16});
      EXPECT_TRUE(walk_to(explorer, -29, -13))
          << static_cast<int>(shape) << " " << acceleration << " " << feet(explorer).y;
      hold(explorer, 0.5);
      EXPECT_EQ(ground_of(explorer), "climbing tower");
    }
  }
}

TEST_F(Playground, ThePoolIsDivedInAndLeftByAJump) {
  put(explorer, {32, 0, -18});
  ASSERT_TRUE(walk_to(explorer, 32, -13));
  explorer.camera.look = {0, -60};
  hold(explorer, 1.5, {.ahead = 1});
  EXPECT_EQ(ground_of(explorer), "ground");
  EXPECT_TRUE(water_level(explorer.game().world(), explorer.camera.position));
  explorer.camera.look = {};
  hold(explorer, 3, {.ahead = 1, .jump_held = true});
  EXPECT_EQ(explorer.game().hero_mode(), MoveMode::fly);
  EXPECT_FALSE(water_level(explorer.game().world(), explorer.camera.position));
  explorer.update(one_tick, {.ahead = 1, .jump = true});
  ASSERT_TRUE(walk_to(explorer, 32, -7.5));
  hold(explorer, 0.5);
  EXPECT_EQ(ground_of(explorer), "pool");
}

TEST_F(Playground, EachHighBlockTakesADoubleJump) {
  const auto jump_to = [&](double z, int jumps) {
    for (int i = 0; i < jumps; ++i) {
      explorer.update(one_tick, {.jump = true});
      hold(explorer, i + 1 < jumps ? 0.3 : 0.1);
    }
    walk_to(explorer, -38.5, z);
    hold(explorer, 0.5);
    return ground_of(explorer);
  };
  put(explorer, {-38.5, 0, -20.7});
  EXPECT_EQ(jump_to(-18.2, 1), "ground");
  put(explorer, {-38.5, 0, -20.7});
  EXPECT_EQ(jump_to(-18.2, 2), "high block 1");
  EXPECT_EQ(jump_to(-15.7, 2), "high block 2");
  EXPECT_EQ(jump_to(-13.2, 2), "high block 3");
}

TEST_F(Playground, WallJumpsLeadUpTheShaft) {
  put(explorer, {-31.35, 0, -13});
  explorer.update(one_tick, {.jump = true});
  for (int tick = 0; tick < 240 && !explorer.game().hero().move.grounded; ++tick) {
    const bool at_a_wall =
        static_cast<bool>(explorer.game().world().wall_beside(explorer.game().hero().id, 0.06));
    explorer.update(one_tick, {.jump = at_a_wall && feet(explorer).y < 6.5});
  }
  EXPECT_EQ(ground_of(explorer), "climbing tower");
}

TEST_F(Playground, WanderersKeepMovingNearHome) {
  const auto actors =
      std::span(explorer.game().actors()).first(1 + explorer.stage()->wanderers.size());
  ASSERT_GT(actors.size(), 4U);
  std::vector<double> walked(actors.size());
  for (int tick = 0; tick < 180 * 60; ++tick) {
    explorer.update(one_tick, {});
    for (std::size_t i = 1; i < actors.size(); ++i) {
      ASSERT_FALSE(actors[i].move.stuck || actors[i].move.crushed) << i << " on tick " << tick;
      const Vec3 at = actors[i].move.position;
      ASSERT_FALSE(std::abs(at.x + 5) < 1 && at.z < 2) << i << " blocks the way from the start";
      walked[i] += distance(actors[i].before.position, actors[i].move.position);
    }
  }
  for (std::size_t i = 1; i < actors.size(); ++i) {
    EXPECT_GT(walked[i], 90) << i;
    EXPECT_LT(ground_distance(actors[i].move.position, explorer.stage()->wanderers[i - 1]), 15);
  }
}

}  // namespace
}  // namespace surefoot::test
