// The move context: what the stages of one move share. move.cpp lists the stages in order. In this
// folder, "horizontal" means perpendicular to the character's `up`, and a "wish" is the
// displacement that a substep tries to make.
#pragma once

#include <optional>

#include "geometry/plane_solver.hpp"
#include "movement/queries.hpp"
#include "movement/swept_path.hpp"

namespace surefoot::detail::movement {

// What happened in a move, besides the new state.
template <int D>
struct MoveReport {
  bool jumped = false, landed = false, bumped_head = false;
  double landing_speed = 0;
  std::uint32_t touch_count = 0;
  BoundedList<Touch<D>, CharacterMove<D>::max_touches> touches;
  double forced = 0;       // Distance carried, pushed or lifted, perhaps into other characters.
  Vec<D> propagated;       // The push that such a character is expected to take.
  bool is_pinned = false;  // A solid body pushed the character, or blocked a carry or a push.
  Vec<D> deflection;       // What those bodies added to the carry.
  double tick = 0;         // The seconds that their moves took.
  Vec<D> carry;            // The displacement of the reference frame.
  SweptPath<D> path;
  Dependencies<D> dependencies;
  // The first pushable character that was walked into, and the displacement that it blocked.
  BodyId pushed;
  Vec<D> push;
};

// How a character stands.
template <int D>
struct Footing {
  Contact<D> ground;    // Its `normal` is the direction of support.
  double foothold = 0;  // The height of the last walkable ground, which steps are measured from.
};

// The constraint planes of one slide.
template <int D>
using Planes = BoundedList<ConstraintPlane<D>, tolerance::max_planes>;

// A contact of a move that began at `origin`, as reported to the game.
template <int D>
Touch<D> touch_of(const Contact<D>& contact, Vec<D> origin) {
  const PieceLabel& label = contact.feature.label;
  if (contact.feature.is_unit()) {
    return {{label.part, label.primitive}, 0, 0, 0, contact.point + origin, contact.surface};
  }
  return {contact.feature.body->id, label.part,     label.primitive, label.material,
          contact.point + origin,   contact.surface};
}

// Positions and heights are relative to where the move began.
template <int D>
struct MoveContext {
  MoveContext(const Actor<D>& who, Surroundings<D>& surroundings, CharacterState<D>& its_state,
              MoveReport<D>& its_report, double seconds)
      : actor(who),
        profile(who.profile),
        def(profile.def()),
        up(profile.up()),
        radius(profile.radius()),
        dt(seconds),
        collider(profile.collider(surroundings.origin())),
        skin(max(collider.skin, radius * tolerance::skin)),
        around(surroundings),
        state(its_state),
        report(its_report) {}

  double height(Vec<D> v) const { return dot(v, up); }
  Vec<D> horizontal(Vec<D> v) const { return reject(v, up); }
  double feet_height(Vec<D> at) const { return height(at + profile.feet()); }
  double step_limit() const { return profile.step_limit(); }
  double negligible() const { return radius * tolerance::negligible; }
  double resting_slack() const { return skin * tolerance::resting_skins; }
  bool is_walkable(Vec<D> normal) const { return height(normal) >= profile.walkable_cosine(); }
  bool is_ceiling(Vec<D> normal) const { return height(normal) < -tolerance::ceiling_cosine; }
  bool is_floor(const Contact<D>& contact) const {
    return is_walkable(contact.normal) && !contact.feature.is_round_character();
  }
  Vec<D> in_world(Vec<D> at) const {
    const Vec<D> limit = splat<D>(max_coordinate);
    return max(min(around.origin() + at, limit), -limit);
  }

  // `advance` moves `at` along `displacement` until something blocks it, and returns the fraction
  // of the displacement that is left, with the contact.
  struct Stop {
    double left = 0;
    Contact<D> contact;
  };
  std::optional<Stop> advance(Vec<D>& at, Vec<D> displacement) const {
    if (!around.is_clear(collider, at, displacement)) {
      const double distance = norm(displacement);
      if (distance <= negligible()) return std::nullopt;
      const Vec<D> direction = displacement * (1 / distance);
      if (const auto impact = first_impact(around, collider, at, direction, distance)) {
        at += direction * impact->distance;
        return Stop{1 - impact->distance / distance, impact->contact};
      }
    }
    at += displacement;
    return std::nullopt;
  }

  // Adds a contact to the move's report, unless the same surface is there already.
  void note_touch(const Contact<D>& contact) const;

  const Actor<D>& actor;
  const Profile<D>& profile;
  const CharacterDef<D>& def;
  const Vec<D> up;  // Zero in top-down mode, which makes every direction horizontal.
  const double radius;
  const double dt;
  Collider<D> collider;
  const double skin;  // Lengths below this are too small to see.
  Surroundings<D>& around;
  CharacterState<D>& state;  // Keeps the old position and ground until the move ends.
  MoveReport<D>& report;
  Vec<D> position;
  std::optional<Footing<D>> footing;  // Empty in the air.
  Feature<D> wall;  // The face that the last substep slid along. Its body is null if none.
  BodyId pusher;    // The character that is pushing this one, and cannot be pushed back.
  bool is_placed_on_floor = false;  // Was just added or teleported, within a step of a floor.
  Vec<D> frame_velocity;
  Vec<D> aim;                       // Nothing may turn a substep against this; see `Velocity::aim`.
  std::optional<Vec<D>> last_slip;  // See jitter.hpp.
};

// Two perpendicular axes of the horizontal plane. In 2D the second is `def.up`.
template <int D>
std::array<Vec<D>, 2> horizontal_axes(Vec<D> up) {
  if constexpr (D == 3) {
    return {perpendicular(up), cross(up, perpendicular(up))};
  } else {
    return {perpendicular(up), up};
  }
}

}  // namespace surefoot::detail::movement
