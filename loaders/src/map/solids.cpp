#include "map/solids.hpp"

#include <deque>

#include "map/cells.hpp"
#include "map/collision_rules.hpp"
#include "map/sprites.hpp"
#include "map/tile_grid_builder.hpp"

namespace surefoot::loaders {
namespace {

std::string layer_list(const Level2& level) {
  constexpr std::size_t most = 50;
  std::string list;
  for (std::size_t i = 0; i < std::min(level.layers.size(), most); ++i) {
    list += (i == 0 ? "the layers are " : ", ") + in_quotes(level.layers[i].name);
  }
  if (level.layers.size() > most) list += fmt::format(" and {} more", level.layers.size() - most);
  return list.empty() ? "there are no layers" : list;
}

class Solids {
 public:
  Solids(Level2& level, const MapOptions& options, ShapeBuilder& shape_builder)
      : level_(level),
        shape_builder_(shape_builder),
        rules_(options),
        grid_builder_(level, shape_builder, rest_) {
    // Classify every tile, so that an option's name counts as matched even if no layer uses the
    // tile.
    for (const Tileset& set : level.tilesets) {
      const CollisionType type = tileset_types_[&set] = rules_.of(set, false);
      for (const auto& [id, info] : set.tiles) {
        tile_types_[&info] = std::max(type, rules_.of(info));
        for (const MapObject& part : info.objects) part_types_[&part] = rules_.of(part);
      }
    }
  }

  void build() {
    std::vector<CollisionType> layer_types;
    for (MapLayer& layer : level_.layers) {
      const CollisionType inherited =
          layer.parent ? layer_types[*layer.parent] : CollisionType::none;
      const CollisionType type = layer_types.emplace_back(std::max(inherited, rules_.of(layer)));
      with_context("layer " + in_quotes(layer.name), [&] {
        if (type != CollisionType::passable) add_tiles(layer, type);
        for (MapObject& object : layer.objects) add_object(object, type);
      });
    }
    if (const auto cause = rules_.unmatched()) fail("{}; {}", *cause, layer_list(level_));
    level_.grid = grid_builder_.finish();
    if (!rest_.empty()) level_.rest = shape_builder_.joined(rest_);
    if (level_.solid_cells + level_.solid_objects == 0) {
      level_.warnings.push_back(
          "nothing is solid; name the layers, classes or properties that are; " +
          layer_list(level_));
    }
  }

 private:
  CollisionType tileset_type(TileId tile) const {
    const Tileset* set = level_.tileset_of(tile);
    return set != nullptr ? tileset_types_.at(set) : CollisionType::none;
  }

  // The tile's collision shapes without passable ones and points, or nothing if none is left.
  std::optional<std::vector<ObjectGeometry>> tile_geometries(TileId tile, CollisionType type,
                                                             const Affine2& place) {
    const TileInfo* info = level_.tile_info(tile);
    if (info == nullptr) return {};
    std::vector<ObjectGeometry> geometries;
    for (const MapObject& part : info->objects) {
      shape_builder_.spend(part.outline.size());
      const CollisionType own = std::max(type, part_types_.at(&part));
      const Box2 box = bounding_box(part.outline);
      if (own == CollisionType::passable || box.min == box.max) continue;
      geometries.push_back({part.kind, part.outline, part.size, own == CollisionType::one_way});
      for (Vec2& point : geometries.back().outline) point = place(point);
    }
    if (geometries.empty()) return {};
    return geometries;
  }

