// Two points are the closest only if each lies on its shape and the way between them parts the two.
#include "geometry/segment_triangle.hpp"

#include <gtest/gtest.h>

#include "support/random.hpp"

namespace surefoot::detail {
namespace {

double area(Vec3 a, Vec3 b, Vec3 c) { return length(cross(b - a, c - a)); }

TEST(SegmentAndTriangle, PointsAndUprightSegmentsGetTheClosestPoints) {
  constexpr double rounding = 1e-9;
  test::Random random(3);
  int apart = 0;
  for (int i = 0; i < 20'000 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    Triangle t = {random.point<3>(2), random.point<3>(2), random.point<3>(2)};
    if (i % 3 == 0) t.b = {t.a.x + random.between(0, 1e-9) * (i % 2), t.b.y, t.a.z};  // A wall.
    if (i % 5 == 0) t.c.y = t.a.y;
    if (i % 17 == 0) t.c = t.b;
    const Vec3 p = random.point<3>(2);
    const Vec3 q = p + Vec3{0, i % 7 == 0 ? 0 : random.between(0, 3), 0};
    const SegmentTriangle found = closest_on_segment_and_triangle(p, q, t, face_normal(t));

    const Vec3 on = found.on_triangle;
    EXPECT_NEAR(distance(p, found.on_segment) + distance(found.on_segment, q), q.y - p.y, rounding);
    EXPECT_NEAR(area(on, t.a, t.b) + area(on, t.b, t.c) + area(on, t.c, t.a), area(t.a, t.b, t.c),
                rounding);
    EXPECT_NEAR(distance(on, found.on_segment), found.distance, rounding);
    if (found.distance < 1e-3) continue;
    ++apart;
    for (const Vec3 end : {p, q}) {
      for (const Vec3 corner : {t.a, t.b, t.c}) {
        EXPECT_GT(dot(end - corner, found.direction), found.distance - rounding);
      }
    }
  }
  EXPECT_GT(apart, 15'000);
}

}  // namespace
}  // namespace surefoot::detail
