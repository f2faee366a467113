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
  copy_events(report, *move);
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
    if (character.sleep.is_idle()) return;
    for (const Touch<D>& touch : character.sleep_touches) report.touches.add(touch);
    report.touch_count = static_cast<std::uint32_t>(report.touches.size());
    return;
  }
  Pushes pushes;
  const Chain chain = {character.id, {}, nullptr, 0, pushes};
  const auto move = [&] {
    movement::move(who, input, dt, &character.cache, character.state, report);
  };
  if (character.sleep.may_begin(input)) {
    const CharacterState<D> before = character.state;
    move_and_push(bodies, character, dt, chain, report, move);
    character.sleep.note(who, before, character.state, input, dt, report, character.sleep_touches);
  } else {
    const Vec<D> from = character.state.position;
    move_and_push(bodies, character, dt, chain, report, move);
    character.sleep.wake(character.state.position == from);
  }
  commit(bodies, character, dt, report, chain);
}

// `dt` is the time of the move that has led to this. With 0, no crate is pushed.
template <int D>
void Characters<D>::displace(Bodies<D>& bodies, Character& character, Vec<D> displacement,
                             double dt, const Chain& chain) {
  Report report;
  move_and_push(bodies, character, dt, chain, report, [&] {
    movement::displace(actor(bodies, character), displacement, &character.cache, character.state,
                       report);
  });
  character.sleep.wake();
  commit(bodies, character, 0, report, chain);
}

// If the move runs into a pushable character, that one is pushed, and the move is made again.
template <int D>
void Characters<D>::move_and_push(Bodies<D>& bodies, Character& character, double dt,
                                  const Chain& chain, Report& report, FunctionRef<void()> move) {
  if (!table_.may_have_pushables || dt == 0 || chain.depth >= tolerance::max_stack) return move();
  const CharacterState<D> before = character.state;
  move();
  if (!report.pushed || report.push == Vec<D>{} || report.pushed == chain.first) return;

  character.state = before;
  Character& crate = table_[report.pushed];
  const Vec<D> ahead = unit_or(report.push, {});
  const Vec<D> start = crate.state.position + movement::pending_carry(bodies, table_, crate.id);
  begin_push(character.id, crate.state.memory);
  displace(bodies, crate, crate_displacement(character, crate, report.push, dt), dt,
           chain.next(character.id));
  end_push(crate, crate.state.position - start, dt);
  Report again;
  again.touches = report.touches;
  again.touch_count = report.touch_count;
  report = again;
  move();
  // A pusher that a slow crate blocks keeps the crate's speed, and does not stop dead.
  if (report.pushed == crate.id && report.push != Vec<D>{} && chain.depth == 0) {
    const double speed = dot(crate_velocity(crate.state), ahead);
    character.state.velocity += ahead * max(speed - dot(character.state.velocity, ahead), 0);
  }
}

template <int D>
void Characters<D>::commit(Bodies<D>& bodies, Character& character, double dt, const Report& report,
                           const Chain& chain) {
  character.clock = character.clock.begun(bodies.clock());
  character.clock.finish(bodies.clock(), dt);
  if (report.dependencies.has_neighbours || table_.may_have_riders) {
    commit_among_others(bodies, character, report, chain);
  } else {
    bodies.move_character(character.id, report.path.points());
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                                                    \
  template Result<CharacterMove<D>> Characters<D>::move_one(Bodies<D>&, Character&,                \
                                                            const CharacterInput<D>&, double);     \
  template void Characters<D>::make_move(Bodies<D>&, Character&, const CharacterInput<D>&, double, \
                                         Report&);                                                 \
  template void Characters<D>::displace(Bodies<D>&, Character&, Vec<D>, double, const Chain&);     \
  template void Characters<D>::commit(Bodies<D>&, Character&, double, const Report&, const Chain&);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail
