#include "movement/reference_frame.hpp"

namespace surefoot::detail::movement {
namespace {

// How far the anchor has moved. Exactly zero if the body's pose is unchanged since anchoring.
template <int D>
Vec<D> anchor_drift(const Actor<D>& actor, const CharacterMemory<D>& memory, const Pose<D>& pose) {
  const Vec<D> pivot = memory.anchored_position + actor.profile.pivot();
  return turned(pose.rotation, memory.anchor - to_local(pose, pivot));
}

template <int D>
Vec<D> per_second(Vec<D> displacement, double seconds) {
  if (seconds <= 0) return {};
  const Vec<D> velocity = displacement / seconds;
  return in_range(velocity) ? velocity : Vec<D>{};
}

template <int D>
Vec<D> world_velocity(const CharacterState<D>& state) {
  return state.frame_velocity + state.velocity;
}

// The frame's time is ahead of the character's after a body's move that spans several of its own.
template <int D>
double lead_after(const Actor<D>& actor, const Body<D>* body, double lead, double dt) {
  const bool has_moved = body != nullptr && body->moved_at > actor.clock.handled;
  return max((has_moved ? body->move_time : lead) - dt, 0);
}

template <int D>
FrameStep<D> ride_on_solid(const Actor<D>& actor, const CharacterMemory<D>& memory,
                           const Body<D>& body, double dt) {
  FrameStep<D> step;
  step.carry = anchor_drift(actor, memory, body.pose);
  const bool is_mid_tick = memory.frame_lead > dt / 2;
  if (step.carry == Vec<D>{} && !is_mid_tick) return step;
  const Vec<D> pivot = Frame<D>(body.pose).to_world(memory.anchor);
  const Vec<D> last = -displacement_of(body.pose, body.previous_pose, pivot, {});
  // Teleporting a body does not carry its riders. A teleport to the same pose must change no bit.
  if (body.teleported_at > actor.clock.handled &&
      norm(step.carry - last) > actor.profile.radius() * tolerance::negligible) {
    step.carry = last;
  }
  if (actor.clock.has_pending_move(body)) step.missed = step.carry - last;
  step.tick_carry = step.carry == Vec<D>{} ? last : step.carry;
  if (body.moved_at > actor.clock.tick_start || is_mid_tick) {
    step.velocity = per_second(last, body.move_time);
  }
  step.lead = lead_after(actor, &body, memory.frame_lead, dt);
  return step;
}

template <int D>
FrameStep<D> ride_on_character(const Actor<D>& actor, const CharacterMemory<D>& memory,
                               const Body<D>& carrier, Vec<D> carrier_carry, double dt) {
  FrameStep<D> step;
  step.carry = step.tick_carry =
      anchor_drift(actor, memory, Pose<D>{carrier.pose.position + carrier_carry});
  step.velocity = world_velocity(actor.characters[carrier.id].state);
  step.lead = lead_after(actor, base_of(actor, carrier), memory.frame_lead, dt);
  return step;
}

// In the air the frame keeps a constant velocity, in time with the moves of the body last stood on.
template <int D>
FrameStep<D> coast(const Actor<D>& actor, const CharacterState<D>& state, const Body<D>* body,
                   double dt) {
  FrameStep<D> step;
  step.velocity = state.frame_velocity;
  if (step.velocity == Vec<D>{}) return step;
  const double lead = state.memory.frame_lead;
  // Stop following the body's timing once its velocity has changed.
  if (body != nullptr && body->moved_at > actor.clock.handled) {
    const Vec<D> body_velocity =
        per_second(body->pose.position - body->previous_pose.position, body->move_time);
    if (norm(body_velocity - step.velocity) > norm(step.velocity) * tolerance::same_velocity)
      body = nullptr;
  }
  if (body != nullptr && body->moved_at > actor.clock.handled) {
    step.carry = step.tick_carry = step.velocity * max(body->move_time, dt);
    step.missed = step.velocity * max(dt - body->move_time, 0);
  } else {
    step.carry = step.velocity * max(dt - lead, 0);
    step.tick_carry = body != nullptr && lead > 0 ? step.velocity * body->move_time : step.carry;
  }
  step.lead = lead_after(actor, body, lead, dt);
  return step;
}

// The character that carries the actor, or null.
template <int D>
const Character<D>* carrier_of(const Actor<D>& actor, const CharacterMemory<D>& memory) {
  const Body<D>* body = memory.riding ? actor.bodies.find(memory.reference) : nullptr;
  if (body == nullptr || !body->is_character || body->id == actor.self) return nullptr;
  const Character<D>& carrier = actor.characters[body->id];
  return can_carry(carrier.profile, actor.profile) ? &carrier : nullptr;
}

// `carrier_carry` is the pending carry of the character that carries the actor, if one does.
template <int D>
FrameStep<D> step_after(const Actor<D>& actor, const CharacterState<D>& state, Vec<D> carrier_carry,
                        double dt) {
  const CharacterMemory<D>& memory = state.memory;
  if (actor.profile.is_top_down()) return {};
  const Body<D>* body = actor.bodies.find(memory.reference);
  if (!memory.riding || body == nullptr || body->id == actor.self) {
    return coast(actor, state, body, dt);
  }
  if (body->is_character && !can_carry(actor.characters[body->id].profile, actor.profile))
    return {};
  return body->is_character ? ride_on_character(actor, memory, *body, carrier_carry, dt)
                            : ride_on_solid(actor, memory, *body, dt);
}

}  // namespace

template <int D>
FrameStep<D> frame_step(const Actor<D>& actor, const CharacterState<D>& state, double dt) {
  const Character<D>* carrier = carrier_of(actor, state.memory);
  return step_after(
      actor, state,
      carrier != nullptr ? pending_carry(actor.bodies, actor.characters, carrier->id) : Vec<D>{},
      dt);
}

template <int D>
Vec<D> pending_carry(const Bodies<D>& bodies, const CharacterTable<D>& characters, BodyId id) {
  BoundedList<const Character<D>*, tolerance::max_stack> stack;
  for (const Character<D>* next = &characters[id]; next != nullptr && stack.add(next);)
    next = carrier_of(actor_of(bodies, characters, *next), next->state.memory);
  Vec<D> carry;
  for (std::size_t i = stack.size(); i-- > 0;)
    carry = step_after(actor_of(bodies, characters, *stack[i]), stack[i]->state, carry, 0).carry;
  return carry;
}

template <int D>
Vec<D> last_velocity(const Body<D>& body, Vec<D> point) {
  return per_second(-displacement_of(body.pose, body.previous_pose, point, {}), body.move_time);
}

template <int D>
Vec<D> velocity_of(const Actor<D>& actor, const CharacterState<D>& state, const Body<D>& body,
                   Vec<D> point, double dt) {
  if (body.is_character) return world_velocity(actor.characters[body.id].state);
  const bool is_mid_tick = body.id == state.memory.reference && state.memory.frame_lead > dt / 2;
  if (!is_mid_tick && !actor.clock.is_moving(body, dt)) return {};
  return last_velocity(body, point);
}

template <int D>
bool has_reference_moved(const Actor<D>& actor, const CharacterState<D>& state) {
  const Body<D>* body = state.memory.riding ? actor.bodies.find(state.memory.reference) : nullptr;
  return body != nullptr && !body->is_character &&
         anchor_drift(actor, state.memory, body->pose) != Vec<D>{};
}

template <int D>
const Body<D>* base_of(const Actor<D>& actor, const Body<D>& body) {
  const Body<D>* base = &body;
  for (int depth = 0; base != nullptr && base->is_character; ++depth) {
    if (depth == tolerance::max_stack) return nullptr;
    base = actor.bodies.find(actor.characters[base->id].state.memory.reference);
  }
  return base;
}

#define SUREFOOT_INSTANTIATE(D)                                                                  \
  template FrameStep<D> frame_step(const Actor<D>&, const CharacterState<D>&, double);           \
  template Vec<D> pending_carry(const Bodies<D>&, const CharacterTable<D>&, BodyId);             \
  template Vec<D> last_velocity(const Body<D>&, Vec<D>);                                         \
  template Vec<D> velocity_of(const Actor<D>&, const CharacterState<D>&, const Body<D>&, Vec<D>, \
                              double);                                                           \
  template bool has_reference_moved(const Actor<D>&, const CharacterState<D>&);                  \
  template const Body<D>* base_of(const Actor<D>&, const Body<D>&);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::detail::movement
