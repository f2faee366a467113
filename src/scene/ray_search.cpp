#include "scene/ray_search.hpp"

#include <algorithm>

#include "scene/hit_lists.hpp"
#include "shapes/composite.hpp"

namespace surefoot::detail {
namespace {

// Whether the ray may take the fast path to its shape.
template <int D>
inline bool is_only_translated(const Body<D>& body, const Ray<D>& ray) {
  return body.untransformed_composite && is_identity(body.pose.rotation) &&
         ray.direction != Vec<D>{};
}

template <int D>
inline Found<Hit<D>> hit_on_translated(const Body<D>& body, const Ray<D>& ray) {
  return composite_of(body.shape)
      ->cast_ray_translated(translation_of(body.shape, body.pose), ray, Search::closest);
}

template <int D>
inline bool hits_body(const Body<D>& body, const Ray<D>& ray) {
  if (!is_only_translated(body, ray)) {
    return cast_ray(ray, body.shape, body.pose, Search::any).has_value();
  }
  return composite_of(body.shape)->ray_hits_translated(translation_of(body.shape, body.pose), ray);
}

// The level, if it takes the fast path and the filter lets it through; otherwise null.
template <int D>
inline const Body<D>* level_in(const QueryScope<D>& scope) {
  const Body<D>* level = scope.bodies.level();
  return level != nullptr && is_identity(level->pose.rotation) && passes(*level, scope.filter)
             ? level
             : nullptr;
}

// Whether to cast at the level before asking the broad phase, which then gets a shorter ray. In a
// world of many meshes, most rays are nowhere near the largest.
template <int D>
inline bool starts_with(const Body<D>& level, const Bodies<D>& bodies, const Ray<D>& ray) {
  if (ray.direction == Vec<D>{}) return false;
  return bodies.solids().size() == 1 ||
         intersects(bodies.proxy(level.id.index).bounds,
                    swept<D>({ray.origin, ray.origin}, ray.direction * ray.max_distance));
}

template <int D>
inline const Body<D>* level_for(const QueryScope<D>& scope, const Ray<D>& ray) {
  if constexpr (has_large_optimisations) {
    const Body<D>* level = level_in(scope);
    return level != nullptr && starts_with(*level, scope.bodies, ray) ? level : nullptr;
  } else {
    const Body<D>* lone = scope.lone_body();
    return lone != nullptr && is_only_translated(*lone, ray) ? lone : nullptr;
  }
}

// The first `distance` of a ray, and room for the rounding that grows with it. The bodies' boxes
// have room for the rest.
template <int D>
inline Box<D> box_around(const Ray<D>& ray, double distance) {
  return inflated(swept<D>({ray.origin, ray.origin}, ray.direction * distance), distance * 0x1p-40);
}

// As `QueryScope::traverse`, but for the bodies other than `level`, which may be null.
template <int D, class Visit>
inline void traverse_beside(const Body<D>* level, const QueryScope<D>& scope, const Ray<D>& ray,
                            bool is_short, const double& distance, const Visit& visit) {
  const Box<D> start = {ray.origin, ray.origin};
  // In such a build, `level_for` gives only a level that is alone.
  if (!has_large_optimisations) return scope.traverse(start, ray.direction, distance, visit);
  const auto visit_item = [&](std::uint32_t index) {
    const Body<D>& body = scope.bodies[index];
    if (&body != level && passes(body, scope.filter)) visit(body);
    return distance;
  };
  scope.each_bvh([&](const DynamicBvh<D>& bvh) {
    if (level != nullptr && bvh.size() == 1 && &bvh == &scope.bodies.solids()) return true;
    if (bvh.size() <= lane_count && !bvh.may_meet(box_around(ray, distance))) return true;
    if (!is_short || !bvh.traverse_short_ray(ray.origin, ray.direction, distance, visit_item)) {
      bvh.view().traverse(start, ray.direction, distance, visit_item);
    }
    return distance >= 0;
  });
  scope.traverse_units(start, ray.direction, distance, visit);
}

// Makes `first` the first of itself and the hit on `body`. `limit` is its distance.
template <int D>
void offer_body(const Body<D>& body, const Ray<D>& ray, double& limit, Found<Hit<D>>& first) {
  const std::optional<Hit<D>> hit =
      cast_ray<D>({ray.origin, ray.direction, limit}, body.shape, body.pose, Search::closest);
  if (!hit || (first && hit->distance >= limit && body.id.index > first->body.index)) return;
  limit = hit->distance;
  first = *hit;
  label(*first, body, ray.max_distance);
}

// Once the level has cut a ray short, the other bodies seldom shorten it much.
template <int D>
void search_beside(const Body<D>* level, const QueryScope<D>& scope, const Ray<D>& ray,
                   Found<Hit<D>>& first) {
  double limit = first ? first->distance : ray.max_distance;
  traverse_beside(level, scope, ray, level != nullptr, limit,
                  [&](const Body<D>& body) { offer_body(body, ray, limit, first); });
}

template <int D>
bool hits_beside(const Body<D>* level, const QueryScope<D>& scope, const Ray<D>& ray) {
  double limit = ray.max_distance;
  traverse_beside(level, scope, ray, false, limit, [&](const Body<D>& body) {
    if (limit >= 0 && hits_body(body, ray)) limit = -1;
  });
  return limit < 0;
}

// Each turns a ray's answer for the level into that for the world.
template <int D>
inline void finish(const Body<D>* level, const QueryScope<D>& scope, bool is_alone,
                   const Ray<D>& ray, Found<Hit<D>>& first) {
  if (first) label(*first, *level, ray.max_distance);
  if (!is_alone) search_beside(level, scope, ray, first);
}

inline void finish(const Body<3>* level, const QueryScope<3>& scope, bool is_alone, const Ray3& ray,
                   Answer& hits) {
  if (!is_alone && !hits) hits = hits_beside(level, scope, ray);
}

void answer_alone(const QueryScope<3>& scope, const Ray3& ray, Found<Hit3>& answer) {
  const Result<Ray3> unit = checked(ray);
  answer = unit ? first_ray_hit(scope, *unit) : unit.error();
}

void answer_alone(const QueryScope<3>& scope, const Ray3& ray, Answer& answer) {
  const Result<Ray3> unit = checked(ray);
  answer = unit ? Answer(ray_hits_any(scope, *unit)) : unit.error();
}

// The rays are normalized.
template <class Outcome>
void answer_normalized(const Body<3>& level, const QueryScope<3>& scope, std::span<const Ray3> rays,
                       std::span<Outcome> answers) {
  composite_of(level.shape)->cast_wave(translation_of(level.shape, level.pose), rays, answers);
  const bool is_alone = scope.lone_body() != nullptr;
  for (std::size_t i = 0; i < rays.size(); ++i)
    finish(&level, scope, is_alone, rays[i], answers[i]);
}

template <class Outcome>
bool answer_wave(const QueryScope<3>& scope, std::span<const Ray3> rays,
                 std::span<Outcome> answers) {
  const Body<3>* level = level_in(scope);
  const auto is_near = [&](const Ray3& ray) { return starts_with(*level, scope.bodies, ray); };
  if (level == nullptr || !composite_of(level->shape)->has_ray_waves() ||
      std::none_of(rays.begin(), rays.end(), is_near)) {
    return false;
  }
  if (std::all_of(rays.begin(), rays.end(), [](const Ray3& ray) { return is_normalized(ray); })) {
    answer_normalized(*level, scope, rays, answers);
    return true;
  }
  // A ray that is invalid or has no direction gets a stand-in, and its own answer afterwards.
  const auto fits = [](const Ray3& ray) { return !check_ray(ray) && ray.direction != Vec3{}; };
  Ray3 units[wave_size];
  for (std::size_t i = 0; i < rays.size(); ++i) {
    units[i] = fits(rays[i]) ? *checked(rays[i]) : Ray3{{}, {1, 0, 0}, 0};
  }
  answer_normalized(*level, scope, {units, rays.size()}, answers);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    if (!fits(rays[i])) answer_alone(scope, rays[i], answers[i]);
  }
  return true;
}

}  // namespace

