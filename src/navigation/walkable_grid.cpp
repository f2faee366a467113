#include "navigation/walkable_grid.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

// The broad phase is queried once for each block of this many cells a side, to see whether tiles
// are the only walls there.
constexpr std::int32_t block_size = 8;

}  // namespace

WalkableGrid::WalkableGrid(const FlowFieldDef& def, std::int32_t columns, std::int32_t rows)
    : def_(def),
      columns_(columns),
      rows_(rows),
      stride_(columns + 2),
      cells_per_unit_(1 / def.cell_size),
      anchors_(static_cast<std::size_t>(stride_) * static_cast<std::size_t>(rows + 2),
               Anchor::none),
      links_(anchors_.size()),
      empty_(anchors_.size() / 8 + 1) {
  for (std::size_t dir = 0; dir < directions.size(); ++dir) {
    neighbour_offsets_[dir] =
        static_cast<std::uint32_t>(directions[dir].row * stride_ + directions[dir].column);
  }
}

void WalkableGrid::rasterize(const Bodies<2>& bodies, const Box2& region,
                             FunctionRef<void(std::uint32_t cell)> changed) {
  if (!intersects(region, reach())) return;
  // The same view for any region, so that an incremental update gives the same bits as a new field.
  const Walls walls(bodies, reach(), def_.blocked_by);
  const Box2 affected = inflated(region, open_clearance() + def_.cell_size / 2);
  each_block(walls, affected, [&](const CellRange& block, WallSet wall_set) {
    each_cell(block, [&](Cell cell) {
      const Anchor anchor = find_anchor(walls, cell, wall_set);
      const std::uint32_t index = index_of(cell);
      if (std::exchange(anchors_[index], anchor) != anchor) changed(index);
      const bool empty = anchor == Anchor::open_center || !has_wall(walls, cell, wall_set);
      if (empty != is_empty(index)) empty_[index / 8] ^= static_cast<std::uint8_t>(1 << index % 8);
    });
  });
  each_block(walls, inflated(affected, def_.cell_size),
             [&](const CellRange& block, WallSet wall_set) {
               each_cell(block, [&](Cell cell) {
                 const std::uint32_t from = index_of(cell);
                 // The other four are those of its neighbours.
                 for (int dir = 0; dir < 4; ++dir) {
                   if (can_walk(walls, cell, dir, wall_set) == is_linked(from, dir)) continue;
                   links_[from] ^= static_cast<std::uint8_t>(1 << dir);
                   links_[neighbour(from, dir)] ^= static_cast<std::uint8_t>(16 << dir);
                   changed(from);
                   changed(neighbour(from, dir));
                 }
               });
             });
}

void WalkableGrid::each_block(const Walls& walls, const Box2& region,
                              FunctionRef<void(const CellRange&, WallSet)> visit) const {
  const Cell first = cell_at(in_cells(region.min));
  const Cell last = cell_at(in_cells(region.max));
  for (std::int32_t row = first.row; row <= last.row; row += block_size) {
    for (std::int32_t column = first.column; column <= last.column; column += block_size) {
      const CellRange block = {{column, row},
                               {std::min(column + block_size - 1, last.column),
                                std::min(row + block_size - 1, last.row)}};
      const Box2 centers = {position(block.first, Anchor::center),
                            position(block.last, Anchor::center)};
      visit(block,
            walls.needed_in(inflated(centers, def_.radius + 2 * def_.cell_size), def_.blocked_by));
    }
  }
}

// The width, in cells, of the narrowest passage of whole cells that a unit fits.
std::int32_t WalkableGrid::cells_wide() const {
  return static_cast<std::int32_t>(2 * def_.radius * cells_per_unit_ - 1e-6) + 1;
}

double WalkableGrid::open_clearance() const {
  // A unit that all but fills a passage must come at its mouth straight, from a corner. So the
  // centre beside that corner, up to 0.65 cells further from walls than the radius, is not open.
  const bool is_tight =
      cells_wide() % 2 == 0 && 2 * def_.radius > 0.94 * cells_wide() * def_.cell_size;
  if (is_tight) return def_.radius + 0.65 * def_.cell_size;
  // A wall this far from both ends of a cell's diagonal is at least a radius from all of it.
  return sqrt(square(def_.radius) + square(def_.cell_size) / 2);
}

Anchor WalkableGrid::find_anchor(const Walls& walls, Cell cell, WallSet wall_set) const {
  const double open = open_clearance();
  const Vec2 center = position(cell, Anchor::center);
  if (wall_set == WallSet::fast_grids && !walls.has_tiles(center, open)) return Anchor::open_center;
  const double fits = def_.radius - wall_tolerance({center, def_.radius});
  const double at_center = walls.clearance(center, open, def_.blocked_by, wall_set);
  if (at_center <= 0) return Anchor::none;
  if (at_center >= open) return Anchor::open_center;
  // A passage that is an even number of cells wide has corners along its middle. Any other anchor
  // at its mouth may have no straight way in.
  if (cells_wide() % 2 == 0 &&
      walls.clearance(position(cell, Anchor::corner), open, def_.blocked_by, wall_set) >= fits) {
    return Anchor::corner;
  }
  if (at_center >= fits) return Anchor::center;
  Anchor best = Anchor::none;
  double most = fits;
  for (const Anchor anchor : {Anchor::right_side, Anchor::lower_side, Anchor::corner}) {
    const double clearance =
        walls.clearance(position(cell, anchor), open, def_.blocked_by, wall_set);
    if (clearance <= most) continue;
    most = clearance;
    best = anchor;
  }
  return best;
}

bool WalkableGrid::has_wall(const Walls& walls, Cell cell, WallSet wall_set) const {
  // Just short of the cell's sides, on which the tiles next to it end.
  const Vec2 center = position(cell, Anchor::center);
  const Box2 inside = inflated(Box2{center, center}, 0.49 * def_.cell_size);
  bool found = false;
  walls.visit(
      inside, def_.blocked_by, wall_set,
      [&](const Box2& box) { found = found || intersects(box, inside); },
      [&](const Piece<2>& piece) {
        found = found || intersects(bounds(piece.convex), inside);
        return !found;
      });
  return found;
}

bool WalkableGrid::can_walk(const Walls& walls, Cell from, int dir, WallSet wall_set) const {
  const Cell to = {from.column + directions[dir].column, from.row + directions[dir].row};
  const Anchor here = anchors_[index_of(from)];
  const Anchor there = anchors_[index_of(to)];
  if (here == Anchor::none || there == Anchor::none) return false;
  if (here == Anchor::open_center && there == Anchor::open_center) return true;
  return walls.is_open({position(from, here), def_.radius, def_.blocked_by}, position(to, there),
                       wall_set);
}

}  // namespace surefoot::detail
