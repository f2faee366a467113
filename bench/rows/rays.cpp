// Closest and any-hit rays of length 30: one call each, in batches, and among other bodies.
#include <algorithm>

#include "common/errors.hpp"
#include "walking/walk.hpp"
#include "workloads/casts.hpp"
#include "workloads/mesh_build.hpp"

namespace surefoot::bench {
namespace {

constexpr std::size_t ray_count = 200'000;
constexpr double ray_length = 30;

enum class RayCalls : std::uint8_t { single, batches };

struct RayRow {
  std::string_view name;
  CastKind kind;
  RayCalls calls;
};

constexpr RayRow rows_on_level[] = {
    {"ray-closest", CastKind::closest_ray, RayCalls::single},
    {"ray-any", CastKind::any_ray, RayCalls::single},
    {"ray-batch-closest", CastKind::closest_ray, RayCalls::batches},
    {"ray-batch-any", CastKind::any_ray, RayCalls::batches},
};
constexpr RayRow row_among_crates = {"ray-bodies", CastKind::closest_ray, RayCalls::single};

Ray3 ray_of(const Cast& cast) { return {cast.origin, cast.direction, cast.length}; }

std::optional<double> distance_of(const Answer& hit) {
  return hit ? std::optional(0.0) : std::nullopt;
}
using bench::distance_of;

// Making each batch's rays and reading its answers are timed too.
template <class Outcome, class CastBatch>
Sample time_batches(std::span<const Cast> casts, const Outcome& miss, const CastBatch& cast_batch) {
  constexpr std::size_t batch_size = 1000;
  std::vector<Ray3> rays(batch_size);
  std::vector<Outcome> answers(batch_size, miss);
  std::size_t next = batch_size;
  return time_casts(casts, [&](const Cast& cast) {
    if (next == batch_size) {
      const auto left = casts.subspan(&cast - casts.data());
      const auto batch = left.first(std::min(left.size(), batch_size));
      std::transform(batch.begin(), batch.end(), rays.begin(), ray_of);
      app::require(cast_batch(rays, answers), "a batch of rays");
      next = 0;
    }
    return distance_of(answers[next++]);
  });
}

Sample cast_rays_with_surefoot(const World3& world, const RayRow& row,
                               std::span<const Cast> casts) {
  const bool closest = row.kind == CastKind::closest_ray;
  if (row.calls == RayCalls::batches && closest) {
    return time_batches(casts, Found<Hit3>(),
                        [&](auto& rays, auto& hits) { return world.cast_ray(rays, hits); });
  }
  if (row.calls == RayCalls::batches) {
    return time_batches(casts, Answer(false),
                        [&](auto& rays, auto& hits) { return world.cast_ray_any(rays, hits); });
  }
  if (closest) {
    return time_casts(casts,
                      [&](const Cast& cast) { return distance_of(world.cast_ray(ray_of(cast))); });
  }
  return time_casts(
      casts, [&](const Cast& cast) { return distance_of(world.cast_ray_any(ray_of(cast))); });
}

std::vector<Crate> scatter_crates(const app::Level& level) {
  app::Random random(2);
  std::vector<Crate> crates;
  for (const Vec3 floor : app::WalkPlan(level, {.characters = 100, .seed = 2}).starts) {
    const double half_side = random.between(0.25, 0.75);
    crates.push_back(
        {{floor + Vec3{0, half_side, 0}, rotation({0, 1, 0}, random.between(0, 90))}, half_side});
  }
  return crates;
}

// One level in each engine, built once for all of its rows.
class RayScenes {
 public:
  RayScenes(const app::Level& level, std::span<const Crate> crates)
      : level_(&level), casts_(plan_casts(level, ray_count, ray_length)) {
    for (const auto& [pose, half] : crates) {
      static_cast<void>(
          world_.add(Box3{{-half, -half, -half}, {half, half, half}}, {pose}).value());
    }
    // Embree's crates are hollow, so a ray from inside one would differ.
    std::erase_if(casts_, [&](const Cast& cast) {
      return static_cast<bool>(world_.overlap_any(Sphere{cast.origin, 0.01}));
    });
    static_cast<void>(world_.add(level.shape).value());
#if SUREFOOT_HAS_EMBREE
    robust_ = build_embree_scene(level.mesh, crates, EmbreeMode::robust);
    by_default_ = build_embree_scene(level.mesh, crates, EmbreeMode::by_default);
#endif
  }

