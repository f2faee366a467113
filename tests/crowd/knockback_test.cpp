// How a knock moves a unit and those behind it.
#include "crowd/field.hpp"
#include "support/counted_memory.hpp"

namespace surefoot::test {
namespace {

// Touching units of radius 0.4, from the origin along X.
Field row_of(int count) {
  Field field;
  for (int i = 0; i < count; ++i) field.add({{i * 0.801, 0}});
  return field;
}

TEST(Knockback, FadesInAQuarterOfASecondAtAnyRateAndSpeed) {
  for (const int rate : {4, 20, 144}) {
    for (const double speed : {0.5, 12.0, 1e9}) {
      Field field = row_of(1);
      field.dt = 1.0 / rate;
      ASSERT_TRUE(field.world.knock_back(field.units[0], Vec2{0.6, -0.8} * speed));
      field.stand(1);
      EXPECT_NEAR(field.world.unit(field.units[0])->velocity.x, field.at[0].x * rate, speed * 1e-5);
      field.stand(rate / 4 - 1);
      EXPECT_LT(distance(field.at[0], Vec2{0.6, -0.8} * speed / 8), speed * 1e-5);
      const Vec2 end = field.at[0];
      field.stand(2);
      EXPECT_EQ(field.at[0], end);
      EXPECT_EQ(field.world.nearest(Circle{end, 0}, 0)->body, field.units[0]);
    }
  }
}

TEST(Knockback, AddsToAWalkAndToOtherKnocks) {
  Field field = row_of(1);
  const auto east = [](std::size_t) { return Vec2{3, 0}; };
  field.world.knock_back(field.units[0], {-8, 0});
  field.run(5, east);
  field.world.knock_back(field.units[0], {0, 16});
  field.run(55, east);
  EXPECT_LT(distance(field.at[0], {2, 2}), 1e-4);
}

TEST(Knockback, RefusesBadInputAndEndsWithItsUnit) {
  Field field = row_of(1);
  EXPECT_EQ(field.world.knock_back(field.units[0], {unlimited, 0}).error().code,
            ErrorCode::invalid_argument);
  field.world.knock_back(field.units[0], {9, 0});
  field.world.remove(field.units[0]);
  EXPECT_EQ(field.world.knock_back(field.units[0], {}).error().code, ErrorCode::stale_handle);
  field.units[0] = *field.world.add_unit({});
  field.stand(5);
  EXPECT_EQ(field.at[0], Vec2{});
}

TEST(Knockback, MovesThoseBehindAndKeepsTheirOrder) {
  for (const double speed : {8.0, 400.0}) {
    Field field = row_of(6);
    field.world.knock_back(field.units[0], {speed, 0});
    for (int i = 0; i < 30; ++i) {
      field.stand(1);
      ASSERT_LT(field.overlap(), 0.1);
    }
    // The row gives a little and springs back, which takes something off a free unit's way.
    for (int i = 0; i < 6; ++i) {
      EXPECT_LT(field.at[i].x - i * 0.8, speed / 8);
      EXPECT_GT(field.at[i].x - i * 0.8, speed / 8 * 0.98 - 0.6);
    }
  }
}

TEST(Knockback, OfAWholeRowMovesItOnce) {
  for (const double side : {-1, 1}) {
    Field field = row_of(20);
    for (const UnitId unit : field.units) field.world.knock_back(unit, {16 * side, 0});
    field.stand(30);
    for (int i = 0; i < 20; ++i) EXPECT_NEAR(field.at[i].x, i * 0.801 + 2 * side, 0.1);
  }
}

TEST(Knockback, ShovesNoLargeOrHoldingUnitAndNoneThatItPassesThrough) {
  enum Outcome : std::uint8_t { shoved, stopped, passed };
  const std::pair<UnitDef, Outcome> cases[] = {{{.radius = 0.1}, shoved},
                                               {{.radius = 0.7}, shoved},
                                               {{.radius = 0.73}, stopped},
                                               {{.radius = 0.1, .holding = true}, stopped},
                                               {{.radius = 2, .passes_through = 1}, passed},
                                               {{.layers = 2}, passed}};
  for (auto [def, result] : cases) {
    Field field;
    field.add({.passes_through = 2});
    def.position = {4, 0};
    field.add(def);
    field.world.knock_back(field.units[0], {80, 0});
    field.dt = 0.25;
    field.stand(1);
    EXPECT_NEAR(field.at[0].x, result == stopped ? 3.6 - def.radius : 10, 1e-4) << def.radius;
    EXPECT_NEAR(field.at[1].x, result == shoved ? 10.4 + def.radius : 4, 0.1) << def.radius;
  }
}

TEST(Knockback, MovesNoHoldingUnitAndStopsAtACharacter) {
  Field field;
  field.add({.holding = true});
  field.add({{0, 5}});
  field.world.add_character({.position = {4, 5}});
  for (const UnitId unit : field.units) field.world.knock_back(unit, {900, 0});
  field.stand(20);
  EXPECT_EQ(field.at[0], Vec2{});
  EXPECT_LT(distance(field.at[1], {3.2, 5}), 1e-4);
}

TEST(Knockback, MakesRoomInAPackedHorde) {
  Random random(3);
  Field field;
  field.fill({-15, -15}, {14, 14}, random);
  field.converge_on(600, {});
  const auto near_count = [&] { return field.count([](Vec2 at) { return length(at) < 2; }); };
  const std::size_t before = near_count();
  for (std::size_t i = 0; i < field.units.size(); ++i) {
    if (length(field.at[i]) < 2)
      field.world.knock_back(field.units[i], normalized(field.at[i]) * 16);
  }
  field.converge_on(10, {});
  EXPECT_LT(near_count(), before * 2 / 3);
  EXPECT_LT(field.overlap(), 0.15);
}

TEST(Knockback, PutsNobodyThroughAWallAndQueriesFindEveryone) {
  const Vec2 corners[] = {{0, -9}, {9, 0}, {0, 9}, {-9, 0}};
  Random random(6);
  Field field;
  field.world.add(*make_chain({corners, true}), {.layers = 2});
  for (int i = 0; i < 150; ++i) field.add({random.point<2>(4), i < 2 ? 1.5 : 0.2 + i % 3 * 0.1});
  field.stand(100);
  double walked = 0;
  for (int now = 0; now < 100; ++now) {
    for (int i = 0; i < 4; ++i) {
      field.world.knock_back(field.units[random.below(i == 0 ? 9 : 150)],
                             random.point<2>(now % 10 == 0 ? 3000 : 30));
    }
    const std::vector<Vec2> before = field.at;
    field.stand(1);
    for (std::size_t i = 0; i < field.units.size(); ++i) {
      const Vec2 at = field.at[i];
      walked += distance(at, before[i]);
      ASSERT_LT(std::abs(at.x) + std::abs(at.y) + field.radii[i] * 1.4142, 9.0001) << now;
      const Circle rim = {at + random.direction<2>() * field.radii[i], 1e-3};
      std::size_t expected = 0;
      for (std::size_t j = 0; j < field.units.size(); ++j)
        expected += distance(field.at[j], rim.center) < field.radii[j] + rim.radius ? 1 : 0;
      Hit2 hits[16];
      ASSERT_EQ(*field.world.overlap_all(rim, hits, {.mask = 1}), expected) << now;
    }
    // Knocks overlap by 8% each, and springs act only beyond the 7% by which units lean.
    ASSERT_LT(field.overlap(0.99), 0.2) << now;
  }
  EXPECT_GT(walked, 1000);
}

TEST(Knockback, AllocatesNothingOnceWarm) {
  CountedMemory memory;
  Random random(2);
  Field field;
  field.fill({0, 0}, {19, 19}, random);
  Snapshot2 start;
  field.world.save(start);
  for (int round = 0; round < 3; ++round) {
    field.world.restore(start);
    memory.allocations = 0;
    for (std::size_t i = 0; i < 50; ++i) field.world.knock_back(field.units[i * 7], {30, 20});
    field.stand(20);
  }
  EXPECT_EQ(memory.allocations, 0U);
}

}  // namespace
}  // namespace surefoot::test
