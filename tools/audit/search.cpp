#include "audit/search.hpp"

#include <algorithm>
#include <unordered_map>

#include "audit/tactics.hpp"
#include "common/errors.hpp"
#include "common/random.hpp"

namespace surefoot::app::audit {
namespace {

constexpr std::size_t walk_batch = 2048, edge_batch = 128;
// The finer search makes about so many blind tries in a region, within these bounds for a place.
constexpr std::size_t blind_tries_a_region = 3000;
constexpr std::size_t least_blind_tries = 1, most_blind_tries = 48;

class Search {
 public:
  Search(const Site& site, const Pilot& pilot, const SearchLimits& limits, Places& places)
      : site_(site), limits_(limits), places_(places), tactics_{site, pilot, places} {}

  void run() {
    // One way out frees a whole region, so a few of its places are tried before all the rest.
    for (std::size_t share = 8;; share = std::min(share * 4, std::size_t{1} << 30)) {
      spread();
      if (!seek_ways_out(share)) return;
    }
  }

 private:
  // Walks come first: they are cheap, and leave each place in the middle of its square.
  void spread() {
    while (walked_ < places_.size() || tested_ < edges_.size()) {
      if (walked_ < places_.size()) {
        walk_on();
      } else {
        test_edges();
      }
      if (places_.size() > limits_.most) throw InputError(limits_.refusal);
      // An edge takes about twenty times the work of a walk, and about one place in five is one.
      const double done = walked_ + 20.0 * static_cast<double>(tested_);
      const double known = places_.size() + 20.0 * static_cast<double>(edges_.size());
      site_.tell_progress(0.05 + 0.75 * done / (known + std::max(limits_.expected - walked_, 0.0)));
    }
  }

  void walk_on() {
    const std::size_t count = std::min<std::size_t>(walk_batch, places_.size() - walked_);
    for (const Trials& trials :
         site_.map(count, [&](Index i) { return tactics_.walk_about(walked_ + i); })) {
      places_.add(walked_, trials);
      if (!trials.sides.any()) {
        places_.forget_state(walked_);
      } else {
        edges_.push_back(walked_);
      }
      ++walked_;
    }
  }

  void test_edges() {
    const std::size_t count = std::min(edge_batch, edges_.size() - tested_);
    for (const Trials& trials :
         site_.map(count, [&](Index i) { return tactics_.test_edges(edges_[tested_ + i]); })) {
      places_.add(edges_[tested_++], trials);
    }
  }

  // Searches from up to `share` more places of each region but the start's. False if none is left.
  bool seek_ways_out(std::size_t share) {
    const std::vector<Index> regions = places_.regions();
    sought_.resize(places_.size());
    std::unordered_map<Index, std::size_t> sizes, taken;
    std::vector<std::pair<std::uint64_t, Index>> shuffled;
    for (const Index place : edges_) {
      if (regions[place] == regions[0]) continue;
      ++sizes[regions[place]];
      if (!sought_[place]) shuffled.emplace_back(Random(place).next(), place);
    }
    std::sort(shuffled.begin(), shuffled.end());
    std::vector<Index> chosen;
    for (const auto& [order, place] : shuffled) {
      if (taken[regions[place]]++ < share) chosen.push_back(place);
    }
    for (std::size_t first = 0; first < chosen.size(); first += edge_batch) {
      const auto batch =
          std::span(chosen).subspan(first, std::min(edge_batch, chosen.size() - first));
      const auto all = site_.map(batch.size(), [&](Index i) {
        const std::size_t tries = std::clamp(blind_tries_a_region / sizes.at(regions[batch[i]]),
                                             least_blind_tries, most_blind_tries);
        return tactics_.seek_way_out(batch[i], regions, static_cast<int>(tries));
      });
      for (std::size_t i = 0; i < batch.size(); ++i) {
        places_.add(batch[i], all[i]);
        sought_[batch[i]] = true;
      }
      site_.tell_progress(0.8 +
                          0.12 * static_cast<double>(first) / static_cast<double>(shuffled.size()));
    }
    return !chosen.empty();
  }

  const Site& site_;
  const SearchLimits& limits_;
  Places& places_;
  Tactics tactics_;
  Index walked_ = 0;
  std::vector<Index> edges_;  // The places that are not in the open.
  std::size_t tested_ = 0;
  std::vector<bool> sought_;
};

}  // namespace

void explore(const Site& site, const Pilot& pilot, const SearchLimits& limits, Places& places) {
  Search(site, pilot, limits, places).run();
}

}  // namespace surefoot::app::audit
