#include "movement/step.hpp"

#include <utility>

#include "movement/across.hpp"
#include "movement/ground.hpp"
#include "movement/intent.hpp"
#include "movement/moving_bodies.hpp"
#include "movement/recover.hpp"
#include "movement/setback.hpp"
#include "movement/slide.hpp"

namespace surefoot::detail::movement {
namespace {

// Tells the surroundings how far a stride of this length will look.
template <int D>
void expect_stride(MoveContext<D>& context, double length) {
  const Box<D> near =
      inflated(translated(context.collider.bounds, context.position), length + 8 * context.skin);
  const Vec<D> slope = context.up * (length * context.profile.walkable_tangent());
  context.around.expect(swept(near, -slope), abs(context.up) * (context.def.step + context.radius) +
                                                splat<D>(context.radius * tolerance::ledge_probe));
}

// Its ground's `feature` is empty: a stride looks only at the geometry, and finds the ground anew.
template <int D>
void restore_footing(MoveContext<D>& context) {
  if (!context.move.grounded) return;
  const CharacterMemory<D>& memory = context.move.memory;
  Footing<D>& footing = context.footing.emplace();
  footing.ground.normal = memory.support;
  footing.foothold = {context.position + memory.foothold, memory.foothold_normal};
}

template <int D>
Vec<D> in_world(const MoveContext<D>& context) {
  return within_world(context.around.origin() + context.position);
}

template <int D>
void save_place(const MoveContext<D>& context) {
  CharacterMove<D>& move = context.move;
  move.position = in_world(context);
  move.grounded = context.footing.has_value();
  move.memory.clock = context.around.bodies().clock();
  if (move.grounded) {
    save_footing(*context.footing, context.around.origin(), context.position, move);
  } else {
    move.ground = {};
  }
}

// One who slides along a wall will go on so, and the way there is worth knowing.
void scout_ahead(const MoveContext<3>& context, Vicinity<3>& vicinity, double dt) {
  const CharacterMove<3>& move = context.move;
  vicinity.set_busy(true);
  if (!move.grounded || move.touch_count == 0 || move.landed || context.collider.solid != nullptr ||
      move.memory.support != move.ground.normal) {
    return;
  }
  const Vec3 origin = context.around.origin();
  Vec3 stride = along_floor(move.velocity * dt, move.memory.support, context.up);
  if (norm_squared(stride) <= square(context.negligible())) stride = {};
  if (!vicinity.is_clear(context.collider, origin, context.position, context.position + stride * 1.25)) {
    vicinity.scout(context.collider, origin, context.position, unit_or(stride, {}));
  }
}

// Returns the sine of the slope that it slid down.
template <int D>
double drop(MoveContext<D>& context, double depth, Vec<D> wish) {
  const Descent<D> descent = descend(context, context.position, depth, unlimited,
                                     [&](const Contact<D>& contact, Vec<D> /*at*/) {
                                       const auto footing = landing_at(context, contact, wish);
                                       context.note_touch(footing ? footing->ground : contact);
                                       return footing;
                                     });
  context.position = descent.position;
  context.footing = descent.footing;
  return descent.slide;
}

template <int D>
Crossing<D> glide(MoveContext<D>& context, Intent<D>& intent, Vec<D> wish, Climbing climbing) {
  Crossing<D> crossing = move_across(context, wish, climbing);
  context.position = crossing.position;
  intent.meet_walls(crossing.walls.span());
  return crossing;
}

template <int D>
void stroll(MoveContext<D>& context, Intent<D>& intent, Vec<D> wish) {
  const Crossing<D> crossing = walk(context, wish);
  if (crossing.refused) {
    intent.halt();  // Or its momentum would build up along a wall, and break it away.
  } else {
    intent.meet_walls(crossing.walls.span());
  }
  if (!context.footing) intent.leave_ground();
}

// Up, across, then down: that order keeps clear of all that the true arc keeps clear of.
template <int D>
void fly(MoveContext<D>& context, Intent<D>& intent, Vec<D> wish, double dt) {
  Arc arc = intent.fly(dt);
  if (arc.rise > 0 && !rise(context, arc.rise)) {
    intent.meet_ceiling();
    arc.drop = 0;
  }
  const bool rising = intent.vertical_speed() > 0;
  const Crossing<D> crossing =
      glide(context, intent, wish, rising ? Climbing::forbidden : Climbing::landing);
  if (rising) return;
  if (crossing.floor) {
    context.footing = landing_at(context, *crossing.floor, wish);
    context.note_touch(context.footing->ground);
    intent.land();
    return stroll(context, intent, crossing.rest);
  }
  const double slide = drop(context, arc.drop, wish);
  if (context.footing) {
    intent.land();
  } else {
    intent.slide(slide);
  }
}

template <int D>
void part_from_others(MoveContext<D>& context, Vec<D> parting) {
  if (parting == Vec<D>{}) return;
  context.around.select({.characters = false});
  if (context.footing) {
    walk(context, parting);
  } else {
    context.position = move_across(context, parting, Climbing::forbidden).position;
  }
  context.around.select({});
}

template <int D>
void take_strides(MoveContext<D>& context, Intent<D>& intent, double length, double dt, Trail<D>& trail) {
  const int strides = stride_count(context.profile, length);
  context.push = unit_or(intent.push(), {});
  for (int stride = 0; stride < strides; ++stride) {
    if (stride > 0) expect_stride(context, length / strides);
    const bool top_down = context.profile.is_top_down();
    const Vec<D> wish = intent.stride(context.footing || top_down, dt / strides);
    context.aim = intent.aim(wish);
    const Vec<D> start = context.position;
    if (top_down) {
      glide(context, intent, wish, Climbing::forbidden);
    } else if (context.footing) {
      stroll(context, intent, wish);
    } else {
      fly(context, intent, wish, dt / strides);
    }
    if (context.move.memory.slipped) follow_setback(context, context.position - start);
    trail.add(in_world(context));
  }
}

}  // namespace

template <int D>
void step(const Actor<D>& actor, const std::type_identity_t<IsBehind<D>>& is_behind,
          const CharacterInput<D>& input, double dt, Vicinity<D>* vicinity, CharacterMove<D>& move,
          Traces<D>& traces) {
  const CharacterDef<D>& def = actor.profile.def();
  Surroundings<D> around(actor.bodies, move.position, def.mask, actor.self);
  if (vicinity != nullptr) around.use(*vicinity, actor.profile.radius(), move.velocity * dt);
  MoveContext<D> context(actor.profile, around, move);
  Intent<D> intent(actor.profile, move, input);
  const bool was_grounded = move.grounded;
  if (intent.drops_through(dt)) context.collider.drops_through = def.up;

  const Ride<D> ride = answer_moving_bodies(context, is_behind);
  if (context.position != Vec<D>{}) traces.trail.add(in_world(context));

  const double length = intent.top_speed() * dt;
  expect_stride(context, min(length, context.radius * tolerance::stride));
  const bool may_be_sunk = std::exchange(move.memory.just_placed, false) || ride.tilted;
  Vec<D> parting;
  const Recovery recovery =
      recover(context, may_be_sunk ? OneSided::ejecting : OneSided::passing, actor.self, parting);
  move.stuck = recovery == Recovery::stuck;
  move.crushed = recovery == Recovery::crushed;
  if (move.stuck) {
    set_velocity(actor.profile, move, {});
    traces.trail.add(in_world(context));
  } else {
    restore_footing(context);
    part_from_others(context, parting);
    if (intent.jump(context.footing.has_value(), dt)) {
      intent.leave_ground();
      context.footing.reset();
    }
    take_strides(context, intent, length, dt, traces.trail);
    // This move has had the platform's motion already, so its velocity counts from the next.
    if (was_grounded && !context.footing && def.keep_platform_velocity) {
      intent.inherit(ride.velocity);
    }
    intent.finish(context.footing.has_value(), dt);
    intent.report(move);
  }
  save_place(context);
  if (vicinity != nullptr) {
    vicinity->set_hindered(move.touch_count != 0);
    if constexpr (D == 3) scout_ahead(context, *vicinity, dt);
  }
  traces.company = around.company();
}

template <int D>
CharacterState<D> placed(const Actor<D>& actor, Vec<D> position) {
  Surroundings<D> around(actor.bodies, position, actor.profile.def().mask, actor.self);
  CharacterMove<D> move;
  MoveContext<D> context(actor.profile, around, move);
  if (!actor.profile.is_top_down()) drop(context, context.skin, {});
  move.memory.just_placed = true;
  context.position = {};
  save_place(context);
  return move;
}

template <int D>
bool has_room(const Actor<D>& actor, const Profile<D>& before, Vec<D> position, Vec<D> shift) {
  Surroundings<D> around(actor.bodies, position, actor.profile.def().mask, actor.self);
  // Being inside another character is no excuse for entering the level.
  const auto depths_as = [&](const Profile<D>& profile, Vec<D> at) {
    double in_level = 0;
    double in_characters = 0;
    visit_overlaps(around, profile.collider(position), at, OneSided::passing,
                   [&](const Contact<D>& contact) {
                     double& depth = contact.feature.is_character() ? in_characters : in_level;
                     depth = max(depth, -contact.gap);
                   });
    return Vec2{in_level, in_characters};
  };
  return largest(depths_as(actor.profile, shift) - depths_as(before, {})) <=
         actor.profile.collider(position).graze;
}

template void step(const Actor<2>&, const IsBehind<2>&, const CharacterInput<2>&, double,
                   Vicinity<2>*, CharacterMove<2>&, Traces<2>&);
template void step(const Actor<3>&, const IsBehind<3>&, const CharacterInput<3>&, double,
                   Vicinity<3>*, CharacterMove<3>&, Traces<3>&);
template CharacterState<2> placed(const Actor<2>&, Vec<2>);
template CharacterState<3> placed(const Actor<3>&, Vec<3>);
template bool has_room(const Actor<2>&, const Profile<2>&, Vec<2>, Vec<2>);
template bool has_room(const Actor<3>&, const Profile<3>&, Vec<3>, Vec<3>);

}  // namespace surefoot::detail::movement
