// A pack is eight units that are planned together, one in each lane.

// How far a unit may lean into another to push it, as a fraction of the smaller one's diameter.
constexpr float lean_depth = 0.065F;
// After pressing in vain for this long it squeezes: it leans further by the second number for each
// radius, and by the third more for each radius of effort. So a unit that cannot push another out
// of its way, as when that is trapped in a corner, gets past it at last.
constexpr float press_until_squeezing = 2;
constexpr float squeeze_rate = 0.04F;
constexpr float squeeze_growth = 0.001F;

// A unit that crosses its goal again and again takes steps of this fraction. They fit within its
// lean, so the siege that closes round it cannot stop them, and keeps its cause; see settling.inl.
constexpr float step_on_goal = 0.125F;

// See livelock.inl.
constexpr float delay_until_slipping = 200;

struct Pack {
  Pack(const UnitArrays& units, std::uint32_t first_unit, int count, float dt);

  std::uint32_t first;
  Own own;
  Lanes per_radius;
  Lanes rank;                // As it has signalled it.
  LaneVector course;         // The same.
  Lanes lean;                // How far it may lean into those that give way to it.
  LaneVector free_step;      // Its step along its course, if no unit were in its way.
  LaneVector step;           // What is left of its step among the neighbours met so far.
  LaneVector slide;          // The direction of `free_step`, if `waits`.
  bool continues_step;       // As in `UnitArrays`.
  bool steers;               // False if all eight are tired and none detours.
  Mask is_cornered;          // It is being pushed, and touches a wall.
  bool waits;                // False if none of them is tired.
  bool may_rest;             // False if none of them is tired or idle.
  bool detours;              // False if none of them does.
  bool slips;                // False if none of them is long delayed.
  Mask yields = no_lanes();  // Its step gives way to a pusher.

  // Sums over those neighbours.
  LaneVector push = {splat(0), splat(0)};  // Of the springs.
  Lanes springs = splat(0), depth = splat(0);
  LaneVector retreat = {splat(0), splat(0)};  // From those that lean on it, and not yet in `step`.
  LaneVector rear = {splat(0), splat(0)};   // If it is cornered, toward those that queue behind it.
  Lanes pusher = splat(0);                  // Their highest rank.
  Lanes side = splat(0);                    // Positive if it had better turn right.
  Lanes dodge = splat(0);                   // How far it should keep right.
  Lanes right = splat(0), left = splat(0);  // The greatest sines toward those on each side.
  // The greatest cosines from its course toward: a unit that has the right of way, such a unit that
  // it queues behind, and such a unit that stands.
  Lanes blocker = splat(0), leader = splat(0), obstacle = splat(0);
  Lanes largest = splat(0);        // The greatest radius of those that stand, on a detour.
  Lanes settled_ahead = splat(0);  // The highest score among the settled units that it waits for.
  // Whether it leans on a unit, leans on an idle one, and is near one that has given up.
  Mask presses = no_lanes(), presses_idle = no_lanes(), meets_given_up = no_lanes();
  Mask is_overruled = no_lanes();  // On a detour, it meets a higher one that goes the other way.
  Mask meets_siege = no_lanes();   // A unit in its way has settled.
  Mask meets_idle = no_lanes();    // A unit ahead does not want to move.
  Mask is_opposed = no_lanes();    // A unit ahead, of no higher class, comes toward it.
};

// One neighbour of each unit of a pack, relative to that unit.
struct Neighbour {
  Mask near;
  LaneVector normal;  // Toward it, or zero if it is not near.
  Lanes gap, radius;
  Mask stands;  // See `UnitSignal`.
  Lanes rank;
  LaneVector course;
  Lanes ahead;      // The cosine toward it, from the unit's course.
  Lanes alignment;  // The cosine between their courses.
};

SUREFOOT_INLINE Pack::Pack(const UnitArrays& units, std::uint32_t first_unit, int count, float dt)
    : first(first_unit), own(load_own(units, first, dt)), per_radius(splat(1) / own.radius) {
  const Lanes zero = splat(0);
  const FourLanes signal = gather_four(&units.signals[first].radius, in_order);
  rank = signal.row[1];
  course = {signal.row[2], signal.row[3]};
  const Lanes press = own.memory.press;
  const Lanes squeeze =
      max(press - splat(press_until_squeezing), zero) *
      (splat(squeeze_rate) +
       keep(none_of(own.memory.detours), own.memory.effort) * splat(squeeze_growth));
  lean = keep((zero < press) | own.is_pushed() | own.is_on_goal(), splat(lean_depth) + squeeze);
  free_step = (course + own.wall * min(zero - dot(course, own.wall), zero)) * own.step_length;
  if (bits(own.is_on_goal()) != 0) {
    // Its steps are whole again when half of its level is gone.
    const Lanes share = min(splat(step_on_goal) + (splat(1) + press) * splat(2), splat(1));
    free_step = free_step * select(own.is_on_goal(), share, splat(1));
  }
  // A tired unit that is being pushed leans only to give way, and not to walk on.
  step = keep(none_of(own.is_tired() & own.is_pushed()), free_step);
  // Lanes past `count` hold stale units, which no snapshot keeps, so they must decide nothing.
  const auto any = [count](Mask lanes) { return (bits(lanes) & ((1U << count) - 1)) != 0; };
  steers = any(none_of(own.is_tired()) | own.memory.detours);
  is_cornered = own.is_pushed() & (zero < magnitude(own.wall.x));
  continues_step = units.continues_step;
  waits = any(own.is_tired());
  slide = waits ? free_step * (splat(1) / max(length(free_step), splat(tiny_length))) : course;
  may_rest = waits || any(none_of(own.walks()));
  detours = any(own.memory.detours);
  slips = any(splat(delay_until_slipping) < own.memory.delay);
}

// What a unit has done in this substep.
struct Outcome {
  LaneVector move;
  Lanes walked;   // The substep's length of time.
  Lanes advance;  // Along its course, in its radii.
  Lanes gain;     // The same along its heading.
  Lanes heading;  // As in `Memory`.
  Lanes turn;     // From the remembered heading to that.
};

// As in `Memory`.
SUREFOOT_INLINE Lanes heading_of(const LaneVector& direction) {
  return to_multiple(angle_of(direction) * splat(headings / 4), 1);
}

SUREFOOT_INLINE Outcome outcome_of(const Pack& pack, const LaneVector& move) {
  const Lanes heading = heading_of(pack.own.heading);
  const Lanes turn = heading - pack.own.memory.heading;
  return {move,
          pack.own.step_length * pack.per_radius,
          dot(move, pack.course) * pack.per_radius,
          dot(move, pack.own.heading) * pack.per_radius,
          heading,
          turn - to_multiple(turn, headings)};
}
