// The unit with the right of way leans into the other, which backs off. A unit that backs off
// inherits its pusher's rank, less a little, and so clears the way in turn. This is priority
// inheritance, as in PIBT (Okumura and others, 2019). In a crowd around a goal the units nearer the
// goal have the right of way, so none is pushed from behind, and the crowd settles from the middle.

// More than a pusher's own rank falls in a substep.
constexpr float inheritance_loss = 8;
// An idle unit loses this, so that idle ones do not hand a push back and forth for long.
constexpr float idle_loss = 64;
// A walker that inherits from a higher class loses this and half a class.
constexpr float class_loss = 400;

// A unit gives way at its own speed, or else by up to this many radii in a substep.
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
  // In a resting crowd, it would slip back and forth between two neighbours.
  const Mask is_driven =
      (other.alignment < zero) | (splat(stall_after_failing) < pack.own.memory.stall);
  return keep(pack.is_cornered & pushes & is_driven, splat(corner_slip));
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
  const Lanes idle = min(pack.pusher - splat(idle_loss),
                         floor_to(pack.pusher, rank_per_priority) + splat(2 * best_score));
  return max(select(own.walks(), rank, idle), splat(1));
}

// Replaces the step of a unit that others lean on.
SUREFOOT_INLINE void give_way(Pack& pack) {
  const Own& own = pack.own;
  const Mask yields = is_longer(pack.retreat, own.radius * splat(min_retreat));
  if (bits(yields) == 0) return;
  const Lanes size = length(pack.retreat);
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
