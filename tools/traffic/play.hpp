// Plays one run of the traffic soak.
#pragma once

#include "traffic/layout.hpp"

namespace surefoot::app::traffic {

struct Outcome {
  int units = 0, arrived = 0;
  /// In game seconds: until the last arrival, and the longest walk if no unit were in the way.
  double seconds = 0, free_seconds = 0;
  /// The deepest overlap of two units that was seen, as a fraction of their two radii.
  double overlap = 0;
  /// Whether a unit was ever in a wall.
  bool in_wall = false;

  [[nodiscard]] bool failed() const { return arrived < units || in_wall; }
};

/// Each squad follows a flow field, and each unit stops near its goal. The run ends when all have
/// arrived, or none has for 20 times the longest free walk.
Outcome play(const Layout& layout);

}  // namespace surefoot::app::traffic
