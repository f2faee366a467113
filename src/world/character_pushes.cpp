// What a move does to other characters. Riders follow their carrier, and a push propagates, depth
// first. Then each character, from the last to the first, backs out of any that could not be
// pushed. So a push leaves no new overlap unless a character is crushed.
#include "movement/character_overlaps.hpp"
#include "movement/riders.hpp"
#include "world/characters.hpp"

namespace surefoot::detail {
namespace {

namespace tolerance = movement::tolerance;

// The overlap that the first character of a chain may end with, if it began with `earlier`. This is
// generous, because backing off makes a move differ from what `predict` returns.
template <int D>
double overlap_allowed_to_first(const movement::Actor<D>& actor, const CharacterState<D>& state,
                                const movement::MoveReport<D>& report, double earlier) {
  const double propagated = norm(report.propagated);
  // Depenetration and separation may go into others, and later moves separate them.
  const double kept = max(earlier, movement::deepest_overlap(actor, state.position) - propagated);
  if (kept > actor.profile.radius() * tolerance::sidestep) return infinity;
  const bool only_coasts = report.carry != Vec<D>{} && !state.memory.riding;
  return only_coasts
             ? kept
             : max(kept, min(propagated, actor.profile.radius() * tolerance::pressed_overlap));
}

}  // namespace

template <int D>
void Characters<D>::commit_among_others(Bodies<D>& bodies, Character& character,
                                        const Report& report, const Chain& chain) {
  if (report.dependencies.has_neighbours) note_rider(bodies, character.state);
  const Vec<D> from = bodies[character.id.index].pose.position;
  const bool may_push =
      report.dependencies.has_neighbours && (report.forced > 0 || report.is_pinned);
  const bool may_carry =
      table_.may_have_riders && character.profile.is_box() && character.state.position != from;
  if (!(may_push || may_carry) || character.profile.def().layers == 0 ||
      chain.depth >= tolerance::max_stack) {
    return bodies.move_character(character.id, report.path.points());
  }
  const movement::Actor<D> who = actor(bodies, character);
  double allowed =
      movement::earlier_overlap(who, report.carry, [&](BodyId other) { return !chain.has(other); });
  bodies.move_character(character.id, report.path.points());
  if (chain.depth == 0) {
    chain.pushes.tick = report.tick;
    allowed = overlap_allowed_to_first(who, character.state, report, allowed);
  } else if (report.is_pinned) {
    chain.pushes.met_solid = true;
  }
  const Chain next = chain.next(character.id);
  if (may_carry) carry_riders(bodies, character, from, next);
  if (may_push) propagate_push(bodies, character, report, next);
  if (chain.pushes.met_solid && chain.pushes.push_count < tolerance::max_pushes &&
      (chain.depth > 0 || !character.state.crushed)) {
    back_off(bodies, character, from, allowed, chain);
  }
}

// Takes a character out of those that it overlaps by more than `allowed`. Those before it in the
// chain do not count, since they back off in turn.
template <int D>
void Characters<D>::back_off(Bodies<D>& bodies, Character& character, Vec<D> start, double allowed,
                             const Chain& chain) {
  const movement::Actor<D> who = actor(bodies, character);
  const Vec<D> from = character.state.position;
  const auto counts = [&](BodyId other) {
    // A character crushed by a moving body may overlap others, but a rider not its carrier.
    return !chain.has(other) &&
           (!table_[other].state.crushed || rides_on(table_[other], character));
  };
  auto displacement = movement::back_off_displacement(who, from, start, allowed, false, counts);
  if (displacement == Vec<D>{}) return;
  const bool crushed = !displacement;
  if (crushed)
    displacement = movement::back_off_displacement(who, from, start, allowed, true, counts);
  Report report;
  movement::back_off(who, displacement.value_or(Vec<D>{}), crushed, &character.cache,
                     character.state, report);
  character.sleep.wake();
  bodies.move_character(character.id, report.path.points());
  // Riders stay where they are, or a carrier would take along the one that it backs away from.
  const Vec<D> shift = character.state.position - from;
  for_each_rider(character, [&](CharacterState<D>& rider) { rider.memory.anchor -= shift; });
}

// Here and below, others move in the order of their ids, which needs no list.
template <int D>
void Characters<D>::carry_riders(Bodies<D>& bodies, const Character& carrier, Vec<D> from,
                                 const Chain& chain) {
  for (std::uint32_t least_index = 0;;) {
    BodyId next;
    movement::visit_riders(bodies, table_, carrier, from, [&](const Character& rider) {
      if (!chain.has(rider.id) && rider.id.index >= least_index &&
          (!next || rider.id.index < next.index))
        next = rider.id;
    });
    if (!next) return;
    displace(bodies, table_[next], {}, 0, chain);
    least_index = next.index + 1;
  }
}

template <int D>
void Characters<D>::propagate_push(Bodies<D>& bodies, const Character& pusher, const Report& pushed,
                                   const Chain& chain) {
  for (std::uint32_t least_index = 0; chain.pushes.push_count < tolerance::max_pushes;) {
    BodyId next;
    ConstraintPlane<D> push;
    const auto consider = [&](const Character& other, const ConstraintPlane<D>& needed) {
      if (chain.has(other.id) || rides_on(other, pusher) || other.id.index < least_index ||
          (next && other.id.index > next.index))
        return;
      next = other.id;
      const double forced = max(pushed.forced, norm(pushed.carry));
      push = movement::push_for(pusher, other, needed, pushed.propagated, forced);
      push.offset = min(push.offset, pushed.forced + norm(pushed.carry));
    };
    movement::visit_overlapped(actor(bodies, pusher), pusher.state.position, consider);
    if (!next) return;
    ++chain.pushes.push_count;
    Character& other = table_[next];
    Report report;
    movement::take_push(actor(bodies, other), pusher.id, push, &other.cache, other.state, report);
    other.sleep.wake();
    const Vec<D> reached = other.state.position;
    commit(bodies, other, 0, report, chain);
    if (chain.pushes.tick > 0) {
      begin_push(pusher.id, other.state.memory);
      // It may have backed off again.
      end_push(other, report.propagated + (other.state.position - reached), chain.pushes.tick);
    }
    least_index = next.index + 1;
  }
}

template void Characters<2>::commit_among_others(Bodies<2>&, Character&, const Report&,
                                                 const Chain&);
template void Characters<3>::commit_among_others(Bodies<3>&, Character&, const Report&,
                                                 const Chain&);

}  // namespace surefoot::detail
