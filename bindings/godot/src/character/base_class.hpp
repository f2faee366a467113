// GDScript binds a call by its static type. So a script that extends CharacterBody3D, or a variable
// of that type, reaches Godot's own methods and not ours. This file serves both cases.
#pragma once

#include "character/contacts.hpp"

namespace surefoot::godot {

// Makes Godot's own `is_on_floor` agree with a move of the core that ended at `link.position`.
template <int D>
void show_floor_to_godot(Mover<D>& mover, bool on_floor, Vec<D> travel, double dt);

// Watches Godot's own `move_and_slide`, and makes the move again with the core where Godot's ran
// into a stair or lost the floor.
template <int D>
class StairAssist {
 public:
  // Call it whenever the node's transform is set.
  void watch(gd::CharacterBody<D> node);
  bool has_move() const { return move_.has_value(); }
  // Call it after the game's code has run. If there is a move, the mover must have been refreshed.
  void finish(Mover<D>& mover);

 private:
  struct GodotMove {
    Vec<D> start, velocity;
    double dt;
  };

  void redo(Mover<D>& mover, const GodotMove& move);

  bool was_on_floor_ = false;
  std::optional<GodotMove> move_;
  std::optional<CharacterState<D>> state_;  // After the last move, if the core made it.
};

}  // namespace surefoot::godot
