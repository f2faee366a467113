// Getting out of what a character is inside.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail {

enum class Recovery : std::uint8_t {
  free,
  stuck,    // In the level, with no way out.
  crushed,  // In a moving body, which presses it against something else.
};

// Takes the shortest way out of the level, but none that passes through it. Overlapped characters
// are not the level: `parting` gets the level displacement that leads away from them.
Recovery recover(Walker& walker, Vec3 heading, BodyId self, Vec3& parting);

}  // namespace surefoot::detail
