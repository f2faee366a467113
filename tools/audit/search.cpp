#include "audit/search.hpp"

#include <algorithm>
#include <unordered_map>

#include "audit/expander.hpp"
#include "common/errors.hpp"
#include "common/random.hpp"

namespace surefoot::app::audit {
namespace {

constexpr std::size_t walk_batch = 2048, boundary_batch = 128;
// The finer search makes about this many random tries in a region, within these bounds for each
// node.
constexpr std::size_t random_tries_per_region = 3000;
constexpr std::size_t min_random_tries = 1, max_random_tries = 48;

class Search {
 public:
  Search(const Context& context, const Bot& bot, const SearchLimits& limits, Graph& graph)
      : context_(context), limits_(limits), graph_(graph), expander_{context, bot, graph} {}

  void run() {
    // One exit frees a whole region, so try a few of its nodes first, and more in each round.
    for (std::size_t quota = 8;; quota = std::min(quota * 4, std::size_t{1} << 30)) {
      expand_all();
      if (!search_for_exits(quota)) return;
    }
  }

 private:
  // Walks come first: they are cheap, and put each node at the centre of its cell.
  void expand_all() {
    while (walked_ < graph_.size() || tested_ < boundary_.size()) {
      if (walked_ < graph_.size()) {
        walk_next_batch();
      } else {
        test_boundary();
      }
      if (graph_.size() > limits_.max_nodes) throw InputError(limits_.error);
      // A boundary node takes about twenty times the work of a walk.
      const double done = walked_ + 20.0 * static_cast<double>(tested_);
      const double known = graph_.size() + 20.0 * static_cast<double>(boundary_.size());
      context_.report_progress(
          0.05 + 0.75 * done / (known + std::max(limits_.expected_nodes - walked_, 0.0)));
    }
  }

  void walk_next_batch() {
    const std::size_t count = std::min<std::size_t>(walk_batch, graph_.size() - walked_);
    for (const Expansion& expansion :
         context_.map(count, [&](Index i) { return expander_.walk_to_neighbours(walked_ + i); })) {
      graph_.add(walked_, expansion);
      if (!expansion.sides.any()) {
        graph_.forget_state(walked_);
      } else {
        boundary_.push_back(walked_);
      }
      ++walked_;
    }
  }

  void test_boundary() {
    const std::size_t count = std::min(boundary_batch, boundary_.size() - tested_);
    for (const Expansion& expansion : context_.map(
             count, [&](Index i) { return expander_.test_boundary(boundary_[tested_ + i]); })) {
      graph_.add(boundary_[tested_++], expansion);
    }
  }

  // Searches from up to `quota` more nodes of each region but the start's. False if none was left.
  bool search_for_exits(std::size_t quota) {
    const std::vector<Index> regions = graph_.regions();
    searched_.resize(graph_.size());
    std::unordered_map<Index, std::size_t> sizes, taken;
    std::vector<std::pair<std::uint64_t, Index>> shuffled;
    for (const Index node : boundary_) {
      if (regions[node] == regions[0]) continue;
      ++sizes[regions[node]];
      if (!searched_[node]) shuffled.emplace_back(Random(node).next(), node);
    }
    std::sort(shuffled.begin(), shuffled.end());
    std::vector<Index> chosen;
    for (const auto& [order, node] : shuffled) {
      if (taken[regions[node]]++ < quota) chosen.push_back(node);
    }
    for (std::size_t first = 0; first < chosen.size(); first += boundary_batch) {
      const auto batch =
          std::span(chosen).subspan(first, std::min(boundary_batch, chosen.size() - first));
      const auto all = context_.map(batch.size(), [&](Index i) {
        const std::size_t tries = std::clamp(random_tries_per_region / sizes.at(regions[batch[i]]),
                                             min_random_tries, max_random_tries);
        return expander_.search_for_exit(batch[i], regions, static_cast<int>(tries));
      });
      for (std::size_t i = 0; i < batch.size(); ++i) {
        graph_.add(batch[i], all[i]);
        searched_[batch[i]] = true;
      }
      context_.report_progress(0.8 + 0.12 * static_cast<double>(first) /
                                         static_cast<double>(shuffled.size()));
    }
    return !chosen.empty();
  }

  const Context& context_;
  const SearchLimits& limits_;
  Graph& graph_;
  Expander expander_;
  Index walked_ = 0;
  std::vector<Index> boundary_;  // The nodes beside a wall, a drop or a ledge.
  std::size_t tested_ = 0;
  std::vector<bool> searched_;
};

}  // namespace

void explore(const Context& context, const Bot& bot, const SearchLimits& limits, Graph& graph) {
  Search(context, bot, limits, graph).run();
}

}  // namespace surefoot::app::audit
