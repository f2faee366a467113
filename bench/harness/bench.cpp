#include "harness/bench.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <map>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "common/progress.hpp"
#include "common/text.hpp"

namespace surefoot::bench {
namespace {

std::map<std::string_view, void (*)(Bench&)>& rows() {
  static std::map<std::string_view, void (*)(Bench&)> by_name;
  return by_name;
}

bool same_work(const Sample& ours, const Sample& theirs) {
  const auto close = [](const Work& a, const Work& b) {
    const double larger = std::max(std::abs(a.amount), std::abs(b.amount));
    return a.name == b.name && std::abs(a.amount - b.amount) <= a.tolerance * larger;
  };
  return std::equal(ours.work.begin(), ours.work.end(), theirs.work.begin(), theirs.work.end(),
                    close);
}

}  // namespace

double thread_seconds() {
  timespec time = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double wall_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double heap_bytes() {
#ifdef __GLIBC__
  return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd);
#else
  return 0;
#endif
}

Row::Row(std::string_view name, void (*run)(Bench&)) {
  if (!rows().emplace(name, run).second) fatal("two rows of the benchmark share a name");
}

Bench::Bench(BenchSettings settings) : settings_(std::move(settings)) {
  if (settings_.levels.empty()) {
    settings_.levels = {app::bundled_level("building.obj"), app::bundled_level("ruins.obj")};
  }
  for (const std::filesystem::path& file : settings_.levels)
    levels_.push_back(app::open_level(file));
}

bool Bench::wants(const std::string& name) {
  const auto matches = [&name](const std::string& filter) {
    return name.find(filter) != std::string::npos;
  };
  const auto& filters = settings_.filters;
  if (filters.empty() || std::any_of(filters.begin(), filters.end(), matches)) return true;
  skipped_.push_back(name);
  return false;
}

void Bench::for_each_level(
    std::string_view row,
    const std::function<void(const std::string& name, const app::Level&)>& set_up) {
  for (const app::Level& level : levels_) {
    const std::string name =
        std::string(row) + "/" + std::filesystem::path(level.name).filename().string();
    if (wants(name)) set_up(name, level);
  }
}

void Bench::compare(const Comparison& comparison) {
  Outcome outcome = {comparison.name, comparison.unit, {}, {}};
  for (const Contender& peer : comparison.peers)
    outcome.peers.push_back({peer.name, static_cast<bool>(peer.run)});
  const std::uint64_t repeats = comparison.once ? 1 : settings_.repeats;
  app::Progress progress(app::printable(comparison.name), repeats * (1 + comparison.peers.size()));
  std::uint64_t runs = 0;
  for (std::uint64_t repeat = 0; repeat < repeats; ++repeat) {
    const auto measure = [&](const std::function<Sample()>& run, Sample& best) {
      progress.update(runs++);
      if (!run) return;
      Sample sample = run();
      if (repeat == 0 || sample.cost < best.cost) best = std::move(sample);
    };
    measure(comparison.ours, outcome.ours);
    for (std::size_t i = 0; i < outcome.peers.size(); ++i)
      measure(comparison.peers[i].run, outcome.peers[i].sample);
  }
  for (Outcome::Peer& peer : outcome.peers) peer.same_work = same_work(outcome.ours, peer.sample);
  outcomes_.push_back(std::move(outcome));
}

void Bench::run_rows() {
  for (const auto& [name, run] : rows()) run(*this);
}

}  // namespace surefoot::bench
