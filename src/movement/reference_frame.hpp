// A character moves in the frame of its ground, and keeps that frame's velocity in the air. So
// movement is the same on a steadily moving platform as on still ground.
#pragma once

#include "movement/actor.hpp"

namespace surefoot::detail::movement {

// What the reference frame does in one move.
template <int D>
struct FrameStep {
  Vec<D> carry;       // How far the frame moves the character.
  Vec<D> missed;      // The part of that from before the reference body's last move.
  Vec<D> tick_carry;  // The carry of the whole tick, which may span several moves.
  Vec<D> velocity;
  double lead = 0;  // `CharacterMemory::frame_lead` after the move.
};

template <int D>
inline Vec<D> to_local(const Pose<D>& pose, Vec<D> point) {
  return is_identity(pose.rotation) ? point - pose.position
                                    : turned(inverse(pose.rotation), point - pose.position);
}

template <int D>
FrameStep<D> frame_step(const Actor<D>& actor, const CharacterState<D>& state, double dt);

// True only if `frame_step` would be all zero. `reference` is the state's, or null.
template <int D>
inline bool is_at_rest(const Actor<D>& actor, const CharacterState<D>& state,
                       const Body<D>* reference) {
  const CharacterMemory<D>& memory = state.memory;
  if (!memory.riding || reference == nullptr) return state.frame_velocity == Vec<D>{};
  return !reference->is_character && memory.frame_lead == 0 &&
         memory.anchor ==
             to_local(reference->pose, memory.anchored_position + actor.profile.pivot());
}

// How far a character will be carried at the start of its next move.
template <int D>
Vec<D> pending_carry(const Bodies<D>& bodies, const CharacterTable<D>& characters, BodyId id);

// How far a body's move from one pose to another takes the point at `offset` from `origin`.
template <int D>
Vec<D> displacement_of(const Pose<D>& from, const Pose<D>& to, Vec<D> origin, Vec<D> offset) {
  const Vec<D> moved = to.position - from.position;
  if (is_same_pose(Pose<D>{{}, from.rotation}, Pose<D>{{}, to.rotation})) return moved;
  const Vec<D> arm = offset - (from.position - origin);
  return moved + (turned(turned(to.rotation, inverse(from.rotation)), arm) - arm);
}

// The velocity of a solid body at a point of the world in its last move, however long ago that was.
template <int D>
Vec<D> last_velocity(const Body<D>& body, Vec<D> point);

// The velocity of a body at a point of the world, in the character's next `dt` seconds.
template <int D>
Vec<D> velocity_of(const Actor<D>& actor, const CharacterState<D>& state, const Body<D>& body,
                   Vec<D> point, double dt);

// Fixes the character's `Profile::pivot` to a body that is at `pose`, and will carry it from now
// on.
template <int D>
inline void anchor_to(BodyId body, const Pose<D>& pose, Vec<D> pivot, CharacterState<D>& state) {
  CharacterMemory<D>& memory = state.memory;
  memory.reference = body;
  memory.riding = true;
  memory.anchored_position = state.position;
  memory.anchor = to_local(pose, state.position + pivot);
}

// Whether the body that the character rides on has moved since the state was saved.
template <int D>
bool has_reference_moved(const Actor<D>& actor, const CharacterState<D>& state);

// The body under a stack of characters of which `body` is one, or else `body` itself. May be null.
template <int D>
const Body<D>* base_of(const Actor<D>& actor, const Body<D>& body);

}  // namespace surefoot::detail::movement
