// `surefoot soak`: walks at random for long, with every move judged by an oracle.
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <exception>
#include <numeric>
#include <optional>
#include <sstream>
#include <vector>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/jobs.hpp"
#include "common/json_writer.hpp"
#include "common/options.hpp"
#include "common/progress.hpp"
#include "common/text.hpp"
#include "soak/play_seed.hpp"

namespace surefoot::app {
namespace {

constexpr std::uint64_t max_soak_moves = 1'000'000'000'000;
constexpr std::uint64_t max_first_seed = 1'000'000'000'000'000;
constexpr std::size_t max_listed_failures = 100;
constexpr std::size_t seeds_per_thread = 8;
constexpr int exit_soak_failed = 3;
constexpr int exit_soak_stopped = 4;

// A kind is a place in this list: the three kinds of arena, and then those of scene.
constexpr std::size_t real_kind = 0, soup_kind = 1, first_scene_kind = 3;
constexpr auto kind_names = [] {
  std::array<std::string_view, first_scene_kind + soak::scene_kind_names.size()> names = {
      "real", "soup", "closed"};
  std::copy(soak::scene_kind_names.begin(), soak::scene_kind_names.end(),
            names.begin() + first_scene_kind);
  return names;
}();

std::size_t kind_named(const std::string& name) {
  const auto kind = std::find(kind_names.begin(), kind_names.end(), name) - kind_names.begin();
  if (kind == std::ssize(kind_names)) {
    throw UsageError(fmt::format("{} is not {}", in_quotes(name), either_of(kind_names)));
  }
  return static_cast<std::size_t>(kind);
}

soak::SceneKind scene_kind_of(std::size_t kind) {
  return static_cast<soak::SceneKind>(kind - first_scene_kind);
}

volatile std::sig_atomic_t asked_to_stop = 0;

// A second signal ends the program at once.
void stop_soon(int signal) {
  asked_to_stop = 1;
  std::signal(signal, SIG_DFL);
}

Json counts_json(std::span<const std::string_view> names, std::span<const std::uint64_t> counts) {
  Json json;
  for (std::size_t i = 0; i < names.size(); ++i) json[std::string(names[i])] = counts[i];
  return json;
}

// The total, and after it each count that is not 0.
std::string counts_text(std::span<const std::string_view> names,
                        std::span<const std::uint64_t> counts) {
  std::string text;
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (counts[i] == 0) continue;
    text += fmt::format("{} {} {}", total == 0 ? ':' : ',', with_commas(counts[i]), names[i]);
    total += counts[i];
  }
  return with_commas(total) + text;
}

struct SoakReport {
  std::uint64_t first_seed = 0, next_seed = 0;
  soak::Tally tally;
  StateHash hash;
  std::uint64_t failure_count = 0;
  std::array<std::uint64_t, soak::fault_names.size()> by_fault = {};
  Json failures = Json::array();  // The first few.

  // Counts a failure. If it is among the first few, this gives its entry in the list.
  Json* add_failure(std::uint64_t seed, std::uint64_t walk, soak::Fault fault) {
    ++by_fault.at(static_cast<std::size_t>(fault));
    if (failure_count++ >= max_listed_failures) return nullptr;
    Json& entry = failures.emplace_back();
    entry["seed"] = seed;
    entry["walk"] = walk;
    entry["fault"] = soak::name_of(fault);
    return &entry;
  }

  [[nodiscard]] std::string json() const {
    return report_text({{"first_seed", first_seed},
                        {"next_seed", next_seed},
                        {"moves", tally.moves},
                        {"in_soups", tally.by_arena[0]},
                        {"in_closed_levels", tally.by_arena[1]},
                        {"in_real_levels", tally.by_arena[2]},
                        {"of_capsules", tally.by_shape[0]},
                        {"of_boxes", tally.by_shape[1]},
                        {"of_ellipsoids", tally.by_shape[2]},
                        {"crawls", tally.crawls},
                        {"dashes", tally.dashes},
                        {"at_top_speed", tally.at_top_speed},
                        {"far_out", tally.far_out},
                        {"blocked", tally.blocked},
                        {"in_2d", tally.in_2d},
                        {"riding", tally.riding},
                        {"stacked", tally.stacked},
                        {"crushed", tally.crushed},
                        {"changes", tally.changes},
                        {"failure_count", failure_count},
                        {"in_scenes", counts_json(soak::scene_kind_names, tally.by_scene)},
                        {"faults", counts_json(soak::fault_names, by_fault)},
                        {"deepest_mm", tally.deepest * 1000},
                        {"hash", hash.text()},
                        {"failures", failures}});
  }

