// The queries of shapes/shape_queries.hpp, for a query shape that need not be convex.
#pragma once

#include "shapes/shape_queries.hpp"

namespace surefoot::detail {

template <int D>
std::optional<Hit<D>> sweep_any_shape(const Shape<D>& mover, const Pose<D>& start, Vec<D> direction,
                                      double distance, const Shape<D>& target, const Pose<D>& pose,
                                      Search search);

template <int D>
std::optional<Hit<D>> nearest_to_any_shape(const Shape<D>& probe, const Pose<D>& probe_pose,
                                           const Shape<D>& target, const Pose<D>& pose,
                                           double max_gap, Search search);

// The order of hits in a world.
template <int D>
bool comes_before(const Hit<D>& a, const Hit<D>& b) {
  if (a.distance != b.distance) return a.distance < b.distance;
  if (a.body.index != b.body.index) return a.body.index < b.body.index;
  return a.part != b.part ? a.part < b.part : a.primitive < b.primitive;
}

template <int D>
void keep_first(std::optional<Hit<D>>& best, const std::optional<Hit<D>>& hit) {
  if (hit && (!best || comes_before(*hit, *best))) best = hit;
}

}  // namespace surefoot::detail
