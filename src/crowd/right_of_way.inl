// The right of way. Of any two units exactly one has it, and both agree on which:
// 1. The one of higher priority. One that holds is above all others.
// 2. The much larger one.
// 3. One on its goal or on a detour, then one that walks, then an idle one.
// 4. Of two that go the same way, the one ahead.
// 5. The one that has stalled less; see progress.inl. A unit that wins therefore gains ground and
//    goes on winning, with the whole stream behind it, until the other side is out of the way.

// A rank is an integer: a priority, a class (idle, walking, detouring) and a score.
constexpr float rank_per_class = 8192;
constexpr float rank_per_priority = 4 * rank_per_class;
constexpr float best_score = 4000;
constexpr float score_per_stall = 8;
constexpr float given_up_penalty = 800;
// Of two on a detour, the one that has searched for longer knows better.
constexpr float score_per_effort = 5;
// Scores are multiples of 4. What is added to that tells the neighbours more.
constexpr float given_up_flag = 1;
constexpr float dodging_flag = 2;
constexpr float settled_flag = 3;
// A tired unit that has settled scores from this up, by 4 for each of its levels.
constexpr float settled_score = 1500;
constexpr float best_settled_score = settled_score + 4 * settled_levels + 4;
// Two units go the same way within this cosine.
constexpr float same_way_cosine = 0.5F;
// Two units are oncoming if their courses are opposite within this cosine.
constexpr float oncoming_cosine = 0.5F;
// Of two that are exactly abreast or head on, the one further along this slanted vector leads.
constexpr float tie_break[2] = {0.0008F, 0.0006F};

// A unit ignores a push that is shorter than this, in its radii.
constexpr float min_retreat = 0.015F;

// The rows of `UnitSignal`.
SUREFOOT_INLINE FourLanes signal_of(const Own& own) {
  const Memory& memory = own.memory;
  const Lanes by_stall = splat(best_score) - memory.stall * splat(score_per_stall) -
                         keep(own.has_given_up(), splat(given_up_penalty)) +
                         keep(memory.detours, memory.effort * splat(score_per_effort));
  const Lanes by_level = splat(settled_score) - memory.press * splat(4 * settled_levels);
  const Lanes score = to_multiple(select(own.is_resting(), by_level, by_stall), 4);
  const Lanes flag = select(
      own.is_settled(), splat(settled_flag),
      select(own.has_given_up(), splat(given_up_flag), keep(memory.dodges, splat(dodging_flag))));
  const Lanes walking =
      select(memory.detours | own.is_on_goal(), splat(2 * rank_per_class), splat(rank_per_class)) +
      score + flag;
  const Lanes rank =
      own.priority * splat(rank_per_priority) + select(own.walks(), walking, splat(best_score));
  const Lanes inherited = splat(0) - memory.press;
  const Mask moves = own.walks() | (rank < inherited);
  const LaneVector course = rotated(own.heading, direction_at(memory.swerve));
  return {
      {select(moves, own.radius, splat(0) - own.radius), max(rank, inherited), course.x, course.y}};
}

Lanes score_of(const Neighbour& other) { return other.rank - floor_to(other.rank, rank_per_class); }
Lanes flags_of(const Neighbour& other) { return other.rank - floor_to(other.rank, 4); }

// Whether size decides between two units that differ much in it. A large unit that has failed to
// push through loses that right for a while, so that a jam can also clear from its side.
SUREFOOT_INLINE Mask size_decides(const Neighbour& other, Mask same_way, const Pack& pack) {
  const Lanes own_base = floor_to(pack.rank, rank_per_priority);
  const Lanes rest = select(pack.own.radius < other.radius, other.rank, pack.rank) - own_base;
  const Mask has_failed =
      (splat(rank_per_class + best_settled_score) < rest) &
      (rest < splat(rank_per_class + best_score - stall_after_failing * score_per_stall));
  return unless(equal(own_base, floor_to(other.rank, rank_per_priority)),
                unless(has_failed, same_way));
}

// Above zero if the neighbour has the right of way, and below if the unit has.
SUREFOOT_INLINE Lanes precedence_of(const Neighbour& other, Pack& pack) {
  const Lanes zero = splat(0);
  const Lanes above = other.rank - pack.rank;
  const LaneVector bias = {splat(tie_break[0]), splat(tie_break[1])};
  const Lanes leads = dot(other.normal, (pack.course + other.course) + bias);
  Mask queues =
      (splat(same_way_cosine) < other.alignment) & (magnitude(above) < splat(rank_per_class / 2));
  Lanes precedence = select(queues, leads, above + leads * splat(0.25F));
  const Lanes smaller = min(other.radius, pack.own.radius);
  const Mask differ =
      other.near & (smaller * splat(much_larger) <= max(other.radius, pack.own.radius));
  if (bits(differ) != 0) {
    const Mask by_size = differ & size_decides(other, queues, pack);
    precedence = select(by_size, other.radius - pack.own.radius, precedence);
    queues = queues | by_size;
  }
  const Lanes blocks = keep(zero < precedence, other.ahead);
  pack.blocker = max(pack.blocker, blocks);
  if (pack.waits || pack.detours) {
    // One that it backs away from leads it, wherever that is.
    const Mask pressed_back =
        other.near & (zero < precedence) & (other.gap < pack.own.radius * splat(-min_retreat));
    pack.leader = max(pack.leader, keep(queues, select(pressed_back, splat(1), blocks)));
  }
  if (bits(other.stands) != 0) {
    // A unit that has pushed in vain for long tries to go round idle ones too.
    const Mask goes_round = splat(effort_until_giving_up / 2) < pack.own.memory.effort;
    pack.obstacle = max(pack.obstacle, keep(other.stands, select(goes_round, other.ahead, blocks)));
  }
  return precedence;
}
