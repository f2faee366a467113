// What a move does to other characters. Riders follow their carrier, and a push propagates, depth
// first. Then each character, from the last to the first, backs out of any that could not be
// pushed; if it cannot, its push is undone. So a push leaves no new overlap unless a character is
// crushed.
#include <algorithm>
#include <utility>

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
bool Characters<D>::is_in_chain(BodyId id) const {
  return std::any_of(chain_.begin(), chain_.end(),
                     [&](const Link& link) { return link.character->id == id; });
}

template <int D>
bool Characters<D>::commit_among_others(Bodies<D>& bodies, Character& character,
                                        const Report& report, Pushes& pushes) {
  if (report.dependencies.has_neighbours) note_rider(bodies, character.state);
  const Vec<D> from = bodies[character.id.index].pose.position;
  const bool may_push =
      report.dependencies.has_neighbours && (report.forced > 0 || report.is_pinned);
  const bool may_carry =
      table_.may_have_riders && character.profile.is_box() && character.state.position != from;
  if (!(may_push || may_carry) || character.profile.def().layers == 0 || chain_.full()) {
    bodies.move_character(character.id, report.path.points());
    return false;
  }

  const movement::Actor<D> who = actor(bodies, character);
  double allowed = movement::earlier_overlap(who, report.carry,
                                             [&](BodyId other) { return !is_in_chain(other); });
  bodies.move_character(character.id, report.path.points());
  if (chain_.empty()) {
    pushes.tick = report.tick;
    allowed = overlap_allowed_to_first(who, character.state, report, allowed);
  } else if (report.is_pinned) {
    pushes.met_solid = true;
  }
  chain_.push_back({.character = &character,
                    .carries = may_carry,
                    .pushes = may_push,
                    .from = from,
                    .allowed = allowed,
                    .forced = report.forced,
                    .carried = norm(report.carry),
                    .propagated = report.propagated});
  return true;
}

// Passes on the move of the last character in the chain, and the moves that this causes.
template <int D>
void Characters<D>::pass_on(Bodies<D>& bodies, Pushes& pushes) {
  Report report;
  for (const std::size_t length = chain_.size(); chain_.size() >= length;) {
    Link& link = last_link();
    Character* other = std::exchange(link.other, nullptr);
    if (other != nullptr && pushes.tick > 0) {
      begin_push(link.character->id, other->state.memory);
      // It may have backed off again.
      end_push(*other, link.push + (other->state.position - link.other_from), pushes.tick);
    }
    const bool may_push = pushes.push_count < tolerance::max_pushes;
    if (link.carries) {
      carry_next_rider(bodies, link, pushes, report);
    } else if (link.pushes && may_push) {
      push_next(bodies, link, pushes, report);
    } else {
      if (pushes.met_solid && may_push && (chain_.size() > 1 || !link.character->state.crushed))
        back_off(bodies, link, report);
      remove_last_link();
    }
  }
  undo_log_.clear();
}

// Here and below, others move in the order of their ids, which needs no list. The report is
// overwritten.
template <int D>
void Characters<D>::carry_next_rider(Bodies<D>& bodies, Link& carrier, Pushes& pushes,
                                     Report& report) {
  const BodyId next =
      movement::next_rider(bodies, table_, *carrier.character, carrier.from, carrier.least_index);
  if (!next) {
    carrier.carries = false;
    carrier.least_index = 0;
    return;
  }
  carrier.least_index = next.index + 1;
  if (is_in_chain(next)) return;
  log_for_undo(table_[next]);
  displace(bodies, table_[next], {}, report);
  commit_own(bodies, table_[next], 0, report, pushes);
}

template <int D>
void Characters<D>::push_next(Bodies<D>& bodies, Link& link, Pushes& pushes, Report& report) {
  const Character& pusher = *link.character;
  BodyId next;
  ConstraintPlane<D> push;
  const auto consider = [&](const Character& other, const ConstraintPlane<D>& needed) {
    if (is_in_chain(other.id) || rides_on(other, pusher) || other.id.index < link.least_index ||
        (next && other.id.index > next.index))
      return;
    next = other.id;
    push =
        movement::push_for(pusher, other, needed, link.propagated, max(link.forced, link.carried));
    push.offset = min(push.offset, link.forced + link.carried);
  };
  movement::visit_overlapped(actor(bodies, pusher), pusher.state.position, consider);
  if (!next) {
    link.pushes = false;
    return;
  }

  ++pushes.push_count;
  Character& other = table_[next];
  link.undo_size = undo_log_.size();
  log_for_undo(other);
  clear(report);
  movement::take_push(actor(bodies, other), pusher.id, push, &other.cache, other.state, report);
  other.sleep.wake();
  link.least_index = next.index + 1;
  // Others pass into a crushed character, so only its own move may report that it is crushed.
  if (other.state.crushed && !undo_log_.back().state.crushed) {
    pushes.met_solid = true;
    return undo_push(bodies, link);
  }
  link.other = &other;
  link.push = report.propagated;
  link.other_from = other.state.position;
  commit_own(bodies, other, 0, report, pushes);
}

// Takes a character out of those that it overlaps by more than is allowed. Those before it in the
// chain do not count, since they back off in turn.
template <int D>
void Characters<D>::back_off(Bodies<D>& bodies, const Link& link, Report& report) {
  Character& character = *link.character;
  const movement::Actor<D> who = actor(bodies, character);
  const Vec<D> from = character.state.position;
  const auto counts = [&](BodyId other) {
    // A character crushed by a moving body may overlap others, but a rider not its carrier.
    return !is_in_chain(other) &&
           (!table_[other].state.crushed || rides_on(table_[other], character));
  };
  const auto way_back = [&](bool crushed) {
    return movement::back_off_displacement(who, from, link.from, link.allowed, crushed, counts);
  };
  auto displacement = way_back(false);
  if (displacement == Vec<D>{}) return;
  const bool crushed = !displacement;
  // A crate's pusher does not push in this way.
  if (Link* pusher = chain_.size() > 1 ? &chain_[chain_.size() - 2] : nullptr;
      crushed && pusher != nullptr && pusher->pushes && pusher->other == &character) {
    return undo_push(bodies, *pusher);
  }
  if (crushed) displacement = way_back(true);

  clear(report);
  movement::back_off(who, displacement.value_or(Vec<D>{}), crushed, &character.cache,
                     character.state, report);
  character.sleep.wake();
  bodies.move_character(character.id, report.path.points());
  // Riders stay where they are, or a carrier would take along the one that it backs away from.
  const Vec<D> shift = character.state.position - from;
  for_each_rider(character, [&](CharacterState<D>& rider) { rider.memory.anchor -= shift; });
}

// Pushes go depth first, so only this one has changed the world since it began.
template <int D>
void Characters<D>::undo_push(Bodies<D>& bodies, Link& pusher) {
  pusher.other = nullptr;
  for (; undo_log_.size() > pusher.undo_size; undo_log_.pop_back()) {
    const auto& [character, state, clock] = undo_log_.back();
    character->state = state;
    character->clock = clock;
    bodies.move_character(character->id, {&state.position, 1});
  }
}

template bool Characters<2>::commit_among_others(Bodies<2>&, Character&, const Report&, Pushes&);
template bool Characters<3>::commit_among_others(Bodies<3>&, Character&, const Report&, Pushes&);
template void Characters<2>::pass_on(Bodies<2>&, Pushes&);
template void Characters<3>::pass_on(Bodies<3>&, Pushes&);

}  // namespace surefoot::detail
