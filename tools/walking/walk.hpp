// The walking workload, which `surefoot walk` and the benchmark share: characters
// take a new random heading every 30 to 120 ticks. Those that fall off start again.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <surefoot/world3.hpp>

#include "common/level.hpp"
#include "common/random.hpp"

namespace surefoot::app {

struct WalkSettings {
  std::uint64_t characters = 1000;
  double seconds = 10;
  double speed = 4;
  std::uint64_t seed = 1;
  /// Whether the characters block each other.
  bool blocking = false;
  double ticks_per_second = 60;
  /// How many degrees a heading turns in each tick, as when a player steers.
  double turn = 0;
  CharacterShape3 shape = CharacterShape3::capsule;
};

/// Everything that decides a walk, whichever engine plays it.
struct WalkPlan {
  /// Finds the places to start from. Throws `InputError` if the level has no floor.
  WalkPlan(const Level& level, const WalkSettings& settings);

  CharacterDef3 character;
  std::vector<Vec3> starts;
  std::uint64_t ticks;
  double dt, speed, turn;
  std::uint64_t heading_seed;
  /// A character below this has fallen off.
  double lowest_height;
};

/// An engine's characters, one for each start of a plan.
class Walkers {
 public:
  virtual ~Walkers() = default;

  /// Moves every character. Only this call is timed.
  virtual void move(std::span<const CharacterInput3> inputs, double dt) = 0;
  /// Moves one character.
  virtual void move_one(std::size_t character, const CharacterInput3& input, double dt) = 0;
  /// Upkeep between ticks, which a game would leave to the engine's own step. It is not timed.
  virtual void end_tick() {}
  /// At least `position` and `grounded` are filled in.
  [[nodiscard]] virtual CharacterState3 state(std::size_t character) const = 0;
  /// Puts a character somewhere, with no velocity.
  virtual void teleport(std::size_t character, Vec3 position) = 0;
};

/// Surefoot's characters, moved by the batch call.
class SurefootWalkers : public Walkers {
 public:
  SurefootWalkers(const Level& level, const WalkPlan& plan, const Executor& executor = {});

  void move(std::span<const CharacterInput3> inputs, double dt) override;
  void move_one(std::size_t character, const CharacterInput3& input, double dt) override;
  [[nodiscard]] CharacterState3 state(std::size_t character) const override;
  void teleport(std::size_t character, Vec3 position) override;
  World3& world() { return world_; }

 private:
  World3 world_;
  std::vector<CharacterId> characters_;
  Executor executor_;
};

/// The totals of a walk so far.
struct WalkTotals {
  std::uint64_t moves = 0;
  std::uint64_t grounded_moves = 0;
  std::uint64_t falls = 0;
  /// Seen from above, summed over the characters.
  double distance = 0;
  /// Spent in `Walkers::move`.
  double seconds = 0;

  [[nodiscard]] double ns_per_move() const { return seconds * 1e9 / static_cast<double>(moves); }
  [[nodiscard]] double grounded_share() const {
    return static_cast<double>(grounded_moves) / static_cast<double>(moves);
  }
};

/// Plays a plan. The plan and the walkers must outlive it.
class Walk {
 public:
  /// Gives seconds since any fixed time.
  using Clock = double (*)();

  Walk(const WalkPlan& plan, Walkers& walkers, Clock clock);

  /// Plays one tick.
  void step();

  [[nodiscard]] const WalkTotals& totals() const { return totals_; }
  [[nodiscard]] std::span<const Vec3> positions() const { return positions_; }
  /// The characters that fell off and respawned on the last tick.
  [[nodiscard]] std::span<const std::size_t> restarted() const { return restarted_; }

 private:
  void steer();
  void observe();

  const WalkPlan* plan_;
  Walkers* walkers_;
  Clock clock_;
  Random random_;
  std::vector<CharacterInput3> inputs_;
  std::vector<double> headings_;
  std::vector<int> ticks_to_turn_;
  std::vector<Vec3> positions_;
  std::vector<std::size_t> restarted_;
  WalkTotals totals_;
};

}  // namespace surefoot::app
