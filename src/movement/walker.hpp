// A character during one move: what the stages share. step.cpp lists the stages in order.
#pragma once

#include <optional>

#include "movement/plane_solver.hpp"
#include "movement/probes.hpp"
#include "movement/profile.hpp"
#include "movement/tolerances.hpp"

namespace surefoot::detail {

// A point of true ground, which steps are measured from.
struct Foothold {
  Vec3 point;
  Vec3 normal;  // Of the walkable surface there.
};

// How a character stands.
struct Footing {
  Contact ground;  // Its `normal` is the direction in which the ground holds it up.
  Foothold foothold;
};

// The surfaces that have turned one sweep.
using Limits = BoundedList<Limit, tolerance::max_turns>;

struct Walker {
  Walker(const Profile& settings, Surroundings& surroundings, CharacterMove& outcome)
      : profile(settings),
        def(settings.def()),
        up(def.up),
        figure(settings.figure(surroundings.origin())),
        around(surroundings),
        move(outcome) {}

  double height(Vec3 v) const { return dot(v, up); }
  Vec3 level(Vec3 v) const { return reject(v, up); }
  double step_limit() const { return def.step + def.radius * tolerance::step; }
  double negligible() const { return def.radius * tolerance::negligible; }
  bool is_walkable(Vec3 normal) const { return height(normal) >= profile.walkable_cosine(); }

  // Other characters are never floors, so that nobody climbs them.
  bool is_floor(const Contact& contact) const {
    return is_walkable(contact.normal) && !contact.source.is_character();
  }

  // Moves `at` as far along `displacement` as it can go, and returns the share that is left with
  // what stopped it.
  struct Stop {
    double left = 0;
    Contact contact;
  };
  std::optional<Stop> advance(Vec3& at, Vec3 displacement) const {
    const double distance = norm(displacement);
    if (distance <= negligible()) return std::nullopt;
    const Vec3 direction = displacement * (1 / distance);
    const auto impact = first_impact(around, figure, at, direction, distance);
    if (!impact) {
      at += displacement;
      return std::nullopt;
    }
    at += direction * impact->distance;
    return Stop{1 - impact->distance / distance, impact->contact};
  }

  // Tells the game of a contact.
  Touch report(const Contact& contact) const;
  void note_touch(const Contact& contact) const;

  const Profile& profile;
  const CharacterDef& def;
  const Vec3 up;
  const Figure figure;
  Surroundings& around;
  CharacterMove& move;
  Vec3 position;                   // Relative to where the move began.
  std::optional<Footing> footing;  // Empty in the air.
};

}  // namespace surefoot::detail
