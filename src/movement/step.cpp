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
void expect_stride(Walker<D>& walker, double length) {
  const Box<D> near =
      inflated(translated(walker.figure.bounds, walker.position), length + 8 * walker.skin);
  const Vec<D> slope = walker.up * (length * walker.profile.walkable_tangent());
  walker.around.expect(swept(near, -slope), abs(walker.up) * (walker.def.step + walker.radius) +
                                                splat<D>(walker.radius * tolerance::ledge_probe));
}

// Its ground's `source` is empty: a stride looks only at the geometry, and finds the ground anew.
template <int D>
void restore_footing(Walker<D>& walker) {
  if (!walker.move.grounded) return;
  const CharacterMemory<D>& memory = walker.move.memory;
  Footing<D>& footing = walker.footing.emplace();
  footing.ground.normal = memory.support;
  footing.foothold = {walker.position + memory.foothold, memory.foothold_normal};
}

template <int D>
Vec<D> in_world(const Walker<D>& walker) {
  return within_world(walker.around.origin() + walker.position);
}

template <int D>
void save_place(const Walker<D>& walker) {
  CharacterMove<D>& move = walker.move;
  move.position = in_world(walker);
  move.grounded = walker.footing.has_value();
  move.memory.clock = walker.around.bodies().clock();
  if (move.grounded) {
    save_footing(*walker.footing, walker.around.origin(), walker.position, move);
  } else {
    move.ground = {};
  }
}

// One who slides along a wall will go on so, and the way there is worth knowing.
void scout_ahead(const Walker<3>& walker, Vicinity<3>& vicinity, double dt) {
  const CharacterMove<3>& move = walker.move;
  vicinity.set_busy(true);
  if (!move.grounded || move.touch_count == 0 || move.landed || walker.figure.solid != nullptr ||
      move.memory.support != move.ground.normal) {
    return;
  }
  const Vec3 origin = walker.around.origin();
  Vec3 stride = along_floor(move.velocity * dt, move.memory.support, walker.up);
  if (norm_squared(stride) <= square(walker.negligible())) stride = {};
  if (!vicinity.is_clear(walker.figure, origin, walker.position, walker.position + stride * 1.25)) {
    vicinity.scout(walker.figure, origin, walker.position, unit_or(stride, {}));
  }
}

// Returns the sine of the slope that it slid down.
template <int D>
double drop(Walker<D>& walker, double depth, Vec<D> wish) {
  const Descent<D> descent = descend(walker, walker.position, depth, unlimited,
                                     [&](const Contact<D>& contact, Vec<D> /*at*/) {
                                       const auto footing = landing_at(walker, contact, wish);
                                       walker.note_touch(footing ? footing->ground : contact);
                                       return footing;
                                     });
  walker.position = descent.position;
  walker.footing = descent.footing;
  return descent.slide;
}

template <int D>
Crossing<D> glide(Walker<D>& walker, Intent<D>& intent, Vec<D> wish, Climbing climbing) {
  Crossing<D> crossing = move_across(walker, wish, climbing);
  walker.position = crossing.position;
  intent.meet_walls(crossing.walls.span());
  return crossing;
}

template <int D>
void stroll(Walker<D>& walker, Intent<D>& intent, Vec<D> wish) {
  const Crossing<D> crossing = walk(walker, wish);
  if (crossing.refused) {
    intent.halt();  // Or its momentum would build up along a wall, and break it away.
  } else {
    intent.meet_walls(crossing.walls.span());
  }
  if (!walker.footing) intent.leave_ground();
}

// Up, across, then down: that order keeps clear of all that the true arc keeps clear of.
template <int D>
void fly(Walker<D>& walker, Intent<D>& intent, Vec<D> wish, double dt) {
  Arc arc = intent.fly(dt);
  if (arc.rise > 0 && !rise(walker, arc.rise)) {
    intent.meet_ceiling();
    arc.drop = 0;
  }
  const bool rising = intent.vertical_speed() > 0;
  const Crossing<D> crossing =
      glide(walker, intent, wish, rising ? Climbing::forbidden : Climbing::landing);
  if (rising) return;
  if (crossing.floor) {
    walker.footing = landing_at(walker, *crossing.floor, wish);
    walker.note_touch(walker.footing->ground);
    intent.land();
    return stroll(walker, intent, crossing.rest);
  }
  const double slide = drop(walker, arc.drop, wish);
  if (walker.footing) {
    intent.land();
  } else {
    intent.slide(slide);
  }
}

