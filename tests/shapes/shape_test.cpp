// Making shapes: their bounds, their sharing, and bad or degenerate numbers.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <vector>

#include <surefoot/collide.hpp>
#include <surefoot/runtime.hpp>

#include "support/convex_oracle.hpp"

namespace surefoot::test {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
constexpr TriangleIndices one_triangle[] = {{0, 1, 2}};

TEST(Shapes, BadNumbersAreKeptAndRejectedByEveryCall) {
  const Shape3 good = Sphere{};
  const Shape3 bad[] = {Shape3{},
                        Sphere{{nan, 0, 0}},
                        Sphere{{}, -1},
                        Sphere{{}, 2e12},
                        Box3{{1, 0, 0}, {0, 1, 1}},
                        Capsule3{{}, {0, nan, 0}},
                        Ellipsoid{{}, {1, 0, 1}},
                        Cylinder{{}, 1, nan},
                        good.placed({{}, {0, 0, 0, 0}}),
                        good.placed({{9e11, 0, 0}}).placed({{9e11, 0, 0}}),
                        good.scaled({1, 0, 1}),
                        good.scaled({1, nan, 1}),
                        Shape3(Capsule3{{}, {0, 1, 0}}).scaled({1, 2, 1})};
  for (const Shape3& shape : bad) {
    ASSERT_TRUE(shape.error());
    for (const Error& error :
         std::vector<Error>{overlap(good, shape).error(), relate(shape, good).error(),
                            relate(Vec3{}, shape, 0).error(), closest_points(good, shape).error(),
                            penetration(shape, good).error(), sweep(good, {}, shape).error(),
                            cast_ray({}, shape).error(), shape.placed({}).error(),
                            make_compound({&shape, 1}).error()}) {
      EXPECT_STREQ(error.message, shape.error().message);
    }
  }
}

TEST(Shapes, BadQueriesAreRejected) {
  const Shape3 ball = Sphere{};
  const Shape3 mesh = *make_mesh({corners, one_triangle});
  EXPECT_EQ(overlap(mesh, mesh).error().code, ErrorCode::unsupported);
  EXPECT_TRUE(overlap(ball, ball, -1).error());
  EXPECT_TRUE(overlap(ball, ball, nan).error());
  EXPECT_TRUE(sweep(ball, {nan, 0, 0}, mesh).error());
  EXPECT_TRUE(cast_ray({{}, {nan, 0, 0}}, ball).error());
  EXPECT_TRUE(cast_ray({{}, {1, 0, 0}, -1}, ball).error());
}

TEST(Shapes, BadDefinitionsNameTheElementAtFault) {
  const Vec3 points[] = {{}, {0, nan, 0}, {}};
  const TriangleIndices triangles[] = {{0, 1, 2}, {0, 1, 2}, {0, 1, 3}};
  const double heights[] = {0, 0, 0, nan};
  EXPECT_EQ(make_mesh({points, one_triangle}).error().index, 1U);
  EXPECT_EQ(make_mesh({corners, triangles}).error().index, 2U);
  EXPECT_EQ(make_hull(points).error().index, 1U);
  EXPECT_EQ(make_height_field({heights, 2}).error().index, 3U);
  EXPECT_FALSE(make_height_field({heights, 3}));
  EXPECT_FALSE(make_height_field({heights, 0}));
  EXPECT_FALSE(make_hull(std::span<const Vec3>{}));
  EXPECT_FALSE(make_chain({}));
  EXPECT_FALSE(make_polygon({}));
  EXPECT_FALSE(make_ramp({.heading = nan}));
  EXPECT_FALSE(make_staircase({.steps = 0}));
  EXPECT_EQ(make_staircase({.steps = 4'000'000'000}).error().code, ErrorCode::too_large);
}

TEST(Shapes, DegenerateOnesGiveFiniteAnswers) {
  const Vec3 same[] = {{}, {}, {}};
  const Shape3 shapes[] = {Sphere{{}, 0},
                           Sphere{},
                           Sphere{{}, 1e-300},
                           Sphere{{}, 1e12},
                           Box3{},
                           Box3{{-1, 0, -1}, {1, 0, 1}},
                           Capsule3{},
                           Capsule3{{}, {1e-200, 0, 0}},
                           Segment3{{-1, 0, 0}, {1, 0, 0}},
                           Cylinder{{}, 0, 0},
                           Cylinder{{}, 1, 0},
                           Cylinder{{}, 0, 1},
                           Cylinder{},
                           Ellipsoid{{}, {1e-12, 1, 1e12}},
                           Ellipsoid{{}, {1, 2, 1}},
                           *make_hull(same),
                           *make_hull(corners),
                           *make_ramp({}),
                           *make_staircase({.steps = 3}),
                           *make_mesh({same, one_triangle}),
                           *make_mesh({corners, one_triangle})};
  const auto expect_sound = [](const Found<Hit3>& hit) {
    ASSERT_FALSE(hit.error());
    if (!hit) return;
    EXPECT_TRUE(hit->fraction >= 0 && hit->fraction <= 1 && std::isfinite(length(hit->point)));
    EXPECT_NEAR(length(hit->normal), 1, 1e-12);
    EXPECT_NEAR(length(hit->surface_normal), 1, 1e-12);
  };
  for (const Shape3& b : shapes) {
    for (const Vec3 move : {Vec3{}, Vec3{0, 1e-300, 0}, Vec3{2, 0, 0}, Vec3{0, -2, 0}}) {
      SCOPED_TRACE(&b - shapes);
      expect_sound(cast_ray({-move, move}, b));
      expect_sound(cast_ray({{}, move, 0}, b));
      for (const Shape3& a : std::span(shapes).first(18)) {
        SCOPED_TRACE(&a - shapes);
        expect_sound(sweep(a.placed({-move}), move, b));
        const Proximity3 near = closest_points(a, b).value();
        EXPECT_TRUE(overlap(a, b));
        EXPECT_NEAR(length(near.normal), 1, 1e-12);
        EXPECT_TRUE(std::isfinite(near.depth + length(near.point_a) + length(near.point_b)));
      }
    }
  }
  EXPECT_EQ(penetration(Sphere{}, Sphere{})->normal, (Vec3{0, 1, 0}));
  EXPECT_FALSE(closest_points(Sphere{}, *make_mesh({})));
  EXPECT_FALSE(cast_ray({{}, {1, 0, 0}}, *make_mesh({})));
}

TEST(Shapes, ToleranceZeroIsExact) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    // A right triangle with whole sides, whose squares are too long for a double.
    const double m = 3e7 + random.below(3e7);
    const double n = 1e7 + random.below(1e7);
    const Vec2 at = Vec2{m * m - n * n, 2 * m * n} * 0x1p-40;
    const double reach = (m * m + n * n) * 0x1p-40;
    const Box2 box = {at, at * 2};
    for (const auto& [radius, wanted] : {std::pair{reach, Relation::touching},
                                         {std::nextafter(reach, 0), Relation::separate},
                                         {std::nextafter(reach, 1e9), Relation::overlapping}}) {
      EXPECT_EQ(*relate(Circle{{}, radius - 1}, Circle{at, 1}, 0), wanted);
      EXPECT_EQ(*relate(box, Circle{{}, radius}, 0), wanted);
      EXPECT_EQ(*relate({at.x, 0, at.y}, Sphere{{}, radius}, 0), wanted);
      EXPECT_EQ(*relate(Box2{{}, {radius, 1}}, Box2{{reach, 0}, {1e9, 1}}, 0), wanted);
      EXPECT_EQ(*relate(box, Circle{{}, radius}), Relation::touching);
    }
  }
  EXPECT_EQ(*relate(Circle{{}, 1}, Circle{{2.05, 0}, 1}, 0.1), Relation::touching);
}

TEST(Shapes, BoundsAreTightAfterMirroringAndTurning) {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const Solid<3> solid =
        random_solid<3>(random, static_cast<SolidKind>(round % 8), 1).placed({random.point<3>(3)});
    const Pose3 pose = {{}, random.turn<3>()};
    for (const Shape3& shape : {solid.shape, *make_compound({&solid.shape, 1})}) {
      const Box3 box = shape.placed(pose).scaled({2, -2, 2}).bounds();
      EXPECT_NEAR(box.max.x, 2 * solid.placed(pose).reach({1, 0, 0}, {}), 1e-12);
      EXPECT_NEAR(box.min.y, -2 * solid.placed(pose).reach({0, 1, 0}, {}), 1e-12);
    }
  }
}

TEST(Shapes, AStaircaseHasEvenSteps) {
  const Shape3 stairs = *make_staircase({{{-1, 0, -2}, {1, 2, 2}}, Rise::positive_z, 90, 4});
  for (std::uint32_t step = 0; step < 4; ++step) {
    const Hit3 hit = cast_ray({{step - 1.5, 9, 0}, {0, -1, 0}}, stairs).value();
    EXPECT_NEAR(hit.point.y, 0.5 * (step + 1), 1e-12);
    EXPECT_EQ(hit.part, step);
  }
}

TEST(Shapes, SharedDataLivesAsLongAsItsLastCopy) {
  Shape3 copy = make_mesh({corners, one_triangle})->scaled({2, 2, 2});
  EXPECT_TRUE(cast_ray({{1.5, 1, 0.1}, {0, -1, 0}}, copy));
  EXPECT_FALSE(set_allocator({}));  // Fails while any block lives.
  copy = Sphere{};
  EXPECT_TRUE(set_allocator({}));
}

}  // namespace
}  // namespace surefoot::test
