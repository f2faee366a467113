#include "movement/slide.hpp"

#include "movement/nudge.hpp"

namespace surefoot::detail::movement {
namespace {

// Adds a contact to the limits. It drops the earlier ones if the figure has moved on since, for a
// round surface no longer lies where its tangent plane does.
template <int D>
void add_limit(const Walker<D>& walker, Limits<D>& limits, Vec<D> moved, Vec<D> normal) {
  if (norm_squared(moved) > square(walker.skin)) limits.clear();
  limits.push_back({normal});
}

template <int D>
Footing<D> held_by(const Walker<D>& walker, Contact<D> contact, Vec<D> slip) {
  contact.normal = unit_or(slip + walker.up, walker.up);
  return {contact, {contact.point, walker.up}};
}

// Another character's head is no place to stay, even at its very top.
template <int D>
Vec<D> pull_off_head(const Walker<D>& walker, const Contact<D>& head) {
  const Vec<D> aside = walker.level(head.normal);
  const bool centred = norm_squared(aside) < 1e-12;
  return (centred ? perpendicular(walker.up) : unit_or(aside, {})) - walker.up;
}

// Rises as far as is free, steps aside from a corner if it can, and returns the distance left.
double rise_round_corner(Walker<2>& walker, double distance) {
  const auto stop = walker.advance(walker.position, walker.up * distance);
  if (!stop) return 0;
  Vec2 wish = walker.up * distance;
  nudge(walker, stop->contact, walker.position, wish);
  return distance * stop->left;
}

}  // namespace

template <int D>
void slide(const Walker<D>& walker, Vec<D>& at, Vec<D> displacement, GoesOn<D> goes_on) {
  Limits<D> limits;
  for (int turn = 0; turn < tolerance::max_turns; ++turn) {
    const Vec<D> before = at;
    const auto stop = walker.advance(at, clipped(displacement, limits.span()));
    if (!stop || !goes_on(stop->contact)) return;
    displacement = displacement * stop->left;
    add_limit(walker, limits, at - before, stop->contact.normal);
  }
}

template <int D>
bool rise(Walker<D>& walker, double distance) {
  const Vec<D> start = walker.position;
  bool touched = false;
  bool bumped = false;
  if constexpr (D == 2) {
    if (walker.def.nudge > 0) distance = rise_round_corner(walker, distance);
  }
  slide(walker, walker.position, walker.up * distance, [&](const Contact<D>& contact) {
    walker.note_touch(contact);
    touched = true;
    bumped = walker.height(contact.normal) < -tolerance::ceiling_cosine;
    return !bumped;
  });
  const bool wedged = touched && walker.height(walker.position - start) <= walker.negligible();
  return !bumped && !wedged;
}

template <int D>
Descent<D> descend(const Walker<D>& walker, Vec<D> from, double depth, double likely_depth,
                   FootingAt<D> footing_at) {
  Descent<D> descent = {from, std::nullopt};
  Limits<D> limits;
  std::optional<Contact<D>> flattest;  // Of the contacts behind `limits`.
  Vec<D> direction = -walker.up;
  for (int turn = 1;; ++turn) {
    const double distance = depth * descent.slide;
    const auto look = [&](double reach) {
      return first_impact(walker.around, walker.figure, descent.position, direction, reach);
    };
    auto impact = look(min(distance, likely_depth));
    if (!impact && likely_depth < distance) impact = look(distance);
    const Vec<D> moved = direction * (impact ? impact->distance : distance);
    descent.position += moved;
    if (!impact) return descent;
    const Contact<D>& contact = impact->contact;
    descent.footing = footing_at(contact, descent.position);
    if (descent.footing) return descent;

    if (impact->distance > 0) depth *= 1 - impact->distance / distance;
    add_limit(walker, limits, moved, contact.normal);
    if (limits.size() == 1 || walker.height(contact.normal) > walker.height(flattest->normal)) {
      flattest = contact;
    }
    const bool on_head =
        limits.size() == 1 && contact.source.is_character() && walker.is_walkable(contact.normal);
    const Vec<D> slip =
        clipped(on_head ? pull_off_head(walker, contact) : -walker.up, limits.span());
    descent.slide = min(norm(slip), 1);
    if (descent.slide <= walker.profile.holding_sine() || limits.full()) {
      descent.footing = held_by(walker, *flattest, limits.full() ? Vec<D>{} : slip);
      return descent;
    }
    if (turn == tolerance::max_turns) return descent;
    direction = unit_or(slip, {});
  }
}

template void slide(const Walker<2>&, Vec<2>&, Vec<2>, GoesOn<2>);
template void slide(const Walker<3>&, Vec<3>&, Vec<3>, GoesOn<3>);
template bool rise(Walker<2>&, double);
template bool rise(Walker<3>&, double);
template Descent<2> descend(const Walker<2>&, Vec<2>, double, double, FootingAt<2>);
template Descent<3> descend(const Walker<3>&, Vec<3>, double, double, FootingAt<3>);

}  // namespace surefoot::detail::movement
