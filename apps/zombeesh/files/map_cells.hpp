// Tells which of the game's square cells a map blocks, whatever its orientation and its shapes.
#pragma once

#include <string>

#include <surefoot/level2.hpp>

#include "zombeesh/rules/terrain.hpp"

namespace zombeesh {

/// Cells, in a map's pixels.
struct CellFrame {
  Vec2 origin = {};
  double cell_size = 1;
  int columns = 0, rows = 0;
  /// Some of the map lies outside it.
  bool is_cut = false;
};

class MapCells {
 public:
  /// The level must outlive it. `name` is for messages.
  MapCells(const surefoot::Level2& level, const std::string& name);

  /// Whether all that blocks is whole square tiles.
  [[nodiscard]] bool is_plain() const { return plain_; }
  /// A cell is blocked if anything solid reaches into it.
  [[nodiscard]] Grid<Ground> ground_in(const CellFrame& frame) const;
  [[nodiscard]] Vec2 open_point_near_middle(const Box2& extent) const;

 private:
  [[nodiscard]] Ground ground_of(const Box2& cell) const;
  void add_thin_walls(Grid<Ground>& ground, const CellFrame& frame) const;

  const surefoot::Level2& level_;
  const surefoot::MapLayer* water_;
  surefoot::World2 solids_;
  bool plain_;
};

}  // namespace zombeesh
