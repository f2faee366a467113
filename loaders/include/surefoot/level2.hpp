/// Reads 2D maps: Tiled's, LDtk's, and plain grids of characters or numbers.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <surefoot/load_error.hpp>
#include <surefoot/map_contents.hpp>
#include <surefoot/world2.hpp>

namespace surefoot {

/// The unit of length: a tile's width along X and its height along Y, or a pixel.
enum class MapUnits : std::uint8_t { tiles, pixels };

/// How to read a map. For a Tiled map, each name in the lists matches a layer, an object, a class
/// or a property that is true (or "property=value"). Matching ignores letter case, and `*` is a
/// wildcard. A name without `*` must be in the map, which catches typos. For a plain grid, each
/// name is a character, a tile number or a tile's name.
struct MapOptions {
  MapUnits units = MapUnits::tiles;
  /// What is solid, besides tiles with collision shapes. Empty means "collision", "walls", "solid",
  /// "collides" and the like.
  std::vector<std::string> solid = {};
  /// What is solid only from above. Empty means "one_way" and the like.
  std::vector<std::string> one_way = {};
  /// What blocks nothing, even if it has collision shapes. Empty means "passable", "sensor" and
  /// "trigger".
  std::vector<std::string> passable = {};
  /// A plain grid's tile size in pixels, which its file does not give.
  Vec2 grid_tile_size = {1, 1};
  /// The level or the world of an LDtk project to load. Empty means its whole first world.
  std::string level = {};
};

/// The kind of file that a map came from.
enum class MapFormat : std::uint8_t { grid, tiled, ldtk };

/// How cells are laid out.
enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };

/// As Tiled spells it.
const char* orientation_name(Orientation orientation);

/// The bodies that a map became in a world. `rest` is null if the map has none.
struct MapBodies {
  BodyId grid = {};
  BodyId rest = {};
};

/// What a rule makes of the tiles and objects that it applies to.
enum class MapEffect : std::uint8_t { blocks, one_way, left_out };

/// Why some of a layer's tiles or objects block, or do not.
struct MapRule {
  MapEffect effect = MapEffect::blocks;
  /// In words, such as `layer name "collision"`.
  std::string reason = {};
  /// An index into `Level2::layers`.
  std::uint32_t layer = 0;
  /// How many of them the rule decided.
  std::uint64_t tiles = 0, objects = 0;
};

/// A map, placed as Tiled draws it, with Y down. Lengths are in the units asked for.
struct Level2 : MapItem {
  MapFormat format = MapFormat::grid;
  Orientation orientation = Orientation::orthogonal;
  /// In cells, as the file says. An infinite map's tiles may lie anywhere: see `bounds`.
  std::uint32_t width = 0, height = 0;
  bool infinite = false;
  /// A cell's size in pixels.
  Vec2 tile_size = {1, 1};
  /// Multiply a position by this, axis by axis, to get pixels.
  Vec2 pixels_per_unit = {1, 1};
  /// The bounding box of the map's cells, or on an infinite map of the cells that hold tiles.
  Box2 bounds = {};

  /// The solid tiles, as a tile grid that covers `bounds`. Its cells are the map's own if the map
  /// is orthogonal, or finer if an LDtk layer's are; `tile_grid_of` reads it back.
  Shape2 grid = {};
  /// Whatever else is solid, such as objects, as one shape.
  std::optional<Shape2> rest = {};
  /// How many tiles block, one-way platforms and slopes included, and how many objects.
  std::uint64_t solid_cells = 0, solid_objects = 0;
  /// Likely mistakes, such as a map with nothing solid. Each starts with the file's name.
  std::vector<std::string> warnings = {};

  /// In the order of drawing, each group before its members. A plain grid has one.
  std::vector<MapLayer> layers = {};
  std::vector<Tileset> tilesets = {};
  std::vector<MapImage> images = {};
  /// As 0xAARRGGBB.
  std::uint32_t background = 0;
  Vec2 parallax_origin = {};
  /// The order in which to draw the cells of an orthogonal map.
  bool draw_leftward = false, draw_upward = false;
  /// For staggered and hexagonal maps: whether columns are shifted rather than rows, and whether
  /// the even ones are.
  bool stagger_columns = false, stagger_even = false;
  /// In pixels: a hexagon's side along that axis, and an oblique map's shift per row and column.
  double hex_side = 0;
  Vec2 skew = {};
  /// What blocks and what was left out, layer by layer. Each tile and object is counted once.
  std::vector<MapRule> rules = {};
  /// Every level of an LDtk project, loaded or not.
  std::vector<MapLevel> levels = {};

  /// Adds all that is solid to a world.
  Result<MapBodies> add_to(World2& world, const BodyDef2& body = {}) const;

  /// The first layer of this name, in any letter case, or null.
  [[nodiscard]] const MapLayer* layer(std::string_view wanted) const;
  /// The objects that have this name or class, in any letter case.
  [[nodiscard]] std::vector<const MapObject*> objects(std::string_view name_or_class) const;
  /// The object that a property refers to, or null.
  [[nodiscard]] const MapObject* object(std::uint32_t id) const;
  /// A tile's tileset, and its entry in that tileset. Either may be null.
  [[nodiscard]] const Tileset* tileset_of(TileId tile) const;
  [[nodiscard]] const TileInfo* tile_info(TileId tile) const;

  /// Whether any IntGrid holds a value of this name or group at a point, in any letter case.
  [[nodiscard]] bool has_value_at(Vec2 point, std::string_view name_or_group) const;

  /// The centre of a cell, and the cell that holds a point.
  [[nodiscard]] Vec2 cell_center(Cell cell) const;
  [[nodiscard]] Cell cell_at(Vec2 point) const;
  /// What to draw for a cell of a layer, `seconds` into its animation, if it has an image.
  [[nodiscard]] std::optional<Sprite> sprite(const MapLayer& layer, Cell cell,
                                             double seconds = 0) const;
};

/// Reads a map, with the tilesets and templates that it refers to. Images need not be there.
Loaded<Level2> load_map(const std::filesystem::path& file, const MapOptions& options = {});

/// Whether a file is for `load_map` rather than `load_level`, judged by its start and its name.
bool is_map_file(const std::filesystem::path& file);

}  // namespace surefoot
