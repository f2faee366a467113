// How characters and units block and push each other.
#include <cmath>

#include "crowd/field.hpp"
#include "support/counted_memory.hpp"

namespace surefoot::test {
namespace {

constexpr std::uint32_t walls = 1, horde = 2;

const CharacterDef2 heroes[] = {{.shape = CharacterShape2::box},
                                {.shape = CharacterShape2::circle},
                                {.size = {0.6, 2}, .shape = CharacterShape2::capsule},
                                {.size = {1.5, 4}, .shape = CharacterShape2::box}};

// From the character's outline to the unit's.
double gap_to(const CharacterDef2& def, Vec2 hero, Vec2 unit, double radius = 0.4) {
  const double round = def.shape == CharacterShape2::box ? 0 : std::min(def.size.x, def.size.y) / 2;
  const double x = std::abs(unit.x - hero.x) - def.size.x / 2 + round;
  const double y = std::abs(unit.y - hero.y) - def.size.y / 2 + round;
  return std::hypot(std::max(x, 0.0), std::max(y, 0.0)) - round - radius;
}

double least_gap(const Field& field, const CharacterDef2& def, Vec2 hero) {
  double least = unlimited;
  for (const Vec2 at : field.at) least = std::min(least, gap_to(def, hero, at));
  return least;
}

TEST(UnitsAndCharacters, BlockEachOtherAsTheirLayersSay) {
  for (CharacterDef2 def : heroes) {
    for (const int masks : {0, 1, 2, 3}) {
      const bool blocks_hero = (masks & 1) != 0, blocks_unit = (masks & 2) != 0;
      def.mask = blocks_hero ? ~0U : ~horde;
      Field field;
      const CharacterId hero = *field.world.add_character(def);
      field.add({.position = {3, 0}, .layers = horde, .blocked_by = blocks_unit ? ~0U : walls});
      CharacterMove2 move;
      for (int i = 0; i < 120; ++i) {
        move = *field.world.move(hero, {{3, 0}}, tick);
        field.stand(1);
        ASSERT_TRUE(masks == 0 || least_gap(field, def, move.position) > -1e-5) << masks;
      }
      EXPECT_NEAR(move.position.x, blocks_hero ? 2.6 - def.size.x / 2 : 6, 0.01) << masks;
      EXPECT_EQ(distance(field.at[0], {3, 0}) > 0.1, blocks_unit && !blocks_hero) << masks;
      ASSERT_EQ(move.touches().size(), blocks_hero ? 1U : 0U);
      EXPECT_TRUE(!blocks_hero || move.touches()[0].body == field.units[0]);
    }
  }
}

TEST(UnitsAndCharacters, AUnitGoesRoundFromEverySide) {
  for (const CharacterDef2& def : heroes) {
    for (int degrees = 0; degrees < 360; degrees += 15) {
      for (const double offset : {0.0, 1e-3, -0.05, 0.3}) {
        Field field;
        field.world.add_character(def);
        const Vec2 heading = rotation(degrees) * Vec2{1, 0};
        field.add({rotation(degrees) * Vec2{-3, offset}});
        for (int i = 0; i < 420 && dot(field.at[0], heading) < 3; ++i) {
          field.run(1, [&](std::size_t) { return heading * 3; });
          ASSERT_GT(least_gap(field, def, {}), -1e-5);
        }
        ASSERT_GE(dot(field.at[0], heading), 3) << def.size.y << " " << degrees << " " << offset;
      }
    }
  }
}

TEST(UnitsAndCharacters, AUnitGoesRoundOneThatLeansOnAWall) {
  for (CharacterDef2 def : heroes) {
    for (const double y : {1.4, 1.45, 1.9}) {
      Field field;
      field.lay_tiles(16, 9, [](int, int) { return false; });
      def.position = {7, 1.3 + def.size.y / 2};
      field.world.add_character(def);
      field.add({{3, y}});
      field.run(600, [](std::size_t) { return Vec2{3, 0}; });
      EXPECT_GT(field.at[0].x, 10) << def.size.y << " " << y;
    }
  }
}

TEST(UnitsAndCharacters, AHordePartsRoundACharacterThatFlowFieldsIgnore) {
  for (CharacterDef2 def : heroes) {
    Field field;
    Random random(4);
    field.lay_tiles(60, 12, [](int, int) { return false; });
    const double open = *field.flow_to({50, 6}).distance({9, 6});
    def.position = {15, 6};
    const CharacterId hero = *field.world.add_character(def);
    EXPECT_EQ(*field.flow_to({50, 6}).distance({9, 6}), open);
    field.fill({1, 2}, {8, 9}, random);
    for (int i = 0; i < 900; ++i) {
      ASSERT_EQ(field.world.move(hero, {}, tick)->position, def.position);
      field.run(1, [](std::size_t) { return Vec2{3, 0}; });
      ASSERT_GT(least_gap(field, def, def.position), -1e-5);
    }
    EXPECT_EQ(field.count([](Vec2 at) { return at.x < 18; }), 0U) << def.size.y;
  }
}

TEST(UnitsAndCharacters, ChasersComeToRestInSteadyContact) {
  for (CharacterDef2 def : heroes) {
    Field field;
    Random random(8);
    const CharacterId hero = *field.world.add_character(def);
    field.world.set_events(hero, {.contacts = true, .units = true});
    for (int i = 0; i < 40; ++i) field.add({rotation(i * 137.5) * Vec2{3 + i * 0.1, 0}});
    int touching = 0;
    std::size_t late_events = 0;
    std::vector<Vec2> before;
    for (int i = 0; i < 1500; ++i) {
      if (i == 1400) before = field.at;
      field.world.move(hero, {}, tick);
      field.converge_on(1, {});
      for (const Event& event : field.world.collect_events()) {
        touching += event.kind == EventKind::enter ? 1 : -1;
        late_events += i >= 1200 ? 1 : 0;
      }
    }
    EXPECT_GE(touching, 4) << def.size.y;
    EXPECT_EQ(late_events, 0U) << def.size.y;
    for (std::size_t i = 0; i < before.size(); ++i) {
      ASSERT_LT(distance(field.at[i], before[i]), 0.01) << def.size.y;
    }
  }
}

TEST(UnitsAndCharacters, AChaserKeepsUpWithoutStopping) {
  for (const CharacterDef2& def : heroes) {
    Field field;
    const CharacterId hero = *field.world.add_character(def);
    field.add({{-2, 0}});
    for (int i = 0; i < 200; ++i) {
      const Vec2 at = field.world.move(hero, {{1.5, 0}}, tick)->position;
      field.converge_on(1, at);
      if (i < 100) continue;
      ASSERT_LT(gap_to(def, at, field.at[0]), 0.002);
      ASSERT_LT(distance(field.world.unit(field.units[0])->velocity, {1.5, 0}), 0.1);
    }
  }
}

TEST(UnitsAndCharacters, NobodyIsShovedThroughAWall) {
  const Vec2 corners[] = {{-5, -5}, {5, -5}, {5, 5}, {-5, 5}};
  Random random(9);
  for (int round = 0; round < 16; ++round) {
    CharacterDef2 def = heroes[round % 4];
    def.mask = round % 8 < 4 ? ~0U : walls;
    def.gravity = round < 8 ? 0 : 20;
    def.pushable = round % 3 == 0;
    Field field;
    field.world.add(*make_chain({corners, true}));
    const CharacterId hero = *field.world.add_character(def);
    for (int i = 0; i < 70; ++i) field.add({.position = random.point<2>(4.5), .layers = horde});
    Vec2 wish;
    for (int i = 0; i < 300; ++i) {
      if (i % 30 == 0) wish = random.direction<2>() * (i % 90 == 0 ? 60 : 5);
      const CharacterInput2 input = {.velocity = wish, .jump = i % 20 == 0 ? 8.0 : 0};
      const CharacterMove2 predicted =
          *field.world.predict(hero, *field.world.state(hero), input, tick);
      const CharacterMove2 move = *field.world.move(hero, input, tick);
      ASSERT_EQ(move.position, predicted.position);
      ASSERT_FALSE(move.stuck || move.crushed);
      field.converge_on(1, move.position);
      const Vec2 at = field.world.state(hero)->position;
      ASSERT_LT(std::abs(at.x) + def.size.x / 2, 5.001) << round;
      ASSERT_LT(std::abs(at.y) + def.size.y / 2, 5.001) << round;
      ASSERT_EQ(field.count([](Vec2 p) { return std::max(std::abs(p.x), std::abs(p.y)) > 4.6001; }),
                0U);
    }
  }
}

TEST(UnitsAndCharacters, AUnitSlipsOutFromBetweenACharacterAndAWall) {
  for (CharacterDef2 def : heroes) {
    Field field;
    def.mask = walls;
    field.world.add(Segment2{{3, -9}, {3, 9}});
    const CharacterId hero = *field.world.add_character(def);
    field.add({.position = {2.6, 0.05}, .layers = horde});
    for (int i = 0; i < 120; ++i) {
      field.world.move(hero, {{3, 0}}, tick);
      field.stand(1);
    }
    EXPECT_GT(least_gap(field, def, field.world.state(hero)->position), -1e-3);
    EXPECT_LT(field.at[0].x, 2.6001);
  }
}

TEST(UnitsAndCharacters, AHoldingUnitKeptOnACharacterHindersNeither) {
  for (const CharacterDef2& def : heroes) {
    Field field;
    const CharacterId hero = *field.world.add_character(def);
    const UnitId proxy = field.add({.radius = 0.6, .holding = true});
    Vec2 at;
    for (int i = 0; i < 60; ++i) {
      at = field.world.move(hero, {{6, 3}}, tick)->position;
      field.world.set_unit(proxy, {.position = at, .radius = 0.6, .holding = true});
      field.stand(1);
      ASSERT_EQ(field.at[0], at);
    }
    EXPECT_LT(distance(at, {6, 3}), 1e-6);
  }
}

TEST(UnitsAndCharacters, ASleepingCharacterNoticesUnits) {
  Field field;
  const CharacterId hero = *field.world.add_character({});
  field.world.add(Box2{{1, -9}, {2, 9}});
  const auto press = [&] { return *field.world.move(hero, {{3, 0}}, tick); };
  for (int i = 0; i < 60; ++i) press();
  const UnitId unit = field.add({.position = {0.59, 0.7}, .holding = true});
  EXPECT_EQ(press().touch_count,
            field.world.predict(hero, *field.world.state(hero), {{3, 0}}, tick)->touch_count);
  field.world.teleport(hero, {-3, 0});
  field.world.set_unit(unit, {.position = {-2, 0}, .holding = true});
  for (int i = 0; i < 60; ++i) press();
  EXPECT_NEAR(press().position.x, -2.8, 0.01);
  field.world.set_layers(unit, 0);
  EXPECT_NEAR(press().position.x, -2.75, 0.01);
}

TEST(UnitsAndCharacters, BatchesMatchSingleMovesAndAllocateNothing) {
  const CountedMemory memory;
  ThreadPool pool(3);
  std::vector<Vec2> ends[2];
  for (const int batched : {0, 1}) {
    Field field;
    Random random(1);
    std::vector<CharacterId> ids;
    std::vector<CharacterInput2> inputs;
    for (int i = 0; i < 60; ++i) {
      CharacterDef2 def = heroes[i % 3];
      def.position = random.point<2>(15);
      ids.push_back(*field.world.add_character(def));
      inputs.push_back({random.point<2>(4)});
    }
    for (int i = 0; i < 200; ++i) field.add({random.point<2>(15)});
    for (int now = 0; now < 60; ++now) {
      const std::size_t allocations = memory.allocations;
      ASSERT_TRUE(field.world.predict(ids[now], *field.world.state(ids[now]), inputs[now], tick));
      EXPECT_EQ(memory.allocations, allocations);
      if (batched == 1) field.world.move(ids, inputs, tick, pool);
      for (std::size_t i = 0; batched == 0 && i < ids.size(); ++i)
        field.world.move(ids[i], inputs[i], tick);
      field.converge_on(1, {}, 2, batched == 1 ? Executor(pool) : Executor{});
    }
    ends[batched] = field.at;
    for (const CharacterId id : ids) ends[batched].push_back(field.world.state(id)->position);
  }
  EXPECT_EQ(ends[0], ends[1]);
}

}  // namespace
}  // namespace surefoot::test
