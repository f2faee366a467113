// The two questions that a move asks of its surroundings: what is in the way, and what is it in?
#pragma once

#include <optional>

#include "movement/surroundings.hpp"

namespace surefoot::detail {

struct Contact {
  double gap = 0;
  Vec3 normal;   // Unit, toward the figure.
  Vec3 point;    // On the obstacle.
  Vec3 surface;  // The normal of the obstacle's face, which on an edge is not `normal`.
  Source source;

  bool on_face() const { return dot(normal, surface) > 1 - 1e-10; }
};

struct Impact {
  double distance = 0;  // How far the figure may go.
  Contact contact;      // As seen from there.
};

// What a sweep makes of an obstacle that the figure starts inside.
enum class IfInside : std::uint8_t {
  no_deeper,  // It may slide along it or leave it.
  pass,       // It is not there.
  give_up,    // It stops the sweep at once, with a negative gap.
};

// Moves `figure` up to `distance` along the unit `direction`. If something is in the way, it
// stops a skin short of it, or where it started if it was already closer.
std::optional<Impact> first_impact(Surroundings& around, const Figure& figure, Vec3 from,
                                   Vec3 direction, double distance,
                                   IfInside if_inside = IfInside::no_deeper);

// Whether `gap` is deeper than a sweep could have left the figure.
inline bool is_inside(const Figure& figure, double gap) { return gap < -2 * figure.graze; }

// Calls `visit` for each obstacle that `figure` is inside, in no fixed order. A one-sided face
// counts only if the figure's axis is in front of it and `heading` is not on the way through.
void visit_overlaps(Surroundings& around, const Figure& figure, Vec3 at, Vec3 heading,
                    FunctionRef<void(const Contact&)> visit);

}  // namespace surefoot::detail
