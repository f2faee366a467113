// Velocity that the game gives a character from outside: knockback, jump pads and dashes.
#pragma once

#include "movement/profile.hpp"

namespace surefoot::detail::movement {

// Axes that `velocity` does not change stay under the input's control. The others become knockback.
template <int D>
void set_velocity(const Profile<D>& profile, CharacterState<D>& state, Vec<D> velocity);

template <int D>
void add_velocity(const Profile<D>& profile, CharacterState<D>& state, Vec<D> velocity);

// Brings the character to rest in its reference frame.
template <int D>
void stop(CharacterState<D>& state);

}  // namespace surefoot::detail::movement
