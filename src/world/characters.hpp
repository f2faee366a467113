// A world's characters: their records, and the moves that change them.
#pragma once

#include <surefoot/runtime.hpp>

#include "base/memory.hpp"
#include "movement/move.hpp"
#include "movement/stored_floats.hpp"

namespace surefoot::detail {

inline constexpr Error stale_character = {ErrorCode::stale_handle,
                                          "the character is null, or has been removed"};

template <int D>
Error check_move(const CharacterInput<D>& input, double dt);

// A character lives as long as its body. Its record stays with the body's slot, for the next
// character that gets that slot. All arguments have been checked, but those of `add` and
// `move_all`.
template <int D>
class Characters {
 public:
  using Character = movement::Character<D>;

  Result<CharacterId> add(Bodies<D>& bodies, const CharacterDef<D>& def);

  // Null for a stale handle.
  const Character* find(const Bodies<D>& bodies, BodyId id) const {
    const Body<D>* body = bodies.find(id);
    return body != nullptr && body->is_character ? &table_[id] : nullptr;
  }
  Character* find(const Bodies<D>& bodies, BodyId id) {
    const Body<D>* body = bodies.find(id);
    return body != nullptr && body->is_character ? &table_[id] : nullptr;
  }
  movement::Actor<D> actor(const Bodies<D>& bodies, const Character& character) const {
    return movement::actor_of(bodies, table_, character);
  }

  CharacterMove<D> predict(const Bodies<D>& bodies, const Character& character,
                           const CharacterState<D>& state, const CharacterInput<D>& input,
                           double dt) const;
  Result<CharacterMove<D>> move_one(Bodies<D>& bodies, Character& character,
                                    const CharacterInput<D>& input, double dt);
  Status move_all(Bodies<D>& bodies, std::span<const CharacterId> ids,
                  std::span<const CharacterInput<D>> inputs, double dt, const Executor& executor,
                  std::span<CharacterMove<D>> moves);

  void set_state(Bodies<D>& bodies, Character& character, const CharacterState<D>& state);
  void set_profile(Bodies<D>& bodies, Character& character, const movement::Profile<D>& profile,
                   const CharacterState<D>& state);
  void teleport(Bodies<D>& bodies, Character& character, Vec<D> position);

  const movement::Surfaces<D>& surfaces() const { return table_.surfaces; }
  void set_surface(const Bodies<D>& bodies, const typename movement::Surfaces<D>::Entry& entry);

 private:
  template <int>
  friend class SavedCharacters;
  using Report = movement::MoveReport<D>;

  struct Batch {
    std::span<const CharacterId> ids;
    std::span<const CharacterInput<D>> inputs;
    double dt;
    std::span<CharacterMove<D>> moves;
  };

  // State shared by all the pushes that one move causes.
  struct Pushes {
    double tick = 0;  // The seconds that the first push took.
    int push_count = 0;
    bool met_solid = false;  // No character need back off until a solid body blocks one.
  };

  // A character whose move is being passed on to others, one after another.
  struct Link {
    Character* character = nullptr;
    Character* other = nullptr;  // The one that it is pushing now.
    Vec<D> push = {};            // The displacement that `other` was given.
    Vec<D> other_from = {};      // Where `other` was: a crate before that, any other after it.

    // For all but a crate's pusher.
    bool carries = false, pushes = false;  // What is still to do.
    std::uint32_t least_index = 0;         // Of the others that have not had their turn.
    Vec<D> from = {};                      // Where its move began.
    double allowed = 0;                    // The overlap that it may end with.
    double forced = 0, carried = 0;        // The lengths of these in its report.
    Vec<D> propagated = {};
    std::size_t undo_size = 0;  // The size of the undo log before `other` was pushed.
  };

  // A character as it was before another one's move was passed on to it.
  struct Undo {
    Character* character = nullptr;
    CharacterState<D> state;
    movement::BodyClock clock;
  };

  // A move that a thread has worked out as if it came first in its batch.
  struct Speculation {
    Vec<D> from;
    CharacterState<D> state;
    Report report;
  };

  // Makes or replaces the record of a body's slot.
  void put(BodyId id, const movement::Profile<D>& profile, const CharacterState<D>& state,
           const movement::BodyClock& clock);
  // Call after each change of a state, other than of its velocity.
  void note_rider(const Bodies<D>& bodies, const CharacterState<D>& state);

  void drop_riders(const Character& carrier);
  // Also finds riders that are in no layer.
  void for_each_rider(const Character& carrier, FunctionRef<void(CharacterState<D>&)> change);

