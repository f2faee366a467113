// The right of way. Of any two units exactly one has it, and both agree on which:
// 1. The one of higher priority. One that holds is above all others.
// 2. The much larger one.
// 3. One on its goal or on a detour, then one that walks, then an idle one.
// 4. Of two that go the same way, the one ahead.
// 5. The one that has stalled less; see progress.inl. A unit that wins therefore gains ground and
//    goes on winning, with the whole stream behind it, until the other side is out of the way.
//
// The unit with the right of way leans into the other, which backs off. A unit that backs off
// inherits its pusher's rank, less a little, and so clears the way in turn. This is priority
// inheritance, as in PIBT (Okumura and others, 2019). In a crowd around a goal the units nearer the
// goal have the right of way, so none is pushed from behind, and the crowd settles from the middle.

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
constexpr float levels = 256;
constexpr float best_settled_score = settled_score + 4 * levels + 4;
// More than a pusher's own rank falls in a substep.
constexpr float inheritance_loss = 8;
// A walker that inherits from a higher class loses this and half a class.
constexpr float class_loss = 400;

// Two units go the same way within this cosine.
constexpr float same_way_cosine = 0.5F;
// Of two that are exactly abreast or head on, the one further along this slanted vector leads.
constexpr float tie_break[2] = {0.0008F, 0.0006F};

// A unit ignores a push that is shorter than this, in its radii.
constexpr float min_retreat = 0.015F;
// It gives way at its own speed, or else by up to this many radii in a substep.
constexpr float max_retreat = 0.12F;
// It steps aside by this fraction of a push, to its own right if the pusher's path is within the
// second sine of it.
constexpr float sidestep = 1.2F;
constexpr float head_on_sine = 0.45F;
// A push is from the side if its cosine to the unit's course is within this of zero.
constexpr float side_push_cosine = 0.3F;
// A unit that is pushed from the front also backs up against its heading, by this fraction of the
// push. That leads it out the way that it came.

constexpr float backing = 0.45F;

// At a wall it backs up toward those that queue behind it, which in a bend is another way. To get
// out of the corner it may move this much further into its pusher in a substep, in diameters.
constexpr float corner_slip = 0.02F;

// The rows of `UnitSignal`.
SUREFOOT_INLINE FourLanes signal_of(const Own& own) {
  const Memory& memory = own.memory;
  const Lanes by_stall = splat(best_score) - memory.stall * splat(score_per_stall) -
                         keep(own.has_given_up(), splat(given_up_penalty)) +
                         keep(memory.detours, memory.effort * splat(score_per_effort));
  const Lanes by_level = splat(settled_score) - memory.press * splat(4 * levels);
  const Lanes score = to_multiple(select(own.is_settled() & own.is_tired(), by_level, by_stall), 4);
  const Lanes flag = select(
      own.is_settled(), splat(settled_flag),
      select(own.has_given_up(), splat(given_up_flag), keep(memory.dodges, splat(dodging_flag))));
  const Lanes walking = select(memory.detours | unless(own.is_settled(), own.is_tired()),
                               splat(2 * rank_per_class), splat(rank_per_class)) +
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
  // One that it backs away from leads it, wherever that is.
  const Mask pressed_back =
      (zero < precedence) & (other.gap < pack.own.radius * splat(-min_retreat));
  pack.leader = max(pack.leader, keep(queues, select(pressed_back & other.near, splat(1), blocks)));
  // A unit that has pushed in vain for long tries to go round idle ones too.
  const Mask goes_round = splat(effort_until_giving_up / 2) < pack.own.memory.effort;
  pack.obstacle = max(pack.obstacle, keep(other.stands, select(goes_round, other.ahead, blocks)));
  return precedence;
}

// The direction in which a unit gives way to a neighbour: away from it, and out of its path.
SUREFOOT_INLINE LaneVector way_out(const Neighbour& other) {
  const Lanes toward = max(splat(0) - dot(other.course, other.normal), splat(0));
  const Lanes side = cross(other.normal, other.course) - splat(head_on_sine);
  return other.normal * splat(-1) +
         perpendicular(other.course) * with_sign_of(side, toward * splat(sidestep));
}

// For a cornered unit, notes who queues behind it. Returns how far it may slip into the neighbour.
SUREFOOT_INLINE Lanes room_to_back_out(const Neighbour& other, Lanes precedence, Pack& pack) {
  const Lanes zero = splat(0);
  const Mask follows = (precedence < zero) & (splat(-same_way_cosine) < other.alignment) &
                       (dot(other.normal, other.course) < splat(-same_way_cosine));
  pack.rear = pack.rear + keep(pack.is_cornered & follows, other.normal);
  const Mask pushes = unless((zero < precedence) & (other.gap < zero), other.stands);
  return keep(pack.is_cornered & pushes, splat(corner_slip));
}

// The rank that a unit has in the next substep if it gives way in this one. At least 1.
SUREFOOT_INLINE Lanes inherited_rank(const Pack& pack) {
  const Own& own = pack.own;
  const Lanes base = own.priority * splat(rank_per_priority);
  const Lanes own_class = select(own.memory.detours, splat(3), splat(2)) * splat(rank_per_class);
  // One from a higher class must not count as its pusher's equal, or it would lead that.
  const Mask from_above =
      own.walks() & (base + own_class - splat(rank_per_class / 2) < pack.pusher);
  const Lanes rank = pack.pusher - select(from_above, splat(rank_per_class / 2 + class_loss),
                                          splat(inheritance_loss));
  // An idle unit stays below the walkers of its pusher's priority.
  const Lanes idle = min(rank, floor_to(pack.pusher, rank_per_priority) + splat(2 * best_score));
  return max(select(own.walks(), rank, idle), splat(1));
}

// Replaces the step of a unit that others lean on.
SUREFOOT_INLINE void give_way(Pack& pack) {
  const Own& own = pack.own;
  const Lanes size = length(pack.retreat);
  const Mask yields = own.radius * splat(min_retreat) < size;
  if (bits(yields) == 0) return;
  const Lanes side_push = size * splat(side_push_cosine);
  const Mask walks_on =
      unless(splat(0) - side_push < dot(pack.course, pack.retreat), own.is_tired());
  const Lanes behind = length(pack.rear);
  const LaneVector back =
      select(splat(0) < behind, pack.rear * (splat(1) / max(behind, splat(tiny_length))),
             own.heading * splat(-backing));
  const Mask backs_up = dot(own.heading, pack.retreat) < side_push;
  const LaneVector step = pack.retreat + select(walks_on, pack.step, back * keep(backs_up, size));
  const Lanes most = max(own.step_length, own.radius * splat(max_retreat));
  pack.step = select(yields, step * (most / max(length(step), most)), pack.step);
  pack.yields = pack.yields | yields;
  pack.retreat = {splat(0), splat(0)};
}
