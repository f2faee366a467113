// Making grids, changing their tiles in a world, and the log of what changed.
#include <cmath>

#include "scene/bodies.hpp"
#include "shapes/tile_grid.hpp"
#include "tiles/tile_maps.hpp"

namespace surefoot::test {
namespace {

class OpenWorld : public World2 {
 public:
  // The regions that changed, or nothing if they are too many.
  std::optional<std::vector<Box2>> changed_since(std::uint64_t seen, std::uint32_t mask) const {
    std::vector<Box2> regions;
    const auto keep = [&](const auto& change) { regions.push_back(change.region); };
    if (!bodies().changes().visit_since(seen, mask, keep)) return std::nullopt;
    return regions;
  }
  std::uint64_t revision() const { return bodies().changes().revision(); }
};

const Tile* tiles_of(const World2& world, BodyId body) {
  return tile_grid_of(world.body_info(body)->shape)->tiles.data();
}

TEST(TileGrids, BadDefinitionsAreRejected) {
  const auto refusal = [](const TileGridDef& def) { return make_tile_grid(def).error(); };
  const Tile tiles[] = {0, 1, 5, 8};
  EXPECT_TRUE(refusal({0, 4}));
  EXPECT_EQ(refusal({1U << 16, 1U << 16}).code, ErrorCode::too_large);
  EXPECT_TRUE(refusal({3, 1, std::span(tiles).first(2)}));
  EXPECT_EQ(refusal({4, 1, tiles}).index, 2U);
  EXPECT_EQ(refusal({1, 1, std::span(tiles).last(1)}).index, 0U);
  EXPECT_TRUE(refusal({1, 1, {}, {0, 1}}));
  EXPECT_TRUE(refusal({1, 1, {}, {1, NAN}}));
  EXPECT_TRUE(refusal({1, 1, {}, {1, 1}, {INFINITY, 0}}));
  EXPECT_TRUE(refusal({9, 1, {}, {1e12, 1}}));
  EXPECT_TRUE(refusal({9, 1, {}, {1e-3, 1}, {1e9, 0}}));
  const Shape2 grid = *make_tile_grid({1, 1});
  std::vector<Vec2> long_chain(max_tile_pieces + 2);
  for (std::size_t i = 0; i < long_chain.size(); ++i) long_chain[i].x = static_cast<double>(i);
  for (const Shape2& bad :
       {Shape2(), grid, *make_compound({&grid, 1}), *make_chain({long_chain})}) {
    const Shape2 shapes[] = {Circle{}, bad};
    EXPECT_EQ(refusal({.columns = 1, .rows = 1, .shapes = shapes}).index, 1U);
  }
  EXPECT_FALSE(tile_grid_of(Circle{}));
  EXPECT_FALSE(closest_points(Circle{}, grid));
}

TEST(TileGrids, HitsNameTheCellTheTileAndThePiece) {
  const Map map("...|.cf|");
  const Hit2 hit = *cast_ray({{1.6, -5}, {0, 1}}, map.grid);
  EXPECT_EQ(hit.primitive, 4U);
  EXPECT_EQ(hit.material, letters.find('c'));
  EXPECT_EQ(hit.part, 1U);
  EXPECT_NEAR(hit.distance, 6.2, 1e-12);
  EXPECT_TRUE(detail::tile_grid_in(map.grid)->is_full(map.tiles[5]));
  EXPECT_FALSE(detail::tile_grid_in(map.grid)->is_full(map.tiles[4]));
}

TEST(TileGrids, TilesMayHaveNoSize) {
  const Shape2 shapes[] = {Circle{{0.5, 0.5}, 1e-30}, Box2{{0.5, 0}, {0.5, 1}}};
  const Tile tiles[] = {tile::first_custom, tile::first_custom + 1};
  const Shape2 grid = *make_tile_grid({.columns = 2, .rows = 1, .tiles = tiles, .shapes = shapes});
  EXPECT_EQ(cast_ray({{0, 0.25}, {1, 0}}, grid)->distance, 1.5);
  EXPECT_NEAR(sweep(Circle{{-1, 0.5}, 0.5}, {9, 0}, grid)->distance, 1, 1e-12);
}

TEST(TileGrids, ATraversalVisitsCellsInProportionToItsLength) {
  constexpr std::uint32_t side = 1000;
  const std::vector<Tile> tiles(std::size_t{side} * side, tile::solid);
  const Shape2 grid = *make_tile_grid({side, side, tiles});
  for (const double wanted : {10.0, unlimited}) {
    double count = 0;
    detail::visit_pieces<2>(grid, {}, {{-5, -5.2}, {-4.5, -4.5}}, {0.6, 0.8}, unlimited,
                            [&](const detail::Piece<2>& /*piece*/) { return ++count, wanted; });
    EXPECT_GT(count, std::min<double>(wanted / 4, side));
    EXPECT_LT(count, 4 * std::min<double>(wanted, side));
  }
}

TEST(TileGrids, TheyAreDrawnWhereTheyAre) {
  World2 world;
  ASSERT_TRUE(world.add(Map("#./|").grid, {.pose = {{10, 0}, rotation(90)}}));
  double area = 0;
  const auto add = [&](Vec2 a, Vec2 b, Vec2 c, const DrawStyle& /*style*/) {
    area += std::abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    EXPECT_TRUE(world.overlap_any(Circle{(a + b + c) / 3, 0}));
  };
  ASSERT_TRUE(world.draw({.triangle = add}));
  EXPECT_NEAR(area, 1.5, 1e-12);
}

TEST(TileEdits, TheNextQuerySeesThem) {
  for (const Setting& at : settings()) {
    World2 world;
    const BodyId body = *world.add(Map("....|....|", at).grid);
    const Box2 before = *world.bounds();
    const Ray2 ray = {at.point({2.5, -4}), at.vector({0, 1})};
    EXPECT_FALSE(world.cast_ray(ray));
    EXPECT_FALSE(world.cell_at(body, ray.origin));
    const Cell cell = *world.cell_at(body, at.point({2.5, 0.5}));
    EXPECT_EQ(cell, (Cell{2, 0}));
    const auto peak = static_cast<Tile>(letters.find('o'));
    ASSERT_TRUE(world.set_tile(body, cell, peak));
    EXPECT_EQ(*world.tile(body, cell), peak);
    EXPECT_TRUE(is_near(world.cast_ray(ray)->point, at.point({2.5, -1.2}), at.slack()));
    EXPECT_TRUE(world.bounds()->min == before.min && world.bounds()->max == before.max);
    ASSERT_TRUE(world.set_tile(body, cell, tile::empty));
    EXPECT_FALSE(world.cast_ray(ray));
  }
}

TEST(TileEdits, ACellHoldsItsLeastSides) {
  World2 world;
  const BodyId body = *world.add(*make_tile_grid({100, 1, {}, {0.1, 0.1}, {0.3, 0}}));
  for (int column = 0; column < 100; ++column) {
    const double x = 0.3 + column * 0.1;
    EXPECT_EQ(world.cell_at(body, {x, 0})->column, column);
    const Found<Cell> before = world.cell_at(body, {std::nextafter(x, 0.0), 0});
    EXPECT_EQ(before ? before->column : -1, column - 1);
  }
}

TEST(TileEdits, SharedTilesAreCopiedOnce) {
  World2 world;
  const Shape2 grid = Map("..|").grid;
  const BodyId edited = *world.add(grid);
  const BodyId other = *world.add(grid);
  ASSERT_TRUE(world.set_tile(edited, {0, 0}, tile::solid));
  const Tile* own = tiles_of(world, edited);
  ASSERT_TRUE(world.set_tile(edited, {1, 0}, tile::solid));
  EXPECT_EQ(tiles_of(world, edited), own);
  EXPECT_EQ(tiles_of(world, other), tile_grid_of(grid)->tiles.data());
  EXPECT_EQ(*world.tile(other, {0, 0}), tile::empty);

  const Shape2 saved = world.body_info(edited)->shape;
  ASSERT_TRUE(world.set_tile(edited, {1, 0}, tile::one_way));
  EXPECT_EQ(tile_grid_of(saved)->tiles[1], tile::solid);
}

TEST(TileEdits, BadOnesAreRejected) {
  World2 world;
  const BodyId body = *world.add(*make_tile_grid({2, 2}));
  for (const Cell cell : {Cell{-1, 0}, Cell{2, 0}, Cell{0, -1}, Cell{0, 2}}) {
    EXPECT_FALSE(world.set_tile(body, cell, tile::solid));
    EXPECT_FALSE(world.tile(body, cell));
  }
  EXPECT_FALSE(world.set_tile(body, {}, 5));
  EXPECT_FALSE(world.set_tile(body, {}, tile::first_custom));
  EXPECT_FALSE(world.set_tile(*world.add(Circle{}), {}, tile::solid));
  EXPECT_EQ(world.set_tile({}, {}, tile::solid).error().code, ErrorCode::stale_handle);
  EXPECT_TRUE(world.cell_at(body, {NAN, 0}).error());
}

TEST(TileEdits, TriggersAndContactsSeeThem) {
  for (const bool grid_watches : {false, true}) {
    World2 world;
    const BodyId grid = *world.add(*make_tile_grid({100, 100}), {.trigger = grid_watches});
    ASSERT_TRUE(world.add(Circle{{5.5, 5.5}, 0.2}, {.events = {.contacts = !grid_watches}}));
    EXPECT_TRUE(world.collect_events().empty());
    // More edits than a world follows changes for.
    for (int i = 0; i < 10'000; ++i) ASSERT_TRUE(world.set_tile(grid, {i % 100, i / 100}, 1));
    Events events = world.collect_events();
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].kind, EventKind::enter);
    EXPECT_TRUE(events.complete);
    ASSERT_TRUE(world.set_tile(grid, {5, 5}, tile::empty));
    events = world.collect_events();
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].kind, EventKind::leave);
  }
}

