#include <surefoot/kit_sdl/tile_map.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::kit {
namespace {

// A repeating image that is smaller than this on screen, in pixels, is drawn only once.
constexpr double min_repeat = 4;

Vec2 per_axis(Vec2 v, Vec2 divisor) { return {v.x / divisor.x, v.y / divisor.y}; }

Color tint_of(const MapLayer& layer) {
  return Color::hex(layer.tint).faded(layer.opacity * (layer.tint >> 24) / 255);
}

// A colour for a tile without a picture: muted, so that sprites stand out on it.
Color plain_color(TileId tile) {
  const std::uint32_t bits = (tile & tile_id_mask) * 2654435761U;
  const auto part = [bits](int shift, unsigned least) {
    return static_cast<std::uint8_t>(least + (bits >> shift & 15) + (bits >> 28) * 2);
  };
  return {part(23, 64), part(18, 82), part(13, 52)};
}

Loaded<Picture> picture_of(const MapImage& image) {
  Loaded<Picture> picture = image.file.empty() ? decode_picture(image.data, "an embedded image")
                                               : load_picture(image.file);
  if (picture && image.transparent) {
    const Color key = Color::hex(*image.transparent);
    std::replace(picture->pixels.begin(), picture->pixels.end(), key, Color{0, 0, 0, 0});
  }
  return picture;
}

// How many mip levels an image can have before its tiles bleed into each other.
int safe_mip_levels(const Level2& map, std::size_t image) {
  int halvings = 3;
  const auto keep_apart = [&](std::initializer_list<double> lengths) {
    for (const double pixels : lengths) {
      while (halvings > 0 && std::fmod(pixels, 1 << halvings) != 0) --halvings;
    }
  };
  for (const Tileset& set : map.tilesets) {
    if (set.image == image) keep_apart({set.tile_size.x, set.tile_size.y, set.margin, set.spacing});
  }
  return halvings;
}

Vec2 overhang_of(const Level2& map) {
  double pixels = std::max(map.tile_size.x, map.tile_size.y);
  for (const Tileset& set : map.tilesets) {
    double side = std::max(set.tile_size.x, set.tile_size.y);
    for (const auto& [id, tile] : set.tiles) {
      const Vec2 size = tile.source.max - tile.source.min;
      side = std::max({side, size.x, size.y});
    }
    pixels = std::max(pixels, side + std::max(std::abs(set.offset.x), std::abs(set.offset.y)));
  }
  return per_axis({pixels, pixels}, map.pixels_per_unit);
}

// The first and last of a layer's cells whose middles may be in an area.
std::pair<Cell, Cell> cells_over(const Level2& map, const MapLayer& layer, const Box2& area) {
  Cell first = map.cell_at(area.min), last = first;
  for (const Vec2 corner : quad_of(area)) {
    const Cell cell = map.cell_at(corner);
    first = {std::min(first.column, cell.column), std::min(first.row, cell.row)};
    last = {std::max(last.column, cell.column), std::max(last.row, cell.row)};
  }
  const auto last_of = [](std::int32_t start, std::uint32_t count) {
    return start + static_cast<std::int32_t>(count) - 1;
  };
  return {{std::max(first.column, layer.first.column), std::max(first.row, layer.first.row)},
          {std::min(last.column, last_of(layer.first.column, layer.columns)),
           std::min(last.row, last_of(layer.first.row, layer.rows))}};
}

}  // namespace

// The transform from the map's units to the screen.
struct TileMap::View {
  SpriteBatch& batch;
  Box2 viewport;
  double zoom;
  Vec2 offset;

  [[nodiscard]] Box2 visible() const {
    return {(viewport.min - offset) / zoom, (viewport.max - offset) / zoom};
  }

  // Empty if it is wholly off the screen.
  [[nodiscard]] std::optional<Quad> on_screen(Quad quad) const {
    for (Vec2& corner : quad) corner = corner * zoom + offset;
    for (int axis = 0; axis < 2; ++axis) {
      const auto [low, high] =
          std::minmax({quad[0][axis], quad[1][axis], quad[2][axis], quad[3][axis]});
      if (high <= viewport.min[axis] || low >= viewport.max[axis]) return {};
    }
    return quad;
  }

  void fill(const Quad& quad, Color color) const {
    if (const auto shown = on_screen(quad)) batch.fill(*shown, color);
  }
};

