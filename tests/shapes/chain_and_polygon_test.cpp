// Polygons and chains.
#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include <surefoot/collide.hpp>

#include "support/convex_oracle.hpp"

namespace surefoot::test {
namespace {

using Points = std::vector<Vec2>;

Points star(Random& random, int count) {
  Points corners;
  for (int i = 0; i < count; ++i) {
    corners.push_back(rotation(360.0 * i / count) * Vec2{random.between(1, 5), 0});
  }
  if (random.chance(0.5)) std::reverse(corners.begin(), corners.end());
  return corners;
}

// Small integers make all of this exact.
bool is_simple(const Points& p) {
  const std::size_t n = p.size();
  const auto on = [](Vec2 v, Vec2 a, Vec2 b) {
    return cross(a - v, b - v) == 0 && dot(a - v, b - v) <= 0;
  };
  const auto splits = [](Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return cross(b - a, c - a) * cross(b - a, d - a) < 0;
  };
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      const Vec2 a = p[i];
      const Vec2 b = p[(i + 1) % n];
      if (j != i && j != (i + 1) % n && on(p[j], a, b)) return false;
      if (splits(a, b, p[j], p[(j + 1) % n]) && splits(p[j], p[(j + 1) % n], a, b)) return false;
    }
  }
  return true;
}

TEST(Polygons, ExactlyThoseThatMeetThemselvesAreRejected) {
  Random random(1);
  int accepted = 0;
  for (int round = 0; round < 40000; ++round) {
    Points corners;
    for (std::uint32_t i = 0, count = 3 + random.below(6); i < count; ++i) {
      corners.push_back({1.0 * random.below(5), 1.0 * random.below(5)});
    }
    const bool made = static_cast<bool>(make_polygon(corners));
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    if (corners.front() == corners.back()) corners.pop_back();
    ASSERT_EQ(made, corners.size() >= 3 && is_simple(corners)) << round;
    accepted += static_cast<int>(made);
  }
  EXPECT_GT(accepted, 4000);
}

TEST(Polygons, AHugeStarBuilds) {
  Random random(2);
  EXPECT_EQ(*relate({0, 0}, make_polygon(star(random, 50000)).value()), Relation::overlapping);
}

TEST(Polygons, AStarAnswersLikeItsFanOfTriangles) {
  Random random(3);
  for (int round = 0; round < 1500; ++round) {
    SCOPED_TRACE(round);
    const Points corners = star(random, 11);
    const Vec2 scale = {round % 2 == 0 ? 1 : -1.5, 1};
    const Pose2 pose = {random.point<2>(2), random.turn<2>()};
    const Shape2 polygon = make_polygon(corners)->scaled(scale).placed(pose);
    std::vector<Shape2> parts;
    parts.reserve(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
      parts.push_back(*make_hull(Points{{}, corners[i], corners[(i + 1) % corners.size()]}));
    }
    const Shape2 fan = make_compound(parts)->scaled(scale).placed(pose);
    const Vec2 at = random.point<2>(7);
    const Vec2 move = random.point<2>(9);
    const Shape2 mover =
        random_solid<2>(random, static_cast<SolidKind>(round % 7), 0.5).shape.placed({at});
    EXPECT_EQ(*relate(at, polygon), *relate(at, fan));
    EXPECT_EQ(*relate(mover, polygon), *relate(mover, fan));
    EXPECT_NEAR(closest_points(mover, polygon)->distance, closest_points(mover, fan)->distance,
                1e-9);
    const auto expect_same = [](const Found<Hit2>& hit, const Found<Hit2>& wanted) {
      ASSERT_EQ(static_cast<bool>(hit), static_cast<bool>(wanted));
      if (!hit) return;
      EXPECT_EQ(hit->started_inside, wanted->started_inside);
      EXPECT_NEAR(hit->distance, wanted->distance, 1e-6);
      EXPECT_TRUE(hit->started_inside || distance(hit->normal, wanted->normal) < 1e-6);
    };
    expect_same(cast_ray({at, move}, polygon), cast_ray({at, move}, fan));
    expect_same(sweep(mover, move, polygon), sweep(mover, move, fan));
  }
}

TEST(Polygons, DepenetrationLeadsOutsideAndTheTopHasNoSnags) {
  const Shape2 ell =
      *make_polygon(Points{{0, 0}, {9, 0}, {9, 4}, {6, 4}, {4, 4}, {4, 9}, {0, 9}, {0, 0}});
  for (const double y : {4.25, 4.0, 3.0}) {
    const Proximity2 out = penetration(Box2::from_center({6, y}, {1, 1}), ell).value();
    EXPECT_EQ(out.normal, (Vec2{0, 1}));
    EXPECT_EQ(out.depth, 4.5 - y);
  }
  const Hit2 hit = sweep(Box2{{7, 4}, {8, 5}}, {-9, 0}, ell).value();
  EXPECT_EQ(hit.distance, 3);
  EXPECT_EQ(hit.normal, (Vec2{1, 0}));
  EXPECT_EQ(hit.primitive, 4U);
  EXPECT_EQ(*relate({6, 4}, ell), Relation::touching);
}

TEST(Chains, AClosedChainIsHollowAndLetsNoRayOut) {
  Random random(4);
  for (int round = 0; round < 200; ++round) {
    const Points corners = star(random, 20);
    const Pose2 pose = {random.point<2>(1e5), random.turn<2>()};
    const Shape2 chain = make_chain({.points = corners, .closed = true})->placed(pose);
    EXPECT_FALSE(overlap(Circle{pose.position, 0.5}, chain));
    for (const Vec2& corner : corners) {
      EXPECT_NEAR(cast_ray({pose.position, pose.rotation * corner}, chain).value().distance,
                  length(corner), 1e-8);
    }
  }
}

TEST(Chains, AOneWayEdgeStopsOnlyWhatComesAtItsFront) {
  const std::uint32_t materials[] = {5, 6, 7};
  const Points points = {{0, 0}, {2, 0}, {2, 0}, {4, 0}};
  const Shape2 ledge = *make_chain({.points = points, .one_sided = true, .materials = materials});
  EXPECT_EQ(sweep(Circle{{3, 2}}, {0, -4}, ledge).value().material, 7U);
  EXPECT_EQ(cast_ray({{1, 2}, {0, -1}}, ledge).value().normal, (Vec2{0, 1}));
  EXPECT_FALSE(sweep(Circle{{3, -2}}, {0, 4}, ledge));
  EXPECT_FALSE(cast_ray({{1, -2}, {0, 1}}, ledge));
  EXPECT_FALSE(sweep(Box2{{-2, -0.5}, {-1, 0.5}}, {4, -0.1}, ledge));
  EXPECT_FALSE(sweep(Circle{{3, -0.2}}, {0, -1}, ledge));
}

}  // namespace
}  // namespace surefoot::test
