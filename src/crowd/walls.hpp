// The world's solid bodies as crowds and flow fields see them. It is a view that keeps no geometry,
// and lasts while the world does not change.
#pragma once

#include <array>
#include <span>

#include "crowd/kernels.hpp"
#include "scene/bodies.hpp"
#include "shapes/tile_grid.hpp"

namespace surefoot::detail {

// A unit's circle, and the layers that are walls to it.
struct Disc {
  Vec2 center;
  double radius = 0;
  std::uint32_t mask = 0;
};

// How deep a disc may be in a wall and count as clear of it: a millionth of its radius, which
// covers the radius being a float, and the rounding of its coordinates.
inline double wall_tolerance(const Disc& disc) {
  return disc.radius * 1e-6 + touching_tolerance(0, largest(abs(disc.center)));
}

// Which bodies to test. A fast grid is an unrotated tile grid whose cells are read directly. Leave
// the other bodies out only where none is near.
enum class WallSet : std::uint8_t { fast_grids, all };

// From a piece toward a point. The distance is zero or less if the point is in the piece.
struct WallOffset {
  double distance;
  Vec2 normal;
};

inline WallOffset offset_from(const Box2& box, Vec2 point) {
  const Vec2 offset = point - min(max(point, box.min), box.max);
  const double distance = norm(offset);
  return {distance, distance > 0 ? offset / distance : Vec2{}};
}

WallOffset offset_from(const Convex<2>& piece, Vec2 point);

// A one-way edge stops only a disc that is wholly in front of it.
bool is_in_front(const Piece<2>& edge, const Disc& disc);

inline Vec2 in_world(Vec2 point) {
  return min(max(point, splat<2>(-max_coordinate)), splat<2>(max_coordinate));
}

// Whether a body may have an inside that its pieces do not cover, as a concave polygon has.
bool may_enclose(const Body<2>& body);

class Walls {
 public:
  // Finds every wall through the broad phase, which suits a few queries.
  explicit Walls(const Bodies<2>& bodies) : bodies_(bodies) {}
  // Reads the first few upright tile grids that reach into `region` cell by cell.
  Walls(const Bodies<2>& bodies, const Box2& region, std::uint32_t mask);

  const Bodies<2>& bodies() const { return bodies_; }
  bool is_fast(const Body<2>& body) const;

  // False only if no fast grid has a tile within `reach` of `point` along both axes.
  bool has_tiles(Vec2 point, double reach) const {
    bool any = false;
    for (const FastGrid& grid : grids())
      any |= grid.has_tiles(grid.cells_near(inflated(Box2{point, point}, reach)));
    return any;
  }

  // The same for units from `begin` to `end` on their planned moves; see `CrowdKernels`.
  void find_tiles(const UnitArrays& units, std::uint32_t begin, std::uint32_t end, double radii,
                  std::uint64_t* found) const;

  // Visits at least the pieces in `mask` that reach into `region`: whole tiles of fast grids as
  // boxes, and all else as pieces. No result may depend on the order.
  template <class VisitBox>
  void visit(const Box2& region, std::uint32_t mask, WallSet wall_set, const VisitBox& visit_box,
             FunctionRef<bool(const Piece<2>&)> visit_piece) const {
    for (const FastGrid& fast : grids()) {
      if ((fast.body->layers & mask) == 0) continue;
      const TileGrid& grid = *fast.grid;
      const CellRange cells = fast.cells_near(region);
      for (std::int32_t row = cells.first.row; row <= cells.last.row; ++row) {
        for (std::int32_t column = cells.first.column; column <= cells.last.column; ++column) {
          const Tile tile = grid.tile({column, row});
          if (tile == tile::empty) continue;
          const Vec2 corner = grid.corner({column, row}) + fast.offset;
          if (grid.is_full(tile)) {
            visit_box(Box2{corner, grid.corner({column + 1, row + 1}) + fast.offset});
          } else {
            visit_tile(grid.tile_set().by_tile[tile], corner, visit_piece);
          }
        }
      }
    }
    if (wall_set == WallSet::all) visit_others(region, mask, visit_piece);
  }

  // `WallSet::all`, unless fast grids are all that is in `region` and have no hidden insides.
  WallSet needed_in(const Box2& region, std::uint32_t mask) const;
  // Whether a point is in a body that `may_enclose`.
  bool encloses(Vec2 point, std::uint32_t mask) const;
  // The distance from a point to the nearest wall, up to `limit`. It is 0 inside one.
  double clearance(Vec2 point, double limit, std::uint32_t mask, WallSet wall_set) const;
  // Whether a disc that is clear of walls where it is, and at `to`, can go straight there.
  bool is_open(const Disc& disc, Vec2 to, WallSet wall_set) const;

 private:
  struct FastGrid {
    // Widened by the tiles' overhang and by the rounding, and empty off the grid.
    CellRange cells_near(const Box2& region) const {
      const Vec2 low = multiply(region.min - low_origin, cells_per_unit);
      const Vec2 high = multiply(region.max - high_origin, cells_per_unit);
      const auto first = [](double at, double end) {
        return static_cast<std::int32_t>(clamp(at, 0, end));
      };
      const auto last = [](double at, double end) {
        return static_cast<std::int32_t>(clamp(at + 1, 0, end)) - 1;
      };
      return {{first(low.x, size.x), first(low.y, size.y)},
              {last(high.x, size.x), last(high.y, size.y)}};
    }

    bool has_tiles(const CellRange& cells) const;

    const Body<2>* body;
    const TileGrid* grid;
    Vec2 offset;  // From the grid's own space to the world.
    Vec2 low_origin, high_origin, cells_per_unit, size;
  };

  std::span<const FastGrid> grids() const { return {grids_.data(), grid_count_}; }
  static void visit_tile(const TileShape& tile_shape, Vec2 corner,
                         FunctionRef<bool(const Piece<2>&)> visit);
  void visit_others(const Box2& region, std::uint32_t mask,
                    FunctionRef<bool(const Piece<2>&)> visit) const;

  const Bodies<2>& bodies_;
  std::array<FastGrid, 4> grids_ = {};
  std::size_t grid_count_ = 0;
};

}  // namespace surefoot::detail
