// Loads a character's ground contact from its state before a move, and saves it afterwards.
#pragma once

#include "movement/context.hpp"
#include "movement/stored_floats.hpp"

namespace surefoot::detail::movement {

// For a character that is grounded.
template <int D>
inline Vec<D> ground_normal_in(const CharacterMemory<D>& memory, Vec<D> up) {
  const Vec<D> slope = slope_in(memory);
  // One step of Newton's method gives back the unit length that floats have lost.
  return slope == Vec<D>{} ? up : slope * (1.5 - 0.5 * norm_squared(slope));
}

template <int D>
inline void store_ground_normal(CharacterMemory<D>& memory, Vec<D> normal, Vec<D> up) {
  store_slope(memory, normal == up ? Vec<D>{} : normal);
}

// The ground's `point` is not restored, and its `feature` has no body if that has been removed. The
// first substep finds the ground anew.
template <int D>
void restore_footing(MoveContext<D>& context) {
  const CharacterState<D>& state = context.state;
  if (!state.grounded || context.profile.is_top_down()) return;
  Footing<D>& footing = context.footing.emplace();
  footing.ground.normal = ground_normal_in(state.memory, context.up);
  if (state.memory.on_face) footing.ground.surface = footing.ground.normal;
  footing.ground.feature = {context.actor.bodies.find(state.ground.body),
                            {state.ground.part, state.ground.primitive, state.ground.material}};
  footing.foothold = context.feet_height(context.position) + state.memory.foothold;
  if (const CharacterMemory<D>& memory = state.memory; memory.wall) {
    context.wall = {context.actor.bodies.find(memory.wall),
                    {memory.wall_part, memory.wall_primitive}};
  }
}

template <int D>
void save_wall(CharacterMemory<D>& memory, const Feature<D>& wall) {
  memory.wall = wall.body != nullptr ? wall.body->id : BodyId{};
  memory.wall_part = wall.label.part;
  memory.wall_primitive = wall.label.primitive;
}

template <int D>
void clear_footing(CharacterState<D>& state) {
  if (state.grounded) state.memory.slope = {};
  state.grounded = state.memory.on_face = false;
  state.ground = {};
  state.memory.foothold = 0;
  save_wall(state.memory, {});
}

template <int D>
void save_footing(const MoveContext<D>& context) {
  CharacterState<D>& state = context.state;
  if (!context.footing) return clear_footing(state);
  const Contact<D>& ground = context.footing->ground;
  state.grounded = true;
  state.ground = touch_of(ground, context.around.origin());
  // In a crease, the character may rest on the edge of a vertical face.
  if (context.height(ground.surface) <= tolerance::upward_sine) state.ground.normal = ground.normal;
  store_ground_normal(state.memory, ground.normal, context.up);
  save_wall(state.memory, context.wall);
  state.memory.on_face = ground.on_face();
  state.memory.foothold =
      static_cast<float>(context.footing->foothold - context.feet_height(context.position));
}

}  // namespace surefoot::detail::movement
