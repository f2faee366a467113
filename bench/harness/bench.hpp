// The benchmark's harness. Each file of rows/ registers a `Row`, which compares Surefoot with
// peers: other engines, or Surefoot in another configuration.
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

/// The bytes allocated on the heap, or 0 if the C library does not report them. The engine's
/// allocator cannot be replaced by a counting one here, since the levels already hold memory.
double heap_bytes();

/// A measure of what a run did, such as the distance walked, to check that every side did the same
/// work.
struct Work {
  std::string name;
  double amount;
  /// How far a peer's amount may differ from ours, as a fraction of the larger.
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
  /// The cost's unit, such as "ns a move".
  std::string unit;
  std::function<Sample()> ours;
  std::vector<Contender> peers;
  /// Runs only once, for a comparison that takes minutes.
  bool once = false;
};

/// A comparison's result: the cheapest sample of each side.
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
  /// A comparison runs if its name contains one of these, or if there are none.
  std::vector<std::string> filters;
  std::uint64_t repeats = 3;
};

/// Runs comparisons and keeps their outcomes.
class Bench {
 public:
  /// Loads the settings' levels, by default the bundled ones. Throws `InputError`.
  explicit Bench(BenchSettings settings);

  /// Whether the comparison of this name is to run. Ask before any costly set-up.
  [[nodiscard]] bool wants(const std::string& name);
  /// The same for a comparison that is too slow to run unless a filter names it.
  [[nodiscard]] bool is_asked_for(const std::string& name) {
    return !settings_.filters.empty() && wants(name);
  }
  /// Calls `set_up` with "ROW/FILE" for each level that is wanted.
  void for_each_level(
      std::string_view row,
      const std::function<void(const std::string& name, const app::Level&)>& set_up);
  /// Runs the sides in alternation, so that background load does not fall on only one of them.
  void compare(const Comparison& comparison);

  /// Runs every `Row`, in the order of their names.
  void run_rows();
  [[nodiscard]] const std::vector<Outcome>& outcomes() const { return outcomes_; }
  /// The names that the filters excluded.
  [[nodiscard]] const std::vector<std::string>& skipped() const { return skipped_; }

 private:
  BenchSettings settings_;
  std::vector<app::Level> levels_;
  std::vector<Outcome> outcomes_;
  std::vector<std::string> skipped_;
};

/// Adds a row to the benchmark: `const Row row("walk", run_walk);` at namespace scope.
struct Row {
  Row(std::string_view name, void (*run)(Bench&));
};

}  // namespace surefoot::bench
