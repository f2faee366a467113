// Finds a wall beside a character that does not press into it: for wall jumps and ladders.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// The nearest surface within the horizontal gap `reach` that is neither walkable nor a ceiling.
template <int D>
std::optional<Contact<D>> wall_beside(const MoveContext<D>& context, double reach);

// The wall that is within `reach` of where the character's next move will begin.
template <int D>
std::optional<Touch<D>> touch_beside(const Actor<D>& actor, CharacterState<D> state, double reach);

}  // namespace surefoot::detail::movement
