// The last stage of a move: chooses the reference frame for the next one.
#pragma once

#include "movement/reference_frame.hpp"
#include "movement/velocity.hpp"

namespace surefoot::detail::movement {

// The surface of a body, with its velocity in the world's axes. `body` may be null.
template <int D>
Surface<D> surface_of(const Actor<D>& actor, const Body<D>* body, std::uint32_t material) {
  if (body == nullptr) return {};
  Surface<D> surface = actor.characters.surfaces.find(body->id, material);
  if (surface.velocity != Vec<D>{}) surface.velocity = body->pose.rotation * surface.velocity;
  return surface;
}

// The frame that a move was made in. `MoveContext::frame_velocity` is its velocity.
template <int D>
struct MoveFrame {
  const Body<D>* body = nullptr;  // Null if it had none, or that has been removed.
  Vec<D> conveyor;                // The part of its velocity that is the surface's own.
  double lead = 0;
  bool has_conveyor = false;
};

// The `CharacterMemory::frame_lead` after a move of `dt`: zero if it is only a rounding error.
inline double stored_lead(double lead, double dt) {
  return lead > dt * tolerance::time_rounding ? lead : 0;
}

// Attaches the character to `body`, which it stands on or climbs. `surface` is that of its ground.
template <int D>
void ride_on(const MoveContext<D>& context, const MoveFrame<D>& frame, const Body<D>& body,
             const Surface<D>& surface, Velocity<D>& velocity);

// For an airborne character, whose reference frame keeps its velocity.
template <int D>
void coast_on(const MoveContext<D>& context, const MoveFrame<D>& frame,
              const Velocity<D>& velocity);

// For a wall jump: the character takes the wall's reference frame.
template <int D>
void adopt_frame(MoveContext<D>& context, MoveFrame<D>& frame, const Contact<D>& wall);

}  // namespace surefoot::detail::movement
