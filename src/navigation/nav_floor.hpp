// Points on the floor of a navigation mesh: heights, the nearest point, and straight walks.
#pragma once

#include "navigation/nav_graph.hpp"

namespace surefoot::detail::nav {

// The first of the base's tiles that is not before this column and row.
std::size_t first_tile_from(const Base& base, std::int32_t x, std::int32_t z);

// Visits the base's polygons whose bounds reach into `region`, once each, until `visit` returns
// false.
void visit_origins(const Base& base, const Box3& region, FunctionRef<bool(Index)> visit);

double height_at(const Base& base, Index origin, Vec2 point);

double area_of(std::span<const Edge> edges);

// The point of a polygon that is nearest to `point` seen from above.
Place clamp_to(const Floor& floor, Index polygon, Vec2 point);

// On open floor, or none.
Place nearest_place(const Floor& floor, Vec3 point, double max_distance = unlimited);

// Whether `point` counts as being at `place`, the nearest to it.
bool is_at(const NavSettings& settings, const Place& place, Vec3 point);

struct Trace {
  Index polygon = none;  // The last that it entered.
  bool blocked = false;
  Vec2 wall_start, wall_end;  // If it was blocked.
};

// Follows the straight line from a point of `polygon` to `to`.
Trace trace(const Floor& floor, Index polygon, Vec2 from, Vec2 to);

// `areas` has, for each polygon, the area to choose from up to and including it.
Place random_place(const Floor& floor, std::span<const double> areas, std::uint64_t seed);

}  // namespace surefoot::detail::nav
