// `surefoot walk`: walks characters about a level and reports what a move costs.
#include <chrono>
#include <optional>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "common/files.hpp"
#include "common/json_writer.hpp"
#include "common/options.hpp"
#include "common/progress.hpp"
#include "common/state_hash.hpp"
#include "common/text.hpp"
#include "picture/walk_picture.hpp"
#include "walking/walk.hpp"

namespace surefoot::app {
namespace {

constexpr std::uint64_t max_characters = 1'000'000;
constexpr double max_seconds = 86'400;
constexpr double max_speed = 100'000;

double wall_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string hash_of(const Walkers& walkers, std::size_t count) {
  StateHash hash;
  for (std::size_t i = 0; i < count; ++i) {
    const CharacterState3 state = walkers.state(i);
    hash.add(state.position);
    hash.add(state.velocity);
    hash.add(state.grounded ? 1 : 0);
  }
  return hash.text();
}

struct Report {
  const Level& level;
  const WalkPlan& plan;
  WalkTotals totals;
  unsigned threads;
  std::string hash;

  [[nodiscard]] std::uint64_t characters_per_frame() const {
    // A very short run may time as zero on a coarse clock.
    return static_cast<std::uint64_t>(1e9 / 60 / std::max(totals.ns_per_move(), 1.0));
  }

  [[nodiscard]] double mean_distance() const {
    return totals.distance / static_cast<double>(plan.starts.size());
  }

  [[nodiscard]] std::string json() const {
    return report_text({{"level", level.name},
                        {"triangles", level.mesh.triangles.size()},
                        {"characters", plan.starts.size()},
                        {"ticks", plan.ticks},
                        {"mean_distance", mean_distance()},
                        {"grounded_share", totals.grounded_share()},
                        {"falls", totals.falls},
                        {"ns_per_move", totals.ns_per_move()},
                        {"characters_per_frame", characters_per_frame()},
                        {"threads", threads},
                        {"simd", simd_name(simd())},
                        {"hash", hash}});
  }

  [[nodiscard]] std::string text() const {
    return table_row("level", fmt::format("{} ({})", level.name,
                                          counted(level.mesh.triangles.size(), "triangle"))) +
           table_row("walk",
                     fmt::format("{} for {} at {:g} m/s", counted(plan.starts.size(), "character"),
                                 counted(plan.ticks, "tick"), plan.speed)) +
           table_row(
               "outcome",
               fmt::format("{:.1f} m each, {:.1f}% of the time on the ground, {} off the level",
                           mean_distance(), 100 * totals.grounded_share(),
                           counted(totals.falls, "fall"))) +
           table_row("one move", fmt::format("{:.0f} ns on {}", totals.ns_per_move(),
                                             counted(threads, "thread"))) +
           table_row("60 Hz frame", counted(characters_per_frame(), "character")) +
           table_row("simd", simd_name(simd())) + table_row("hash", hash);
  }
};

class WalkCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {.name = "walk",
            .summary = "Walk characters about a level and report what a move costs.",
            .examples =
                "  surefoot walk --picture walk.png\n"
                "  surefoot walk dungeon.glb --characters 5000 --threads 0 --json\n"
                "  surefoot walk e1m1.obj --up z --scale 0.03 --skip 'sky*'\n"};
  }

  void declare(Arguments& arguments) override {
    arguments.file("LEVEL", file_,
                   "An OBJ, glTF, GLB, brush map or baked file (default the bundled building)");
    arguments.whole("--characters", settings_.characters, 1, max_characters, "How many walk");
    arguments.number("--seconds", "S", settings_.seconds, 0.01, max_seconds,
                     "Game time, at 60 ticks a second");
    arguments.number("--speed", "V", settings_.speed, 0, max_speed, "Metres a second");
    arguments.whole("--seed", settings_.seed, 0, UINT64_MAX, "Picks the starts and the headings");
    declare_level_options(arguments, level_options_);
    declare_engine_options(arguments, threads_);
    declare_picture_option(arguments, picture_, "Draws the level from above, with trails");
    arguments.flag("--json", json_, "Prints the report as JSON");
  }

  void run() override {
    if (!picture_.empty()) check_writable(picture_);
    const Level level = open_level(file_, level_options_);
    const WalkPlan plan(level, settings_);
    const ThreadPool pool(static_cast<unsigned>(threads_));
    SurefootWalkers walkers(level, plan, pool);
    std::optional<TrailRecorder> recorder;
    if (!picture_.empty()) recorder.emplace(plan.starts, plan.ticks);

    const WalkTotals totals = play(plan, walkers, recorder);
    const Report report = {level, plan, totals, pool.threads(),
                           hash_of(walkers, plan.starts.size())};
    print(json_ ? report.json() : report.text());
    if (recorder) draw_walk(level, recorder->trails()).save_png(picture_);
  }

 private:
  static WalkTotals play(const WalkPlan& plan, Walkers& walkers,
                         std::optional<TrailRecorder>& recorder) {
    Walk walk(plan, walkers, wall_seconds);
    Progress progress("walking", plan.ticks);
    for (std::uint64_t tick = 1; tick <= plan.ticks; ++tick) {
      walk.step();
      if (recorder) recorder->record(walk.positions(), walk.restarted());
      progress.update(tick);
    }
    return walk.totals();
  }

  std::filesystem::path file_ = bundled_level("building.obj");
  std::filesystem::path picture_;
  LevelOptions level_options_;
  WalkSettings settings_;
  std::uint64_t threads_ = 1;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> walk_command() { return std::make_unique<WalkCommand>(); }

}  // namespace surefoot::app
