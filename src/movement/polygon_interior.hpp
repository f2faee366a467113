// Depenetration from inside a concave polygon, whose pieces are only edges and have no interior.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// If the character's center is inside a 2D shape of many pieces, moves it to the nearest place just
// outside and returns true. Tiles are solid, so a tile grid is tested only if `overlaps`.
bool leave_polygon(MoveContext<2>& context, bool overlaps);

}  // namespace surefoot::detail::movement
