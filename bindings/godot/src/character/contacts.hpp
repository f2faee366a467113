// What a move met, in the terms of a CharacterBody: floor, walls and ceiling.
#pragma once

#include "character/mover.hpp"

namespace surefoot::godot {

template <int D>
struct Contact {
  ObjectId collider = 0;
  BodyId body = {};  // Null if Godot's own move found it.
  Vec<D> point = {}, normal = {};
  bool is_wall = false;
};

template <int D>
struct Contacts {
  bool on_floor = false, on_wall = false, on_ceiling = false;
  ObjectId floor = 0;
  Vec<D> floor_normal = {}, wall_normal = {}, platform_velocity = {};
  Vec<D> travel = {}, remainder = {}, real_velocity = {};
  std::size_t count = 0;
  std::array<Contact<D>, CharacterMove<D>::max_touches + 1> list = {};

  std::span<const Contact<D>> all() const { return {list.data(), count}; }
};

// Sets the floor's members from a state.
template <int D>
void read_floor(Contacts<D>& contacts, const Mover<D>& mover, const CharacterState<D>& state);

// Sets all members, after a move that was asked to go at `velocity` and before `place_node`.
template <int D>
void read_move(Contacts<D>& contacts, const Mover<D>& mover, const CharacterMove<D>& move,
               Vec<D> velocity, double dt);

// The outcome of the last call of Godot's own `move_and_slide`.
template <int D>
Contacts<D> read_godot_move(gd::CharacterBody<D> node);

}  // namespace surefoot::godot
