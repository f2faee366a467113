// Plays a scenario tick by tick.
#pragma once

#include <cstdint>
#include <vector>

#include <surefoot/world.hpp>

#include "scenario/motion.hpp"
#include "scenario/scenario.hpp"

namespace surefoot::app {

/// Applies orders to a character. If there is no room for new settings, they are skipped without
/// error.
template <int D>
Status carry_out(const Orders<D>& orders, World<D>& world, CharacterId character);

/// A scenario's world. The engine's errors are thrown as `InputError`.
template <int D>
class Player {
 public:
  /// Sets up tick 0.
  explicit Player(Scenario<D> scenario);

  /// How many ticks have been played.
  [[nodiscard]] std::uint64_t tick() const { return tick_; }
  /// The tick on which the longest input ends.
  [[nodiscard]] std::uint64_t last_tick() const { return last_tick_; }
  [[nodiscard]] std::size_t character_count() const { return characters_.size(); }
  /// The current state of a character, by its index in the scenario.
  [[nodiscard]] CharacterState<D> state(std::size_t character) const;

  /// Plays one tick: the bodies move, then the characters.
  void step(const Executor& executor = {});

 private:
  struct Mover {
    BodyId id;
    std::size_t body;
    Motion<D> motion;
    std::size_t next_leg = 0;
  };
  // How far a character is through its inputs.
  struct Cursor {
    std::size_t input = 0;
    std::uint64_t ticks = 0;

    // Returns the input for the next tick, or null after the last.
    const HeldInput<D>* advance(const std::vector<HeldInput<D>>& inputs);
  };

  void move_body(Mover& mover);
  CharacterInput<D> prepare(std::size_t character);
  [[noreturn]] void fail(const char* list, std::size_t index, const Error& error) const;

  Scenario<D> scenario_;
  World<D> world_;
  std::vector<Mover> movers_;
  std::vector<CharacterId> characters_;
  std::vector<Cursor> cursors_;
  std::vector<CharacterInput<D>> inputs_;
  std::uint64_t tick_ = 0;
  std::uint64_t last_tick_ = 0;
};

}  // namespace surefoot::app
