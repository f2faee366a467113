#include "navigation/walkable_grid.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

// The world's tree is asked once for each square of this many cells, where tiles are all there is.
constexpr std::int32_t block_size = 8;

}  // namespace

WalkableGrid::WalkableGrid(const FlowFieldDef& def, std::int32_t columns, std::int32_t rows)
    : def_(def),
      columns_(columns),
      rows_(rows),
      stride_(columns + 2),
      cells_per_unit_(1 / def.cell_size),
      spots_(static_cast<std::size_t>(stride_) * static_cast<std::size_t>(rows + 2), Spot::none),
      links_(spots_.size()) {
  for (std::size_t way = 0; way < ways.size(); ++way) {
    steps_[way] = static_cast<std::uint32_t>(ways[way].row * stride_ + ways[way].column);
  }
}

void WalkableGrid::survey(const Bodies<2>& bodies, const Box2& region,
                          FunctionRef<void(std::uint32_t cell)> changed) {
  if (!intersects(region, reach())) return;
  // The same view for any region, so that a repair does just the arithmetic of a new field.
  const Walls walls(bodies, reach(), def_.blocked_by);
  const Box2 affected = inflated(region, roomy_clearance() + def_.cell_size / 2);
  each_block(walls, affected, [&](const CellRange& block, Among among) {
    each_cell(block, [&](Cell cell) {
      const Spot spot = find_spot(walls, cell, among);
      if (std::exchange(spots_[index_of(cell)], spot) != spot) changed(index_of(cell));
    });
  });
  each_block(walls, inflated(affected, def_.cell_size), [&](const CellRange& block, Among among) {
    each_cell(block, [&](Cell cell) {
      const std::uint32_t from = index_of(cell);
      // The other four are those of its neighbours.
      for (int way = 0; way < 4; ++way) {
        if (can_walk(walls, cell, way, among) == is_linked(from, way)) continue;
        links_[from] ^= static_cast<std::uint8_t>(1 << way);
        links_[neighbour(from, way)] ^= static_cast<std::uint8_t>(16 << way);
        changed(from);
        changed(neighbour(from, way));
      }
    });
  });
}

void WalkableGrid::each_block(const Walls& walls, const Box2& region,
                              FunctionRef<void(const CellRange&, Among)> visit) const {
  const Cell first = cell_at(in_cells(region.min));
  const Cell last = cell_at(in_cells(region.max));
  for (std::int32_t row = first.row; row <= last.row; row += block_size) {
    for (std::int32_t column = first.column; column <= last.column; column += block_size) {
      const CellRange block = {{column, row},
                               {std::min(column + block_size - 1, last.column),
                                std::min(row + block_size - 1, last.row)}};
      const Box2 centers = {place(block.first, Spot::center), place(block.last, Spot::center)};
      visit(block,
            walls.needed_in(inflated(centers, def_.radius + 2 * def_.cell_size), def_.blocked_by));
    }
  }
}

// What is this far from both ends of a diagonal is a radius from all of it.
double WalkableGrid::roomy_clearance() const {
  return sqrt(square(def_.radius) + square(def_.cell_size) / 2);
}

Spot WalkableGrid::find_spot(const Walls& walls, Cell cell, Among among) const {
  const double roomy = roomy_clearance();
  const Vec2 center = place(cell, Spot::center);
  if (among == Among::fast_grids && !walls.has_tiles(center, roomy)) return Spot::roomy_center;
  const double fits = def_.radius - wall_tolerance({center, def_.radius});
  const double at_center = walls.clearance(center, roomy, def_.blocked_by, among);
  if (at_center <= 0) return Spot::none;
  if (at_center >= fits) return at_center >= roomy ? Spot::roomy_center : Spot::center;
  Spot best = Spot::none;
  double most = fits;
  for (const Spot spot : {Spot::right_side, Spot::lower_side, Spot::corner}) {
    const double clearance = walls.clearance(place(cell, spot), roomy, def_.blocked_by, among);
    if (clearance <= most) continue;
    most = clearance;
    best = spot;
  }
  return best;
}

bool WalkableGrid::can_walk(const Walls& walls, Cell from, int way, Among among) const {
  const Cell to = {from.column + ways[way].column, from.row + ways[way].row};
  const Spot here = spots_[index_of(from)];
  const Spot there = spots_[index_of(to)];
  if (here == Spot::none || there == Spot::none) return false;
  if (here == Spot::roomy_center && there == Spot::roomy_center) return true;
  return walls.is_open({place(from, here), def_.radius, def_.blocked_by}, place(to, there), among);
}

}  // namespace surefoot::detail
