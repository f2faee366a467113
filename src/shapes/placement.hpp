// Transforms points and queries between world space and a shape's own space.
#pragma once

#include <surefoot/shape.hpp>

#include "geometry/tolerance.hpp"
#include "math/frame.hpp"

namespace surefoot::detail {

// `compose`, quick for poses that do not rotate.
template <int D>
Pose<D> chained(const Pose<D>& outer, const Pose<D>& inner) {
  if (!is_identity(outer.rotation)) return compose(outer, inner);
  return {outer.position + inner.position, inner.rotation};
}

// A placement that only translates, as most levels' do. It has just what a raycast needs.
template <int D>
struct Translation {
  static constexpr bool scaled = false;

  Vec<D> to_local(Vec<D> point) const { return point - offset; }
  static Vec<D> direction_to_local(Vec<D> v) { return v; }
  static Vec<D> normal_to_world(Vec<D> normal) { return normal; }

  Vec<D> offset;
};

// A scale along the shape's own axes, and then a pose.
template <int D>
struct Placement {
  Placement(const Pose<D>& placed_at, Vec<D> factors)
      : pose(placed_at), frame(placed_at), scale(factors), scaled(factors != splat<D>(1)) {}

  bool only_translated() const { return !scaled && !frame.rotated; }

  bool mirrored() const {
    bool odd = false;
    for (int i = 0; i < D; ++i) odd = odd != (scale[i] < 0);
    return odd;
  }

  Vec<D> to_world(Vec<D> point) const { return frame.to_world(multiply(point, scale)); }
  Vec<D> to_local(Vec<D> point) const { return unscaled(frame.to_local(point)); }
  Vec<D> direction_to_local(Vec<D> v) const { return unscaled(frame.direction_to_local(v)); }

  // Unit or zero, like `normal`.
  Vec<D> normal_to_world(Vec<D> normal) const {
    return frame.direction_to_world(scaled ? unit_or(unscaled(normal), {}) : normal);
  }

  Box<D> to_world(const Box<D>& box) const {
    return frame.to_world(spanned(multiply(box.min, scale), multiply(box.max, scale)));
  }

  // A conservative inverse: it holds every point that `to_world` takes into `box`, rounding
  // included.
  Box<D> to_local(const Box<D>& box) const {
    if (only_translated() && frame.origin == Vec<D>{}) return box;
    constexpr double beyond_all = 1e3 * max_coordinate;  // Keeps an unlimited box finite.
    const Box<D> finite = {max(box.min, splat<D>(-beyond_all)), min(box.max, splat<D>(beyond_all))};
    const double slack = rounding_share * (magnitude(finite) + largest(abs(frame.origin)));
    const Box<D> local = frame.to_local(inflated(finite, slack));
    return spanned(unscaled(local.min), unscaled(local.max));
  }

  // The same for a capsule.
  Capsule<D> to_local(const Capsule<D>& capsule) const {
    const double slack =
        rounding_share * (largest(abs(capsule.a) + abs(capsule.b)) + largest(abs(frame.origin)));
    const double radius = capsule.radius + D * slack;
    return {to_local(capsule.a), to_local(capsule.b),
            scaled ? radius / smallest(abs(scale)) : radius};
  }

  // Calls `bvh.traverse` for a box that moves through the world. All distances are the world's.
  template <class Tree, class Visit>
  void traverse(const Tree& bvh, const Box<D>& box, Vec<D> direction, double distance,
                const Visit& visit) const {
    Vec<D> local = direction_to_local(direction);
    const double stretch = scaled && direction != Vec<D>{} ? norm(local) : 1;
    if (scaled) local = local / stretch;
    bvh.traverse(to_local(box), local, distance * stretch,
                 [&](std::uint32_t item) { return visit(item) * stretch; });
  }

  Pose<D> pose;
  Frame<D> frame;
  Vec<D> scale;
  bool scaled;

 private:
  static Box<D> spanned(Vec<D> a, Vec<D> b) { return {min(a, b), max(a, b)}; }

  Vec<D> unscaled(Vec<D> v) const { return scaled ? divide(v, scale) : v; }
};

}  // namespace surefoot::detail
