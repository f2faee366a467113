// Depenetration: gets a character out of the solid bodies that it overlaps.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// What a character overlaps.
template <int D>
struct Overlaps {
  std::optional<Contact<D>> deepest;  // Of the solid bodies.
  bool is_pressed = false;            // One of those is moving, or has crushed the character.
  bool in_reference = false;          // One of those is the character's reference body.
  bool has_characters = false;
};

template <int D>
Overlaps<D> find_overlaps(const MoveContext<D>& context);

// Moves the character out of the solid bodies by the shortest displacement that crosses none. If
// `is_pressed`, only a short sidestep is allowed. On failure, returns false and does not move it.
template <int D>
bool depenetrate(MoveContext<D>& context, const Overlaps<D>& overlaps);

// Returns the constraint plane that a displacement violates most, or nothing if it is free.
template <int D>
using ViolatedPlane = std::type_identity_t<FunctionRef<std::optional<ConstraintPlane<D>>(Vec<D>)>>;

// The shortest free displacement, if one is found within `longest`. Adds the most violated plane
// and solves again, one plane at a time: the deepest contact is a real face, while the edges of its
// neighbours would push sideways.
template <int D>
std::optional<Vec<D>> solve_displacement(ViolatedPlane<D> violated_by, double longest);

}  // namespace surefoot::detail::movement
