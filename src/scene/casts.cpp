// Raycasts and sweeps (shape casts) through a world, and the floor queries that are built on them.
#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "scene/hit_lists.hpp"
#include "scene/query_scope.hpp"
#include "scene/ray_search.hpp"
#include "shapes/best_hit.hpp"
#include "shapes/composite.hpp"
#include "shapes/query_checks.hpp"

namespace surefoot {

using namespace detail;

namespace {

// A cast is a box that goes `length` along a unit or zero `direction`, and can tell where it meets
// a body and where it meets one of a body's pieces.
template <int D>
struct RayCast {
  // `ray` has been checked.
  explicit RayCast(const Ray<D>& ray)
      : start{ray.origin, ray.origin}, direction(ray.direction), length(ray.max_distance) {}

  std::optional<Hit<D>> hit_with(const Body<D>& body, double limit, Search search) const {
    return cast_ray<D>({start.min, direction, limit}, body.shape, body.pose, search);
  }

  std::optional<Impact<D>> hit_with(const Body<D>& /*body*/, const Piece<D>& piece) const {
    if (direction != Vec<D>{}) return cast_ray<D>({start.min, direction, length}, piece.convex);
    const Separation<D> found = separation(convex_point(start.min), piece.convex);
    if (found.gap > 0) return std::nullopt;
    return Impact<D>{0, -found.gap, found.normal, start.min};
  }

  Box<D> start;
  Vec<D> direction;
  double length;
};

template <int D>
struct SweepCast {
  std::optional<Hit<D>> hit_with(const Body<D>& body, double limit, Search search) const {
    return sweep_any_shape(shape, pose, direction, limit, body.shape, body.pose, search);
  }

  bool hits_body(const Body<D>& body) const {
    return hit_with(body, length, Search::any).has_value();
  }

  std::optional<Impact<D>> hit_with(const Body<D>& body, const Piece<D>& piece) const {
    const Box<D> whole = bounds(body.shape, body.pose);
    std::optional<Impact<D>> first;
    const Box<D> region = padded(swept(bounds(piece.convex), direction * -length));
    visit_pieces<D>(shape, pose, region, [&](const Piece<D>& mover) {
      const auto impact = Sweep<D>(mover.convex, direction, whole).against(piece.convex, length);
      if (impact && (!first || impact->distance < first->distance)) first = impact;
      return true;
    });
    return first;
  }

