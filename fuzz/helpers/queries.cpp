#include <array>

#include <surefoot/collide.hpp>

#include "helpers/twins.hpp"

namespace surefoot::fuzz {
namespace {

template <int D>
void check_hit(const Hit<D>& hit) {
  expect(std::isfinite(hit.distance) && std::isfinite(hit.fraction) && is_finite(hit.point),
         "a hit is not finite");
  expect(std::abs(length(hit.normal) - 1) < 1e-3, "a hit's normal is not of length 1");
  expect(is_finite(hit.surface_normal), "a hit's surface normal is not finite");
}

template <int D>
void check_proximity(const Found<Proximity<D>>& found) {
  if (!found) return;
  expect(std::isfinite(found->distance) && std::isfinite(found->depth) &&
             is_finite(found->point_a) && is_finite(found->point_b) && is_finite(found->normal),
         "closest points are not finite");
}

// Asks both worlds for one hit.
template <int D, class Query>
void query_first_hit(Twins<D>& twins, const Query& query) {
  const Found<Hit<D>> one = query(twins.first), other = twins.on_second(query);
  expect(static_cast<bool>(one) == static_cast<bool>(other), "only one of the twins is hit");
  if (!one) return;
  check_hit(*one);
  expect(twins.first.contains(one->body), "what was hit is not in the world");
  expect(one->body == other->body && one->distance == other->distance, "the twins' hits differ");
}

template <int D>
void query_all_hits(const World<D>& world, const Filter& filter, Choices& choices) {
  std::vector<Hit<D>> hits(choices.below(4));
  const HitsPer per = choices.flag() ? HitsPer::piece : HitsPer::body;
  const std::uint32_t kind = choices.below(3);
  const Shape<D> shape = kind == 0 ? Shape<D>() : any_shape<D>(choices);
  const Result<std::size_t> count =
      kind == 0   ? world.cast_ray_all({choices.vec<D>(), choices.vec<D>()}, hits, filter, per)
      : kind == 1 ? world.sweep_all(shape, choices.vec<D>(), hits, filter, per)
                  : world.overlap_all(shape, hits, filter, per);
  for (std::size_t i = 0; count && i < std::min(*count, hits.size()); ++i) {
    check_hit(hits[i]);
    expect(i == 0 || hits[i - 1].distance <= hits[i].distance, "a list of hits is out of order");
  }
}

template <int D>
void query_in_batch(const World<D>& world, const Filter& filter, Choices& choices) {
  std::vector<Ray<D>> rays(choices.below(10));
  for (Ray<D>& ray : rays) ray = {choices.vec<D>(), choices.vec<D>(), choices.amount(8)};
  std::vector<Found<Hit<D>>> answers(rays.size() + (choices.rarely() ? 1 : 0));
  if (!world.cast_ray(rays, answers, filter)) return;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Found<Hit<D>> single = world.cast_ray(rays[i], filter);
    expect(single ? answers[i] && answers[i]->distance == single->distance : !answers[i],
           "a batch differs from single calls");
    expect(static_cast<bool>(world.cast_ray_any(rays[i], filter)) == static_cast<bool>(single),
           "cast_ray_any differs from cast_ray");
  }
}

template <int D>
void query_pairs(Twins<D>& twins, const Filter& filter, Choices& choices) {
  const Filter other = {.mask = choices.layers()};
  const bool between = choices.flag();
  const auto count = [&](const World<D>& world) {
    std::array<BodyPair, 3> pairs;
    return between ? *world.overlapping_pairs_between(filter, other, pairs)
                   : *world.overlapping_pairs(pairs, filter);
  };
  expect(count(twins.first) == twins.on_second(count), "the twins' pairs differ");
}

template <int D>
void draw_world(const World<D>& world, Choices& choices) {
  DebugDraw<D> renderer = {.tree = choices.flag()};
  if (choices.flag()) renderer.region = choices.box<D>();
  renderer.line = [](Vec<D> a, Vec<D> b, const DrawStyle&) {
    expect(is_finite(a) && is_finite(b), "a line is not finite");
  };
  renderer.triangle = [](Vec<D> a, Vec<D> b, Vec<D> c, const DrawStyle&) {
    expect(is_finite(a) && is_finite(b) && is_finite(c), "a triangle is not finite");
  };
  world.draw(renderer);
}

}  // namespace

template <int D>
void query_world(Twins<D>& twins, Choices& choices) {
  Filter filter;
  if (choices.rarely()) filter = {choices.layers(), twins.handle(choices), {}, choices.flag()};
  const std::uint32_t kind = choices.below(10);
  if (kind == 0) return query_all_hits<D>(twins.first, filter, choices);
  if (kind == 1) return query_in_batch<D>(twins.first, filter, choices);
  if (kind == 2) return query_pairs(twins, filter, choices);
  if (kind == 3) return draw_world<D>(twins.first, choices);

  const Ray<D> ray = {choices.vec<D>(), choices.vec<D>(), choices.amount(8)};
  if (kind == 4)
    return query_first_hit(twins, [&](auto& world) { return world.cast_ray(ray, filter); });
  if (kind == 5) {
    return query_first_hit(
        twins, [&](auto& world) { return world.floor_under(ray.origin, filter, ray.direction); });
  }
  const Shape<D> shape = any_shape<D>(choices);
  if (kind == 6) {
    query_first_hit(twins, [&](auto& world) { return world.sweep(shape, ray.direction, filter); });
  } else if (kind == 7) {
    query_first_hit(twins,
                    [&](auto& world) { return world.nearest(shape, ray.max_distance, filter); });
  } else if (kind == 8) {
    const Found<Vec<D>> rest = twins.first.place_on_ground(shape, {ray.origin}, filter);
    expect(!rest || is_finite(*rest), "a place of rest is not finite");
  } else {
    static_cast<void>(twins.first.overlap_any(shape, filter));
    static_cast<void>(twins.first.sweep_any(shape, ray.direction, filter));
  }
}

template <int D>
void query_shapes(Choices& choices) {
  const Shape<D> a = any_shape<D>(choices), b = any_shape<D>(choices);
  const Tolerance tolerance = choices.rarely() ? Tolerance(choices.number()) : Tolerance();
  const Ray<D> ray = {choices.vec<D>(), choices.vec<D>(), choices.amount(8)};
  static_cast<void>(relate(a, b, tolerance));
  static_cast<void>(relate(ray.origin, a, tolerance));
  check_proximity(closest_points(a, b));
  check_proximity(penetration(a, b, tolerance));
  if (const Found<Hit<D>> hit = sweep(a, ray.direction, b)) check_hit(*hit);
  if (const Found<Hit<D>> hit = cast_ray(ray, a)) check_hit(*hit);
}

template void query_world(Twins<2>&, Choices&);
template void query_world(Twins<3>&, Choices&);
template void query_shapes<2>(Choices&);
template void query_shapes<3>(Choices&);

}  // namespace surefoot::fuzz
