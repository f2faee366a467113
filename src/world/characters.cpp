#include "world/characters.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/parallel.hpp"
#include "base/prefetch.hpp"
#include "movement/plain_stride.hpp"

namespace surefoot::detail {
namespace {

constexpr double longest_move = 1e6;  // Seconds. With it, no product of a move can overflow.

// Enough work to outweigh handing it to a thread.
constexpr std::size_t moves_per_job = 16;

template <int D>
movement::Actor<D> actor_of(const Bodies<D>& bodies, const Character<D>& character) {
  return {bodies, character.profile, character.id};
}

template <int D>
void commit(Bodies<D>& bodies, Character<D>& character, const CharacterInput<D>& input, double dt,
            const CharacterMove<D>& move, const movement::Traces<D>& traces) {
  character.rest.note(actor_of(bodies, character), character.state, input, dt, move,
                      traces.company);
  character.state = move;
  if (!traces.trail.points().empty()) bodies.drive(character.id, traces.trail.points());
}

// Makes the move of a character that goes on resting, if it does.
template <int D>
bool rests(const Bodies<D>& bodies, Character<D>& character, const CharacterInput<D>& input,
           double dt) {
  return character.rest.is_likely(input, dt) &&
         character.rest.lasts(actor_of(bodies, character), character.state);
}

// Makes the move of a character that rests or takes a plain stride, which has nothing to report.
template <int D>
bool takes_shortcut(Bodies<D>& bodies, Character<D>& character, const CharacterInput<D>& input,
                    double dt) {
  if (rests(bodies, character, input, dt)) {
    if constexpr (D == 3) character.vicinity.set_busy(false);
    return true;
  }
  Box<D> searched;
  if (!movement::stride_plainly(actor_of(bodies, character), character.vicinity, input, dt,
                                character.state, searched)) {
    return false;
  }
  character.rest.reset();
  bodies.drive(character.id, {&character.state.position, 1});
  return true;
}

// Makes `move` one from `state` in which nothing has happened yet, at less cost than a new one.
template <int D>
void restart(CharacterMove<D>& move, const CharacterState<D>& state) {
  static_cast<CharacterState<D>&>(move) = state;
  for (std::size_t i = 0; i < move.touches().size(); ++i) move.touch_list[i] = {};
  move.touch_count = 0;
  move.jumped = move.landed = move.bumped_head = false;
  move.landing_speed = 0;
}

// The next one's record has been asked for already, and tells which triangles it will read.
template <int D>
inline void prefetch_pair(const Character<D>& next, const Character<D>& after_next) {
  prefetch(&after_next, sizeof(Character<D>) - movement::Profile<D>::cold_size);
  next.vicinity.prefetch_triangles();
}

// Whether no other character was, or now is, where a move looked.
template <int D>
bool was_alone(const Bodies<D>& bodies, const Character<D>& character,
               const movement::Company<D>& company) {
  return !company.found && is_alone_in(actor_of(bodies, character), company.searched);
}

}  // namespace

template <int D>
Error check_move(const CharacterInput<D>& input, double dt) {
  if (!(dt >= 0 && dt <= longest_move)) return invalid("dt must be from 0 to 1e6 seconds");
  if (!in_range(input.velocity)) return invalid("velocity must be finite and within 1e12");
  if (!(input.jump >= 0 && in_range(input.jump))) return invalid("jump must be from 0 to 1e12");
  if (!(input.jump_height >= 0 && in_range(input.jump_height))) {
    return invalid("jump_height must be from 0 to 1e12");
  }
  if (input.jump > 0 && input.jump_height > 0) return invalid("give jump or jump_height, not both");
  return {};
}

template <int D>
Error check_state(const CharacterState<D>& state, const movement::Profile<D>& profile) {
  const CharacterMemory<D>& memory = state.memory;
  bool sound = memory.slide > 0 && memory.slide <= 1 && checked(memory.ground_pose);
  for (const Vec<D> v :
       {state.position, state.velocity / 8, memory.impulse, memory.inherited, memory.takeoff / 8,
        memory.support, memory.foothold, memory.foothold_normal, memory.setback / 16,
        state.ground.point / 8, state.ground.normal}) {
    sound = sound && in_range(v);
  }
  for (const double v :
       {abs(state.eye_offset), memory.coyote_left, memory.buffer_left, memory.buffered_jump,
        memory.buffered_jump_height, memory.sine_height, memory.sine_time, memory.drop_left}) {
    sound = sound && v >= 0 && in_range(v / 2);
  }
  if (!sound) return invalid("the state holds a number that is not finite or out of range");
  if (state.grounded && !(dot(memory.foothold_normal, profile.up()) > 0)) {
    return invalid("a grounded state must come from a character with the same up direction");
  }
  return {};
}

template <int D>
Result<CharacterId> Characters<D>::add(Bodies<D>& bodies, const CharacterDef<D>& def) {
  const Result<movement::Profile<D>> profile = movement::Profile<D>::from(def);
  if (!profile) return profile.error();
  const Result<BodyId> id = bodies.add_driven(
      profile->shape(), {.pose = {def.position}, .layers = def.layers, .user_data = def.user_data});
  if (!id) return id.error();
  put(*id, *profile, movement::placed<D>({bodies, *profile, *id}, def.position));
  return CharacterId{*id};
}

template <int D>
void Characters<D>::put(BodyId id, const movement::Profile<D>& profile,
                        const CharacterState<D>& state) {
  Character<D> character = {state, id, {}, {}, profile};
  if (id.index >= record_of_slot_.size()) record_of_slot_.resize(id.index + 1, no_record);
  if (record_of_slot_[id.index] == no_record) {
    record_of_slot_[id.index] = static_cast<std::uint32_t>(records_.size());
    character.vicinity = vicinities_.make();
    records_.push_back(std::move(character));
    last_batch_.push_back(0);
  } else {
    character.vicinity = record(id).vicinity;
    record(id) = std::move(character);
  }
}

template <int D>
const Character<D>* Characters<D>::find(const Bodies<D>& bodies, BodyId id) const {
  const Body<D>* body = bodies.find(id);
  return body != nullptr && body->driven ? &records_[record_of_slot_[id.index]] : nullptr;
}

template <int D>
Character<D>* Characters<D>::find(const Bodies<D>& bodies, BodyId id) {
  return std::as_const(*this).find(bodies, id) != nullptr ? &record(id) : nullptr;
}

template <int D>
void Characters<D>::predict(const Bodies<D>& bodies, const Character<D>& character,
                            const CharacterInput<D>& input, double dt, CharacterMove<D>& move,
                            movement::Traces<D>& traces, movement::Vicinity<D>* vicinity) const {
  if (dt == 0) return;
  const auto is_behind = [&](const Body<D>& other, BodyId platform) {
    const CharacterState<D>& state = find(bodies, other.id)->state;
    return state.grounded && state.ground.body == platform &&
           state.memory.clock < bodies.find(platform)->moved_at;
  };
  movement::step<D>(actor_of(bodies, character), is_behind, input, dt, vicinity, move, traces);
}

template <int D>
void Characters<D>::move_one(Bodies<D>& bodies, Character<D>& character,
                             const CharacterInput<D>& input, double dt,
                             CharacterMove<D>& move) const {
  // Games mostly move their characters in the order in which they added them.
  if (const auto next = static_cast<std::size_t>(&character - records_.data()) + 1;
      next + 1 < records_.size()) {
    prefetch_pair(records_[next], records_[next + 1]);
    // A record may have outlived its slot, in a restore.
    if (records_[next].id.index < bodies.slots().size()) bodies.prefetch(records_[next].id);
  }
  if (takes_shortcut(bodies, character, input, dt)) {
    restart(move, character.state);
  } else {
    make_move(bodies, character, input, dt, move);
  }
}

template <int D>
void Characters<D>::make_move(Bodies<D>& bodies, Character<D>& character,
                              const CharacterInput<D>& input, double dt,
                              CharacterMove<D>& move) const {
  movement::Traces<D> traces;
  predict(bodies, character, input, dt, move, traces, &character.vicinity);
  commit(bodies, character, input, dt, move, traces);
}

template <int D>
Error Characters<D>::check_batch(const Bodies<D>& bodies, const Batch& batch) {
  ++batches_;
  for (std::size_t i = 0; i < batch.ids.size(); ++i) {
    const CharacterId id = batch.ids[i];
    if (find(bodies, id) == nullptr) return at_index(stale_character, i);
    if (std::exchange(last_batch_[record_of_slot_[id.index]], batches_) == batches_) {
      return at_index(invalid("a batch names this character twice"), i);
    }
    if (const Error error = check_move(batch.inputs[i], batch.dt)) return at_index(error, i);
  }
  return {};
}

// Whether their moves write nothing that another reads or writes: nobody sees them, and they see
// no character.
template <int D>
bool Characters<D>::are_independent(const Bodies<D>& bodies,
                                    std::span<const CharacterId> ids) const {
  if (bodies.is_following_moves()) return false;
  if (bodies.driven().size() == 0) return true;
  return std::all_of(ids.begin(), ids.end(), [&](CharacterId id) {
    const CharacterDef<D>& def = records_[record_of_slot_[id.index]].profile.def();
    return def.layers == 0 && !bodies.has_driven(def.mask);
  });
}

template <int D>
void Characters<D>::guess(const Bodies<D>& bodies, Character<D>& character,
                          const CharacterInput<D>& input, double dt, Guess& guess) const {
  movement::Traces<D>& traces = guess.traces;
  traces.company = {.found = character.rest.is_likely(input, dt)};
  if (traces.company.found) return;  // No guess is needed, and this one will not count.
  restart(guess.move, character.state);
  traces.trail.clear();
  if (movement::stride_plainly<D>(actor_of(bodies, character), character.vicinity, input, dt,
                                  guess.move, traces.company.searched)) {
    traces.trail.add(guess.move.position);
  } else {
    traces.company = {};
    predict(bodies, character, input, dt, guess.move, traces, &character.vicinity);
  }
}

template <int D>
inline void Characters<D>::prefetch_after(const Bodies<D>& bodies, std::span<const CharacterId> ids,
                                          std::size_t i) {
  prefetch_pair(record(ids[i + 1]), record(ids[i + 2]));
  bodies.prefetch(ids[i + 2]);
}

template <int D>
void Characters<D>::move_run(Bodies<D>& bodies, const Batch& batch, std::size_t first,
                             std::size_t end, const Guess* guesses) {
  const auto& [ids, inputs, dt, moves] = batch;
  CharacterMove<D> move;
  for (std::size_t i = first; i < end; ++i) {
    // Among those that rest, fetching whole records would be most of the work.
    if (i + 2 < end && !(Rest<D>::is_idle(inputs[i + 1]) && Rest<D>::is_idle(inputs[i + 2]))) {
      prefetch_after(bodies, ids, i);
    }
    Character<D>& character = record(ids[i]);
    if (guesses != nullptr && was_alone(bodies, character, guesses[i].traces.company)) {
      commit(bodies, character, inputs[i], dt, guesses[i].move, guesses[i].traces);
      if (!moves.empty()) moves[i] = guesses[i].move;
    } else if (takes_shortcut(bodies, character, inputs[i], dt)) {
      if (!moves.empty()) moves[i] = move_from(character.state);
    } else {
      restart(move, character.state);
      make_move(bodies, character, inputs[i], dt, move);
      if (!moves.empty()) moves[i] = move;
    }
  }
}

// Unless the moves are independent, threads work out each as if it came first. Then the moves are
// made in order, and one that had another character near, then or now, is worked out again.
template <int D>
Status Characters<D>::move_all(Bodies<D>& bodies, std::span<const CharacterId> ids,
                               std::span<const CharacterInput<D>> inputs, double dt,
                               const Executor& executor, std::span<CharacterMove<D>> moves) {
  const Batch batch = {ids, inputs, dt, moves};
  if (const Error error = check_batch(bodies, batch)) return error;
  const std::size_t count = ids.size();
  if (!executor || count <= moves_per_job) {
    move_run(bodies, batch, 0, count, nullptr);
  } else if (are_independent(bodies, ids)) {
    parallel_for(executor, (count - 1) / moves_per_job + 1, 1, [&](std::size_t job) {
      const std::size_t first = job * moves_per_job;
      move_run(bodies, batch, first, std::min(first + moves_per_job, count), nullptr);
    });
  } else {
    if (guesses_.size() < count) guesses_.resize(count);
    parallel_for(executor, count, moves_per_job,
                 [&](std::size_t i) { guess(bodies, record(ids[i]), inputs[i], dt, guesses_[i]); });
    move_run(bodies, batch, 0, count, guesses_.data());
  }
  return {};
}

template class Characters<2>;
template class Characters<3>;
template Error check_move(const CharacterInput<2>&, double);
template Error check_move(const CharacterInput<3>&, double);
template Error check_state(const CharacterState<2>&, const movement::Profile<2>&);
template Error check_state(const CharacterState<3>&, const movement::Profile<3>&);

}  // namespace surefoot::detail
