// The step-up rule: what is a ledge, and how high it is.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail::movement {

// The walkable surface at a contact, if nothing near rises from it more steeply than the slope
// limit. So a step's edge has one, however steep the contact's normal, and a seam in a wall has
// none.
template <int D>
std::optional<Contact<D>> top_at(const Walker<D>& walker, const Contact<D>& contact);

template <int D>
struct Ledge {
  Contact<D> top;
  // The contact is on the ledge's upper edge, not on the riser below.
  bool at_edge = false;
};

// The top of what a steep contact belongs to, if that is at most a step above `from`.
template <int D>
std::optional<Ledge<D>> find_ledge(const Walker<D>& walker, const Contact<D>& contact,
                                   const Foothold<D>& from);

// How far `upper` is above `lower`, not counting what either one's slope accounts for.
template <int D>
double step_between(const Walker<D>& walker, const Foothold<D>& lower, const Foothold<D>& upper);

// Whether a walkable contact is at most a step above the ground before it. A round foot could roll
// over a ledge that is above a small step limit.
template <int D>
bool is_within_step_up(const Walker<D>& walker, const Contact<D>& floor, const Foothold<D>& from);

// For a walkable contact.
template <int D>
Foothold<D> foothold_at(const Walker<D>& walker, const Contact<D>& floor) {
  return {floor.point, floor.on_face() ? floor.normal : walker.up};
}

}  // namespace surefoot::detail::movement
