// Tells a siege from a jam, so that only a jam is pushed through.
//
// The solver does not know the goals. But a siege has a cause, which a jam lacks: a unit that would
// get no further even if all other walkers were gone. There are three kinds:
// - Its heading reverses, so it is on its goal.
// - Walls alone stop it; see wall_pass.cpp.
// - It has given up at units that stand.
// Such a unit has settled, at the highest level. A tired unit that waits for a settled one settles
// too, one level lower, and so does any other that a settled one holds up for long. Settled units
// neither steer nor push, and only one that is making progress can push them. They take only steps
// that nearly fit whole, which cannot lead in a circle. So the crowd becomes still.
//
// Levels are renewed in every substep. Once the cause is gone they count down to nothing.

// A unit waits for those within this cosine of its course, or of its slide along a wall, unless
// their priority is lower.
constexpr float waiting_cosine = 0.5F;
// Two units meet head on within this cosine.
constexpr float head_on_cosine = 0.8F;

// In `headings`. A heading that turns this far shows that the unit has crossed its goal.
constexpr float reversal = 13.5F;
// It loses this fraction of all levels for each radius that it then walks.
constexpr float unsettling_rate = 0.25F;

SUREFOOT_INLINE void note_settled(const Neighbour& other, Pack& pack) {
  const Lanes zero = splat(0);
  const Mask has_settled = (splat(dodging_flag) < flags_of(other)) &
                           (pack.rank < other.rank + splat(2 * rank_per_class));
  const Lanes in_way = max(other.ahead, dot(other.normal, pack.slide));
  const Mask holds_up = has_settled & (zero < in_way);
  const Mask waits = (splat(waiting_cosine) < in_way) & (splat(-oncoming_cosine) < other.alignment);
  pack.meets_siege = pack.meets_siege | holds_up;
  pack.settled_ahead = max(
      pack.settled_ahead,
      keep(holds_up & (waits | pack.own.has_given_up() | pack.own.is_settled()), score_of(other)));
  const Mask is_ahead = zero < other.ahead;
  pack.meets_idle = pack.meets_idle | (is_ahead & (dot(other.course, other.course) <= zero));
  pack.is_opposed = pack.is_opposed | (is_ahead & (other.alignment < splat(-head_on_cosine)) &
                                       (other.rank < pack.rank + splat(rank_per_class / 2)));
}

// Its level in the next substep, as a fraction of `settled_levels`. Zero if it has not settled.
SUREFOOT_INLINE Lanes settled_level(const Pack& pack, const Outcome& done, Mask crosses_goal) {
  const Lanes zero = splat(0), step = splat(1 / settled_levels), highest = splat(1) - step;
  const Own& own = pack.own;
  const Lanes last = keep(own.is_settled(), zero - own.memory.press);
  Lanes level = last - done.walked * splat(unsettling_rate);
  if (pack.waits) {
    const Mask is_stopped = (own.has_given_up() | own.is_settled()) & pack.meets_idle;
    const Lanes ahead =
        (pack.settled_ahead - splat(settled_score + settled_flag)) * splat(0.25F / settled_levels);
    const Lanes waiting = select(is_stopped, highest, max(min(ahead, highest), last) - step);
    level = select(own.is_tired(), waiting, level);
  }
  // One reversal may be only a new order, so it does not shorten the steps; see unit_pack.inl.
  const Lanes on_goal = select(own.is_on_goal(), highest, splat(0.5F));
  return keep(own.walks(), select(crosses_goal, on_goal, max(level, zero)));
}
