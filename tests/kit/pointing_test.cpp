// The camera, selection and placement.
#include <cmath>

#include <gtest/gtest.h>
#include <surefoot/kit.hpp>

#include "support/random.hpp"

namespace surefoot::kit {
namespace {

constexpr Box2 map_bounds = {{-50, 10}, {150, 110}}, viewport = {{0, 40}, {800, 640}};

TEST(Camera, ConvertsBothWaysAndZoomsAtTheCursor) {
  Camera camera(map_bounds, viewport, 20);
  EXPECT_EQ(camera.to_screen({50, 60}), (Vec2{400, 340}));
  EXPECT_EQ(camera.to_world({420, 300}), (Vec2{51, 58}));
  camera.pan({100, -20});
  EXPECT_EQ(camera.center(), (Vec2{55, 59}));
  const Vec2 under = camera.to_world({700, 100});
  camera.zoom_at({700, 100}, 1.7);
  EXPECT_DOUBLE_EQ(camera.zoom(), 34);
  EXPECT_LT(distance(camera.to_world({700, 100}), under), 1e-12);
  camera.set_viewport({{}, {300, 300}});
  EXPECT_LT(distance(camera.to_screen(camera.center()), {150, 150}), 1e-9);
}

TEST(Camera, StaysWithinTheMapOrCentresIt) {
  Camera camera(map_bounds, viewport);
  test::Random random(2);
  for (int step = 0; step < 2000; ++step) {
    camera.pan({random.between(-3000, 3000), random.between(-3000, 3000)});
    camera.zoom_at({random.between(0, 800), random.between(40, 640)}, random.between(0.3, 2));
    const Box2 seen = camera.visible();
    ASSERT_GE(camera.zoom(), 4);
    ASSERT_GE(seen.min.x, -50 - 1e-9);
    ASSERT_LE(seen.max.x, 150 + 1e-9);
    if (camera.zoom() < 6) {
      ASSERT_NEAR(camera.center().y, 60, 1e-9);
    } else {
      ASSERT_GE(seen.min.y, 10 - 1e-9);
      ASSERT_LE(seen.max.y, 110 + 1e-9);
    }
  }
}

TEST(Camera, KeepsToItsLimitsAndIgnoresNonsense) {
  Camera camera(map_bounds, viewport);
  camera.set_zoom_limits(8, 16);
  EXPECT_EQ(camera.zoom(), 16);
  camera.set_zoom(1);
  camera.set_zoom(-1);
  camera.zoom_at({}, NAN);
  camera.pan({INFINITY, 0});
  EXPECT_EQ(camera.zoom(), 8);
  EXPECT_EQ(camera.center(), (Vec2{50, 60}));
}

TEST(Selection, ByClickBoxAndCircle) {
  Entities entities;
  World2 world;
  Bodies<World2> bodies(entities, world);
  world.add(Box2{{-9, 0.5}, {9, 0.6}});
  std::vector<Entity> row;
  for (int i = 0; i < 5; ++i) {
    row.push_back(entities.create());
    bodies.add_unit(row.back(), {.position = {2.0 * i, 0}, .layers = i < 4 ? 1U : 2U});
  }
  EXPECT_EQ(pick(world, {2, 0.55}, 0.2), row[1]);
  EXPECT_EQ(pick(world, {3, 0}, 0.2), Entity{});
  EXPECT_EQ(pick(world, {8, 0}, 0.2, {.mask = 1}), Entity{});
  EXPECT_EQ(pick_all(world, dragged_box({9, 1}, {3, -1}), {.mask = 1}),
            (std::vector{row[2], row[3]}));
  // The box round this circle holds three.
  EXPECT_EQ(pick_all(world, dragged_circle({2, -2}, {2, 0})), std::vector{row[1]});

  Selection selection;
  selection.select(std::vector{row[2], row[0], row[2]});
  selection.select(row[1], SelectMode::add);
  selection.select(row[1], SelectMode::add);
  selection.select(std::vector{row[0], row[4]}, SelectMode::toggle);
  selection.select(Entity{}, SelectMode::toggle);
  EXPECT_EQ(selection.entities(), (std::vector{row[1], row[2], row[4]}));
  entities.destroy(row[2]);
  selection.drop_dead(entities);
  selection.select(selection.entities());
  EXPECT_FALSE(selection.contains(row[2]));
  EXPECT_TRUE(selection.contains(row[4]));
  selection.select(Entity{});
  EXPECT_TRUE(selection.empty());
}

TEST(Placement, AllowsTouchingAndNamesWhatIsInTheWay) {
  for (const double cell : {0.01, 1.0, 32.0}) {
    const BuildGrid grid = {{Vec2{-5, -5} * cell, Vec2{15, 15} * cell}, cell, 1, 2, 4};
    World2 world;
    world.add(grid.area({0, 10}, {20, 1}), {.layers = 1});
    world.add(grid.area({4, 4}, {2, 2}), {.layers = 2});
    world.add_unit({.position = Vec2{7.5, -2.5} * cell, .radius = cell / 2, .layers = 4});
    for (const Cell beside : {Cell{6, 4}, {2, 4}, {6, 6}, {4, 8}, {0, 0}, {18, 18}, {13, 2}}) {
      EXPECT_EQ(grid.check(world, beside, {2, 2}), Obstacle::none) << beside.column;
    }
    EXPECT_EQ(grid.check(world, {5, 5}, {2, 2}), Obstacle::building);
    EXPECT_EQ(grid.check(world, {3, 3}, {4, 4}), Obstacle::building);
    EXPECT_EQ(grid.check(world, {4, 9}, {2, 2}), Obstacle::ground);
    EXPECT_EQ(grid.check(world, {12, 2}), Obstacle::unit);
    EXPECT_EQ(grid.check(world, {19, 0}, {2, 1}), Obstacle::off_map);
    EXPECT_EQ(grid.check(world, grid.snap({NAN, 1e300})), Obstacle::off_map);
    EXPECT_EQ(grid.snap(Vec2{0.9, -0.1} * cell), (Cell{5, 4}));
    EXPECT_EQ(grid.snap(Vec2{0.9, -0.1} * cell, {2, 3}), (Cell{5, 3}));
  }
  EXPECT_STREQ(describe(Obstacle::unit), "a unit is in the way");
}

TEST(Placement, ADraggedLineIsStraightAndHasNoGaps) {
  for (int i = 0; i < 15 * 15; ++i) {
    const Cell to = {i % 15 - 7, i / 15 - 7};
    const std::vector<Cell> cells = cells_between({0, 0}, to);
    ASSERT_EQ(std::ssize(cells), std::abs(to.column) + std::abs(to.row) + 1);
    ASSERT_EQ(cells.back(), to);
    const Vec2 way = normalized(Vec2{1.0 * to.column, 1.0 * to.row});
    for (std::size_t n = 1; n < cells.size(); ++n) {
      const auto [column, row] = cells[n];
      ASSERT_EQ(std::abs(column - cells[n - 1].column) + std::abs(row - cells[n - 1].row), 1);
      ASSERT_LT(std::abs(cross(way, {1.0 * column, 1.0 * row})), 0.71);
    }
  }
  EXPECT_EQ(cells_between({-2'000'000'000, 0}, {2'000'000'000, 5}, 10).size(), 10U);
}

}  // namespace
}  // namespace surefoot::kit