template <int D>
void part_from_others(Walker<D>& walker, Vec<D> parting) {
  if (parting == Vec<D>{}) return;
  walker.around.select({.characters = false});
  if (walker.footing) {
    walk(walker, parting);
  } else {
    walker.position = move_across(walker, parting, Climbing::forbidden).position;
  }
  walker.around.select({});
}

template <int D>
void take_strides(Walker<D>& walker, Intent<D>& intent, double length, double dt, Trail<D>& trail) {
  const int strides = stride_count(walker.profile, length);
  walker.push = unit_or(intent.push(), {});
  for (int stride = 0; stride < strides; ++stride) {
    if (stride > 0) expect_stride(walker, length / strides);
    const bool top_down = walker.profile.is_top_down();
    const Vec<D> wish = intent.stride(walker.footing || top_down, dt / strides);
    walker.aim = intent.aim(wish);
    const Vec<D> start = walker.position;
    if (top_down) {
      glide(walker, intent, wish, Climbing::forbidden);
    } else if (walker.footing) {
      stroll(walker, intent, wish);
    } else {
      fly(walker, intent, wish, dt / strides);
    }
    if (walker.move.memory.slipped) follow_setback(walker, walker.position - start);
    trail.add(in_world(walker));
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
  Walker<D> walker(actor.profile, around, move);
  Intent<D> intent(actor.profile, move, input);
  const bool was_grounded = move.grounded;
  if (intent.drops_through(dt)) walker.figure.drops_through = def.up;

  const Ride<D> ride = answer_moving_bodies(walker, is_behind);
  if (walker.position != Vec<D>{}) traces.trail.add(in_world(walker));

  const double length = intent.top_speed() * dt;
  expect_stride(walker, min(length, walker.radius * tolerance::stride));
  const bool may_be_sunk = std::exchange(move.memory.just_placed, false) || ride.tilted;
  Vec<D> parting;
  const Recovery recovery =
      recover(walker, may_be_sunk ? OneSided::ejecting : OneSided::passing, actor.self, parting);
  move.stuck = recovery == Recovery::stuck;
  move.crushed = recovery == Recovery::crushed;
  if (move.stuck) {
    set_velocity(actor.profile, move, {});
    traces.trail.add(in_world(walker));
  } else {
    restore_footing(walker);
    part_from_others(walker, parting);
    if (intent.jump(walker.footing.has_value(), dt)) {
      intent.leave_ground();
      walker.footing.reset();
    }
    take_strides(walker, intent, length, dt, traces.trail);
    // This move has had the platform's motion already, so its velocity counts from the next.
    if (was_grounded && !walker.footing && def.keep_platform_velocity) {
      intent.inherit(ride.velocity);
    }
    intent.finish(walker.footing.has_value(), dt);
    intent.report(move);
  }
  save_place(walker);
  if (vicinity != nullptr) {
    vicinity->set_hindered(move.touch_count != 0);
    if constexpr (D == 3) scout_ahead(walker, *vicinity, dt);
  }
  traces.company = around.company();
}

template <int D>
CharacterState<D> placed(const Actor<D>& actor, Vec<D> position) {
  Surroundings<D> around(actor.bodies, position, actor.profile.def().mask, actor.self);
  CharacterMove<D> move;
  Walker<D> walker(actor.profile, around, move);
  if (!actor.profile.is_top_down()) drop(walker, walker.skin, {});
  move.memory.just_placed = true;
  walker.position = {};
  save_place(walker);
  return move;
}

template <int D>
bool has_room(const Actor<D>& actor, const Profile<D>& before, Vec<D> position, Vec<D> shift) {
  Surroundings<D> around(actor.bodies, position, actor.profile.def().mask, actor.self);
  // Being inside another character is no excuse for entering the level.
  const auto depths_as = [&](const Profile<D>& profile, Vec<D> at) {
    double in_level = 0;
    double in_characters = 0;
    visit_overlaps(around, profile.figure(position), at, OneSided::passing,
                   [&](const Contact<D>& contact) {
                     double& depth = contact.source.is_character() ? in_characters : in_level;
                     depth = max(depth, -contact.gap);
                   });
    return Vec2{in_level, in_characters};
  };
  return largest(depths_as(actor.profile, shift) - depths_as(before, {})) <=
         actor.profile.figure(position).graze;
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
