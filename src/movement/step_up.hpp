// The step-up rule: what is a ledge, and how high it is.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail {

// The walkable surface at a contact, if nothing near rises from it more steeply than the slope
// limit. So a step's edge has one, however steep the contact's normal, and a seam in a wall has
// none.
std::optional<Contact> top_at(const Walker& walker, const Contact& contact);

struct Ledge {
  Contact top;
  // The contact is on the ledge's upper edge, not on the riser below.
  bool at_edge = false;
};

// The top of what a steep contact belongs to, if that is at most a step above `from`.
std::optional<Ledge> find_ledge(const Walker& walker, const Contact& contact, const Foothold& from);

// How far `upper` is above `lower`, not counting what either one's slope accounts for.
double step_between(const Walker& walker, const Foothold& lower, const Foothold& upper);

// Whether a walkable contact is at most a step above the ground before it. A round foot could roll
// over a ledge that is above a small step limit.
bool is_within_step_up(const Walker& walker, const Contact& floor, const Foothold& from);

// For a walkable contact.
inline Foothold foothold_at(const Walker& walker, const Contact& floor) {
  return {floor.point, floor.on_face() ? floor.normal : walker.up};
}

}  // namespace surefoot::detail
