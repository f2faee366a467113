// How characters collide with each other, and the calls that add, change and remove them.
#include <tuple>

#include "stage.hpp"

namespace surefoot::test {
namespace {

struct Room {
  Room() : floor(world.add(Box3{{-50, -1, -50}, {50, 0, 50}}).value()) {}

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
    Room room;
    const CharacterId walker = room.add({.position = {-2, 0, 0}, .step = 0.7});
    const CharacterId idler = room.add({.height = height});
    room.play(60, {{.velocity = {60, 0, 0}}});
    EXPECT_LT(distance(room.at(walker), Vec3{-0.6, 0, 0}), near);
    EXPECT_TRUE((room.at(idler) == Vec3{}));
  }
}

TEST(Characters, PassThroughThoseOutsideTheirMask) {
  Room room;
  const CharacterId walker = room.add({.position = {-2, 0, 0}, .mask = ~character_layer});
  const CharacterId idler = room.add({.mask = ~character_layer});
  room.play(60, {{.velocity = {4, 0, 0}}});
  EXPECT_NEAR(room.at(walker).x, 2, 1e-9);
  EXPECT_TRUE((room.at(idler) == Vec3{}));
}

TEST(Characters, SpawnedOnOnePointComeApartAndRest) {
  for (const int count : {2, 40}) {
    Room room;
    ASSERT_TRUE(room.world.add(Box3{{0.5, 0, -9}, {0.51, 3, 9}}));
    for (int i = 0; i < count; ++i) room.add();
    room.play(count == 2 ? 6 : 180);
    for (int i = 0; i < count; ++i) {
      const Vec3 place = room.at(room.all[i]);
      EXPECT_LT(place.x, 0.2 + 1e-4);
      EXPECT_LT(place.y, near);
      for (int k = 0; k < i; ++k) ASSERT_GT(distance(place, room.at(room.all[k])), 0.6 - near);
    }
  }
}

TEST(Characters, APileComesApartInTheOpenAndInACorner) {
  for (const double wall : {20.0, 0.31}) {
    Room room;
    ASSERT_TRUE(room.world.add(Box3{{wall, 0, -20}, {wall + 1, 3, 20}}));
    ASSERT_TRUE(room.world.add(Box3{{-20, 0, wall}, {20, 3, wall + 1}}));
    for (int i = 0; i < 120; ++i) room.add();
    room.play(1000);
    for (std::size_t i = 0; i < room.all.size(); ++i) {
      const Vec3 place = room.at(room.all[i]);
      ASSERT_LT(std::max(place.x, place.z), wall - 0.3 + 1e-4);
      ASSERT_LT(length(place), 15);
      for (std::size_t k = 0; k < i; ++k)
        ASSERT_GT(distance(place, room.at(room.all[k])), 0.59) << wall;
    }
  }
}

TEST(Characters, ACharacterThatLandsOnAnotherSlidesOff) {
  Room room;
  const CharacterId below = room.add();
  const CharacterId above = room.add({.position = {0, 2.5, 0}});
  room.play(120);
  EXPECT_LT(room.at(above).y, near);
  EXPECT_TRUE((room.at(below) == Vec3{}));
}

TEST(Characters, AreSeenByQueriesWhereTheyAreNow) {
  Room room;
  const CharacterId hero = room.add({.user_data = 7});
  room.add({.position = {2, 0, 0}, .layers = 0});
  room.play(30, {{.velocity = {-4, 0, 0}}});
  const auto hit = room.world.cast_ray({{5, 1, 0}, {-1, 0, 0}});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->body, hero);
  EXPECT_EQ(hit->user_data, 7U);
  EXPECT_NEAR(hit->distance, 6.7, 1e-9);
}

