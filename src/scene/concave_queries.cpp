// If the target is convex, the two shapes swap roles. If neither is, the query shape is taken piece
// by piece.
#include "scene/concave_queries.hpp"

#include "scene/body.hpp"

namespace surefoot::detail {
namespace {

// The same hit as seen from `convex`, on which it lies at `point`.
template <int D>
Hit<D> reversed(const Hit<D>& hit, const Convex<D>& convex, Vec<D> point) {
  const Vec<D> normal = Vec<D>{} - hit.normal;
  return {.started_inside = hit.started_inside,
          .distance = hit.distance,
          .point = point,
          .normal = normal,
          .surface_normal = surface_normal(convex, point, normal)};
}

// The first of the hits that `ask` gives for the pieces of `shape` in `region`.
template <int D, class Ask>
std::optional<Hit<D>> first_by_pieces(const Shape<D>& shape, const Pose<D>& pose,
                                      const Box<D>& region, Search search, const Ask& ask) {
  std::optional<Hit<D>> best;
  visit_pieces<D>(shape, pose, padded(region), [&](const Piece<D>& piece) {
    keep_first(best, ask(piece.convex));
    return !best || search == Search::closest;
  });
  return best;
}

}  // namespace

template <int D>
std::optional<Hit<D>> sweep_any_shape(const Shape<D>& mover, const Pose<D>& start, Vec<D> direction,
                                      double distance, const Shape<D>& target, const Pose<D>& pose,
                                      Search search) {
  if (const auto convex = as_convex(mover, start)) {
    return sweep(*convex, direction, distance, target, pose, search);
  }
  if (const auto convex = as_convex(target, pose)) {
    const auto hit = sweep(*convex, -direction, distance, mover, start, search);
    if (!hit) return std::nullopt;
    return reversed(*hit, *convex, hit->point + direction * hit->distance);
  }
  return first_by_pieces(mover, start, swept(bounds(target, pose), direction * -distance), search,
                         [&](const Convex<D>& piece) {
                           return sweep(piece, direction, distance, target, pose, search);
                         });
}

template <int D>
std::optional<Hit<D>> nearest_to_any_shape(const Shape<D>& probe, const Pose<D>& probe_pose,
                                           const Shape<D>& target, const Pose<D>& pose,
                                           double max_gap, Search search) {
  if (const auto convex = as_convex(probe, probe_pose)) {
    return nearest(*convex, target, pose, max_gap, search);
  }
  if (const auto convex = as_convex(target, pose)) {
    const auto hit = nearest(*convex, probe, probe_pose, max_gap, search);
    if (!hit) return std::nullopt;
    return reversed(*hit, *convex, hit->point + hit->normal * hit->distance);
  }
  const Box<D> region = inflated(bounds(target, pose), clamp(max_gap, 0, beyond_any_body));
  return first_by_pieces(probe, probe_pose, region, search, [&](const Convex<D>& piece) {
    const std::optional<Hit<D>> hit = nearest(piece, target, pose, max_gap, search);
    if (hit) max_gap = hit->distance;
    return hit;
  });
}

template std::optional<Hit2> sweep_any_shape(const Shape2&, const Pose2&, Vec2, double,
                                             const Shape2&, const Pose2&, Search);
template std::optional<Hit3> sweep_any_shape(const Shape3&, const Pose3&, Vec3, double,
                                             const Shape3&, const Pose3&, Search);
template std::optional<Hit2> nearest_to_any_shape(const Shape2&, const Pose2&, const Shape2&,
                                                  const Pose2&, double, Search);
template std::optional<Hit3> nearest_to_any_shape(const Shape3&, const Pose3&, const Shape3&,
                                                  const Pose3&, double, Search);

}  // namespace surefoot::detail
