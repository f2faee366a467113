// Every query against brute force over the same tiles as separate shapes.
#include <algorithm>
#include <cmath>
#include <set>
#include <string>

#include "support/random.hpp"
#include "tiles/tile_maps.hpp"

namespace surefoot::test {
namespace {

constexpr int side = 9;

// Calls `check(map, setting, random)` often, on sparse and dense maps in every setting.
// `--gtest_random_seed` gives other maps.
template <class Check>
void for_random_maps(std::string_view palette, int rounds, const Check& check) {
  Random random(7 + GTEST_FLAG_GET(random_seed));
  for (const Setting& setting : settings()) {
    for (const double density : {0.1, 0.4, 0.8}) {
      std::string text;
      for (int cell = 1; cell <= side * side; ++cell) {
        text += random.chance(density) ? palette[random.below(palette.size())] : '.';
        if (cell % side == 0) text += '|';
      }
      const Map map(text, setting);
      for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
        SCOPED_TRACE(testing::Message() << setting.name << " " << text << " round " << round);
        check(map, setting, random);
      }
    }
  }
}

constexpr std::string_view all_tiles = "####-/\\hLocwfs";
constexpr std::string_view straight_solids = "####/\\hLof";

Vec2 any_point(const Setting& setting, Random& random) {
  return setting.point(random.point<2>(side * 0.7) + Vec2{side, side} / 2);
}

Shape2 any_probe(const Setting& setting, Random& random) {
  const double size = setting.unit * (random.chance(0.1) ? 1.5 : 0.4);
  const Vec2 half = Vec2{random.between(0.1, 1), random.between(0.1, 1)} * size;
  const Shape2 shapes[] = {Circle{{}, half.x},
                           Circle{{}, 0},
                           Box2{-half, half},
                           Capsule2{-half, half, size / 3},
                           polygon({-half, half, {half.x, -half.y}}),
                           Segment2{-half, half}};
  const Rotation2 turn = random.chance(0.5) ? random.turn<2>() : setting.pose.rotation;
  return shapes[random.below(std::size(shapes))].placed({any_point(setting, random), turn});
}

template <class Cast>
void expect_same_cast(const Map& map, const Setting& setting, const Cast& cast) {
  double first = unlimited;
  bool inside = false;
  for (const Map::Plain& plain : map.plain) {
    const Found<Hit2> hit = cast(plain.shape);
    inside = inside || (hit && hit->started_inside);
    if (hit) first = std::min(first, hit->distance);
  }
  const Found<Hit2> hit = cast(map.grid);
  ASSERT_EQ(bool(hit), first < unlimited);
  if (!hit) return;
  ASSERT_EQ(hit->started_inside, inside);
  EXPECT_NEAR(hit->distance, first, 10 * setting.slack());
  EXPECT_EQ(hit->material, map.tiles[hit->primitive]);
  if (inside) return;
  // Pieces may tie, so the hit is compared with that of the tile which it names.
  const auto named = std::find_if(map.plain.begin(), map.plain.end(),
                                  [&](const auto& plain) { return plain.cell == hit->primitive; });
  ASSERT_NE(named, map.plain.end());
  const Found<Hit2> own = cast(named->shape);
  ASSERT_TRUE(own);
  EXPECT_NEAR(own->distance, hit->distance, 10 * setting.slack());
  EXPECT_TRUE(is_near(hit->normal, own->normal, 1e-5));
}

double least_gap(const Map& map, const Shape2& probe) {
  double least = unlimited;
  for (const Map::Plain& plain : map.plain) {
    const Proximity2 found = *closest_points(probe, plain.shape);
    least = std::min(least, found.distance - found.depth);
  }
  return least;
}

bool is_solid_at(const Map& map, Vec2 point) { return least_gap(map, Circle{point, 0}) <= 0; }

TEST(TileQueries, RaysAgreeWithSeparateShapes) {
  for_random_maps(all_tiles, 300, [](const Map& map, const Setting& setting, Random& random) {
    const double reach = random.chance(0.5) ? unlimited : random.between(0, 6) * setting.unit;
    const Vec2 direction = random.chance(0.2) ? setting.vector({0, -1}) : random.direction<2>();
    const Ray2 ray = {any_point(setting, random), direction, reach};
    expect_same_cast(map, setting, [&](const Shape2& shape) { return cast_ray(ray, shape); });
  });
}

TEST(TileQueries, SweepsAgreeWithSeparateShapes) {
  for_random_maps(all_tiles, 200, [](const Map& map, const Setting& setting, Random& random) {
    const Shape2 mover = any_probe(setting, random);
    const Vec2 way = setting.vector(random.chance(0.2) ? Vec2{-7, 0} : random.point<2>(12));
    expect_same_cast(map, setting, [&](const Shape2& shape) { return sweep(mover, way, shape); });
  });
}

// On quarters of cells and in round directions, nearly every contact is a tie.
TEST(TileQueries, OnTheLatticeCastsStopJustWhereTheyWouldSinkIn) {
  for_random_maps("####/\\hf", 400, [](const Map& map, const Setting& at, Random& random) {
    const auto whole = [&](int most) { return static_cast<double>(random.below(most + 1)); };
    const Shape2 shapes[] = {Circle{{}, 0}, Circle{{}, 0.5}, Box2{{}, {1, 1}},
                             Box2{{}, {0.5, 0.25}}, polygon({{0, 0}, {0.5, 0.5}, {-0.5, 0.5}})};
    const std::uint32_t kind = random.below(std::size(shapes));
    const Vec2 from = Vec2{whole(36), whole(36)} / 4;
    const Vec2 by = Vec2{whole(4) - 2, whole(4) - 2} * 2;
    SCOPED_TRACE(testing::Message() << "shape " << kind << " from " << from.x << " " << from.y
                                    << " by " << by.x << " " << by.y);
    const Shape2 mover = at.shape(shapes[kind].placed({from}));
    const Vec2 way = at.vector(by);
    const auto is_sunk_after = [&](double distance) {
      const Shape2 moved = mover.placed({normalized(way) * distance});
      return *relate(moved, map.grid) == Relation::overlapping;
    };
    if (way == Vec2{}) return;
    const Found<Hit2> hit = sweep(mover, way, map.grid);
    ASSERT_EQ(hit && hit->started_inside, is_sunk_after(0));
    if (hit && hit->started_inside) return;
    const double gone = hit ? hit->distance : length(way);
    for (int step = 1; step <= 8; ++step) ASSERT_FALSE(is_sunk_after(gone * step / 8)) << gone;
    if (!hit) return;
    // A point is also stopped where two cells meet at a corner.
    EXPECT_TRUE(kind == 0 || is_sunk_after(gone + at.unit / 50));
    EXPECT_LT(dot(hit->surface_normal, way), 0);
    const Vec2 beside = rotation(90) * hit->surface_normal * at.unit / 100;
    const Vec2 outside = hit->point + hit->surface_normal * at.unit / 1e4;
    EXPECT_FALSE(is_solid_at(map, outside + beside) && is_solid_at(map, outside - beside));
  });
}

TEST(TileQueries, GapsAndOverlapsAgreeWithSeparateShapes) {
  for_random_maps(all_tiles, 150, [](const Map& map, const Setting& setting, Random& random) {
    const Shape2 probe = any_probe(setting, random);
    const double gap = least_gap(map, probe);
    if (std::abs(gap) < setting.slack()) return;
    EXPECT_EQ(bool(overlap(probe, map.grid)), gap < 0);
    EXPECT_EQ(*relate(probe, map.grid), gap < 0 ? Relation::overlapping : Relation::separate);
    const Proximity2 found = *closest_points(probe, map.grid);
    EXPECT_NEAR(found.distance, std::max(gap, 0.0), setting.slack());
    EXPECT_EQ(found.material, map.tiles[found.primitive]);
    if (gap < 0) return;
    EXPECT_NEAR(least_gap(map, Circle{found.point_b, 0}), 0, setting.slack());
    EXPECT_NEAR(closest_points(Circle{found.point_a, 0}, probe)->distance, 0, 10 * setting.slack());
  });
}

TEST(TileQueries, APointLeavesTheTilesByTheShortestWay) {
  for_random_maps(straight_solids, 30, [](const Map& map, const Setting& setting, Random& random) {
    const Vec2 point = any_point(setting, random);
    if (!is_solid_at(map, point)) return;
    const Proximity2 out = *penetration(Circle{point, 0}, map.grid);
    EXPECT_TRUE(is_near(point + out.normal * out.depth, out.point_b, 10 * setting.slack()));
    // At an inner corner the open space may be a narrow wedge, in any direction.
    bool opens = false;
    for (int degrees = 1; degrees < 360 && !opens; degrees += 4) {
      opens = !is_solid_at(map, out.point_b + rotation(degrees) * out.normal * setting.unit / 1e3);
    }
    EXPECT_TRUE(opens);
    for (int i = 0; i < 16; ++i) {
      EXPECT_TRUE(is_solid_at(map, point + random.direction<2>() * out.depth * 0.999));
    }
  });
}

TEST(TileQueries, DepenetrationStartsOnTheOutline) {
  for_random_maps(straight_solids, 60, [](const Map& map, const Setting& setting, Random& random) {
    const Shape2 probe = any_probe(setting, random);
    const Found<Proximity2> out = penetration(probe, map.grid);
    if (!out) return;
    EXPECT_GT(out->depth, 0);
    const Proximity2 there = *closest_points(Circle{out->point_b, 0}, map.grid);
    EXPECT_LT(there.distance + there.depth, 10 * setting.slack());
    bool leads_out = false;
    for (int degrees = -88; degrees <= 88 && !leads_out; degrees += 4) {
      const Vec2 step = rotation(degrees) * out->normal * setting.unit / 1e3;
      leads_out = !is_solid_at(map, out->point_b + step);
    }
    const Vec2 in_cells = (out->point_b - setting.point({})) / setting.unit;
    EXPECT_TRUE(leads_out) << in_cells.x << " " << in_cells.y << " by " << out->normal.x << " "
                           << out->normal.y << " depth " << out->depth << " of cell "
                           << out->primitive;
  });
}

TEST(TileQueries, ListsNameEveryCellThatIsHit) {
  for_random_maps("##/\\hof", 20, [](const Map& map, const Setting& setting, Random& random) {
    World2 world;
    ASSERT_TRUE(world.add(map.grid));
    const Shape2 probe = any_probe(setting, random);
    const Vec2 way = setting.vector(random.point<2>(12));
    std::set<std::uint32_t> touched;
    std::set<std::uint32_t> crossed;
    for (const Map::Plain& plain : map.plain) {
      if (overlap(probe, plain.shape)) touched.insert(plain.cell);
      if (sweep(probe, way, plain.shape)) crossed.insert(plain.cell);
    }
    // The depenetration from many tiles may be by a face of a cell that the probe is not in.
    if (const Found<Proximity2> out = penetration(probe, map.grid)) {
      touched.insert(out->primitive);
      crossed.insert(out->primitive);
    }
    std::vector<Hit2> hits(map.tiles.size());
    const auto expect_cells = [&](std::size_t count, const std::set<std::uint32_t>& wanted) {
      std::set<std::uint32_t> cells;
      for (const Hit2& hit : std::span(hits).first(count)) cells.insert(hit.primitive);
      EXPECT_EQ(cells, wanted);
      EXPECT_EQ(count, wanted.size());
    };
    expect_cells(*world.overlap_all(probe, hits, {}, HitsPer::piece), touched);
    expect_cells(*world.sweep_all(probe, way, hits, {}, HitsPer::piece), crossed);
    EXPECT_EQ(bool(world.sweep_any(probe, way)), !crossed.empty());
  });
}

}  // namespace
}  // namespace surefoot::test
