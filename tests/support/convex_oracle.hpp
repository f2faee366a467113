// Convex solids described plainly, and slow answers about them that share no code with the library.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include <surefoot/shape.hpp>

#include "support/in_plane.hpp"
#include "support/random.hpp"

namespace surefoot::test {

enum class SolidKind : std::uint8_t {
  ball,
  capsule,
  aligned_box,
  box,
  hull,
  sheet,
  oval,
  cylinder
};

template <int D>
std::vector<SolidKind> solid_kinds() {
  std::vector<SolidKind> kinds(D == 2 ? 7 : 8);
  for (std::size_t i = 0; i < kinds.size(); ++i) kinds[i] = static_cast<SolidKind>(i);
  return kinds;
}

// The hull of `points`, rounded by `radius`; or an oval or a cylinder of `half` sizes at `pose`.
template <int D>
struct Solid {
  SolidKind kind = SolidKind::ball;
  std::vector<Vec<D>> points = {};
  double radius = 0;
  Pose<D> pose = {};
  Vec<D> half = {};
  Shape<D> shape = {};  // The same, for the library. A sheet is a triangle, or an edge in 2D.

  bool curved() const { return kind >= SolidKind::oval; }

  Vec<D> local(Vec<D> v) const {
    Vec<D> result;
    for (int i = 0; i < D; ++i) {
      Vec<D> axis;
      axis[i] = 1;
      result[i] = dot(pose.rotation * axis, v);
    }
    return result;
  }

  // The support function: how far the solid extends from `from` along the unit `n`.
  double reach(Vec<D> n, Vec<D> from) const {
    if (!curved()) {
      double most = -unlimited;
      for (const Vec<D>& point : points) most = std::max(most, dot(point - from, n));
      return most + radius;
    }
    Vec<D> v = local(n);
    for (int i = 0; i < D; ++i) v[i] *= half[i];
    const double along = kind == SolidKind::cylinder ? std::abs(std::exchange(v.y, 0)) : 0;
    return dot(pose.position - from, n) + length(v) + along;
  }

