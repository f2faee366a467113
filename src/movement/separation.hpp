// Separation: characters that block each other and yet overlap move apart.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// Moves this character by its share of the separation. A character on top of another is lifted out,
// and the lower one stays.
template <int D>
void separate_from_characters(MoveContext<D>& context);

// Whether the character is in a pile, as when many are spawned on one point. The work
// is bounded, however large the pile is.
template <int D>
bool is_in_pile(const MoveContext<D>& context);

// Takes the place of `separate_from_characters` in a pile, where testing every neighbour would make
// a tick quadratic. Each character goes its own way. Queries must not see other characters.
template <int D>
void leave_pile(MoveContext<D>& context);

}  // namespace surefoot::detail::movement
