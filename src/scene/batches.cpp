// Many queries in one call. Each writes only its own result, so threads share nothing.
#include <algorithm>
#include <atomic>

#include <surefoot/scene.hpp>

#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "base/parallel.hpp"
#include "scene/ray_search.hpp"

namespace surefoot {

using namespace detail;

namespace {

// Questions in a job: enough that handing it to a thread costs little beside them.
constexpr std::size_t grain = 64;

template <class T, class Ask>
Status answer_each(std::size_t count, std::span<T> answers, const Executor& executor,
                   const Ask& ask) {
  const DefaultFloatEnv float_env;
  if (answers.size() != count) return unequal_lengths();
  parallel_for(executor, count, grain, [&](std::size_t i) { answers[i] = ask(i); });
  return {};
}

// As `answer_each`, but rays go in waves where they can.
template <int D, class T, class Ask>
Status answer_rays([[maybe_unused]] const QueryScope<D>& scope, std::span<const Ray<D>> rays,
                   std::span<T> answers, const Executor& executor, const Ask& ask) {
  if constexpr (D == 2 || !has_large_optimisations) {
    return answer_each(rays.size(), answers, executor, ask);
  } else {
    constexpr std::size_t min_wave =
        8;  // Fewer rays would hide too little of each other's waiting.
    const DefaultFloatEnv float_env;
    if (answers.size() != rays.size()) return unequal_lengths();
    parallel_for(executor, (rays.size() + wave_size - 1) / wave_size, 1, [&](std::size_t wave) {
      const std::size_t first = wave * wave_size;
      const std::size_t count = std::min<std::size_t>(wave_size, rays.size() - first);
      if (count >= min_wave &&
          cast_ray_wave(scope, rays.subspan(first, count), answers.subspan(first, count))) {
        return;
      }
      for (std::size_t i = first; i < first + count; ++i) answers[i] = ask(i);
    });
    return {};
  }
}

template <int D, class Ask>
Status list_each(std::size_t count, std::span<Hit<D>> hits, std::span<std::size_t> counts,
                 const Executor& executor, const Ask& ask) {
  const DefaultFloatEnv float_env;
  if (counts.size() != count) return unequal_lengths();
  if (count == 0) return {};
  const std::size_t part = hits.size() / count;
  std::atomic<std::size_t> first_failed = count;
  parallel_for(executor, count, grain, [&](std::size_t i) {
    const Result<std::size_t> found = ask(i, hits.subspan(i * part, part));
    counts[i] = found ? *found : 0;
    if (found) return;
    for (std::size_t seen = first_failed; i < seen;) {
      if (first_failed.compare_exchange_weak(seen, i)) break;
    }
  });
  if (first_failed == count) return {};
  return at_index(ask(first_failed, std::span<Hit<D>>()).error(), first_failed);
}

}  // namespace

template <int D>
Status Scene<D>::cast_ray(std::span<const Ray<D>> rays, std::span<Found<Hit<D>>> answers,
                          const Filter& filter, const Executor& executor) const {
  return answer_rays<D>({bodies(), filter}, rays, answers, executor,
                        [&](std::size_t i) { return cast_ray(rays[i], filter); });
}

template <int D>
Status Scene<D>::cast_ray_any(std::span<const Ray<D>> rays, std::span<Answer> answers,
                              const Filter& filter, const Executor& executor) const {
  return answer_rays<D>({bodies(), filter}, rays, answers, executor,
                        [&](std::size_t i) { return cast_ray_any(rays[i], filter); });
}

template <int D>
Status Scene<D>::sweep(std::span<const Shape<D>> shapes, std::span<const Vec<D>> displacements,
                       std::span<Found<Hit<D>>> answers, const Filter& filter,
                       const Executor& executor) const {
  if (shapes.size() != displacements.size()) return unequal_lengths();
  return answer_each(shapes.size(), answers, executor,
                     [&](std::size_t i) { return sweep(shapes[i], displacements[i], filter); });
}

template <int D>
Status Scene<D>::sweep_any(std::span<const Shape<D>> shapes, std::span<const Vec<D>> displacements,
                           std::span<Answer> answers, const Filter& filter,
                           const Executor& executor) const {
  if (shapes.size() != displacements.size()) return unequal_lengths();
  return answer_each(shapes.size(), answers, executor,
                     [&](std::size_t i) { return sweep_any(shapes[i], displacements[i], filter); });
}

template <int D>
Status Scene<D>::overlap_any(std::span<const Shape<D>> shapes, std::span<Answer> answers,
                             const Filter& filter, const Executor& executor) const {
  return answer_each(shapes.size(), answers, executor,
                     [&](std::size_t i) { return overlap_any(shapes[i], filter); });
}

template <int D>
Status Scene<D>::nearest(std::span<const Shape<D>> shapes, std::span<Found<Hit<D>>> answers,
                         double max_distance, const Filter& filter,
                         const Executor& executor) const {
  return answer_each(shapes.size(), answers, executor,
                     [&](std::size_t i) { return nearest(shapes[i], max_distance, filter); });
}

template <int D>
Status Scene<D>::floor_under(std::span<const Vec<D>> points, std::span<Found<Hit<D>>> answers,
                             const Filter& filter, Vec<D> down, const Executor& executor) const {
  return answer_each(points.size(), answers, executor,
                     [&](std::size_t i) { return floor_under(points[i], filter, down); });
}

template <int D>
Status Scene<D>::place_on_ground(const Shape<D>& shape, std::span<const Pose<D>> poses,
                                 std::span<Found<Vec<D>>> answers, const Filter& filter,
                                 Vec<D> down, const Executor& executor) const {
  return answer_each(poses.size(), answers, executor,
                     [&](std::size_t i) { return place_on_ground(shape, poses[i], filter, down); });
}

template <int D>
Status Scene<D>::cast_ray_all(std::span<const Ray<D>> rays, std::span<Hit<D>> hits,
                              std::span<std::size_t> counts, const Filter& filter, HitsPer per,
                              const Executor& executor) const {
  return list_each(rays.size(), hits, counts, executor, [&](std::size_t i, auto part) {
    return cast_ray_all(rays[i], part, filter, per);
  });
}

template <int D>
Status Scene<D>::sweep_all(std::span<const Shape<D>> shapes, std::span<const Vec<D>> displacements,
                           std::span<Hit<D>> hits, std::span<std::size_t> counts,
                           const Filter& filter, HitsPer per, const Executor& executor) const {
  if (shapes.size() != displacements.size()) return unequal_lengths();
  return list_each(shapes.size(), hits, counts, executor, [&](std::size_t i, auto part) {
    return sweep_all(shapes[i], displacements[i], part, filter, per);
  });
}

template <int D>
Status Scene<D>::overlap_all(std::span<const Shape<D>> shapes, std::span<Hit<D>> hits,
                             std::span<std::size_t> counts, const Filter& filter, HitsPer per,
                             const Executor& executor) const {
  return list_each(shapes.size(), hits, counts, executor, [&](std::size_t i, auto part) {
    return overlap_all(shapes[i], part, filter, per);
  });
}

#define SUREFOOT_INSTANTIATE(D)                                                                   \
  template Status Scene<D>::cast_ray(std::span<const Ray<(D)>>, std::span<Found<Hit<(D)>>>,       \
                                     const Filter&, const Executor&) const;                       \
  template Status Scene<D>::cast_ray_any(std::span<const Ray<(D)>>, std::span<Answer>,            \
                                         const Filter&, const Executor&) const;                   \
  template Status Scene<D>::sweep(std::span<const Shape<(D)>>, std::span<const Vec<(D)>>,         \
                                  std::span<Found<Hit<(D)>>>, const Filter&, const Executor&)     \
      const;                                                                                      \
  template Status Scene<D>::sweep_any(std::span<const Shape<(D)>>, std::span<const Vec<(D)>>,     \
                                      std::span<Answer>, const Filter&, const Executor&) const;   \
  template Status Scene<D>::overlap_any(std::span<const Shape<(D)>>, std::span<Answer>,           \
                                        const Filter&, const Executor&) const;                    \
  template Status Scene<D>::nearest(std::span<const Shape<(D)>>, std::span<Found<Hit<(D)>>>,      \
                                    double, const Filter&, const Executor&) const;                \
  template Status Scene<D>::floor_under(std::span<const Vec<(D)>>, std::span<Found<Hit<(D)>>>,    \
                                        const Filter&, Vec<D>, const Executor&) const;            \
  template Status Scene<D>::place_on_ground(const Shape<D>&, std::span<const Pose<(D)>>,          \
                                            std::span<Found<Vec<(D)>>>, const Filter&, Vec<D>,    \
                                            const Executor&) const;                               \
  template Status Scene<D>::cast_ray_all(std::span<const Ray<(D)>>, std::span<Hit<(D)>>,          \
                                         std::span<std::size_t>, const Filter&, HitsPer,          \
                                         const Executor&) const;                                  \
  template Status Scene<D>::sweep_all(std::span<const Shape<(D)>>, std::span<const Vec<(D)>>,     \
                                      std::span<Hit<(D)>>, std::span<std::size_t>, const Filter&, \
                                      HitsPer, const Executor&) const;                            \
  template Status Scene<D>::overlap_all(std::span<const Shape<(D)>>, std::span<Hit<(D)>>,         \
                                        std::span<std::size_t>, const Filter&, HitsPer,           \
                                        const Executor&) const;
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot
