// Velocity that the game gives a character from outside: knockback, jump pads and dashes.
#pragma once

#include "movement/profile.hpp"

namespace surefoot::detail::movement {

// The axes that `velocity` leaves as they are go on as they were, under the input. The others
// become knockback.
template <int D>
void set_velocity(const Profile<D>& profile, CharacterState<D>& state, Vec<D> velocity);

template <int D>
void add_velocity(const Profile<D>& profile, CharacterState<D>& state, Vec<D> velocity);

// Brings it to rest in its reference frame.
template <int D>
void stop(CharacterState<D>& state);

}  // namespace surefoot::detail::movement
