// The convex pieces that every shape is made of, and the questions asked of two of them.
#pragma once

#include <optional>

#include "geometry/segment_triangle.hpp"
#include "math/frame.hpp"

namespace surefoot::detail {

// A convex solid in the world: a core (point, segment, triangle, box, hull, cylinder or oval)
// rounded by a radius. Trivially copyable; it borrows a hull's data from its shape.
template <int D>
struct Convex;

template <int D>
Convex<D> convex_capsule(Vec<D> a, Vec<D> b, double radius);
template <int D>
Convex<D> convex_box(const Frame<D>& middle, Vec<D> half_size);
template <int D>
Convex<D> convex_oval(const Frame<D>& middle, Vec<D> radii);
Convex<3> convex_triangle(const Triangle& triangle);

template <int D>
Convex<D> translated(const Convex<D>& convex, Vec<D> offset);

template <int D>
Box<D> bounds(const Convex<D>& convex);

// The solid's furthest point along the unit `direction`, rounding included.
template <int D>
Vec<D> support(const Convex<D>& convex, Vec<D> direction);

// The triangle, if the piece is one.
std::optional<Triangle> as_triangle(const Convex<3>& convex);

template <int D>
struct Separation {
  double gap = 0;  // Negative by the depth where they overlap.
  Vec<D> normal;   // Unit, from b toward a: moving a by `-gap` along it makes them touch.
  Vec<D> point_a, point_b;
};

template <int D>
Separation<D> separation(const Convex<D>& a, const Convex<D>& b);

// Of the faces that meet at `point` on the surface, the normal of the one nearest to the unit
// `direction`. A triangle has two faces; a round surface has one normal at each point.
template <int D>
Vec<D> surface_normal(const Convex<D>& convex, Vec<D> point, Vec<D> direction);

}  // namespace surefoot::detail
