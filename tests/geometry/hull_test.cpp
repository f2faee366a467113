#include "geometry/hull.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include <surefoot/collide.hpp>

#include "support/convex_oracle.hpp"

namespace surefoot::test {
namespace {

// It reaches as far as its points in every direction, and its faces close it in as tightly.
void expect_hull_of(const std::vector<Vec3>& points, Random& random) {
  const Shape3 hull = make_hull(points).value();
  const Solid<3> given = solid_of_points(points);
  const double size = distance(hull.bounds().min, hull.bounds().max);
  const double tolerance = 1e-9 * size + 1e-14 * length(points[0]);
  for (int i = 0; i < 20; ++i) {
    EXPECT_TRUE(overlap(Sphere{points[random.below(points.size())], 0}, hull, tolerance));
    const Vec3 from = points[0] + random.direction<3>() * (2 * size);
    const Proximity3 near = closest_points(Sphere{from, 0}, hull).value();
    EXPECT_NEAR(-given.reach(near.normal, from), near.distance, tolerance);
    const Vec3 inside = (points[random.below(points.size())] + points[1] + points.back()) / 3;
    if (const Found<Hit3> hit = cast_ray({from, inside - from + random.point<3>(size / 9)}, hull)) {
      EXPECT_EQ(*relate(hit->point, hull, tolerance), Relation::touching);
    }
  }
}

TEST(Hulls, HoldAwkwardPoints) {
  Random random(1);
  for (int round = 0; round < 120; ++round) {
    SCOPED_TRACE(round);
    const Pose3 pose = {random.point<3>(round % 5 == 0 ? 1e6 : 0),
                        round % 7 < 2 ? Rotation3{} : random.turn<3>()};
    const double size = std::pow(10, random.between(-3, 4));
    const double thin = std::pow(10, random.between(-17, -3));
    std::vector<Vec3> points(round < 18 ? 3000 : 4 + random.below(200));
    for (Vec3& point : points) {
      const Vec3 v = random.point<3>(1);
      const Vec2 rim = random.direction<2>();
      const Vec3 layouts[] = {{v.x, v.y * thin, v.z},
                              {v.x, v.y * thin, v.z * thin},
                              {std::round(v.x * 3), std::round(v.y * 3), std::round(v.z * 3)},
                              normalized(v),
                              {rim.x, v.y > 0 ? 1.0 : 0.0, rim.y},
                              {v.x, v.y > 0.95 ? 1 : v.y * thin, v.z}};
      point = pose.rotation * layouts[round % 6] * size + pose.position;
    }
    expect_hull_of(points, random);
  }
}

TEST(Hulls, AGridOfPointsMakesACubeOfSixFaces) {
  std::vector<Vec3> points;
  for (int x = 0; x < 8; ++x) {
    for (int y = 0; y < 8; ++y) {
      for (int z = 0; z < 16; ++z) points.push_back(Vec3{1.0 * x, 1.0 * y, 1.0 * (z % 8)} * 0.1);
    }
  }
  EXPECT_EQ(detail::build_hull(points).faces.size(), 6U);
}

TEST(Hulls, ATiltedFaceOfFloatsHasOneSurfaceNormal) {
  Random random(2);
  const Rotation3 tilt = random.turn<3>();
  std::vector<Vec3> points = {tilt * Vec3{0, -1, 0}};
  for (int i = 0; i < 2000; ++i) {
    Vec3 point = tilt * Vec3{random.between(-1, 1), 0, random.between(-1, 1)};
    for (int axis = 0; axis < 3; ++axis) point[axis] = static_cast<float>(point[axis]);
    points.push_back(point);
  }
  const Shape3 hull = make_hull(points).value();
  const auto normal_at = [&](double x, double z) {
    return cast_ray({tilt * Vec3{x, 1, z}, tilt * Vec3{0, -1, 0}}, hull).value().surface_normal;
  };
  EXPECT_LT(distance(normal_at(0, 0), tilt * Vec3{0, 1, 0}), 1e-6);
  for (int i = 0; i < 200; ++i) {
    EXPECT_EQ(normal_at(random.between(-0.9, 0.9), random.between(-0.9, 0.9)), normal_at(0, 0));
  }
}

}  // namespace
}  // namespace surefoot::test
