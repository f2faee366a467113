// Grows the graph of places until nothing new turns up.
#pragma once

#include <string>

#include "audit/places.hpp"

namespace surefoot::app::audit {

struct SearchLimits {
  /// About how many places there may be, for the progress.
  double expected = 0;
  /// With more places than this, `refusal` is thrown as an `InputError`.
  double most = 0;
  std::string refusal;
};

/// Explores all that can be reached, and searches more finely wherever there seems to be no way
/// back. Work is done in batches whose results are entered in order, so threads change nothing.
void explore(const Site& site, const Pilot& pilot, const SearchLimits& limits, Places& places);

}  // namespace surefoot::app::audit