  [[nodiscard]] std::string text() const {
    const auto three = [](const char* label, const char* form, std::array<std::uint64_t, 3> n) {
      return table_row(label, fmt::format(fmt::runtime(form), with_commas(n[0]), with_commas(n[1]),
                                          with_commas(n[2])));
    };
    return table_row("seeds", fmt::format("{} to {}; go on with --first-seed {}", first_seed,
                                          next_seed - 1, next_seed)) +
           three("moves", "{}: {} blocked, {} over 100 km out",
                 {tally.moves, tally.blocked, tally.far_out}) +
           three("levels", "{} in soups, {} in closed levels, {} in real ones", tally.by_arena) +
           three("shapes", "{} of capsules, {} of boxes, {} of ellipsoids", tally.by_shape) +
           three("speeds", "{} crawls, {} dashes, {} at 4,000 m/s or more",
                 {tally.crawls, tally.dashes, tally.at_top_speed}) +
           table_row("deepest", fmt::format("{:.4f} mm at a person's size", tally.deepest * 1000)) +
           table_row("scenes", counts_text(soak::scene_kind_names, tally.by_scene)) +
           three("", "{} in 2D, {} on moving bodies, {} on characters",
                 {tally.in_2d, tally.riding, tally.stacked}) +
           table_row("", fmt::format("{} crushed, {} changes of settings",
                                     with_commas(tally.crushed), with_commas(tally.changes))) +
           table_row("failures", counts_text(soak::fault_names, by_fault)) +
           table_row("hash", hash.text());
  }
};

class SoakCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {
        .name = "soak",
        .summary = "Walk real levels and generated scenes, and have an oracle judge every move.",
        .examples =
            "  surefoot soak\n"
            "  surefoot soak --moves 100000000 --threads 0\n"
            "  surefoot soak --kind movers --first-seed 7 --trace 1\n"
            "  surefoot soak castle.glb keep.obj --only-levels --first-seed 5001\n"};
  }

  void declare(Arguments& arguments) override {
    const auto add_file = [this](const std::string& name) { files_.emplace_back(name); };
    arguments.values("LEVEL", "FILE", add_file,
                     "OBJ, glTF, GLB or baked files (default the bundled two)");
    arguments.whole("--moves", moves_, 1, max_soak_moves, "How many; a seed has 10,000");
    arguments.whole("--first-seed", first_seed_, 0, max_first_seed, "Where to begin, or to go on");
    arguments.flag("--only-levels", only_levels_, "The same as --kind real");
    const auto add_kind = [this](const std::string& name) { kinds_.push_back(kind_named(name)); };
    arguments.values("--kind", "NAME", add_kind, either_of(kind_names) + " (default all)");
    const auto set_trace = [this](const std::string& walk) {
      const double number = parse_number(walk, 0, soak::scenes_per_seed - 1);
      traced_walk_ = static_cast<std::uint64_t>(number);
      if (static_cast<double>(*traced_walk_) != number) throw UsageError("must be a whole number");
    };
    arguments.value("--trace", "WALK", set_trace,
                    "Prints every move of one walk of the first seed");
    arguments.file("--failures", folder_, "The folder for scenarios (default soak-failures)");
    declare_level_options(arguments, level_options_);
    declare_engine_options(arguments, threads_);
    arguments.flag("--json", json_, "Prints the report as JSON");
  }

  void run() override {
    if (only_levels_) kinds_.push_back(real_kind);
    if (kinds_.empty()) {
      kinds_.resize(kind_names.size());
      std::iota(kinds_.begin(), kinds_.end(), 0);
    }
    if (traced_walk_) {
      trace();
    } else {
      open_levels();
      play_seeds();
    }
  }

  [[nodiscard]] int exit_code() const override {
    if (report_.failure_count > 0) return exit_soak_failed;
    return report_.next_seed < end_seed_ ? exit_soak_stopped : 0;
  }

 private:
  [[nodiscard]] std::size_t kind_of(std::uint64_t seed) const {
    return kinds_[seed % kinds_.size()];
  }

  void trace() {
    if (kind_of(first_seed_) < first_scene_kind) {
      throw UsageError("--trace needs a --kind of scene: " + either_of(soak::scene_kind_names));
    }
    const soak::SceneId id = {scene_kind_of(kind_of(first_seed_)), first_seed_, *traced_walk_};
    std::ostringstream text;
    const soak::Verdict verdict = soak::play_scene(id, &text).verdict;
    if (verdict) {
      text << soak::describe(id, *verdict) << '\n';
      ++report_.failure_count;
    }
    print(text.str());
  }

  void open_levels() {
    if (std::find(kinds_.begin(), kinds_.end(), real_kind) == kinds_.end()) {
      if (files_.empty()) return;
      throw UsageError("a LEVEL is walked only with --kind real");
    }
    if (files_.empty()) files_ = {bundled_level("building.obj"), bundled_level("ruins.obj")};
    for (const auto& file : files_)
      levels_.push_back(soak::make_real(open_level(file, level_options_)));
  }

  [[nodiscard]] soak::Outcome play_seed(std::uint64_t seed) const {
    const std::size_t kind = kind_of(seed);
    if (kind >= first_scene_kind) return soak::play_scenes(scene_kind_of(kind), seed);
    if (kind == real_kind)
      return soak::play_in(levels_[seed / kinds_.size() % levels_.size()], seed);
    return soak::play_generated(kind == soup_kind ? soak::ArenaKind::soup : soak::ArenaKind::closed,
                                seed);
  }

  void play_seeds() {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, stop_soon);

    const ThreadPool pool(static_cast<unsigned>(threads_));
    const std::uint64_t seeds = (moves_ - 1) / soak::moves_per_seed + 1;
    report_.first_seed = report_.next_seed = first_seed_;
    end_seed_ = first_seed_ + seeds;
    {
      Progress progress("soaking", seeds);
      do {
        play_batch(pool);
        progress.update(report_.next_seed - first_seed_);
      } while (report_.next_seed < end_seed_ && asked_to_stop == 0);
    }
    print(json_ ? report_.json() : report_.text());
  }

  void play_batch(const ThreadPool& pool) {
    const std::size_t count =
        std::min<std::uint64_t>(seeds_per_thread * pool.threads(), end_seed_ - report_.next_seed);
    std::vector<soak::Outcome> outcomes(count);
    std::vector<std::exception_ptr> errors(count);
    run_jobs(pool, count, [&](std::size_t i) {
      try {
        outcomes[i] = play_seed(report_.next_seed + i);
      } catch (...) {
        errors[i] = std::current_exception();
      }
    });
    for (std::size_t i = 0; i < count; ++i, ++report_.next_seed) {
      if (errors[i]) std::rethrow_exception(errors[i]);
      report_.tally.add(outcomes[i].tally);
      report_.hash.add_bytes(outcomes[i].hash.text());
      for (const soak::Failure& failure : outcomes[i].failures) note(failure);
      for (const soak::SceneFailure& failure : outcomes[i].scene_failures) note(failure);
    }
  }

  void note(const soak::Failure& failure) {
    std::string line = fmt::format("{} on tick {}", failure.script.description, failure.tick);
    if (Json* entry = report_.add_failure(failure.seed, failure.walk, failure.fault)) {
      const auto file = folder_ / fmt::format("seed-{}-walk-{}.json", failure.seed, failure.walk);
      make_folder(folder_);
      write_scenario(file, failure.script);
      line += "; see " + file.string();
      (*entry)["tick"] = failure.tick;
      (*entry)["position"] = failure.position;
      (*entry)["scenario"] = file.string();
    }
    std::fputs((printable(line) + "\n").c_str(), stderr);
  }

  void note(const soak::SceneFailure& failure) {
    const auto& [id, finding] = failure;
    if (Json* entry = report_.add_failure(id.seed, id.walk, finding.fault)) {
      (*entry)["kind"] = soak::scene_kind_names.at(static_cast<std::size_t>(id.kind));
      (*entry)["detail"] = finding.detail;
    }
    std::fputs((soak::describe(id, finding) + "\n").c_str(), stderr);
  }

  std::vector<std::size_t> kinds_;
  std::optional<std::uint64_t> traced_walk_;
  std::vector<std::filesystem::path> files_;
  std::filesystem::path folder_ = "soak-failures";
  LevelOptions level_options_;
  std::uint64_t moves_ = 1'000'000;
  std::uint64_t first_seed_ = 1, end_seed_ = 0;
  std::uint64_t threads_ = 1;
  bool only_levels_ = false;
  bool json_ = false;
  std::vector<soak::Arena> levels_;
  SoakReport report_;
};

}  // namespace

std::unique_ptr<Command> soak_command() { return std::make_unique<SoakCommand>(); }

}  // namespace surefoot::app
