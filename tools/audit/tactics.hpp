// What to try from a place. Each reads the graph and changes nothing, so they run side by side.
#pragma once

#include <span>

#include "audit/places.hpp"

namespace surefoot::app::audit {

struct Tactics {
  const Site& site;
  const Pilot& pilot;
  const Places& places;

  /// Walks to the squares round a place, and notes where it meets walls and drops.
  [[nodiscard]] Trials walk_about(Index place) const;

  /// Follows the walls that those walks met, and jumps at them and off the drops.
  [[nodiscard]] Trials test_edges(Index place) const;

  /// The finer search for a way out of a place's region: jumps that are aimed at the places of
  /// other regions, and so many more from other spots, at other angles and with turns in the air.
  [[nodiscard]] Trials seek_way_out(Index place, std::span<const Index> regions,
                                    int blind_tries) const;
};

}  // namespace surefoot::app::audit
