// A bot that plays short manoeuvres with the real character controller. With it the builder finds
// and proves links, and the audit explores a level. It is not installed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <surefoot/nav_settings.hpp>
#include <surefoot/world3.hpp>

#include "bot/plane.hpp"

namespace surefoot::bot {

/// The character walks to `via`, does what `kind` says, and then gets no input until it stops.
struct Manoeuvre {
  enum class Kind : std::uint8_t {
    walk,
    creep,        ///< Creeps off the edge under the character, to find small holes.
    follow_wall,  ///< Follows a wall round its corners, to find narrow gaps.
    leap,         ///< Runs along `direction` and takes to the air.
    aimed_leap,   ///< A leap that steers to land on `target`.
  };
  static constexpr std::uint16_t whole_flight = 0xffff;

  Kind kind = Kind::walk;
  /// For `follow_wall`: which way along the wall, 1 or -1.
  std::int8_t turn = 1;
  /// For a leap: whether it runs up to the edge first, and whether it jumps or just runs off.
  bool run_up = true, jumps = true;
  /// For a leap: the character follows `direction` from tick `wait` of the flight, and
  /// `late_direction` from tick `hold`.
  std::uint16_t wait = 0, hold = whole_flight;
  std::optional<Vec2> via = {};
  /// Velocities as fractions of the running speed. For `follow_wall`, `direction` points at the
  /// wall.
  Vec2 direction = {}, late_direction = {};
  Vec2 target = {};

  [[nodiscard]] bool takes_off() const { return kind == Kind::leap || kind == Kind::aimed_leap; }
};

struct Outcome {
  enum class End : std::uint8_t {
    standing,
    wedged,     ///< Stopped, but not grounded.
    fell_out,   ///< Outside the bot's bounds.
    timed_out,  ///< Still sliding after a long time.
  };

  End end = End::standing;
  CharacterState3 state = {};
  bool flew = false;
  /// Where the character was last grounded, if ever.
  std::optional<Vec3> last_ground = {};
  /// Where the character last moved horizontally. A fall goes straight down from there.
  Vec3 drop_point = {};
  /// Where a leap stopped following its `direction`.
  Vec3 turn_point = {};
  /// The horizontal normal of the last wall touched, or zero.
  Vec2 wall = {};
};

/// Optional outputs of `Bot::play`.
struct Trace {
  /// Receives the input of each tick.
  Callback<void(const CharacterInput3&)> input = {};
  /// The position after each tick of a leap, from the take-off on.
  std::vector<Vec3>* flight = nullptr;
};

/// What a bot does with its character, and where.
struct BotSettings {
  /// The manoeuvres are sized by the first two.
  double radius = 0, gravity = 0;
  /// As in `NavSettings`.
  double jump = 0, speed = 0;
  /// Ticks a second.
  double rate = 30;
  /// A manoeuvre ends once the character's feet leave this box.
  Box3 bounds = {};
};

/// Steers one character with `World3::predict`. That changes nothing, so threads may share a bot.
class Bot {
 public:
  Bot(const World3& world, CharacterId character, const BotSettings& settings)
      : world_(&world), character_(character), settings_(settings) {}

  [[nodiscard]] Outcome play(const CharacterState3& from, const Manoeuvre& manoeuvre,
                             const Trace& trace = {}) const;

  /// Whether the character gets from the link's start to its end, steered as an agent would be.
  [[nodiscard]] bool crosses(const CharacterState3& from, const NavLink& link,
                             const NavSettings& settings) const;

  /// Runs off an edge in the direction `heading`, and then steers back under it.
  [[nodiscard]] Manoeuvre drop_under(Vec2 heading) const;
  [[nodiscard]] std::uint16_t ticks_to_fall(double depth) const;

  /// One tick.
  [[nodiscard]] CharacterMove3 step(const CharacterState3& from,
                                    const CharacterInput3& input) const;

 private:
  const World3* world_;
  CharacterId character_;
  BotSettings settings_;
};

}  // namespace surefoot::bot
