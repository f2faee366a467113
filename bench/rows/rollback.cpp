// Saving and restoring the 1,000 characters of the walk, against moving them once.
#include <array>

#include "harness/bench.hpp"
#include "walking/walk.hpp"

namespace surefoot::bench {
namespace {

// Every tick saves into a ring of snapshots and restores the oldest, so that the CPU caches are as
// cold as in a game. Restoring the newest again is not timed.
Sample time_rollbacks(const app::Level& level, const app::WalkPlan& plan) {
  app::SurefootWalkers walkers(level, plan);
  app::Walk walk(plan, walkers, thread_seconds);
  World3& world = walkers.world();
  std::array<Snapshot3, 8> ring;
  for (Snapshot3& snapshot : ring) world.save(snapshot);
  double seconds = 0;
  for (std::uint64_t tick = 0; tick < plan.ticks; ++tick) {
    walk.step();
    const double start = thread_seconds();
    world.save(ring[tick % ring.size()]);
    world.restore(ring[(tick + 1) % ring.size()]);
    seconds += thread_seconds() - start;
    world.restore(ring[tick % ring.size()]);
  }
  return {seconds * 1e9 / static_cast<double>(walk.totals().moves),
          {{"metres in all", walk.totals().distance, 0}}};
}

Sample time_moves(const app::Level& level, const app::WalkPlan& plan) {
  app::SurefootWalkers walkers(level, plan);
  app::Walk walk(plan, walkers, thread_seconds);
  for (std::uint64_t tick = 0; tick < plan.ticks; ++tick) walk.step();
  return {walk.totals().ns_per_move(), {{"metres in all", walk.totals().distance, 0}}};
}

void compare_rollbacks(Bench& bench, std::string_view row, bool blocking) {
  bench.for_each_level(row, [&](const std::string& name, const app::Level& level) {
    const app::WalkPlan plan(level, {.blocking = blocking});
    bench.compare({name,
                   "ns a character",
                   [&] { return time_rollbacks(level, plan); },
                   {{"ours moving once", [&] { return time_moves(level, plan); }}}});
  });
}

const Row rollbacks("rollback", [](Bench& bench) {
  compare_rollbacks(bench, "rollback", false);
  compare_rollbacks(bench, "rollback-blocking", true);
});

}  // namespace
}  // namespace surefoot::bench
