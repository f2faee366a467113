// A state holds no clock, so that it means the same in any world. When a state is restored, this
// infers from the bodies whether it was saved before their last moves or after.
#pragma once

#include "movement/actor.hpp"

namespace surefoot::detail::movement {

// The clock that `character` has when it is given `state`.
template <int D>
BodyClock clock_for(const Bodies<D>& bodies, const CharacterTable<D>& characters,
                    const Character<D>& character, const CharacterState<D>& state);

}  // namespace surefoot::detail::movement
