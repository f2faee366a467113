#include "ldtk/layers.hpp"

#include <algorithm>

#include "ldtk/fields.hpp"
#include "map/cells.hpp"

namespace surefoot::loaders::ldtk {
namespace {

// LDtk's flip bits, and the same flips in a `TileId`.
constexpr std::uint32_t flipped_x = 1, flipped_y = 2;
constexpr TileId tile_flipped_x = 1U << 31, tile_flipped_y = 1U << 30;

template <class Definition>
const Definition& definition_in(const std::map<std::uint32_t, Definition>& table,
                                const std::optional<JsonValue>& uid) {
  static const Definition none = {};
  const auto found = uid ? table.find(uid_of(*uid)) : table.end();
  return found != table.end() ? found->second : none;
}

// Counts without building anything, so that levels which are left out cost little.
void count_contents(const JsonValue& layer, MapLevel& level) {
  level.entities += layer.list_in("entityInstances").size();
  const std::vector<JsonValue> cells = layer.list_in("intGridCsv");
  for (const JsonValue& cell : cells) level.nonempty_cells += uid_of(cell) != 0 ? 1 : 0;
  if (cells.empty()) level.nonempty_cells += layer.list_in("intGrid").size();
}

// LDtk's flips, as the bits of a `TileId`.
TileId flip_bits(std::uint32_t flips) {
  return ((flips & flipped_x) != 0 ? tile_flipped_x : 0) |
         ((flips & flipped_y) != 0 ? tile_flipped_y : 0);
}

}  // namespace

Vec2 LayerReader::in_units(Vec2 pixels) const { return divide(pixels, map_.pixels_per_unit); }

const Tileset* LayerReader::tileset_with(const std::optional<JsonValue>& uid) const {
  const auto found = uid ? definitions_.tilesets.find(uid_of(*uid)) : definitions_.tilesets.end();
  return found != definitions_.tilesets.end() ? &map_.tilesets[found->second] : nullptr;
}

void LayerReader::read_level(const JsonValue& json, MapLevel& level) {
  level.properties =
      read_fields(json, {project_, level.bounds.min, in_units(map_.tile_size), bytes_});
  const std::vector<JsonValue> layers = json.at("layerInstances").list();
  for (const JsonValue& layer : layers) count_contents(layer, level);
  if (!level.left_out.empty()) return;

  spend(layers_, layers.size() + 1, json);
  const auto group = static_cast<std::uint32_t>(map_.layers.size());
  level.group = group;
  MapLayer& holder = map_.layers.emplace_back();
  holder.name = level.name;
  holder.kind = LayerKind::group;
  holder.offset = level.bounds.min;
  if (const auto color = json.find("__bgColor"); color && map_.background == 0) {
    map_.background = color_of(*color);
  }
  add_background(json, group);
  // The file lists the topmost layer first.
  for (std::size_t i = layers.size(); i-- > 0;) {
    map_.layers.push_back(read_layer(layers[i], level.bounds.min));
    map_.layers.back().parent = group;
  }
}

void LayerReader::add_background(const JsonValue& json, std::uint32_t group) {
  const std::optional<JsonValue> path = json.find("bgRelPath"), place = json.find("__bgPos");
  if (!path || !place) return;
  MapLayer layer;
  layer.kind = LayerKind::image;
  layer.parent = group;
  layer.offset = map_.layers[group].offset;
  const Box2 source = rectangle_of(place->at("cropRect"));
  const Vec2 corner = layer.offset + in_units(pair_of(place->at("topLeftPx")));
  const Vec2 size = in_units(multiply(source.max - source.min, pair_of(place->at("scale"))));
  const Box2 box = {corner, corner + size};
  const Sprite sprite = {add_image(*path, {}, project_, map_), source, corners_of(box)};
  layer.placed_tiles.push_back({.box = box, .sprite = sprite});
  map_.layers.push_back(std::move(layer));
}

MapLayer LayerReader::read_layer(const JsonValue& json, Vec2 origin) {
  constexpr LayerKind kinds[] = {LayerKind::int_grid, LayerKind::objects, LayerKind::tiles,
                                 LayerKind::tiles};
  const std::optional<JsonValue> uid = json.find("layerDefUid");
  const LayerDefinition& definition = definition_in(definitions_.layers, uid);
  MapLayer layer;
  layer.name = name_in(json, "__identifier");
  layer.kind = kinds[json.at("__type").choice({"IntGrid", "Entities", "Tiles", "AutoLayer"})];
  layer.class_name = json.at("__type").text();
  layer.id = uid ? uid_of(*uid) : 0;
  if (const auto visible = json.find("visible")) layer.visible = visible->boolean();
  layer.opacity = number_in(json, "__opacity", 1);
  layer.offset = origin + in_units(pair_in(json, "__pxTotalOffsetX", "__pxTotalOffsetY",
                                           pair_in(json, "pxOffsetX", "pxOffsetY")));
  layer.parallax = definition.parallax;
  layer.parallax_scale = definition.parallax_scale;
  layer.cell_size = in_units(Vec2{1, 1} * json.at("__gridSize").whole(1, max_tile_pixels));
  layer.draw_top_down = false;

  if (layer.kind == LayerKind::int_grid) {
    for (const IntGridValue& value : definition.values) {
      spend(bytes_, sizeof value + value.name.size() + value.group.size(), json);
    }
    spend(values_, definition.values.size(), json);
    layer.values = definition.values;
    read_cells(json, layer);
  }
  if (layer.kind != LayerKind::objects) {
    read_tiles(json, layer);
    return layer;
  }
  const std::vector<JsonValue> entities = json.list_in("entityInstances");
  spend(entities_, entities.size(), json);
  for (const JsonValue& entity : entities) layer.objects.push_back(read_entity(entity, layer));
  return layer;
}

void LayerReader::read_cells(const JsonValue& json, MapLayer& layer) {
  layer.columns = json.at("__cWid").whole(1, max_pixels);
  layer.rows = json.at("__cHei").whole(1, max_pixels);
  at_place_of(json, [&] { check_grid_size(layer.columns, layer.rows); });
  const std::uint32_t count = layer.columns * layer.rows;
  spend(cells_, count, json);

  const std::vector<JsonValue> cells = json.list_in("intGridCsv");
  if (!cells.empty() || !json.find("intGrid")) {
    if (cells.size() != count) {
      json.at("intGridCsv")
          .expected(fmt::format("{} values for {} by {} cells", count, layer.columns, layer.rows));
    }
    layer.tiles.reserve(count);
    for (const JsonValue& cell : cells) layer.tiles.push_back(cell.whole(0, tile_id_mask));
  } else {
    // Before version 0.8, a file listed only the cells that hold a value, and counted values from
    // 0.
    layer.tiles.resize(count);
    for (const JsonValue& cell : json.list_in("intGrid")) {
      layer.tiles[cell.at("coordId").whole(0, count - 1)] =
          cell.at("v").whole(0, tile_id_mask - 1) + 1;
    }
  }

  // A value that the project does not define gets an entry with no name.
  std::map<std::uint32_t, IntGridValue> values;
  for (IntGridValue& value : layer.values) values[value.value] = std::move(value);
  for (const TileId value : layer.tiles) {
    if (value == 0 || values.contains(value)) continue;
    spend(values_, 1, json);
    values[value] = {.value = value};
  }
  layer.values.clear();
  for (auto& [number, value] : values) layer.values.push_back(std::move(value));
}

void LayerReader::read_tiles(const JsonValue& json, MapLayer& layer) {
  std::optional<JsonValue> uid = json.find("overrideTilesetUid");
  if (!uid) uid = json.find("__tilesetDefUid");
  const Tileset* set = tileset_with(uid);
  const Vec2 pixels =
      set != nullptr ? set->tile_size : multiply(layer.cell_size, map_.pixels_per_unit);
  for (const char* key : {"autoLayerTiles", "gridTiles"}) {
    const std::vector<JsonValue> tiles = json.list_in(key);
    spend(tiles_, tiles.size(), json);
    for (const JsonValue& tile : tiles) {
      PlacedTile& placed = layer.placed_tiles.emplace_back();
      const std::optional<JsonValue> bits = tile.find("f"), index = tile.find("t");
      const std::uint32_t flips = bits ? bits->whole(0, flipped_x | flipped_y) : 0;
      const Vec2 corner = layer.offset + in_units(pair_of(tile.at("px")));
      const Vec2 source = pair_of(tile.at("src"));
      Box2 box = placed.box = {corner, corner + in_units(pixels)};
      if ((flips & flipped_x) != 0) std::swap(box.min.x, box.max.x);
      if ((flips & flipped_y) != 0) std::swap(box.min.y, box.max.y);
      placed.opacity = number_in(tile, "a", 1);
      if (set == nullptr) continue;
      if (set->image) placed.sprite = {*set->image, {source, source + pixels}, corners_of(box)};
      // A tile that is past its tileset's end must not take the id of the next tileset's.
      const TileId id = index ? set->first_tile + index->whole(0, tile_id_mask) : 0;
      if (id > tile_id_mask || map_.tileset_of(id) != set) continue;
      placed.tile = id | flip_bits(flips);
    }
  }
}

MapObject LayerReader::read_entity(const JsonValue& json, const MapLayer& layer) {
  const EntityDefinition& definition = definition_in(definitions_.entities, json.find("defUid"));
  MapObject entity;
  entity.id = ++last_entity_id_;
  entity.name = name_in(json, "iid");
  entity.class_name = name_in(json, "__identifier");
  if (!entity.name.empty()) entity_ids_.try_emplace(entity.name, entity.id);
  entity.properties = read_fields(json, {project_, layer.offset, layer.cell_size, bytes_});
  for (const JsonValue& tag : json.list_in("__tags")) {
    spend(bytes_, sizeof(Property), tag);
    entity.properties.push_back(tag_property(tag.text()));
  }

  const std::optional<JsonValue> own_pivot = json.find("__pivot");
  const Vec2 pivot = own_pivot ? pair_of(*own_pivot) : definition.pivot;
  const Vec2 pixels = {number_in(json, "width", definition.size.x, 0),
                       number_in(json, "height", definition.size.y, 0)};
  entity.position = layer.offset + in_units(pair_of(json.at("px")));
  entity.size = in_units(pixels);
  const Vec2 corner = entity.position - multiply(pivot, entity.size);
  const Box2 box = {corner, corner + entity.size};
  const std::array<Vec2, 4> corners = corners_of(box);
  entity.outline.assign(corners.begin(), corners.end());
  entity.center = center_of(box);
  entity.shape =
      at_place_of(json, [&] { return shape_builder_.area({entity.kind, entity.outline, pixels}); });
  if (const auto tile = json.find("__tile")) {
    entity.sprite = entity_sprite(*tile, box, pivot, definition.tile_render_mode);
  }
  return entity;
}

// The modes that crop or repeat the tile need more than one sprite, and stretch it instead.
std::optional<Sprite> LayerReader::entity_sprite(const JsonValue& tile, const Box2& box, Vec2 pivot,
                                                 std::string_view mode) const {
  const Tileset* set = tileset_with(tile.find("tilesetUid"));
  if (set == nullptr || !set->image) return {};
  const std::optional<JsonValue> old_source = tile.find("srcRect");
  const Vec2 first = pair_in(tile, "x", "y");
  const Box2 source =
      old_source ? rectangle_of(*old_source) : Box2{first, first + pair_in(tile, "w", "h")};
  const Vec2 pixels = source.max - source.min, room = box.max - box.min;
  if (pixels.x < 1 || pixels.y < 1) return {};
  Vec2 size = room;
  if (mode == "FullSizeUncropped") size = in_units(pixels);
  if (mode == "FitInside") size = pixels * std::min(room.x / pixels.x, room.y / pixels.y);
  const Vec2 corner = box.min + multiply(pivot, room - size);
  return Sprite{*set->image, source, corners_of({corner, corner + size})};
}

void LayerReader::resolve_entity_references() {
  for (MapLevel& level : map_.levels) resolve_references(level.properties, entity_ids_);
  for (MapLayer& layer : map_.layers) {
    for (MapObject& entity : layer.objects) resolve_references(entity.properties, entity_ids_);
  }
}

}  // namespace surefoot::loaders::ldtk
