// The ground, as the player sees it.
#pragma once

#include <optional>

#include "zombeesh/files/map.hpp"
#include "zombeesh/window/painter.hpp"

namespace zombeesh {

/// A Tiled map is drawn with its own images, or in flat colours. The game's own tiles are the
/// fallback for a plain grid or a missing map, and mark the solids if images are missing.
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
  std::optional<surefoot::Level2> map_, fallback_;
  std::optional<kit::TileMap> map_art_, fallback_art_;
  kit::Texture minimap_;
};

}  // namespace zombeesh
