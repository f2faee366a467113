// A concave polygon's pieces are the edges of its outline, which cannot tell in from out.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// If the character's middle is inside a 2D shape of many pieces, takes it to the nearest
// place just outside. A tile grid's pieces are solid, so one is asked only if `overlaps`.
// Returns whether it moved.
bool dig_out(MoveContext<2>& context, bool overlaps);

}  // namespace surefoot::detail::movement
