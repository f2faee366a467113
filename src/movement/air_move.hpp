// One substep off the ground: under gravity, in flight, or seen from above.
#pragma once

#include "movement/velocity.hpp"

namespace surefoot::detail::movement {

// Up, across by the level displacement `wish`, then down: that order keeps clear of all that the
// true arc keeps clear of. It may land.
template <int D>
void air_move(MoveContext<D>& context, Vec<D> wish, Velocity<D>& velocity, double dt);

// Flying, swimming and climbing: it slides along every surface.
template <int D>
void flight_move(MoveContext<D>& context, Velocity<D>& velocity, double dt);

// Without gravity or ground: seen from above, or pushed through the air.
template <int D>
void level_move(MoveContext<D>& context, Vec<D> wish, Velocity<D>& velocity);

// A surface has turned the frame that carries a character through the air. The frame takes on the
// surface's motion across the contact.
template <int D>
void turn_frame(MoveContext<D>& context, const Contact<D>& contact, Velocity<D>& velocity);

}  // namespace surefoot::detail::movement
