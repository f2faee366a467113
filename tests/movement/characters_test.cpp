// Characters among each other, and the calls that manage them.
#include <gtest/gtest.h>

#include <cmath>
#include <tuple>

#include "stage.hpp"

namespace surefoot::test {
namespace {

constexpr double near = 0.002;  // A skin, with room.
constexpr double tick = 1.0 / 60;

struct Yard {
  Yard() : floor(world.add(Box3{{-50, -1, -50}, {50, 0, 50}}).value()) {}

  CharacterId add(const CharacterDef3& def = {}) {
    return all.emplace_back(world.add_character(def).value());
  }
  Vec3 at(CharacterId id) const { return world.state(id)->position; }

  // Characters past the end of `inputs` are idle.
  void play(int ticks, std::vector<CharacterInput3> inputs = {}) {
    inputs.resize(all.size());
    for (int i = 0; i < ticks; ++i) ASSERT_TRUE(world.move(all, inputs, tick));
  }

  World3 world;
  BodyId floor;
  std::vector<CharacterId> all;
};

TEST(Characters, BlockEachOtherWithoutPushingOrClimbing) {
  for (const double height : {1.8, 0.6}) {
    Yard yard;
    const CharacterId walker = yard.add({.position = {-2, 0, 0}, .step = 0.7});
    const CharacterId idler = yard.add({.height = height});
    yard.play(60, {{.velocity = {60, 0, 0}}});
    EXPECT_LT(distance(yard.at(walker), Vec3{-0.6, 0, 0}), near);
    EXPECT_TRUE((yard.at(idler) == Vec3{}));
  }
}

TEST(Characters, PassThroughThoseOutsideTheirMask) {
  Yard yard;
  const CharacterId walker = yard.add({.position = {-2, 0, 0}, .mask = ~character_layer});
  const CharacterId idler = yard.add({.mask = ~character_layer});
  yard.play(60, {{.velocity = {4, 0, 0}}});
  EXPECT_NEAR(yard.at(walker).x, 2, 1e-9);
  EXPECT_TRUE((yard.at(idler) == Vec3{}));
}

TEST(Characters, SpawnedOnOnePointComeApartAndRest) {
  for (const int count : {2, 40}) {
    Yard yard;
    ASSERT_TRUE(yard.world.add(Box3{{0.5, 0, -9}, {0.51, 3, 9}}));
    for (int i = 0; i < count; ++i) yard.add();
    yard.play(count == 2 ? 6 : 180);
    for (int i = 0; i < count; ++i) {
      const Vec3 place = yard.at(yard.all[i]);
      EXPECT_LT(place.x, 0.2 + 1e-4);
      EXPECT_LT(place.y, near);
      for (int k = 0; k < i; ++k) ASSERT_GT(distance(place, yard.at(yard.all[k])), 0.6 - near);
    }
  }
}

TEST(Characters, OneThatLandsOnAnotherSlidesOff) {
  Yard yard;
  const CharacterId below = yard.add();
  const CharacterId above = yard.add({.position = {0, 2.5, 0}});
  yard.play(120);
  EXPECT_LT(yard.at(above).y, near);
  EXPECT_TRUE((yard.at(below) == Vec3{}));
}

TEST(Characters, AreSeenByQueriesWhereTheyAreNow) {
  Yard yard;
  const CharacterId hero = yard.add({.user_data = 7});
  yard.add({.position = {2, 0, 0}, .layers = 0});
  yard.play(30, {{.velocity = {-4, 0, 0}}});
  const auto hit = yard.world.cast_ray({{5, 1, 0}, {-1, 0, 0}});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->body, hero);
  EXPECT_EQ(hit->user_data, 7U);
  EXPECT_NEAR(hit->distance, 6.7, 1e-9);
}

TEST(Character, ReportsItsGroundAndWhatItTouched) {
  Yard yard;
  const BodyId step = yard.world.add(Box3{{1, 0, -9}, {9, 0.25, 9}}).value();
  const BodyId wall = yard.world.add(Box3{{-9, 0, 0.4}, {9, 3, 1}}).value();
  const CharacterId hero = yard.add();
  EXPECT_EQ(yard.world.state(hero)->ground.body, yard.floor);

  const CharacterMove3 move = yard.world.move(hero, {.velocity = {0.8, 0, 0.5}}, 1).value();
  EXPECT_EQ(move.ground.body, step);
  EXPECT_LT(distance(move.ground.point, Vec3{1, 0.25, 0.1}), near);
  EXPECT_LT(distance(move.ground.normal, Vec3{0, 1, 0}), 1e-9);  // On the edge, the tread's.
  ASSERT_GE(move.touches().size(), 2U);
  EXPECT_EQ(move.touches()[0].body, wall);
  EXPECT_LT(distance(move.touches()[0].normal, Vec3{0, 0, -1}), 1e-9);
  EXPECT_EQ(move.touches()[1].body, step);
  EXPECT_LT(distance(move.velocity, Vec3{0.8, 0, 0}), 1e-9);
}

TEST(Character, CrossesTriggersAndReportsContacts) {
  Yard yard;
  const BodyId line = yard.world.add(Box3{{2, 0.5, -1}, {2.01, 1, 1}}, {.trigger = true}).value();
  const BodyId wall = yard.world.add(Box3{{5, 0.1, -9}, {6, 3, 9}}).value();
  const CharacterId hero = yard.add();
  ASSERT_TRUE(yard.world.set_events(hero, {.contacts = true}));
  using Seen = std::vector<std::tuple<EventKind, BodyId, BodyId>>;
  const auto events_of_a_move = [&](double speed) {
    yard.play(1, {{.velocity = {speed, 0, 0}}});
    Seen seen;
    for (const Event& e : yard.world.collect_events())
      seen.emplace_back(e.kind, e.watcher, e.other);
    return seen;
  };
  EXPECT_EQ(events_of_a_move(0), (Seen{{EventKind::enter, hero, yard.floor}}));
  EXPECT_EQ(events_of_a_move(600), (Seen{{EventKind::enter, line, hero},
                                         {EventKind::leave, line, hero},
                                         {EventKind::enter, hero, wall}}));
  EXPECT_EQ(events_of_a_move(4), Seen{});
  EXPECT_EQ(events_of_a_move(-4), (Seen{{EventKind::leave, hero, wall}}));
}

TEST(Character, CrouchesAnywhereAndStandsOnlyWithHeadroom) {
  Yard yard;
  ASSERT_TRUE(yard.world.add(Box3{{1, 1.2, -9}, {3, 2, 9}}));
  const CharacterId hero = yard.add();
  ASSERT_TRUE(yard.world.set_height(hero, 1));
  yard.play(30, {{.velocity = {4, 0, 0}}});
  EXPECT_EQ(yard.world.set_height(hero, 1.8).error().code, ErrorCode::blocked);
  EXPECT_EQ(yard.world.settings(hero)->height, 1);
  const CharacterId intruder = yard.world.add_character({.position = yard.at(hero)}).value();
  EXPECT_FALSE(yard.world.set_height(hero, 1.3));
  ASSERT_TRUE(yard.world.remove(intruder));
  EXPECT_TRUE(yard.world.set_height(hero, 1.2));
  yard.play(30, {{.velocity = {4, 0, 0}}});
  EXPECT_TRUE(yard.world.set_height(hero, 1.8));
  EXPECT_TRUE(yard.world.cast_ray({{4, 1.7, -5}, {0, 0, 1}}));
}

TEST(Character, TeleportsThroughWallsAndComesToRest) {
  Yard yard;
  ASSERT_TRUE(yard.world.add(Box3{{1, 0, -9}, {2, 9, 9}}));
  const CharacterId hero = yard.add({.position = {0, 9, 0}});
  yard.play(20);
  ASSERT_TRUE(yard.world.teleport(hero, {5, 0, 0}));
  EXPECT_TRUE(yard.world.state(hero)->grounded);
  yard.play(5);
  EXPECT_TRUE((yard.at(hero) == Vec3{5, 0, 0}));
}

TEST(Character, WalksRoundASmallPlanet) {
  World3 world;
  ASSERT_TRUE(world.add(Sphere{{}, 5}));
  const CharacterId hero = world.add_character({.position = {0, 5, 0}}).value();
  for (int i = 0; i < 240; ++i) {
    CharacterDef3 def = world.settings(hero).value();
    def.up = def.position;
    ASSERT_TRUE(world.set_settings(hero, def)) << i;
    const Vec3 ahead = cross(normalized(def.up), Vec3{0, 0, 1});
    ASSERT_TRUE(world.move(hero, {.velocity = ahead * 4}, tick)->grounded) << i;
  }
  EXPECT_LT(distance(world.state(hero)->position, Vec3{0, -5, 0}), 0.6);
}

TEST(Character, PassesAOneSidedMeshFromBehindOnly) {
  Yard yard;
  const Vec3 corners[] = {{-9, 1, -9}, {-9, 1, 30}, {30, 1, -9}};
  const TriangleIndices facing_up[] = {{0, 1, 2}};
  ASSERT_TRUE(yard.world.add(make_mesh({corners, facing_up, {}, true}).value()));
  const CharacterId hero = yard.add();
  yard.play(30, {{.velocity = {4, 0, 0}}});
  EXPECT_LT(distance(yard.at(hero), Vec3{2, 0, 0}), near);
  yard.play(1, {{.jump = 8}});
  yard.play(90);
  EXPECT_NEAR(yard.at(hero).y, 1, near);
}

TEST(Character, PredictionChangesNothingAndMatchesTheMove) {
  Yard yard;
  const CharacterId hero = yard.add();
  const CharacterState3 start = yard.world.state(hero).value();
  const CharacterInput3 input = {.velocity = {3, 0, 1}, .jump = 5};
  CharacterState3 predicted = start;
  for (int i = 0; i < 50; ++i) predicted = yard.world.predict(hero, predicted, input, tick).value();
  EXPECT_TRUE((yard.at(hero) == Vec3{}));
  for (int replay = 0; replay < 2; ++replay) {
    yard.play(50, {input});
    EXPECT_TRUE(yard.at(hero) == predicted.position);
    ASSERT_TRUE(yard.world.set_state(hero, start));
  }
}

TEST(Character, BadArgumentsAreRefusedAndChangeNothing) {
  Yard yard;
  for (const CharacterDef3& def :
       {CharacterDef3{.position = {NAN, 0, 0}}, CharacterDef3{.radius = -1},
        CharacterDef3{.height = 0.5}, CharacterDef3{.step = NAN}, CharacterDef3{.slope = 90},
        CharacterDef3{.gravity = -9.8}, CharacterDef3{.up = {}},
        CharacterDef3{.feel = {.air_control = 2}}}) {
    EXPECT_EQ(yard.world.add_character(def).error().code, ErrorCode::invalid_argument);
  }
  const CharacterId hero = yard.add();
  const CharacterId other = yard.add({.position = {5, 0, 0}});
  EXPECT_FALSE(yard.world.move(hero, {.velocity = {INFINITY, 0, 0}}, tick));
  EXPECT_FALSE(yard.world.move(hero, {.jump = -1}, tick));
  EXPECT_FALSE(yard.world.move(hero, {}, -tick));
  EXPECT_FALSE(yard.world.teleport(hero, {0, NAN, 0}));
  EXPECT_FALSE(yard.world.add_velocity(hero, {0, NAN, 0}));
  EXPECT_FALSE(yard.world.set_state(hero, {.velocity = {NAN, 0, 0}}));
  EXPECT_FALSE(yard.world.move_body(hero, {{1, 0, 0}}, tick));

  const CharacterInput3 go = {.velocity = {4, 0, 0}};
  const CharacterInput3 inputs[] = {go, go, go};
  const CharacterId twice[] = {hero, other, hero};
  EXPECT_EQ(yard.world.move(twice, inputs, tick).error().index, 2U);
  EXPECT_FALSE(yard.world.move(yard.all, inputs, tick));
  EXPECT_TRUE(yard.world.move(hero, go, 0));
  EXPECT_TRUE((yard.at(hero) == Vec3{}));
}

TEST(Character, ARemovedOnesHandleStaysStale) {
  Yard yard;
  const CharacterId gone = yard.add();
  ASSERT_TRUE(yard.world.remove(gone));
  const CharacterId next = yard.add({.position = {3, 0, 0}});
  for (const CharacterId id : {gone, CharacterId{}, CharacterId{yard.floor}}) {
    EXPECT_EQ(yard.world.move(id, {}, tick).error().code, ErrorCode::stale_handle);
  }
  const World3 moved = std::move(yard.world);
  EXPECT_EQ(moved.state(next)->position.x, 3);
}

}  // namespace
}  // namespace surefoot::test
