// The ground, as the player sees it.
#pragma once

#include <optional>

#include "zombeesh/files/map.hpp"
#include "zombeesh/window/painter.hpp"

namespace zombeesh {

/// A Tiled map is drawn with its own images, or in plain colours. The game's own tiles stand in for
/// a plain grid and for a map that has gone, and show what blocks where the images are missing.
class Scenery {
 public:
  Scenery(SDL_Renderer* renderer, const Terrain& terrain, const MapSource& source);
  Scenery(const Scenery&) = delete;
  Scenery& operator=(const Scenery&) = delete;

  /// What shows where the map has no tiles.
  [[nodiscard]] Color background() const;
  void draw(Painter& painter, const kit::Camera& camera, double seconds);
  [[nodiscard]] const kit::Texture& minimap() const { return minimap_; }

 private:
  std::optional<surefoot::Level2> map_, stand_in_;
  std::optional<kit::TileMap> map_art_, stand_in_art_;
  kit::Texture minimap_;
};

}  // namespace zombeesh
