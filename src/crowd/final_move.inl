// The move that a unit makes of what is left of its step and of the pushes on it.

// The share of an overlap that a unit mends in one step.
constexpr float spring = 0.4F;
// With more springs on it than this, a unit would overshoot, so they are scaled down.
constexpr float stable_springs = 3;

// So that rest is exact, a unit makes no step below the first share of the one that it wants, and
// no move at all below the second; or below the third share of its radius, if it wants none.
constexpr float min_step = 0.04F;
constexpr float min_move = 0.01F;
constexpr float min_nudge = 0.001F;
// One that is tired makes no step below the first share of the one that it wants, and heeds no push
// below the second share of its radius.
constexpr float min_tired_step = 0.5F;
constexpr float min_tired_push = 0.015F;
// A unit with this much overlap in all, in its radii, may be in a pile with no way out that is
// better than another. It gets a kick of this size in a direction of its own.
constexpr float pile_depth = 1;
constexpr float pile_kick = 0.02F;

// From -1 to 1, and scattered over the slots.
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