TEST(Character, ReportsItsGroundAndWhatItTouched) {
  Room room;
  const BodyId step = room.world.add(Box3{{1, 0, -9}, {9, 0.25, 9}}).value();
  const BodyId wall = room.world.add(Box3{{-9, 0, 0.4}, {9, 3, 1}}).value();
  const CharacterId hero = room.add();
  EXPECT_EQ(room.world.state(hero)->ground.body, room.floor);

  const CharacterMove3 move = room.world.move(hero, {.velocity = {0.8, 0, 0.5}}, 1).value();
  EXPECT_EQ(move.ground.body, step);
  EXPECT_LT(distance(move.ground.point, Vec3{1, 0.25, 0.1}), near);
  EXPECT_LT(distance(move.ground.normal, Vec3{0, 1, 0}), 1e-9);  // The tread's, not the edge's.
  ASSERT_GE(move.touches().size(), 2U);
  EXPECT_EQ(move.touches()[0].body, wall);
  EXPECT_LT(distance(move.touches()[0].normal, Vec3{0, 0, -1}), 1e-9);
  EXPECT_EQ(move.touches()[1].body, step);
  EXPECT_LT(distance(move.velocity, Vec3{0.8, 0, 0}), 1e-9);
}

TEST(Character, CrossesTriggersAndReportsContacts) {
  Room room;
  const BodyId line = room.world.add(Box3{{2, 0.5, -1}, {2.01, 1, 1}}, {.trigger = true}).value();
  const BodyId wall = room.world.add(Box3{{5, 0.1, -9}, {6, 3, 9}}).value();
  const CharacterId hero = room.add();
  ASSERT_TRUE(room.world.set_events(hero, {.contacts = true}));
  using Seen = std::vector<std::tuple<EventKind, BodyId, BodyId>>;
  const auto events_of_a_move = [&](double speed) {
    room.play(1, {{.velocity = {speed, 0, 0}}});
    Seen seen;
    for (const Event& e : room.world.collect_events())
      seen.emplace_back(e.kind, e.watcher, e.other);
    return seen;
  };
  EXPECT_EQ(events_of_a_move(0), (Seen{{EventKind::enter, hero, room.floor}}));
  EXPECT_EQ(events_of_a_move(600), (Seen{{EventKind::enter, line, hero},
                                         {EventKind::leave, line, hero},
                                         {EventKind::enter, hero, wall}}));
  EXPECT_EQ(events_of_a_move(4), Seen{});
  EXPECT_EQ(events_of_a_move(-4), (Seen{{EventKind::leave, hero, wall}}));
}

TEST(Character, CrouchesAnywhereAndStandsOnlyWithHeadroom) {
  Room room;
  ASSERT_TRUE(room.world.add(Box3{{1, 1.2, -9}, {3, 2, 9}}));
  const CharacterId hero = room.add();
  ASSERT_TRUE(room.world.set_height(hero, 1));
  room.play(30, {{.velocity = {4, 0, 0}}});
  EXPECT_EQ(room.world.set_height(hero, 1.8).error().code, ErrorCode::blocked);
  EXPECT_EQ(room.world.settings(hero)->height, 1);
  const CharacterId intruder = room.world.add_character({.position = room.at(hero)}).value();
  EXPECT_FALSE(room.world.set_height(hero, 1.3));
  ASSERT_TRUE(room.world.remove(intruder));
  EXPECT_TRUE(room.world.set_height(hero, 1.2));
  room.play(30, {{.velocity = {4, 0, 0}}});
  EXPECT_TRUE(room.world.set_height(hero, 1.8));
  EXPECT_TRUE(room.world.cast_ray({{4, 1.7, -5}, {0, 0, 1}}));
}

