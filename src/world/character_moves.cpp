// One character's move in its world, and the pushable characters (crates) that it pushes.
#include "movement/reference_frame.hpp"
#include "movement/stored_floats.hpp"
#include "world/characters.hpp"

namespace surefoot::detail {
namespace {

namespace tolerance = movement::tolerance;

// What a crate is pushed at, with what it glides at.
template <int D>
Vec<D> crate_velocity(const CharacterState<D>& state) {
  return state.velocity + movement::from_stored<D>(state.memory.push_velocity);
}

// How far a crate that blocked the displacement `push` moves in `dt` seconds. All who push it
// between two of its own moves share its `max_push_speed`.
template <int D>
Vec<D> crate_displacement(const movement::Character<D>& pusher, const movement::Character<D>& crate,
                          Vec<D> push, double dt) {
  const Vec<D> ahead = reject(unit_or(push, {}), crate.profile.up());
  const double speed_left =
      crate.profile.def().max_push_speed - dot(crate_velocity(crate.state), ahead);
  const double needed =
      norm(push) + pusher.profile.radius() * tolerance::skin * tolerance::push_skins;
  return ahead * clamp(speed_left * dt, 0, needed);
}

// Not inlined, so that its copy of the result is not on the stack during the move.
template <int D>
[[gnu::noinline]] Result<CharacterMove<D>> move_of(const CharacterState<D>& state,
                                                   const movement::MoveReport<D>& report) {
  Result<CharacterMove<D>> move = CharacterMove<D>{state};
  copy_events(report, *move);
  return move;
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
  return move_of(character.state, report);
}

template <int D>
void Characters<D>::make_move(Bodies<D>& bodies, Character& character,
                              const CharacterInput<D>& input, double dt, Report& report) {
  if (dt == 0) return;
  const movement::Actor<D> who = actor(bodies, character);
  if (character.sleep.may_last(input, dt) && character.sleep.lasts(who)) {
    character.clock = who.clock;
    character.clock.finish(bodies.clock(), dt);
    if (character.sleep.is_idle()) return;
    for (const Touch<D>& touch : character.sleep_touches) report.touches.add(touch);
    report.touch_count = static_cast<std::uint32_t>(report.touches.size());
    return;
  }
  Pushes pushes;
  const auto move = [&] {
    movement::move(who, input, dt, &character.cache, character.state, report);
  };
  if (character.sleep.may_begin(input) || character.state.memory.just_placed) {
    const CharacterState<D> before = character.state;
    move_and_push(bodies, character, dt, pushes, report, move);
    character.sleep.note(who, before, character.state, input, dt, report, character.sleep_touches);
  } else {
    const Vec<D> from = character.state.position;
    move_and_push(bodies, character, dt, pushes, report, move);
    character.sleep.wake(character.state.position == from);
  }
  commit(bodies, character, dt, report, pushes);
}

// If the move runs into a pushable character, that one is pushed, and the move is made again.
template <int D>
void Characters<D>::move_and_push(Bodies<D>& bodies, Character& character, double dt,
                                  Pushes& pushes, Report& report, FunctionRef<void()> move) {
  if (!table_.may_have_pushables) return move();
  const CharacterState<D> before = character.state;
  move();
  if (!runs_into_crate(report, character.id)) return;

  character.state = before;
  const Character& crate = table_[report.pushed];
  const Vec<D> ahead = unit_or(report.push, {});
  const auto touches = report.touches;
  const std::uint32_t touch_count = report.touch_count;
  push_crates(bodies, character, dt, pushes, report);
  clear(report);
  report.touches = touches;
  report.touch_count = touch_count;
  move();
  // A pusher that a slow crate blocks keeps the crate's speed, and does not stop dead.
  if (report.pushed == crate.id && report.push != Vec<D>{}) {
    const double speed = dot(crate_velocity(crate.state), ahead);
    character.state.velocity += ahead * max(speed - dot(character.state.velocity, ahead), 0);
  }
}

// `first` is the character that the game moves, which no crate pushes.
template <int D>
bool Characters<D>::runs_into_crate(const Report& report, BodyId first) const {
  return report.pushed && report.push != Vec<D>{} && report.pushed != first && !chain_.full();
}

// Pushes the crate that `report` names, and the row of crates behind it. Each is tried, to find the
// next, and then they move, from the last to the first. The report is overwritten.
template <int D>
void Characters<D>::push_crates(Bodies<D>& bodies, Character& first, double dt, Pushes& pushes,
                                Report& report) {
  for (Character* pusher = &first;; pusher = last_link().other) {
    Character& crate = table_[report.pushed];
    begin_push(pusher->id, crate.state.memory);
    chain_.push_back({pusher, &crate, crate_displacement(*pusher, crate, report.push, dt),
                      crate.state.position + movement::pending_carry(bodies, table_, crate.id)});
    const CharacterState<D> before = crate.state;
    displace(bodies, crate, last_link().push, report);
    if (!runs_into_crate(report, first.id)) break;
    crate.state = before;
  }
  for (;;) {
    Character& crate = *last_link().other;
    commit(bodies, crate, 0, report, pushes);
    end_push(crate, crate.state.position - last_link().other_from, dt);
    remove_last_link();
    if (chain_.empty()) return;
    displace(bodies, *last_link().other, last_link().push, report);
  }
}

// The report is overwritten.
template <int D>
void Characters<D>::displace(const Bodies<D>& bodies, Character& character, Vec<D> displacement,
                             Report& report) {
  clear(report);
  movement::displace(actor(bodies, character), displacement, &character.cache, character.state,
                     report);
  character.sleep.wake();
}

template <int D>
void Characters<D>::commit(Bodies<D>& bodies, Character& character, double dt, const Report& report,
                           Pushes& pushes) {
  if (commit_own(bodies, character, dt, report, pushes)) pass_on(bodies, pushes);
}

// Moves the character's body. True if it has joined the chain, since it may move others.
template <int D>
bool Characters<D>::commit_own(Bodies<D>& bodies, Character& character, double dt,
                               const Report& report, Pushes& pushes) {
  character.clock = character.clock.begun(bodies.clock());
  character.clock.finish(bodies.clock(), dt);
  if (report.dependencies.has_neighbours || table_.may_have_riders)
    return commit_among_others(bodies, character, report, pushes);
  bodies.move_character(character.id, report.path.points());
  return false;
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                                                    \
  template Result<CharacterMove<D>> Characters<D>::move_one(Bodies<D>&, Character&,                \
                                                            const CharacterInput<D>&, double);     \
  template void Characters<D>::make_move(Bodies<D>&, Character&, const CharacterInput<D>&, double, \
                                         Report&);                                                 \
  template void Characters<D>::displace(const Bodies<D>&, Character&, Vec<D>, Report&);            \
  template void Characters<D>::commit(Bodies<D>&, Character&, double, const Report&, Pushes&);     \
  template bool Characters<D>::commit_own(Bodies<D>&, Character&, double, const Report&, Pushes&);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail
