// A unit's move: what avoidance has left of its step, plus the push of the springs.

// The fraction of an overlap that a unit removes in one step.
constexpr float spring = 0.4F;
// With more springs on it than this, a unit would overshoot, so they are scaled down.
constexpr float stable_springs = 3;

// Dead zones against jitter. A unit drops its step if that is below the first fraction of the
// wanted step. It drops its whole move if that is below the second; or, if it wants to stand, below
// the third fraction of its radius.
constexpr float min_step = 0.04F;
constexpr float min_move = 0.01F;
constexpr float min_nudge = 0.0006F;
// A tired unit that does not push drops a step below the first fraction of what walls leave it, or
// below the second if it has settled. It ignores springs below the third fraction of its radius.
constexpr float min_tired_step = 0.5F;
constexpr float min_settled_step = 0.9F;
constexpr float min_tired_push = 0.007F;
// A unit that gives way drops a step below this fraction of its radius.
constexpr float min_yield = 0.004F;
// A unit with this much total overlap, in its radii, may be in a pile where the pushes cancel. A
// kick of this size, in a direction hashed from its slot, breaks the symmetry.
constexpr float pile_depth = 1;
constexpr float pile_kick = 0.02F;

SUREFOOT_INLINE LaneVector push_of_springs(const Pack& pack, const std::uint32_t* slots) {
  const Lanes stiffness = splat(spring * stable_springs) / max(pack.springs, splat(stable_springs));
  const Mask piled = pack.own.radius * splat(pile_depth) < pack.depth;
  LaneVector push = pack.push * stiffness;
  if (bits(piled) != 0) {
    const LaneVector kick = {scattered(slots, 0xc13fa9a9), scattered(slots, 0x91e10da5)};
    push = select(piled, push + kick * (pack.own.radius * splat(pile_kick)), push);
  }
  const Lanes most = pack.own.radius * splat(unit_safe_step);
  const Lanes shove = length(push);
  const Mask shoved = keep(pack.own.is_tired(), pack.own.radius * splat(min_tired_push)) < shove;
  return push * keep(shoved, most / max(shove, most));
}

SUREFOOT_INLINE LaneVector move_of(const Pack& pack, const std::uint32_t* slots) {
  const Own& own = pack.own;
  Lanes shortest = own.step_length * splat(min_step);
  if (pack.waits) {
    const Lanes share = select(own.is_settled(), splat(min_settled_step), splat(min_tired_step));
    const Lanes tired_step = max(length(pack.free_step) * share, shortest + shortest);
    shortest = select(own.is_tired() & (own.memory.press <= splat(0)), tired_step, shortest);
  }
  shortest = select(pack.yields, own.radius * splat(min_yield), shortest);
  // Along a wall, the nearest step that fits may lead backward.
  const Mask steps =
      is_longer(pack.step, shortest) & (pack.yields | (splat(0) < dot(pack.step, pack.course)));
  LaneVector move = keep(steps, pack.step);
  if (bits(splat(0) < pack.springs) != 0) {
    const LaneVector push = push_of_springs(pack, slots);
    // A settled unit would step back to where the springs have moved it from.
    const Mask is_moved = unless(own.is_resting() & (splat(0) < dot(push, push)), pack.yields);
    move = keep(none_of(is_moved), move) + push;
  }
  const Lanes least =
      select(own.walks(), own.step_length * splat(min_move), own.radius * splat(min_nudge));
  return keep(is_longer(move, least), move);
}
