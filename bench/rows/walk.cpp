// A character's move: characters wander the given levels.
#include "workloads/walk.hpp"

#include <algorithm>
#include <limits>

#include "peers/jolt/walkers.hpp"

namespace surefoot::bench {
namespace {

// The engines' rules differ on slopes and steps, so their walks agree only roughly.
constexpr double distance_tolerance = 0.15;
constexpr double grounded_tolerance = 0.1;

Sample play(const app::WalkPlan& plan, app::Walkers& walkers,
            app::Walk::Clock clock = thread_seconds) {
  app::Walk walk(plan, walkers, clock);
  for (std::uint64_t tick = 0; tick < plan.ticks; ++tick) walk.step();
  const app::WalkTotals& totals = walk.totals();
  return {totals.ns_per_move(),
          {{"metres each", totals.distance / static_cast<double>(plan.starts.size()),
            distance_tolerance},
           {"share grounded", totals.grounded_share(), grounded_tolerance}}};
}

// Our walkers, in a world that has props too.
class WalkersAmongProps final : public app::SurefootWalkers {
 public:
  WalkersAmongProps(const app::Level& level, const app::WalkPlan& plan, std::span<const Prop> props)
      : SurefootWalkers(level, plan), dt_(plan.dt) {
    for (const Prop& prop : props) {
      const BodyId id = app::require(world().add(prop.shape(), {.pose = prop.pose}), "a prop");
      if (prop.moves()) platforms_.emplace_back(id, &prop);
    }
    end_tick();
  }

  void end_tick() override {
    seconds_ += dt_;
    for (const auto& [id, prop] : platforms_)
      app::require(world().move_body(id, prop->pose_at(seconds_), dt_), "a platform");
  }

 private:
  double dt_, seconds_ = 0;
  std::vector<std::pair<BodyId, const Prop*>> platforms_;
};

void compare_on_levels(Bench& bench, std::string_view row, const app::WalkSettings& settings) {
  bench.for_each_level(row, [&](const std::string& name, const app::Level& level) {
    compare_walk(bench, name, level, app::WalkPlan(level, settings));
  });
}

// Jolt's side takes most of the time, so the further rows walk only until their figure is steady.
void compare_walks(Bench& bench) {
  compare_on_levels(bench, "walk", {});
  compare_on_levels(bench, "walk-steering", {.seconds = 3, .turn = 1});
  compare_on_levels(bench, "walk-fast", {.seconds = 4, .speed = 8, .ticks_per_second = 30});
  compare_on_levels(bench, "walk-box", {.seconds = 3, .shape = CharacterShape3::box});
  compare_on_levels(bench, "walk-16000", {.characters = 16'000, .seconds = 1});
}

void compare_blocking(Bench& bench) {
  compare_on_levels(bench, "blocking", {.seconds = 5, .blocking = true});
}

// Times each move separately. Every run of a plan makes the same moves, so a move's minimum time
// over the runs is its cost without interruptions.
class MoveTimer final : public app::Walkers {
 public:
  Sample percentile(const app::WalkPlan& plan, app::Walkers& walkers) {
    walkers_ = &walkers;
    next_ = 0;
    min_seconds_.resize(plan.ticks * plan.starts.size(), std::numeric_limits<double>::infinity());
    Sample sample = play(plan, *this);
    std::vector<double> times = min_seconds_;
    const auto at = times.begin() + static_cast<std::ptrdiff_t>(times.size() * 999 / 1000);
    std::nth_element(times.begin(), at, times.end());
    sample.cost = *at * 1e9;
    return sample;
  }

  void move(std::span<const CharacterInput3> inputs, double dt) override {
    for (std::size_t i = 0; i < inputs.size(); ++i) move_one(i, inputs[i], dt);
  }
  void move_one(std::size_t character, const CharacterInput3& input, double dt) override {
    const double start = wall_seconds();
    walkers_->move_one(character, input, dt);
    const double seconds = wall_seconds() - start;
    min_seconds_[next_] = std::min(min_seconds_[next_], seconds);
    ++next_;
  }
  [[nodiscard]] CharacterState3 state(std::size_t character) const override {
    return walkers_->state(character);
  }
  void teleport(std::size_t character, Vec3 position) override {
    walkers_->teleport(character, position);
  }

 private:
  app::Walkers* walkers_ = nullptr;
  std::vector<double> min_seconds_;  // Seconds, for each move of the plan.
  std::size_t next_ = 0;
};

void compare_slow_moves(Bench& bench) {
  bench.for_each_level("slow-move", [&](const std::string& name, const app::Level& level) {
    const app::WalkPlan plan(level, {});
    MoveTimer our_timer;
    const auto ours = [&] {
      app::SurefootWalkers walkers(level, plan);
      return our_timer.percentile(plan, walkers);
    };
    Contender jolt = {"Jolt"};
#if SUREFOOT_HAS_JOLT
    MoveTimer jolt_timer;
    jolt.run = [&] { return jolt_timer.percentile(plan, *make_jolt_walkers(level, plan)); };
#endif
    bench.compare({name, "ns, 99.9th percentile", ours, {jolt}});
  });
}

void compare_move_threads(Bench& bench) {
  bench.for_each_level("threads-moves", [&](const std::string& name, const app::Level& level) {
    const app::WalkPlan plan(level, {});
    const auto on = [&](unsigned threads) {
      return [&, threads] {
        ThreadPool pool(threads);
        app::SurefootWalkers walkers(level, plan, pool);
        Sample sample = play(plan, walkers, wall_seconds);
        for (Work& work : sample.work) work.tolerance = 0;
        return sample;
      };
    };
    bench.compare({name, "ns a move, wall time", on(2), {{"ours on one thread", on(1)}}});
  });
}

void compare_sleeping(Bench& bench) {
  bench.for_each_level("rest", [&](const std::string& name, const app::Level& level) {
    const auto at_speed = [&level](double speed) {
      return [&level, speed] {
        const app::WalkPlan plan(level, {.speed = speed});
        app::SurefootWalkers walkers(level, plan);
        Sample sample = play(plan, walkers);
        for (Work& work : sample.work) work.tolerance = 1;  // It is only reported.
        return sample;
      };
    };
    bench.compare(
        {name, "ns a move", at_speed(0), {{"ours walking", at_speed(app::WalkSettings{}.speed)}}});
  });
}

const Row walks("walk", compare_walks);
const Row blocking_walks("blocking", compare_blocking);
const Row slow_moves("slow-move", compare_slow_moves);
const Row move_threads("threads-moves", compare_move_threads);
const Row sleeping("rest", compare_sleeping);

}  // namespace

void compare_walk(Bench& bench, const std::string& name, const app::Level& level,
                  const app::WalkPlan& plan, std::span<const Prop> props) {
  const auto ours = [&] {
    WalkersAmongProps walkers(level, plan, props);
    return play(plan, walkers);
  };
  Contender jolt = {"Jolt"};
#if SUREFOOT_HAS_JOLT
  jolt.run = [&] { return play(plan, *make_jolt_walkers(level, plan, props)); };
#endif
  bench.compare({name, "ns a move", ours, {jolt}});
}

}  // namespace surefoot::bench
