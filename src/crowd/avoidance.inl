// Local avoidance, for eight units at a time.
//
// If units only pushed each other apart, the pressure in a crowd around a goal would add up toward
// its middle. So each neighbour becomes a half plane that limits the unit's step to its share of
// the gap, and the unit takes the nearest step that fits all half planes. Springs remove what
// overlap there is.
//
// A unit with the right of way may lean into another: it may overlap it slightly, so that the
// other's spring moves it aside. That is the only way to push. Nothing has momentum, so a crowd
// that cannot move stands still, without jitter.
//
// The right of way goes to the higher rank. Of two equals, the one that leads (is ahead on their
// common course) has it.

// The fraction of the gap to a neighbour that one step may use up. The neighbour has the rest.
constexpr float gap_fraction = unit_safe_step / unit_look_ahead;
// A unit with a claim leads one without, unless the other is walking away from it by more than this
// cosine.
constexpr float leaving_cosine = 0.25F;
// How far a unit from behind may overlap the leader before the leader is pushed on, as a fraction
// of their two radii. So a push backward through a queue meets no resistance, and an arch across a
// gate collapses.
constexpr float back_depth = 0.04F;
// A unit that a higher rank leans on also steps aside, by this fraction of its step back.
constexpr float sidestep = 0.7F;
// Breaks the tie between two units side by side: the one on a fixed side leads. This is the tangent
// of the bias angle.
constexpr float abreast_bias = 0.05F;
// Breaks the tie between two units that meet head on: the one that goes more along this direction
// leans. It is slanted, since few units walk exactly across it.
constexpr float first_course[2] = {0.8F, 0.6F};
// Units whose headings have a cosine below the first are oncoming, and above the second in file.
constexpr float oncoming_cosine = -0.5F;
constexpr float in_file_cosine = 0.9F;

// Two units that swerve into each other by more than this both reverse, so a crowd parts in the
// middle.
constexpr float opposed_swerve = 0.2F;
// A unit follows the swerve of one that is ahead within this cosine.
constexpr float ahead_cosine = 0.5F;

// One neighbour of each unit of a pack.
struct NeighbourOffset {
  Lanes distance;
  LaneVector direction;
};

using LaneIndices = std::uint32_t[lane_count];

SUREFOOT_INLINE NeighbourOffset offset_to(const UnitArrays& units, const Pack& pack,
                                          const LaneIndices& indices) {
  const auto [x, y] =
      gather_offsets(units.points, indices, units.points + 2 * std::size_t{pack.first});
  const Lanes distance = length({x, y});
  return {distance, LaneVector{x, y} * (splat(1) / max(distance, splat(tiny_length)))};
}

// One neighbour of each unit of a pack, relative to that unit.
struct Neighbour {
  Mask near;
  LaneVector normal;  // Toward it, or zero if it is not near.
  Lanes gap, radii;
  LaneVector wanted;
  Lanes packed_rank;       // The neighbour's, less the unit's own.
  Lanes along;             // Its wanted speed along the unit's heading.
  Lanes parting;           // The same along `normal`.
  Lanes behind;            // Below zero if the unit leads on their common course.
  Mask opposed;            // The neighbour's heading is against the unit's.
  Lanes ahead, rightward;  // The cosine and the sine toward it, from the unit's heading.
  // How directly ahead and how close the neighbour is: from 0 to the look-ahead distance.
  Lanes jam;
};

// Adds the springs on those that are `movable`. Returns their overlaps, which are negative.
SUREFOOT_INLINE Lanes add_spring(const Neighbour& other, Mask movable, Mask leads, Lanes room,
                                 Pack& pack) {
  const Lanes give = max(room, other.gap + other.radii * keep(leads, splat(back_depth)));
  const Mask pressed = movable & (give < splat(0));
  const Lanes overlap = keep(pressed, give);
  pack.push = pack.push + other.normal * overlap;
  pack.springs = pack.springs + keep(pressed, splat(1));
  pack.depth = pack.depth - overlap;
  return overlap;
}

// `Neighbour::behind`, adjusted for claims. The unit with the higher claim also leads unless the
// other is walking away from it. `edge` is the unit's claim less its neighbour's.
SUREFOOT_INLINE Lanes behind_with_claims(const Neighbour& other, Lanes edge, const Pack& pack) {
  const Lanes leaving = pack.speed * splat(leaving_cosine);
  const Lanes closing = dot(other.normal, pack.wanted);
  return select(splat(0) < edge, min(other.behind, other.parting - leaving),
                select(edge < splat(0), max(other.behind, closing + leaving), other.behind));
}

