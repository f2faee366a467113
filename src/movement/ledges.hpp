// What the ground is like round a contact: whether it is a tread, how high it is above its own
// base, and whether a steep face has a top within a step.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// The level direction from the character into what it touches.
template <int D>
Vec<D> inward(const MoveContext<D>& context, const Contact<D>& contact) {
  return unit_or(-context.level(contact.normal), {});
}

// Whether a contact is on a walkable face, and not on its edge.
template <int D>
bool is_slope(const MoveContext<D>& context, const Contact<D>& contact) {
  return contact.on_face() && context.is_walkable(contact.normal);
}

// The contact with the surface of the tread whose edge it is on. Empty if there is no room over it.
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

// Whether the steep face that the character touches from `at` levels off below `ceiling`.
template <int D>
bool has_top(const MoveContext<D>& context, const Contact<D>& contact, Vec<D> at, double ceiling);

}  // namespace surefoot::detail::movement
