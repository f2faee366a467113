// A character that a moving body carries or pushes hands that push on to the characters in its way.
#pragma once

#include <optional>

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// The shortest displacement by which a character at `place` gets `push.offset` along `push.normal`.
// Empty if solid bodies, or characters that cannot give way in turn, leave it none.
template <int D>
std::optional<Vec<D>> way_to_give(const Actor<D>& actor, Vec<D> place,
                                  const ConstraintPlane<D>& push, BodyId pusher);

// What a push finds among the other characters at its end.
template <int D>
struct CharactersMet {
  // The deepest contact with one that cannot give way, and so is as hard as a solid body. A rider
  // with no headroom left is one of those.
  std::optional<Contact<D>> pinned;
  Vec<D> handed_on;  // The longest push that one of the others must take.
};

// Tests a character that its frame's `carry` and moving bodies take to `at`. Nobody gives way to
// one that is `crushed`.
template <int D>
CharactersMet<D> meet_characters(const MoveContext<D>& context, Vec<D> carry, Vec<D> at,
                                 bool crushed);

}  // namespace surefoot::detail::movement