// Adds to the sums that decide the unit's swerve; see detours.inl.
SUREFOOT_INLINE void note_obstacle(const Neighbour& other, Mask oncoming, Mask outranked,
                                   Lanes swerve, Pack& pack) {
  const Lanes in_the_way = keep(oncoming | outranked, other.jam);
  pack.obstacle = pack.obstacle + in_the_way;
  pack.oncoming = pack.oncoming + keep(oncoming, in_the_way);
  pack.side = pack.side + in_the_way * other.rightward;
  const Lanes same_way_swerve = keep(splat(0) < other.along, swerve);
  const Lanes leader = keep(splat(ahead_cosine) < other.ahead, same_way_swerve);
  pack.followed = select(magnitude(pack.followed) < magnitude(leader), leader, pack.followed);
  pack.against = max(pack.against, keep(same_way_swerve * other.rightward < splat(-opposed_swerve),
                                        other.rightward * pack.swerve));
}

// The general case. Returns how far the unit may move toward the neighbour.
SUREFOOT_INLINE Lanes avoid_any_rank(const Neighbour& other, Pack& pack) {
  const Lanes zero = splat(0);
  const Lanes whole = to_multiple(other.packed_rank, 1);
  const Lanes above = to_multiple(whole, rank_of_walking);
  const Lanes edge = above - whole;
  const Mask outranked = zero < above;
  const Mask outranks = above < zero;
  const Mask equal = magnitude(above) <= zero;
  const Mask oncoming = equal & other.opposed;
  const LaneVector first = {splat(first_course[0]), splat(first_course[1])};
  const Lanes behind = select(oncoming, dot(other.wanted, first) - dot(pack.wanted, first),
                              behind_with_claims(other, edge, pack));
  const Mask leads = equal & (behind < zero);
  const Lanes lean =
      select(outranks | (leads & oncoming), splat(lean_depth), keep(leads, pack.lean_back));
  const Lanes squeeze_lean = keep(outranks | leads | (equal & (zero < edge)), pack.squeeze_lean);
  const Lanes room = other.gap + other.radii * max(lean, squeeze_lean);

  const Lanes overlap =
      add_spring(other, other.near & (splat(-rank_of_holding / 2) < above), leads, room, pack);
  const Lanes aside =
      select(cross(other.normal, other.wanted) < zero, splat(-sidestep), splat(sidestep));
  pack.push = pack.push + perpendicular(other.normal) *
                              keep(outranked & (other.parting < zero), aside * overlap);
  note_obstacle(other, oncoming, outranked,
                (other.packed_rank - whole) * splat(1 / rank_per_swerve), pack);
  return room;
}

// The fast path for the usual case: the same packed rank, and not oncoming. It gives the same
// result.
SUREFOOT_INLINE Lanes avoid_equal(const Neighbour& other, Pack& pack) {
  const Mask leads = other.behind < splat(0);
  const Lanes room = other.gap + other.radii * keep(leads, max(pack.lean_back, pack.squeeze_lean));
  add_spring(other, other.near, leads, room, pack);
  return room;
}

// Adds to the pack's sums the neighbour of each of the `listed` lanes.
SUREFOOT_INLINE HalfPlane avoid(const UnitArrays& units, const LaneIndices& indices,
                                const NeighbourOffset& seen, Mask listed, Pack& pack) {
  const Lanes zero = splat(0);
  const FourLanes traits = gather_four(&units.traits->radius, indices);
  const LaneVector wanted = wanted_in(traits);
  const Lanes radii = pack.radius + traits.row[0];
  const Lanes look = pack.radius * splat(unit_look_ahead);
  const Lanes gap = seen.distance - radii;
  const Mask near = listed & (gap < look);
  const LaneVector normal = keep(near, seen.direction);
  const Lanes along = dot(wanted, pack.heading);
  const Lanes alignment = along * magnitude(along);
  const Lanes speed_squared = dot(wanted, wanted);
  const LaneVector course = pack.wanted + wanted;
  const Lanes ahead = dot(normal, pack.heading);
  const Neighbour other = {
      .near = near,
      .normal = normal,
      .gap = gap,
      .radii = radii,
      .wanted = wanted,
      .packed_rank = traits.row[1] - pack.packed_rank,
      .along = along,
      .parting = dot(normal, wanted),
      .behind = dot(normal, course) - cross(normal, course) * splat(abreast_bias),
      .opposed = alignment < speed_squared * splat(-oncoming_cosine * oncoming_cosine),
      .ahead = ahead,
      .rightward = cross(pack.heading, normal),
      .jam = max(ahead, zero) * min(look - gap, look)};

  pack.jam = max(pack.jam, other.jam);
  pack.right = max(pack.right, other.rightward);
  pack.left = max(pack.left, zero - other.rightward);
  const Mask converges =
      near & (alignment < speed_squared * splat(in_file_cosine * in_file_cosine));
  pack.converging = max(pack.converging, keep(converges, along));
  const bool all_equals = bits(near & (other.opposed | (zero < magnitude(other.packed_rank)))) == 0;
  const Lanes room = all_equals ? avoid_equal(other, pack) : avoid_any_rank(other, pack);
  return {normal, keep(near, max(room, zero) * splat(gap_fraction))};
}
