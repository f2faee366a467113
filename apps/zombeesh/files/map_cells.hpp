// Rasterizes a map of any orientation and shapes into the game's square cells.
#pragma once

#include <string>

#include <surefoot/level2.hpp>

#include "zombeesh/rules/terrain.hpp"

namespace zombeesh {

/// The grid of cells, in a map's pixels.
struct CellFrame {
  Vec2 origin = {};
  double cell_size = 1;
  int columns = 0, rows = 0;
  /// Whether part of the map lies outside the grid.
  bool is_cropped = false;
};

class MapCells {
 public:
  /// `level` must outlive this object. `name` is for messages.
  MapCells(const surefoot::Level2& level, const std::string& name);

  /// Whether every solid is a whole square tile.
  [[nodiscard]] bool has_only_whole_tiles() const { return only_whole_tiles_; }
  /// A cell is blocked if anything solid reaches into it.
  [[nodiscard]] Grid<Ground> ground_in(const CellFrame& frame) const;
  [[nodiscard]] Vec2 open_point_near_middle(const Box2& extent) const;

 private:
  [[nodiscard]] Ground ground_of(const Box2& cell) const;
  void add_thin_walls(Grid<Ground>& ground, const CellFrame& frame) const;

  const surefoot::Level2& level_;
  const surefoot::MapLayer* water_;
  surefoot::World2 solids_;
  bool only_whole_tiles_;
};

}  // namespace zombeesh
