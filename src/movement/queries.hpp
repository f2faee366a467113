// The shape casts and contact queries that a move makes against its surroundings.
#pragma once

#include <optional>

#include "geometry/plane_solver.hpp"
#include "movement/surroundings.hpp"
#include "movement/sweep.hpp"

namespace surefoot::detail::movement {

// Moves `collider` up to `distance` along the unit `direction`. If something is in the way, it
// stops a skin short of it, or where it started if it was already closer.
template <int D>
std::optional<Impact<D>> first_impact(Surroundings<D>& around, const Collider<D>& collider,
                                      Vec<D> from, Vec<D> direction, double distance,
                                      IfInside if_inside = IfInside::no_deeper);

// `resting_contact` for any shapes.
template <int D>
std::optional<Contact<D>> resting_contact_on_piece(Surroundings<D>& around, const Feature<D>& face,
                                                   const Collider<D>& collider, Vec<D> at,
                                                   Vec<D> direction);

// `resting_contact` for a triangle. A box may also rest on one where this finds nothing.
inline std::optional<Contact<3>> resting_contact_on(const TriangleFace& triangle,
                                                    const Feature<3>& face,
                                                    const Collider<3>& collider, Vec3 origin,
                                                    Vec3 at) {
  const auto gap = triangle.gap(collider, origin, at, stopping_gap(collider));
  if (!gap || collider.is_inside(gap->size) ||
      (triangle.is_one_sided() && !is_solid_side(collider, at, triangle.normal(), *gap))) {
    return std::nullopt;
  }
  return Contact<3>{gap->size, gap->normal, gap->point, gap->normal, face};
}

// The contact with the face of one piece, if that stops the collider at once in `direction`.
template <int D>
inline std::optional<Contact<D>> resting_contact(Surroundings<D>& around, const Feature<D>& face,
                                                 const Collider<D>& collider, Vec<D> at,
                                                 Vec<D> direction, FaceRole role) {
  if constexpr (D == 3) {
    if (const auto* kept = around.cached_face(face, role)) {
      auto contact =
          resting_contact_on(kept->face, {face.body, kept->label}, collider, around.origin(), at);
      if (contact || !collider.is_box()) return contact;
    }
  }
  return resting_contact_on_piece(around, face, collider, at, direction);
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
        visit(TriangleObstacle(piece, body, origin));
      }
      return true;
    };
    visit_pieces(body.shape, pose, translated(region, origin), visit_triangles, visit_solid);
  } else {
    visit_pieces<D>(body.shape, pose, translated(region, origin), visit_solid);
  }
}

// The one convex piece of a character at `place`. As in `visit_obstacles`, it may be left out if it
// does not reach into `region`.
template <int D>
std::optional<SolidObstacle<D>> character_obstacle(const Body<D>& character, Vec<D> place,
                                                   Vec<D> origin, const Box<D>& region);

// Sweeps a collider by `displacement` against one body that is put at `pose`.
template <int D>
std::optional<Impact<D>> impact_with_body(const Body<D>& body, const Pose<D>& pose, Vec<D> origin,
                                          const Collider<D>& collider, Vec<D> from,
                                          Vec<D> displacement, IfInside if_inside);

template <int D>
using BodyFilter = std::type_identity_t<FunctionRef<bool(const Body<D>&)>>;
inline constexpr auto any_body = [](const auto& /*body*/) { return true; };

// Sweeps a collider from `position` in the world by `displacement` against the solid bodies in
// `mask` that `counts` and that it does not start inside. The impact is relative to `position`.
template <int D>
std::optional<Impact<D>> first_solid_impact(const Bodies<D>& bodies, std::uint32_t mask,
                                            const Collider<D>& collider, Vec<D> position,
                                            Vec<D> displacement, BodyFilter<D> counts = any_body);

// The constraint plane of the first solid body that `counts` on the actor's `displacement` from
// `place`.
template <int D>
std::optional<ConstraintPlane<D>> solid_plane(const Actor<D>& actor, Vec<D> place,
                                              Vec<D> displacement, BodyFilter<D> counts = any_body);

}  // namespace surefoot::detail::movement
