// Getting out of what a character is inside.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

enum class Recovery : std::uint8_t {
  free,
  stuck,    // In the level, with no way out.
  crushed,  // In a moving body, which presses it against something else.
};

// Takes the shortest way out of the level, but none that passes through it. Overlapped characters
// are not the level: `parting` gets the level displacement that leads away from them.
template <int D>
Recovery recover(MoveContext<D>& context, OneSided one_sided, BodyId self, Vec<D>& parting);

}  // namespace surefoot::detail::movement
