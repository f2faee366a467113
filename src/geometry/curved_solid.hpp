// What the library needs to know about a curved convex shape, such as a cylinder or an ellipsoid.
// Every query, character, snapshot and drawing works from these answers alone. To add such a shape,
// derive from `CurvedSolid` as cylinder.hpp does, and list it in curved_solids.hpp.
#pragma once

#include <optional>

#include "base/errors.hpp"
#include "geometry/convex.hpp"
#include "geometry/ray_interval.hpp"

namespace surefoot::detail {

// The inside is where `dot(normal, point) <= offset`.
template <int D>
struct Plane {
  Vec<D> normal;
  double offset = 0;
};

// In its own space it is a solid of revolution about Y, and its bounding box runs from `-half` to
// `half`.
//
// A derived struct must have these static members:
// - `kind`: its `ShapeKind`.
// - `Error check(half)`: why the sizes are out of range, if they are.
// - `Vec support(half, direction)`: its furthest point along a direction of any length.
// - `RayInterval intersect_ray(half, start, direction)`: the part of a line that is inside.
// - `Plane tangent_plane(half, point, direction)`: the plane that touches its curved surface beside
//   `point`. Where several do, as on the axis, `direction` chooses.
// - `Vec2 profile(direction)`: for drawing. As the unit `direction` turns from -Y through +X to +Y,
//   this traces the outline as (radius, height), for half sizes of 1. In 2D it goes all round.
//
// It replaces those below that do not fit it.
template <int D>
struct CurvedSolid {
  // No flat faces, edges or tips.
  static constexpr bool is_smooth = false;

  // Whether half sizes describe such a solid at all. If not, a scale that leads to them is an
  // error.
  static bool has_valid_proportions(Vec<D> half) { return half.x == half[D == 3 ? 2 : 0]; }

  // Calls `visit(plane)` for each flat face.
  template <class Visit>
  static void for_each_face(Vec<D> /*half*/, const Visit& /*visit*/) {}

  // The rest make contacts quicker and more precise than GJK and EPA alone.

  // The radii of the ellipse or ellipsoid on which the support point slides as the local `normal`
  // turns a little. Zero where that point is a fixed tip.
  static Vec<D> curvature_radii(Vec<D> /*half*/, Vec<D> /*normal*/) { return {}; }

  // The radius of the largest ball that can roll freely inside.
  static double rolling_radius(Vec<D> /*half*/) { return 0; }

  // In the world: the direction of the straight lines on its curved surface, if they are parallel.
  static std::optional<Vec<D>> straight_lines(const Convex<D>& /*solid*/) { return std::nullopt; }

  // In the world: if more than one point is furthest along `normal`, a piece that holds them all.
  static std::optional<Convex<D>> flat_contact(const Convex<D>& /*solid*/, Vec<D> /*normal*/) {
    return std::nullopt;
  }
};

}  // namespace surefoot::detail
