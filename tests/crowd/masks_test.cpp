// Which units and walls a unit passes through.
#include "crowd/field.hpp"

namespace surefoot::test {
namespace {

constexpr std::uint32_t ground = 1, air = 2;

TEST(UnitMasks, AreSetReadBackAndStored) {
  World2 world;
  const UnitId plain = *world.add_unit({});
  const UnitId flyer = *world.add_unit({.position = {5, 0}, .passes_through = 5});
  ASSERT_TRUE(world.set_passes_through(plain, 8));
  world.set_layers(flyer, air);
  world.set_blocked_by(flyer, 4);
  std::vector<std::byte> bytes(world.store({}));
  world.store(bytes);
  World2 loaded;
  ASSERT_TRUE(loaded.load(bytes));
  EXPECT_EQ(loaded.unit(plain)->passes_through, 8U);
  EXPECT_EQ(loaded.unit(flyer)->passes_through, 5U);
  EXPECT_EQ(loaded.unit(flyer)->blocked_by, 4U);
  world.remove(flyer);
  EXPECT_EQ(world.set_passes_through(flyer, 1).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(world.set_blocked_by(flyer, 1).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(world.unit(*world.add_unit({}))->passes_through, 0U);
}

TEST(UnitMasks, AUnitThatLandsInAWallIsPutBesideIt) {
  Field field;
  field.world.add(Box2{{2, -9}, {6, 9}});
  const UnitId unit = field.add({.blocked_by = 0});
  field.run(60, [](std::size_t) { return Vec2{3, 0}; });
  EXPECT_NEAR(field.at[0].x, 3, 1e-4);
  ASSERT_TRUE(field.world.set_blocked_by(unit, ~0U));
  EXPECT_NEAR(field.world.unit_position(unit)->x, 1.6, 1e-4);
}

TEST(UnitMasks, FlyersPassOverGroundUnitsAndKeepApartFromEachOther) {
  for (const bool flyers_say_so : {false, true}) {
    Field field;
    for (int x = 0; x < 6; ++x) {
      for (int y = -3; y <= 3; ++y) {
        field.add({.position = {x * 0.9, y * 0.9},
                   .holding = x == 3,
                   .layers = ground,
                   .passes_through = flyers_say_so ? 0 : air});
      }
    }
    const std::vector<Vec2> posts = field.at;
    // The last two start on one spot.
    for (const double y : {-2.0, 1.0, 1.0}) {
      field.add({.position = {-5, y}, .layers = air, .passes_through = flyers_say_so ? ground : 0});
    }
    field.run(300, [&](std::size_t i) { return Vec2{i < posts.size() ? 0.0 : 3.0, 0}; });
    EXPECT_TRUE(std::equal(posts.begin(), posts.end(), field.at.begin()));
    const Vec2* flyers = &field.at[posts.size()];
    EXPECT_LT(distance(flyers[0], {10, -2}), 1e-3);
    EXPECT_GT(std::min(flyers[1].x, flyers[2].x), 8);
    EXPECT_GT(distance(flyers[1], flyers[2]), 0.75);
  }
}

}  // namespace
}  // namespace surefoot::test
