// A world's characters: their records, and the moves that change them.
#pragma once

#include <surefoot/runtime.hpp>

#include "base/memory.hpp"
#include "movement/step.hpp"
#include "world/rest.hpp"

namespace surefoot::detail {

template <int D>
struct Character {
  CharacterState<D> state;
  BodyId id;
  Rest<D> rest;
  movement::Vicinity<D> vicinity;
  movement::Profile<D> profile;
};

inline constexpr Error stale_character = {ErrorCode::stale_handle,
                                          "the character is null, or has been removed"};

template <int D>
Error check_move(const CharacterInput<D>& input, double dt);
template <int D>
Error check_state(const CharacterState<D>& state, const movement::Profile<D>& profile);

// A character lives as long as its body. Its record stays with the body's slot, for the next
// character that gets that slot.
template <int D>
class Characters {
 public:
  Result<CharacterId> add(Bodies<D>& bodies, const CharacterDef<D>& def);

  // Null for a stale handle.
  const Character<D>* find(const Bodies<D>& bodies, BodyId id) const;
  Character<D>* find(const Bodies<D>& bodies, BodyId id);

  // `move` comes in as the state to move from. Changes nothing in the world.
  void predict(const Bodies<D>& bodies, const Character<D>& character,
               const CharacterInput<D>& input, double dt, CharacterMove<D>& move,
               movement::Traces<D>& traces, movement::Vicinity<D>* vicinity = nullptr) const;

  // `move` comes in as the character's state.
  void move_one(Bodies<D>& bodies, Character<D>& character, const CharacterInput<D>& input,
                double dt, CharacterMove<D>& move) const;

  Status move_all(Bodies<D>& bodies, std::span<const CharacterId> ids,
                  std::span<const CharacterInput<D>> inputs, double dt, const Executor& executor,
                  std::span<CharacterMove<D>> moves);

 private:
  template <int>
  friend class SavedCharacters;

  static constexpr std::uint32_t no_record = 0xffffffff;

  struct Batch {
    std::span<const CharacterId> ids;
    std::span<const CharacterInput<D>> inputs;
    double dt;
    std::span<CharacterMove<D>> moves;
  };

  struct Guess {
    CharacterMove<D> move;
    movement::Traces<D> traces;
  };

  // The move itself, where no shortcut spares it.
  void make_move(Bodies<D>& bodies, Character<D>& character, const CharacterInput<D>& input,
                 double dt, CharacterMove<D>& move) const;
  void guess(const Bodies<D>& bodies, Character<D>& character, const CharacterInput<D>& input,
             double dt, Guess& guess) const;
  // Makes the moves from `first` up to `end` in order. `guesses` may be null.
  void move_run(Bodies<D>& bodies, const Batch& batch, std::size_t first, std::size_t end,
                const Guess* guesses);
  void prefetch_after(const Bodies<D>& bodies, std::span<const CharacterId> ids, std::size_t i);

  // Makes or replaces the record of a body's slot.
  void put(BodyId id, const movement::Profile<D>& profile, const CharacterState<D>& state);
  Character<D>& record(BodyId id) { return records_[record_of_slot_[id.index]]; }

  Error check_batch(const Bodies<D>& bodies, const Batch& batch);
  bool are_independent(const Bodies<D>& bodies, std::span<const CharacterId> ids) const;

  movement::Vicinities<D> vicinities_;
  Array<Character<D>> records_;
  Array<std::uint32_t> record_of_slot_;
  Array<Guess> guesses_;
  Array<std::uint64_t> last_batch_;  // For each record, the last batch that named it.
  std::uint64_t batches_ = 0;
};

// A move from `state` in which nothing has happened yet.
template <int D>
CharacterMove<D> move_from(const CharacterState<D>& state) {
  return {state};
}

}  // namespace surefoot::detail
