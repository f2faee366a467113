// Looks things up in a map that has been read.
#include <surefoot/level2.hpp>

#include <algorithm>

#include "input/io.hpp"

namespace surefoot {
namespace {

bool same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() && loaders::fold_case(a) == loaders::fold_case(b);
}

// An exact match wins over a case-insensitive one.
template <class Item>
const Item* named(const std::vector<Item>& items, std::string_view name) {
  const Item* alike = nullptr;
  for (const Item& item : items) {
    if (item.name == name) return &item;
    if (alike == nullptr && same_name(item.name, name)) alike = &item;
  }
  return alike;
}

}  // namespace

const char* orientation_name(Orientation orientation) {
  constexpr const char* names[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
  return names[static_cast<int>(orientation)];
}

const Property* MapItem::property(std::string_view wanted) const {
  return named(properties, wanted);
}

TileId MapLayer::tile(Cell cell) const {
  const std::int64_t column = std::int64_t{cell.column} - first.column;
  const std::int64_t row = std::int64_t{cell.row} - first.row;
  if (column < 0 || column >= columns || row < 0 || row >= rows) return 0;
  return tiles[static_cast<std::size_t>(row * columns + column)];
}

const IntGridValue* MapLayer::value_at(Vec2 point) const {
  if (kind != LayerKind::int_grid) return nullptr;
  const double x = (point.x - offset.x) / cell_size.x, y = (point.y - offset.y) / cell_size.y;
  if (!(x >= 0 && y >= 0 && x < columns && y < rows)) return nullptr;
  const TileId held = tile({static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)});
  const auto found =
      std::lower_bound(values.begin(), values.end(), held,
                       [](const IntGridValue& entry, TileId value) { return entry.value < value; });
  return held != 0 && found != values.end() && found->value == held ? &*found : nullptr;
}

bool Level2::has_value_at(Vec2 point, std::string_view name_or_group) const {
  return std::any_of(layers.begin(), layers.end(), [&](const MapLayer& each) {
    const IntGridValue* value = each.value_at(point);
    return value != nullptr &&
           (same_name(value->name, name_or_group) || same_name(value->group, name_or_group));
  });
}

Result<MapBodies> Level2::add_to(World2& world, const BodyDef2& body) const {
  const Result<BodyId> grid_body = world.add(grid, body);
  if (!grid_body) return grid_body.error();
  if (!rest) return MapBodies{.grid = *grid_body};
  const Result<BodyId> rest_body = world.add(*rest, body);
  if (rest_body) return MapBodies{*grid_body, *rest_body};
  world.remove(*grid_body);
  return rest_body.error();
}

const MapLayer* Level2::layer(std::string_view wanted) const { return named(layers, wanted); }

std::vector<const MapObject*> Level2::objects(std::string_view name_or_class) const {
  std::vector<const MapObject*> found;
  for (const MapLayer& each : layers) {
    for (const MapObject& item : each.objects) {
      if (same_name(item.name, name_or_class) || same_name(item.class_name, name_or_class)) {
        found.push_back(&item);
      }
    }
  }
  return found;
}

const MapObject* Level2::object(std::uint32_t id) const {
  for (const MapLayer& each : layers) {
    for (const MapObject& item : each.objects) {
      if (item.id == id && id != 0) return &item;
    }
  }
  return nullptr;
}

const Tileset* Level2::tileset_of(TileId tile) const {
  const auto after =
      std::upper_bound(tilesets.begin(), tilesets.end(), tile & tile_id_mask,
                       [](TileId id, const Tileset& set) { return id < set.first_tile; });
  return after == tilesets.begin() ? nullptr : &*(after - 1);
}

const TileInfo* Level2::tile_info(TileId tile) const {
  const Tileset* set = tileset_of(tile);
  if (set == nullptr) return nullptr;
  const auto found = set->tiles.find((tile & tile_id_mask) - set->first_tile);
  return found == set->tiles.end() ? nullptr : &found->second;
}

}  // namespace surefoot
