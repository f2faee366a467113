// The list of curved convex shapes; see curved_solid.hpp.
#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/ellipsoid.hpp"

namespace surefoot::detail {

// Calls `use` with the `CurvedSolid` of this kind, or with the ellipsoid if there is none.
template <int D, class Use>
inline auto with_solid(ShapeKind kind, const Use& use) {
  if constexpr (D == 3) {
    if (kind == ShapeKind::cylinder) return use(CylinderSolid{});
  }
  return use(EllipsoidSolid<D>{});
}

// For a piece that `is_curved`.
template <int D, class Use>
inline auto with_solid(const Convex<D>& convex, const Use& use) {
  return with_solid<D>(convex.curved_kind, use);
}

// Whether `kind` is a curved shape that can have these half sizes, apart from their range.
template <int D>
bool is_curved_shape(ShapeKind kind, Vec<D> half) {
  return with_solid<D>(
      kind, [&](auto solid) { return solid.kind == kind && solid.has_valid_proportions(half); });
}

template <int D>
bool is_smooth(const Convex<D>& convex) {
  return convex.is_curved() && with_solid(convex, [](auto solid) { return solid.is_smooth; });
}

}  // namespace surefoot::detail
