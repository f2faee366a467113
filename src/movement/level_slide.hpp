// Collide and slide on the level: floors tilt the path, and walls turn it. A steep face acts as an
// upright wall, in the air too, so pressing on one gains no height.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// What a level slide makes of the floors that it meets.
template <int D>
struct FloorRule {
  Vec<D> floor;  // The normal of the plane that the path begins along.
  // An edge that is more than a step above this height is a wall.
  double foothold = infinity;
  bool lands = false;  // It is falling, and the slide ends at the first floor.
  // A wall that it probably still presses on. If it does, that saves the sweep into it.
  const Feature<D>* wall = nullptr;
};

template <int D>
struct LevelSlide {
  Vec<D> position;
  double foothold = 0;  // Of the last floor that was touched on the way.
  // The walls that it met, and the level directions that they closed.
  BoundedList<Contact<D>, tolerance::max_planes> contacts;
  Planes<D> walls;
  // The floor that it landed on, and what was left of the wish.
  std::optional<Contact<D>> floor;
  Vec<D> rest;
};

// Where the character gets to when it wants to move by the level displacement `wish`.
template <int D>
LevelSlide<D> slide_level(const MoveContext<D>& context, Vec<D> from, Vec<D> wish,
                          const FloorRule<D>& rule);

// The displacement along a floor for one that is `level` when seen from above.
template <int D>
inline Vec<D> along_floor(const MoveContext<D>& context, Vec<D> level, Vec<D> floor) {
  if (floor == context.up) return level;
  // A normal that was kept in floats must not lead it into the floor.
  const double lift =
      (abs(level.x) + abs(level.y) + abs(level[D - 1])) * tolerance::float_direction;
  const Vec<D> path = level + context.up * ((lift - dot(floor, level)) / context.height(floor));
  const bool keeps_speed = context.def.constant_speed && level != Vec<D>{};
  return keeps_speed ? path * sqrt(norm_squared(level) / norm_squared(path)) : path;
}

// Tells the game of the walls that a slide met, and notes a pushable character among them.
template <int D>
void report_walls(const MoveContext<D>& context, const LevelSlide<D>& slide, Vec<D> unmade);

}  // namespace surefoot::detail::movement
