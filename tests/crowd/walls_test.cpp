// How units treat walls.
#include "crowd/field.hpp"

namespace surefoot::test {
namespace {

// `origin` sees all of the inside.
void expect_inside(const Field& field, const std::vector<Segment2>& edges, Vec2 origin) {
  for (std::size_t i = 0; i < field.at.size(); ++i) {
    for (const Segment2& edge : edges) {
      ASSERT_GT(distance_to(edge, field.at[i]), field.radii[i] * 0.9999);
      ASSERT_FALSE(cross_each_other(edge, {origin, field.at[i]}));
    }
  }
}

TEST(Walls, NoTunnelingThroughThinSlantedWalls) {
  for (const double speed : {3.0, 40.0, 4000.0}) {
    Random random(6);
    const Vec2 origin = {speed == 40 ? 1e6 : 0, 0};
    // A star, whose sharp corners wedge units, as a chain or as loose segments.
    std::vector<Vec2> corners(14);
    for (int i = 0; i < 14; ++i)
      corners[i] = origin + rotation(i * 360.0 / 14) * Vec2{i % 2 == 0 ? 12.0 : 4.0, 0};
    std::vector<Segment2> edges(14);
    for (std::size_t i = 0; i < 14; ++i) edges[i] = {corners[i], corners[(i + 1) % 14]};
    Field field;
    if (speed == 40) field.world.add(*make_chain({corners, true}));
    for (const Segment2& edge : edges) {
      if (speed != 40) field.world.add(edge);
    }
    for (int i = 0; i < 80; ++i) field.add({origin + random.point<2>(2), random.between(0.2, 0.5)});
    Vec2 heading;
    for (int now = 0; now < (speed > 100 ? 12 : 400); ++now) {
      if (now % (speed > 100 ? 2 : 200) == 0) heading = random.direction<2>();
      field.run(1, [&](std::size_t) { return heading * speed; });
      ASSERT_NO_FATAL_FAILURE(expect_inside(field, edges, origin));
    }
    EXPECT_GT(field.count([&](Vec2 at) { return distance(at, origin) > 5; }), 10U);
  }
}

TEST(Walls, AUnitSlidesOverSeamsAndThroughAnExactFit) {
  for (const double radius : {0.4, 0.5}) {
    Field field;
    field.lay_tiles(40, 3, [](int, int) { return false; });
    field.add({{1.5, 2 - radius}, radius});
    field.run(300, [](std::size_t) { return Vec2{3, 2}; });
    EXPECT_NEAR(field.at[0].x, 16.5, 1e-3);
    EXPECT_NEAR(field.at[0].y, 2 - radius, 1e-6);
  }
}

TEST(Walls, AFinelyDividedBowlHolds) {
  std::vector<Vec2> rim(4000);
  for (int i = 0; i < 4000; ++i) rim[i] = rotation(i * 0.09) * Vec2{3, 0};
  Field field;
  field.world.add(*make_chain({rim, true}));
  field.add({{2, 0}});
  field.run(900, [](std::size_t) { return Vec2{0, 3}; });
  EXPECT_LT(length(field.at[0]), 2.6001);
  EXPECT_GT(field.at[0].y, 2.5);
}

TEST(Walls, ANewWallDepenetratesAUnitToItsOwnSide) {
  const std::vector<Vec2> ell = {{4, 4}, {12, 4}, {12, 12}, {9, 12}, {9, 9}, {4, 9}};
  for (int kind = 0; kind < 4; ++kind) {
    Field field;
    field.lay_tiles(16, 16, [](int, int) { return false; });
    field.world.add(Segment2{{3.9, 0}, {3.9, 16}});
    field.add({.position = {5, 6.5}, .holding = true});
    field.stand(1);
    if (kind == 0) field.world.add(Box2{{4, 4}, {9, 9}});
    if (kind == 1) field.world.add(*make_polygon(ell));
    if (kind == 2) field.world.add(Segment2{{5, 4}, {5, 9}});
    for (int i = 0; kind == 3 && i < 25; ++i)
      field.world.set_tile(field.grid, {4 + i % 5, 4 + i / 5}, tile::solid);
    field.stand(1);
    EXPECT_FALSE(field.world.overlap_any(Circle{field.at[0], 0.3999}, {.ignore = field.units[0]}))
        << kind;
    EXPECT_GT(field.at[0].x, 3.9) << kind;
    EXPECT_LT(distance(field.at[0], {5, 6.5}), 3.6) << kind;
  }
}

TEST(Walls, BlockByLayerAndUntilRemoved) {
  Field field;
  const BodyId gate = *field.world.add(Box2{{2, -9}, {3, 9}}, {.layers = 2});
  field.world.add(Box2{{1, -9}, {4, 9}}, {.trigger = true});
  field.add({.position = {0, 2}, .blocked_by = 1});
  field.add({.position = {0, -2}});
  const auto east = [](std::size_t) { return Vec2{3, 0}; };
  field.run(120, east);
  EXPECT_NEAR(field.at[0].x, 6, 1e-4);
  EXPECT_NEAR(field.at[1].x, 1.6, 1e-6);
  field.world.remove(gate);
  field.run(1, east);
  EXPECT_NEAR(field.at[1].x, 1.65, 1e-6);
}

}  // namespace
}  // namespace surefoot::test
