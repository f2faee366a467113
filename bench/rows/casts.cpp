// Closest and any-hit rays of length 30, and capsule sweeps of length 1 and 10.
#include "workloads/casts.hpp"

#include "walking/walk.hpp"
#include "workloads/mesh_build.hpp"

namespace surefoot::bench {
namespace {

std::vector<Cast> plan_casts(const app::Level& level, std::size_t count, double length) {
  const app::WalkPlan plan(level, {.characters = 4096});
  app::Random random(1);
  std::vector<Cast> casts;
  while (casts.size() < count) {
    const Vec3 direction = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    if (dot(direction, direction) > 1 || dot(direction, direction) < 0.01) continue;
    // A metre up, which leaves 0.1 m under the capsule.
    const Vec3 origin = plan.starts[casts.size() % plan.starts.size()] + Vec3{0, 1, 0};
    casts.push_back({origin, normalized(direction), length});
  }
  return casts;
}

std::optional<double> distance_of(const Found<Hit3>& hit) {
  return hit ? std::optional(hit->distance) : std::nullopt;
}

Sample cast_with_surefoot(const app::Level& level, CastKind kind, std::span<const Cast> casts) {
  World3 world;
  static_cast<void>(world.add(level.shape).value());
  if (kind == CastKind::closest_ray) {
    return time_casts(casts, [&](const Cast& cast) {
      return distance_of(world.cast_ray({cast.origin, cast.direction, cast.length}));
    });
  }
  if (kind == CastKind::any_ray) {
    return time_casts(casts, [&](const Cast& cast) {
      const Answer hit = world.cast_ray_any({cast.origin, cast.direction, cast.length});
      return hit ? std::optional(0.0) : std::nullopt;
    });
  }
  return time_casts(casts, [&](const Cast& cast) {
    const Vec3 reach = {0, cast_capsule_reach, 0};
    const Capsule3 capsule = {cast.origin - reach, cast.origin + reach, cast_capsule_radius};
    return distance_of(world.sweep(capsule, cast.direction * cast.length));
  });
}

void compare_casts(Bench& bench, std::string_view row, CastKind kind, double length) {
  const bool rays = kind != CastKind::capsule;
  const auto compare = [&](const std::string& name, const app::Level& level) {
    const std::vector<Cast> casts = plan_casts(level, rays ? 400'000 : 50'000, length);
    Contender jolt = {"Jolt"};
    Contender embree = {"Embree"};
#if SUREFOOT_HAS_JOLT
    jolt.run = [&] { return cast_with_jolt(level.mesh, kind, casts); };
#endif
#if SUREFOOT_HAS_EMBREE
    embree.run = [&] { return cast_with_embree(level.mesh, kind, casts); };
#endif
    bench.compare({name, rays ? "ns a ray" : "ns a sweep",
                   [&] { return cast_with_surefoot(level, kind, casts); },
                   rays ? std::vector{embree, jolt} : std::vector{jolt}});
  };
  bench.for_each_level(row, compare);
  const std::string large = std::string(row) + "/million";
  if (rays && bench.wants(large)) compare(large, make_large_level());
}

// Rays on two threads and on one, in batches of a size that a game might cast in a frame.
void compare_ray_threads(Bench& bench) {
  bench.for_each_level("threads-rays", [&](const std::string& name, const app::Level& level) {
    constexpr std::size_t batch_size = 10'000;
    std::vector<Ray3> rays;
    for (const Cast& cast : plan_casts(level, 100 * batch_size, 30)) {
      rays.push_back({cast.origin, cast.direction, cast.length});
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

const Row ray_rows("ray", [](Bench& bench) {
  compare_casts(bench, "ray-closest", CastKind::closest_ray, 30);
  compare_casts(bench, "ray-any", CastKind::any_ray, 30);
});

const Row sweeps("sweep", [](Bench& bench) {
  compare_casts(bench, "sweep-1", CastKind::capsule, 1);
  compare_casts(bench, "sweep-10", CastKind::capsule, 10);
});

}  // namespace
}  // namespace surefoot::bench
