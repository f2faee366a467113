// One character's move in its world, with what it does to others: it pushes crates, and carries
// those who ride on it.
#include "movement/giving_way.hpp"
#include "movement/reference_frame.hpp"
#include "movement/riders.hpp"
#include "movement/stored_floats.hpp"
#include "world/characters.hpp"

namespace surefoot::detail {
namespace {

namespace tolerance = movement::tolerance;

// How far a character that is in the way by `push` gives way in `dt` seconds. Those who push it
// between two of its own moves share its `max_push_speed`.
template <int D>
Vec<D> way_given(const movement::Character<D>& pusher, movement::Character<D>& crate, Vec<D> push,
                 double dt) {
  CharacterMemory<D>& memory = crate.state.memory;
  if (!memory.pushed_by || memory.pushed_by == pusher.id) {
    memory.pushed_by = pusher.id;
    memory.push_velocity = {};
  }
  const Vec<D> ahead = reject(unit_or(push, {}), crate.profile.up());
  const double speed_left = crate.profile.def().max_push_speed -
                            dot(movement::from_floats<D>(memory.push_velocity), ahead);
  const double needed =
      norm(push) + pusher.profile.radius() * tolerance::skin * tolerance::push_skins;
  return ahead * clamp(speed_left * dt, 0, needed);
}

}  // namespace

template <int D>
Result<CharacterMove<D>> Characters<D>::move_one(Bodies<D>& bodies, Character& character,
                                                 const CharacterInput<D>& input, double dt) {
  // Games mostly move their characters in the order in which they added them.
  const Array<Character>& records = table_.records;
  if (const auto next = static_cast<std::size_t>(&character - records.data()) + 1;
      next + 1 < records.size()) {
    prefetch_pair(records[next], records[next + 1]);
    // A record may have outlived its slot, in a restore.
    if (records[next].id.index < bodies.slots().size()) bodies.prefetch(records[next].id);
  }
  Report report;
  make_move(bodies, character, input, dt, report);
  Result<CharacterMove<D>> move = CharacterMove<D>{character.state};
  tell(report, *move);
  return move;
}

template <int D>
void Characters<D>::make_move(Bodies<D>& bodies, Character& character,
                              const CharacterInput<D>& input, double dt, Report& report) {
  if (dt == 0) return;
  const movement::Actor<D> who = actor(bodies, character);
  if (character.sleep.may_last(input, dt) && character.sleep.lasts(who)) {
    character.clock = who.clock;
    character.clock.finish(bodies.clock(), dt);
    return;
  }
  int ways_given = 0;
  const Chain chain = {character.id, 0, ways_given};
  const auto move = [&] {
    movement::move(who, input, dt, &character.cache, character.state, report);
  };
  if (movement::Sleep<D>::is_idle(input)) {
    const CharacterState<D> before = character.state;
    move_and_push(bodies, character, dt, chain, report, move);
    character.sleep.note(who, before, character.state, dt, report);
  } else {
    move_and_push(bodies, character, dt, chain, report, move);
    character.sleep.wake();
  }
  commit(bodies, character, dt, report, chain);
}

// `dt` is the time of the move that has led to this. With 0 it pushes nothing.
template <int D>
void Characters<D>::displace(Bodies<D>& bodies, Character& character, Vec<D> way, double dt,
                             Chain chain) {
  Report report;
  move_and_push(bodies, character, dt, chain, report, [&] {
    movement::displace(actor(bodies, character), way, &character.cache, character.state, report);
  });
  character.sleep.wake();
  commit(bodies, character, 0, report, chain);
}

// If the move runs into a pushable character, that gives way, and the move is made again.
template <int D>
template <class Move>
void Characters<D>::move_and_push(Bodies<D>& bodies, Character& character, double dt, Chain chain,
                                  Report& report, const Move& move) {
  if (!table_.may_have_pushables || dt == 0 || chain.depth >= tolerance::max_stack) return move();
  const CharacterState<D> before = character.state;
  move();
  if (!report.pushed || report.push == Vec<D>{} || report.pushed == chain.first) return;

  character.state = before;
  Character& crate = table_[report.pushed];
  const Vec<D> ahead = unit_or(report.push, {});
  const Vec<D> start = crate.state.position + movement::pending_carry(bodies, table_, crate.id);
  displace(bodies, crate, way_given(character, crate, report.push, dt), dt, chain.next());
  std::array<float, D>& stored = crate.state.memory.push_velocity;
  const Vec<D> velocity = movement::from_floats<D>(stored) + (crate.state.position - start) / dt;
  if (in_range(velocity)) stored = movement::to_floats(reject(velocity, crate.profile.up()));

  Report again;
  again.touches = report.touches;
  again.touch_count = report.touch_count;
  report = again;
  move();
  // A crate that is slower than it wants to be does not bring it to rest.
  if (report.pushed == crate.id && report.push != Vec<D>{} && chain.depth == 0) {
    const double speed = dot(movement::from_floats<D>(stored), ahead);
    character.state.velocity += ahead * max(speed - dot(character.state.velocity, ahead), 0);
  }
}

template <int D>
void Characters<D>::commit(Bodies<D>& bodies, Character& character, double dt, const Report& report,
                           Chain chain) {
  character.clock = character.clock.begun(bodies.clock());
  character.clock.finish(bodies.clock(), dt);
  const Vec<D> from = bodies[character.id.index].pose.position;
  bodies.move_character(character.id, report.trail.points());
  if (report.neighbours.found) note_rider(bodies, character.state);
  if (character.state.position != from && character.profile.def().layers != 0 &&
      chain.depth < tolerance::max_stack) {
    if (table_.may_have_riders) carry_riders(bodies, character, from, chain.next());
    if (report.forced > 0 && report.neighbours.found) {
      hand_on_push(bodies, character, report.forced, chain.next());
    }
  }
}

// Here and below, others move in the order of their ids, which needs no list.
template <int D>
void Characters<D>::carry_riders(Bodies<D>& bodies, const Character& carrier, Vec<D> from,
                                 Chain chain) {
  for (std::uint32_t least_index = 0;;) {
    BodyId next;
    movement::visit_riders(bodies, table_, carrier, from, [&](const Character& rider) {
      if (rider.id != chain.first && rider.id.index >= least_index &&
          (!next || rider.id.index < next.index))
        next = rider.id;
    });
    if (!next) return;
    displace(bodies, table_[next], {}, 0, chain);
    least_index = next.index + 1;
  }
}

template <int D>
void Characters<D>::hand_on_push(Bodies<D>& bodies, const Character& pusher, double most,
                                 Chain chain) {
  for (std::uint32_t least_index = 0; chain.ways_given < tolerance::max_ways_given;) {
    BodyId next;
    ConstraintPlane<D> push;
    const auto consider = [&](const Character& other, const ConstraintPlane<D>& needed) {
      if (other.id == chain.first || other.id.index < least_index ||
          (next && other.id.index > next.index))
        return;
      next = other.id;
      push = {needed.normal, min(needed.offset, most)};
    };
    movement::visit_overlapped(bodies, table_, pusher, pusher.state.position, consider);
    if (!next) return;
    ++chain.ways_given;
    Character& other = table_[next];
    Report report;
    movement::give_way(actor(bodies, other), pusher.id, push, &other.cache, other.state, report);
    other.sleep.wake();
    commit(bodies, other, 0, report, chain);
    least_index = next.index + 1;
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                                                    \
  template Result<CharacterMove<D>> Characters<D>::move_one(Bodies<D>&, Character&,                \
                                                            const CharacterInput<D>&, double);     \
  template void Characters<D>::make_move(Bodies<D>&, Character&, const CharacterInput<D>&, double, \
                                         Report&);                                                 \
  template void Characters<D>::commit(Bodies<D>&, Character&, double, const Report&, Chain);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail
