// Eight units, as each knows itself.
//
// Time is measured as the distance that a unit would have walked at its wanted speed, in its radii.
// So every rule holds at any speed, size and tick rate.

// A heading is remembered as one of this many directions.
constexpr float headings = 32;

// What a unit keeps from one substep to the next.
struct Memory {
  Lanes swerve;   // The angle from its heading to its course; see steering.inl.
  Lanes heading;  // Its last heading, from -16 to 16.
  Lanes stall;    // How long it has made no progress; see progress.inl.
  Lanes effort;   // How long it has pushed in vain, or detoured.
  // Above zero it may push, and this is how long it has pressed on others. From -1 down it is
  // being pushed, and this is the rank that it inherits, negated. In between it has settled, and
  // this is its level, negated; see settling.inl.
  Lanes press;
  Lanes delay;   // How long others have held it up; see livelock.inl.
  Lanes hand;    // The sign of its last detour's swerve, or zero; see detours.inl.
  Mask detours;  // It is going round units that it cannot push.
  Mask dodges;   // It is keeping right of oncoming units.
};

// To save memory, the heading is stored in multiples of the first number added to the swerve, and
// `dodges` as the second added to that. `detours` is stored as the sign of the effort, and
// `hand` in multiples of the second number added to the delay.
constexpr float swerve_range = 8;
constexpr float angles_range = 512;

SUREFOOT_INLINE Memory load_memory(const UnitArrays& units, std::uint32_t first) {
  const Lanes stored = load(units.swerve + first), effort = load(units.effort + first);
  const Mask dodges = splat(angles_range / 2) < stored;
  const Lanes angles = stored - keep(dodges, splat(angles_range));
  const Lanes heading = to_multiple(angles, swerve_range);
  const Lanes delay = load(units.delay + first);
  const Lanes hand = to_multiple(delay - splat(angles_range * 0.4F), angles_range);
  return {.swerve = angles - heading,
          .heading = heading * splat(1 / swerve_range),
          .stall = clamp(load(units.stall + first), splat(0), splat(longest_stall)),
          .effort = max(effort, splat(-1) - effort),
          .press = load(units.press + first),
          .delay = delay - hand,
          .hand = clamp(hand, splat(-1), splat(1)),
          .detours = effort < splat(0),
          .dodges = dodges};
}

SUREFOOT_INLINE void store_memory(const UnitArrays& units, std::uint32_t first, int count,
                                  const Memory& memory) {
  store_first(units.swerve + first,
              memory.swerve + memory.heading * splat(swerve_range) +
                  keep(memory.dodges, splat(angles_range)),
              count);
  store_first(units.stall + first, memory.stall, count);
  store_first(units.effort + first,
              select(memory.detours, splat(-1) - memory.effort, memory.effort), count);
  store_first(units.press + first, memory.press, count);
  store_first(units.delay + first, memory.delay + memory.hand * splat(angles_range), count);
}

SUREFOOT_INLINE FourLanes own_traits(const UnitArrays& units, std::uint32_t first) {
  return gather_four(&units.traits[first].radius, in_order);
}

// Zero for a unit that holds.
SUREFOOT_INLINE LaneVector wanted_in(const FourLanes& traits) {
  return keep(traits.row[1] < splat(holding_priority), {traits.row[2], traits.row[3]});
}

struct Own {
  Lanes radius, priority;
  LaneVector heading;  // Of its wanted velocity: unit or zero.
  Lanes step_length;   // Of the step that it wants, up to `unit_safe_step`.
  LaneVector wall;     // As in `UnitArrays`.
  Memory memory;

  Mask walks() const { return splat(0) < step_length; }
  Mask is_pushed() const { return memory.press <= splat(-1); }
  Mask is_settled() const { return (splat(-1) < memory.press) & (memory.press < splat(0)); }
  Mask is_tired() const { return splat(stall_until_tired) <= memory.stall; }
  Mask is_on_goal() const { return unless(is_settled(), is_tired()); }
  Mask is_resting() const { return is_settled() & is_tired(); }
  Mask has_given_up() const { return splat(effort_until_giving_up) <= memory.effort; }
};

SUREFOOT_INLINE Own load_own(const UnitArrays& units, std::uint32_t first, float dt) {
  const FourLanes traits = own_traits(units, first);
  const LaneVector wanted = wanted_in(traits);
  const Lanes speed = length(wanted);
  return {.radius = traits.row[0],
          .priority = traits.row[1],
          .heading = wanted * (splat(1) / max(speed, splat(tiny_length))),
          .step_length = min(speed * splat(dt), traits.row[0] * splat(unit_safe_step)),
          .wall = {load(units.wall_x + first), load(units.wall_y + first)},
          .memory = load_memory(units, first)};
}
