// Culling and separating planes keep every triangle that a collider touches, however narrowly, and
// drop those that it stays clear of.
#include <gtest/gtest.h>

#include "movement/cached_triangles.hpp"
#include "support/each_simd.hpp"
#include "support/random.hpp"

namespace surefoot::detail::movement {
namespace {

struct Encounter {
  // At the origin, the solid is `gap` from the triangle, as a fraction of `size`. GJK places it.
  Encounter(test::Random& random, double gap, bool is_capsule = false)
      : size(std::pow(10, random.between(-3, 3))) {
    const Vec3 half = (splat<3>(0.6) + random.point<3>(0.4)) * size;
    const Frame<3> frame(
        Pose3{random.point<3>(size), random.chance(0.5) ? random.turn<3>() : Rotation3{}});
    solid =
        random.chance(0.5) ? convex_box(frame, half) : convex_curved(ShapeKind::oval, frame, half);
    if (is_capsule) solid = convex_capsule(frame.origin, frame.origin + half, half.x);
    const double reach = size * std::pow(10, random.between(-1, 1.5));
    const Vec3 a = random.point<3>(size);
    triangle = {a, a + random.point<3>(reach), a + random.point<3>(reach)};
    if (random.chance(0.3)) triangle.b.y = triangle.c.y = a.y;
    const Separation<3> now = separation(solid, convex_triangle(triangle));
    const Vec3 shift = now.normal * (now.gap - gap * size);
    triangle = {triangle.a + shift, triangle.b + shift, triangle.c + shift};
  }

  // The free distance of a sweep that ends at the origin, or nothing if the triangle is culled.
  std::optional<double> cull(Vec3 direction, double distance, double margin) const {
    TrianglePack pack;
    put_in_packs(&pack, 0, triangle, {});
    spatial_kernels().triangles.measure(&pack, 1);
    const Box3 box = bounds(solid);
    const Collider<3> bare = {.capsule = {center(box), center(box), norm(half_size(box))},
                              .bounds = box,
                              .solid = &solid,
                              .sides = {}};
    const Collider<3> collider = inflated_by(bare, margin);
    const Path<3> path = {collider, direction * -distance, direction, distance};
    TriangleCandidate candidate = {};
    if (cull_packs(&pack, 1, path, path.bounds(), {}, &candidate) == 0) return std::nullopt;
    return candidate.free_distance;
  }

  // Whether separating planes show that a way which passes the origin at `share` of its length is
  // clear. They are first chosen for a place that is further off.
  bool is_clear(Vec3 displacement, double share) const {
    const Box3 box = bounds(solid);
    Collider<3> collider = {.capsule = {solid.points[0], solid.points[1], solid.radius},
                            .bounds = box,
                            .sides = {.up = {0, 1, 0}}};
    if (!solid.is_capsule()) {
      collider.capsule = {center(box), center(box), norm(half_size(box))};
      collider.solid = &solid;
    }
    CachedTriangles cached;
    cached.reserve();
    const TrianglePiece piece = {triangle, {}};
    cached.add({&piece, 1}, 0);
    cached.measure(inflated(box, 2 * norm(displacement)));
    cached.is_clear(collider, {}, {displacement * -2, displacement, 0}, CrossedPlanes::replace);
    return cached.is_clear(collider, {}, {displacement * -share, displacement, 1},
                           CrossedPlanes::replace);
  }

  double size;
  Convex<3> solid;
  Triangle triangle;
};

TEST(SolidCulling, KeepsWhatIsTouched) {
  test::for_each_simd([] {
    test::Random random(1);
    for (int round = 0; round < 4000; ++round) {
      const double margin = round % 2 * 0.1;
      const Encounter met(random, margin);
      const double distance = round % 3 * met.size;
      const auto free = met.cull(random.direction<3>(), distance, margin * met.size);
      ASSERT_TRUE(free) << round;
      ASSERT_LE(*free, distance) << round;
    }
  });
}

TEST(SolidCulling, DropsWhatIsASkinAway) {
  test::for_each_simd([] {
    test::Random random(2);
    int kept = 0;
    for (int round = 0; round < 1000; ++round) {
      kept += Encounter(random, tolerance::skin).cull({}, 0, 0) ? 1 : 0;
    }
    EXPECT_LE(kept, 10);
  });
}

TEST(SeparatingPlanes, NeverSeparateWhatIsTouched) {
  test::for_each_simd([] {
    test::Random random(3);
    for (int round = 0; round < 6000; ++round) {
      const Encounter met(random, 0, round % 2 == 0);
      ASSERT_FALSE(met.is_clear(random.point<3>(met.size), round % 3 * 0.5)) << round;
    }
  });
}

TEST(SeparatingPlanes, SeparateMostOfWhatIsASkinAway) {
  test::for_each_simd([] {
    test::Random random(4);
    int capsules = 0, solids = 0;
    for (int round = 0; round < 1000; ++round) {
      capsules += Encounter(random, tolerance::skin, true).is_clear({}, 0) ? 1 : 0;
      solids += Encounter(random, tolerance::skin).is_clear({}, 0) ? 1 : 0;
    }
    EXPECT_GT(capsules, 700);
    EXPECT_GT(solids, 600);
  });
}

}  // namespace
}  // namespace surefoot::detail::movement
