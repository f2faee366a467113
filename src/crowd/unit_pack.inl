// A pack is eight units that are planned together, one in each lane.

// How far a unit leans into one that must give way, as a fraction of their two radii.
constexpr float lean_depth = 0.05F;

// Below the first swerve a unit has chosen no side. Above the second it leans on those behind it.
constexpr float no_swerve = 0.02F;
constexpr float pressing_swerve = 0.1F;
// The states "stepping out" and "wedged" are stored as these swerves, which are too small for
// others to copy.
constexpr float stepping_out = no_swerve / 2;
constexpr float wedged = no_swerve / 4;
// The swerve that stepping out stands for.
constexpr float flank_swerve = 0.8F;

// The highest claim, that of a unit which is squeezing through.
constexpr float squeezing_claim = 2;

// Eight units, one in each lane.
struct Pack {
  std::uint32_t first;
  Lanes radius;
  Lanes packed_rank;  // Without its swerve.
  Lanes claim;        // See `claim_of`.
  LaneVector wanted;
  LaneVector heading;  // Of `wanted`: unit or zero.
  Lanes step_length;   // The length of the step that it wants.
  Lanes speed;
  LaneVector wall;  // These three are as in `UnitArrays`.
  Lanes swerve, stall;
  Lanes lean_back;  // How far it leans into equals that it leads.
  // How far it leans into all with less right of way, while it squeezes through.
  Lanes squeeze_lean;
  LaneVector step;  // What is left of its step, after swerving and the neighbours met so far.

  // Sums over those neighbours.
  LaneVector push = {splat(0), splat(0)};
  Lanes springs = splat(0), depth = splat(0);
  Lanes obstacle = splat(0);  // How directly ahead the units are that it must go around.
  Lanes oncoming = splat(0);  // The part of that which is walking toward it.
  Lanes side = splat(0);      // Positive if they are to its right.
  Lanes jam = splat(0);       // How directly ahead the most obstructing unit is, of any rank.
  Lanes right = splat(0), left = splat(0);  // The greatest sines toward those on each side.
  Lanes followed = splat(0);                // The greatest swerve among those ahead.
  Lanes against = splat(0);     // How directly it swerves into a unit that swerves into it.
  Lanes converging = splat(0);  // Above zero if a unit converges on it, as all do around a goal.
};

Mask is_marked(Lanes swerve, float mark) {
  return magnitude(magnitude(swerve) - splat(mark)) <= splat(0);
}

// A claim gives the right of way among equal ranks. It is 1 for a unit that may be holding up an
// arch, against a wall or wedged, until it tires. If every unit leant on its equals, a crowd around
// a goal would churn for ever.
Lanes claim_of(Lanes wall_x, Lanes swerve, Lanes stall) {
  const Mask in_arch = (splat(0) < magnitude(wall_x)) | is_marked(swerve, wedged);
  return select(stall < splat(0), splat(squeezing_claim),
                keep(in_arch & (stall < splat(stall_until_tired)), splat(1)));
}

SUREFOOT_INLINE FourLanes own_traits(const UnitArrays& units, std::uint32_t first) {
  return gather_four(&units.traits[first].radius, in_order);
}

// Zero for a unit that holds.
SUREFOOT_INLINE LaneVector wanted_in(const FourLanes& traits) {
  return keep(traits.row[1] < splat(rank_of_holding - 1), {traits.row[2], traits.row[3]});
}

Lanes packed_ranks(const UnitArrays& units, std::uint32_t first) {
  const FourLanes traits = own_traits(units, first);
  const Lanes given = to_multiple(traits.row[1] - splat(rank_of_walking / 2), rank_per_priority);
  const Mask walks = splat(0) < magnitude(traits.row[2]) + magnitude(traits.row[3]);
  const Lanes swerve = load(units.swerve + first);
  const Lanes claim = claim_of(load(units.wall_x + first), swerve, load(units.stall + first));
  const Mask to_follow = (splat(no_swerve) <= magnitude(swerve)) & (claim < splat(squeezing_claim));
  return given + keep(walks, splat(rank_of_walking)) + claim +
         keep(to_follow, swerve * splat(rank_per_swerve));
}

Pack start_pack(const UnitArrays& units, std::uint32_t first, float dt) {
  const FourLanes traits = own_traits(units, first);
  const LaneVector wanted = wanted_in(traits);
  const Lanes speed = length(wanted);
  const Lanes step_length = speed * splat(dt);
  const LaneVector heading = wanted * (splat(1) / max(speed, splat(tiny_length)));

  const Lanes swerve = load(units.swerve + first);
  const Lanes aside =
      select(is_marked(swerve, stepping_out), swerve * splat(flank_swerve / stepping_out), swerve);
  const Lanes ahead = splat(1) - magnitude(aside) * splat(1 + swerve_back);
  const LaneVector step =
      (heading * ahead + perpendicular(heading) * aside) * (step_length / length({ahead, aside}));
  const Lanes packed_rank = to_multiple(traits.row[1], 1);
  const Lanes claim = packed_rank - to_multiple(packed_rank, rank_of_walking);
  const Mask leans = (splat(0) < claim) | (splat(pressing_swerve) < magnitude(swerve));
  const Lanes stall = load(units.stall + first);
  const Lanes squeeze_lean =
      splat(lean_depth + squeeze_depth) + stall * splat(squeeze_depth / squeeze_length);
  return {.first = first,
          .radius = traits.row[0],
          .packed_rank = packed_rank,
          .claim = claim,
          .wanted = wanted,
          .heading = heading,
          .step_length = step_length,
          .speed = speed,
          .wall = {load(units.wall_x + first), load(units.wall_y + first)},
          .swerve = swerve,
          .stall = stall,
          .lean_back = keep(leans, splat(lean_depth)),
          .squeeze_lean = keep(stall < splat(0), squeeze_lean),
          .step = step};
}
