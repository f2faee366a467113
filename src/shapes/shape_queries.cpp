#include "shapes/shape_queries.hpp"

#include "shapes/best_hit.hpp"
#include "shapes/composite.hpp"

namespace surefoot::detail {
namespace {

template <int D>
struct PieceImpact {
  Piece<D> piece;
  Impact<D> impact;
};

template <int D>
std::optional<Hit<D>> hit_of(const Best<PieceImpact<D>>& best) {
  if (!best.winner()) return std::nullopt;
  const auto& [piece, impact] = *best.winner();
  return hit_on(piece.convex, piece.label, impact);
}

template <int D>
void offer(Best<PieceImpact<D>>& best, const Piece<D>& piece, const Impact<D>& impact) {
  best.offer({impact.distance, impact.depth, piece.label.part, piece.label.primitive},
             {piece, impact});
}

// The first of the pieces along a path for which `meet(convex, limit)` gives an impact.
template <int D, class Meet>
std::optional<Hit<D>> first_along(const Composite<D>& target, const Placement<D>& at,
                                  const Box<D>& start, Vec<D> direction, double distance,
                                  Search search, const Meet& meet) {
  Best<PieceImpact<D>> best(distance, search);
  target.visit_along(at, start, direction, distance, [&](const Piece<D>& piece) {
    const std::optional<Impact<D>> impact = meet(piece.convex, best.limit());
    if (impact && is_stopped_by(piece.front, direction, *impact)) offer(best, piece, *impact);
    return best.worth_searching();
  });
  return hit_of(best);
}

template <int D>
Impact<D> gap_to(const Convex<D>& probe, const Convex<D>& piece) {
  const Separation<D> found = separation(probe, piece);
  return {found.gap, 0, found.normal, found.point_b};
}

template <int D>
bool any_piece_touches(const Shape<D>& a, const Pose<D>& pose_a, const Shape<D>& b,
                       const Pose<D>& pose_b, double tolerance) {
  return !visit_pieces<D>(a, pose_a, inflated(bounds(b, pose_b), tolerance),
                          [&](const Piece<D>& piece) {
                            return !nearest(piece.convex, b, pose_b, tolerance, Search::any);
                          });
}

template <int D>
std::optional<Hit<D>> cast_any_ray(const Ray<D>& ray, const Shape<D>& target, const Pose<D>& pose,
                                   Search search) {
  if (ray.direction == Vec<D>{}) {
    std::optional<Hit<D>> hit = nearest(convex_point(ray.origin), target, pose, 0, search);
    if (hit) start_at(*hit, ray.origin);
    return hit;
  }
  if (const Composite<D>* composite = composite_of(target)) {
    return composite->cast_ray(placement_of(target, pose), ray, search);
  }
  const Convex<D> convex = *as_convex(target, pose);
  const std::optional<Impact<D>> impact = cast_ray(ray, convex);
  if (!impact) return std::nullopt;
  return hit_on(convex, {}, *impact);
}

}  // namespace

template <int D>
std::optional<Hit<D>> Composite<D>::cast_ray(const Placement<D>& at, const Ray<D>& ray,
                                             Search search) const {
  return first_along(*this, at, {ray.origin, ray.origin}, ray.direction, ray.max_distance, search,
                     [&](const Convex<D>& piece, double limit) {
                       return detail::cast_ray<D>({ray.origin, ray.direction, limit}, piece);
                     });
}

template <int D>
std::optional<Hit<D>> Composite<D>::sweep(const Placement<D>& at, const Convex<D>& mover,
                                          Vec<D> direction, double distance, Search search) const {
  const Sweep<D> path(mover, direction, at.to_world(bounds()));
  return first_along(
      *this, at, path.start(), direction, distance, search,
      [&](const Convex<D>& piece, double limit) { return path.against(piece, limit); });
}

template <int D>
std::optional<Hit<D>> Composite<D>::nearest(const Placement<D>& at, const Convex<D>& probe,
                                            double max_gap, Search search) const {
  const Box<D> box = detail::bounds(probe);
  const Box<D> whole = at.to_world(bounds());
  const double slack = touching_tolerance(box, whole);
  Best<PieceImpact<D>> best(max_gap, search);
  search_outward(box, whole, best, [&](const Box<D>& region) {
    visit(at, region, [&](const Piece<D>& piece) {
      if (gap_between(box, detail::bounds(piece.convex)) <= max(best.limit(), 0) + slack) {
        offer(best, piece, gap_to(probe, piece.convex));
      }
      return !best.done();
    });
  });
  return hit_of(best);
}

template <int D>
std::optional<Hit<D>> cast_ray(const Ray<D>& ray, const Shape<D>& target, const Pose<D>& pose,
                               Search search) {
  if (!is_untransformed_composite(target) || !is_identity(pose.rotation) ||
      ray.direction == Vec<D>{}) {
    return cast_any_ray(ray, target, pose, search);
  }
  const Found<Hit<D>> hit =
      composite_of(target)->cast_ray_translated(translation_of(target, pose), ray, search);
  if (!hit) return std::nullopt;
  return *hit;
}

template <int D>
std::optional<Hit<D>> sweep(const Convex<D>& mover, Vec<D> direction, double distance,
                            const Shape<D>& target, const Pose<D>& pose, Search search) {
  if (const Composite<D>* composite = composite_of(target)) {
    return composite->sweep(placement_of(target, pose), mover, direction, distance, search);
  }
  const Convex<D> convex = *as_convex(target, pose);
  const auto impact = Sweep<D>(mover, direction, bounds(target, pose)).against(convex, distance);
  if (!impact) return std::nullopt;
  return hit_on(convex, {}, *impact);
}

template <int D>
std::optional<Hit<D>> nearest(const Convex<D>& probe, const Shape<D>& target, const Pose<D>& pose,
                              double max_gap, Search search) {
  if (const Composite<D>* composite = composite_of(target)) {
    return composite->nearest(placement_of(target, pose), probe, max_gap, search);
  }
  const Convex<D> convex = *as_convex(target, pose);
  const Impact<D> found = gap_to(probe, convex);
  if (found.distance > max_gap) return std::nullopt;
  return hit_on(convex, {}, found);
}

template <int D>
bool touches(const Shape<D>& a, const Pose<D>& pose_a, const Shape<D>& b, const Pose<D>& pose_b) {
  const double tolerance = touching_tolerance(bounds(a, pose_a), bounds(b, pose_b));
  if (!a.is_convex() && b.is_convex()) return any_piece_touches(b, pose_b, a, pose_a, tolerance);
  if (any_piece_touches(a, pose_a, b, pose_b, tolerance)) return true;
  // All of b may be inside a polygon, whose pieces are only its outline.
  return D == 2 && !a.is_convex() && any_piece_touches(b, pose_b, a, pose_a, tolerance);
}

template class Composite<2>;
template class Composite<3>;
template std::optional<Hit2> cast_ray(const Ray2&, const Shape2&, const Pose2&, Search);
template std::optional<Hit3> cast_ray(const Ray3&, const Shape3&, const Pose3&, Search);
template std::optional<Hit2> sweep(const Convex<2>&, Vec2, double, const Shape2&, const Pose2&,
                                   Search);
template std::optional<Hit3> sweep(const Convex<3>&, Vec3, double, const Shape3&, const Pose3&,
                                   Search);
template std::optional<Hit2> nearest(const Convex<2>&, const Shape2&, const Pose2&, double, Search);
template std::optional<Hit3> nearest(const Convex<3>&, const Shape3&, const Pose3&, double, Search);
template bool touches(const Shape2&, const Pose2&, const Shape2&, const Pose2&);
template bool touches(const Shape3&, const Pose3&, const Shape3&, const Pose3&);

}  // namespace surefoot::detail
