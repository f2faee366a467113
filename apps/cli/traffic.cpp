// `surefoot traffic`: sends opposing squads through random maps, and checks that all arrive.
#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "common/files.hpp"
#include "common/jobs.hpp"
#include "common/json_writer.hpp"
#include "common/options.hpp"
#include "common/progress.hpp"
#include "common/text.hpp"
#include "traffic/play.hpp"

namespace surefoot::app {
namespace {

constexpr std::uint64_t max_traffic_runs = 10'000'000;
constexpr std::uint64_t max_traffic_seed = 1'000'000'000'000'000;
constexpr std::uint64_t runs_per_batch = 64;
constexpr int exit_traffic_failed = 3;

// The median, the 99th percentile and the greatest.
std::array<double, 3> percentiles(std::vector<double> values) {
  if (values.empty()) return {};
  std::sort(values.begin(), values.end());
  const std::size_t last = values.size() - 1;
  return {values[last / 2], values[last * 99 / 100], values[last]};
}

class TrafficCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {.name = "traffic",
            .summary = "Send opposing squads through random maps, and check that all arrive.",
            .examples =
                "  surefoot traffic\n"
                "  surefoot traffic --runs 10000 --first-seed 50000 --threads 0\n"};
  }

  void declare(Arguments& arguments) override {
    arguments.whole("--runs", runs_, 1, max_traffic_runs, "How many, each with the next seed");
    arguments.whole("--first-seed", first_seed_, 0, max_traffic_seed, "Where to begin");
    declare_engine_options(arguments, threads_);
    arguments.flag("--json", json_, "Prints the report as JSON");
  }

  void run() override {
    const ThreadPool pool(static_cast<unsigned>(threads_));
    {
      Progress progress("playing", runs_);
      for (std::uint64_t done = 0; done < runs_; done += runs_per_batch) {
        play_batch(pool, first_seed_ + done, std::min(runs_per_batch, runs_ - done));
        progress.update(done);
      }
    }
    print(json_ ? json() : text());
  }

  [[nodiscard]] int exit_code() const override { return failed_.empty() ? 0 : exit_traffic_failed; }

 private:
  void play_batch(const Executor& executor, std::uint64_t first, std::size_t count) {
    std::vector<traffic::Outcome> outcomes(count);
    run_jobs(executor, count,
             [&](std::size_t i) { outcomes[i] = traffic::play(traffic::make_layout(first + i)); });
    for (std::size_t i = 0; i < count; ++i) note(first + i, outcomes[i]);
  }

  void note(std::uint64_t seed, const traffic::Outcome& outcome) {
    const auto kind = static_cast<std::size_t>(traffic::kind_of(seed));
    units_ += outcome.units;
    overlaps_.push_back(outcome.overlap * 100);
    if (outcome.failed()) {
      failed_.push_back(seed);
      fmt::print(stderr, "seed {} ({}): {} of {} units arrived{}\n", seed,
                 traffic::kind_names.at(kind), outcome.arrived, outcome.units,
                 outcome.in_wall ? ", and one was in a wall" : "");
    } else if (outcome.free_seconds > 0) {
      times_.at(kind).push_back(outcome.seconds / outcome.free_seconds);
    }
  }

  [[nodiscard]] std::string json() const {
    Json times;
    for (std::size_t kind = 0; kind < times_.size(); ++kind) {
      times[std::string(traffic::kind_names.at(kind))] = percentiles(times_.at(kind));
    }
    return report_text({{"first_seed", first_seed_},
                        {"runs", runs_},
                        {"units", units_},
                        {"failed_seeds", failed_},
                        {"time_in_free_walks", times},
                        {"overlap_percent", percentiles(overlaps_)}});
  }

  [[nodiscard]] std::string text() const {
    const auto row = [](std::string_view label, const std::vector<double>& values,
                        std::string_view what) {
      const auto [median, high, most] = percentiles(values);
      return table_row(std::string(label),
                       fmt::format("{:.2f} median, {:.2f} 99th percentile, {:.2f} most: {}", median,
                                   high, most, what));
    };
    std::string text =
        table_row("runs", fmt::format("all arrived in {} of {}, with {} units, from seed {}",
                                      with_commas(runs_ - failed_.size()), with_commas(runs_),
                                      with_commas(units_), first_seed_));
    for (std::size_t kind = 0; kind < times_.size(); ++kind) {
      text += row(traffic::kind_names.at(kind), times_.at(kind), "times a free walk");
    }
    return text + row("overlap", overlaps_, "% at a run's deepest");
  }

  std::uint64_t runs_ = 700, first_seed_ = 1, threads_ = 1;
  bool json_ = false;
  std::uint64_t units_ = 0;
  std::vector<std::uint64_t> failed_;
  std::array<std::vector<double>, traffic::kind_names.size()> times_;
  std::vector<double> overlaps_;
};

}  // namespace

std::unique_ptr<Command> traffic_command() { return std::make_unique<TrafficCommand>(); }

}  // namespace surefoot::app
