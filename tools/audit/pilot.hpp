// Plays short manoeuvres with the real character. The same one from the same state gives the same
// bits, so a route is kept as its manoeuvres, and its inputs are written down by playing it again.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "audit/site.hpp"

namespace surefoot::app::audit {

/// It walks to `via`, does what its kind says, and then lets go until it comes to rest.
struct Manoeuvre {
  enum class Kind : std::uint8_t {
    walk,
    roll,  ///< Creeps off the edge that it hangs on, which leads to the middle of a small hole.
    hug,   ///< Follows a wall round its corners, which leads through any gap that it fits.
    leap,  ///< Runs along `way` and takes to the air.
    hop,   ///< A leap that steers for `target` and comes down on it.
  };
  static constexpr std::uint16_t all_the_way = 0xffff;

  Kind kind = Kind::walk;
  /// For a hug: which way along the wall, 1 or -1.
  std::int8_t hand = 1;
  /// For a leap: whether it runs up to the edge first, and whether it jumps or just runs off.
  bool run_up = true, jumps = true;
  /// For a leap: the ticks in the air before it follows `way`, and those after which it follows
  /// `then` instead.
  std::uint16_t wait = 0, hold = all_the_way;
  std::optional<Vec2> via = {};
  /// Velocities as shares of the running speed. A hug's `way` leads to the wall.
  Vec2 way = {}, then = {};
  Vec2 target = {};

  [[nodiscard]] bool takes_off() const { return kind == Kind::leap || kind == Kind::hop; }
};

struct Outcome {
  enum class End : std::uint8_t {
    standing,
    wedged,    ///< At rest without ground.
    fell_out,  ///< Below the whole level.
    lost,      ///< Still sliding after a long time.
  };

  End end = End::standing;
  CharacterState3 state = {};
  bool flew = false;
  /// Where it last stood, if it did.
  std::optional<Vec3> stood = {};
  /// Where it last moved sideways, from where a fall goes straight down.
  Vec3 slipped = {};
  /// Where a leap last followed its `way`.
  Vec3 turned = {};
  /// The level direction away from the last wall that it met, or zero.
  Vec2 wall = {};
};

/// What to write down on the way.
struct Notes {
  std::vector<HeldInput<3>>* inputs = nullptr;
  /// Its position after each tick of a leap, counted from the take-off.
  std::vector<Vec3>* flight = nullptr;
};

/// Steers one character. It changes nothing, so many threads may share it.
class Pilot {
 public:
  Pilot(const Site& site, CharacterId character) : site_(&site), character_(character) {}

  [[nodiscard]] Outcome play(const CharacterState3& from, const Manoeuvre& manoeuvre,
                             const Notes& notes = {}) const;

  /// One tick.
  [[nodiscard]] CharacterMove3 step(const CharacterState3& from,
                                    const CharacterInput3& input) const;

 private:
  const Site* site_;
  CharacterId character_;
};

}  // namespace surefoot::app::audit
