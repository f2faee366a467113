// What a row of the benchmark is written against. Each file of rows/ defines one `Row`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/level.hpp"

namespace surefoot::bench {

/// The CPU time that this thread has used, in seconds. Other programs hardly disturb it.
double thread_seconds();
/// For rows on several threads, and for single calls.
double wall_seconds();

/// What the program holds on the heap, or 0 where the C library does not tell. The engine's own
/// allocator cannot be replaced here, since the levels hold memory.
double heap_bytes();

/// A measure of what a run did, such as the distance walked, to show that all did the same.
struct Work {
  std::string name;
  double amount;
  /// How far a peer's amount may be from ours, as a share of the larger.
  double tolerance;
};

/// One timed run.
struct Sample {
  /// In the comparison's unit. Less is better.
  double cost = 0;
  std::vector<Work> work;
};

/// One side of a comparison.
struct Contender {
  std::string name;
  /// Sets up afresh and runs the workload once. It is empty for a peer that is not installed.
  std::function<Sample()> run = {};
};

/// One workload, for us and for the peers.
struct Comparison {
  /// The row's name and what it runs on: "walk/dungeon.obj".
  std::string name;
  /// Of the cost: "ns a move".
  std::string unit;
  std::function<Sample()> ours;
  std::vector<Contender> peers;
  /// For one that takes minutes: it is not repeated.
  bool once = false;
};

/// A comparison's outcome. Each side has its cheapest sample.
struct Outcome {
  struct Peer {
    std::string name;
    bool installed = false;
    Sample sample = {};
    bool same_work = false;
  };

  std::string name, unit;
  Sample ours;
  std::vector<Peer> peers;
};

struct BenchSettings {
  std::vector<std::filesystem::path> levels;
  /// A comparison runs if its name holds one of these, or if there are none.
  std::vector<std::string> filters;
  std::uint64_t repeats = 3;
};

/// Runs comparisons and keeps their outcomes.
class Bench {
 public:
  /// Loads the levels, our own if the settings name none. Throws `InputError`.
  explicit Bench(BenchSettings settings);

  /// Whether the comparison of this name is to run. Ask before any costly set-up.
  [[nodiscard]] bool wants(const std::string& name);
  /// The same for one that is too long to run unless a filter names it.
  [[nodiscard]] bool is_asked_for(const std::string& name) {
    return !settings_.filters.empty() && wants(name);
  }
  /// Calls `set_up` with "ROW/FILE" for each level that is wanted.
  void for_each_level(
      std::string_view row,
      const std::function<void(const std::string& name, const app::Level&)>& set_up);
  /// Runs the sides in turn, again and again, so that a busy spell does not fall on one alone.
  void compare(const Comparison& comparison);

  /// Runs every `Row`, in the order of their names.
  void run_rows();
  [[nodiscard]] const std::vector<Outcome>& outcomes() const { return outcomes_; }
  /// The names that the filters left out.
  [[nodiscard]] const std::vector<std::string>& passed_over() const { return passed_over_; }

 private:
  BenchSettings settings_;
  std::vector<app::Level> levels_;
  std::vector<Outcome> outcomes_;
  std::vector<std::string> passed_over_;
};

/// Adds a row to the benchmark: `const Row row("walk", run_walk);` at namespace scope.
struct Row {
  Row(std::string_view name, void (*run)(Bench&));
};

}  // namespace surefoot::bench
