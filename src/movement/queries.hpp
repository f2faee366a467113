// The questions that a move asks of its surroundings: what is in the way?
#pragma once

#include <optional>

#include "movement/surroundings.hpp"
#include "movement/sweep.hpp"

namespace surefoot::detail::movement {

// Moves `collider` up to `distance` along the unit `direction`. If something is in the way, it
// stops a skin short of it, or where it started if it was already closer.
template <int D>
std::optional<Impact<D>> first_impact(Surroundings<D>& around, const Collider<D>& collider,
                                      Vec<D> from, Vec<D> direction, double distance,
                                      IfInside if_inside = IfInside::no_deeper);

// The contact with the face of one piece, if that stops the collider at once in `direction`.
template <int D>
inline std::optional<Contact<D>> resting_contact(Surroundings<D>& around, const Feature<D>& face,
                                                 const Collider<D>& collider, Vec<D> at,
                                                 Vec<D> direction) {
  std::optional<Contact<D>> contact;
  around.visit_one(face, collider, at, [&](const auto& obstacle) {
    // A box may touch a face by so little of its corner that it would slip past.
    if (collider.is_box()) {
      std::optional<Impact<D>> impact;
      Sweep<D>(collider, at, unit_or(direction, {}), 0, IfInside::pass).test(obstacle, impact);
      if (impact && impact->contact.on_face()) contact = impact->contact;
      return;
    }
    const Gap<D> gap = obstacle.gap(collider, at);
    const Vec<D> front = obstacle.front();
    if (gap.size > stopping_gap(collider) || collider.is_inside(gap.size) ||
        (front != Vec<D>{} && !is_solid_side(collider, at, front, gap))) {
      return;
    }
    contact = contact_with(obstacle, gap);
    if (!contact->on_face()) contact.reset();
  });
  return contact;
}

template <int D>
using ContactVisitor = std::type_identity_t<FunctionRef<void(const Contact<D>&)>>;

// Calls `visit(obstacle)` for at least each piece of one body, put at `pose`, that reaches into
// `region`. The region and the obstacles are relative to `origin`.
template <int D, class Visit>
void visit_obstacles(const Body<D>& body, const Pose<D>& pose, Vec<D> origin, const Box<D>& region,
                     const Visit& visit) {
  const auto visit_solid = [&](const Piece<D>& piece) {
    visit(obstacle_of(piece, body, origin));
    return true;
  };
  if constexpr (D == 3) {
    const auto visit_triangles = [&](std::span<const TrianglePiece> pieces) {
      for (const TrianglePiece& piece : pieces) {
        const NearTriangle near = near_triangle(piece, body, origin);
        visit(TriangleObstacle(near));
      }
      return true;
    };
    visit_pieces(body.shape, pose, translated(region, origin), visit_triangles, visit_solid);
  } else {
    visit_pieces<D>(body.shape, pose, translated(region, origin), visit_solid);
  }
}

// Sweeps a collider by `displacement` against one body that is put at `pose`.
template <int D>
std::optional<Impact<D>> impact_with_body(const Body<D>& body, const Pose<D>& pose, Vec<D> origin,
                                          const Collider<D>& collider, Vec<D> from,
                                          Vec<D> displacement, IfInside if_inside);

// Sweeps a collider from `position` in the world by `displacement` against the solid bodies in
// `mask` that it does not start inside. With a `clock`, bodies that have moved since
// are left out. The impact is relative to `position`.
template <int D>
std::optional<Impact<D>> first_solid_impact(const Bodies<D>& bodies, std::uint32_t mask,
                                            const Collider<D>& collider, Vec<D> position,
                                            Vec<D> displacement, const BodyClock* clock = nullptr);

}  // namespace surefoot::detail::movement
