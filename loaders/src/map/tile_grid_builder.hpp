// Merges the collision shapes of all tile layers into one tile grid.
#pragma once

#include <map>
#include <vector>

#include <surefoot/level2.hpp>

#include "map/shape_builder.hpp"

namespace surefoot::loaders {

// The collision geometry of one kind of tile, in pixels from its cell's corner.
struct TileCollider {
  std::vector<ObjectGeometry> geometries;
  // The collider goes into the grid cell that holds this point. It is the centre of the tile's own
  // cell, or the geometry's centre along an axis on which the geometry lies outside that cell.
  Vec2 anchor = {};
  // Whether it is so large that it would slow every query of the grid.
  bool oversized = false;
  // A cache of the grid tiles made from this collider, by its offset within the grid's cell.
  std::map<std::pair<double, double>, Tile> tiles = {};
};

class TileGridBuilder {
 public:
  // What the grid cannot hold is added to `rest`.
  TileGridBuilder(const Level2& level, ShapeBuilder& shape_builder, std::vector<Shape2>& rest);

  // There must be at least one geometry.
  TileCollider make_collider(std::vector<ObjectGeometry> geometries) const;
  // `corner` is that of the tile's cell, in pixels.
  void add(TileCollider& collider, Vec2 corner);

  Shape2 finish() const;

 private:
  // What a tile number stands for, in units from its cell's corner.
  struct Kind {
    std::vector<Shape2> parts;
    bool within_cell = true;
  };

  std::vector<ObjectGeometry> moved(const TileCollider& collider, Vec2 pixels) const;
  std::vector<Shape2> shapes_of(const std::vector<ObjectGeometry>& geometries);
  std::optional<Tile> built_in(const std::vector<ObjectGeometry>& geometries) const;
  std::optional<Tile> tile_for(TileCollider& collider, Vec2 within);
  std::optional<Tile> overlaid(Tile under, Tile over);
  std::optional<Tile> add_kind(Kind kind);

  const Level2& level_;
  ShapeBuilder& shape_builder_;
  std::vector<Shape2>& rest_;
  Vec2 pitch_, origin_;  // In pixels.
  Vec2 cell_;            // In units.
  std::uint32_t columns_ = 0, rows_ = 0;
  std::vector<Tile> tiles_;
  std::vector<Kind> kinds_;
  std::map<std::pair<Tile, Tile>, Tile> overlays_;
};

}  // namespace surefoot::loaders
