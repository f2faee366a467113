#include "movement/polygon_interior.hpp"

#include "shapes/shape_queries.hpp"
#include "shapes/tile_grid.hpp"

namespace surefoot::detail::movement {

bool leave_polygon(MoveContext<2>& context, bool overlaps) {
  if (!overlaps && !context.around.may_be_in_outline(context.position)) return false;
  const Vec2 middle = context.around.origin() + context.position;
  std::optional<Hit2> deepest;
  context.actor.bodies.visit_solids({middle, middle}, context.def.mask, [&](const Body<2>& body) {
    const bool presses = context.state.crushed && was_displaced(body);
    if (presses || body.shape.is_convex()) return true;
    if (!overlaps && tile_grid_in(body.shape) != nullptr) return true;
    auto hit = nearest(convex_point(middle), body.shape, body.pose, 0, Search::closest);
    if (!hit || hit->distance >= 0) return true;
    hit->body = body.id;
    if (!deepest || hit->distance < deepest->distance ||
        (hit->distance == deepest->distance && body.id.index < deepest->body.index)) {
      deepest = hit;
    }
    return true;
  });
  if (deepest) context.position += deepest->normal * (context.skin - deepest->distance);
  return deepest.has_value();
}

}  // namespace surefoot::detail::movement
