/// Draws a map that `load_map` has read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <surefoot/kit/camera.hpp>
#include <surefoot/kit_sdl/sprite_batch.hpp>
#include <surefoot/level2.hpp>

namespace surefoot::kit {

/// Where a map lies in the camera's world: its point `p` is at `(p - origin) * scale`.
struct MapPlacement {
  Vec2 origin = {};
  double scale = 1;
};

/// Draws the tiles, tile objects and image layers that are on screen, in any orientation, with
/// their flips, animation, opacity and tint. A tile without a picture gets a plain colour.
/// Parallax and blend modes are left out, so that the picture stays on its collision shapes.
class TileMap {
 public:
  /// Opens the map's images. The map and the renderer must outlive this object.
  TileMap(SDL_Renderer* renderer, const Level2& map, MapPlacement placement = {});

  /// Draws all visible layers, `seconds` into their animations.
  void draw(SpriteBatch& batch, const Camera& camera, double seconds = 0);
  /// Draws one layer, so that sprites can go between layers.
  void draw(SpriteBatch& batch, const Camera& camera, const MapLayer& layer, double seconds = 0);

  /// One for each image that could not be used.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  struct View;

  void draw_tiles(const View& view, const MapLayer& layer, double seconds) const;
  void draw_plain_cell(const View& view, const MapLayer& layer, Cell cell) const;
  void draw_placed_tiles(const View& view, const MapLayer& layer) const;
  void draw_values(const View& view, const MapLayer& layer) const;
  void draw_objects(const View& view, const MapLayer& layer) const;
  void draw_image(const View& view, const MapLayer& layer) const;
  void draw_sprite(const View& view, const Sprite& sprite, Color tint) const;

  const Level2& map_;
  MapPlacement placement_;
  std::vector<std::optional<Texture>> textures_;  // One for each of the map's images.
  std::vector<std::string> warnings_;
  Vec2 overhang_;  // How far a tile's picture may reach from its cell's middle, in map units.
  bool smooth_ = true;
};

}  // namespace surefoot::kit
