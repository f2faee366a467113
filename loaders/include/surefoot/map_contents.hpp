/// What a 2D map holds besides its collision: properties, tile images, objects and layers.
/// Places and sizes are in the level's units, Y down, unless they are said to be in pixels.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <surefoot/shape.hpp>
#include <surefoot/tile_grid.hpp>

namespace surefoot {

/// What a custom property holds. An enum is a `string` or an `integer`; a class is `members`.
enum class PropertyType : std::uint8_t {
  string,
  integer,
  real,
  boolean,
  color,
  file,
  object,
  members,
  list
};

/// A custom property.
struct Property {
  std::string name = {};
  PropertyType type = PropertyType::string;
  /// The name of its enum or class, if it has one.
  std::string custom_type = {};
  /// The value as text. A file's path has the folder of the file that names it put in front.
  std::string text = {};
  /// A number's value, 1 for true, an object's id, or a colour as 0xAARRGGBB.
  double number = 0;
  /// The members of a class, or the items of a list.
  std::vector<Property> children = {};
};

/// The name, class and custom properties that most things in a map have.
struct MapItem {
  std::string name = {};
  std::string class_name = {};
  std::vector<Property> properties = {};

  /// The property of this name, in any letter case, or null.
  [[nodiscard]] const Property* property(std::string_view wanted) const;
};

/// A picture that the map refers to. The loader does not open it.
struct MapImage {
  /// Empty if the picture is embedded.
  std::filesystem::path file = {};
  /// An embedded picture's bytes.
  std::string data = {};
  /// In pixels; zero if the map does not say.
  Vec2 size = {};
  /// The colour to leave out, as 0xAARRGGBB.
  std::optional<std::uint32_t> transparent = {};
};

/// Part of an image, and where to draw it with every flip, turn and offset applied.
struct Sprite {
  /// An index into `Level2::images`.
  std::uint32_t image = 0;
  /// In the image's pixels.
  Box2 source = {};
  /// Where the source's top left, top right, bottom right and bottom left corners go.
  std::array<Vec2, 4> corners = {};
};

/// A tile as Tiled numbers it within a map, 0 for none, with its flips in the top four bits.
using TileId = std::uint32_t;

/// Clears a `TileId`'s flips.
inline constexpr TileId tile_id_mask = 0x0fffffff;

/// What an object is drawn as.
enum class ObjectKind : std::uint8_t {
  rectangle,
  ellipse,
  capsule,
  point,
  polygon,
  polyline,
  text,
  tile
};

/// The words of a text object, and their look.
struct MapText {
  std::string words = {};
  std::string font = "sans-serif";
  /// In pixels.
  double size = 16;
  /// As 0xAARRGGBB.
  std::uint32_t color = 0xff000000;
  /// "left", "center", "right" or "justify"; and "top", "center" or "bottom".
  std::string align = "left", vertical_align = "top";
  bool wrap = false, bold = false, italic = false, underline = false, strikeout = false;
  bool kerning = true;
};

/// A spawn point, a trigger, a wall: anything in an object layer. It has its template's fields,
/// and its tile's class and properties, where it sets none itself.
struct MapObject : MapItem {
  std::uint32_t id = 0;
  ObjectKind kind = ObjectKind::rectangle;
  /// The point that it turns about: a rectangle's top left, or where a tile hangs from.
  Vec2 position = {};
  /// The middle of the box round it.
  Vec2 center = {};
  /// Before it is turned or projected.
  Vec2 size = {};
  /// In degrees, clockwise.
  double rotation = 0;
  /// A polygon's or polyline's points, or the corners of the box that the others fill, in place.
  std::vector<Vec2> outline = {};
  /// What it covers, in place: add it to a world as a trigger, say.
  Shape2 shape = {};
  TileId tile = 0;
  /// A tile object's picture.
  std::optional<Sprite> sprite = {};
  std::optional<MapText> text = {};
  bool visible = true;
  double opacity = 1;
  /// Whether it is part of `Level2::rest`.
  bool solid = false;
};

/// One picture of an animated tile.
struct TileFrame {
  TileId tile = 0;
  double seconds = 0;
};

/// What a tileset says of one of its tiles.
struct TileInfo : MapItem {
  /// The image of a tile that has its own, and the part of it, in pixels.
  std::optional<std::uint32_t> image = {};
  Box2 source = {};
  std::vector<TileFrame> frames = {};
  /// What was drawn in the collision editor, in pixels from the top left of the tile's picture.
  std::vector<MapObject> objects = {};
};

/// A set of tiles. `Level2::sprite` does the sums with these fields, which are in pixels.
struct Tileset : MapItem {
  TileId first_tile = 1;
  Vec2 tile_size = {};
  /// The sheet that the tiles are cut from, unless each has its own image.
  std::optional<std::uint32_t> image = {};
  std::uint32_t columns = 0;
  double margin = 0, spacing = 0;
  /// Added to wherever a tile is drawn.
  Vec2 offset = {};
  /// Where a tile object hangs from, as shares of its size: {0, 1} is its bottom left.
  Vec2 anchor = {0, 1};
  /// Whether tiles are drawn at the size of the map's cells, and whether they keep their shape.
  bool fit_cell = false, keep_aspect = false;
  /// Those with more to them than a place in the sheet, by `TileId` less `first_tile`.
  std::map<std::uint32_t, TileInfo> tiles = {};
};

/// What a layer holds.
enum class LayerKind : std::uint8_t { tiles, objects, image, group };

/// A layer. Its groups' visibility, opacity, tint, offset and parallax are worked into its own.
struct MapLayer : MapItem {
  LayerKind kind = LayerKind::tiles;
  std::uint32_t id = 0;
  /// The group that it is in, as an index into `Level2::layers`.
  std::optional<std::uint32_t> parent = {};
  bool visible = true;
  double opacity = 1;
  /// As 0xAARRGGBB.
  std::uint32_t tint = 0xffffffff;
  /// Such as "normal" or "multiply".
  std::string blend_mode = "normal";
  /// Sprites and objects have it added already.
  Vec2 offset = {};
  Vec2 parallax = {1, 1};

  /// A tile layer's cells, row after row from `first`, which may be negative on an infinite map.
  /// For a plain grid they are its characters' codes or its numbers.
  Cell first = {};
  std::uint32_t columns = 0, rows = 0;
  std::vector<TileId> tiles = {};

  std::vector<MapObject> objects = {};
  /// Whether the objects are to be drawn in order of `position.y` rather than as listed.
  bool draw_top_down = true;

  /// An image layer's picture, whose top left is at `offset`, as an index into `Level2::images`.
  std::optional<std::uint32_t> image = {};
  bool repeat_x = false, repeat_y = false;

  /// What a cell holds; 0 outside the layer.
  [[nodiscard]] TileId tile(Cell cell) const;
};

}  // namespace surefoot