  // Null if the tile blocks nothing.
  TileCollider* build_collider(TileId tile, CollisionType layer_type) {
    const TileInfo* info = level_.tile_info(tile);
    const CollisionType type =
        std::max(layer_type, info != nullptr ? tile_types_.at(info) : tileset_type(tile));
    if ((tile & tile_id_mask) == 0 || type == CollisionType::passable) return nullptr;
    if (info != nullptr) {
      auto own = tile_geometries(tile, type, tile_placement(level_, tile, tile_box(level_, tile)));
      if (own) return &colliders_.emplace_back(grid_builder_.make_collider(*std::move(own)));
    }
    if (type == CollisionType::none) return nullptr;
    TileCollider*& whole = type == CollisionType::one_way ? one_way_cell_ : solid_cell_;
    if (whole == nullptr) {
      const ObjectGeometry cell = {.outline = cell_outline(level_),
                                   .one_way = type == CollisionType::one_way};
      whole = &colliders_.emplace_back(grid_builder_.make_collider({cell}));
    }
    return whole;
  }

  // Only tiles that their tileset describes are cached, since a file can hold any number of others.
  TileCollider* collider_for(TileId tile, CollisionType type) {
    if (level_.tile_info(tile) == nullptr) return build_collider(tile, type);
    const auto [entry, fresh] = known_.try_emplace({tile, type});
    if (fresh) entry->second = build_collider(tile, type);
    return entry->second;
  }

  void add_tiles(const MapLayer& layer, CollisionType type) {
    const Vec2 offset = multiply(layer.offset, level_.pixels_per_unit);
    TileId last = 0;
    TileCollider* collider = nullptr;
    for (std::size_t i = 0; i < layer.tiles.size(); ++i) {
      if (layer.tiles[i] == 0) continue;
      if (layer.tiles[i] != last) collider = collider_for(last = layer.tiles[i], type);
      if (collider == nullptr) continue;
      const Cell cell = {layer.first.column + static_cast<std::int32_t>(i % layer.columns),
                         layer.first.row + static_cast<std::int32_t>(i / layer.columns)};
      grid_builder_.add(*collider, cell_corner(level_, cell) + offset);
      ++level_.solid_cells;
    }
  }

  std::vector<ObjectGeometry> geometries_of(const MapObject& object, CollisionType type) {
    if (type == CollisionType::passable) return {};
    if (object.kind == ObjectKind::tile) {
      const Vec2 size = tile_image_size(level_, object.tile);
      const std::vector<Vec2>& box = object.outline;
      const Affine2 place = {(box[1] - box[0]) / size.x, (box[3] - box[0]) / size.y, box[0]};
      if (auto own = tile_geometries(object.tile, type, place)) return *std::move(own);
    }
    if (type == CollisionType::none || object.kind == ObjectKind::text) return {};
    const Vec2 pixels = multiply(object.size, level_.pixels_per_unit);
    return {{object.kind, object.outline, pixels, type == CollisionType::one_way}};
  }

  void add_object(MapObject& object, CollisionType layer_type) {
    const CollisionType type = std::max({layer_type, rules_.of(object), tileset_type(object.tile)});
    for (const ObjectGeometry& geometry : geometries_of(object, type)) {
      std::optional<Shape2> shape = shape_builder_.obstacle(geometry);
      object.solid |= shape.has_value();
      if (shape) rest_.push_back(*std::move(shape));
    }
    level_.solid_objects += object.solid ? 1 : 0;
  }

  Level2& level_;
  ShapeBuilder& shape_builder_;
  CollisionRules rules_;
  std::vector<Shape2> rest_;
  TileGridBuilder grid_builder_;
  std::map<const Tileset*, CollisionType> tileset_types_;
  std::map<const TileInfo*, CollisionType> tile_types_;
  std::map<const MapObject*, CollisionType> part_types_;
  std::deque<TileCollider> colliders_;
  std::map<std::pair<TileId, CollisionType>, TileCollider*> known_;
  TileCollider *solid_cell_ = nullptr, *one_way_cell_ = nullptr;
};

}  // namespace

void build_solids(Level2& level, const MapOptions& options, ShapeBuilder& shape_builder) {
  Solids(level, options, shape_builder).build();
  if (shape_builder.has_unfilled_polygon()) {
    level.warnings.emplace_back("some polygons are too tangled to fill; only their outlines block");
  }
}

}  // namespace surefoot::loaders
