// The ground of a flow field: where in each cell a unit can stand, and to which of the eight
// neighbours it can walk from there.
#pragma once

#include <array>
#include <cstdint>

#include <surefoot/flow_field.hpp>

#include "crowd/walls.hpp"

namespace surefoot::detail {

// The eight ways out of a cell, each an eighth of a turn on from the last. Even ones are straight.
inline constexpr std::array<Cell, 8> ways = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

// A unit stands at a cell's centre if it fits there. If not, it may fit on a side or a corner, as a
// wide unit does in a corridor of two tiles. Each of those belongs to the cell before it.
enum class Spot : std::uint8_t {
  none,
  roomy_center,  // So far from walls that none can be between it and another such neighbour.
  center,
  right_side,
  lower_side,
  corner
};

// Cells are numbered row after row, with a closed border round them.
class WalkableGrid {
 public:
  static constexpr std::uint32_t nowhere = 0;

  // It is all closed until it is surveyed. `def` has been checked.
  WalkableGrid(const FlowFieldDef& def, std::int32_t columns, std::int32_t rows);

  // Looks again at the cells that walls in `region` bear on. Calls `changed` for at least those
  // that open, close or change their links.
  void survey(const Bodies<2>& bodies, const Box2& region,
              FunctionRef<void(std::uint32_t cell)> changed);

  const FlowFieldDef& def() const { return def_; }
  std::size_t size() const { return spots_.size(); }
  // All that a unit on this ground can touch.
  Box2 reach() const { return inflated(def_.region, def_.radius + 2 * def_.cell_size); }

  std::uint32_t index_of(Cell cell) const {
    return static_cast<std::uint32_t>((cell.row + 1) * stride_ + cell.column + 1);
  }
  Cell cell_of(std::uint32_t index) const {
    const auto number = static_cast<std::int32_t>(index);
    return {number % stride_ - 1, number / stride_ - 1};
  }
  std::uint32_t neighbour(std::uint32_t cell, int way) const { return cell + steps_[way & 7]; }
  // One bit for each way that is open. They are open in both directions.
  unsigned links(std::uint32_t cell) const { return links_[cell]; }
  bool is_linked(std::uint32_t cell, int way) const { return (links(cell) >> (way & 7) & 1) != 0; }
  Spot spot(std::uint32_t cell) const { return spots_[cell]; }
  bool is_centered(std::uint32_t cell) const {
    return spots_[cell] == Spot::roomy_center || spots_[cell] == Spot::center;
  }

  // A point in cells from the least corner.
  Vec2 in_cells(Vec2 point) const { return (point - def_.region.min) * cells_per_unit_; }
  bool covers(Vec2 in_cells) const {
    return in_cells.x >= 0 && in_cells.y >= 0 && in_cells.x <= columns_ && in_cells.y <= rows_;
  }
  // The cell that holds a point in cells, or the nearest to it.
  Cell cell_at(Vec2 in_cells) const {
    return {static_cast<std::int32_t>(clamp(in_cells.x, 0, columns_ - 1)),
            static_cast<std::int32_t>(clamp(in_cells.y, 0, rows_ - 1))};
  }
  // Where in the world a unit stands in a cell.
  Vec2 place(Cell cell, Spot spot) const;
  Vec2 place(std::uint32_t cell) const { return place(cell_of(cell), spots_[cell]); }

  // Calls `visit(cell)` for the cells that reach into `region`, or are the nearest to it.
  template <class Visit>
  void each_cell(const Box2& region, const Visit& visit) const {
    each_cell({cell_at(in_cells(region.min)), cell_at(in_cells(region.max))}, visit);
  }

  // The open cell whose place is nearest to a point, and nearer than `limit`; or `nowhere`.
  std::uint32_t nearest_open(Vec2 point, double limit) const {
    return nearest_open(point, limit, [](Vec2) { return true; });
  }
  template <class Accept>
  std::uint32_t nearest_open(Vec2 point, double limit, const Accept& accept) const {
    std::uint32_t best = nowhere;
    double least = square(limit);
    each_cell(inflated(Box2{point, point}, limit + def_.cell_size / 2), [&](Cell cell) {
      const Spot spot = spots_[index_of(cell)];
      const Vec2 at = place(cell, spot);
      if (spot == Spot::none || norm_squared(at - point) >= least || !accept(at)) return;
      least = norm_squared(at - point);
      best = index_of(cell);
    });
    return best;
  }
  // How far from a goal its ground is looked for.
  double goal_search() const { return 2 * def_.cell_size + def_.radius; }

 private:
  template <class Visit>
  static void each_cell(const CellRange& range, const Visit& visit) {
    for (std::int32_t row = range.first.row; row <= range.last.row; ++row) {
      for (std::int32_t column = range.first.column; column <= range.last.column; ++column) {
        visit(Cell{column, row});
      }
    }
  }

  void each_block(const Walls& walls, const Box2& region,
                  FunctionRef<void(const CellRange&, Among)> visit) const;
  double roomy_clearance() const;
  Spot find_spot(const Walls& walls, Cell cell, Among among) const;
  bool can_walk(const Walls& walls, Cell from, int way, Among among) const;

  FlowFieldDef def_;
  std::int32_t columns_, rows_, stride_;
  double cells_per_unit_;
  std::array<std::uint32_t, 8> steps_ = {};
  Array<Spot> spots_;
  Array<std::uint8_t> links_;
};

inline Vec2 WalkableGrid::place(Cell cell, Spot spot) const {
  const bool right = spot == Spot::right_side || spot == Spot::corner;
  const bool low = spot == Spot::lower_side || spot == Spot::corner;
  return def_.region.min +
         Vec2{cell.column + (right ? 1 : 0.5), cell.row + (low ? 1 : 0.5)} * def_.cell_size;
}

}  // namespace surefoot::detail