TileMap::TileMap(SDL_Renderer* renderer, const Level2& map, MapPlacement placement)
    : map_(map), placement_(placement), textures_(map.images.size()), overhang_(overhang_of(map)) {
  for (std::size_t i = 0; i < map.images.size(); ++i) {
    const Loaded<Picture> picture = picture_of(map.images[i]);
    if (!picture) {
      warnings_.push_back(picture.error().message);
    } else if (auto texture = Texture::make(renderer, *picture, safe_mip_levels(map, i))) {
      textures_[i] = std::move(*texture);
    } else {
      warnings_.push_back(map.images[i].file.string() + ": " + texture.error().message);
    }
  }
}

void TileMap::draw(SpriteBatch& batch, const Camera& camera, double seconds) {
  for (const MapLayer& layer : map_.layers) {
    if (layer.visible) draw(batch, camera, layer, seconds);
  }
}

void TileMap::draw(SpriteBatch& batch, const Camera& camera, const MapLayer& layer,
                   double seconds) {
  const double zoom = camera.zoom() * placement_.scale;
  // Pixel art that is much enlarged looks better sharp.
  const bool smooth = zoom / map_.pixels_per_unit.x < 2.5;
  if (std::exchange(smooth_, smooth) != smooth) {
    for (std::optional<Texture>& texture : textures_) {
      if (texture) texture->set_smooth(smooth);
    }
  }
  const View view = {batch, camera.viewport(), zoom, camera.offset() - placement_.origin * zoom};
  draw_placed_tiles(view, layer);
  if (layer.kind == LayerKind::int_grid && layer.placed_tiles.empty()) draw_values(view, layer);
  if (layer.kind == LayerKind::tiles) draw_tiles(view, layer, seconds);
  if (layer.kind == LayerKind::objects) draw_objects(view, layer);
  if (layer.kind == LayerKind::image) draw_image(view, layer);
}

void TileMap::draw_tiles(const View& view, const MapLayer& layer, double seconds) const {
  const Box2 seen = view.visible();
  const auto [first, last] = cells_over(
      map_, layer, {seen.min - overhang_ - layer.offset, seen.max + overhang_ - layer.offset});
  const Color tint = tint_of(layer);
  const auto draw_cell = [&](Cell cell) {
    if (layer.tile(cell) == 0 && map_.format == MapFormat::tiled) return;
    const std::optional<Sprite> sprite = map_.sprite(layer, cell, seconds);
    if (sprite && textures_[sprite->image]) return draw_sprite(view, *sprite, tint);
    draw_plain_cell(view, layer, cell);
  };
  const bool orthogonal = map_.orientation == Orientation::orthogonal;
  // Where columns are staggered, those that are shifted down lie in front of the others.
  const bool two_passes = map_.stagger_columns && (map_.orientation == Orientation::staggered ||
                                                   map_.orientation == Orientation::hexagonal);
  for (std::int32_t y = first.row; y <= last.row; ++y) {
    const std::int32_t row = orthogonal && map_.draw_upward ? last.row - (y - first.row) : y;
    for (const bool shifted : {false, true}) {
      for (std::int32_t x = first.column; x <= last.column; ++x) {
        if ((two_passes && (x % 2 == 0) == map_.stagger_even) != shifted) continue;
        draw_cell({orthogonal && map_.draw_leftward ? last.column - (x - first.column) : x, row});
      }
    }
  }
}

void TileMap::draw_plain_cell(const View& view, const MapLayer& layer, Cell cell) const {
  const Color color = plain_color(layer.tile(cell)).faded(layer.opacity);
  const Vec2 middle = map_.cell_center(cell) + layer.offset;
  const Vec2 half = per_axis(map_.tile_size, map_.pixels_per_unit) / 2;
  const Vec2 right = {half.x, 0}, down = {0, half.y};
  if (map_.orientation == Orientation::orthogonal || map_.orientation == Orientation::oblique) {
    const Vec2 along = (map_.cell_center({1, 0}) - map_.cell_center({0, 0})) / 2;
    const Vec2 across = (map_.cell_center({0, 1}) - map_.cell_center({0, 0})) / 2;
    view.fill({middle - along - across, middle + along - across, middle + along + across,
               middle - along + across},
              color);
  } else if (map_.orientation == Orientation::hexagonal) {
    const Vec2 tip = map_.stagger_columns ? right : down;
    const Vec2 flank = map_.stagger_columns ? down : right;
    const Vec2 side = tip * (map_.hex_side / map_.tile_size[map_.stagger_columns ? 0 : 1]);
    for (const Vec2 out : {flank, -flank}) {
      view.fill({middle - tip, middle - side + out, middle + side + out, middle + tip}, color);
    }
  } else {
    view.fill({middle - down, middle + right, middle + down, middle - right}, color);
  }
}

