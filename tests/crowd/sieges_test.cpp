// A crowd that can get no further becomes wholly still, and moves on when it can.
#include "crowd/army.hpp"

namespace surefoot::test {
namespace {

constexpr Vec2 besieged = {16, 20};

// Rocks on 32 by 32 tiles, and units in the first `rows` rows. Within 2.5 tiles of `besieged`,
// `is_solid` decides instead, from a tile's offset.
Army army_among_rocks(
    std::uint64_t seed, int rows,
    const std::function<bool(Vec2)>& is_solid = [](Vec2) { return false; }) {
  Random random(seed);
  Army army;
  army.dt = seed % 2 == 0 ? 1.0 / 30 : 1.0 / 20;
  army.lay_tiles(32, 32, [&](int x, int y) {
    const Vec2 offset = Vec2{x + 0.5, y + 0.5} - besieged;
    return std::max(std::abs(offset.x), std::abs(offset.y)) <= 2.5 ? is_solid(offset)
                                                                   : random.chance(0.04);
  });
  army.fill({1, 1}, {30, rows}, random);
  return army;
}

bool is_sealed_room(Vec2 offset) { return std::max(std::abs(offset.x), std::abs(offset.y)) == 1.5; }

// `advance` runs that many ticks. After 45 s nobody may move for 10 more, which is longer than a
// siege stays settled without a cause. Only a unit on the goal is told to turn round every tick.
void expect_rest(Field& field, Vec2 goal, const std::function<void(int)>& advance) {
  const auto ticks_a_second = static_cast<int>(std::lround(1 / field.dt));
  advance(45 * ticks_a_second);
  const std::vector<Vec2> resting = field.at;
  std::size_t moves = 0;
  for (int now = 0; now < 10 * ticks_a_second; ++now) {
    advance(1);
    for (std::size_t i = 0; i < resting.size(); ++i)
      moves += field.at[i] != resting[i] && distance(resting[i], goal) > field.radii[i] ? 1 : 0;
  }
  EXPECT_EQ(moves, 0U);
  EXPECT_LE(field.overlap(), 0.1);
  for (std::size_t i = 0; i < resting.size(); ++i)
    EXPECT_GT(field.clearance(field.at[i]), field.radii[i] * 0.9999);
}

std::size_t count_within(const Field& field, Vec2 goal, double reach) {
  return field.count([&](Vec2 at) { return distance(at, goal) < reach; });
}

// No unit crosses the goal there, so it is the walls that must end the pushing.
TEST(Sieges, OfABuildingAmongRocksRest) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Field field;
    field.dt = 1.0 / 30;
    field.lay_tiles(44, 44, [&](int x, int y) {
      return (x >= 20 && x < 24 && y >= 28 && y < 32) || random.between(0, 1) < 0.04;
    });
    field.fill({1, 1}, {42, 16}, random);
    FlowField flow = field.flow_to({22, 30});
    flow.set_goal({22, 30}, 3);
    flow.update(field.world);
    expect_rest(field, {22, 30}, [&](int ticks) {
      field.run(ticks, [&](std::size_t i) { return flow.direction(field.at[i]) * 3; });
    });
    EXPECT_GT(count_within(field, {22, 30}, 10), 200U);
  }
}

TEST(Sieges, OfAPointInARockRest) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    Army army = army_among_rocks(seed, 8, [](Vec2 offset) { return offset == Vec2{0.5, 0.5}; });
    const Vec2 goal = besieged + Vec2{0.5, 0.5} + Random(seed).point<2>(0.4);
    const FlowField flow = army.flow_to(goal);
    expect_rest(army, goal, [&](int ticks) {
      if (seed <= 3) return army.converge_on(ticks, goal);
      army.run(ticks, [&](std::size_t i) { return flow.direction(army.at[i]) * 3; });
    });
    EXPECT_GT(count_within(army, goal, 7), 120U);
  }
}

TEST(Sieges, OfACornerRest) {
  Army army = army_among_rocks(1, 6);
  expect_rest(army, {40, 38}, [&](int ticks) { army.converge_on(ticks, {40, 38}); });
  EXPECT_GT(count_within(army, {31, 31}, 12), 80U);
}

TEST(Sieges, OfMixedSizesRest) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Army army = army_among_rocks(seed, 0);
    for (int y = 1; y <= 8; ++y) {
      for (int x = 1; x <= 30; ++x) army.add({{x + 0.5, y + 0.5}, random.between(0.15, 0.49)});
    }
    expect_rest(army, besieged, [&](int ticks) { army.converge_on(ticks, besieged); });
    EXPECT_GT(count_within(army, besieged, 7), 160U);
  }
}

