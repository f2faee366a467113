// A world's characters: their records, and the moves that change them.
#pragma once

#include <surefoot/runtime.hpp>

#include "base/memory.hpp"
#include "movement/step.hpp"

namespace surefoot::detail {

struct Character {
  CharacterState state;
  BodyId id;
  Profile profile;
  std::uint64_t batch = 0;  // The last batch that named it.
};

inline constexpr Error stale_character = {ErrorCode::stale_handle,
                                          "the character is null, or has been removed"};

Error check_move(const CharacterInput& input, double dt);
Error check_state(const CharacterState& state, const Profile& profile);

// A character lives as long as its body. Its record stays with the body's slot, for the next
// character that gets that slot.
class Characters {
 public:
  Result<CharacterId> add(Bodies<3>& bodies, const CharacterDef& def);

  // Null for a stale handle.
  const Character* find(const Bodies<3>& bodies, BodyId id) const;
  Character* find(const Bodies<3>& bodies, BodyId id);

  // `move` comes in as the state to move from. Changes nothing in the world.
  void predict(const Bodies<3>& bodies, const Character& character, const CharacterInput& input,
               double dt, CharacterMove& move, Traces& traces) const;

  // `move` comes in as the character's state.
  void move_one(Bodies<3>& bodies, Character& character, const CharacterInput& input, double dt,
                CharacterMove& move) const;

  Status move_all(Bodies<3>& bodies, std::span<const CharacterId> ids,
                  std::span<const CharacterInput> inputs, double dt, const Executor& executor,
                  std::span<CharacterMove> moves);

 private:
  static constexpr std::uint32_t no_record = 0xffffffff;

  struct Guess {
    CharacterMove move;
    Traces traces;
  };

  Character& record(BodyId id) { return records_[record_of_slot_[id.index]]; }

  Error check_batch(const Bodies<3>& bodies, std::span<const CharacterId> ids,
                    std::span<const CharacterInput> inputs, double dt);

  Array<Character> records_;
  Array<std::uint32_t> record_of_slot_;
  Array<Guess> guesses_;
  std::uint64_t batches_ = 0;
};

// A move from `state` in which nothing has happened yet.
inline CharacterMove move_from(const CharacterState& state) { return {state}; }

}  // namespace surefoot::detail