TEST(Character, TeleportsThroughWallsAndComesToRest) {
  Room room;
  ASSERT_TRUE(room.world.add(Box3{{1, 0, -9}, {2, 9, 9}}));
  const CharacterId hero = room.add({.position = {0, 9, 0}});
  room.play(20);
  ASSERT_TRUE(room.world.teleport(hero, {5, 0, 0}));
  EXPECT_TRUE(room.world.state(hero)->grounded);
  room.play(5);
  EXPECT_TRUE((room.at(hero) == Vec3{5, 0, 0}));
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
  Room room;
  const Vec3 corners[] = {{-9, 1, -9}, {-9, 1, 30}, {30, 1, -9}};
  const TriangleIndices facing_up[] = {{0, 1, 2}};
  ASSERT_TRUE(room.world.add(make_mesh({corners, facing_up, {}, true}).value()));
  const CharacterId hero = room.add();
  room.play(30, {{.velocity = {4, 0, 0}}});
  EXPECT_LT(distance(room.at(hero), Vec3{2, 0, 0}), near);
  room.play(1, {{.jump = 8}});
  room.play(90);
  EXPECT_NEAR(room.at(hero).y, 1, near);
}

TEST(Character, PredictionChangesNothingAndMatchesTheMove) {
  Room room;
  const CharacterId hero = room.add();
  const CharacterState3 start = room.world.state(hero).value();
  const CharacterInput3 input = {.velocity = {3, 0, 1}, .jump = 5};
  CharacterState3 predicted = start;
  for (int i = 0; i < 50; ++i) predicted = room.world.predict(hero, predicted, input, tick).value();
  EXPECT_TRUE((room.at(hero) == Vec3{}));
  for (int replay = 0; replay < 2; ++replay) {
    room.play(50, {input});
    EXPECT_TRUE(room.at(hero) == predicted.position);
    ASSERT_TRUE(room.world.set_state(hero, start));
  }
}

TEST(Character, BadArgumentsAreRejectedAndChangeNothing) {
  Room room;
  for (const CharacterDef3& def :
       {CharacterDef3{.position = {NAN, 0, 0}}, CharacterDef3{.radius = -1},
        CharacterDef3{.height = 0.5}, CharacterDef3{.step = NAN}, CharacterDef3{.slope = 90},
        CharacterDef3{.gravity = -9.8}, CharacterDef3{.up = {}},
        CharacterDef3{.feel = {.air_control = 2}}}) {
    EXPECT_EQ(room.world.add_character(def).error().code, ErrorCode::invalid_argument);
  }
  const CharacterId hero = room.add();
  const CharacterId other = room.add({.position = {5, 0, 0}});
  EXPECT_FALSE(room.world.move(hero, {.velocity = {INFINITY, 0, 0}}, tick));
  EXPECT_FALSE(room.world.move(hero, {.jump = -1}, tick));
  EXPECT_FALSE(room.world.move(hero, {}, -tick));
  EXPECT_FALSE(room.world.teleport(hero, {0, NAN, 0}));
  EXPECT_FALSE(room.world.add_velocity(hero, {0, NAN, 0}));
  EXPECT_FALSE(room.world.set_state(hero, {.velocity = {NAN, 0, 0}}));
  EXPECT_FALSE(room.world.move_body(hero, {{1, 0, 0}}, tick));

  const CharacterInput3 go = {.velocity = {4, 0, 0}};
  const CharacterInput3 inputs[] = {go, go, go};
  const CharacterId twice[] = {hero, other, hero};
  EXPECT_EQ(room.world.move(twice, inputs, tick).error().index, 2U);
  EXPECT_FALSE(room.world.move(room.all, inputs, tick));
  EXPECT_TRUE(room.world.move(hero, go, 0));
  EXPECT_TRUE((room.at(hero) == Vec3{}));
}

TEST(Character, TheHandleStaysStaleAfterRemoval) {
  Room room;
  const CharacterId gone = room.add();
  ASSERT_TRUE(room.world.remove(gone));
  const CharacterId next = room.add({.position = {3, 0, 0}});
  for (const CharacterId id : {gone, CharacterId{}, CharacterId{room.floor}}) {
    EXPECT_EQ(room.world.move(id, {}, tick).error().code, ErrorCode::stale_handle);
  }
  const World3 moved = std::move(room.world);
  EXPECT_EQ(moved.state(next)->position.x, 3);
}

}  // namespace
}  // namespace surefoot::test
