// The two questions that a move asks of its surroundings: what is in the way, and what is it in?
#pragma once

#include <optional>

#include "movement/surroundings.hpp"

namespace surefoot::detail::movement {

template <int D>
struct Contact {
  double gap = 0;
  Vec<D> normal;   // Unit, toward the figure.
  Vec<D> point;    // On the obstacle.
  Vec<D> surface;  // The normal of the obstacle's face, which on an edge is not `normal`.
  Source<D> source;

  bool on_face() const { return dot(normal, surface) > 1 - 1e-10; }
};

template <int D>
struct Impact {
  double distance = 0;  // How far the figure may go.
  Contact<D> contact;   // As seen from there.
};

// What a sweep makes of an obstacle that the figure starts inside.
enum class IfInside : std::uint8_t {
  no_deeper,  // It may slide along it or leave it.
  pass,       // It is not there.
  give_up,    // It stops the sweep at once, with a negative gap. Which obstacle did is left open.
};

// Moves `figure` up to `distance` along the unit `direction`. If something is in the way, it
// stops a skin short of it, or where it started if it was already closer.
template <int D>
std::optional<Impact<D>> first_impact(Surroundings<D>& around, const Figure<D>& figure, Vec<D> from,
                                      Vec<D> direction, double distance,
                                      IfInside if_inside = IfInside::no_deeper);

// The figure's contact with the piece that `touch` names, if that keeps it from going `down`.
template <int D>
std::optional<Contact<D>> resting_contact(Surroundings<D>& around, const Figure<D>& figure,
                                          Vec<D> at, Vec<D> down, const Touch<D>& touch);

// Whether `gap` is deeper than a sweep could have left the figure.
template <int D>
bool is_inside(const Figure<D>& figure, double gap) {
  return gap < -2 * figure.graze;
}

// What to make of a one-sided face that a figure is in.
enum class OneSided : std::uint8_t {
  passing,   // It is on its way through from behind.
  ejecting,  // It was put there, and is inside if the shorter way out is by the front.
};

template <int D>
using ContactVisitor = std::type_identity_t<FunctionRef<void(const Contact<D>&)>>;

// Calls `visit` for each obstacle that `figure` is inside, in no fixed order.
template <int D>
void visit_overlaps(Surroundings<D>& around, const Figure<D>& figure, Vec<D> at, OneSided one_sided,
                    ContactVisitor<D> visit);

}  // namespace surefoot::detail::movement
