#include "movement/air_move.hpp"

#include "movement/ground_move.hpp"
#include "movement/ground_snap.hpp"
#include "movement/jitter.hpp"
#include "movement/nudge.hpp"
#include "movement/reference_frame.hpp"
#include "movement/step_up.hpp"

namespace surefoot::detail::movement {
namespace {

// A character that rides on this one blocks it only when a ceiling holds the rider down.
template <int D>
bool is_rider(const MoveContext<D>& context, const Contact<D>& contact) {
  const CharacterTable<D>& characters = context.actor.characters;
  return contact.feature.is_character() && !contact.feature.is_unit() &&
         rides_on(characters[contact.feature.body->id], characters[context.actor.self]);
}

// How much faster the surface is than the reference frame.
template <int D>
Vec<D> relative_velocity(const MoveContext<D>& context, const Contact<D>& contact) {
  if (is_rider(context, contact) || contact.feature.is_unit()) return -context.frame_velocity;
  return velocity_of(context.actor, context.state, *contact.feature.body,
                     context.in_world(contact.point), context.dt) -
         context.frame_velocity;
}

// Gives the reference frame the vertical velocity of the touched surface.
template <int D>
void adopt_vertical(MoveContext<D>& context, const Contact<D>& contact, Velocity<D>& velocity) {
  if (!context.def.keep_platform_velocity) return;
  const Vec<D> faster = context.up * context.height(relative_velocity(context, contact));
  context.frame_velocity += faster;
  velocity.change_frame(faster);
}

// Rises as far as is free, steps aside from a corner if it can, and returns the distance left.
double rise_round_corner(MoveContext<2>& context, double distance) {
  const auto stop = context.advance(context.position, context.up * distance);
  if (!stop) return 0;
  Vec2 wish = context.up * distance;
  nudge(context, stop->contact, context.position, wish, false);
  return distance * stop->left;
}

// Returns the ceiling that ended the rise, if one did.
template <int D>
std::optional<Contact<D>> rise(MoveContext<D>& context, double distance) {
  const Vec<D> start = context.position;
  if constexpr (D == 2) {
    if (context.def.nudge > 0) distance = rise_round_corner(context, distance);
  }
  std::optional<Contact<D>> last;
  slide(context, context.position, context.up * distance, [&](const Contact<D>& contact) {
    context.note_touch(contact);
    last = contact;
    return !context.is_ceiling(contact.normal);
  });
  const bool is_wedged = context.height(context.position - start) <= context.negligible();
  return last && (is_wedged || context.is_ceiling(last->normal)) ? last : std::nullopt;
}

// `speed` is downward, in the reference frame.
template <int D>
void land(MoveContext<D>& context, const Footing<D>& footing, Velocity<D>& velocity, double speed) {
  context.footing = footing;
  context.note_touch(footing.ground);
  context.report.landed = true;
  context.report.landing_speed =
      max(speed + context.height(relative_velocity(context, footing.ground)), 0);
  velocity.land();
}

template <int D>
bool catches_ledge(MoveContext<D>& context, Vec<D> wish, const HorizontalSlide<D>& blocked,
                   Velocity<D>& velocity, double speed) {
  const double highest = max(context.def.ledge_catch, context.profile.nudge());
  if (highest <= 0 || blocked.contacts.empty() || blocked.floor) return false;
  const double reach = context.feet_height(context.position) + highest;
  const auto step = step_up(context, wish, blocked, reach - context.def.step);
  // Ground below the feet is no ledge: the character reaches it by falling.
  if (!step || step->landing.footing->foothold < context.feet_height(context.position)) {
    return false;
  }
  context.position = step->landing.position;
  land(context, *step->landing.footing, velocity, speed);
  return true;
}

template <int D>
void fall(MoveContext<D>& context, const Arc& arc, Velocity<D>& velocity) {
  const Vec<D> start = context.position;
  if (context.around.is_clear(context.collider, start, context.up * -arc.drop)) {
    context.position += -context.up * arc.drop;
    return velocity.slide({});
  }
  const Descent<D> descent =
      descend(context, start, {.depth = arc.drop, .gravity_share = velocity.gravity_share()},
              [&](const Contact<D>& contact, Vec<D> /*at*/) {
                const auto footing = floor_footing(context, contact);
                if (!footing) context.note_touch(contact);
                return footing;
              });
  context.position = descent.position;
  if (!descent.footing) return velocity.slide(descent.slip);
  // Grazing the very bottom of a steep face must not slow the landing.
  if (descent.slip != Vec<D>{} &&
      norm(context.horizontal(descent.position - start)) > context.resting_slack()) {
    velocity.slide(descent.slip);
  }
  land(context, *descent.footing, velocity,
       velocity.speed_after(arc, context.height(start - descent.position)));
}

// Returns what is left of the wish if the character lands on its way across. Not inlined, so that
// its slides are off the stack while the character walks on.
template <int D>
[[gnu::noinline]] std::optional<Vec<D>> move_in_air(MoveContext<D>& context, Vec<D> wish,
                                                    Velocity<D>& velocity, double dt) {
  Arc arc = velocity.vertical_step(dt);
  if (const auto ceiling = arc.rise > 0 ? rise(context, arc.rise) : std::nullopt) {
    if (!is_rider(context, *ceiling)) adopt_vertical(context, *ceiling, velocity);
    velocity.meet_ceiling();
    context.report.bumped_head = true;
    arc.drop = 0;
  }
  const bool falls = velocity.vertical_speed() <= 0;
  const Vec<D> start = context.position;
  if (!leads_backward(context, wish) && context.around.is_clear(context.collider, start, wish)) {
    context.position += wish;
    if (falls) fall(context, arc, velocity);
    return std::nullopt;
  }
  const HorizontalSlide<D> across =
      slide_horizontally(context, start, wish, {.floor = context.up, .lands = falls});
  if (falls && catches_ledge(context, wish, across, velocity, arc.drop_speed)) return std::nullopt;
  context.position = across.position;
  report_walls(context, across, wish - context.horizontal(across.position - start));
  velocity.meet_walls(across.walls.span());
  if (across.floor) {
    land(context, *floor_footing(context, *across.floor), velocity, arc.drop_speed);
    return across.rest;
  }
  if (falls) fall(context, arc, velocity);
  return std::nullopt;
}

}  // namespace

template <int D>
void air_move(MoveContext<D>& context, Vec<D> wish, Velocity<D>& velocity, double dt) {
  if (const auto rest = move_in_air(context, wish, velocity, dt))
    ground_move(context, *rest, &velocity);
}

template <int D>
void flight_move(MoveContext<D>& context, Velocity<D>& velocity, double dt) {
  const Vec<D> displacement = velocity.flight_step(dt);
  const double speed = -velocity.vertical_speed();
  const Planes<D> planes =
      slide(context, context.position, displacement, [&](const Contact<D>& contact) {
        context.note_touch(contact);
        context.report.bumped_head |= speed < 0 && context.is_ceiling(contact.normal);
        return true;
      });
  velocity.meet_in_flight(planes.span());
  const auto below =
      velocity.vertical_speed() > context.negligible() / dt
          ? std::nullopt
          : first_impact(context.around, context.collider, context.position, -context.up, 0);
  const auto footing = below ? floor_footing(context, below->contact) : std::nullopt;
  if (footing && !context.footing) land(context, *footing, velocity, speed);
  context.footing = footing;
}

template <int D>
void horizontal_move(MoveContext<D>& context, Vec<D> wish, Velocity<D>& velocity) {
  const Vec<D> start = context.position;
  if (context.around.is_clear(context.collider, start, wish)) {
    context.position += wish;
    return;
  }
  const HorizontalSlide<D> slide = slide_horizontally(context, start, wish, {context.up});
  context.position = slide.position;
  if (slide.contacts.empty() && slide.walls.empty()) return;
  report_walls(context, slide, wish - (slide.position - start));
  velocity.meet_walls(slide.walls.span());
}

template <int D>
void turn_frame(MoveContext<D>& context, const Contact<D>& contact, Velocity<D>& velocity) {
  const Vec<D> relative = relative_velocity(context, contact);
  if (dot(relative, contact.normal) <= 0) return;
  if (velocity.is_weightless()) {
    // Without gravity the character never lands, so it would keep any added velocity forever.
    context.frame_velocity -= contact.normal * min(dot(context.frame_velocity, contact.normal), 0);
  } else if (context.is_walkable(contact.normal) || context.is_ceiling(contact.normal)) {
    adopt_vertical(context, contact, velocity);
  } else if (context.def.keep_platform_velocity) {
    const Vec<D> away = unit_or(context.horizontal(contact.normal), {});
    context.frame_velocity += away * max(dot(relative, away), 0);
  }
}

#define SUREFOOT_INSTANTIATE(D)                                          \
  template void air_move(MoveContext<D>&, Vec<D>, Velocity<D>&, double); \
  template void flight_move(MoveContext<D>&, Velocity<D>&, double);      \
  template void horizontal_move(MoveContext<D>&, Vec<D>, Velocity<D>&);  \
  template void turn_frame(MoveContext<D>&, const Contact<D>&, Velocity<D>&);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::detail::movement
