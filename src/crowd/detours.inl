// Detours round units that stand and cannot be pushed, as in the Pledge algorithm: a unit turns to
// one side while they block it, and back while it is free, until its swerve is zero again. That
// follows the outline of a cup, out of it and round. Angles and rates are as in steering.inl.

// Such a unit within this cosine of its course starts a detour. If it is tired, any ahead does.
constexpr float obstacle_cosine = 0.2F;
constexpr float detour_rate = 2.5F;
constexpr float detour_return = 0.5F;
constexpr float widest_detour = 2.9F;
// A detour changes sides if it leads into a wall within this cosine, or meets a unit of higher rank
// that goes round the other way. So a whole crowd learns of a dead end.
constexpr float dead_end_cosine = 0.6F;
// Only from this swerve on can another overrule it, or it would change sides in every substep.
constexpr float min_detour = 0.25F;
// Until its delay is back down to this, a new detour goes to the same side as the last. Otherwise a
// unit that has rounded the lip of a cup could turn back into it.
constexpr float least_setback = 5;
// The effort of each radius of a detour, and what waiting at the head of its queue adds. Beside
// larger units it counts in their radii.
constexpr float detour_effort = 0.2F;
constexpr float waiting_effort = 0.4F;
// The effort of a dead end, and of a quarter turn of the heading. A heading that keeps turning
// means that the obstacle surrounds the goal.
constexpr float dead_end_effort = 14;
constexpr float circling_effort = 55;

SUREFOOT_INLINE void note_on_detour(const Neighbour& other, Pack& pack) {
  const Lanes zero = splat(0);
  pack.is_overruled =
      pack.is_overruled |
      ((pack.rank < other.rank) & (other.rank < pack.rank + splat(rank_per_class / 2)) &
       (zero < other.ahead) & (other.alignment < splat(-oncoming_cosine)));
  pack.largest = max(pack.largest, keep(other.near & other.stands, other.radius));
  pack.meets_given_up =
      pack.meets_given_up | (other.near & (equal(flags_of(other), splat(given_up_flag)) |
                                           (score_of(other) < splat(best_settled_score))));
}

SUREFOOT_INLINE void detour(const Pack& pack, const Outcome& done, Lanes side, Lanes blocked,
                            Memory& next) {
  const Lanes zero = splat(0);
  const Own& own = pack.own;
  const Lanes last = own.memory.swerve, moved = max(done.advance, zero);
  // In a notch, even a unit that it only grazes must turn it further.
  const Lanes hindrance = keep(zero < pack.obstacle, max(pack.obstacle, splat(obstacle_cosine)));
  const Lanes turn = max(with_sign_of(side, last), zero) +
                     blocked * hindrance * done.walked * splat(detour_rate) -
                     moved * splat(detour_return);
  const Mask dead_end = (splat(dead_end_cosine) < dot(pack.course, own.wall)) &
                        (zero < cross(own.heading, own.wall) * last);
  const Lanes swerve =
      select(dead_end | (pack.is_overruled & (splat(min_detour) < magnitude(last))),
             zero - done.walked, clamp(turn, zero, splat(widest_detour)));
  next.swerve = select(next.detours, with_sign_of(side, swerve), next.swerve);
  next.hand = select(next.detours & (zero < magnitude(next.swerve)),
                     with_sign_of(next.swerve, splat(1)), next.hand);

  const Lanes circled = keep(own.memory.detours, with_sign_of(side, done.turn));
  const Lanes time = done.walked * splat(detour_effort) +
                     max(done.walked - moved, zero) *
                         keep(pack.leader < splat(same_way_cosine), splat(waiting_effort));
  const Lanes effort = next.effort + time * own.radius / max(own.radius, pack.largest) +
                       keep(dead_end, splat(dead_end_effort)) -
                       circled * splat(circling_effort * 4 / headings);
  // Otherwise every unit of a siege would try in turn.
  const Lanes shared = select(pack.meets_given_up, splat(effort_until_giving_up), effort);
  next.effort = select(next.detours, shared, next.effort);
}
