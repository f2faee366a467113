// A mesh's BVH may cull only what is truly missed, however narrowly it is met.
#include "spatial/mesh_bvh.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "geometry/ray_triangle.hpp"
#include "spatial/quads.hpp"
#include "support/each_simd.hpp"
#include "support/random.hpp"

namespace surefoot::detail {
namespace {

// Triangles of very different sizes, some of them slivers and some perpendicular to an axis, in
// clusters that are `spread` apart.
struct Soup {
  Soup(test::Random& random, double size, double spread) {
    const Vec3 clusters[] = {random.point<3>(spread), random.point<3>(spread)};
    for (std::uint32_t i = 0; i < 300; ++i) {
      const Vec3 a = clusters[i % 2] + random.point<3>(10 * size);
      const double reach = size * std::pow(10, random.between(-3, 1));
      Vec3 b = a + random.point<3>(reach);
      Vec3 c = (i % 5 == 0 ? b : a) + random.point<3>(i % 5 == 0 ? reach * 1e-4 : reach);
      if (i % 3 == 0) b.y = c.y = a.y;
      vertices.insert(vertices.end(), {a, b, c});
      triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
      if (i % 4 != 1) continue;
      // The next shares an edge with it, and starts at any of its corners.
      const Triangle last = (*this)[i++];
      const Vec3 ring[] = {last.a, last.b, last.c, last.a};
      const auto edge = random.below(3);
      vertices.insert(vertices.end(),
                      {ring[edge + 1], ring[edge], ring[edge] + random.point<3>(reach)});
      std::rotate(vertices.end() - 3, vertices.end() - 3 + random.below(3), vertices.end());
      triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    }
  }

