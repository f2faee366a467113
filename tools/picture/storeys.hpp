// Chooses the heights at which to cut a level open, so that what goes on under its roofs shows.
#pragma once

#include <span>
#include <vector>

namespace surefoot::app {

/// The free space over a place where a character has been.
struct Headroom {
  double floor;
  /// `unlimited` under the open sky.
  double ceiling;

  /// Whether the place shows from above once all that is higher than `cut` is taken away.
  [[nodiscard]] bool shows(double cut) const { return floor < cut && cut <= ceiling; }
};

struct CutLimits {
  std::size_t most = 6;
  /// A view that shows a smaller share of the places than this is not worth its room.
  double least_share = 0.07;
};

/// One or more heights, rising, that between them show nearly all of the places. `unlimited`
/// stands for no cut at all.
std::vector<double> choose_cuts(std::span<const Headroom> places, const CutLimits& limits = {});

}  // namespace surefoot::app
