// From input to velocity: acceleration, jumps and gravity. Nothing here knows of geometry, and
// all of it is integrated exactly, so that the tick rate changes nothing.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail::movement {

// The vertical part of a stride in the air.
struct Arc {
  double rise = 0, drop = 0;
};

// A character's velocity, in its parts, during one move.
template <int D>
class Intent {
 public:
  Intent(const Profile<D>& profile, CharacterMove<D>& move, const CharacterInput<D>& input);

  // No stride of this move is faster on the level.
  double top_speed() const;
  double vertical_speed() const { return vertical_; }

  // Starts a jump if one is asked for and allowed, and cuts one short if its button is up.
  bool jump(bool grounded, double dt);

  // Whether it now falls through one-sided floors.
  bool drops_through(double dt);

  // The level displacement of the next `dt` seconds.
  Vec<D> stride(bool grounded, double dt);
  Arc fly(double dt);

  void meet_walls(std::span<const Limit<D>> walls);
  void meet_ceiling();
  void slide(double share);
  void land();
  void leave_ground();
  void inherit(Vec<D> platform_velocity);

  // Writes the velocity back and runs the timers.
  void finish(bool grounded, double dt);

 private:
  Arc fall(double dt);

  const Profile<D>& profile_;
  const CharacterDef<D>& def_;
  const Vec<D> up_;
  CharacterMove<D>& move_;
  CharacterMemory<D>& memory_;
  const CharacterInput<D>& input_;
  Vec<D> wanted_, walking_;
  double vertical_;
};

// Gives a character a velocity from outside.
template <int D>
void set_velocity(const Profile<D>& profile, CharacterState<D>& state, Vec<D> velocity);
template <int D>
void add_velocity(const Profile<D>& profile, CharacterState<D>& state, Vec<D> velocity);

// Keeps a state sound when its character's up direction changes, as on a small planet.
template <int D>
void turn_upright(const Profile<D>& before, const Profile<D>& after, CharacterState<D>& state);

}  // namespace surefoot::detail::movement
