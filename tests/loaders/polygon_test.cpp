// Triangles that all face the polygon's way and add up to its area cover it exactly.
#include <algorithm>
#include <sstream>

#include "loaders/level_files.hpp"

namespace surefoot::test {
namespace {

using Outline = std::vector<Vec2>;

std::string one_face(const Points& points) {
  std::ostringstream text;
  text.precision(17);
  for (const Vec3 p : points) text << "v " << p.x << ' ' << p.y << ' ' << p.z << '\n';
  text << 'f';
  for (std::size_t i = 1; i <= points.size(); ++i) text << ' ' << i;
  return text.str();
}

class Polygon : public LevelFiles {
 protected:
  Polygon() : LevelFiles("face.obj") {}

  // The outline runs counter-clockwise.
  void expect_covered(const Outline& outline, const Pose3& pose = {}) const {
    Points points;
    double wanted = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      points.push_back(pose.rotation * Vec3{outline[i].x, outline[i].y, 0} + pose.position);
      wanted += cross(outline[i], outline[(i + 1) % outline.size()]) / 2;
    }
    const LevelMesh mesh = read(one_face(points)).mesh;
    ASSERT_EQ(mesh.triangles.size(), outline.size() - 2);
    double forward = 0;
    for (const TriangleIndices& triangle : mesh.triangles) {
      forward += dot(area_vector(mesh, triangle), pose.rotation * Vec3{0, 0, 1});
    }
    EXPECT_NEAR(area(mesh), wanted, 1e-6 * wanted);
    EXPECT_NEAR(forward, wanted, 1e-6 * wanted);
  }

  // From every first corner, flat and at a slant.
  void expect_covered_every_way(Outline outline) const {
    Random random(outline.size());
    for (std::size_t first = 0; first < outline.size(); ++first) {
      SCOPED_TRACE(first);
      expect_covered(outline);
      expect_covered(outline, {random.point<3>(5000), random.turn<3>()});
      std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    }
  }
};

Outline star(Random& random, int count, double least_radius) {
  Outline outline;
  for (int i = 0; i < count; ++i) {
    outline.push_back(rotation(360.0 * i / count) * Vec2{random.between(least_radius, 1), 0});
  }
  return outline;
}

// Columns of random height, with a corner at each step along the base.
Outline skyline(Random& random, int columns) {
  Outline outline;
  for (int x = 0; x <= columns; ++x) outline.push_back({x * 1.0, 0});
  for (int x = columns; x > 0; --x) {
    const double height = 1 + random.below(4);
    outline.insert(outline.end(), {{x * 1.0, height}, {x - 1.0, height}});
  }
  return outline;
}

// A narrow road, with ears only at its two ends.
Outline spiral(int steps) {
  Outline outline(std::size_t{2} * steps);
  for (int i = 0; i < steps; ++i) {
    const double radius = 2 + i / 100.0;
    outline[i] = rotation(i * 3.6) * Vec2{radius + 0.5, 0};
    outline[2 * steps - 1 - i] = rotation(i * 3.6) * Vec2{radius, 0};
  }
  return outline;
}

TEST_F(Polygon, CoversConcaveFaces) {
  expect_covered_every_way({{0, 0}, {2, 1}, {4, 0}, {2, 3}});
  expect_covered_every_way({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}});
  Random random(1);
  for (int count = 4; count < 16; ++count) {
    expect_covered_every_way(star(random, count, 0.05));
    expect_covered_every_way(skyline(random, count));
  }
}

TEST_F(Polygon, LeavesBridgedHolesOpen) {
  expect_covered_every_way(
      {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}});
  expect_covered_every_way({{0, 0},
                            {1, 1},
                            {1, 3},
                            {3, 3},
                            {3, 1},
                            {1, 1},
                            {0, 0},
                            {8, 0},
                            {7, 1},
                            {5, 1},
                            {5, 3},
                            {7, 3},
                            {7, 1},
                            {8, 0},
                            {8, 4},
                            {0, 4}});
}

TEST_F(Polygon, CopesWithDoubledCornersAndSpikes) {
  expect_covered_every_way({{0, 0}, {2, 0}, {2, 0}, {2, 2}, {1, 1}, {1, 1}, {0, 2}, {0, 0}});
  expect_covered_every_way({{0, 0}, {2, 0}, {5, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}});
  expect_covered_every_way({{0, 0}, {4, 0}, {2, 1}, {4, 0}, {4, 4}, {0, 4}});
  expect_covered_every_way({{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}});
}

TEST_F(Polygon, CutsANonPlanarFaceAtItsReflexCorner) {
  const LevelMesh mesh = read(one_face({{0, 0, 0}, {2, 1, 0.3}, {4, 0, 0}, {2, 3, -0.2}})).mesh;
  ASSERT_EQ(mesh.triangles.size(), 2);
  for (const TriangleIndices& triangle : mesh.triangles)
    EXPECT_GT(area_vector(mesh, triangle).z, 0);
}

TEST_F(Polygon, CoversHugeFaces) {
  Random random(2);
  expect_covered(star(random, 100'000, 1));
  expect_covered(star(random, 20'000, 0.5));
  expect_covered(skyline(random, 30'000));
  expect_covered(spiral(50'000));
}

TEST_F(Polygon, GivesTwoTrianglesFewerThanCornersEvenWithNoInside) {
  Random random(3);
  for (std::size_t count = 4; count < 300; count += 7) {
    Points tangle(count);
    for (Vec3& point : tangle) point = random.point<3>(1);
    EXPECT_EQ(read(one_face(tangle)).mesh.triangles.size(), count - 2);
    EXPECT_EQ(read(one_face(Points(count))).mesh.triangles.size(), count - 2);
  }
}

TEST_F(Polygon, RejectsTooManyCorners) {
  std::string text = "v 0 0 0\nf";
  for (int i = 0; i <= 1'000'000; ++i) text += " 1";
  EXPECT_TRUE(fails(text, "line 2: the face has more corners than the limit"));
}

}  // namespace
}  // namespace surefoot::test
