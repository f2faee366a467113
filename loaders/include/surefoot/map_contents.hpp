/// What a 2D map holds besides its collision: properties, tile images, objects and layers.
/// Positions and sizes are in the level's units, Y down, unless they are said to be in pixels.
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
  /// The value as text. A relative path is prefixed with the folder of the file that holds it.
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

/// An image that the map refers to. The loader does not open it.
struct MapImage {
  /// Empty if the image is embedded.
  std::filesystem::path file = {};
  /// An embedded image's bytes.
  std::string data = {};
  /// In pixels; zero if the map does not say.
  Vec2 size = {};
  /// The colour to leave out, as 0xAARRGGBB.
  std::optional<std::uint32_t> transparent = {};
};

/// Part of an image, and where to draw it with every flip, rotation and offset applied.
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

/// Anything in an object layer: a spawn point, a trigger, a wall. Fields that it does not set are
/// inherited from its template, and its class and properties also from its tile.
struct MapObject : MapItem {
  std::uint32_t id = 0;
  ObjectKind kind = ObjectKind::rectangle;
  /// The pivot: a rectangle's top left, or a tile object's anchor.
  Vec2 position = {};
  /// The centre of the object's bounding box.
  Vec2 center = {};
  /// Before rotation and projection.
  Vec2 size = {};
  /// In degrees, clockwise.
  double rotation = 0;
  /// A polygon's or polyline's points, or else the corners of the object's box, in level
  /// coordinates.
  std::vector<Vec2> outline = {};
  /// The area that the object covers, in level coordinates. Add it to a world as a trigger, say.
  Shape2 shape = {};
  TileId tile = 0;
  /// A tile object's image.
  std::optional<Sprite> sprite = {};
  std::optional<MapText> text = {};
  bool visible = true;
  double opacity = 1;
  /// Whether it is part of `Level2::rest`.
  bool solid = false;
};

/// One frame of an animated tile.
struct TileFrame {
  TileId tile = 0;
  double seconds = 0;
};

/// A tileset's data for one of its tiles.
struct TileInfo : MapItem {
  /// The image of a tile that has its own, and the part of it, in pixels.
  std::optional<std::uint32_t> image = {};
  Box2 source = {};
  std::vector<TileFrame> frames = {};
  /// What was drawn in the collision editor, in pixels from the top left of the tile's image.
  std::vector<MapObject> objects = {};
};

/// A set of tiles. Its fields are in pixels, and `Level2::sprite` applies them for you.
struct Tileset : MapItem {
  TileId first_tile = 1;
  Vec2 tile_size = {};
  /// The sheet that the tiles are cut from, unless each has its own image.
  std::optional<std::uint32_t> image = {};
  std::uint32_t columns = 0;
  double margin = 0, spacing = 0;
  /// Added to wherever a tile is drawn.
  Vec2 offset = {};
  /// A tile object's pivot, as fractions of its size: {0, 1} is its bottom left.
  Vec2 anchor = {0, 1};
  /// Whether tiles are drawn at the size of the map's cells, and whether they keep their aspect
  /// ratio.
  bool fit_cell = false, keep_aspect = false;
  /// The tiles that have their own image, shapes, frames or properties, by `TileId` minus
  /// `first_tile`.
  std::map<std::uint32_t, TileInfo> tiles = {};
};

/// What a number in an LDtk IntGrid layer stands for.
struct IntGridValue {
  std::uint32_t value = 0;
  /// Either may be empty.
  std::string name = {}, group = {};
  /// As 0xAARRGGBB.
  std::uint32_t color = 0xff808080;
};

/// A tile of an LDtk layer. Several may share a cell, or lie between cells.
struct PlacedTile {
  /// For `Level2::tile_info`; 0 if it belongs to no tileset.
  TileId tile = 0;
  Box2 box = {};
  /// Empty if its tileset has no image file.
  std::optional<Sprite> sprite = {};
  double opacity = 1;
};

/// What a layer holds.
enum class LayerKind : std::uint8_t { tiles, objects, image, group, int_grid };

/// A layer. Its visibility, opacity, tint, offset and parallax include those of its parent groups.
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
  /// For a plain grid they are its characters' codes or its numbers. Where a CSV has a tile's
  /// name, `Level2::tile_info` gives that name. For an IntGrid they are its values.
  Cell first = {};
  std::uint32_t columns = 0, rows = 0;
  std::vector<TileId> tiles = {};

  std::vector<MapObject> objects = {};
  /// Whether the objects are to be drawn in order of `position.y` rather than as listed.
  bool draw_top_down = true;

  /// An image layer's image, whose top left is at `offset`, as an index into `Level2::images`.
  std::optional<std::uint32_t> image = {};
  bool repeat_x = false, repeat_y = false;

  /// In an LDtk layer, the size of its own cells, which start at `offset`.
  Vec2 cell_size = {};
  /// An IntGrid's values, in rising order.
  std::vector<IntGridValue> values = {};
  /// All that an LDtk layer draws, apart from entities, in the order of drawing.
  std::vector<PlacedTile> placed_tiles = {};
  /// How much LDtk shrinks a layer with parallax. It is not applied.
  double parallax_scale = 1;

  /// What a cell holds; 0 outside the layer.
  [[nodiscard]] TileId tile(Cell cell) const;
  /// What an IntGrid holds at a point, or null.
  [[nodiscard]] const IntGridValue* value_at(Vec2 point) const;
};

/// A level of an LDtk project. Its properties are its fields.
struct MapLevel : MapItem {
  std::string iid = {};
  /// Empty unless the project has several worlds.
  std::string world = {};
  std::int32_t depth = 0;
  /// Its top left in its world.
  Vec2 world_position = {};
  /// Where it is in the map: at `world_position`, or at the origin if it was loaded alone.
  Box2 bounds = {};
  /// The group of its layers, as an index into `Level2::layers`. Empty if it was not loaded.
  std::optional<std::uint32_t> group = {};
  /// Why it was not loaded, or empty.
  std::string left_out = {};
  /// IntGrid cells that are not 0, and entities. A level that `MapOptions::level` rules out is not
  /// read, so it has no fields and these are 0.
  std::uint64_t nonempty_cells = 0, entities = 0;
};

}  // namespace surefoot
