// A flow field's grid: where in each cell a unit can stand, and to which of the eight neighbours it
// can walk from there.
#pragma once

#include <array>
#include <cstdint>

#include <surefoot/flow_field.hpp>

#include "crowd/walls.hpp"

namespace surefoot::detail {

// The eight directions out of a cell, 45 degrees apart. Even ones are along an axis.
inline constexpr std::array<Cell, 8> directions = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

// A cell's anchor is where a unit stands in it: as a rule the centre. Near walls it may be on a
// side or a corner, as for a wide unit in a corridor of two tiles. A cell owns its right side, its
// lower side and the corner between them.
enum class Anchor : std::uint8_t {
  none,
  open_center,  // So far from walls that none can be between it and another such neighbour.
  center,
  right_side,
  lower_side,
  corner
};

// In cells from the minimum corner of cell (0, 0).
inline Vec2 anchor_in_cells(Cell cell, Anchor anchor) {
  const bool right = anchor == Anchor::right_side || anchor == Anchor::corner;
  const bool low = anchor == Anchor::lower_side || anchor == Anchor::corner;
  return {cell.column + (right ? 1 : 0.5), cell.row + (low ? 1 : 0.5)};
}

inline bool is_within(Cell cell, const CellRange& range) {
  return cell.column >= range.first.column && cell.column <= range.last.column &&
         cell.row >= range.first.row && cell.row <= range.last.row;
}

// Cells are numbered row after row, with a closed border around them.
class WalkableGrid {
 public:
  static constexpr std::uint32_t nowhere = 0;

  // Every cell is closed until it is rasterized. `def` has been checked.
  WalkableGrid(const FlowFieldDef& def, std::int32_t columns, std::int32_t rows);

  // Recomputes the cells that walls in `region` affect. Calls `changed` for at least those that
  // open, close or change their links.
  void rasterize(const Bodies<2>& bodies, const Box2& region,
                 FunctionRef<void(std::uint32_t cell)> changed);

  const FlowFieldDef& def() const { return def_; }
  std::size_t size() const { return anchors_.size(); }
  // All that a unit on this grid can touch.
  Box2 reach() const { return inflated(def_.region, def_.radius + 2 * def_.cell_size); }

  std::uint32_t index_of(Cell cell) const {
    return static_cast<std::uint32_t>((cell.row + 1) * stride_ + cell.column + 1);
  }
  Cell cell_of(std::uint32_t index) const {
    const auto number = static_cast<std::int32_t>(index);
    return {number % stride_ - 1, number / stride_ - 1};
  }
  std::uint32_t neighbour(std::uint32_t cell, int dir) const {
    return cell + neighbour_offsets_[dir & 7];
  }
  // One bit for each direction that is open. Links go both ways.
  unsigned links(std::uint32_t cell) const { return links_[cell]; }
  bool is_linked(std::uint32_t cell, int dir) const { return (links(cell) >> (dir & 7) & 1) != 0; }
  Anchor anchor(std::uint32_t cell) const { return anchors_[cell]; }
  bool is_centered(std::uint32_t cell) const {
    return anchors_[cell] == Anchor::open_center || anchors_[cell] == Anchor::center;
  }
  // True only if no wall's edge reaches into the cell.
  bool is_empty(std::uint32_t cell) const { return (empty_[cell / 8] >> cell % 8 & 1) != 0; }

  // A point in cells from the minimum corner.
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
  Vec2 position(Cell cell, Anchor anchor) const {
    return def_.region.min + anchor_in_cells(cell, anchor) * def_.cell_size;
  }
  Vec2 position(std::uint32_t cell) const { return position(cell_of(cell), anchors_[cell]); }

  // Calls `visit(cell)` for the cells that reach into `region`, or are the nearest to it.
  template <class Visit>
  void each_cell(const Box2& region, const Visit& visit) const {
    each_cell({cell_at(in_cells(region.min)), cell_at(in_cells(region.max))}, visit);
  }

  // The open cell whose anchor is nearest to a point, and nearer than `limit`; or `nowhere`.
  std::uint32_t nearest_open(Vec2 point, double limit) const {
    return nearest_open(point, limit, [](Vec2) { return true; });
  }
  template <class Accept>
  std::uint32_t nearest_open(Vec2 point, double limit, const Accept& accept) const {
    std::uint32_t best = nowhere;
    double least = square(limit);
    each_cell(inflated(Box2{point, point}, limit + def_.cell_size / 2), [&](Cell cell) {
      const Anchor anchor = anchors_[index_of(cell)];
      const Vec2 at = position(cell, anchor);
      if (anchor == Anchor::none || norm_squared(at - point) >= least || !accept(at)) return;
      least = norm_squared(at - point);
      best = index_of(cell);
    });
    return best;
  }
  // How far from a goal an open cell is looked for.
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
                  FunctionRef<void(const CellRange&, WallSet)> visit) const;
  std::int32_t cells_wide() const;
  double open_clearance() const;
  Anchor find_anchor(const Walls& walls, Cell cell, WallSet wall_set) const;
  bool has_wall(const Walls& walls, Cell cell, WallSet wall_set) const;
  bool can_walk(const Walls& walls, Cell from, int dir, WallSet wall_set) const;

  FlowFieldDef def_;
  std::int32_t columns_, rows_, stride_;
  double cells_per_unit_;
  std::array<std::uint32_t, 8> neighbour_offsets_ = {};
  Array<Anchor> anchors_;
  Array<std::uint8_t> links_;
  Array<std::uint8_t> empty_;  // A bit for each cell.
};

}  // namespace surefoot::detail
