// One substep on the ground: slide along it, step up if a wall is in the way, and snap down to it.
#pragma once

#include "movement/velocity.hpp"

namespace surefoot::detail::movement {

// Moves a grounded character by the horizontal displacement `wish`. It may leave the ground.
// `velocity`, which may be null, is clipped against the walls that are hit.
template <int D>
void ground_move(MoveContext<D>& context, Vec<D> wish, std::type_identity_t<Velocity<D>>* velocity);

// The normal of the plane that a path on the ground begins along.
template <int D>
Vec<D> floor_under(const MoveContext<D>& context) {
  const Vec<D> normal = context.footing->ground.normal;
  return context.is_walkable(normal) ? normal : context.up;
}

}  // namespace surefoot::detail::movement