void TileMap::draw_placed_tiles(const View& view, const MapLayer& layer) const {
  for (const PlacedTile& placed : layer.placed_tiles) {
    if (placed.sprite && textures_[placed.sprite->image]) {
      draw_sprite(view, *placed.sprite, tint_of(layer).faded(placed.opacity));
    } else if (layer.kind != LayerKind::image) {
      view.fill(quad_of(placed.box),
                plain_color(placed.tile).faded(layer.opacity * placed.opacity));
    }
  }
}

// An IntGrid without tiles is drawn in its values' colours, as LDtk does.
void TileMap::draw_values(const View& view, const MapLayer& layer) const {
  const Box2 seen = view.visible();
  const Vec2 low = per_axis(seen.min - layer.offset, layer.cell_size);
  const Vec2 high = per_axis(seen.max - layer.offset, layer.cell_size);
  const auto within = [](double cells, std::uint32_t count) {
    return static_cast<std::uint32_t>(std::clamp(cells, 0.0, 1.0 * count));
  };
  for (auto row = within(low.y, layer.rows); row < within(high.y + 1, layer.rows); ++row) {
    for (auto column = within(low.x, layer.columns); column < within(high.x + 1, layer.columns);
         ++column) {
      const Vec2 corner = layer.offset + Vec2{column * layer.cell_size.x, row * layer.cell_size.y};
      if (const IntGridValue* value = layer.value_at(corner + layer.cell_size / 2)) {
        view.fill(quad_of({corner, corner + layer.cell_size}),
                  Color::hex(value->color).faded(layer.opacity));
      }
    }
  }
}

void TileMap::draw_objects(const View& view, const MapLayer& layer) const {
  std::vector<const MapObject*> shown;
  for (const MapObject& object : layer.objects) {
    if (object.visible && object.sprite && view.on_screen(object.sprite->corners)) {
      shown.push_back(&object);
    }
  }
  if (layer.draw_top_down) {
    std::sort(shown.begin(), shown.end(), [](const MapObject* a, const MapObject* b) {
      return std::pair(a->position.y, a) < std::pair(b->position.y, b);
    });
  }
  for (const MapObject* object : shown) {
    if (textures_[object->sprite->image]) {
      draw_sprite(view, *object->sprite, tint_of(layer).faded(object->opacity));
    } else {
      view.fill(object->sprite->corners,
                plain_color(object->tile).faded(layer.opacity * object->opacity));
    }
  }
}

void TileMap::draw_image(const View& view, const MapLayer& layer) const {
  if (!layer.image || !textures_[*layer.image]) return;
  const Vec2 pixels = textures_[*layer.image]->size();
  const Vec2 size = per_axis(pixels, map_.pixels_per_unit);
  const Box2 seen = view.visible();
  Vec2 first = layer.offset;
  int copies[] = {1, 1};
  for (int axis = 0; axis < 2; ++axis) {
    if (!(axis == 0 ? layer.repeat_x : layer.repeat_y)) continue;
    if (size[axis] * view.zoom < min_repeat) continue;
    first[axis] += std::floor((seen.min[axis] - first[axis]) / size[axis]) * size[axis];
    copies[axis] = static_cast<int>(std::ceil((seen.max[axis] - first[axis]) / size[axis]));
  }
  for (int row = 0; row < copies[1]; ++row) {
    for (int column = 0; column < copies[0]; ++column) {
      const Vec2 corner = first + Vec2{column * size.x, row * size.y};
      draw_sprite(view, {*layer.image, {{}, pixels}, quad_of({corner, corner + size})},
                  tint_of(layer));
    }
  }
}

void TileMap::draw_sprite(const View& view, const Sprite& sprite, Color tint) const {
  const std::optional<Quad> quad = view.on_screen(sprite.corners);
  if (!quad) return;
  const Texture& texture = *textures_[sprite.image];
  const int level = texture.level_for(view.zoom / map_.pixels_per_unit.x);
  // Sampling stays inside the tile, or its neighbours in the sheet would show as seams.
  const double margin = smooth_ ? 0.5 * (1 << level) : 0.02;
  const Vec2 inset = {margin, margin};
  view.batch.draw({&texture, {sprite.source.min + inset, sprite.source.max - inset}, level}, *quad,
                  tint);
}

}  // namespace surefoot::kit