  Triangle operator[](std::size_t i) const {
    return {vertices[3 * i], vertices[3 * i + 1], vertices[3 * i + 2]};
  }

  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
};

// Calls `check(soup, bvh, number, point, size, random)` for points on the rims of triangles.
template <class Check>
void for_points_on_rims(const Check& check) {
  test::for_each_simd([&] {
    test::Random random(5);
    for (int round = 0; round < 24; ++round) {
      SCOPED_TRACE(round);
      const double size = std::pow(10, random.between(-6, 6));
      const Soup soup(random, size, size * std::pow(10, round % 6));
      const MeshBvh bvh(soup.vertices, soup.triangles);
      for (std::uint32_t i = 0; i < soup.triangles.size() && !testing::Test::HasFailure(); ++i) {
        const Triangle t = soup[i];
        const double share = random.chance(0.5) ? 0 : random.between(0, 1);
        check(soup, bvh, i, t.a + (t.b - t.a) * share, size, random);
      }
    }
  });
}

Vec3 some_direction(test::Random& random) {
  Vec3 direction = random.direction<3>();
  if (random.chance(0.3)) direction.x = 0;
  if (random.chance(0.3)) direction.y = 0;
  return normalized(direction);
}

TEST(MeshBvh, ARayVisitsEveryTriangleThatItHits) {
  int met = 0;
  for_points_on_rims([&](const Soup& soup, const MeshBvh& bvh, std::uint32_t number, Vec3 point,
                         double size, test::Random& random) {
    const Triangle t = soup[number];
    const Vec3 direction = some_direction(random);
    const Vec3 inside = point + ((t.a + t.b + t.c) / 3 - point) * 1e-5;
    const Vec3 from = inside - direction * (size * std::pow(10, random.between(-5, 5)));
    const double distance = WatertightRay(from, direction).distance_to(t.a, t.b, t.c, false);
    if (distance < 0 || distance == infinity) return;
    ++met;
    int visits = 0;
    bvh.traverse_ray(from, direction, distance, [&](std::uint32_t slot, bool /*sure*/) {
      visits += static_cast<int>(bvh.number(slot) == number);
      return distance;
    });
    EXPECT_EQ(visits, 1) << number;
  });
  EXPECT_GT(met, 3000);
}

TEST(MeshBvh, ARayIsSureOnlyOfTrianglesThatItCrosses) {
  int sure_count = 0;
  for_points_on_rims([&](const Soup& soup, const MeshBvh& bvh, std::uint32_t number, Vec3 point,
                         double size, test::Random& random) {
    const Triangle aimed = soup[number];
    const Vec3 direction = some_direction(random);
    const double inward = std::pow(10, random.between(-5, 0)) * (random.chance(0.5) ? 1 : -1);
    const Vec3 from = point + ((aimed.a + aimed.b + aimed.c) / 3 - point) * inward -
                      direction * (size * std::pow(10, random.between(-5, 5)));
    bvh.traverse_ray(from, direction, 1e13, [&](std::uint32_t slot, bool sure) {
      const Triangle t = soup[bvh.number(slot)];
      EXPECT_TRUE(bvh.corners(slot).a == t.a && bvh.corners(slot).b == t.b &&
                  bvh.corners(slot).c == t.c);
      sure_count += static_cast<int>(sure);
      EXPECT_TRUE(!sure ||
                  WatertightRay(from, direction).distance_to(t.a, t.b, t.c, false) != infinity);
      return 1e13;
    });
  });
  EXPECT_GT(sure_count, 500);
}

TEST(MeshBvh, FloatsReportAnyHitOnlyIfThereIsOne) {
  int decided_by_floats = 0;
  for_points_on_rims([&](const Soup& soup, const MeshBvh& bvh, std::uint32_t number, Vec3 point,
                         double size, test::Random& random) {
    const Triangle aimed = soup[number];
    const Vec3 direction = some_direction(random);
    const Vec3 inside = point + ((aimed.a + aimed.b + aimed.c) / 3 - point) * random.between(0, 1);
    // It starts or ends just short of the triangle, or just past it.
    const double way = size * std::pow(10, random.between(-3, 2));
    const double hair = way * std::pow(10, random.between(-7, 0)) * (random.chance(0.5) ? 1 : -1);
    const Vec3 from = inside - direction * (random.chance(0.5) ? hair : way + hair);
    const auto is_met = [&](std::uint32_t which) {
      const Triangle t = soup[which];
      const double distance = WatertightRay(from, direction).distance_to(t.a, t.b, t.c, false);
      return distance >= 0 && distance <= way;
    };
    bool truth = false;
    for (std::uint32_t i = 0; i < soup.triangles.size(); ++i) truth = truth || is_met(i);
    bool by_doubles = false;
    const bool stopped = bvh.ray_hits_any(from, direction, way, [&](std::uint32_t slot, bool) {
      return by_doubles = is_met(bvh.number(slot));
    });
    EXPECT_EQ(stopped, truth) << number;
    decided_by_floats += static_cast<int>(stopped && !by_doubles);
  });
  EXPECT_GT(decided_by_floats, 100);
}

TEST(MeshBvh, PairsTheHalvesOfFacesWhetherOrNotTheyShareVertices) {
  // A square, a triangle that is far from all, and a square with vertices of its own.
  const Vec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {9, 9, 9},
                           {9, 8, 9}, {8, 9, 9}, {0, 2, 0}, {1, 2, 0}, {1, 2, 1},
                           {1, 2, 1}, {0, 2, 1}, {0, 2, 0}};
  const TriangleIndices triangles[] = {{0, 1, 2}, {4, 5, 6}, {7, 8, 9}, {3, 0, 2}, {10, 11, 12}};
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (const Quad& quad : pair_up(vertices, triangles)) {
    pairs.emplace_back(quad.triangle[0], quad.triangle[1]);
  }
  EXPECT_EQ(pairs, (decltype(pairs){{0, 3}, {1, Quad::none}, {2, 4}}));
}

TEST(MeshBvh, BoxesAndCapsulesVisitEveryTriangleThatTheyTouch) {
  for_points_on_rims([](const Soup& /*soup*/, const MeshBvh& bvh, std::uint32_t number, Vec3 point,
                        double size, test::Random& random) {
    int visits = 0;
    const auto count = [&](std::uint32_t slot) {
      visits += static_cast<int>(bvh.number(slot) == number);
      return true;
    };
    bvh.traverse({point, point}, count);
    EXPECT_EQ(visits, 1) << number;

    // It ends its way with `point` on its surface.
    const Vec3 direction = random.chance(0.1) ? Vec3{} : some_direction(random);
    const double distance = size * std::pow(10, random.between(-3, 4));
    const double radius = random.chance(0.2) ? 0 : size * std::pow(10, random.between(-3, 1));
    const Vec3 axis = random.chance(0.2) ? Vec3{} : some_direction(random) * size;
    const Vec3 a =
        point + random.direction<3>() * radius - axis * random.between(0, 1) - direction * distance;
    const Capsule3 capsule = {a, a + axis, radius + 1e-15 * length(a)};
    const Box3 box = inflated(Box3{min(a, capsule.b), max(a, capsule.b)}, capsule.radius);
    const auto count_along = [&](std::uint32_t slot) { return count(slot) ? distance : 0; };
    MeshBvh::Within{bvh, capsule}.traverse(box, direction, distance, count_along);
    EXPECT_EQ(visits, 2) << number;
    bvh.traverse(box, direction, distance, count_along);
    EXPECT_EQ(visits, 3) << number;
  });
}

TEST(MeshBvh, CullsATriangleWhoseBoxAloneIsHit) {
  const Vec3 vertices[] = {{0, 0, 0}, {10, 0, 0}, {0, 0, 10}};
  const TriangleIndices triangles[] = {{0, 1, 2}};
  const MeshBvh bvh(vertices, triangles);
  test::for_each_simd([&] {
    for (const double x : {4.0, 6.0}) {
      int visits = 0;
      const auto count = [&](auto... /*slot*/) { return ++visits * 9.0; };
      const Vec3 from = {x, 3, x};
      bvh.traverse_ray(from, {0, -1, 0}, 9, count);
      bvh.traverse(inflated(Box3{from, from}, 0.3), {0, -1, 0}, 9, count);
      EXPECT_EQ(visits, x < 5 ? 2 : 0);
    }
  });
}

TEST(MeshBvh, AnEmptyOneFindsNothing) {
  const MeshBvh bvh({}, {});
  int visits = 0;
  const auto count = [&](auto... /*slot*/) { return ++visits * 1.0; };
  bvh.traverse({}, [&](std::uint32_t slot) { return count(slot) > 0; });
  bvh.traverse({}, {1, 0, 0}, 1, count);
  bvh.traverse_ray({}, {1, 0, 0}, 1, count);
  EXPECT_EQ(visits, 0);
}

}  // namespace
}  // namespace surefoot::detail
