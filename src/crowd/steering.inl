// Steering. A unit's course is its heading turned by its swerve. Angles are in quarter turns, and
// rates are for each radius that it walks.

// Among walkers, the rules are those of boids (Reynolds, 1987): a unit turns away from close
// neighbours and walls, and toward the course of those that go its way. A stream therefore keeps
// its width where all headings point at one corner.
constexpr float separation = 0.55F;
constexpr float wall_separation = 2;
constexpr float alignment = 0.3F;
// A neighbour counts by this plus the cosine toward it, so those behind count for little.
constexpr float side_weight = 1;
// A blocked unit turns out at this rate, if on that side no unit is beyond the sine below.
constexpr float overtaking_rate = 0.8F;
constexpr float open_side = 0.8F;
// It turns back by this fraction of its swerve, and by the second rate.
constexpr float return_fraction = 0.1F;
constexpr float return_rate = 0.04F;
constexpr float widest_swerve = 0.8F;

// A unit dodges to the right of an oncoming one, the more the nearer that is. It copies most of the
// dodge of a unit within this cosine ahead, so that a
// whole stream moves over and two lanes form.
constexpr float following_cosine = 0.5F;
constexpr float following_fraction = 0.95F;
constexpr float dodge_gain = 2;
constexpr float dodge_rate = 2;
constexpr float min_dodge = 0.1F;
constexpr float widest_dodge = 1.1F;

// A unit faces a wall within this cosine of its heading.
constexpr float facing_cosine = 0.7F;

// Whether its heading turns against a swerve that could go on for ever: a dodge, or one along a
// wall that it faces. A siege would then circle its goal, and no unit would reach that.
SUREFOOT_INLINE Mask circles_goal(const Own& own, const Outcome& done, Lanes swerve) {
  return (own.memory.dodges | (splat(facing_cosine) < dot(own.heading, own.wall))) &
         (done.turn * swerve < splat(0));
}

SUREFOOT_INLINE void note_side(const Neighbour& other, Pack& pack) {
  const Lanes zero = splat(0);
  const Lanes rightward = cross(pack.course, other.normal);
  const Lanes closeness =
      keep(other.near, splat(1) - other.gap * pack.per_radius * splat(1 / unit_look_ahead));
  const Lanes follow = keep(zero < other.alignment, cross(pack.course, other.course));
  pack.side = pack.side + max(other.ahead + splat(side_weight), zero) * closeness *
                              (follow * splat(alignment) - rightward * splat(separation));
  pack.right = max(pack.right, rightward);
  pack.left = max(pack.left, zero - rightward);

  const Mask dodges = equal(flags_of(other), splat(dodging_flag));
  const Lanes in_front = dot(other.normal, pack.own.heading);
  const Lanes veer = cross(pack.own.heading, other.course);
  const Mask oncoming =
      (other.alignment < splat(-oncoming_cosine)) | (dodges & (veer < splat(-oncoming_cosine)));
  const Lanes followed =
      keep(dodges & (splat(following_cosine) < in_front), veer * splat(following_fraction));
  pack.dodge =
      max(pack.dodge, select(oncoming, in_front * closeness * splat(dodge_gain), followed));
  if (pack.detours) note_on_detour(other, pack);
}

SUREFOOT_INLINE void steer(const Pack& pack, const Outcome& done, Memory& next) {
  const Lanes zero = splat(0);
  const Own& own = pack.own;
  const Lanes last = own.memory.swerve;
  const Lanes full = dot(pack.free_step, pack.free_step);
  const Lanes lost = full - dot(pack.step, pack.free_step);
  const Lanes blocked = min(lost / max(full, splat(tiny_length * tiny_length)), splat(1));
  // A unit that is on its own only slides along a wall.
  const Mask leaves_wall =
      (zero < dot(pack.course, own.wall)) & (zero < magnitude(pack.side) + magnitude(last));
  const Lanes vote =
      pack.side - keep(leaves_wall, cross(pack.course, own.wall) * splat(wall_separation));
  const Lanes side = select(own.memory.detours, last, vote + last);
  const Mask is_open = select(side < zero, pack.left, pack.right) < splat(open_side);
  const Lanes overtakes = with_sign_of(side, keep(is_open, blocked * splat(overtaking_rate)));
  const Lanes turned = last + (vote + overtakes - last * splat(return_fraction)) * done.walked;
  const Lanes turn =
      clamp(magnitude(turned) - done.walked * splat(return_rate), zero, splat(widest_swerve));
  // With a wall on its right it can only go on, and push.
  next.dodges = unless((splat(min_dodge) < pack.dodge) & (cross(own.heading, own.wall) <= zero),
                       own.is_tired());
  const Lanes dodged = last + (min(pack.dodge, splat(1)) * splat(widest_dodge) - last) *
                                  done.walked * splat(dodge_rate);
  next.swerve =
      keep(none_of(own.is_tired()), select(next.dodges, dodged, with_sign_of(turned, turn)));

  const Mask goes_round = (keep(none_of(own.is_tired()), splat(obstacle_cosine)) < pack.obstacle) |
                          (own.memory.detours & (zero < magnitude(last)));
  next.detours = unless(own.walks() & goes_round, own.has_given_up());
  next.hand = keep(splat(least_setback) < own.memory.delay, own.memory.hand);
  if (bits(next.detours) != 0) {
    const Mask resumes =
        unless(zero < magnitude(next.hand), own.memory.detours & (zero < magnitude(last)));
    detour(pack, done, select(resumes, next.hand, side), blocked, next);
  }
}
