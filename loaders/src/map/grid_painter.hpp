// Puts the shapes of tiles into one tile grid, layer over layer.
#pragma once

#include <map>
#include <vector>

#include <surefoot/level2.hpp>

#include "map/figures.hpp"

namespace surefoot::loaders {

// What blocks of one kind of tile, in pixels from its cell's corner.
struct Stamp {
  std::vector<Figure> figures;
  // A point of it, as near the middle of its cell as can be. The grid's cell there gets it.
  Vec2 hook = {};
  // Whether it is so large that it would slow every query of the grid.
  bool oversized = false;
  // What it has become so far, by where it lies within the grid's cell.
  std::map<std::pair<double, double>, Tile> tiles = {};
};

class GridPainter {
 public:
  // What the grid cannot hold is added to `rest`.
  GridPainter(const Level2& level, ShapeMaker& maker, std::vector<Shape2>& rest);

  // There must be at least one figure.
  Stamp stamp_of(std::vector<Figure> figures) const;
  // `corner` is that of the tile's cell, in pixels.
  void paint(Stamp& stamp, Vec2 corner);

  Shape2 finish() const;

 private:
  // What a tile number stands for, in units from its cell's corner.
  struct Kind {
    std::vector<Shape2> parts;
    bool within_cell = true;
  };

  std::vector<Figure> moved(const Stamp& stamp, Vec2 pixels) const;
  std::vector<Shape2> shapes_of(const std::vector<Figure>& figures);
  std::optional<Tile> built_in(const std::vector<Figure>& figures) const;
  std::optional<Tile> tile_for(Stamp& stamp, Vec2 within);
  std::optional<Tile> overlaid(Tile under, Tile over);
  std::optional<Tile> add_kind(Kind kind);

  const Level2& level_;
  ShapeMaker& maker_;
  std::vector<Shape2>& rest_;
  Vec2 pitch_, origin_;  // In pixels.
  Vec2 cell_;            // In units.
  std::uint32_t columns_ = 0, rows_ = 0;
  std::vector<Tile> tiles_;
  std::vector<Kind> kinds_;
  std::map<std::pair<Tile, Tile>, Tile> overlays_;
};

}  // namespace surefoot::loaders