TEST(TileEdits, CharactersSeeThem) {
  World2 world;
  const BodyId grid = *world.add(Map("...|.#.|...|###|").grid);
  const CharacterId hero = *world.add_character({.position = {1.5, 0}, .gravity = 30});
  const auto after_a_second = [&](Vec2 velocity) {
    for (int tick = 0; tick < 60; ++tick) EXPECT_TRUE(world.move(hero, {velocity}, 1.0 / 60));
    return world.state(hero)->position;
  };
  const Vec2 on_block = after_a_second({});
  ASSERT_TRUE(world.set_tile(grid, {1, 1}, tile::empty));
  EXPECT_TRUE(is_near(after_a_second({}), on_block + Vec2{0, 2}, 0.01));
  ASSERT_TRUE(world.set_tile(grid, {2, 2}, tile::solid));
  EXPECT_NEAR(after_a_second({3, 0}).x, 1.6, 0.01);
}

TEST(ChangeLog, TellsWhereSolidsChanged) {
  OpenWorld world;
  std::uint64_t seen = 0;
  const auto expect_changed = [&](const std::vector<Vec2>& points) {
    const auto regions = world.changed_since(std::exchange(seen, world.revision()), 1);
    ASSERT_TRUE(regions);
    EXPECT_EQ(regions->empty(), points.empty());
    for (const Vec2 point : points) {
      bool covered = false;
      for (const Box2& region : *regions) covered = covered || overlap(region, Circle{point, 0});
      EXPECT_TRUE(covered) << point.x << " " << point.y;
    }
  };
  const BodyId body = *world.add(Circle{});
  expect_changed({{0, 0}});
  ASSERT_TRUE(world.move_body(body, {{5, 0}}, 1));
  expect_changed({{0, 0}, {5, 0}});
  ASSERT_TRUE(world.move_body(body, {{5, 0}}, 1) && world.add(Circle{}, {.trigger = true}));
  expect_changed({});
  ASSERT_TRUE(world.teleport_body(body, {{9, 0}}));
  expect_changed({{5, 0}, {9, 0}});
  ASSERT_TRUE(world.set_shape(body, *make_tile_grid({4, 4})));
  expect_changed({{8.6, 0}, {12, 3}});
  ASSERT_TRUE(world.set_tile(body, {1, 2}, tile::solid));
  EXPECT_TRUE(
      is_near(world.changed_since(seen, 1).value_or(std::vector<Box2>()).at(0).min, {10, 2}));
  expect_changed({{11, 3}});
  ASSERT_TRUE(world.set_layers(body, 2));
  expect_changed({{12, 3}});
  ASSERT_TRUE(world.set_layers(body, 3));
  expect_changed({{12, 3}});
  ASSERT_TRUE(world.remove(body));
  expect_changed({{12, 3}});
}

TEST(ChangeLog, OverflowsOnlyInTheBusyLayer) {
  OpenWorld world;
  const BodyId bullet = *world.add(Circle{}, {.layers = 2});
  const std::uint64_t seen = world.revision();
  ASSERT_TRUE(world.add(Circle{}));
  for (std::size_t i = 1; i <= detail::ChangeLog<2>::capacity; ++i) {
    ASSERT_TRUE(world.move_body(bullet, {{static_cast<double>(i), 0}}, 1));
  }
  EXPECT_TRUE(world.changed_since(seen, 2));
  ASSERT_TRUE(world.remove(bullet));
  EXPECT_FALSE(world.changed_since(seen, 2));
  EXPECT_EQ(world.changed_since(seen, 1).value_or(std::vector<Box2>()).size(), 1U);
}

}  // namespace
}  // namespace surefoot::test
