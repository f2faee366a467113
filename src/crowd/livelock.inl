// The last resort against deadlock and livelock, which does not depend on the shape of the jam.
//
// A unit's delay grows while it contends in vain, and as it is pushed back. Gaining ground takes
// off less than losing it adds, so the delay also grows in a jam that only moves back and forth.
// Past `delay_until_slipping`, the unit treats those that it contends with as smaller and smaller,
// until it slips past them.

// For each radius of delay past that, it may come closer by this fraction of the two radii.
constexpr float shrink_rate = 0.01F;
constexpr float longest_delay = 400;
// What each radius of progress takes off the delay.
constexpr float delay_relief = 0.5F;
// Time in which it only faces an oncoming unit counts by this much. It is little, so that one side
// waits for a long stream at the mouth of a corridor.
constexpr float facing_delay = 0.3F;

// It does not slip past the queue ahead, or units that stand, have settled or have a higher
// priority; nor at all once it has settled itself.
SUREFOOT_INLINE void shrink(Neighbour& other, Lanes precedence, const Pack& pack) {
  const Lanes zero = splat(0);
  const Mask contends = (precedence < zero) | (other.alignment < splat(same_way_cosine));
  const Lanes next_priority = floor_to(pack.rank, rank_per_priority) + splat(rank_per_priority);
  const Mask shrinks =
      unless(contends & (flags_of(other) < splat(settled_flag)) & (other.rank < next_priority),
             other.stands | pack.own.is_settled());
  const Lanes excess = max(pack.own.memory.delay - splat(delay_until_slipping), zero);
  other.gap =
      other.gap + keep(shrinks, excess * splat(shrink_rate) * (pack.own.radius + other.radius));
}

SUREFOOT_INLINE Lanes next_delay(const Pack& pack, const Outcome& done) {
  const Lanes zero = splat(0);
  const Own& own = pack.own;
  Lanes delay = own.memory.delay - select(pack.yields & (done.gain < zero), done.gain,
                                          done.gain * splat(delay_relief));
  if (pack.waits) {
    const Mask contends = (pack.presses & (zero < own.memory.press)) |
                          (own.has_given_up() & (pack.blocker < splat(open_front)));
    const Lanes share = select(contends, splat(1), keep(pack.is_opposed, splat(facing_delay)));
    delay = delay + keep(unless(own.is_tired(), own.is_settled()), share * done.walked);
  }
  return keep(own.walks(), clamp(delay, zero, splat(longest_delay)));
}
