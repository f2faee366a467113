#include "crowd/wall_escape.hpp"

#include "scene/concave_queries.hpp"

namespace surefoot::detail {
namespace {

// The search tries this many directions, in steps of half a radius or an eighth of the way so far.
constexpr std::size_t search_directions = 16;

}  // namespace

std::optional<Vec2> WallEscape::find() {
  // The shortest way out of the wall that it is deepest in mostly ends at a free place. In a tile
  // grid, it might lead through other tiles than the new ones.
  double depth = 0;
  const std::optional<Hit2> deepest = deepest_body();
  if (deepest && tile_grid_in(bodies_[deepest->body.index].shape) == nullptr) {
    depth = max(-deepest->distance, 0);
    const double distance = depth + disc_.radius;
    const std::optional<Vec2> move = try_place(deepest->normal * distance).move;
    if (move && !is_barred(deepest->normal, distance)) return disc_.center + *move;
  }
  const std::optional<Vec2> near = search_outward(depth, false);
  return near || rules_.escape != Escape::any_side ? near : search_outward(depth, true);
}

std::optional<Hit2> WallEscape::deepest_body() const {
  std::optional<Hit2> deepest;
  bodies_.visit_solids({disc_.center, disc_.center}, disc_.mask, [&](const Body<2>& body) {
    auto hit = nearest(convex_point(disc_.center), body.shape, body.pose, 0, Search::closest);
    if (hit) hit->body = body.id;
    keep_first(deepest, hit);
    return true;
  });
  return deepest;
}

WallEscape::Trial WallEscape::try_place(Vec2 offset) {
  const Disc trial = {disc_.center + offset, disc_.radius, disc_.mask};
  if (slide_.walls_.encloses(trial.center, disc_.mask)) return {true, {}};
  const std::optional<Vec2> push = slide_.allowed(trial, {}, WallSet::all);
  return {slide_.center_inside_, push ? std::optional(offset + *push) : std::nullopt};
}

// All places within `from` are in a wall.
std::optional<Vec2> WallEscape::search_outward(double from, bool through_walls) {
  enum class Way : std::uint8_t { within, emerged, closed };
  std::array<Way, search_directions> rays = {};
  std::size_t open_rays = search_directions;
  for (double distance = from + disc_.radius / 2; distance < max_coordinate && open_rays > 0;
       distance += max(disc_.radius / 2, distance / 8)) {
    std::optional<Vec2> best;
    for (std::size_t i = 0; i < search_directions; ++i) {
      if (rays[i] == Way::closed) continue;
      const SineCosine turn = sine_cosine(360.0 * static_cast<double>(i) / search_directions);
      const Vec2 direction = {turn.cos, turn.sin};
      const Trial trial = try_place(direction * distance);
      const bool meets_wall =
          trial.is_inside
              ? rays[i] == Way::emerged || is_in_old_tile(disc_.center + direction * distance)
              : is_barred(direction, distance);
      if (meets_wall && !through_walls) {
        rays[i] = Way::closed;
        --open_rays;
      } else if (!trial.is_inside) {
        rays[i] = Way::emerged;
        if (trial.move && (!best || norm_squared(*trial.move) < norm_squared(*best)))
          best = trial.move;
      }
    }
    if (best) return disc_.center + *best;
  }
  return std::nullopt;
}

// Whether the way crosses a body other than those that the disc is caught in.
bool WallEscape::is_barred(Vec2 direction, double distance) const {
  const Box2 region = swept(Box2{disc_.center, disc_.center}, direction * distance);
  return !bodies_.visit_solids(region, disc_.mask, [&](const Body<2>& body) {
    return nearest(convex_point(disc_.center), body.shape, body.pose, wall_tolerance(disc_),
                   Search::any) ||
           !cast_ray<2>({disc_.center, direction, distance}, body.shape, body.pose, Search::any);
  });
}

// Whether a point is in a tile that was there before the disc was caught. To `is_barred`, old and
// new tiles are one body.
bool WallEscape::is_in_old_tile(Vec2 point) const {
  if (!rules_.clear_at) return false;
  return !bodies_.visit_solids({point, point}, disc_.mask, [&](const Body<2>& body) {
    if (tile_grid_in(body.shape) == nullptr) return true;
    bool is_new = false;
    const bool is_known =
        bodies_.changes().visit_layer_since(body.layers, *rules_.clear_at, [&](auto& change) {
          is_new = is_new || (change.body == body.id.index &&
                              intersects(padded(change.region), {point, point}));
        });
    return is_new || !is_known ||
           !nearest(convex_point(point), body.shape, body.pose, 0, Search::any);
  });
}

}  // namespace surefoot::detail
