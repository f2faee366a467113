// Changes a character's size, shape or `up` where it stands.
#pragma once

#include "movement/actor.hpp"

namespace surefoot::detail::movement {

// The state of the character with the settings `after`. Its feet stay in place, unless the new foot
// needs another place on the same ground. Empty if there is no room.
template <int D>
std::optional<CharacterState<D>> resized(const Actor<D>& actor, const Profile<D>& after,
                                         CharacterState<D> state);

}  // namespace surefoot::detail::movement
