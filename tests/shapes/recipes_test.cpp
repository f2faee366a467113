// The classic collision recipes, each without a world.
#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include <surefoot/collide.hpp>

#include "support/random.hpp"

namespace surefoot::test {
namespace {

Shape3 compound(const std::vector<Shape3>& parts) { return make_compound(parts).value(); }

double floor_under(Vec3 point, const Shape3& shape) {
  return cast_ray({point, {0, -1, 0}}, shape).value().point.y;
}

// Sweeps X, then Z, then Y, and returns how far the mover got.
Vec3 slide(const Shape3& mover, Vec3 wish, const Shape3& level) {
  Vec3 moved;
  for (const int axis : {0, 2, 1}) {
    Vec3 step;
    step[axis] = wish[axis];
    const Found<Hit3> hit = sweep(mover.placed({moved}), step, level);
    EXPECT_FALSE(hit && hit->started_inside);
    moved += hit ? step * hit->fraction : step;
  }
  return moved;
}

Shape3 room() {
  return compound({Box3{{-0.5, 0, -0.5}, {0.5, 5, 9.5}}, Box3{{-0.5, 0, 8.5}, {9.5, 5, 9.5}},
                   Box3{{8.5, 0, -0.5}, {9.5, 5, 9.5}}, Box3{{4, 0, 4}, {5, 5, 5}}});
}

TEST(Recipes, BoxAgainstBox) {
  const Box3 cube = Box3::from_corner({0, 0, 0}, {1, 1, 1});
  EXPECT_TRUE(overlap(cube, Box3::from_corner({1, 0, 0}, {1, 1, 1})));
  EXPECT_EQ(*relate(cube, Box3::from_center({1.5, 0.5, 0.5}, {1, 1, 1})), Relation::touching);
  EXPECT_FALSE(overlap(cube, Box3::from_corner({1.001, 0, 0}, {1, 1, 1})));
}

TEST(Recipes, CircleAgainstCircleAtAnyScale) {
  for (const double k : {1.0, 0x1p-20, 0.7, 0x1p20}) {
    const auto with_y = [k](double y) {
      return *relate(Circle{{0, 0}, 2 * k}, Circle{{3 * k, y * k}, 3 * k});
    };
    EXPECT_EQ(with_y(4), Relation::touching);
    EXPECT_EQ(with_y(3.99), Relation::overlapping);
    EXPECT_EQ(with_y(4.01), Relation::separate);
  }
}

TEST(Recipes, PointInBox) {
  const Box3 wall = Box3::from_center({0, 2.5, 5.5}, {10, 5, 1});
  EXPECT_EQ(*relate({0, 1, 5.5}, wall), Relation::overlapping);
  EXPECT_EQ(*relate({0, 1, 5}, wall), Relation::touching);
  EXPECT_EQ(*relate({0, 1, 4.9}, wall), Relation::separate);
}

TEST(Recipes, DistanceCheck) {
  const Vec3 a = {0, 1, 0};
  const Vec3 b = {1.7, 1.05, 1.8};
  EXPECT_NEAR(ground_distance(a, b), 2.47588, 5e-6);
  EXPECT_NEAR(distance(a, b), 2.47639, 5e-6);
  EXPECT_EQ(*relate(b, Sphere{a, 2.5}), Relation::overlapping);
}

TEST(Recipes, Ellipsoid) {
  const Ellipsoid egg = {{}, {7.5, 22.5, 7.5}};
  EXPECT_EQ(*relate({0, 22, 0}, egg), Relation::overlapping);
  EXPECT_EQ(*relate({7.6, 0, 0}, egg), Relation::separate);
  EXPECT_EQ(*relate({6, 15, 0}, egg), Relation::separate);
  Random random(1);
  for (int i = 0; i < 174; ++i) {
    const Vec3 start = random.direction<3>() * 60;
    const Shape3 cube = Box3::from_center(start, {1, 1, 1});
    const Hit3 hit = sweep(cube, -start, egg).value();
    EXPECT_NEAR(length(Vec3{hit.point.x / 7.5, hit.point.y / 22.5, hit.point.z / 7.5}), 1, 1e-9);
    EXPECT_EQ(*relate(cube.placed({-start * hit.fraction}), egg), Relation::touching);
  }
}

TEST(Recipes, AWholeSceneAtOnce) {
  Random random(2);
  std::vector<Shape3> things;
  things.reserve(41 + 51);
  for (int i = 0; i < 41; ++i)
    things.emplace_back(Box3::from_center(random.point<3>(8), {2, 2, 2}));
  for (int i = 0; i < 51; ++i) things.emplace_back(Sphere{random.point<3>(8), 1});
  const Shape3 scene = compound(things);
  for (int i = 0; i < 300; ++i) {
    const Sphere player = {random.point<3>(9), 0.5};
    bool any = false;
    for (const Shape3& thing : things) any = any || overlap(player, thing);
    EXPECT_EQ(static_cast<bool>(overlap(player, scene)), any);
  }
}

TEST(Recipes, PlaceOnTheGround) {
  const auto resting_height = [](const Shape3& ground) {
    return 10 -
           sweep(Box3::from_center({0, 10, 0}, {2, 2, 2}), {0, -20, 0}, ground).value().distance;
  };
  EXPECT_EQ(resting_height(Box3{{-9, -1, -9}, {9, 0, 9}}), 1);
  const double heights[] = {0, 0, 0, 0, 3, 0, 0, 0, 0};
  const HeightFieldDef hill = {
      .heights = heights, .columns = 3, .spacing = {5, 5}, .origin = {-5, 0, -5}};
  EXPECT_NEAR(resting_height(*make_height_field(hill)), 3 + 1, 1e-12);
}

TEST(Recipes, MoveByHeading) {
  EXPECT_EQ((Vec3{0, 1, 0} + forward(0) * 2.5), (Vec3{0, 1, 2.5}));
  EXPECT_EQ(forward(90), (Vec3{1, 0, 0}));
  EXPECT_EQ(wrap_degrees(-1), 359);
}

TEST(Recipes, SlideAxisByAxisIntoACorner) {
  const Shape3 level = room();
  for (const double speed : {0.07, 1.0, 1e6}) {
    Vec3 at = {1.2, 1, 1};
    for (int tick = 0; tick < 200; ++tick) {
      const double z = at.z;
      at += slide(Box3::from_center(at, {0.6, 1, 0.6}), {-speed, 0, speed}, level);
      EXPECT_NEAR(at.z, std::fmin(z + speed, 8.2), 1e-9);
    }
    EXPECT_NEAR(at.x, 0.8, 1e-12);
  }
}

TEST(Recipes, ARoom) {
  const Sphere player = {{4.5, 1, 2}, 0.5};
  EXPECT_EQ(sweep(player, {-20, 0, 0}, room()).value().part, 0U);
  EXPECT_EQ(sweep(player, {20, 0, 0}, room()).value().part, 2U);
  EXPECT_EQ(sweep(player, {0, 0, 20}, room()).value().part, 3U);
  EXPECT_EQ(sweep(Sphere{{2, 1, 2}, 0.5}, {0, 0, 20}, room()).value().part, 1U);
  EXPECT_FALSE(sweep(player, {0, 0, -20}, room()));
}

TEST(Recipes, DoorsAndOpenings) {
  const char* const rows[] = {"#.###", "#.#.#", "#####"};  // From the ground up.
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  for (std::uint32_t y = 0; y < 4; ++y) {
    for (std::uint32_t x = 0; x < 6; ++x) {
      vertices.push_back({1.0 * x, 1.0 * y, 0});
      if (y == 3 || x == 5 || rows[y][x] != '#') continue;
      const std::uint32_t i = 6 * y + x;
      triangles.insert(triangles.end(), {{i, i + 1, i + 7}, {i, i + 7, i + 6}});
    }
  }
  const Shape3 wall = *make_mesh({vertices, triangles});
  const auto person = [](double x) { return Capsule3{{x, 0.3, -2}, {x, 1.5, -2}, 0.3}; };
  EXPECT_FALSE(sweep(person(1.5), {0, 0, 4}, wall));
  EXPECT_TRUE(sweep(person(3.5), {0, 0, 4}, wall));
  EXPECT_FALSE(sweep(Sphere{{3.5, 1.5, -2}, 0.3}, {0, 0, 4}, wall));
}

TEST(Recipes, Ramps) {
  const Shape3 falling = *make_ramp({{{0, 0, 1}, {4, 2, 4}}, Rise::negative_x});
  for (const double x : {0.0, 0.5, 2.0, 3.9}) {
    EXPECT_NEAR(floor_under({x, 9, 2}, falling), 2 - x / 2, 1e-12);
  }
  const Box3 box = {{31, 0, 20}, {32, 2, 23}};
  const Vec3 middle = {31.5, 9, 21.5};
  for (const double heading : {0, 30}) {
    const Vec3 ahead = forward(heading) * 0.5;
    EXPECT_NEAR(floor_under(middle + ahead, *make_ramp({box, Rise::positive_z, heading})), 4.0 / 3,
                1e-12);
    EXPECT_NEAR(floor_under(middle - ahead, *make_ramp({box, Rise::negative_z, heading})), 4.0 / 3,
                1e-12);
  }
}

TEST(Recipes, SeveralFloors) {
  const Shape3 house = compound(
      {Box3{{0, -1, 0}, {10, 0, 5}}, *make_ramp({{{5, 0, 0}, {8, 2, 2.5}}, Rise::positive_x}),
       Box3{{8, 1.9, 0}, {10, 2, 5}}, *make_ramp({{{5, 2, 2.5}, {8, 4, 5}}, Rise::negative_x}),
       Box3{{0, 3.9, 0}, {5, 4, 5}}});
  EXPECT_NEAR(floor_under({2, 1, 2}, house), 0, 1e-12);
  EXPECT_NEAR(floor_under({2, 5, 2}, house), 4, 1e-12);
  EXPECT_NEAR(floor_under({6.5, 3, 1}, house), 1, 1e-12);
  EXPECT_NEAR(floor_under({6.5, 5, 4}, house), 3, 1e-12);
  EXPECT_NEAR(floor_under({9, 3, 2}, house), 2, 1e-12);
}

TEST(Recipes, GravityStopsOnTheFloorAtAnySpeed) {
  const Shape3 floor = Box3{{-5, 0, -5}, {5, 0, 5}};
  for (const double speed : {0.013, 7.0, 1e9}) {
    Vec3 at = {0, 3, 0};
    for (int tick = 0; tick < 300; ++tick) at += slide(Sphere{at, 0.5}, {0, -speed, 0}, floor);
    EXPECT_NEAR(at.y, 0.5, 1e-12);
  }
}

}  // namespace
}  // namespace surefoot::test
