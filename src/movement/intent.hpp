// From input to velocity: acceleration, jumps and gravity. Nothing here knows of geometry, and
// all of it is integrated exactly, so that the tick rate changes nothing.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail {

// The vertical part of a stride in the air.
struct Arc {
  double rise = 0, drop = 0;
};

// A character's velocity, in its parts, during one move.
class Intent {
 public:
  Intent(const CharacterDef& def, CharacterMove& move, const CharacterInput& input);

  // No stride of this move is faster on the level.
  double top_speed() const;
  // Roughly where it is heading.
  Vec3 heading() const;
  double vertical_speed() const { return vertical_; }

  // Starts a jump if one is asked for and allowed, and cuts one short if its button is up.
  bool jump(bool grounded, double dt);

  // The level displacement of the next `dt` seconds.
  Vec3 stride(bool grounded, double dt);
  Arc fly(double dt);

  void meet_walls(std::span<const Limit> walls);
  void meet_ceiling();
  void slide(double share);
  void land();
  void leave_ground();
  void inherit(Vec3 platform_velocity);

  // Writes the velocity back and runs the timers.
  void finish(bool grounded, double dt);

 private:
  Arc fall(double dt);

  const CharacterDef& def_;
  CharacterMove& move_;
  CharacterState::Memory& memory_;
  const CharacterInput& input_;
  Vec3 wanted_, walking_;
  double vertical_;
};

// Gives a character a velocity from outside.
void set_velocity(const CharacterDef& def, CharacterState& state, Vec3 velocity);
void add_velocity(const CharacterDef& def, CharacterState& state, Vec3 velocity);

// Keeps a state sound when its character's up direction changes, as on a small planet.
void turn_upright(const Profile& before, const Profile& after, CharacterState& state);

}  // namespace surefoot::detail