  // character_moves.cpp
  void make_move(Bodies<D>& bodies, Character& character, const CharacterInput<D>& input, double dt,
                 Report& report);
  void move_and_push(Bodies<D>& bodies, Character& character, double dt, Pushes& pushes,
                     Report& report, FunctionRef<void()> move);
  bool runs_into_crate(const Report& report, BodyId first) const;
  void push_crates(Bodies<D>& bodies, Character& first, double dt, Pushes& pushes, Report& report);
  void displace(const Bodies<D>& bodies, Character& character, Vec<D> displacement, Report& report);
  void commit(Bodies<D>& bodies, Character& character, double dt, const Report& report,
              Pushes& pushes);
  bool commit_own(Bodies<D>& bodies, Character& character, double dt, const Report& report,
                  Pushes& pushes);

  // character_pushes.cpp
  bool is_in_chain(BodyId id) const;
  Link& last_link() { return chain_[chain_.size() - 1]; }
  void remove_last_link() { chain_.remove(chain_.size() - 1); }
  bool commit_among_others(Bodies<D>& bodies, Character& character, const Report& report,
                           Pushes& pushes);
  void pass_on(Bodies<D>& bodies, Pushes& pushes);
  void carry_next_rider(Bodies<D>& bodies, Link& carrier, Pushes& pushes, Report& report);
  void push_next(Bodies<D>& bodies, Link& link, Pushes& pushes, Report& report);
  void back_off(Bodies<D>& bodies, const Link& link, Report& report);
  void log_for_undo(Character& character) {
    undo_log_.push_back({&character, character.state, character.clock});
  }
  void undo_push(Bodies<D>& bodies, Link& pusher);

  // character_batches.cpp
  Error check_batch(const Bodies<D>& bodies, const Batch& batch);
  bool are_independent(const Bodies<D>& bodies, std::span<const CharacterId> ids) const;
  void speculate(const Bodies<D>& bodies, Character& character, const CharacterInput<D>& input,
                 double dt, Speculation& speculation) const;
  // Makes the moves from `first` up to `end` in order. `speculations` may be null.
  void move_run(Bodies<D>& bodies, const Batch& batch, std::size_t first, std::size_t end,
                const Speculation* speculations);

  movement::CharacterTable<D> table_;
  Array<Speculation> speculations_;
  Array<std::uint64_t> last_batch_;  // For each record, the last batch that named it.
  std::uint64_t batches_ = 0;
  // The characters whose moves have led to the present one, each by a push or a carry. It is empty
  // between moves. Recursion would take more stack than a fiber has.
  BoundedList<Link, movement::tolerance::max_stack> chain_;
  Array<Undo> undo_log_;  // Also empty between moves.
};

// Call before a push. A second push by the same character begins a new sum, since the pushed one
// has made no move between them.
template <int D>
void begin_push(BodyId pusher, CharacterMemory<D>& memory) {
  if (memory.pushed_by && memory.pushed_by != pusher) return;
  memory.pushed_by = pusher;
  memory.push_velocity = {};
}

// Call after it: adds to the velocity that the pushed character reports in its next move.
template <int D>
void end_push(movement::Character<D>& pushed, Vec<D> displacement, double seconds) {
  std::array<float, D>& stored = pushed.state.memory.push_velocity;
  const Vec<D> velocity = movement::from_stored<D>(stored) + displacement / seconds;
  if (in_range(velocity)) stored = movement::to_floats(reject(velocity, pushed.profile.up()));
}

// Assigning an empty report would put a second one on the stack.
template <int D>
void clear(movement::MoveReport<D>& report) {
  ::new (&report) movement::MoveReport<D>;
}

// Copies the events and touches of `report` into a `move` that holds only the new state.
template <int D>
void copy_events(const movement::MoveReport<D>& report, CharacterMove<D>& move) {
  move.jumped = report.jumped;
  move.landed = report.landed;
  move.landing_speed = report.landing_speed;
  move.bumped_head = report.bumped_head;
  move.touch_count = report.touch_count;
  for (std::size_t i = 0; i < report.touches.size(); ++i) move.touch_list[i] = report.touches[i];
}

// Prefetches the record of `after_next`, and the cached pieces of `next`, whose record the previous
// call prefetched.
template <int D>
inline void prefetch_pair(const movement::Character<D>& next,
                          const movement::Character<D>& after_next) {
  prefetch(&after_next,
           sizeof after_next - movement::Profile<D>::cold_size - sizeof after_next.sleep_touches);
  next.cache.prefetch_pieces();
}

}  // namespace surefoot::detail
