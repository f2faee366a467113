// Separation: characters that block each other and yet overlap move apart.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// Moves this character by its share of the separation. A character on top of another is lifted out,
// and the lower one stays.
template <int D>
void separate_from_characters(MoveContext<D>& context);

}  // namespace surefoot::detail::movement
