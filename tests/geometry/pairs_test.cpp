// Every kind of convex solid against every other, checked against the oracle.
#include <gtest/gtest.h>

#include <cstdlib>

#include <surefoot/collide.hpp>

#include "geometry/closed_forms.hpp"
#include "geometry/solid_triangle.hpp"
#include "geometry/tolerance.hpp"
#include "shapes/shape_queries.hpp"
#include "support/convex_oracle.hpp"

namespace surefoot::test {
namespace {

template <int D>
struct Case {
  Solid<D> a, b;
  double size = 0;       // Of the smaller.
  double tolerance = 0;  // For lengths.
};

// Sizes run from a millimetre to ten kilometres, and some pairs are 1,000 km from the origin.
template <int D>
Case<D> random_case(Random& random, SolidKind first, SolidKind second) {
  const bool tidy = random.chance(0.3);
  const double size = tidy ? std::ldexp(1, static_cast<int>(random.below(24)) - 10)
                           : std::pow(10, random.between(-3, 4));
  const double other = !tidy && random.chance(0.3) ? std::pow(10, random.between(-3, 4)) : size;
  Case<D> made = {random_solid<D>(random, first, size, tidy),
                  random_solid<D>(random, second, other, tidy), std::min(size, other)};
  Vec<D> offset = random.point<D>(1.5 * std::max(size, other));
  for (int i = 0; tidy && i < D; ++i) offset[i] = std::round(offset[i] / size) * size;
  made.a = made.a.placed({offset});
  if (random.chance(0.6)) {
    // Barely apart, touching or barely overlapping, as a character and its ground are.
    const Proximity<D> now = closest_points(made.a.shape, made.b.shape).value();
    constexpr double gaps[] = {0.01, 1e-7, 0, -1e-7, -0.01};
    const double wanted = gaps[random.below(5)] * made.size;
    made.a = made.a.placed({now.normal * (wanted - now.distance + now.depth)});
  }
  const Pose<D> far = {random.chance(0.2) ? random.point<D>(1e6) : Vec<D>{}};
  made.a = made.a.placed(far);
  made.b = made.b.placed(far);
  made.tolerance = 1e-9 * made.size + 1e-13 * std::max(size, other) + 4e-15 * length(far.position);
  return made;
}

// SUREFOOT_ROUNDS multiplies the number of cases, for a longer search.
int scaled_rounds(int rounds) {
  const char* factor = std::getenv("SUREFOOT_ROUNDS");
  return factor != nullptr ? rounds * std::atoi(factor) : rounds;
}

template <int D, class Check>
void for_each_case(int rounds, const Check& check) {
  rounds = scaled_rounds(rounds);
  for (const SolidKind first : solid_kinds<D>()) {
    for (const SolidKind second : solid_kinds<D>()) {
      for (int round = 0; round < rounds; ++round) {
        const int seed = round * 100 + static_cast<int>(first) * 10 + static_cast<int>(second);
        SCOPED_TRACE(testing::Message() << D << "D, seed " << seed);
        Random random(seed);
        check(random_case<D>(random, first, second), random);
      }
    }
  }
}

template <int D>
double gap_of(const Shape<D>& a, const Shape<D>& b) {
  const Proximity<D> found = closest_points(a, b).value();
  return found.distance - found.depth;
}

// Points on both surfaces and a pair of planes, the same gap apart, prove a distance. A depth is
// also compared with the oracle's.
template <int D>
void expect_right(const Case<D>& c, const detail::Separation<D>& found) {
  EXPECT_NEAR(length(found.normal), 1, 1e-14);
  EXPECT_NEAR(gap_along(c.a, c.b, found.normal), found.gap, c.tolerance);
  EXPECT_LE(distance(found.point_a, found.point_b + found.normal * found.gap), c.tolerance);
  // Points can slide along the surfaces at little cost to the gap, so they have fewer digits.
  EXPECT_NEAR(oracle_gap(found.point_a, c.a), 0, 1000 * c.tolerance);
  EXPECT_NEAR(oracle_gap(found.point_b, c.b), 0, 1000 * c.tolerance);
  EXPECT_GE(found.gap, oracle_gap(c.a, c.b) - c.tolerance);
}

template <int D>
detail::Convex<D> convex_of(const Solid<D>& solid) {
  if constexpr (D == 3) {
    const auto& p = solid.points;
    if (solid.kind == SolidKind::sheet) return detail::convex_triangle({p[0], p[1], p[2]});
  }
  return *detail::as_convex(solid.shape, {});
}

template <int D>
void check_separation(const Case<D>& c, Random& random) {
  const detail::Separation<D> found = detail::separation(convex_of(c.a), convex_of(c.b));
  expect_right(c, found);
  EXPECT_NEAR(gap_of(c.b.shape, c.a.shape), found.gap, c.tolerance);
  const Pose<D> motion = {random.point<D>(c.size), random.turn<D>()};
  EXPECT_NEAR(gap_of(c.a.shape.placed(motion), c.b.shape.placed(motion)), found.gap, c.tolerance);
  if (std::abs(found.gap) < 100 * c.tolerance) return;
  const bool meet = found.gap < 0;
  EXPECT_EQ(relate(c.a.shape, c.b.shape).value(),
            meet ? Relation::overlapping : Relation::separate);
  EXPECT_EQ(static_cast<bool>(overlap(c.a.shape, c.b.shape)), meet);
  EXPECT_EQ(static_cast<bool>(penetration(c.a.shape, c.b.shape)), meet);
}

TEST(Pairs, SeparationsIn2D) { for_each_case<2>(100, check_separation<2>); }
TEST(Pairs, SeparationsIn3D) { for_each_case<3>(60, check_separation<3>); }

// A closed form may leave a case to GJK. It must answer most of them, and all of those
// correctly.
template <class ClosedForm>
void check_closed_form(SolidKind first, SolidKind second, const ClosedForm& closed_form) {
  const int rounds = scaled_rounds(500);
  int answered = 0;
  for (int seed = 0; seed < rounds; ++seed) {
    SCOPED_TRACE(testing::Message() << "kind " << static_cast<int>(first) << ", seed " << seed);
    Random random(seed);
    const Case<3> c = random_case<3>(random, first, second);
    const std::optional<detail::Separation<3>> found = closed_form(convex_of(c.a), convex_of(c.b));
    if (!found) continue;
    expect_right(c, *found);
    ++answered;
  }
  EXPECT_GE(answered, 0.85 * rounds);
}

TEST(Pairs, BoxesAndEllipsoidsHaveClosedFormsAgainstTriangles) {
  const auto closed_form = [](const detail::Convex<3>& solid, const detail::Convex<3>& sheet) {
    const detail::Triangle triangle = *detail::as_triangle(sheet);
    // An ellipsoid with equal radii is a ball.
    if (solid.is_capsule()) return std::optional<detail::Separation<3>>();
    return detail::separate_solid_and_triangle(solid, {}, triangle, detail::face_normal(triangle));
  };
  check_closed_form(SolidKind::aligned_box, SolidKind::sheet, closed_form);
  check_closed_form(SolidKind::box, SolidKind::sheet, closed_form);
  check_closed_form(SolidKind::oval, SolidKind::sheet, closed_form);
}

// A character's ellipsoid is round from above. In the tidy cases, corners and edges lie on its
// axis.
TEST(Pairs, AnEllipsoidOfRevolutionHasAClosedFormAtAnyDepth) {
  int overlaps = 0, slivers = 0;
  const int rounds = scaled_rounds(1000);
  for (int seed = 0; seed < rounds; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const bool tidy = seed % 2 == 0;
    const double radius = tidy ? 0.5 : random.between(0.1, 1);
    const Vec3 half = {radius, tidy ? 0.25 + 0.5 * random.below(4) : random.between(0.1, 1),
                       radius};
    const Case<3> c = {{.kind = SolidKind::oval, .half = half, .shape = Ellipsoid{{}, half}},
                       random_solid<3>(random, SolidKind::sheet, 0.5 + random.below(2) * 0.5, tidy),
                       1,
                       1e-9};
    const detail::Triangle triangle = *detail::as_triangle(convex_of(c.b));
    const Vec3 normal = detail::face_normal(triangle);
    if (normal == Vec3{}) continue;
    const auto found = detail::separate_solid_and_triangle(convex_of(c.a), {}, triangle, normal);
    if (!found) {
      ++slivers;
      continue;
    }
    expect_right(c, *found);
    overlaps += found->gap < 0 ? 1 : 0;
  }
  EXPECT_GE(overlaps, 0.7 * rounds);
  EXPECT_LE(slivers, 0.02 * rounds);
}

TEST(Pairs, BallsAndCapsulesHaveAClosedFormAgainstHulls) {
  const auto closed_form = [](const detail::Convex<3>& round, const detail::Convex<3>& hull) {
    const double rounding = detail::rounding_share *
                            (detail::magnitude(bounds(round)) + detail::magnitude(bounds(hull)));
    auto found = detail::separate_segment_and_hull(round, hull, rounding);
    if (found) {
      found->gap -= round.radius;
      found->point_a -= found->normal * round.radius;
    }
    return found;
  };
  check_closed_form(SolidKind::ball, SolidKind::hull, closed_form);
  check_closed_form(SolidKind::capsule, SolidKind::hull, closed_form);
}

// The gap is convex along a line, so a ternary search finds its minimum. `closest_points` is proven
// above.
template <int D>
double least_gap_along(const Shape<D>& mover, Vec<D> displacement, const Shape<D>& target) {
  const auto gap_at = [&](double share) {
    return gap_of(mover.placed({displacement * share}), target);
  };
  double low = 0;
  double high = 1;
  for (int i = 0; i < 24; ++i) {
    const double third = (high - low) / 3;
    if (gap_at(low + third) < gap_at(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return gap_at(low);
}

template <int D>
void check_sweep(const Case<D>& c, Random& random) {
  const Vec<D> toward = c.b.pose.position - c.a.pose.position;
  const Vec<D> move = toward * random.between(0, 2) + random.point<D>(length(toward) + c.size);
  const Found<Hit<D>> hit = sweep(c.a.shape, move, c.b.shape);
  const double slack = 50 * c.tolerance;  // The touching tolerance is within this.
  ASSERT_FALSE(hit.error());
  if (!hit) {
    EXPECT_GE(least_gap_along(c.a.shape, move, c.b.shape), -slack);
    return;
  }
  if (hit->started_inside) {
    EXPECT_EQ(hit->distance, 0);
    EXPECT_LT(gap_of(c.a.shape, c.b.shape), 0);
    EXPECT_NEAR(gap_along(c.a, c.b, hit->normal), gap_of(c.a.shape, c.b.shape), slack);
    return;
  }
  // They touch there, across a plane that the mover had not reached before.
  const Solid<D> arrived = c.a.placed({move * hit->fraction});
  EXPECT_NEAR(gap_along(arrived, c.b, hit->normal), 0, slack);
  EXPECT_LT(dot(hit->normal, move), 0);
  EXPECT_NEAR(oracle_gap(hit->point, arrived), 0, 1000 * c.tolerance);
  EXPECT_NEAR(oracle_gap(hit->point, c.b), 0, 1000 * c.tolerance);

  const Found<Hit<D>> again = sweep(arrived.shape, move, c.b.shape);
  ASSERT_TRUE(again);
  EXPECT_FALSE(again->started_inside);
  EXPECT_FALSE(sweep(arrived.shape, hit->normal * c.size, c.b.shape));
}

TEST(Pairs, SweepsIn2D) { for_each_case<2>(60, check_sweep<2>); }
TEST(Pairs, SweepsIn3D) { for_each_case<3>(40, check_sweep<3>); }

// Rounding spoils the expanding polytope of this pair before it reaches the surface.
TEST(Pairs, AHullDeepInACylinderGetsTheMinimumPenetration) {
  Random random(23247);
  check_sweep<3>(random_case<3>(random, SolidKind::hull, SolidKind::cylinder), random);
}

template <int D>
void check_ray(const Case<D>& c, Random& random) {
  const Vec<D> origin = c.a.pose.position;
  const Vec<D> toward = c.b.pose.position - origin;
  const Vec<D> move = toward * 2 + random.point<D>(length(toward) + c.size);
  const Found<Hit<D>> hit = cast_ray(Ray<D>{origin, move, length(move)}, c.b.shape);
  const Shape<D> point = Ball<D>{origin, 0};
  if (!hit) {
    EXPECT_GE(least_gap_along(point, move, c.b.shape), -c.tolerance);
    return;
  }
  if (hit->distance == 0) {
    EXPECT_LE(gap_of(point, c.b.shape), c.tolerance);
    EXPECT_TRUE(hit->started_inside || gap_of(point, c.b.shape) >= -c.tolerance);
    return;
  }
  EXPECT_LE(distance(hit->point, origin + move * hit->fraction), c.tolerance);
  EXPECT_NEAR(oracle_gap(hit->point, c.b), 0, c.tolerance);
  EXPECT_LE(dot(hit->normal, move), 0);
  for (const Vec<D>& normal : {hit->normal, hit->surface_normal}) {
    EXPECT_NEAR(length(normal), 1, 1e-14);
    EXPECT_NEAR(c.b.reach(normal, hit->point), 0, 100 * c.tolerance);
  }
  EXPECT_EQ(relate(hit->point, c.b.shape, c.tolerance).value(), Relation::touching);
}

TEST(Pairs, RaysIn2D) { for_each_case<2>(40, check_ray<2>); }
TEST(Pairs, RaysIn3D) { for_each_case<3>(30, check_ray<3>); }

TEST(Pairs, ASmallMoverGetsTheExactNormalOfAHugeFace) {
  Random random(5);
  for (int round = 0; round < 100; ++round) {
    const Pose3 tilt = {{}, random.turn<3>()};
    const Vec3 up = tilt.rotation * Vec3{0, 1, 0};
    Solid<3> sheet = solid_of_points<3>({{-1e4, 0, -1e4}, {0, 0, 1e4}, {1e4, 0, -1e4}});
    sheet.kind = SolidKind::sheet;
    const Solid<3> slab = solid_of_box<3>({5e3, 1, 5e3}).placed({{0, -1, 0}});
    for (const Solid<3>& ground : {sheet.placed(tilt), slab.placed(tilt)}) {
      for (const SolidKind kind : solid_kinds<3>()) {
        Solid<3> mover = random_solid<3>(random, kind, 0.5);
        const Vec3 spot =
            tilt.rotation * Vec3{random.between(-2e3, 2e3), 0, random.between(-2e3, 2e3)};
        mover = mover.placed({spot + up * (mover.reach(-up, {}) + 0.003)});
        const auto found = detail::separation(convex_of(mover), convex_of(ground));
        EXPECT_NEAR(found.gap, 0.003, 1e-10);
        EXPECT_LE(distance(found.normal, up), 1e-14);
      }
    }
  }
}

}  // namespace
}  // namespace surefoot::test
