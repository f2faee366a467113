// Decides who pushes, so that every jam clears and every siege comes to rest.
//
// A unit's stall rises with time and falls as it gains ground. A unit pushes only if it has not
// settled, and nobody ahead has the right of way over it. In a jam, the heads of the queues stall
// less than those behind them, and each by a different amount, so one of them outranks all around
// it. If it fails to push through, its stall jumps and the next one tries. Pushing in vain costs
// effort, and a unit with none left gives up until it gains ground or its heading changes.

// The stall that waiting leads to. Only being pushed back, or failing, raises it further.
constexpr float waiting_stall = 50;
// At the head of a queue it is lower by the first number, give or take up to the second.
constexpr float head_start = 8;
constexpr float head_spread = 6;
// A unit's front is open if no unit with the right of way is within this cosine of its course.
constexpr float open_front = 0.62F;

// `Memory::press` of a unit that may push.
constexpr float min_press = 0.001F;
// Each radius of advance takes this much off its press.
constexpr float press_relief = 4;
// At this press it fails, and its stall jumps by the second number.
constexpr float longest_press = 10;
constexpr float failure_stall = 20;

// The effort of a radius of time: among settled units or pressing on an idle one, which may be at
// the goal, and pressing on any other.
constexpr float siege_effort = 8;
constexpr float pressing_effort = 0.5F;
// The effort of each step of `headings` that a tired unit turns, and of having to give way just
// after it could push. Both mean that it crosses a seam of its flow field again and again.
constexpr float turn_effort = 3;
constexpr float turnabout_effort = 0.3F;
// A unit that faces an oncoming one keeps this much effort, so it leaves a jam with enough to push
// idle units aside.
constexpr float effort_in_reserve = 120;
// While its stall is under half of tired, each radius gained takes this much off its effort.
constexpr float effort_relief = 3;

// In `headings`. A heading turns this suddenly at the goal, and where two ways of a flow field
// part. A unit there must not steer or push, or it would cross that place again and again.
constexpr float sudden_turn = 2.5F;
// A sudden turn adds this much stall. A reversal does not: the unit is then on its goal, where it
// keeps its high rank and so its place.
constexpr float turn_stall = 9;
// A flow field zigzags by up to this in a tight passage. That costs no effort above the second
// number, a fraction of full speed.
constexpr float widest_zigzag = 4.5F;
constexpr float free_pace = 0.95F;
// A unit that has given up or settled starts afresh when its heading has turned this far.
constexpr float new_heading = 3.5F;

// The stall that a unit tends to while it waits.
SUREFOOT_INLINE Lanes resting_stall(const Pack& pack, const std::uint32_t* slots) {
  const Mask is_head = pack.own.is_tired() & (pack.leader < splat(open_front));
  if (bits(is_head) == 0) return splat(waiting_stall);
  const Lanes lead = splat(head_start) + scattered(slots, 0xc13fa9a9) * splat(head_spread);
  return splat(waiting_stall) - keep(is_head, lead);
}

SUREFOOT_INLINE Mask may_be_at_seam(const Outcome& done) {
  return (done.gain < done.walked * splat(free_pace)) |
         (splat(widest_zigzag) < magnitude(done.turn));
}

// Adds the effort of pushing in vain, and takes off that of `gain`.
SUREFOOT_INLINE void count_effort(const Pack& pack, const Outcome& done, Lanes gain, Memory& next) {
  const Lanes zero = splat(0);
  const Own& own = pack.own;
  const Memory& last = own.memory;
  // Idle units that it drives before it cost nothing.
  const Lanes pressing =
      select(pack.presses_idle, (done.walked - gain * splat(stall_relief)) * splat(siege_effort),
             keep(pack.presses, done.walked) * splat(pressing_effort));
  const Lanes in_vain = pressing +
                        keep(may_be_at_seam(done), magnitude(done.turn)) * splat(turn_effort) +
                        keep(pack.yields, splat(turnabout_effort));
  const Lanes in_siege =
      keep(unless(pack.meets_siege, own.is_settled()), done.walked * splat(siege_effort));
  const Mask recovers =
      unless((last.stall < splat(stall_until_tired / 2)) & (pack.obstacle <= zero), next.detours);
  const Mask has_reserve =
      unless(pack.is_opposed, own.is_settled() | last.detours | pack.meets_siege);
  next.effort =
      clamp(next.effort + keep(own.is_tired(), keep(zero < last.press, in_vain) + in_siege) -
                keep(recovers, max(gain, zero) * splat(effort_relief)),
            zero, splat(effort_until_giving_up) - keep(has_reserve, splat(effort_in_reserve)));
}

// Ends the rest of a unit whose level has run out, that is on its way again, or has a new heading.
SUREFOOT_INLINE void wake(const Pack& pack, const Outcome& done, Lanes level, Mask crosses_goal,
                          Memory& next) {
  const Lanes zero = splat(0);
  const Own& own = pack.own;
  const Mask rested = unless(own.is_resting(), crosses_goal | pack.yields);
  next.stall = keep(none_of(rested & (splat(new_heading) < magnitude(done.turn))), next.stall);
  const Mask wakes = rested & ((level <= zero) | (next.stall < splat(stall_until_tired)));
  next.press = keep(none_of(wakes), next.press);
  next.effort = keep(none_of(wakes), next.effort);
  // What it took for its goal was a seam of its flow field. It must not steer across that again.
  const Mask was_misled = own.is_on_goal() & (level <= zero) & pack.meets_siege;
  next.stall = select(was_misled, splat(waiting_stall), next.stall);
}

// An idle unit starts afresh, and so does one that has given up and gets a new heading.
SUREFOOT_INLINE void start_afresh(const Pack& pack, const Outcome& done, Memory& next) {
  const Own& own = pack.own;
  const Mask has_new_heading = own.has_given_up() & (splat(new_heading) < magnitude(done.turn));
  // One that is pushed across a seam of its flow field is no better off there.
  const Mask goes_on = unless(own.walks(), unless(has_new_heading, own.is_pushed()));
  const Mask keeps_heading = none_of(own.walks()) | unless(own.has_given_up(), has_new_heading);
  next.heading = select(keeps_heading, own.memory.heading, next.heading);
  // An idle unit that has been pushed in this step, and then heads back, does not push another off
  // its goal in turn.
  const Mask is_moved = unless(splat(0) < dot(done.move, done.move), own.walks());
  if (bits(is_moved) != 0)
    next.heading = select(is_moved, heading_of(done.move * splat(-1)), next.heading);
  const Mask displaced =
      pack.continues_step ? is_moved | unless(own.has_given_up(), own.walks()) : is_moved;
  next.stall = select(goes_on, next.stall, keep(displaced, splat(waiting_stall)));
  next.effort = select(goes_on, next.effort, keep(displaced, splat(effort_until_giving_up)));
}

SUREFOOT_INLINE void count_progress(const Pack& pack, const Outcome& done,
                                    const std::uint32_t* slots, Memory& next) {
  const Lanes zero = splat(0);
  const Own& own = pack.own;
  const Memory& last = own.memory;
  const Lanes gain = select(next.detours, done.advance, done.gain);
  if (pack.waits || bits(zero < magnitude(next.effort)) != 0) count_effort(pack, done, gain, next);

  const Mask strains = (zero < last.press) & (pack.presses | own.is_tired());
  const Lanes press = max(max(last.press, zero) + keep(strains, done.walked) -
                              max(done.advance, zero) * splat(press_relief),
                          splat(min_press));
  const Mask fails = splat(longest_press) < press;
  const Mask turns = splat(sudden_turn) < magnitude(done.turn);
  const Mask gives_up = splat(effort_until_giving_up) <= next.effort;
  const Mask may_push =
      unless(own.walks() & (pack.blocker < splat(open_front)), gives_up | fails | turns);
  const Mask crosses_goal = splat(reversal) < magnitude(done.turn);
  const Lanes level = settled_level(pack, done, crosses_goal);
  next.press = select(zero < level, zero - level, keep(may_push, press));
  if (bits(pack.yields) != 0)
    next.press = select(pack.yields, zero - inherited_rank(pack), next.press);
  Mask goes_straight = turns | (zero < level);
  if (bits(zero < magnitude(done.turn)) != 0)
    goes_straight = goes_straight | circles_goal(own, done, next.swerve);
  next.swerve = keep(unless(own.walks(), unless(goes_straight, next.detours)), next.swerve);
  next.stall = last.stall +
               clamp(resting_stall(pack, slots) - last.stall, zero - done.walked, done.walked) -
               gain * splat(stall_relief) + keep(fails, splat(failure_stall)) +
               keep(turns, splat(turn_stall));
  next.stall = keep(none_of(crosses_goal), next.stall);
  if (pack.waits) wake(pack, done, level, crosses_goal, next);
  next.heading = done.heading;
  if (bits((own.step_length <= zero) | own.has_given_up()) != 0) start_afresh(pack, done, next);
}