  Solid placed(const Pose<D>& by) const {
    Solid moved = *this;
    for (Vec<D>& point : moved.points) point = by.rotation * point + by.position;
    moved.pose = {by.rotation * pose.position + by.position, by.rotation * pose.rotation};
    moved.shape = shape.placed(by);
    return moved;
  }
};

template <int D>
Solid<D> solid_of_points(const std::vector<Vec<D>>& points, double radius = 0) {
  return {.kind = SolidKind::hull, .points = points, .radius = radius, .pose = {points[0]}};
}

template <int D>
Solid<D> solid_of_box(Vec<D> half) {
  Solid<D> solid = {.kind = SolidKind::box, .shape = Box<D>{-half, half}};
  for (int corner = 0; corner < 1 << D; ++corner) {
    solid.points.push_back(half);
    for (int i = 0; i < D; ++i) solid.points.back()[i] *= (corner >> i & 1) != 0 ? 1 : -1;
  }
  return solid;
}

// About the origin, and within about `size` of it. A `tidy` one has round numbers and is turned by
// right angles, so that faces and edges line up.
template <int D>
Solid<D> random_solid(Random& random, SolidKind kind, double size, bool tidy = false) {
  const auto number = [&](double low) {
    const double v = random.between(low, 1);
    return size * (tidy ? std::ceil(v * 2) / 2 : v);
  };
  const auto vector = [&](double low) {
    Vec<D> v;
    for (int i = 0; i < D; ++i) v[i] = number(low);
    return v;
  };
  Solid<D> solid = {.kind = kind, .half = vector(0.1)};
  if (kind <= SolidKind::capsule) {
    const Vec<D> end = kind == SolidKind::ball ? Vec<D>{} : vector(-1);
    solid.points = {end, -end};
    solid.radius = number(0.1);
    solid.shape = Capsule<D>{end, -end, solid.radius};
  } else if (kind <= SolidKind::box) {
    solid = solid_of_box(solid.half);
  } else if (kind <= SolidKind::sheet) {
    for (int i = 0; i < (kind == SolidKind::hull ? 7 : D); ++i) solid.points.push_back(vector(-1));
    solid.shape = make_hull(solid.points).value();
  } else if (kind == SolidKind::oval) {
    solid.shape = Oval<D>{{}, solid.half};
  } else if constexpr (D == 3) {
    solid.half.z = solid.half.x;
    solid.shape = Cylinder{{}, solid.half.x, 2 * solid.half.y};
  }
  if (kind == SolidKind::aligned_box) return solid;
  if (!tidy) return solid.placed({{}, random.turn<D>()});
  if constexpr (D == 2) {
    return solid.placed({{}, rotation(90 * random.below(4))});
  } else {
    return solid.placed({{}, rotation({1, 0, 0}, 90 * random.below(4))});
  }
}

// The separation of the two solids along the unit `n`, which points from b to a. Its maximum over
// all `n` is their distance, or minus their penetration depth.
template <int D>
double gap_along(const Solid<D>& a, const Solid<D>& b, Vec<D> n) {
  return -a.reach(-n, a.pose.position) - b.reach(n, a.pose.position);
}

// Tries every direction that two corners, a corner and an edge, or two edges can define.
template <int D>
double gap_by_features(const Solid<D>& a, const Solid<D>& b) {
  double best = -unlimited;
  const auto attempt = [&](Vec<D> v) {
    if (v == Vec<D>{}) return;
    best = std::max({best, gap_along(a, b, normalized(v)), gap_along(a, b, -normalized(v))});
  };
  std::vector<Vec<D>> edges = {test::in_plane<D>(1, 0)};
  for (const auto* points : {&a.points, &b.points}) {
    for (std::size_t i = 0; i < points->size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) edges.push_back(normalized((*points)[i] - (*points)[j]));
    }
  }
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (const Vec<D>& p : a.points) {
      for (const Vec<D>& q : b.points)
        attempt(i == 0 ? p - q : p - q - edges[i] * dot(p - q, edges[i]));
    }
    if constexpr (D == 2) {
      attempt({-edges[i].y, edges[i].x});
    } else {
      attempt(cross(edges[i], {0, 1, 0}));
      for (std::size_t j = 0; j < i; ++j) attempt(cross(edges[i], edges[j]));
    }
  }
  return best;
}

// Samples directions, and climbs from the best.
template <int D>
double gap_by_search(const Solid<D>& a, const Solid<D>& b) {
  Random random(1);
  Vec<D> best_normal;
  double best = -unlimited;
  for (int i = 0; i < 600; ++i) {
    const double spread = i < 200 ? 1e3 : std::pow(0.97, i - 200);
    const Vec<D> n = normalized(best_normal + random.direction<D>() * spread);
    if (const double gap = gap_along(a, b, n); gap > best) {
      best = gap;
      best_normal = n;
    }
  }
  return best;
}

// The distance, or minus the penetration depth. With a curved solid it may be an underestimate.
template <int D>
double oracle_gap(const Solid<D>& a, const Solid<D>& b) {
  return a.curved() || b.curved() ? gap_by_search(a, b) : gap_by_features(a, b);
}

// How far outside a solid a point is. It is exact, except for ovals, where it is accurate only near
// the surface.
template <int D>
double oracle_gap(Vec<D> point, const Solid<D>& solid) {
  if (!solid.curved()) return gap_by_features(solid_of_points<D>({point}), solid);
  Vec<D> v = solid.local(point - solid.pose.position);
  if (solid.kind == SolidKind::cylinder) {
    const double above = std::abs(std::exchange(v.y, 0)) - solid.half.y;
    const double beside = length(v) - solid.half.x;
    return std::min(above, beside) > 0 ? std::hypot(above, beside) : std::max(above, beside);
  }
  Vec<D> slope;
  for (int i = 0; i < D; ++i) {
    v[i] /= solid.half[i];
    slope[i] = v[i] / solid.half[i];
  }
  return (length(v) - 1) * length(v) / length(slope);
}

}  // namespace surefoot::test
