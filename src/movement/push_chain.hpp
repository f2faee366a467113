// Push chains: a character that a moving body carries or pushes passes that push on to the
// characters in its path.
#pragma once

#include <optional>

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// The shortest displacement by which a character at `place` gets `push.offset` along `push.normal`.
// Empty if solid bodies, or characters that cannot be pushed in turn, leave no room.
template <int D>
std::optional<Vec<D>> room_for_push(const Actor<D>& actor, Vec<D> place,
                                    const ConstraintPlane<D>& push, BodyId pusher);

// The other characters that a pushed character overlaps at the end of its push.
template <int D>
struct CharactersMet {
  // The deepest contact with a character that cannot be pushed, and so acts as a solid body. A
  // rider with no headroom left is such a character.
  std::optional<Contact<D>> pinned;
  Vec<D> propagated;  // The longest push that one of the others must take.
};

// Tests a character that its frame's `carry` and moving bodies take to `at`. A `crushed` character
// pushes nobody.
template <int D>
CharactersMet<D> meet_characters(const MoveContext<D>& context, Vec<D> carry, Vec<D> at,
                                 bool crushed);

}  // namespace surefoot::detail::movement
