// `surefoot soak`: walks at random for long, with every move judged by an oracle.
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <exception>
#include <vector>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/json_writer.hpp"
#include "common/progress.hpp"
#include "common/text.hpp"
#include "soak/trial.hpp"

namespace surefoot::app {
namespace {

constexpr std::uint64_t max_soak_moves = 1'000'000'000'000;
constexpr std::uint64_t max_first_seed = 1'000'000'000'000'000;
constexpr std::size_t max_failure_files = 100;
constexpr std::size_t seeds_per_thread = 8;
constexpr int exit_soak_failed = 3;
constexpr int exit_soak_stopped = 4;

volatile std::sig_atomic_t asked_to_stop = 0;

// A second signal ends the program at once.
void stop_soon(int signal) {
  asked_to_stop = 1;
  std::signal(signal, SIG_DFL);
}

struct SoakReport {
  std::uint64_t first_seed = 0, next_seed = 0;
  soak::Tally tally;
  StateHash hash;
  std::uint64_t failure_count = 0;
  std::vector<JsonObject> failures;  // Those that have a file.

  [[nodiscard]] std::string json() const {
    JsonObject json;
    const std::pair<const char*, std::uint64_t> counts[] = {{"first_seed", first_seed},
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
                                                            {"failure_count", failure_count}};
    for (const auto& [key, count] : counts) json.set_whole(key, count);
    json.set("deepest_mm", tally.deepest * 1000);
    json.set("hash", hash.text());
    json.set("failures", failures);
    return json.text();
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
           table_row("failures", with_commas(failure_count)) + table_row("hash", hash.text());
  }
};

class SoakCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {.name = "soak",
            .summary = "Walk random and real levels, and have an oracle judge every move.",
            .examples =
                "  surefoot soak\n"
                "  surefoot soak --moves 100000000 --threads 0\n"
                "  surefoot soak castle.glb keep.obj --only-levels --first-seed 5001\n"};
  }

  void declare(Arguments& arguments) override {
    const auto add_file = [this](const std::string& name) { files_.emplace_back(name); };
    arguments.values("LEVEL", "FILE", add_file,
                     "OBJ, glTF, GLB or baked files (default the bundled two)");
    arguments.whole("--moves", moves_, 1, max_soak_moves, "How many; a seed has 10,000");
    arguments.whole("--first-seed", first_seed_, 0, max_first_seed, "Where to begin, or to go on");
    arguments.flag("--only-levels", only_levels_, "Leaves out the soups and the closed levels");
    arguments.file("--failures", folder_, "The folder for scenarios (default soak-failures)");
    declare_level_options(arguments, level_options_);
    declare_engine_options(arguments, threads_);
    arguments.flag("--json", json_, "Prints the report as JSON");
  }

  void run() override {
    if (files_.empty()) files_ = {bundled_level("building.obj"), bundled_level("ruins.obj")};
    for (const auto& file : files_)
      levels_.push_back(soak::make_real(open_level(file, level_options_)));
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

  [[nodiscard]] int exit_code() const override {
    if (report_.failure_count > 0) return exit_soak_failed;
    return report_.next_seed < end_seed_ ? exit_soak_stopped : 0;
  }

 private:
  void play_batch(const ThreadPool& pool) {
    const std::size_t count =
        std::min<std::uint64_t>(seeds_per_thread * pool.threads(), end_seed_ - report_.next_seed);
    std::vector<soak::Outcome> outcomes(count);
    std::vector<std::exception_ptr> errors(count);
    const Job job = [&](std::size_t i) {
      const std::uint64_t seed = report_.next_seed + i;
      try {
        outcomes[i] = only_levels_ ? soak::play_in(levels_[seed % levels_.size()], seed)
                                   : soak::play_seed(levels_, seed);
      } catch (...) {
        errors[i] = std::current_exception();
      }
    };
    if (const Executor executor = pool) {
      executor(count, job);
    } else {
      for (std::size_t i = 0; i < count; ++i) job(i);
    }
    for (std::size_t i = 0; i < count; ++i, ++report_.next_seed) {
      if (errors[i]) std::rethrow_exception(errors[i]);
      report_.tally.add(outcomes[i].tally);
      report_.hash.add_bytes(outcomes[i].hash.text());
      for (const soak::Failure& failure : outcomes[i].failures) note(failure);
    }
  }

  void note(const soak::Failure& failure) {
    std::string line = fmt::format("{} on tick {}", failure.script.description, failure.tick);
    if (report_.failure_count++ < max_failure_files) {
      const auto file = folder_ / fmt::format("seed-{}-walk-{}.json", failure.seed, failure.walk);
      make_folder(folder_);
      write_scenario(file, failure.script);
      line += "; see " + file.string();
      JsonObject& json = report_.failures.emplace_back();
      json.set_whole("seed", failure.seed);
      json.set_whole("tick", failure.tick);
      json.set("fault", soak::name_of(failure.fault));
      json.set("position", failure.position);
      json.set("scenario", file.string());
    }
    std::fputs((printable(line) + "\n").c_str(), stderr);
  }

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
