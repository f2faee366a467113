// What a shape touches in a world, and what is nearest to it.
#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "scene/hit_lists.hpp"
#include "scene/query_scope.hpp"
#include "shapes/best_hit.hpp"

namespace surefoot {

using namespace detail;

namespace {

// Adds the pieces of `body` that are within `tolerance` of `shape`, but for that of `deepest`.
template <int D>
void add_other_pieces(const Shape<D>& shape, const Box<D>& region, const Body<D>& body,
                      const Hit<D>& deepest, double tolerance, HitList<D>& list) {
  visit_pieces<D>(body.shape, body.pose, inflated(region, tolerance), [&](const Piece<D>& piece) {
    if (is_on(deepest, piece)) return true;
    // Asked the other way round, so that `shape` need not be convex.
    if (const auto hit = nearest(piece.convex, shape, {}, tolerance, Search::closest)) {
      const Impact<D> impact = {hit->distance, 0, Vec<D>{} - hit->normal,
                                hit->point + hit->normal * hit->distance};
      list.add(hit_on(piece.convex, piece.label, impact), body);
    }
    return true;
  });
}

}  // namespace

template <int D>
Answer Scene<D>::overlap_any(const Shape<D>& shape, const Filter& filter) const {
  const DefaultFloatEnv float_env;
  if (const Error error = shape.error()) return error;
  return !QueryScope<D>{bodies(), filter}.traverse(
      padded(detail::bounds(shape, {})),
      [&](const Body<D>& body) { return !touches(shape, {}, body.shape, body.pose); });
}

template <int D>
Result<std::size_t> Scene<D>::overlap_all(const Shape<D>& shape, std::span<Hit<D>> hits,
                                          const Filter& filter, HitsPer per) const {
  const DefaultFloatEnv float_env;
  if (const Error error = shape.error()) return error;
  const Box<D> region = detail::bounds(shape, {});
  HitList<D> list(hits, 0);
  QueryScope<D>{bodies(), filter}.traverse(padded(region), [&](const Body<D>& body) {
    const double tolerance = touching_tolerance(region, detail::bounds(body.shape, body.pose));
    auto hit = nearest_to_any_shape(shape, {}, body.shape, body.pose, tolerance, Search::closest);
    // A concave polygon may hold all of another, far from its outline.
    if (D == 2 && !hit && !shape.is_convex() && touches(shape, {}, body.shape, body.pose)) {
      hit = nearest_to_any_shape(shape, {}, body.shape, body.pose, unlimited, Search::closest);
      hit->distance = 0;
    }
    if (hit) list.add(*hit, body);
    if (hit && per == HitsPer::piece) add_other_pieces(shape, region, body, *hit, tolerance, list);
    return true;
  });
  return list.finish();
}

template <int D>
Found<Hit<D>> Scene<D>::nearest(const Shape<D>& shape, double max_distance,
                                const Filter& filter) const {
  const DefaultFloatEnv float_env;
  if (const Error error = shape.error()) return error;
  if (!(max_distance >= 0)) return invalid("`max_distance` must not be negative or NaN");
  const Box<D> box = padded(detail::bounds(shape, {}));
  const Bodies<D>& all = bodies();
  std::optional<Hit<D>> best;
  double limit = min(max_distance, unlimited);
  const auto try_body = [&](const Body<D>& body) {
    if (passes(body, filter)) {
      auto hit = nearest_to_any_shape(shape, {}, body.shape, body.pose, limit, Search::closest);
      if (hit) label(*hit, body, 0);
      keep_first(best, hit);
      if (best) limit = best->distance;
    }
    return max(limit, 0);
  };
  const QueryScope<D> scope = {all, filter};
  scope.each_bvh([&](const DynamicBvh<D>& bvh) {
    bvh.traverse_nearest_first(box, max(limit, 0),
                               [&](std::uint32_t index) { return try_body(all[index]); });
    return true;
  });
  if (scope.units())
    scope.units()->traverse_nearest_first(box, max(limit, 0), filter.mask, try_body);
  if (!best) return {};
  return *best;
}

#define SUREFOOT_INSTANTIATE(D)                                                            \
  template Answer Scene<D>::overlap_any(const Shape<D>&, const Filter&) const;             \
  template Result<std::size_t> Scene<D>::overlap_all(const Shape<D>&, std::span<Hit<(D)>>, \
                                                     const Filter&, HitsPer) const;        \
  template Found<Hit<(D)>> Scene<D>::nearest(const Shape<D>&, double, const Filter&) const;
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot
