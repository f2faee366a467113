#include "crowd/walls.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::detail {
namespace {

Vec2 offset_from_segment(Vec2 a, Vec2 b, Vec2 point) {
  const Vec2 along = b - a;
  const double reached = dot(point - a, along);
  if (reached <= 0) return point - a;
  if (reached >= norm_squared(along)) return point - b;
  // Perpendicular to the segment to the last digit, however long it is.
  return perpendicular(along) * (cross(along, point - a) / norm_squared(along));
}

// For a segment whose ends are at least `radius` from the box.
bool passes_within(const Box2& box, Vec2 a, Vec2 b, double radius) {
  bool left = false;
  bool right = false;
  for (const Vec2 corner : {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}) {
    if (norm_squared(offset_from_segment(a, b, corner)) < square(radius)) return true;
    (cross(b - a, corner - a) < 0 ? left : right) = true;
  }
  return left && right && intersects(box, {min(a, b), max(a, b)});
}

}  // namespace

WallOffset offset_from(const Convex<2>& piece, Vec2 point) {
  if (piece.is_aligned_box()) return offset_from(piece.local_box(), point);
  if (piece.is_capsule()) {
    const Vec2 offset = offset_from_segment(piece.points[0], piece.points[1], point);
    return {norm(offset) - piece.radius, unit_or(offset, {})};
  }
  const Separation<2> found = separation(convex_point(point), piece);
  return {found.gap, found.normal};
}

bool is_in_front(const Piece<2>& edge, const Disc& disc) {
  const WallOffset from = offset_from(edge.convex, disc.center);
  return dot(from.normal, edge.front) > 0 &&
         from.distance >= disc.radius - 2 * wall_tolerance(disc);
}

bool may_enclose(const Body<2>& body) {
  const TileGrid* grid = tile_grid_in(body.shape);
  return grid != nullptr ? grid->tile_set().has_concave : composite_of(body.shape) != nullptr;
}

Walls::Walls(const Bodies<2>& bodies, const Box2& region, std::uint32_t mask) : bodies_(bodies) {
  bodies.visit_solids(region, mask, [&](const Body<2>& body) {
    const TileGrid* grid = tile_grid_in(body.shape);
    if (grid == nullptr || !intersects(bodies.proxy(body.id.index).bounds, region)) return true;
    const Placement<2> at = placement_of(body.shape, body.pose);
    if (!at.only_translated() || std::max(grid->columns(), grid->rows()) > max_lookup_side)
      return true;
    const Vec2 offset = at.frame.origin;
    const Vec2 origin = grid->origin() + offset;
    const Vec2 slack =
        splat<2>(touching_tolerance(0, magnitude(grid->bounds()) + largest(abs(offset))));
    FastGrid fast = {&body,
                     grid,
                     offset,
                     origin + grid->tile_set().overhang.max + slack,
                     origin + grid->tile_set().overhang.min - slack,
                     {1 / grid->cell_size().x, 1 / grid->cell_size().y},
                     {static_cast<double>(grid->columns()), static_cast<double>(grid->rows())}};
    // Keeps the grids with the lowest body indices, so that the order of the visits changes
    // nothing.
    for (std::size_t i = 0; i < grid_count_; ++i) {
      if (fast.body->id.index < grids_[i].body->id.index) std::swap(fast, grids_[i]);
    }
    if (grid_count_ < grids_.size()) grids_[grid_count_++] = fast;
    return true;
  });
}

bool Walls::FastGrid::has_tiles(const CellRange& cells) const {
  unsigned any = 0;
  for (std::int32_t row = cells.first.row; row <= cells.last.row; ++row) {
    for (std::int32_t column = cells.first.column; column <= cells.last.column; ++column) {
      any |= grid->tile({column, row});
    }
  }
  return any != 0;
}

void Walls::find_tiles(const UnitArrays& units, std::uint32_t begin, std::uint32_t end,
                       double radii, std::uint64_t* found) const {
  static_assert(tile::empty == 0);
  for (const FastGrid& fast : grids()) {
    TileLookup lookup = {
        fast.grid->tiles().data(), {fast.grid->columns(), fast.grid->rows()}, {}, {}, {}};
    for (int axis = 0; axis < 2; ++axis) {
      const double rounding = fast.size[axis] / fast.cells_per_unit[axis] * 0x1p-21;
      lookup.origin[axis] = (fast.low_origin[axis] + fast.high_origin[axis]) / 2;
      lookup.cells_per_unit[axis] = static_cast<float>(fast.cells_per_unit[axis]);
      lookup.margin[axis] = round_up(fast.low_origin[axis] - lookup.origin[axis] + rounding);
    }
    crowd_kernels().find_tiles(units, begin, end, lookup, round_up(radii), found);
  }
}

bool Walls::is_fast(const Body<2>& body) const {
  for (const FastGrid& grid : grids()) {
    if (grid.body == &body) return true;
  }
  return false;
}

void Walls::visit_tile(const TileShape& tile_shape, Vec2 corner,
                       FunctionRef<bool(const Piece<2>&)> visit) {
  for (const Piece<2>& piece : tile_shape.pieces) {
    visit({translated(piece.convex, corner), piece.label, piece.front});
  }
}

void Walls::visit_others(const Box2& region, std::uint32_t mask,
                         FunctionRef<bool(const Piece<2>&)> visit) const {
  bodies_.visit_solids(region, mask, [&](const Body<2>& body) {
    return is_fast(body) || visit_pieces<2>(body.shape, body.pose, region, visit);
  });
}

WallSet Walls::needed_in(const Box2& region, std::uint32_t mask) const {
  const bool only_fast_grids = bodies_.visit_solids(region, mask, [&](const Body<2>& body) {
    if (is_fast(body)) return !may_enclose(body);
    return !intersects(bodies_.proxy(body.id.index).bounds, region);
  });
  return only_fast_grids ? WallSet::fast_grids : WallSet::all;
}

bool Walls::encloses(Vec2 point, std::uint32_t mask) const {
  return !bodies_.visit_solids({point, point}, mask, [&](const Body<2>& body) {
    return !may_enclose(body) ||
           !nearest(convex_point(point), body.shape, body.pose, 0, Search::any);
  });
}

double Walls::clearance(Vec2 point, double limit, std::uint32_t mask, WallSet wall_set) const {
  double least = limit;
  visit(
      inflated(Box2{point, point}, limit), mask, wall_set,
      [&](const Box2& box) { least = min(least, offset_from(box, point).distance); },
      [&](const Piece<2>& piece) {
        least = min(least, offset_from(piece.convex, point).distance);
        return least > 0;
      });
  return least <= 0 || (wall_set == WallSet::all && encloses(point, mask)) ? 0 : least;
}

bool Walls::is_open(const Disc& disc, Vec2 to, WallSet wall_set) const {
  const double radius = disc.radius - wall_tolerance(disc);
  const Box2 region = inflated(Box2{min(disc.center, to), max(disc.center, to)}, radius);
  bool open = true;
  const auto try_box = [&](const Box2& box) {
    open = open && !passes_within(box, disc.center, to, radius);
  };
  visit(region, disc.mask, wall_set, try_box, [&](const Piece<2>& piece) {
    if (piece.convex.is_aligned_box()) {
      try_box(piece.convex.local_box());
    } else if (open && intersects(bounds(piece.convex), region)) {
      open = separation(convex_capsule(disc.center, to, radius), piece.convex).gap >= 0;
    }
    return open;
  });
  return open;
}

}  // namespace surefoot::detail
