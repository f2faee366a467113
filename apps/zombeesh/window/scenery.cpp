#include "zombeesh/window/scenery.hpp"

#include <cstdio>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "zombeesh/art/tiles.hpp"

namespace zombeesh {
namespace {

using surefoot::Level2;
using surefoot::app::require;

template <class TileOf>
surefoot::MapLayer layer_of(const Terrain& terrain, const TileOf& tile_of) {
  surefoot::MapLayer layer;
  layer.columns = terrain.ground.columns;
  layer.rows = terrain.ground.rows;
  for (int i = 0; i < std::ssize(terrain.ground.cells); ++i) {
    layer.tiles.push_back(tile_of(Cell{i % terrain.ground.columns, i / terrain.ground.columns}));
  }
  return layer;
}

// A map that draws the terrain with the tilesets of a bundled map.
Level2 terrain_as_map(const Terrain& terrain, bool with_grass) {
  Level2 level = require(surefoot::load_map(bundled_file("valley.tmx")));
  level.layers.clear();
  if (with_grass) level.layers.push_back(layer_of(terrain, grass_tile));
  const auto add_patch = [&](Patch patch, Ground kind) {
    level.layers.push_back(layer_of(terrain, [&](Cell cell) {
      return patch_tile(patch, cell,
                        [&](Cell near) { return terrain.ground.get(near, kind) == kind; });
    }));
  };
  add_patch(Patch::water, Ground::water);
  add_patch(Patch::rock, Ground::rock);
  return level;
}

kit::Picture minimap_of(const Terrain& terrain) {
  constexpr Color colors[] = {Color::hex(0x40552f), Color::hex(0x777268), Color::hex(0x2c5a74)};
  kit::Picture picture = {terrain.ground.columns, terrain.ground.rows};
  for (const Ground ground : terrain.ground.cells) {
    picture.pixels.push_back(colors[static_cast<int>(ground)]);
  }
  return picture;
}

}  // namespace

Scenery::Scenery(SDL_Renderer* renderer, const Terrain& terrain, const MapSource& source)
    : map_(find_art(source)), minimap_(require(kit::Texture::make(renderer, minimap_of(terrain)))) {
  if (map_ && map_->format == surefoot::MapFormat::tiled) {
    map_art_.emplace(renderer, *map_, kit::MapPlacement{source.origin, 1 / source.cell_size});
    const std::vector<std::string>& missing = map_art_->warnings();
    if (missing.empty() && !map_->images.empty()) return;
    if (!missing.empty()) {
      std::fputs(fmt::format("zombeesh: warning: {}; plain colours stand in for {}\n",
                             surefoot::app::printable(missing.front()),
                             surefoot::app::counted(missing.size(), "image"))
                     .c_str(),
                 stderr);
    }
  }
  fallback_ = terrain_as_map(terrain, !map_art_);
  fallback_art_.emplace(renderer, *fallback_);
}

Color Scenery::background() const {
  return Color::hex(map_ && map_->background != 0 ? map_->background : 0x3c4a34);
}

void Scenery::draw(Painter& painter, const kit::Camera& camera, double seconds) {
  const Box2 ground = painter.on_screen(camera.map());
  if (map_art_) map_art_->draw(painter.shapes, camera, seconds);
  if (fallback_art_) fallback_art_->draw(painter.shapes, camera);

  // Cover any art that reaches past the terrain.
  const Box2 view = camera.viewport();
  for (const Box2& side : {Box2{view.min, {view.max.x, ground.min.y}},
                           {{view.min.x, ground.max.y}, view.max},
                           {view.min, {ground.min.x, view.max.y}},
                           {{ground.max.x, view.min.y}, view.max}}) {
    if (side.min.x < side.max.x && side.min.y < side.max.y) painter.shapes.fill(side, color::night);
  }
}

}  // namespace zombeesh
