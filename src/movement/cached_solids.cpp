#include "movement/cached_solids.hpp"

namespace surefoot::detail::movement {
namespace {

// Cuts `obstacle` and `margin` around it out of `box`, on the side that is furthest from `kept`.
template <int D>
void cut_away(Box<D>& box, const Box<D>& obstacle, const Box<D>& kept, double margin) {
  if (!intersects(box, obstacle)) return;
  const Vec<D> ahead = obstacle.min - kept.max;
  const Vec<D> behind = kept.min - obstacle.max;
  const Vec<D> gaps = max(ahead, behind);
  int axis = 0;
  for (int i = 1; i < D; ++i) axis = gaps[i] > gaps[axis] ? i : axis;
  if (ahead[axis] > behind[axis]) {
    box.max[axis] = obstacle.min[axis] - margin;
  } else {
    box.min[axis] = obstacle.max[axis] + margin;
  }
}

}  // namespace

template <int D>
void CachedSolids<D>::replace(std::size_t index, const Convex<D>& convex, const Box<D>& bounds) {
  was_read_ = true;
  Solid& solid = solids_[index];
  solid.piece.convex = convex;
  solid.bounds = bounds;
  if (has_planes && solid.plane.normal != Vec<D>{}) put_plane(solid, solid.plane.normal);
  solid.viewpoint = splat<D>(infinity);
  free_box_ = empty_box<D>();
}

// The support function makes the plane a safe one, however rough the normal is.
template <int D>
void CachedSolids<D>::put_plane(Solid& solid, Vec<D> normal) {
  solid.plane = {normal, dot(normal, support(solid.piece.convex, normal)) +
                             touching_roundings * rounding_share * magnitude(solid.bounds)};
}

// If the last plane does not serve, tries the one between the closest points, once for each place.
template <int D>
bool CachedSolids<D>::is_separated(Solid& solid, const Collider<D>& collider, Vec<D> from,
                                   Vec<D> displacement) {
  if (solid.plane.separates(collider, from, displacement)) return true;
  if (solid.viewpoint == from) return false;
  solid.viewpoint = from;
  put_plane(solid, gap_between(collider, from, solid.piece.convex).normal);
  return solid.plane.separates(collider, from, displacement);
}

template <int D>
bool CachedSolids<D>::is_clear(const Collider<D>& collider, Vec<D> origin, Vec<D> from,
                               Vec<D> displacement, const Box<D>& box, const Box<D>& region) {
  const Box<D> in_world = translated(box, origin);
  was_read_ = true;
  bool reaches_none = true;
  for (Solid& solid : solids_) {
    if (!intersects(solid.bounds, in_world)) continue;
    if (!has_planes || !is_separated(solid, collider, origin + from, displacement)) return false;
    reaches_none = false;
  }
  if (has_large_optimisations && reaches_none) {
    free_box_ = translated(region, origin);
    for (const Solid& solid : solids_)
      cut_away(free_box_, solid.bounds, in_world, collider.graze / 8);
  }
  return true;
}

template class CachedSolids<2>;
template class CachedSolids<3>;

}  // namespace surefoot::detail::movement
