// Steering around obstacles. A blocked unit swerves: its next step turns to one side. Its detour
// counts how far it has tried to walk while blocked. As that grows, the unit tries the other side,
// then waits, and at last stops leaning on others.

// A unit swerves fully within about this many radii of walking.
constexpr float swerve_distance = 0.6F;
// It copies this fraction of the swerve of a unit ahead, so that a whole stream moves over.
constexpr float following_fraction = 0.95F;
// It passes oncoming units on the right. It passes others on the right too, unless they are further
// to its right than this sine.
constexpr float keep_right = 0.3F;

// The detour, in radii, at which it tries the other side, stops swerving, and stops leaning when
// wedged. The count stops at the last value.
constexpr float detour_until_turning = 40;
constexpr float detour_until_waiting = 120;
constexpr float detour_until_resting = 180;
constexpr float longest_detour = 185;
// Each radius of progress takes this many radii off the detour.
constexpr float detour_relief = 1.5F;
// The detour grows this much faster where units converge, since the obstacle there is probably
// their goal; and at the side of a crowd.
constexpr float converging_rate = 8;
constexpr float flank_rate = 6;

// It steps out of a queue if it makes less than this fraction of its speed, a unit is ahead within
// this cosine, and on one side no unit is beyond this sine.
constexpr float held_up_fraction = 0.25F;
constexpr float flank_cosine = 0.4F;
constexpr float open_flank = 0.6F;
// A unit that is stopped with nobody ahead within this cosine is wedged between its neighbours,
// like the keystone of an arch.
constexpr float open_front = 0.62F;

// As in `UnitArrays`.
struct Detour {
  Lanes swerve, length;
};

// For a unit with no obstacle to go around: the `stepping_out` or `wedged` mark, or else its fading
// swerve.
Lanes swerve_in_a_jam(const Pack& pack, Lanes last, Lanes eased, Lanes length) {
  const Lanes zero = splat(0);
  const Lanes pace = dot(pack.step, pack.heading);
  const Lanes look = pack.radius * splat(unit_look_ahead);
  const Mask is_wedged = (is_marked(last, wedged) | (pace < pack.step_length * splat(min_step))) &
                         (zero < pack.jam) & (pack.jam < look * splat(open_front)) &
                         (length < splat(detour_until_resting));
  // Without stepping out, a crowd would heap up like sand.
  const Mask stepping = is_marked(last, stepping_out);
  const Mask to_left = select(stepping, last, pack.left - pack.right) < zero;
  const Mask steps_out = (stepping | (pace < pack.step_length * splat(held_up_fraction))) &
                         (look * splat(flank_cosine) < pack.jam) & (pack.claim <= zero) &
                         (select(to_left, pack.left, pack.right) < splat(open_flank)) &
                         (length < splat(detour_until_waiting));
  return select(steps_out, select(to_left, splat(-stepping_out), splat(stepping_out)),
                select(is_wedged, splat(wedged), eased));
}

Detour next_detour(const Pack& pack, const LaneVector& move, const Detour& last) {
  const Lanes zero = splat(0);
  const Lanes walked = pack.step_length / pack.radius;
  const Lanes own = min(pack.obstacle / (pack.radius * splat(unit_look_ahead / 2)), splat(1));
  // Around a goal, copying the swerve would set the whole crowd rotating.
  const Lanes followed = keep(pack.converging <= zero, pack.followed * splat(following_fraction));
  const Lanes need = max(own, magnitude(followed));

  const Mask converges = (zero < pack.converging) & (pack.oncoming <= zero);
  const Lanes rate =
      select(splat(no_swerve) < need, select(converges, splat(converging_rate), splat(1)),
             select(is_marked(last.swerve, stepping_out), splat(flank_rate),
                    keep(is_marked(last.swerve, wedged), splat(1))));
  const Lanes gained = dot(move, pack.heading) / pack.radius;
  const Lanes length = clamp(last.length + walked * rate - gained * splat(detour_relief), zero,
                             splat(longest_detour));

  const Mask turns_back = (last.length < splat(detour_until_turning)) &
                          (splat(detour_until_turning) <= length) & (pack.oncoming < pack.obstacle);
  const Mask yields = splat(opposed_swerve) < pack.against;
  const Lanes kept = select(turns_back | yields, zero - last.swerve, last.swerve);
  const Lanes fresh = pack.obstacle * splat(keep_right) + pack.oncoming - pack.side;
  const Lanes side = select(own < magnitude(followed), followed,
                            select(magnitude(kept) < splat(no_swerve), fresh, kept));
  const Lanes target =
      keep(length < splat(detour_until_waiting), select(side < zero, zero - need, need));
  const Lanes eased = kept + (target - kept) * min(walked * splat(1 / swerve_distance), splat(1));
  const Lanes swerve = select(max(need, magnitude(eased)) < splat(no_swerve),
                              swerve_in_a_jam(pack, last.swerve, eased, length), eased);
  // A fading swerve is cut to zero before it becomes denormal.
  const Mask walking = zero < walked;
  return {keep(walking & (splat(no_swerve / 1000) < magnitude(swerve)), swerve),
          keep(walking, length)};
}

// Each radius of progress takes this many radii off a unit's stall. With more, units that fill the
// gaps behind a pusher would recover enough to push in turn, and a crowd around a goal would never
// rest.
constexpr float stall_relief = 12;
// Waiting raises the stall up to the first value. Being pushed back raises it further, so that a
// unit which only regains its place stays tired.
constexpr float longest_wait = 50;
constexpr float longest_stall = 150;
// Each radius gained takes this many off what is left of a squeeze.
constexpr float squeeze_relief = 3;

Lanes next_stall(const Pack& pack, const LaneVector& move) {
  const Lanes zero = splat(0);
  const Lanes walked = pack.step_length / pack.radius;
  const LaneVector made = move + pack.wall * min(zero - dot(move, pack.wall), zero);
  const Lanes gained = dot(made, pack.heading) / pack.radius;
  const Lanes walking = clamp(
      pack.stall + keep(pack.stall < splat(longest_wait), walked) - gained * splat(stall_relief),
      zero, splat(longest_stall));
  const Lanes squeezing =
      min(pack.stall + walked + max(gained, zero) * splat(squeeze_relief), zero);
  return keep(zero < walked, select(pack.stall < zero, squeezing, walking));
}
