// A first-person game's movement, camera and gun, on Surefoot's public API alone.
#pragma once

#include <cstdint>
#include <optional>

#include <surefoot/world3.hpp>

namespace surefoot::app::explore {

/// The layers of bodies that can be climbed, and of triggers that are full of water.
inline constexpr std::uint32_t ladder_layer = 1U << 1, water_layer = 1U << 2;

/// The player's input.
struct Buttons {
  /// From -1 to 1.
  double ahead = 0, right = 0;
  bool run = false, crouch = false;
  /// Whether the jump button went down since the last tick, and whether it is down.
  bool jump = false, jump_held = false;
};

/// In degrees. A positive pitch looks up.
struct Look {
  double heading = 0, pitch = 0;

  static Look toward(Vec3 direction);
  void turn(double rightward, double upward);
  [[nodiscard]] Vec3 ahead() const;
  [[nodiscard]] Vec3 right() const { return forward(heading - 90); }
};

/// The character's settings, and the speeds and heights that the game itself keeps.
struct Tuning {
  CharacterDef3 def = {
      .feel = {.coyote_time = 0.1, .jump_buffer_time = 0.1, .eye_smoothing_time = 0.1}};
  double walk_speed = 4, run_speed = 8, crouch_speed = 2;
  double jump_height = 1, crouch_height = 1;

  /// A copy for a level that has `units` units to the metre.
  [[nodiscard]] Tuning scaled(double units) const;
};

/// One tick's input to the character, and its result.
struct WalkResult {
  CharacterInput3 input;
  CharacterMove3 move;
};

/// One tick of walking, running, crouching, jumping, climbing and swimming.
WalkResult walk(World3& world, CharacterId hero, const Tuning& tuning, const Buttons& buttons,
                const Look& look, double dt);

/// The height of the water's surface, if this point is under it.
std::optional<double> water_level(const World3& world, Vec3 point);

/// The fraction of `offset` that a camera can move while it stays `clearance` away from the level.
double camera_reach(const World3& world, Vec3 from, Vec3 offset, double clearance);

/// What a shot hits.
Found<Hit3> shoot(const World3& world, CharacterId shooter, Vec3 from, const Look& look);

}  // namespace surefoot::app::explore
