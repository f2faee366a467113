// A state holds no count of the world's moves, so that it means the same in any world. This tells
// from the bodies themselves whether it is from before their last moves or after.
#pragma once

#include "movement/actor.hpp"

namespace surefoot::detail::movement {

// The clock that `character` has when it is given `state`.
template <int D>
BodyClock clock_for(const Bodies<D>& bodies, const CharacterTable<D>& characters,
                    const Character<D>& character, const CharacterState<D>& state);

}  // namespace surefoot::detail::movement
