// The camera: first person, third person or free flight.
#pragma once

#include "explore/first_person.hpp"

namespace surefoot::app::explore {

struct Camera {
  /// Eye height as a fraction of the character's height.
  static constexpr double eye_fraction = 0.92;

  Vec3 position = {};
  Look look = {};
  bool flying = false, third_person = false;
  /// In units/s. The run button makes it four times as fast.
  double fly_speed = 10;

  /// Free flight, without collision. The jump button rises, and the crouch button sinks.
  void fly(const Buttons& buttons, double seconds);

  /// Follows a character that is drawn at `def.position`, without entering the level's geometry.
  void follow(const World3& world, const CharacterDef3& def, double eye_offset, double seconds);

  /// Flies to a clear view of a spot on a floor, and looks at it. `height` is the character's.
  void look_at(const World3& world, Vec3 spot, double height);

  /// Where a character's feet go for it to have this view. If that is under the floor, on the
  /// floor.
  [[nodiscard]] Vec3 feet(const World3& world, double height) const;

  /// Smoothed by `follow`: the eyes' height above the feet, and the fractions of its full offset
  /// that the camera is out to the side and to the back.
  double eye_height = 0, shoulder = 1, boom = 1;
};

}  // namespace surefoot::app::explore
