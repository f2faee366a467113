// Ground snap: finds the ground under the end of a substep, and decides what counts as ground.
#pragma once

#include "movement/slide.hpp"

namespace surefoot::detail::movement {

template <int D>
struct Snap {
  Vec<D> from;
  Vec<D> wish;  // The substep that led there.
  double foothold = 0;
  double ceiling = infinity;  // Nothing higher is ground.
};

// The footing is empty if no ground is within a step. The position is where the character slides
// to.
template <int D>
Descent<D> snap_to_ground(const MoveContext<D>& context, const Snap<D>& snap);

// Whether a snap has slid too far to be a part of a substep by `wish`, or has made that substep
// much longer than its wish.
template <int D>
bool is_long_slip(const MoveContext<D>& context, Vec<D> wish, Vec<D> from, Vec<D> to) {
  const double length = norm(wish) + context.resting_slack();
  return norm(context.horizontal(to - from)) >
             length + min(norm(wish), context.radius * tolerance::tread_room) ||
         norm(context.horizontal(to - context.position)) >
             length + context.radius * tolerance::slip_gain;
}

// The footing on a contact that is walkable. Empty for any other.
template <int D>
std::optional<Footing<D>> floor_footing(const MoveContext<D>& context, const Contact<D>& contact);

}  // namespace surefoot::detail::movement
