// One substep off the ground: under gravity, in flight, or seen from above.
#pragma once

#include "movement/velocity.hpp"

namespace surefoot::detail::movement {

// Moves up, across by the horizontal displacement `wish`, then down. In that order the character
// clears everything that the true arc clears. It may land.
template <int D>
void air_move(MoveContext<D>& context, Vec<D> wish, Velocity<D>& velocity, double dt);

// Flying, swimming and climbing: the character slides along every surface.
template <int D>
void flight_move(MoveContext<D>& context, Velocity<D>& velocity, double dt);

// Without gravity or ground: seen from above, or pushed through the air.
template <int D>
void horizontal_move(MoveContext<D>& context, Vec<D> wish, Velocity<D>& velocity);

// Call when a surface deflects an airborne character's reference frame. The frame takes on the
// surface's velocity along the contact normal.
template <int D>
void turn_frame(MoveContext<D>& context, const Contact<D>& contact, Velocity<D>& velocity);

}  // namespace surefoot::detail::movement
