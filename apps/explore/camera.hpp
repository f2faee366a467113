// Where the world is seen from: the hero's eyes, behind the hero, or in free flight.
#pragma once

#include "explore/first_person.hpp"

namespace surefoot::app::explore {

struct Camera {
  /// The height of the eyes as a share of the character's.
  static constexpr double eye_share = 0.92;

  Vec3 position = {};
  Look look = {};
  bool flying = false, third_person = false;
  /// In units/s. Running flies four times as fast.
  double fly_speed = 10;

  /// Passes through everything. Jumping rises, and crouching sinks.
  void fly(const Buttons& buttons, double seconds);

  /// Follows a character that is drawn at `def.position`, and keeps out of the level.
  void follow(const World3& world, const CharacterDef3& def, double eye_offset, double seconds);

  /// Flies to where a spot on a floor is in plain view, and looks at it. `height` is a character's.
  void look_at(const World3& world, Vec3 spot, double height);

  /// Where to put a character's soles so that it has this view, or stands on a floor that is
  /// nearer.
  [[nodiscard]] Vec3 soles(const World3& world, double height) const;

  /// What `follow` eases: the eyes' height above the soles, and how far the camera is out to the
  /// side and to the back, up to 1.
  double eye_height = 0, shoulder = 1, boom = 1;
};

}  // namespace surefoot::app::explore
