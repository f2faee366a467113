// Chooses the heights at which to cut a level open, to show what is under its roofs.
#pragma once

#include <span>
#include <vector>

namespace surefoot::app {

/// The free space over a place where a character has been.
struct Headroom {
  double floor;
  /// `unlimited` under the open sky.
  double ceiling;

  /// Whether the place is visible from above when everything higher than `cut` is removed.
  [[nodiscard]] bool shows(double cut) const { return floor < cut && cut <= ceiling; }
};

struct CutLimits {
  std::size_t max_count = 6;
  /// A view is left out if it would add a smaller fraction of the places than this.
  double min_fraction = 0.07;
};

/// One or more heights, from the lowest up, that together show nearly all places. `unlimited` means
/// no cut.
std::vector<double> choose_cuts(std::span<const Headroom> places, const CutLimits& limits = {});

}  // namespace surefoot::app
