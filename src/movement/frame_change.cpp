#include "movement/frame_change.hpp"

namespace surefoot::detail::movement {
namespace {

// How many seconds of a body's last move are left after this move of the character.
template <int D>
double lead_of(const MoveContext<D>& context, const Body<D>& body) {
  const Body<D>* base = base_of(context.actor, body);
  const BodyClock& clock = context.actor.clock;
  if (base == nullptr || !clock.is_moving(*base, context.dt)) return 0;
  return max(base->move_time - clock.tick_age - context.dt, 0);
}

// Of the solid bodies in a region of the world that move along with the character's frame, the one
// with the lowest id. Null if there is none.
template <int D>
const Body<D>* moving_along_in(const MoveContext<D>& context, const Box<D>& region) {
  const Bodies<D>& bodies = context.actor.bodies;
  const Body<D>* found = nullptr;
  bodies.visit_solids(region, context.def.mask, [&](const Body<D>& body) {
    const Vec<D> velocity =
        velocity_of(context.actor, context.state, body, context.state.position, context.dt);
    if (intersects(bodies.proxy(body.id.index).bounds, region) &&
        norm_squared(velocity - context.frame_velocity) < norm_squared(velocity) &&
        (found == nullptr || body.id.index < found->id.index)) {
      found = &body;
    }
    return true;
  });
  return found;
}

// A frame that rises faster than `max_fall_speed` would never let the character down. So at that
// speed gravity slows the frame, unless there is a body below that moves along with it to land on.
template <int D>
Vec<D> frame_after_gravity(const MoveContext<D>& context, const Velocity<D>& velocity) {
  const double rising = context.height(context.frame_velocity);
  const Box<D> own = translated(context.collider.bounds, context.state.position);
  if (rising <= 0 || velocity.vertical_speed() > -context.def.max_fall_speed ||
      moving_along_in(context, swept(own, context.up * -(context.radius *
                                                         tolerance::landing_search))) != nullptr) {
    return context.frame_velocity;
  }
  return context.frame_velocity - context.up * min(context.def.gravity * context.dt, rising);
}

// A character without gravity never lands. So it keeps its frame only while it is beside a body
// that moves along with the frame, or flies over one. Returns such a body, or null.
template <int D>
const Body<D>* body_moving_along(const MoveContext<D>& context, const Body<D>* last, bool climbs) {
  const Bodies<D>& bodies = context.actor.bodies;
  Box<D> region = inflated(translated(context.collider.bounds, context.state.position),
                           context.radius * tolerance::wall_reach);
  if (!climbs && last != nullptr) {
    const double above =
        context.height(center(region) - center(bodies.proxy(last->id.index).bounds));
    region = swept(region, context.up * -max(above, 0));
  }
  if (last != nullptr && intersects(bodies.proxy(last->id.index).bounds, region)) return last;
  return moving_along_in(context, region);
}

}  // namespace

template <int D>
void ride_on(const MoveContext<D>& context, const MoveFrame<D>& frame, const Body<D>& body,
             const Surface<D>& surface, Velocity<D>& velocity) {
  CharacterState<D>& state = context.state;
  const bool continues = state.memory.riding && &body == frame.body;
  const Vec<D> pivot = state.position + context.profile.pivot();
  const Vec<D> own = continues ? context.frame_velocity - frame.conveyor
                               : velocity_of(context.actor, state, body, pivot, context.dt);
  const Vec<D> whole = own + context.horizontal(surface.velocity);
  // Slippery ground takes time to bring the character to the ground's velocity. In an instant
  // move the frame's velocity is the reported one, which includes pushes.
  if (surface.friction < unlimited && context.dt > 0) {
    velocity.change_frame(context.horizontal(whole - context.frame_velocity));
  }
  const bool keeps_lead = continues || (&body == frame.body && frame.lead > 0);
  state.memory.frame_lead =
      stored_lead(keeps_lead ? frame.lead : lead_of(context, body), context.dt);
  // Floats pack smaller. The next move takes the exact velocity from the body.
  state.frame_velocity = in_floats(whole);
  const Pose<D> pose = body.is_character ? Pose<D>{context.around.place_of(body)} : body.pose;
  anchor_to(body.id, pose, context.profile.pivot(), state);
}

template <int D>
void coast_on(const MoveContext<D>& context, const MoveFrame<D>& frame,
              const Velocity<D>& velocity) {
  CharacterMemory<D>& memory = context.state.memory;
  const Body<D>* base = frame.body != nullptr ? base_of(context.actor, *frame.body) : nullptr;
  bool keeps = context.def.keep_platform_velocity && context.frame_velocity != Vec<D>{} &&
               in_range(context.frame_velocity);
  if (keeps && velocity.is_weightless()) {
    base = body_moving_along(context, base, velocity.climbs());
    keeps = base != nullptr;
  }
  memory.riding = false;
  memory.anchor = memory.anchored_position = {};
  memory.reference = keeps && base != nullptr ? base->id : BodyId{};
  memory.frame_lead = keeps ? stored_lead(frame.lead, context.dt) : 0;
  context.state.frame_velocity = keeps ? frame_after_gravity(context, velocity) : Vec<D>{};
}

template <int D>
void adopt_frame(MoveContext<D>& context, MoveFrame<D>& frame, const Contact<D>& wall) {
  const Body<D>& body = *wall.feature.body;
  if (&body == frame.body) return;
  context.frame_velocity =
      velocity_of(context.actor, context.state, body, context.in_world(wall.point), context.dt);
  context.state.memory.riding = false;
  frame = {&body, {}, lead_of(context, body)};
}

#define SUREFOOT_INSTANTIATE(D)                                                           \
  template void ride_on(const MoveContext<D>&, const MoveFrame<D>&, const Body<D>&,       \
                        const Surface<D>&, Velocity<D>&);                                 \
  template void coast_on(const MoveContext<D>&, const MoveFrame<D>&, const Velocity<D>&); \
  template void adopt_frame(MoveContext<D>&, MoveFrame<D>&, const Contact<D>&);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::detail::movement
