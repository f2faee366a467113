// Probes for steps: whether a contact is on a tread (a step's walkable top), how high it is above
// its base, and whether a steep face ends within the step height.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// The horizontal direction from the character into what it touches.
template <int D>
Vec<D> inward(const MoveContext<D>& context, const Contact<D>& contact) {
  return unit_or(-context.horizontal(contact.normal), {});
}

// Whether a contact is on a walkable face, and not on its edge.
template <int D>
bool is_slope(const MoveContext<D>& context, const Contact<D>& contact) {
  return contact.on_face() && context.is_walkable(contact.normal);
}

// For a contact on a step's edge, the same contact with the tread's surface. Empty if there is no
// room above it.
template <int D>
std::optional<Contact<D>> tread_at(const MoveContext<D>& context, const Contact<D>& contact);

// The greatest height that a step at `contact` may have. It is measured from `foothold`, or from
// the slope that leads up to the contact.
template <int D>
double step_ceiling(const MoveContext<D>& context, const Contact<D>& contact, double foothold);

// No `step_ceiling` is higher than this.
template <int D>
double highest_step_ceiling(const MoveContext<D>& context, double foothold) {
  const double reach = context.radius * (1 + tolerance::substep);
  return foothold + context.step_limit() + reach * context.profile.walkable_tangent();
}

template <int D>
bool is_within_step(const MoveContext<D>& context, const Contact<D>& contact, double foothold) {
  const double height = context.height(contact.point);
  return height <= foothold + context.step_limit() ||
         height <= step_ceiling(context, contact, foothold);
}

// True only if the face of a steep contact goes on past the height `ceiling` with no tread.
template <int D>
bool rises_past(const MoveContext<D>& context, const Contact<D>& contact, double ceiling);

// Whether the steep face that the character touches from `at` flattens out below `ceiling`.
template <int D>
bool has_top(const MoveContext<D>& context, const Contact<D>& contact, Vec<D> at, double ceiling);

}  // namespace surefoot::detail::movement
