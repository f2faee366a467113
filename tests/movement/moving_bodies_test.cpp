// Platforms, pushers and presses.
#include <functional>

#include "stage.hpp"

namespace surefoot::test {
namespace {

// A world with one body that follows `path`.
struct Ride {
  Ride(const Shape3& shape, std::function<Pose3(double)> pose_at)
      : path(std::move(pose_at)), body(world.add(shape, {.pose = path(0)}).value()) {}

  CharacterId add(const CharacterDef3& def) {
    return riders.emplace_back(world.add_character(def).value());
  }

  // Returns the first character's move.
  CharacterMove3 step(const CharacterInput3& input = {}) {
    EXPECT_TRUE(world.move_body(body, path(++ticks * tick), tick));
    const CharacterMove3 first = world.move(riders[0], input, tick).value();
    for (std::size_t i = 1; i < riders.size(); ++i) EXPECT_TRUE(world.move(riders[i], {}, tick));
    return first;
  }

  // How far a character is from a point that is fixed to the body.
  double drift(CharacterId rider, Vec3 local) const {
    const Pose3 pose = path(ticks * tick);
    return distance(world.state(rider)->position, pose.position + pose.rotation * local);
  }

  World3 world;
  std::function<Pose3(double)> path;
  BodyId body;
  std::vector<CharacterId> riders;
  int ticks = 0;
};

auto at_velocity(Vec3 velocity) {
  return [velocity](double t) { return Pose3{velocity * t}; };
}

constexpr Box3 deck = {{-4, -0.1, -4}, {4, 0, 4}};
constexpr Box3 ground = {{-200, -1, -200}, {200, 0, 200}};

TEST(Platforms, CarryRidersSideBySideWithoutLagOrDrift) {
  const std::function<Pose3(double)> paths[] = {
      at_velocity({3, 0, 0}), at_velocity({0, 50, 0}), at_velocity({-90, -60, 7}),
      [](double t) { return Pose3{{1e6 + t, std::sin(9 * t), 0}, rotation({0, 1, 0}, 400 * t)}; }};
  for (const auto& path : paths) {
    Ride ride(deck, path);
    const Vec3 places[] = {{2, 0, 0}, {2.61, 0, 0}, {2, 0, 0.61}, {1.39, 0, 0}, {2, 0, -0.61}};
    for (const Vec3 place : places) ride.add({.position = path(0).position + place});
    for (int i = 0; i < 600; ++i) {
      ASSERT_TRUE(ride.step().grounded);
      for (std::size_t k = 0; k < std::size(places); ++k) {
        ASSERT_LT(ride.drift(ride.riders[k], places[k]), 1e-7) << "rider " << k << ", tick " << i;
      }
    }
  }
}

TEST(Platforms, ATiltingPlatformKeepsItsRiderGrounded) {
  Ride ride(deck, [](double t) { return Pose3{{}, rotation({0, 0, 1}, 25 * std::sin(3 * t))}; });
  const CharacterId hero = ride.add({.position = {2, 0, 0}});
  for (int i = 0; i < 1200; ++i) {
    ASSERT_TRUE(ride.step().grounded);
    ASSERT_LT(ride.drift(hero, {2, 0, 0}), 0.2) << i;
  }
}

TEST(Platforms, AJumpKeepsThePlatformsVelocityIfAsked) {
  for (const bool keep : {true, false}) {
    Ride ride(deck, at_velocity({3, 1, 0}));
    const CharacterId hero = ride.add({.keep_platform_velocity = keep});
    ride.step();
    CharacterMove3 move = ride.step({.jump = 6});
    for (int i = 0; i < 60; ++i) move = ride.step();
    EXPECT_TRUE(move.grounded);
    EXPECT_NEAR(ride.drift(hero, {}), keep ? 0 : 1.5, keep ? near : 0.1);
  }
}

TEST(Platforms, ATeleportLeavesTheRiderBehind) {
  Ride ride(deck, at_velocity({}));
  const CharacterId hero = ride.add({});
  ASSERT_TRUE(ride.world.teleport_body(ride.body, {{1, 0, 0}}));
  EXPECT_TRUE((ride.world.move(hero, {}, tick)->position == Vec3{}));
  ASSERT_TRUE(ride.world.remove(ride.body));
  EXPECT_FALSE(ride.world.move(hero, {}, tick)->grounded);
}

TEST(Platforms, AStaticWallScrapesTheRiderOff) {
  Ride ride(deck, at_velocity({60, 0, 0}));
  ASSERT_TRUE(ride.world.add(Box3{{1.5, 0.01, -9}, {1.51, 9, 9}}));
  ride.add({});
  for (int i = 0; i < 4; ++i) ASSERT_LT(ride.step().position.x, 1.2);
}

TEST(Pushers, AThinWallPushesAtAnySpeed) {
  for (const double speed : {0.5, 3.0, 600.0}) {
    Ride ride(Box3{{-1.01, 0, -3}, {-1, 3, 3}}, at_velocity({speed, 0, 0}));
    ASSERT_TRUE(ride.world.add(ground));
    ride.add({.position = {-0.69, 0, 0}});
    ride.step({.velocity = {-4, 0, 0}});
    for (int i = 2; i < 15; ++i) {
      const CharacterMove3 move = ride.step();
      ASSERT_NEAR(move.position.x, -0.7 + speed * i * tick, near) << speed;
      ASSERT_TRUE(move.grounded && !move.crushed);
    }
  }
}

TEST(Pushers, AFastDoorSweepsACharacterAlong) {
  for (const double degrees : {90.0, 2400.0}) {
    Ride ride(Box3{{0, 0, -0.02}, {9, 3, 0.02}},
              [degrees](double t) { return Pose3{{}, rotation({0, 1, 0}, degrees * t)}; });
    ASSERT_TRUE(ride.world.add(ground));
    ride.add({.position = {2, 0, -0.5}});
    for (int i = 1; i <= 7200 / degrees; ++i) {
      const Vec3 ahead = forward(180 + degrees * i * tick);
      ASSERT_GT(dot(ride.step().position, ahead), 0.32 - 1e-4) << degrees << ", tick " << i;
    }
  }
}

TEST(Pushers, ARisingLiftPicksACharacterUp) {
  Ride ride(deck, [](double t) { return Pose3{{0, 30 * t - 2, 0}}; });
  ASSERT_TRUE(ride.world.add(ground));
  const CharacterId hero = ride.add({});
  for (int i = 0; i < 10; ++i) ride.step();
  EXPECT_LT(ride.drift(hero, {}), near);
  EXPECT_EQ(ride.step().ground.body, ride.body);
}

TEST(Presses, CrushWithoutForcingACharacterIntoTheLevel) {
  const Box3 presses[] = {{{-5, 2, -5}, {5, 5, 5}}, {{-5, 0, -5}, {-0.5, 5, 5}}};
  const Vec3 velocities[] = {{0, -1, 0}, {1, 0, 0}};
  for (int kind = 0; kind < 2; ++kind) {
    Ride ride(presses[kind], at_velocity(velocities[kind]));
    ASSERT_TRUE(ride.world.add(ground));
    ASSERT_TRUE(ride.world.add(Box3{{0.301, 0, -9}, {0.31, 9, 9}}));
    ride.add({});
    for (int i = 1; i < 60; ++i) {
      const CharacterMove3 move = ride.step();
      ASSERT_LT(length(move.position), near) << kind << ", tick " << i;
      if (i != 12) {
        ASSERT_EQ(move.crushed, i > 12) << kind << ", tick " << i;
      }
    }
  }
}

TEST(Presses, ALiftCrushesItsRiderAgainstTheCeiling) {
  Ride ride(deck, at_velocity({0, 2, 0}));
  ASSERT_TRUE(ride.world.add(Box3{{-9, 2, -9}, {9, 2.01, 9}}));
  ride.add({});
  for (int i = 1; i < 20; ++i) {
    const CharacterMove3 move = ride.step();
    ASSERT_LT(move.position.y, 0.2 + 1e-4);
    if (i > 6) {
      ASSERT_TRUE(move.crushed) << i;
    }
  }
}

}  // namespace
}  // namespace surefoot::test
