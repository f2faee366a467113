// Tells a siege from a jam, so that only a jam is pushed through.
//
// The solver does not know the goals. But a unit can get no further if its heading reverses, or if
// it has given up at a wall or at units that stand. It has then settled, at the highest level. A
// tired unit that waits for a settled one settles too, one level lower. Settled units neither steer
// nor push, so the crowd becomes still.
//
// Levels are renewed in every substep. Once the first cause is gone they count down to nothing.

// A unit waits for those within this cosine of its course, unless their priority is lower.
constexpr float waiting_cosine = 0.5F;
// Two units meet head on within this cosine.
constexpr float head_on_cosine = 0.8F;

// In `headings`. A heading that turns by the first number shows that the unit has crossed its goal.
// From then on the second is enough.
constexpr float reversal = 13.5F;
constexpr float repeated_reversal = 4.5F;
// A unit that is not tired loses this fraction of all levels for each radius that it walks.
constexpr float unsettling_rate = 0.5F;

// A unit that is held on its goal stalls at the first rate, and at the second stall it pushes
// again. The goal may have been only a seam of its flow field.
constexpr float held_rate = 0.05F;
constexpr float held_stall = 20;

// A unit faces a wall within this cosine of its heading.
constexpr float facing_cosine = 0.7F;

Mask faces_wall(const Own& own) { return splat(facing_cosine) < dot(own.heading, own.wall); }

SUREFOOT_INLINE void note_settled(const Neighbour& other, Lanes precedence, Pack& pack) {
  const Lanes zero = splat(0);
  const Mask waits = (splat(waiting_cosine) < other.ahead) &
                     (splat(-oncoming_cosine) < other.alignment) &
                     (splat(dodging_flag) < flags_of(other)) &
                     (pack.rank < other.rank + splat(2 * rank_per_class));
  pack.is_hindered =
      pack.is_hindered | ((precedence < zero) & (zero < dot(other.normal, pack.free_step)));
  pack.is_enclosed =
      pack.is_enclosed | ((zero < other.ahead) & (splat(dodging_flag) < flags_of(other)) &
                          (score_of(other) < splat(best_settled_score)));
  pack.is_opposed =
      pack.is_opposed | ((zero < other.ahead) & (other.alignment < splat(-head_on_cosine)) &
                         (other.rank < pack.rank + splat(rank_per_class / 2)));
  pack.settled_ahead = max(pack.settled_ahead, keep(waits, score_of(other)));
}

Mask crosses_goal(const Own& own, const Outcome& done) {
  const Mask was_there = unless(own.is_settled(), own.is_tired());
  return select(was_there, splat(repeated_reversal), splat(reversal)) < magnitude(done.turn);
}

// Whether a unit has just crossed its goal, and the siege that has settled around it keeps it from
// crossing again. It then keeps its level, or the siege would lose its cause and wake.
SUREFOOT_INLINE Mask is_held_on_goal(const Pack& pack) {
  const Mask is_highest = equal(pack.own.memory.press, splat(1 / levels - 1));
  return pack.is_enclosed & is_highest & (pack.own.memory.stall < splat(held_stall));
}

// Its level in the next substep, as a fraction of `levels`. Zero if it has not settled.
SUREFOOT_INLINE Lanes settled_level(const Pack& pack, const Outcome& done) {
  const Lanes zero = splat(0), step = splat(1 / levels), highest = splat(1) - step;
  const Own& own = pack.own;
  const Lanes last = keep(own.is_settled(), zero - own.memory.press);
  Lanes level = last - done.walked * splat(unsettling_rate);
  if (pack.waits) {
    // One that only a lower unit keeps from sliding along the wall may be at a gate.
    const Mask is_stopped =
        own.has_given_up() & ((zero < pack.obstacle) | unless(faces_wall(own), pack.is_hindered));
    const Lanes ahead =
        (pack.settled_ahead - splat(settled_score + settled_flag)) * splat(0.25F / levels);
    const Lanes waiting = select(is_stopped, highest, max(min(ahead, highest), last) - step);
    level = select(own.is_tired(), waiting, select(is_held_on_goal(pack), last, level));
  }
  return keep(own.walks(), select(crosses_goal(own, done), highest, max(level, zero)));
}
