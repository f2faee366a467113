// Separation: characters that block each other and yet overlap move apart.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// Makes this character's share of the way apart. One that is on top of another is lifted out of it,
// and the lower one stays.
template <int D>
void separate_from_characters(MoveContext<D>& context);

}  // namespace surefoot::detail::movement
