#include "movement/slide.hpp"

namespace surefoot::detail::movement {
namespace {

// Adds a contact to the planes. It drops the earlier ones if the collider has moved on since, for a
// round surface no longer lies where its tangent plane does.
template <int D>
void add_plane(const MoveContext<D>& context, Planes<D>& planes, Vec<D> moved, Vec<D> normal) {
  if (norm_squared(moved) > square(context.skin)) planes.clear();
  planes.push_back({normal});
}

template <int D>
Footing<D> in_crease(const MoveContext<D>& context, Contact<D> flattest, Vec<D> slip) {
  flattest.normal = unit_or(slip + context.up, context.up);
  return {flattest, context.height(flattest.point)};
}

// The direction, 45 degrees down, in which to slide off a flat contact that is not ground, such as
// another character's head.
template <int D>
Vec<D> slide_off_direction(const MoveContext<D>& context, Vec<D> normal) {
  const Vec<D> aside = context.horizontal(normal);
  const bool centred = norm_squared(aside) < square(tolerance::right_angle);
  return (centred ? perpendicular(context.up) : unit_or(aside, {})) - context.up;
}

}  // namespace

template <int D>
Planes<D> slide(const MoveContext<D>& context, Vec<D>& at, Vec<D> displacement,
                ShouldContinue<D> continues) {
  Planes<D> planes;
  for (int turn = 0; turn < tolerance::max_planes; ++turn) {
    const Vec<D> before = at;
    const auto stop = context.advance(at, clip_to_planes(displacement, planes.span()));
    if (!stop || !continues(stop->contact)) break;
    displacement = displacement * stop->left;
    add_plane(context, planes, at - before, stop->contact.normal);
  }
  return planes;
}

template <int D>
Descent<D> descend(const MoveContext<D>& context, Vec<D> from, Drop drop, FootingAt<D> footing_at) {
  Descent<D> descent = {from, std::nullopt};
  Planes<D> planes;
  std::optional<Contact<D>> flattest;  // Of the contacts behind `planes`.
  Vec<D> direction = -context.up;
  double distance = drop.depth;
  for (int turn = 1;; ++turn) {
    const auto look = [&](double reach) {
      return first_impact(context.around, context.collider, descent.position, direction, reach);
    };
    auto impact = look(min(distance, drop.likely_depth));
    if (!impact && drop.likely_depth < distance) impact = look(distance);
    const Vec<D> moved = direction * (impact ? impact->distance : distance);
    descent.position += moved;
    if (!impact) return descent;
    const Contact<D>& contact = impact->contact;
    descent.footing = footing_at(contact, descent.position);
    if (descent.footing) return descent;

    add_plane(context, planes, moved, contact.normal);
    if (planes.size() == 1 || context.height(contact.normal) > context.height(flattest->normal)) {
      flattest = contact;
    }
    const bool is_flat = planes.size() == 1 && context.is_walkable(contact.normal);
    const Vec<D> slip = clip_to_planes(
        is_flat ? slide_off_direction(context, contact.normal) : -context.up, planes.span());
    const double sine = min(norm(slip), 1);
    if (sine <= context.profile.holding_sine() || planes.full()) {
      descent.footing = in_crease(context, *flattest, planes.full() ? Vec<D>{} : slip);
      return descent;
    }
    if (turn == tolerance::max_planes) return descent;
    direction = unit_or(slip, {});
    // The character slides off a head at the speed of free fall.
    descent.slip = is_flat ? Vec<D>{} : direction;
    drop.depth = max(drop.depth + context.height(moved), 0);
    if (square(sine) < drop.gravity_share) {
      drop.depth *= square(sine) / drop.gravity_share;
      drop.gravity_share = square(sine);
    }
    distance = drop.depth / sine;
  }
}

template Planes<2> slide(const MoveContext<2>&, Vec<2>&, Vec<2>, ShouldContinue<2>);
template Planes<3> slide(const MoveContext<3>&, Vec<3>&, Vec<3>, ShouldContinue<3>);
template Descent<2> descend(const MoveContext<2>&, Vec<2>, Drop, FootingAt<2>);
template Descent<3> descend(const MoveContext<3>&, Vec<3>, Drop, FootingAt<3>);

}  // namespace surefoot::detail::movement