TEST(Sieges, RestAroundUnitsThatHaveArrived) {
  for (const double reach : {0.5, 1.0, 3.0}) {
    SCOPED_TRACE(reach);
    Army army = army_among_rocks(2, 8);
    expect_rest(army, besieged, [&](int ticks) {
      army.run(ticks, [&](std::size_t i) {
        const Vec2 way = besieged - army.at[i];
        return length(way) < reach ? Vec2{} : normalized(way) * 3;
      });
    });
    EXPECT_GT(count_within(army, besieged, 7), 120U);
  }
}

TEST(Sieges, OfASealedRoomRest) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    Army army = army_among_rocks(seed, 6, is_sealed_room);
    const FlowField flow = army.flow_to(besieged);
    const CharacterId hero = *army.world.add_character({.position = besieged});
    const bool has_orders = seed > 2;
    if (has_orders) army.world.give_order(army.units, {.target = hero, .speed = 3});
    expect_rest(army, besieged, [&](int ticks) {
      if (has_orders) return army.step(ticks);
      army.run(ticks, [&](std::size_t i) { return flow.direction(army.at[i]) * 3; });
    });
    EXPECT_GT(count_within(army, besieged, 7), 60U);
  }
}

TEST(Sieges, OfACharacterRestAndThenFollowIt) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Army army;
    army.dt = seed % 4 < 2 ? 1.0 / 60 : 1.0 / 20;
    army.lay_tiles(60, 40, [](int, int) { return false; });
    const CharacterId hero = *army.world.add_character(
        {.position = besieged,
         .shape = seed % 2 == 0 ? CharacterShape2::circle : CharacterShape2::box});
    for (int i = 0; i < 20; ++i)
      army.add({besieged + random.direction<2>() * random.between(4, 9)});
    const bool has_orders = seed % 3 != 0;
    const double reach = seed % 3 == 2 ? 0.5 : 0;
    if (has_orders) army.world.give_order(army.units, {.target = hero, .speed = 3, .reach = reach});
    Vec2 goal = besieged;
    const auto advance = [&](int ticks) {
      has_orders ? army.step(ticks) : army.converge_on(ticks, goal);
    };
    expect_rest(army, goal, advance);
    EXPECT_EQ(count_within(army, goal, 4), 20U);
    goal += Vec2{20, 0};
    ASSERT_TRUE(army.world.teleport(hero, goal));
    advance(static_cast<int>(12 / army.dt));
    EXPECT_EQ(count_within(army, goal, 5), 20U);
  }
}

TEST(Sieges, OfARallyPointRest) {
  for (std::uint64_t seed = 1; seed <= 2; ++seed) {
    SCOPED_TRACE(seed);
    Army army = army_among_rocks(seed, 4);
    // Each comes a little after the last, and so into units that stand there.
    for (const UnitId unit : army.units) {
      army.world.give_order(unit, {.goal = besieged, .speed = 3});
      army.step(2);
    }
    expect_rest(army, besieged, [&](int ticks) { army.step(ticks); });
    EXPECT_GT(count_within(army, besieged, 9), army.units.size() * 9 / 10);
  }
}

// The units beside the gate face the wall almost squarely, but must not stay settled.
TEST(Sieges, OfAGateGoThroughWhenItOpens) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Field field;
    field.dt = 1.0 / 30;
    field.lay_tiles(90, 16, [](int x, int y) { return x == 24 && y != 7; });
    const FlowField flow = field.flow_to({85, 7.5});
    const BodyId gate = *field.world.add(Box2{{24, 7}, {25, 8}});
    field.fill({17, 4}, {20, 10}, random);
    const Vec2 beyond = {26.0 + static_cast<double>(seed), 7.5};
    const auto advance = [&](int ticks) {
      field.run(ticks, [&](std::size_t i) {
        const Vec2 at = field.at[i];
        return (seed < 2 || at.x > 25 ? flow.direction(at) : normalized(beyond - at)) * 3;
      });
    };
    expect_rest(field, beyond, advance);
    field.world.remove(gate);
    advance(90 * 30);
    EXPECT_EQ(field.count([](Vec2 at) { return at.x < 25; }), 0U);
  }
}

TEST(Sieges, LetOutAUnitOfHigherPriority) {
  Army army = army_among_rocks(2, 8);
  army.converge_on(30 * 30, besieged);
  const auto nearest = std::ranges::min_element(
      army.at, {}, [](Vec2 at) { return distance(at, besieged + Vec2{1, 0}); });
  const auto leaver = static_cast<std::size_t>(nearest - army.at.begin());
  UnitDef def = *army.world.unit(army.units[leaver]);
  def.priority = 1;
  ASSERT_TRUE(army.world.set_unit(army.units[leaver], def));
  const FlowField out = army.flow_to({16, 3});
  army.run(30 * 30, [&](std::size_t i) {
    return (i == leaver ? out.direction(army.at[i]) : normalized(besieged - army.at[i])) * 3;
  });
  EXPECT_LT(distance(army.at[leaver], {16, 3}), 1);
}

}  // namespace
}  // namespace surefoot::test
