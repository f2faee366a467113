// A tile grid in a snapshot: a reference to any grid with the same fingerprint, and copies of the
// pages that had been edited.
#pragma once

#include <memory>

#include "base/function_ref.hpp"
#include "shapes/tile_grid.hpp"

namespace surefoot::detail {

struct TileEdit {
  std::uint32_t cell;
  Tile tile;
};

// The cells that do not hold what they were made with, in order.
Array<TileEdit> edits_of(const TileGrid& grid);

class SavedTiles {
 public:
  // Null if no grid is saved. Its tiles may have changed since.
  const TileGrid* grid() const { return grid_.get(); }

  // `grid` may be null.
  void save(const TileGrid* grid);
  // Sets the saved tiles to the grid's original ones, with these edits applied. The edits are
  // sorted by cell.
  void set_edits(std::span<const TileEdit> edits);

  // Gives the saved tiles to `shape`, a grid with the same fingerprint. `changed` is told where
  // that made a difference, in the grid's own space.
  void restore(Shape2& shape, FunctionRef<void(const Box2&)> changed) const;

 private:
  struct Release {
    void operator()(const TileGrid* grid) const;
  };

  std::unique_ptr<const TileGrid, Release> grid_;
  Array<TilePage> pages_;
  Array<std::uint64_t> stamps_;
};

}  // namespace surefoot::detail
