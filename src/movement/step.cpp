#include "movement/step.hpp"

#include "movement/across.hpp"
#include "movement/ground.hpp"
#include "movement/intent.hpp"
#include "movement/moving_bodies.hpp"
#include "movement/recover.hpp"
#include "movement/slide.hpp"

namespace surefoot::detail {
namespace {

// Tells the surroundings how far a stride of this length will look.
void expect_stride(Walker& walker, double length) {
  const CharacterDef& def = walker.def;
  const double slope = length * walker.profile.walkable_tangent();
  const Box3 near = inflated(translated(walker.figure.bounds, walker.position),
                             length + def.radius * tolerance::ledge_probe + 4 * walker.figure.skin);
  walker.around.expect(merged(translated(near, walker.up * (def.step + slope)),
                              translated(near, walker.up * -(def.step + def.radius + 2 * slope))));
}

// Its ground's `source` is empty: a stride looks only at the geometry, and finds the ground anew.
void restore_footing(Walker& walker) {
  if (!walker.move.grounded) return;
  const CharacterState::Memory& memory = walker.move.memory;
  Footing& footing = walker.footing.emplace();
  footing.ground.normal = memory.support;
  footing.foothold = {walker.position + memory.foothold, memory.foothold_normal};
}

Vec3 in_world(const Walker& walker) {
  const Vec3 limit = splat<3>(max_coordinate);
  return max(min(walker.around.origin() + walker.position, limit), -limit);
}

void save_place(const Walker& walker) {
  CharacterMove& move = walker.move;
  move.position = in_world(walker);
  move.grounded = walker.footing.has_value();
  move.memory.clock = walker.around.bodies().clock();
  if (!move.grounded) {
    move.ground = {};
    return;
  }
  const auto& [ground, foothold] = *walker.footing;
  move.ground = walker.report(ground);
  move.memory.support = ground.normal;
  move.memory.foothold = foothold.point - walker.position;
  move.memory.foothold_normal = foothold.normal;
  move.memory.ground_pose = ground.source.body->pose;
}

// Returns the sine of the slope that it slid down.
double drop(Walker& walker, double depth, Vec3 wish) {
  const Descent descent =
      descend(walker, walker.position, depth, [&](const Contact& contact, Vec3 /*at*/) {
        const auto footing = landing_at(walker, contact, wish);
        walker.note_touch(footing ? footing->ground : contact);
        return footing;
      });
  walker.position = descent.position;
  walker.footing = descent.footing;
  return descent.slide;
}

// Up, across, then down: that order keeps clear of all that the true arc keeps clear of.
void fly(Walker& walker, Intent& intent, Vec3 wish, double dt) {
  Arc arc = intent.fly(dt);
  if (arc.rise > 0 && !rise(walker, arc.rise)) {
    intent.meet_ceiling();
    arc.drop = 0;
  }
  const Crossing crossing = move_across(walker, wish, Climbing::forbidden);
  walker.position = crossing.position;
  intent.meet_walls(crossing.walls.span());
  if (intent.vertical_speed() > 0) return;
  const double slide = drop(walker, arc.drop, wish);
  if (walker.footing) {
    intent.land();
  } else {
    intent.slide(slide);
  }
}

void part_from_others(Walker& walker, Vec3 parting) {
  if (parting == Vec3{}) return;
  walker.around.select({.characters = false});
  if (walker.footing) {
    walk(walker, parting);
  } else {
    walker.position = move_across(walker, parting, Climbing::forbidden).position;
  }
  walker.around.select({});
}

void take_strides(Walker& walker, Intent& intent, double dt, Trail& trail) {
  const double length = intent.top_speed() * dt;
  const double needed = length / (walker.def.radius * tolerance::stride);
  const int strides = 1 + static_cast<int>(min(needed, tolerance::max_strides - 1));
  for (int stride = 0; stride < strides; ++stride) {
    if (stride > 0) expect_stride(walker, length / strides);
    const Vec3 wish = intent.stride(walker.footing.has_value(), dt / strides);
    if (walker.footing) {
      intent.meet_walls(walk(walker, wish).span());
      if (!walker.footing) intent.leave_ground();
    } else {
      fly(walker, intent, wish, dt / strides);
    }
    trail.add(in_world(walker));
  }
}

}  // namespace

void step(const Actor& actor, const IsBehind& is_behind, const CharacterInput& input, double dt,
          CharacterMove& move, Traces& traces) {
  const CharacterDef& def = actor.profile.def();
  Surroundings around(actor.bodies, move.position, def.mask, actor.self);
  Walker walker(actor.profile, around, move);
  Intent intent(def, move, input);
  const bool was_grounded = move.grounded;

  Vec3 platform_velocity;
  if (actor.bodies.clock() != move.memory.clock) {
    if (was_grounded) platform_velocity = ride(walker, is_behind);
    if (!be_pushed(walker)) move.crushed = true;
    around.select({});
    if (walker.position != Vec3{}) traces.trail.add(in_world(walker));
  }

  expect_stride(walker, min(intent.top_speed() * dt, def.radius * tolerance::stride));
  Vec3 parting;
  const Recovery recovery = recover(walker, intent.heading(), actor.self, parting);
  move.stuck = recovery == Recovery::stuck;
  move.crushed = recovery == Recovery::crushed;
  if (move.stuck) {
    set_velocity(def, move, {});
    traces.trail.add(in_world(walker));
  } else {
    restore_footing(walker);
    part_from_others(walker, parting);
    if (intent.jump(walker.footing.has_value(), dt)) {
      intent.leave_ground();
      walker.footing.reset();
    }
    take_strides(walker, intent, dt, traces.trail);
    // This move has had the platform's motion already, so its velocity counts from the next.
    if (was_grounded && !walker.footing && def.keep_platform_velocity) {
      intent.inherit(platform_velocity);
    }
    intent.finish(walker.footing.has_value(), dt);
  }
  save_place(walker);
  traces.company = around.company();
}

CharacterState placed(const Actor& actor, Vec3 position) {
  Surroundings around(actor.bodies, position, actor.profile.def().mask, actor.self);
  CharacterMove move;
  Walker walker(actor.profile, around, move);
  drop(walker, 0, {});
  walker.position = {};
  save_place(walker);
  return move;
}

bool has_room(const Actor& actor, const Profile& before, Vec3 position) {
  Surroundings around(actor.bodies, position, actor.profile.def().mask, actor.self);
  const auto depth_as = [&](const Profile& profile) {
    double depth = 0;
    visit_overlaps(around, profile.figure(position), {}, {},
                   [&](const Contact& contact) { depth = max(depth, -contact.gap); });
    return depth;
  };
  return depth_as(actor.profile) <= depth_as(before) + actor.profile.figure(position).graze;
}

}  // namespace surefoot::detail
