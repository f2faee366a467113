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
constexpr float min_nudge = 0.001F;
// A tired unit drops a step below the first fraction of the wanted step, and ignores a push below
// the second fraction of its radius.
constexpr float min_tired_step = 0.5F;
constexpr float min_tired_push = 0.015F;
// A unit with this much total overlap, in its radii, may be in a pile where the pushes cancel. A
// kick of this size, in a direction hashed from its slot, breaks the symmetry.
constexpr float pile_depth = 1;
constexpr float pile_kick = 0.02F;

// A hash of each slot, from -1 to 1.
Lanes scattered(const std::uint32_t* slots, std::uint32_t factor) {
  float values[lane_count];
  for (int lane = 0; lane < lane_count; ++lane) {
    values[lane] = static_cast<float>(static_cast<std::int32_t>(slots[lane] * factor >> 8));
  }
  return load(values) * splat(0x1p-23F) - splat(1);
}

LaneVector move_of(const Pack& pack, const std::uint32_t* slots) {
  const Lanes stiffness = splat(spring * stable_springs) / max(pack.springs, splat(stable_springs));
  const Mask piled = pack.radius * splat(pile_depth) < pack.depth;
  LaneVector push = pack.push * stiffness;
  if (bits(piled) != 0) {
    const LaneVector kick = {scattered(slots, 0xc13fa9a9), scattered(slots, 0x91e10da5)};
    push = select(piled, push + kick * (pack.radius * splat(pile_kick)), push);
  }
  const Lanes most = pack.radius * splat(unit_safe_step);
  const Lanes step_length = min(pack.step_length, most);
  const Mask tired = splat(stall_until_tired) <= pack.stall;
  const Lanes shortest =
      select(tired & (pack.lean_back <= splat(0)), splat(min_tired_step), splat(min_step));
  const Lanes shove = length(push);
  const LaneVector move = keep(step_length * shortest < length(pack.step), pack.step) +
                          push * keep(keep(tired, pack.radius * splat(min_tired_push)) < shove,
                                      most / max(shove, most));
  const Lanes least =
      select(splat(0) < step_length, step_length * splat(min_move), pack.radius * splat(min_nudge));
  return keep(least < length(move), move);
}
