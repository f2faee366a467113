// Checks a state that comes from outside: from the game, a file or the network.
#pragma once

#include <surefoot/character.hpp>
#include <surefoot/result.hpp>

namespace surefoot::detail::movement {

template <int D>
Error check_state(const CharacterState<D>& state);

// Also checks that the state suits a character with this `up`.
template <int D>
Error check_state(const CharacterState<D>& state, Vec<D> up);

}  // namespace surefoot::detail::movement
