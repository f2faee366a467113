// Depenetration: gets a character out of the solid bodies that it overlaps.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// What a character overlaps.
template <int D>
struct Overlaps {
  std::optional<Contact<D>> deepest;  // Of the solid bodies.
  bool is_pressed = false;            // One of those is moving, or has crushed it.
  bool in_reference = false;          // One of those is the body that carries it.
  bool has_characters = false;
};

template <int D>
Overlaps<D> find_overlaps(const MoveContext<D>& context);

// Takes the shortest way out of the solid bodies, but none that leads through one. Out of a press
// it takes only a sidestep. False if there is no such way; it is then where it was.
template <int D>
bool depenetrate(MoveContext<D>& context, const Overlaps<D>& overlaps);

// Returns the constraint plane that a displacement breaks worst, or nothing if it is free.
template <int D>
using BrokenPlane = std::type_identity_t<FunctionRef<std::optional<ConstraintPlane<D>>(Vec<D>)>>;

// The shortest displacement that is free, if one within `longest` is found. It takes one plane at
// a time. The deepest is a true face, while its neighbours' edges would lead sideways.
template <int D>
std::optional<Vec<D>> shortest_free_way(BrokenPlane<D> broken_by, double longest);

}  // namespace surefoot::detail::movement
