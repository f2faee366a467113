#include "picture/storeys.hpp"

#include <algorithm>

#include <surefoot/math.hpp>

namespace surefoot::app {
namespace {

// Metres above a floor, as on an architect's plan: through doors and windows, over furniture.
constexpr double cut_height = 1.25;
// A lower cut, or none, is preferred if it shows this fraction of what the best cut shows.
constexpr double good_enough = 0.85;
constexpr std::size_t max_candidates = 300;

double shown(std::span<const Headroom> places, double cut) {
  return static_cast<double>(
      std::count_if(places.begin(), places.end(), [cut](const Headroom& place) {
        return place.floor + cut_height <= cut && place.shows(cut);
      }));
}

// No cut if that is good enough, or else the lowest good cut: stairs would pull the very best one
// up to the ceiling. `places` are sorted by floor.
double best_cut(std::span<const Headroom> places) {
  std::vector<double> cuts = {unlimited};
  for (std::size_t i = 0; i < places.size(); i += places.size() / max_candidates + 1) {
    cuts.push_back(places[i].floor + cut_height);
  }
  std::vector<double> scores(cuts.size());
  std::transform(cuts.begin(), cuts.end(), scores.begin(),
                 [&](double cut) { return shown(places, cut); });
  const double enough = good_enough * *std::max_element(scores.begin(), scores.end());
  const auto first =
      std::find_if(scores.begin(), scores.end(), [&](double score) { return score >= enough; });
  return cuts[first - scores.begin()];
}

}  // namespace

std::vector<double> choose_cuts(std::span<const Headroom> places, const CutLimits& limits) {
  std::vector<Headroom> hidden(places.begin(), places.end());
  std::sort(hidden.begin(), hidden.end(),
            [](const Headroom& a, const Headroom& b) { return a.floor < b.floor; });
  std::vector<double> cuts;
  while (cuts.size() < limits.max_count) {
    const double cut = best_cut(hidden);
    const auto gained =
        std::erase_if(hidden, [cut](const Headroom& place) { return place.shows(cut); });
    if (!cuts.empty() &&
        static_cast<double>(gained) <= limits.min_fraction * static_cast<double>(places.size()))
      break;
    cuts.push_back(cut);
  }
  std::sort(cuts.begin(), cuts.end());
  return cuts;
}

}  // namespace surefoot::app
