// A character's move: 1,000 capsules that ignore each other wander a level for 600 ticks.
#include "walking/walk.hpp"

#include "harness/bench.hpp"
#include "peers/jolt/walkers.hpp"

namespace surefoot::bench {
namespace {

// The engines' rules differ on slopes and steps, so their walks agree only on the whole.
constexpr double distance_tolerance = 0.15;
constexpr double grounded_tolerance = 0.1;

Sample play(const app::WalkPlan& plan, app::Walkers& walkers) {
  app::Walk walk(plan, walkers, thread_seconds);
  for (std::uint64_t tick = 0; tick < plan.ticks; ++tick) walk.step();
  const app::WalkTotals& totals = walk.totals();
  return {totals.ns_per_move(),
          {{"metres each", totals.distance / static_cast<double>(plan.starts.size()),
            distance_tolerance},
           {"share grounded", totals.grounded_share(), grounded_tolerance}}};
}

void compare_walks(Bench& bench) {
  bench.for_each_level("walk", [&](const std::string& name, const app::Level& level) {
    const app::WalkPlan plan(level, {});
    const auto ours = [&] {
      app::SurefootWalkers walkers(level, plan);
      return play(plan, walkers);
    };
    Contender jolt = {"Jolt"};
#if SUREFOOT_HAS_JOLT
    jolt.run = [&] { return play(plan, *make_jolt_walkers(level, plan)); };
#endif
    bench.compare({name, "ns a move", ours, {jolt}});
  });
}

void compare_rests(Bench& bench) {
  bench.for_each_level("rest", [&](const std::string& name, const app::Level& level) {
    const auto at_speed = [&level](double speed) {
      return [&level, speed] {
        const app::WalkPlan plan(level, {.speed = speed});
        app::SurefootWalkers walkers(level, plan);
        Sample sample = play(plan, walkers);
        sample.work[0].tolerance = 1;  // The distance is only reported.
        return sample;
      };
    };
    bench.compare(
        {name, "ns a move", at_speed(0), {{"ours walking", at_speed(app::WalkSettings{}.speed)}}});
  });
}

const Row walks("walk", compare_walks);
const Row rests("rest", compare_rests);

}  // namespace
}  // namespace surefoot::bench
