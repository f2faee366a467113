// Local avoidance, for eight units at a time.
//
// If units only pushed each other apart, the pressure in a crowd around a goal would add up toward
// its middle. So each neighbour becomes a half plane that limits the unit's step to its share of
// the gap, and the unit takes the nearest step that fits all half planes. Only a unit with the
// right of way goes further, to push; see right_of_way.inl. Nothing has momentum, so a crowd that
// cannot move stands still, without jitter.

// The fraction of the gap to a neighbour that one step may use up. The neighbour has the rest.
constexpr float gap_fraction = unit_safe_step / unit_look_ahead;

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

// Springs begin this much beyond the depth to which units lean.
constexpr float spring_slack = 0.005F;
// Where nobody gives way, they begin at this depth instead.
constexpr float resting_depth = 0.05F;
// Added to its priority's, the least rank of a walker that is not tired.
constexpr float least_fresh_rank =
    rank_per_class + best_score - stall_until_tired * score_per_stall;

// Whether a unit need not give way to a neighbour. One that has settled or given up is going
// nowhere, so a tired or idle one need not. A settled one gives way only to one that is getting
// somewhere. So a push that nobody keeps up dies out.
SUREFOOT_INLINE Mask rests_beside(const Neighbour& other, const Own& own) {
  static_assert(given_up_flag == dodging_flag - 1 && settled_flag == dodging_flag + 1);
  const Mask goes_nowhere = equal(magnitude(flags_of(other) - splat(dodging_flag)), splat(1));
  const Lanes fresh = own.priority * splat(rank_per_priority) + splat(least_fresh_rank);
  return ((own.is_tired() | none_of(own.walks())) & goes_nowhere) |
         (own.is_resting() & (other.rank < fresh));
}

// An overlap up to the depth of leaning moves only the unit that gives way. Springs move both
// beyond it. `diameter` is the smaller of the two.
SUREFOOT_INLINE void note_overlap(const Neighbour& other, Lanes precedence, Lanes diameter,
                                  Pack& pack) {
  const Lanes zero = splat(0);
  const Own& own = pack.own;
  const Mask overlaps = other.near & (other.gap < zero);
  if (bits(overlaps) == 0) return;
  // A unit that holds is moved only by others that hold. A large one is moved by a small one only
  // if it is stuck, so that it does not stay on one that it has trapped.
  const Lanes holds = splat(holding_priority * rank_per_priority);
  const Mask movable = overlaps & ((pack.rank < holds) | (holds <= other.rank)) &
                       ((zero < precedence) | (own.is_tired() & own.walks()) |
                        (own.radius < other.radius * splat(much_larger)));
  const Mask both_stand = other.stands & (own.step_length <= zero) & (pack.rank <= other.rank);
  const Mask rests = pack.may_rest ? rests_beside(other, own) : no_lanes();
  const Lanes allowed = diameter * select(rests, splat(resting_depth),
                                          max(pack.lean, splat(lean_depth)) + splat(spring_slack));
  const Lanes beyond = other.gap + keep(none_of(both_stand), allowed);
  const Mask springs = movable & (beyond < zero);
  const Lanes excess = keep(springs, beyond);
  pack.push = pack.push + other.normal * excess;
  pack.springs = pack.springs + keep(springs, splat(1));
  pack.depth = pack.depth - excess;

  const Mask gives_way = unless(movable & (zero < precedence), rests);
  pack.retreat = pack.retreat + way_out(other) * keep(gives_way, excess - other.gap);
  pack.pusher = max(pack.pusher, keep(unless(gives_way, other.stands), other.rank));
  const Mask presses = overlaps & (precedence < zero) & (zero < dot(other.normal, pack.free_step));
  pack.presses = pack.presses | presses;
  pack.presses_idle = pack.presses_idle | (presses & (dot(other.course, other.course) <= zero));
}

// Adds to the pack's sums the neighbour of each of the `listed` lanes.
SUREFOOT_INLINE HalfPlane avoid(const UnitArrays& units, const LaneIndices& indices,
                                const NeighbourOffset& seen, Mask listed, Pack& pack) {
  const Lanes zero = splat(0);
  const FourLanes signal = gather_four(&units.signals->radius, indices);
  const Lanes radius = magnitude(signal.row[0]);
  const Lanes gap = seen.distance - (pack.own.radius + radius);
  const Mask near = listed & (gap < pack.own.radius * splat(unit_look_ahead));
  const LaneVector normal = keep(near, seen.direction);
  const LaneVector course = {signal.row[2], signal.row[3]};
  Neighbour other = {.near = near,
                     .normal = normal,
                     .gap = gap,
                     .radius = radius,
                     .stands = signal.row[0] < zero,
                     .rank = signal.row[1],
                     .course = course,
                     .ahead = dot(normal, pack.course),
                     .alignment = dot(course, pack.course)};
  const Lanes precedence = precedence_of(other, pack);
  if (pack.steers) note_side(other, pack);
  if (pack.waits) note_settled(other, pack);
  if (pack.slips) shrink(other, precedence, pack);
  const Lanes diameter = min(radius, pack.own.radius) * splat(2);
  note_overlap(other, precedence, diameter, pack);
  Lanes lean = max(min(other.gap, zero) + keep(precedence < zero, pack.lean * diameter), zero);
  if (bits(pack.is_cornered) != 0)
    lean = lean + room_to_back_out(other, precedence, pack) * diameter;
  return {normal, keep(near, max(other.gap, zero) * splat(gap_fraction) + lean)};
}
