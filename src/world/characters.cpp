#include "world/characters.hpp"

#include <utility>

#include "base/errors.hpp"
#include "base/parallel.hpp"
#include "base/prefetch.hpp"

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
        memory.support, memory.foothold, memory.foothold_normal}) {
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

  const Character<D> character = {
      movement::placed<D>({bodies, *profile, *id}, def.position), *id, {}, *profile};
  if (id->index >= record_of_slot_.size()) record_of_slot_.resize(id->index + 1, no_record);
  if (record_of_slot_[id->index] == no_record) {
    record_of_slot_[id->index] = static_cast<std::uint32_t>(records_.size());
    records_.push_back(character);
    last_batch_.push_back(0);
  } else {
    record(*id) = character;
  }
  return CharacterId{*id};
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
                            movement::Traces<D>& traces) const {
  if (dt == 0) return;
  const auto is_behind = [&](const Body<D>& other, BodyId platform) {
    const CharacterState<D>& state = find(bodies, other.id)->state;
    return state.grounded && state.ground.body == platform &&
           state.memory.clock < bodies.find(platform)->moved_at;
  };
  movement::step<D>(actor_of(bodies, character), is_behind, input, dt, move, traces);
}

template <int D>
void Characters<D>::move_one(Bodies<D>& bodies, Character<D>& character,
                             const CharacterInput<D>& input, double dt,
                             CharacterMove<D>& move) const {
  if (rests(bodies, character, input, dt)) {
    move.memory.clock = character.state.memory.clock;
  } else {
    make_move(bodies, character, input, dt, move);
  }
}

template <int D>
void Characters<D>::make_move(Bodies<D>& bodies, Character<D>& character,
                              const CharacterInput<D>& input, double dt,
                              CharacterMove<D>& move) const {
  movement::Traces<D> traces;
  predict(bodies, character, input, dt, move, traces);
  commit(bodies, character, input, dt, move, traces);
}

template <int D>
Error Characters<D>::check_batch(const Bodies<D>& bodies, std::span<const CharacterId> ids,
                                 std::span<const CharacterInput<D>> inputs, double dt) {
  ++batches_;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (find(bodies, ids[i]) == nullptr) return at_index(stale_character, i);
    if (std::exchange(last_batch_[record_of_slot_[ids[i].index]], batches_) == batches_) {
      return at_index(invalid("a batch names this character twice"), i);
    }
    if (const Error error = check_move(inputs[i], dt)) return at_index(error, i);
  }
  return {};
}

// Threads work out every move as if it came first. Then the moves are made in order, and one that
// had another character near, then or now, is worked out again.
template <int D>
Status Characters<D>::move_all(Bodies<D>& bodies, std::span<const CharacterId> ids,
                               std::span<const CharacterInput<D>> inputs, double dt,
                               const Executor& executor, std::span<CharacterMove<D>> moves) {
  if (const Error error = check_batch(bodies, ids, inputs, dt)) return error;
  const bool guessing = executor && ids.size() > moves_per_job;
  if (guessing) {
    if (guesses_.size() < ids.size()) guesses_.resize(ids.size());
    parallel_for(executor, ids.size(), moves_per_job, [&](std::size_t i) {
      Guess& guess = guesses_[i];
      const Character<D>& character = record(ids[i]);
      guess.traces.company = {.found = character.rest.is_likely(inputs[i], dt)};
      if (guess.traces.company.found) return;  // No guess is needed, and this one will not count.
      guess.move = move_from(character.state);
      guess.traces.trail.clear();
      predict(bodies, character, inputs[i], dt, guess.move, guess.traces);
    });
  }
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (i + 1 < ids.size()) {
      prefetch(&record(ids[i + 1]), sizeof(Character<D>) - movement::Profile<D>::cold_size);
      bodies.prefetch(ids[i + 1]);
    }
    Character<D>& character = record(ids[i]);
    if (rests(bodies, character, inputs[i], dt)) {
      if (!moves.empty()) moves[i] = move_from(character.state);
    } else if (guessing && was_alone(bodies, character, guesses_[i].traces.company)) {
      commit(bodies, character, inputs[i], dt, guesses_[i].move, guesses_[i].traces);
      if (!moves.empty()) moves[i] = guesses_[i].move;
    } else {
      CharacterMove<D> move = move_from(character.state);
      make_move(bodies, character, inputs[i], dt, move);
      if (!moves.empty()) moves[i] = move;
    }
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
