// A character that a moving body carries or pushes hands that push on to the characters in its way.
#pragma once

#include <optional>

#include "geometry/plane_solver.hpp"
#include "movement/actor.hpp"

namespace surefoot::detail::movement {

// The shortest displacement by which a character at `place` gets `push.offset` along `push.normal`.
// Empty if solid bodies, or characters that cannot give way in turn, leave it none.
template <int D>
std::optional<Vec<D>> way_to_give(const Actor<D>& actor, Vec<D> place,
                                  const ConstraintPlane<D>& push, BodyId pusher);

// Visits the characters that block `character` and that it overlaps, with the push that each needs.
// Their order depends on the world's history.
template <int D>
void visit_overlapped(
    const Bodies<D>& bodies, const CharacterTable<D>& characters, const Character<D>& character,
    Vec<D> place,
    std::type_identity_t<FunctionRef<void(const Character<D>&, const ConstraintPlane<D>&)>> visit);

}  // namespace surefoot::detail::movement