template <int D>
Found<Hit<D>> first_ray_hit(const QueryScope<D>& scope, const Ray<D>& ray) {
  const Body<D>* level = level_for(scope, ray);
  const bool is_alone = level != nullptr && scope.lone_body() != nullptr;
  Found<Hit<D>> first = level != nullptr ? hit_on_translated(*level, ray) : Found<Hit<D>>();
  finish(level, scope, is_alone, ray, first);
  return first;
}

template <int D>
bool ray_hits_any(const QueryScope<D>& scope, const Ray<D>& ray) {
  const Body<D>* level = level_for(scope, ray);
  if (level != nullptr && scope.lone_body() != nullptr) return hits_body(*level, ray);
  return (level != nullptr && hits_body(*level, ray)) || hits_beside(level, scope, ray);
}

bool cast_ray_wave(const QueryScope<3>& scope, std::span<const Ray3> rays,
                   std::span<Found<Hit3>> answers) {
  return answer_wave(scope, rays, answers);
}

bool cast_ray_wave(const QueryScope<3>& scope, std::span<const Ray3> rays,
                   std::span<Answer> answers) {
  return answer_wave(scope, rays, answers);
}

template Found<Hit2> first_ray_hit(const QueryScope<2>&, const Ray2&);
template Found<Hit3> first_ray_hit(const QueryScope<3>&, const Ray3&);
template bool ray_hits_any(const QueryScope<2>&, const Ray2&);
template bool ray_hits_any(const QueryScope<3>&, const Ray3&);

}  // namespace surefoot::detail
