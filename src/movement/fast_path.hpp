// The fast path, for a move in which nothing happens: the character walks on over one face, which
// may be a moving platform's, or falls, or glides in top-down mode, and touches nothing else. It
// changes the few fields that such a move changes, by the same arithmetic as the stages of
// move.cpp.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// For the state that a move has just made: whether the next may try the fast path. No jump, drop,
// knockback, push, slip or overlap is under way, and no timer runs on the ground.
template <int D>
bool is_steady(const Actor<D>& actor, const CharacterState<D>& state);

// As `move`, from a steady state, which it leaves steady. If this is no such move, it returns false
// with the state as it was and `path` empty.
template <int D>
bool take_fast_path(const Actor<D>& actor, const CharacterInput<D>& input, double dt,
                    ContactCache<D>& cache, CharacterState<D>& state, SweptPath<D>& path,
                    Dependencies<D>& dependencies);

}  // namespace surefoot::detail::movement