  const Shape<D>& shape;
  Pose<D> pose;
  Vec<D> direction;
  double length;
  Box<D> start = padded(bounds(shape, pose));
};

template <int D>
SweepCast<D> sweep_by(const Shape<D>& shape, Vec<D> displacement) {
  return {shape, {}, normalized(displacement), norm(displacement)};
}

template <int D, class Cast>
Found<Hit<D>> first_hit(const QueryScope<D>& scope, const Cast& cast) {
  Found<Hit<D>> first;
  double limit = cast.length;
  scope.traverse(cast.start, cast.direction, limit, [&](const Body<D>& body) {
    const std::optional<Hit<D>> hit = cast.hit_with(body, limit, Search::closest);
    if (!hit || (first && hit->distance >= limit && body.id.index > first->body.index)) return;
    limit = hit->distance;
    first = *hit;
    label(*first, body, cast.length);
  });
  return first;
}

template <int D, class Cast>
bool any_hit(const QueryScope<D>& scope, const Cast& cast) {
  double limit = cast.length;
  scope.traverse(cast.start, cast.direction, limit, [&](const Body<D>& body) {
    if (cast.hits_body(body)) limit = -1;
  });
  return limit < 0;
}

template <int D, class Cast>
std::size_t all_hits(const QueryScope<D>& scope, const Cast& cast, std::span<Hit<D>> hits,
                     HitsPer per) {
  HitList<D> list(hits, cast.length);
  scope.traverse(cast.start, cast.direction, cast.length, [&](const Body<D>& body) {
    const std::optional<Hit<D>> first = cast.hit_with(body, cast.length, Search::closest);
    if (!first) return;
    list.add(*first, body);
    if (per == HitsPer::body) return;
    const auto add_piece = [&](const Piece<D>& piece) {
      const auto impact = is_on(*first, piece) ? std::nullopt : cast.hit_with(body, piece);
      if (impact && is_stopped_by(piece.front, cast.direction, *impact)) {
        list.add(hit_on(piece.convex, piece.label, *impact), body);
      }
      return cast.length;
    };
    visit_pieces<D>(body.shape, body.pose, cast.start, cast.direction, cast.length, add_piece);
  });
  return list.finish();
}

template <int D>
Error check(const Shape<D>& shape, Vec<D> displacement) {
  return shape.error() ? shape.error() : check_displacement(displacement);
}

template <int D>
Error check_down(Vec<D> down) {
  if (in_range(down) && down != Vec<D>{}) return {};
  return invalid("`down` must be finite, within 1e12 and not zero");
}

}  // namespace

template <int D>
Found<Hit<D>> Scene<D>::cast_ray(const Ray<D>& ray, const Filter& filter) const {
  const DefaultFloatEnv float_env;
  const QueryScope<D> scope = {bodies(), filter};
  if (is_normalized(ray)) return first_ray_hit(scope, ray);
  const Result<Ray<D>> unit = checked(ray);
  return unit ? first_ray_hit(scope, *unit) : unit.error();
}

template <int D>
Answer Scene<D>::cast_ray_any(const Ray<D>& ray, const Filter& filter) const {
  const DefaultFloatEnv float_env;
  const QueryScope<D> scope = {bodies(), filter};
  if (is_normalized(ray)) return ray_hits_any(scope, ray);
  const Result<Ray<D>> unit = checked(ray);
  return unit ? Answer(ray_hits_any(scope, *unit)) : unit.error();
}

template <int D>
Result<std::size_t> Scene<D>::cast_ray_all(const Ray<D>& ray, std::span<Hit<D>> hits,
                                           const Filter& filter, HitsPer per) const {
  const DefaultFloatEnv float_env;
  const Result<Ray<D>> unit = checked(ray);
  if (!unit) return unit.error();
  return all_hits<D>({bodies(), filter}, RayCast<D>(*unit), hits, per);
}

template <int D>
Found<Hit<D>> Scene<D>::sweep(const Shape<D>& shape, Vec<D> displacement,
                              const Filter& filter) const {
  const DefaultFloatEnv float_env;
  if (const Error error = check(shape, displacement)) return error;
  const QueryScope<D> scope = {bodies(), filter};
  const Body<D>* level = scope.lone_body();
  if (level == nullptr) return first_hit(scope, sweep_by(shape, displacement));
  const double length = norm(displacement);
  std::optional<Hit<D>> hit = sweep_any_shape<D>(shape, {}, normalized(displacement), length,
                                                 level->shape, level->pose, Search::closest);
  if (!hit) return {};
  label(*hit, *level, length);
  return *hit;
}

template <int D>
Answer Scene<D>::sweep_any(const Shape<D>& shape, Vec<D> displacement, const Filter& filter) const {
  const DefaultFloatEnv float_env;
  if (const Error error = check(shape, displacement)) return error;
  return any_hit<D>({bodies(), filter}, sweep_by(shape, displacement));
}

template <int D>
Result<std::size_t> Scene<D>::sweep_all(const Shape<D>& shape, Vec<D> displacement,
                                        std::span<Hit<D>> hits, const Filter& filter,
                                        HitsPer per) const {
  const DefaultFloatEnv float_env;
  if (const Error error = check(shape, displacement)) return error;
  return all_hits<D>({bodies(), filter}, sweep_by(shape, displacement), hits, per);
}

template <int D>
Found<Hit<D>> Scene<D>::floor_under(Vec<D> point, const Filter& filter, Vec<D> down) const {
  const DefaultFloatEnv float_env;
  if (!in_range(point)) return invalid("a point must be finite and within 1e12");
  if (const Error error = check_down(down)) return error;
  down = normalized(down);
  // A point on a floor may have been rounded to just below it, so the ray starts slightly above.
  const double lift_epsilon = touching_tolerance(0, largest(abs(point)));
  Found<Hit<D>> floor =
      first_ray_hit<D>({bodies(), filter, false}, {point - down * lift_epsilon, down});
  if (floor) floor->distance = max(floor->distance - lift_epsilon, 0);
  return floor;
}

template <int D>
Found<double> Scene<D>::floor_height(Vec<D> point, const Filter& filter) const {
  const Found<Hit<D>> floor = floor_under(point, filter);
  if (!floor) return floor.error();
  return floor->point.y;
}

template <int D>
Found<Vec<D>> Scene<D>::place_on_ground(const Shape<D>& shape, const Pose<D>& pose,
                                        const Filter& filter, Vec<D> down) const {
  const DefaultFloatEnv float_env;
  if (const Error error = shape.error()) return error;
  if (const Error error = check_down(down)) return error;
  const Result<Pose<D>> from = checked(pose);
  if (!from) return from.error();
  down = normalized(down);

  // The lift grows by an eighth of the shape's size, so as to find the gap under a low ceiling,
  // and once it is past that size, by an eighth of itself.
  const double size = max(longest_side(detail::bounds(shape, *from)), 1 / max_coordinate);
  for (double lift = 0; lift < beyond_any_body; lift += max(size, lift) / 8) {
    const Pose<D> start = {from->position - down * lift, from->rotation};
    const Found<Hit<D>> ground =
        first_hit<D>({bodies(), filter, false}, SweepCast<D>{shape, start, down, beyond_any_body});
    if (!ground) break;
    if (!ground->started_inside) return start.position + down * ground->distance;
  }
  return {};
}

#define SUREFOOT_INSTANTIATE(D)                                                                  \
  template Found<Hit<(D)>> Scene<D>::cast_ray(const Ray<D>&, const Filter&) const;               \
  template Answer Scene<D>::cast_ray_any(const Ray<D>&, const Filter&) const;                    \
  template Result<std::size_t> Scene<D>::cast_ray_all(const Ray<D>&, std::span<Hit<(D)>>,        \
                                                      const Filter&, HitsPer) const;             \
  template Found<Hit<(D)>> Scene<D>::sweep(const Shape<D>&, Vec<D>, const Filter&) const;        \
  template Answer Scene<D>::sweep_any(const Shape<D>&, Vec<D>, const Filter&) const;             \
  template Result<std::size_t> Scene<D>::sweep_all(const Shape<D>&, Vec<D>, std::span<Hit<(D)>>, \
                                                   const Filter&, HitsPer) const;                \
  template Found<Hit<(D)>> Scene<D>::floor_under(Vec<D>, const Filter&, Vec<D>) const;           \
  template Found<double> Scene<D>::floor_height(Vec<D>, const Filter&) const;                    \
  template Found<Vec<(D)>> Scene<D>::place_on_ground(const Shape<D>&, const Pose<D>&,            \
                                                     const Filter&, Vec<D>) const;
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot
