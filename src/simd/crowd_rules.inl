// What a unit does about its neighbours, for eight units at a time.
//
// Pushing apart alone lets the pressure of a siege add up toward its middle. So a unit takes only
// as much of its step as fits between its neighbours, and springs mend what overlap there is. A few
// have the right of way and may lean into another, which is all the pushing that there is. Nothing
// has momentum, so a crowd that cannot move stands still.

// The share of the gap to a neighbour that one step may use up. The neighbour has the rest.
constexpr float gap_share = unit_safe_step / unit_look_ahead;
// The share of an overlap that a unit mends in one step.
constexpr float spring = 0.4F;
// With more springs on it than this, a unit would overshoot, so they are scaled down.
constexpr float stable_springs = 3;
// How far a unit leans into one that must give way, as a share of their two radii.
constexpr float lean_depth = 0.05F;
// One with a claim leads one without, unless that is walking away from it by more than this
// cosine.
constexpr float leaving_cosine = 0.25F;
// How far one from behind may be in it before it is pushed on. So a push that goes back through a
// queue meets no resistance, and an arch across a gate falls.
constexpr float back_depth = 0.04F;
// One that is leant on by a higher rank also steps aside, by this share of its step back.
constexpr float sidestep = 0.7F;
// Of two abreast, the one on a fixed side leads: this is the tangent of the angle that decides.
constexpr float abreast_bias = 0.05F;
// Of two that meet head on, the one that goes more along this direction leans. Few go across it.
constexpr float first_course[2] = {0.8F, 0.6F};
// Units whose headings have a cosine below the first are oncoming, and above the second in file.
constexpr float oncoming_cosine = -0.5F;
constexpr float in_file_cosine = 0.9F;

// So that rest is exact, a unit makes no step below the first share of the one that it wants, and
// no move at all below the second; or below the third share of its radius, if it wants none.
constexpr float least_step = 0.04F;
constexpr float least_move = 0.01F;
constexpr float least_nudge = 0.001F;
// A unit with this much overlap in all, in its radii, may be in a pile with no way out that is
// better than another. It gets a kick of this size in a direction of its own.
constexpr float pile_depth = 1;
constexpr float pile_kick = 0.02F;

// A full swerve has this much of a step back in it, which frees a unit from a notch.
constexpr float swerve_back = 0.2F;
// Below the first swerve a unit has chosen no side. Above the second it leans on those behind it.
constexpr float no_swerve = 0.02F;
constexpr float pressing_swerve = 0.1F;
// Stepping out and being wedged are kept as these swerves, too small for others to follow.
constexpr float stepping_out = no_swerve / 2;
constexpr float wedged = no_swerve / 4;
// The swerve that stepping out stands for.
constexpr float flank_swerve = 0.8F;
// A unit follows the swerve of one that is ahead within this cosine.
constexpr float ahead_cosine = 0.5F;

// Eight units, one in each lane.
struct Pack {
  std::uint32_t first;
  Lanes radius, rank;
  LaneVector wanted;
  LaneVector heading;  // Of `wanted`: unit or zero.
  Lanes stride;        // The length of the step that it wants.
  Lanes speed;
  Lanes claim;      // See `claim_of`.
  Lanes lean_back;  // How far it leans into equals that it leads.
  LaneVector step;  // What is left of its step, after swerving and the neighbours met so far.

  // Sums over those neighbours.
  LaneVector push = {splat(0), splat(0)};
  Lanes springs = splat(0), depth = splat(0);
  Lanes obstacle = splat(0);  // How squarely those that it must go round are in its way.
  Lanes oncoming = splat(0);  // The part of that which is walking toward it.
  Lanes side = splat(0);      // Positive if they are to its right.
  Lanes jam = splat(0);       // How squarely the one most in its way is, whoever that is.
  Lanes right = splat(0), left = splat(0);  // The greatest sines toward those on each side.
  Lanes followed = splat(0);                // The greatest swerve among those ahead.
  Lanes crossing = splat(0);  // Above zero if one converges on it, as all do round a goal.
};

Mask is_marked(Lanes swerve, float mark) {
  return magnitude(magnitude(swerve) - splat(mark)) <= splat(0);
}

// 1 for a unit that may be holding an arch up, at its foot or its crown; otherwise 0. If all leant
// on each other, a siege would churn for ever.
Lanes claim_of(Lanes wall_x, Lanes swerve) {
  return keep((splat(0) < magnitude(wall_x)) | is_marked(swerve, wedged), splat(1));
}

Pack start_pack(const UnitArrays& units, std::uint32_t first, float dt) {
  std::uint32_t places[lane_count];
  for (int lane = 0; lane < lane_count; ++lane) places[lane] = first + lane;
  const FourLanes traits = gather_four(&units.traits->radius, places);
  const Mask free = traits.row[1] < splat(rank_of_holding);
  const LaneVector wanted = {keep(free, traits.row[2]), keep(free, traits.row[3])};
  const Lanes speed = length(wanted);
  const Lanes stride = speed * splat(dt);
  const LaneVector heading = wanted * (splat(1) / max(speed, splat(tiny_length)));

  const Lanes swerve = load(units.swerve + first);
  const Lanes aside =
      select(is_marked(swerve, stepping_out), swerve * splat(flank_swerve / stepping_out), swerve);
  const Lanes ahead = splat(1) - magnitude(aside) * splat(1 + swerve_back);
  const LaneVector step =
      (heading * ahead + perpendicular(heading) * aside) * (stride / length({ahead, aside}));
  const Lanes claim = claim_of(load(units.wall_x + first), swerve);
  const Mask leans = (splat(0) < claim) | (splat(pressing_swerve) < magnitude(swerve));
  return {.first = first,
          .radius = traits.row[0],
          .rank = traits.row[1],
          .wanted = wanted,
          .heading = heading,
          .stride = stride,
          .speed = speed,
          .claim = claim,
          .lean_back = keep(leans, splat(lean_depth)),
          .step = step};
}

// One neighbour of each unit of a pack.
struct Sighting {
  std::uint32_t places[lane_count];
  Lanes distance;
  LaneVector direction;
};

SUREFOOT_FLAT void measure(const UnitArrays& units, const Pack& pack, Sighting& other) {
  const LaneVector to = {gather_offsets(units.x, other.places, units.x + pack.first),
                         gather_offsets(units.y, other.places, units.y + pack.first)};
  other.distance = length(to);
  other.direction = to * (splat(1) / max(other.distance, splat(tiny_length)));
}

// Adds to the pack's sums the neighbour of each of the `listed` lanes.
SUREFOOT_FLAT MoveLimit meet(const UnitArrays& units, const Sighting& other, Mask listed,
                             Pack& pack) {
  const auto& places = other.places;
  const Lanes zero = splat(0);
  const FourLanes traits = gather_four(&units.traits->radius, places);
  const Mask free = traits.row[1] < splat(rank_of_holding);
  const LaneVector wanted = {keep(free, traits.row[2]), keep(free, traits.row[3])};
  const Lanes radii = pack.radius + traits.row[0];
  const Lanes look = pack.radius * splat(unit_look_ahead);
  const Lanes gap = other.distance - radii;
  const Mask near = listed & (gap < look);
  const LaneVector normal = keep(near, other.direction);

  const Lanes above = traits.row[1] - pack.rank;
  const Mask outranked = zero < above;
  const Mask equal = magnitude(above) <= zero;
  const Lanes along = dot(wanted, pack.heading);
  const Lanes alignment = along * magnitude(along);
  const Lanes speed_squared = dot(wanted, wanted);
  const Mask oncoming =
      equal & (alignment < speed_squared * splat(-oncoming_cosine * oncoming_cosine));
  // Which of two leads follows from their common course, or from just one's if the other has a
  // claim.
  const Lanes parting = dot(normal, wanted);
  const Lanes closing = dot(normal, pack.wanted);
  const Lanes their_swerve = gather(units.swerve, places);
  const Lanes edge = pack.claim - claim_of(gather(units.wall_x, places), their_swerve);
  const Lanes behind =
      parting + closing - cross(normal, pack.wanted + wanted) * splat(abreast_bias);
  const Lanes leaving = pack.speed * splat(leaving_cosine);
  const Lanes claimed = select(zero < edge, min(behind, parting - leaving),
                               select(edge < zero, max(behind, closing + leaving), behind));
  const LaneVector first = {splat(first_course[0]), splat(first_course[1])};
  const Mask leads =
      equal & (select(oncoming, dot(wanted, first) - dot(pack.wanted, first), claimed) < zero);
  const Lanes lean =
      select((above < zero) | (leads & oncoming), splat(lean_depth), keep(leads, pack.lean_back));
  const Lanes room = gap + radii * lean;

  const Lanes give = max(room, gap + radii * keep(leads, splat(back_depth)));
  const Mask pressed = near & (give < zero) & (splat(-rank_of_holding / 2) < above);
  const Lanes overlap = keep(pressed, give);
  const Lanes aside = keep(outranked & (parting < zero),
                           select(cross(normal, wanted) < zero, splat(-sidestep), splat(sidestep)));
  pack.push = pack.push + (normal + perpendicular(normal) * aside) * overlap;
  pack.springs = pack.springs + keep(pressed, splat(1));
  pack.depth = pack.depth - overlap;

  const Lanes ahead = dot(normal, pack.heading);
  const Lanes rightward = cross(pack.heading, normal);
  const Lanes jam = max(ahead, zero) * min(look - gap, look);
  const Lanes in_the_way = keep(oncoming | outranked, jam);
  pack.jam = max(pack.jam, jam);
  pack.right = max(pack.right, rightward);
  pack.left = max(pack.left, zero - rightward);
  pack.obstacle = pack.obstacle + in_the_way;
  pack.oncoming = pack.oncoming + keep(oncoming, in_the_way);
  pack.side = pack.side + in_the_way * rightward;
  const Lanes swerve = keep((zero < along) & (splat(ahead_cosine) < ahead), their_swerve);
  pack.followed = select(magnitude(pack.followed) < magnitude(swerve), swerve, pack.followed);
  const Mask converges =
      near & (alignment < speed_squared * splat(in_file_cosine * in_file_cosine));
  pack.crossing = max(pack.crossing, keep(converges, along));
  return {normal, max(room, zero) * splat(gap_share)};
}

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
  const Lanes stride = min(pack.stride, most);
  const LaneVector move = keep(stride * splat(least_step) < length(pack.step), pack.step) +
                          push * (most / max(length(push), most));
  const Lanes least =
      select(splat(0) < stride, stride * splat(least_move), pack.radius * splat(least_nudge));
  return keep(least < length(move), move);
}
