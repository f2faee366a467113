// The inside of a tile grid, for code that reads its cells directly.
#pragma once

#include <surefoot/tile_grid.hpp>

#include "shapes/composite.hpp"
#include "shapes/tile_edits.hpp"
#include "shapes/tile_set.hpp"

namespace surefoot::detail {

// The cells from `first` to `last`, both included. It is empty if `last` is before `first`.
struct CellRange {
  Cell first, last;
};

// All lengths are in its own space, which `placement_of(shape, pose)` carries into the world.
class TileGrid final : public Composite<2> {
 public:
  // `def` has been checked, and `tile_set` made from it.
  TileGrid(const TileGridDef& def, TileSet tile_set);
  void dispose() override { destroy(this); }

  std::int32_t columns() const { return columns_; }
  std::int32_t rows() const { return rows_; }
  Vec2 cell_size() const { return cell_size_; }
  Vec2 origin() const { return origin_; }
  // Row after row.
  std::span<const Tile> tiles() const { return tiles_; }
  TileGridDef def() const;

  bool contains(Cell cell) const {
    return cell.column >= 0 && cell.column < columns_ && cell.row >= 0 && cell.row < rows_;
  }
  // These two take a cell that it contains.
  std::uint32_t index_of(Cell cell) const {
    return static_cast<std::uint32_t>(cell.row * columns_ + cell.column);
  }
  Tile tile(Cell cell) const { return tiles_[index_of(cell)]; }

  bool knows(Tile tile) const;
  // Whether the tile is just its whole cell: `tile::solid`, or a custom shape like it.
  bool is_full(Tile tile) const { return tile_set_.by_tile[tile].full; }
  const TileSet& tile_set() const { return tile_set_; }

  // A cell's minimum corner. Neighbours agree on it to the last bit.
  Vec2 corner(Cell cell) const {
    return {origin_.x + cell.column * cell_size_.x, origin_.y + cell.row * cell_size_.y};
  }
  // The cell whose box holds the point, its least sides included.
  std::optional<Cell> cell_at(Vec2 point) const;
  // Holds all that any tile in the cell would cover.
  Box2 reach_of(Cell cell) const;
  // At least the cells whose tiles may touch `region`.
  CellRange cells_near(const Box2& region) const;
  // Calls `visit(cell, tile)` for those of them that are not empty, until it returns false.
  template <class Visit>
  bool each_cell(const Box2& region, const Visit& visit) const {
    const auto [first, last] = cells_near(region);
    for (Cell cell = first; cell.row <= last.row; ++cell.row) {
      for (cell.column = first.column; cell.column <= last.column; ++cell.column) {
        if (tile(cell) != tile::empty && !visit(cell, tile(cell))) return false;
      }
    }
    return true;
  }

  Box2 bounds() const override;
  Shape2 rescaled(const ShapeData<2>& data) const override;
  const TileGrid* as_tile_grid() const override { return this; }
  bool visit(const Placement<2>& at, const Box2& region, PieceVisitor<2> visit) const override;
  void visit_along(const Placement<2>& at, const Box2& box, Vec2 direction, double distance,
                   PathVisitor<2> visit) const override;
  // These take the tiles as one solid, with no seams.
  std::optional<Hit2> cast_ray(const Placement<2>& at, const Ray2& ray,
                               Search search) const override;
  std::optional<Hit2> sweep(const Placement<2>& at, const Convex<2>& mover, Vec2 direction,
                            double distance, Search search) const override;
  std::optional<Hit2> nearest(const Placement<2>& at, const Convex<2>& probe, double max_gap,
                              Search search) const override;

  // Calls `visit(cell, tile)` for at least the cells, empty ones apart, whose tiles `box` meets as
  // it goes `distance` along `direction`, roughly in that order. All three are the world's. `visit`
  // returns the distance that is still worth searching.
  void traverse(const Placement<2>& at, const Box2& box, Vec2 direction, double distance,
                FunctionRef<double(Cell, Tile)> visit) const;

  // Changes a tile of `shape`, which is a grid that contains the cell and knows the tile. If other
  // shapes share its data, it gets a copy of its own first.
  static void set_tile(Shape2& shape, Cell cell, Tile tile);
  // The same for a whole page, whose tiles have this stamp.
  static void set_page(Shape2& shape, const TilePage& page, std::uint64_t stamp);
  const TileEdits& edits() const { return edits_; }

 private:
  TileGrid* copied(TileSet tile_set) const;
  static TileGrid& unshared(Shape2& shape);
  bool visit_cell(const Placement<2>& at, Cell cell, Tile tile, PieceVisitor<2> visit) const;
  Box2 in_cells(const Box2& region) const;

  std::int32_t columns_, rows_;
  Vec2 cell_size_, origin_;
  Vec2 cells_per_unit_;
  Array<Tile> tiles_;
  TileSet tile_set_;
  Array<Shape2> custom_;  // As they were given.
  TileEdits edits_;
};

// Null for any other shape.
inline const TileGrid* tile_grid_in(const Shape2& shape) {
  const Composite<2>* composite = composite_of(shape);
  return composite != nullptr ? composite->as_tile_grid() : nullptr;
}

inline constexpr Error not_a_grid = {ErrorCode::invalid_argument, "the shape is not a tile grid"};
inline constexpr Error unknown_tile = {
    ErrorCode::invalid_argument, "a tile must be a plain one, or name one of the grid's shapes"};

}  // namespace surefoot::detail
