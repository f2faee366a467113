// A character during one move: what the stages share. step.cpp lists the stages in order.
#pragma once

#include <optional>

#include "geometry/plane_solver.hpp"
#include "movement/probes.hpp"
#include "movement/profile.hpp"
#include "movement/tolerances.hpp"

namespace surefoot::detail::movement {

// A point of true ground, which steps are measured from.
template <int D>
struct Foothold {
  Vec<D> point;
  Vec<D> normal;  // Of the walkable surface there.
};

// How a character stands.
template <int D>
struct Footing {
  Contact<D> ground;  // Its `normal` is the direction in which the ground holds it up.
  Foothold<D> foothold;
};

template <int D>
Footing<D> on_top(const Contact<D>& top) {
  return {top, {top.point, top.surface}};
}

// A contact of a move that began at `origin`, as the game is told of it.
template <int D>
Touch<D> touch_of(const Contact<D>& contact, Vec<D> origin) {
  const PieceLabel& label = contact.source.label;
  return {contact.source.body->id, label.part,     label.primitive, label.material,
          contact.point + origin,  contact.surface};
}

// Hands the footing at `position` on to the next move.
template <int D>
void save_footing(const Footing<D>& footing, Vec<D> origin, Vec<D> position,
                  CharacterState<D>& state) {
  const auto& [ground, foothold] = footing;
  state.ground = touch_of(ground, origin);
  state.memory.support = ground.normal;
  state.memory.foothold = foothold.point - position;
  state.memory.foothold_normal = foothold.normal;
  state.memory.ground_pose = ground.source.body->pose;
}

template <int D>
Vec<D> within_world(Vec<D> position) {
  const Vec<D> limit = splat<D>(max_coordinate);
  return max(min(position, limit), -limit);
}

// The displacement along a floor that is `level` when seen from above.
template <int D>
Vec<D> along_floor(Vec<D> level, Vec<D> floor, Vec<D> up) {
  if (floor == up) return level;
  return level - up * (dot(floor, level) / dot(floor, up));
}

// The surfaces that have turned one sweep.
template <int D>
using Limits = BoundedList<Limit<D>, tolerance::max_turns>;

template <int D>
struct Walker {
  Walker(const Profile<D>& settings, Surroundings<D>& surroundings, CharacterMove<D>& outcome)
      : profile(settings),
        def(settings.def()),
        up(settings.up()),
        radius(settings.radius()),
        figure(settings.figure(surroundings.origin())),
        skin(max(figure.skin, radius * tolerance::skin)),
        around(surroundings),
        move(outcome) {}

  double height(Vec<D> v) const { return dot(v, up); }
  Vec<D> level(Vec<D> v) const { return reject(v, up); }
  double step_limit() const { return def.step + radius * tolerance::step; }
  double negligible() const { return radius * tolerance::negligible; }
  // The furthest that it may stay from where it would slide to.
  double hair() const { return 4 * skin; }
  bool is_walkable(Vec<D> normal) const { return height(normal) >= profile.walkable_cosine(); }

  // Other characters are never floors, so that nobody climbs them.
  bool is_floor(const Contact<D>& contact) const {
    return is_walkable(contact.normal) && !contact.source.is_character();
  }

  // Moves `at` as far along `displacement` as it can go, and returns the share that is left with
  // what stopped it.
  struct Stop {
    double left = 0;
    Contact<D> contact;
  };
  std::optional<Stop> advance(Vec<D>& at, Vec<D> displacement) const {
    const double distance = norm(displacement);
    if (distance <= negligible()) return std::nullopt;
    const Vec<D> direction = displacement * (1 / distance);
    const auto impact = first_impact(around, figure, at, direction, distance);
    if (!impact) {
      at += displacement;
      return std::nullopt;
    }
    at += direction * impact->distance;
    return Stop{1 - impact->distance / distance, impact->contact};
  }

  // Tells the game of a contact.
  void note_touch(const Contact<D>& contact) const;

  const Profile<D>& profile;
  const CharacterDef<D>& def;
  const Vec<D> up;  // Zero when seen from above, which makes every direction level.
  const double radius;
  Figure<D> figure;
  const double skin;  // Lengths below this are too small to see.
  Surroundings<D>& around;
  CharacterMove<D>& move;
  Vec<D> position;                    // Relative to where the move began.
  std::optional<Footing<D>> footing;  // Empty in the air.
  Vec<D> aim;                         // Nothing may turn a stride against this; see `Intent::aim`.
  Vec<D> push;                        // The direction of `Intent::push`. Zero before the strides.
};

}  // namespace surefoot::detail::movement
