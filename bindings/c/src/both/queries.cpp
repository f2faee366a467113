#include "dimensions.hpp"

using CHit = SFT(hit);
using CRay = SFT(ray);

namespace {

Ray<dims> ray_of(const CRay& ray) { return {ray.origin, ray.direction, ray.max_distance}; }

CHit c_hit(const Hit<dims>& hit) {
  return {to_c_id(hit.body),
          hit.user_data,
          hit.part,
          hit.primitive,
          hit.material,
          true,
          hit.started_inside,
          hit.distance,
          hit.fraction,
          hit.point,
          hit.normal,
          hit.surface_normal,
          {}};
}

sft_status return_hit(const Found<Hit<dims>>& found, CHit* hit) {
  *hit = found ? c_hit(*found) : CHit{};
  return status_of(found);
}

sft_status return_answer(const Answer& answer, bool* found) {
  *found = static_cast<bool>(answer);
  return status_of(answer);
}

// Runs a query that lists hits. The buffer starts small, since most queries have few hits.
template <class Query>
sft_status return_hits(const Query& query, CHit* hits, size_t capacity, size_t* count) {
  if (!non_null(count) || !list_is_valid(hits, capacity)) return null_argument();
  std::vector<Hit<dims>> list(std::min<size_t>(capacity, 64));
  Result<size_t> total = query(list);
  if (total && std::min(*total, capacity) > list.size()) {
    list.resize(std::min(*total, capacity));
    total = query(list);
  }
  *count = total ? *total : 0;
  std::transform(list.data(), list.data() + std::min(*count, list.size()), hits, c_hit);
  return status_of(total);
}

}  // namespace

sft_status SFT(cast_ray)(const CWorld* world, CRay ray, const sft_filter* filter, CHit* hit) {
  if (!non_null(world, hit)) return null_argument();
  return return_hit(world->cast_ray(ray_of(ray), filter_of(filter)), hit);
}

sft_status SFT(cast_ray_any)(const CWorld* world, CRay ray, const sft_filter* filter, bool* found) {
  if (!non_null(world, found)) return null_argument();
  return return_answer(world->cast_ray_any(ray_of(ray), filter_of(filter)), found);
}

sft_status SFT(cast_ray_all)(const CWorld* world, CRay ray, const sft_filter* filter, CHit* hits,
                             size_t capacity, size_t* count) {
  if (!non_null(world)) return null_argument();
  return return_hits(
      [&](auto& list) { return world->cast_ray_all(ray_of(ray), list, filter_of(filter)); }, hits,
      capacity, count);
}

sft_status SFT(cast_rays)(const CWorld* world, const CRay* rays, size_t count,
                          const sft_filter* filter, sft_pool* pool, CHit* hits) {
  if (!non_null(world) || !list_is_valid(rays, count) || !list_is_valid(hits, count))
    return null_argument();
  std::vector<Found<Hit<dims>>> answers(count);
  Error first = world
                    ->cast_ray(as_list<const Ray<dims>>(rays, count), answers, filter_of(filter),
                               executor_of(pool))
                    .error();
  for (size_t i = 0; i < count; ++i) {
    hits[i] = answers[i] ? c_hit(*answers[i]) : CHit{};
    if (first || !answers[i].error()) continue;
    first = answers[i].error();
    first.index = static_cast<std::uint32_t>(i);
  }
  return status_of(Status(first));
}

sft_status SFT(sweep)(const CWorld* world, const CShape* shape, CPose pose, CVec displacement,
                      const sft_filter* filter, CHit* hit) {
  if (!non_null(world, shape, hit)) return null_argument();
  return return_hit(world->sweep(shape->placed(from_c(pose)), displacement, filter_of(filter)),
                    hit);
}

sft_status SFT(sweep_all)(const CWorld* world, const CShape* shape, CPose pose, CVec displacement,
                          const sft_filter* filter, CHit* hits, size_t capacity, size_t* count) {
  if (!non_null(world, shape)) return null_argument();
  const Shape<dims> placed = shape->placed(from_c(pose));
  return return_hits(
      [&](auto& list) { return world->sweep_all(placed, displacement, list, filter_of(filter)); },
      hits, capacity, count);
}

sft_status SFT(overlap_any)(const CWorld* world, const CShape* shape, CPose pose,
                            const sft_filter* filter, bool* found) {
  if (!non_null(world, shape, found)) return null_argument();
  return return_answer(world->overlap_any(shape->placed(from_c(pose)), filter_of(filter)), found);
}

sft_status SFT(overlap_all)(const CWorld* world, const CShape* shape, CPose pose,
                            const sft_filter* filter, CHit* hits, size_t capacity, size_t* count) {
  if (!non_null(world, shape)) return null_argument();
  const Shape<dims> placed = shape->placed(from_c(pose));
  return return_hits(
      [&](auto& list) { return world->overlap_all(placed, list, filter_of(filter)); }, hits,
      capacity, count);
}

sft_status SFT(nearest)(const CWorld* world, const CShape* shape, CPose pose, double max_distance,
                        const sft_filter* filter, CHit* hit) {
  if (!non_null(world, shape, hit)) return null_argument();
  return return_hit(world->nearest(shape->placed(from_c(pose)), max_distance, filter_of(filter)),
                    hit);
}

sft_status SFT(floor_under)(const CWorld* world, CVec point, const sft_filter* filter, CHit* hit) {
  if (!non_null(world, hit)) return null_argument();
  return return_hit(world->floor_under(point, filter_of(filter)), hit);
}

sft_status SFT(overlapping_pairs)(const CWorld* world, const sft_filter* filter, sft_pool* pool,
                                  sft_pair* pairs, size_t capacity, size_t* count) {
  if (!non_null(world, count) || !list_is_valid(pairs, capacity)) return null_argument();
  return return_value(world->overlapping_pairs(as_list<BodyPair>(pairs, capacity),
                                               filter_of(filter), executor_of(pool)),
                      count);
}
