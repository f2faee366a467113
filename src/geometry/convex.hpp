// The narrow phase works on convex pieces, which every shape is made of.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <surefoot/detail/shape_data.hpp>

#include "geometry/segment_triangle.hpp"
#include "math/frame.hpp"

namespace surefoot::detail {

template <int D>
struct Hull;

enum class Core : std::uint8_t { point, segment, triangle, box, hull, curved };

// A convex solid in world space: a core shape, inflated by a radius. A capsule is a segment with a
// radius, and a ball is a point with one. Trivially copyable; it borrows a hull's data from its
// shape.
template <int D>
struct Convex {
  Convex() = default;
  // Not an aggregate, because compilers clear all of a large one before they fill it.
  Convex(Core kind, double rounding, const std::array<Vec<D>, 3>& numbers, const Frame<D>& space,
         const Hull<D>* vertices, ShapeKind curved = {})
      : core(kind),
        curved_kind(curved),
        radius(rounding),
        points(numbers),
        frame(space),
        hull(vertices) {}

  Core core = Core::point;
  ShapeKind curved_kind = {};  // Which curved solid it is; see curved_solids.hpp.
  double radius = 0;           // Zero unless the core is a point or a segment.
  // Point, segment, triangle: the corners in the world, the last one repeated to make three.
  // Box: the lowest and the highest corner in `frame`. Curved: the half sizes.
  std::array<Vec<D>, 3> points = {};
  // Unused by points, segments and triangles. A box that is not rotated has its origin at zero, so
  // that its faces keep their exact coordinates.
  Frame<D> frame;
  const Hull<D>* hull = nullptr;

  bool is_corners() const { return core <= Core::triangle; }
  bool is_capsule() const { return core <= Core::segment; }
  bool is_curved() const { return core == Core::curved; }
  bool is_aligned_box() const { return core == Core::box && !frame.rotated; }
  Box<D> local_box() const { return {points[0], points[1]}; }
  Vec<D> half_sizes() const { return points[0]; }
};

template <int D>
Convex<D> convex_capsule(Vec<D> a, Vec<D> b, double radius) {
  return {a == b ? Core::point : Core::segment, radius, {a, b, b}, {}, nullptr};
}

template <int D>
Convex<D> convex_point(Vec<D> point) {
  return convex_capsule(point, point, 0);
}

template <int D>
Convex<D> convex_box(const Frame<D>& frame, const Box<D>& box) {
  if (frame.rotated) return {Core::box, 0, {box.min, box.max}, frame, nullptr};
  return {Core::box, 0, {box.min + frame.origin, box.max + frame.origin}, {}, nullptr};
}

template <int D>
Convex<D> convex_box(const Frame<D>& middle, Vec<D> half_size) {
  return convex_box(middle, Box<D>{-half_size, half_size});
}

template <int D>
Convex<D> convex_curved(ShapeKind kind, const Frame<D>& middle, Vec<D> half_size) {
  if (kind == ShapeKind::oval && half_size == splat<D>(half_size.x)) {
    return convex_capsule(middle.origin, middle.origin, half_size.x);  // A ball is quicker.
  }
  return {Core::curved, 0, {half_size}, middle, nullptr, kind};
}

inline Convex<3> convex_triangle(const Triangle& triangle) {
  return {Core::triangle, 0, {triangle.a, triangle.b, triangle.c}, {}, nullptr};
}

template <int D>
Convex<D> translated(const Convex<D>& convex, Vec<D> offset);

template <int D>
Box<D> bounds(const Convex<D>& convex);

// The support function: the solid's furthest point along the unit `direction`, radius included.
template <int D>
Vec<D> support(const Convex<D>& convex, Vec<D> direction);

// The same without the radius, for a direction of any length.
template <int D>
Vec<D> core_support(const Convex<D>& convex, Vec<D> direction);

// Some point well inside.
template <int D>
Vec<D> middle_of(const Convex<D>& convex);

// The triangle, if the piece is one.
inline std::optional<Triangle> as_triangle(const Convex<3>& convex) {
  if (convex.core != Core::triangle) return std::nullopt;
  return Triangle{convex.points[0], convex.points[1], convex.points[2]};
}

// The signed distance between two solids, and their closest or deepest points.
template <int D>
struct Separation {
  double gap = 0;  // Negative by the depth where they overlap.
  Vec<D> normal;   // Unit, from b toward a: moving a by `-gap` along it makes them touch.
  Vec<D> point_a, point_b;
};

// The same, seen from b.
template <int D>
Separation<D> reversed(const Separation<D>& found) {
  return {found.gap, Vec<D>{} - found.normal, found.point_b, found.point_a};
}

template <int D>
Separation<D> separation(const Convex<D>& a, const Convex<D>& b);

// Of the faces that meet at `point` on the surface, the normal of the one nearest to the unit
// `direction`. A triangle has two faces; a round surface has one normal at each point.
template <int D>
Vec<D> surface_normal(const Convex<D>& convex, Vec<D> point, Vec<D> direction);

}  // namespace surefoot::detail
