// The classic collision recipes that need a world but no character.
#include <cmath>
#include <set>

#include <surefoot/world2.hpp>

#include "scene/random_world.hpp"

namespace surefoot::test {
namespace {

constexpr double exact = 1e-9;

Scene<3> world_of(const std::vector<Shape3>& shapes) {
  Scene<3> world;
  for (const Shape3& shape : shapes) EXPECT_TRUE(world.add(shape));
  return world;
}

Shape3 ramp(const Box3& box, Rise rise, double heading = 0) {
  return make_ramp({box, rise, heading}).value();
}

// Adds two triangles from a corner along two sides.
struct Quads {
  void add(Vec3 corner, Vec3 u, Vec3 v) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), {corner, corner + u, corner + u + v, corner + v});
    triangles.insert(triangles.end(),
                     {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
  }
  Shape3 shape() const { return make_mesh({vertices, triangles}).value(); }

  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
};

const Box3 ground = {{-50, -1, -50}, {50, 0, 50}};

Scene<3> room() {
  return world_of({Box3{{-0.5, 0, -0.5}, {0.5, 5, 9.5}}, Box3{{-0.5, 0, 8.5}, {9.5, 5, 9.5}},
                   Box3{{8.5, 0, -0.5}, {9.5, 5, 9.5}}, Box3{{4, 0, 4}, {5, 5, 5}}, ground});
}

TEST(Recipes, AWholeSceneAtOnce) {
  Random random(1);
  std::vector<Shape3> things;
  things.reserve(41 + 51);
  for (int i = 0; i < 41; ++i) things.push_back(cube(2, random.point<3>(8)));
  for (int i = 0; i < 51; ++i) things.emplace_back(Sphere{random.point<3>(8), 1});
  const Scene<3> world = world_of(things);
  std::size_t total = 0;
  for (int query = 0; query < 100; ++query) {
    const Shape3 player = cube(2, random.point<3>(8));
    std::set<std::uint32_t> by_loop;
    for (std::uint32_t i = 0; i < things.size(); ++i) {
      if (overlap(player, things[i])) by_loop.insert(i);
    }
    std::vector<Hit3> hits(things.size());
    hits.resize(*world.overlap_all(player, hits));
    std::set<std::uint32_t> by_query;
    for (const Hit3& hit : hits) by_query.insert(hit.body.index);
    EXPECT_EQ(by_query, by_loop);
    total += hits.size();
  }
  EXPECT_GT(total, 50U);
}

TEST(Recipes, CubesThatFlyAtAnEllipsoidStopOnItsSurface) {
  const Vec3 radii = {7.5, 22.5, 7.5};
  const Scene<3> world = world_of({Ellipsoid{{}, radii}});
  Random random(2);
  for (int i = 0; i < 174; ++i) {
    const Vec3 start = random.direction<3>() * 100;
    const Vec3 stop = start * (1 - world.sweep(cube(1, start), -start)->fraction);
    // Stretching the ellipsoid into the unit ball keeps the cube a box along the axes.
    Vec3 nearest;
    for (int axis = 0; axis < 3; ++axis) {
      nearest[axis] = std::max(std::abs(stop[axis]) - 0.5, 0.0) / radii[axis];
    }
    EXPECT_NEAR(length(nearest), 1, 1e-7);
  }
}

TEST(Recipes, PlaceOnTheGround) {
  // From high above, from touching, and from half sunk.
  for (const double y : {500.0, 1.0, 0.0}) {
    EXPECT_NEAR(world_of({ground}).place_on_ground(cube<3>(2), {{3, y, 4}})->y, 1, exact);
  }
  const std::vector<double> heights = {0, 0, 0, 0, 0, 3, 3, 0, 0, 3, 3, 0, 0, 0, 0, 0};
  const Scene<3> terrain = world_of({*make_height_field({heights, 4, {10, 10}})});
  EXPECT_NEAR(*terrain.floor_height({15, 50, 15}), 3, exact);
  EXPECT_NEAR(terrain.place_on_ground(cube<3>(2), {{15, 50, 15}})->y, 3 + 1, exact);
  // On a slope it rests on its uphill edge.
  EXPECT_NEAR(terrain.place_on_ground(cube<3>(2), {{5, 50, 15}})->y, 1.8 + 1, exact);
  EXPECT_FALSE(terrain.place_on_ground(cube<3>(2), {{-5, 50, 15}}));
}

TEST(Recipes, DownIsPositiveYIn2D) {
  World2 world;
  ASSERT_TRUE(world.add(Box2{{-9, 10}, {9, 11}}));
  EXPECT_EQ(*world.floor_height({0, 0}), 10);
  EXPECT_EQ(*world.floor_height({0, 10}), 10);
  EXPECT_NEAR(world.place_on_ground(cube<2>(2), {})->y, 9, exact);
  EXPECT_EQ(world.floor_under({0, 20}, {}, {0, -1})->point.y, 11);
}

Vec3 slide_axis_by_axis(const Scene<3>& world, Vec3 position, Vec3 wish) {
  for (const Vec3 step : {Vec3{wish.x, 0, 0}, Vec3{0, 0, wish.z}, Vec3{0, wish.y, 0}}) {
    const Found<Hit3> hit = world.sweep(cube(1, position), step);
    position += step * (hit ? hit->fraction : 1);
  }
  return position;
}

TEST(Recipes, SlideAxisByAxis) {
  const Scene<3> world = room();
  const Vec3 along = slide_axis_by_axis(world, {1.2, 0.5, 2}, {-1, -1, 1});
  EXPECT_NEAR(distance(along, {1, 0.5, 3}), 0, exact);
  for (const double speed : {0.1, 3.0, 1e6}) {
    Vec3 position = along;
    for (int tick = 0; tick < 100; ++tick) {
      position = slide_axis_by_axis(world, position, Vec3{-1, -1, 1} * speed);
    }
    EXPECT_NEAR(distance(position, {1, 0.5, 8}), 0, exact) << speed;
  }
}

TEST(Recipes, ARoom) {
  const Scene<3> world = room();
  const Shape3 player = cube<3>(1, {2, 1, 2});
  EXPECT_NEAR(world.sweep(player, {-99, 0, 0})->distance, 1, exact);
  EXPECT_NEAR(world.sweep(player, {99, 0, 0})->distance, 6, exact);
  EXPECT_NEAR(world.sweep(player, {0, 0, 99})->distance, 6, exact);
  EXPECT_NEAR(world.sweep(cube<3>(1, {4.5, 1, 2}), {0, 0, 99})->distance, 1.5, exact);
  EXPECT_FALSE(world.sweep_any(player, {0, 0, -99}));
}

TEST(Recipes, DoorsAndOpenings) {
  // A wall of 6 by 3 in squares of 1, less a door and a window.
  Quads wall;
  for (int x = 0; x < 6; ++x) {
    for (int y = 0; y < 3; ++y) {
      const bool open = (x == 1 && y < 2) || (x == 4 && y == 1);
      if (!open) wall.add({1.0 * x, 1.0 * y, 0}, {1, 0, 0}, {0, 1, 0});
    }
  }
  const Scene<3> world = world_of({wall.shape()});
  const auto person_passes = [&](double x) {
    return !world.sweep_any(Capsule3{{x, 0.3, -2}, {x, 1.5, -2}, 0.3}, {0, 0, 4});
  };
  EXPECT_TRUE(person_passes(1.5));
  EXPECT_FALSE(person_passes(1.2) || person_passes(3) || person_passes(4.5));
  EXPECT_FALSE(world.cast_ray_any({{4.5, 1.5, -2}, {0, 0, 1}}));
  EXPECT_TRUE(world.cast_ray_any({{4.5, 0.5, -2}, {0, 0, 1}}));
}

TEST(Recipes, AShotListsEveryWallOfOneMesh) {
  Quads walls;
  for (const double z : {3, 1, 2}) walls.add({0, 0, z}, {1, 0, 0}, {0, 1, 0});
  const Scene<3> world = world_of({walls.shape()});
  const Ray3 shot = {{0.7, 0.2, 0}, {0, 0, 1}};
  Hit3 hits[4];
  EXPECT_EQ(*world.cast_ray_all(shot, hits), 1U);
  ASSERT_EQ(*world.cast_ray_all(shot, hits, {}, HitsPer::piece), 3U);
  EXPECT_TRUE(hits[0].primitive == 2 && hits[1].primitive == 4 && hits[2].primitive == 0);
}

TEST(Recipes, Ramps) {
  const Scene<3> falling = world_of({ramp({{0, 0, 1}, {4, 2, 4}}, Rise::negative_x)});
  for (const double x : {0.0, 1.0, 2.5, 3.9}) {
    EXPECT_NEAR(*falling.floor_height({x, 9, 2}), 2 - x / 2, exact);
  }
  const Box3 box = {{31, 0, 20}, {32, 2, 23}};
  EXPECT_NEAR(*world_of({ramp(box, Rise::positive_z)}).floor_height({31.5, 9, 22}), 4.0 / 3, exact);
  EXPECT_NEAR(*world_of({ramp(box, Rise::negative_z)}).floor_height({31.5, 9, 21}), 4.0 / 3, exact);
  for (const double heading : {30, 90, 217}) {
    const Vec3 turned = Vec3{31.5, 9, 21.5} + forward(heading) * 0.5;
    EXPECT_NEAR(*world_of({ramp(box, Rise::positive_z, heading)}).floor_height(turned), 4.0 / 3,
                exact);
  }
}

Scene<3> house() {
  return world_of({ground, ramp({{5, 0, 0}, {8, 2, 2.5}}, Rise::positive_x),
                   Box3{{8, 0, 0}, {10, 2, 5}}, ramp({{5, 2, 2.5}, {8, 4, 5}}, Rise::negative_x),
                   Box3{{0, 3.9, 0}, {5, 4, 5}}});
}

TEST(Recipes, SeveralFloors) {
  const Scene<3> world = house();
  EXPECT_NEAR(*world.floor_height({2, 1, 2}), 0, exact);
  EXPECT_NEAR(*world.floor_height({2, 5, 2}), 4, exact);
  EXPECT_NEAR(*world.floor_height({6.5, 3, 1}), 1, exact);
  EXPECT_NEAR(*world.floor_height({6.5, 5, 4}), 3, exact);
  EXPECT_NEAR(*world.floor_height({9, 3, 2}), 2, exact);
}

TEST(Recipes, GravityStopsOnAThinFloorAtAnySpeed) {
  const Scene<3> world = house();
  for (const double speed : {0.3, 50.0, 1e9}) {
    Vec3 position = {2, 20, 2};
    for (int tick = 0; tick < 100; ++tick) {
      position = slide_axis_by_axis(world, position, {0, -speed, 0});
      ASSERT_GE(position.y, 4.5 - exact);
    }
    EXPECT_NEAR(position.y, 4.5, exact);
  }
}

}  // namespace
}  // namespace surefoot::test
