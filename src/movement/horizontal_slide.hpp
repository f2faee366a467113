// Horizontal collide and slide: floors tilt the path, and walls deflect it. A steep face acts as a
// vertical wall, in the air too, so pressing against it gains no height.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// How a horizontal slide treats the floors that it hits.
template <int D>
struct FloorRule {
  Vec<D> floor;  // The normal of the plane that the path begins along.
  // An edge that is more than a step above this height is a wall.
  double foothold = infinity;
  bool lands = false;  // When falling: the slide ends at the first floor.
  // The last substep's wall. If the character still presses on it, that saves a sweep.
  const Feature<D>* wall = nullptr;
};

template <int D>
struct HorizontalSlide {
  Vec<D> position;
  double foothold = 0;    // Of the last floor that was touched on the way.
  double free_share = 1;  // The fraction of the wish that was made before the first wall.
  // The walls that were hit, and their horizontal constraint planes.
  BoundedList<Contact<D>, tolerance::max_planes> contacts;
  Planes<D> walls;
  // The floor that the character landed on, and what was left of the wish.
  std::optional<Contact<D>> floor;
  Vec<D> rest;
};

// Where the character gets to when it wants to move by the horizontal displacement `wish`.
template <int D>
HorizontalSlide<D> slide_horizontally(const MoveContext<D>& context, Vec<D> from, Vec<D> wish,
                                      const FloorRule<D>& rule);

// The displacement along `floor` that looks like `horizontal` from above.
template <int D>
inline Vec<D> along_floor(const Profile<D>& profile, Vec<D> horizontal, Vec<D> floor) {
  const Vec<D> up = profile.up();
  if (floor == up) return horizontal;
  // Rounding in a normal that was stored as floats must not lead the path into the floor.
  const double lift =
      (abs(horizontal.x) + abs(horizontal.y) + abs(horizontal[D - 1])) * tolerance::float_direction;
  const Vec<D> path = horizontal + up * ((lift - dot(floor, horizontal)) / dot(floor, up));
  const bool keeps_speed = profile.def().constant_speed && horizontal != Vec<D>{};
  return keeps_speed ? path * sqrt(norm_squared(horizontal) / norm_squared(path)) : path;
}

// Reports the walls that a slide met, and notes a pushable character among them.
template <int D>
void report_walls(const MoveContext<D>& context, const HorizontalSlide<D>& slide,
                  Vec<D> blocked_part);

}  // namespace surefoot::detail::movement
