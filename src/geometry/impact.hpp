// Where a ray or a moving solid first meets one convex piece.
#pragma once

#include <surefoot/hit.hpp>
#include <surefoot/shape.hpp>

#include "base/function_ref.hpp"
#include "geometry/convex.hpp"

namespace surefoot::detail {

template <int D>
struct Impact {
  double distance = 0;
  double depth = 0;  // Above zero only if it started inside.
  Vec<D> normal;     // Toward what moves.
  Vec<D> point;      // On the piece.
};

// `ray.direction` is unit.
template <int D>
std::optional<Impact<D>> cast_ray(const Ray<D>& ray, const Convex<D>& target);

// A shape cast: a convex shape (the mover) swept along a unit or zero direction.
//
// The mover hits only what it would penetrate by a fair part of the touching tolerance. So it
// slides along what it touches, and over the seams of a floor.
template <int D>
class Sweep {
 public:
  // `targets` bounds everything that will be passed to `against`.
  Sweep(const Convex<D>& mover, Vec<D> direction, const Box<D>& targets);

  // Bounds the mover at the start, with room for the tolerance.
  const Box<D>& start() const { return start_; }
  // The same, and tight if the mover is a capsule.
  Capsule<D> start_capsule() const {
    if (!mover_.is_capsule()) return {center(start_), center(start_), norm(half_size(start_))};
    return {mover_.points[0] + anchor_, mover_.points[1] + anchor_,
            mover_.radius + touching_ + skin_};
  }
  Vec<D> direction() const { return direction_; }

  // The impact, if it is within `limit`. Nothing else about it depends on `limit`.
  std::optional<Impact<D>> against(const Convex<D>& target, double limit) const;

  // The same for the many triangles of a mesh, most of which are missed: calls `found` on a hit.
  // Whether the triangle `was_culled` by `start_capsule` changes no result.
  void against(const Triangle& target, double limit, bool was_culled,
               FunctionRef<void(const Impact<D>&)> found) const
    requires(D == 3);

 private:
  template <class SeparationAt>
  std::optional<Impact<D>> advance(const SeparationAt& separation_at, double from,
                                   double limit) const;
  template <class SeparationAt>
  bool sinks_in(const SeparationAt& separation_at, double from, Separation<D> contact) const;

  double earliest(const Triangle& near, Vec3 normal, double limit, bool was_culled) const
    requires(D == 3);
  void prefer_face(const Convex<D>& near, Impact<D>& impact) const;

  Vec<D> anchor_;
  Convex<D> mover_;  // Relative to `anchor_`.
  Vec<D> direction_;
  Box<D> start_;
  double touching_;  // The tolerance.
  double rounding_;  // The error of a gap.
  double skin_;      // Stands in for the thickness of a mover that has none.
};

}  // namespace surefoot::detail
