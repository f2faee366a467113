// Capsule sweeps of length 1 and 10.
#include "workloads/casts.hpp"

#include "walking/walk.hpp"

namespace surefoot::bench {
namespace {

Sample sweep_with_surefoot(const app::Level& level, std::span<const Cast> casts) {
  World3 world;
  static_cast<void>(world.add(level.shape).value());
  return time_casts(casts, [&](const Cast& cast) {
    const Vec3 reach = {0, cast_capsule_reach, 0};
    const Capsule3 capsule = {cast.origin - reach, cast.origin + reach, cast_capsule_radius};
    return distance_of(world.sweep(capsule, cast.direction * cast.length));
  });
}

void compare_sweeps(Bench& bench, std::string_view row, double length) {
  bench.for_each_level(row, [&](const std::string& name, const app::Level& level) {
    const std::vector<Cast> casts = plan_casts(level, 50'000, length);
    Contender jolt = {"Jolt"};
#if SUREFOOT_HAS_JOLT
    jolt.run = [&] { return cast_with_jolt(level.mesh, CastKind::capsule, casts); };
#endif
    bench.compare({name, "ns a sweep", [&] { return sweep_with_surefoot(level, casts); }, {jolt}});
  });
}

const Row sweeps("sweep", [](Bench& bench) {
  compare_sweeps(bench, "sweep-1", 1);
  compare_sweeps(bench, "sweep-10", 10);
});

}  // namespace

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

}  // namespace surefoot::bench