  void compare(Bench& bench, const std::string& name, const RayRow& row) const {
    const auto embree = [&](const char* peer, const RayCaster& scene) {
      return scene ? Contender{peer, [&] { return scene(row.kind, casts_); }} : Contender{peer};
    };
    std::vector peers = {embree("Embree, robust", robust_), embree("Embree, default", by_default_)};
    if (row.calls == RayCalls::single && world_.body_count() == 1) peers.push_back(jolt(row.kind));
    bench.compare(
        {name, "ns a ray", [&] { return cast_rays_with_surefoot(world_, row, casts_); }, peers});
  }

 private:
  [[nodiscard]] Contender jolt([[maybe_unused]] CastKind kind) const {
    Contender peer = {"Jolt"};
#if SUREFOOT_HAS_JOLT
    peer.run = [this, kind] { return cast_with_jolt(level_->mesh, kind, casts_); };
#endif
    return peer;
  }

  const app::Level* level_;
  std::vector<Cast> casts_;
  World3 world_;
  RayCaster robust_, by_default_;  // Empty without Embree.
};

void compare_rays(Bench& bench) {
  for (const RayRow& row : rows_on_level) {
    bench.for_each_level(row.name, [&](const std::string& name, const app::Level& level) {
      RayScenes(level, {}).compare(bench, name, row);
    });
  }
  bench.for_each_level(row_among_crates.name, [&](const std::string& name, const auto& level) {
    RayScenes(level, scatter_crates(level)).compare(bench, name, row_among_crates);
  });
  std::optional<app::Level> large;
  std::optional<RayScenes> scenes;
  for (const RayRow& row : rows_on_level) {
    const std::string name = std::string(row.name) + "/million";
    if (!bench.wants(name)) continue;
    if (!scenes) scenes.emplace(large.emplace(make_large_level()), std::span<const Crate>());
    scenes->compare(bench, name, row);
  }
}

// Rays on two threads and on one, in batches of a size that a game might cast in a frame.
void compare_ray_threads(Bench& bench) {
  bench.for_each_level("threads-rays", [&](const std::string& name, const app::Level& level) {
    constexpr std::size_t batch_size = 10'000;
    std::vector<Ray3> rays;
    for (const Cast& cast : plan_casts(level, 100 * batch_size, ray_length)) {
      rays.push_back(ray_of(cast));
    }
    World3 world;
    static_cast<void>(world.add(level.shape).value());
    const auto on = [&](unsigned threads) {
      return [&, threads]() -> Sample {
        const ThreadPool pool(threads);
        std::vector<Found<Hit3>> hits(batch_size);
        double seconds = 0;
        double distance = 0;
        for (std::size_t first = 0; first < rays.size(); first += batch_size) {
          const double start = wall_seconds();
          const Status done =
              world.cast_ray(std::span(rays).subspan(first, batch_size), hits, {}, pool);
          seconds += wall_seconds() - start;
          if (!done) fatal(done.error().message);
          for (const Found<Hit3>& hit : hits) distance += distance_of(hit).value_or(0);
        }
        return {seconds * 1e9 / static_cast<double>(rays.size()),
                {{"metres to hits", distance, 0}}};
      };
    };
    bench.compare({name, "ns a ray, wall time", on(2), {{"ours on one thread", on(1)}}});
  });
}

const Row ray_threads("threads-rays", compare_ray_threads);
const Row ray_rows("ray", compare_rays);

}  // namespace
}  // namespace surefoot::bench
