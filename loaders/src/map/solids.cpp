#include "map/solids.hpp"

#include <deque>
#include <utility>

#include "map/cells.hpp"
#include "map/doubts.hpp"
#include "map/sprites.hpp"
#include "map/tile_grid_builder.hpp"

namespace surefoot::loaders {
namespace {

// Further rules are reported together, and further values are not warned of.
constexpr std::size_t max_reported_rules = 1000, max_unknown_values = 8;

// What becomes of a tile or an object, and why.
struct Verdict {
  Mark mark;
  std::vector<ObjectGeometry> geometries = {};
};

bool says_collision(const Mark& mark) {
  return mark.type == CollisionType::solid && mark.evidence == Mark::Evidence::collision;
}

bool is_art_name(const Mark& mark) {
  return mark.type == CollisionType::solid && mark.evidence == Mark::Evidence::art_name;
}

class Solids {
 public:
  Solids(Level2& level, const MapOptions& options, RulesVersion version,
         ShapeBuilder& shape_builder)
      : level_(level),
        options_(options),
        is_v1_(version == RulesVersion::v1),
        shape_builder_(shape_builder),
        rules_(options, version),
        grid_builder_(level, shape_builder, rest_) {
    // Classify every tile, so that an option's name counts as matched even if no layer uses the
    // tile.
    for (const Tileset& set : level.tilesets) {
      const Mark mark = tileset_marks_[&set] = rules_.of(set, "tileset", false);
      for (const auto& [id, info] : set.tiles) {
        tile_marks_[&info] = stronger(rules_.of(info, "tile"), mark);
        for (const MapObject& part : info.objects) part_marks_[&part] = rules_.of(part, "shape");
      }
    }
  }

  void build() {
    mark_layers();
    for (layer_ = 0; layer_ < level_.layers.size(); ++layer_) {
      MapLayer& layer = level_.layers[layer_];
      reported_.clear();
      overruled_by_ = overruling_reason(layer);
      with_context("layer " + in_quotes(layer.name), [&] {
        add_tiles(layer);
        for (MapObject& object : layer.objects) add_object(object);
      });
    }
    if (const auto cause = rules_.unmatched()) fail("{}; {}", *cause, layer_list(level_));
    level_.grid = grid_builder_.finish();
    if (!rest_.empty()) level_.rest = shape_builder_.joined(rest_);
    warn_of_doubts(level_, results_, options_, rules_);
    warn_of_unknown_values();
  }

 private:
  // A tile with collision shapes. Its collider is null if they are all sensors.
  struct ShapedTile {
    Mark mark;
    TileCollider* collider = nullptr;
  };

  // A tile of the current layer: its collider, which is null if it blocks nothing, and its entry
  // in `Level2::rules`.
  struct PlacedTile {
    TileCollider* collider = nullptr;
    std::size_t rule = 0;
  };

  void mark_layers() {
    for (const MapLayer& layer : level_.layers) {
      const Mark own = rules_.of(layer, layer.kind == LayerKind::group ? "group" : "layer");
      const Mark mark = layer.parent ? stronger(own, results_[*layer.parent].mark) : own;
      results_.push_back({mark});
      if (collision_layer_.empty() && says_collision(mark) && count_tiles_and_shapes(layer) > 0) {
        collision_layer_ = "art: the collision layer is " + in_quotes(layer.name);
      }
    }
  }

  // Why a name such as "walls" does not make this layer's art solid. Empty if it does.
  std::string_view overruling_reason(const MapLayer& layer) const {
    if (is_v1_ || !layer.visible) return {};  // A hidden layer is not art.
    if (!collision_layer_.empty()) return collision_layer_;
    if (!is_art_name(results_[layer_].mark)) return {};
    TileId last = 0;
    for (const TileId tile : layer.tiles) {
      if (std::exchange(last, tile) != tile && says_collision(tile_mark(tile))) {
        return "art: other tiles of the layer are marked as solid";
      }
    }
    return {};
  }

  // The mark of a tile or a tile object, once its layer's is applied.
  Mark art_mark(const Mark& own) {
    const Mark mark = stronger(results_[layer_].mark, own);
    if (!is_art_name(mark) || overruled_by_.empty()) return mark;
    results_[layer_].is_overruled |= is_art_name(results_[layer_].mark);
    return {CollisionType::none, overruled_by_};
  }

  Mark tileset_mark(TileId tile) const {
    const Tileset* set = level_.tileset_of(tile);
    return set != nullptr ? tileset_marks_.at(set) : Mark{};
  }

  Mark tile_mark(TileId tile) const {
    const TileInfo* info = level_.tile_info(tile);
    return info != nullptr ? tile_marks_.at(info) : tileset_mark(tile);
  }

  // Judges a tile by its collision shapes. Nothing if it has none but points, so that `mark` alone
  // decides.
  std::optional<Verdict> judge_shapes(TileId tile, const Mark& mark, const Affine2& place) {
    const TileInfo* info = level_.tile_info(tile);
    if (info == nullptr) return {};
    Verdict verdict = {{CollisionType::solid, "the tile's collision shapes"}};
    std::optional<Mark> sensor, one_way;
    for (const MapObject& part : info->objects) {
      shape_builder_.spend(part.outline.size());
      const Mark own = stronger(mark, part_marks_.at(&part));
      const Box2 box = bounding_box(part.outline);
      if (box.min == box.max) continue;
      note_unknown_value(own);
      if (own.type == CollisionType::passable) {
        sensor = own;
        continue;
      }
      if (own.type == CollisionType::one_way) one_way = own;
      ObjectGeometry& geometry = verdict.geometries.emplace_back(
          ObjectGeometry{part.kind, part.outline, part.size, own.type == CollisionType::one_way});
      for (Vec2& point : geometry.outline) point = place(point);
    }
    if (verdict.geometries.empty()) {
      return sensor && !is_v1_ ? std::optional(Verdict{*sensor}) : std::nullopt;
    }
    const auto is_one_way = [](const ObjectGeometry& geometry) { return geometry.one_way; };
    if (one_way && std::all_of(verdict.geometries.begin(), verdict.geometries.end(), is_one_way)) {
      verdict.mark = *one_way;
    }
    return verdict;
  }

  TileCollider* whole_cell(CollisionType type) {
    TileCollider*& whole = type == CollisionType::one_way ? one_way_cell_ : solid_cell_;
    if (whole == nullptr) {
      const ObjectGeometry cell = {.outline = cell_outline(level_),
                                   .one_way = type == CollisionType::one_way};
      whole = &colliders_.emplace_back(grid_builder_.make_collider({cell}));
    }
    return whole;
  }

  PlacedTile judge_tile(TileId tile) {
    const Mark mark = art_mark(tile_mark(tile));
    if (mark.type == CollisionType::passable) return {nullptr, rule_for(mark)};
    if (level_.tile_info(tile) != nullptr) {
      const auto [entry, fresh] = shaped_tiles_.try_emplace({tile, mark.type});
      if (fresh) {
        const Affine2 place = tile_placement(level_, tile, tile_box(level_, tile));
        if (std::optional<Verdict> own = judge_shapes(tile, mark, place)) {
          entry->second = ShapedTile{own->mark};
          if (!own->geometries.empty()) {
            entry->second->collider =
                &colliders_.emplace_back(grid_builder_.make_collider(std::move(own->geometries)));
          }
        }
      }
      if (const auto& shaped = entry->second) {
        // The cached reason may be another layer's one-way mark.
        const bool by_mark = mark.type == CollisionType::one_way && shaped->collider != nullptr;
        return {shaped->collider, rule_for(by_mark ? mark : shaped->mark)};
      }
    }
    return {mark.type == CollisionType::none ? nullptr : whole_cell(mark.type), rule_for(mark)};
  }

  void add_tiles(const MapLayer& layer) {
    const Vec2 offset = multiply(layer.offset, level_.pixels_per_unit);
    // The tiles that their tileset does not describe share an entry, since a file can hold any
    // number of those.
    std::map<std::pair<const Tileset*, TileId>, PlacedTile> known;
    TileId last = 0;
    PlacedTile placed;
    for (std::size_t i = 0; i < layer.tiles.size(); ++i) {
      const TileId tile = layer.tiles[i];
      if ((tile & tile_id_mask) == 0) continue;
      if (std::exchange(last, tile) != tile) {
        const auto [entry, fresh] = known.try_emplace(
            {level_.tileset_of(tile), level_.tile_info(tile) != nullptr ? tile : 0});
        if (fresh) entry->second = judge_tile(tile);
        placed = entry->second;
      }
      ++level_.rules[placed.rule].tiles;
      if (placed.collider == nullptr) continue;
      const Cell cell = {layer.first.column + static_cast<std::int32_t>(i % layer.columns),
                         layer.first.row + static_cast<std::int32_t>(i / layer.columns)};
      grid_builder_.add(*placed.collider, cell_corner(level_, cell) + offset);
      ++level_.solid_cells;
      ++results_[layer_].blocking;
    }
  }

  Verdict judge_object(const MapObject& object) {
    const Mark own = stronger(rules_.of(object, "object"), tileset_mark(object.tile));
    const bool is_tile = object.kind == ObjectKind::tile;
    const Mark mark =
        is_tile && object.visible ? art_mark(own) : stronger(results_[layer_].mark, own);
    if (mark.type == CollisionType::passable) return {mark};
    if (is_tile) {
      const Vec2 size = tile_image_size(level_, object.tile);
      const std::vector<Vec2>& box = object.outline;
      const Affine2 place = {(box[1] - box[0]) / size.x, (box[3] - box[0]) / size.y, box[0]};
      if (auto shaped = judge_shapes(object.tile, mark, place)) return *std::move(shaped);
    }
    if (mark.type == CollisionType::none || object.kind == ObjectKind::text) return {mark};
    const Vec2 pixels = multiply(object.size, level_.pixels_per_unit);
    return {mark, {{object.kind, object.outline, pixels, mark.type == CollisionType::one_way}}};
  }

  void add_object(MapObject& object) {
    Verdict verdict = judge_object(object);
    for (const ObjectGeometry& geometry : verdict.geometries) {
      std::optional<Shape2> shape = shape_builder_.obstacle(geometry);
      object.solid |= shape.has_value();
      if (shape) rest_.push_back(*std::move(shape));
    }
    if (!object.solid && effect_of(verdict.mark.type) != MapEffect::left_out) {
      verdict.mark = {CollisionType::none, "a point or text has no shape"};
    }
    const std::size_t rule = rule_for(verdict.mark);
    ++level_.rules[rule].objects;
    level_.solid_objects += object.solid ? 1 : 0;
    results_[layer_].blocking += object.solid ? 1 : 0;
  }

  // The index of the current layer's entry in `Level2::rules` for this mark.
  std::size_t rule_for(const Mark& mark) {
    note_unknown_value(mark);
    std::pair key = {effect_of(mark.type), mark.reason};
    if (level_.rules.size() >= max_reported_rules && !reported_.contains(key)) {
      key.second = "too many rules to list";
    }
    const auto [entry, fresh] = reported_.try_emplace(key, level_.rules.size());
    if (fresh) level_.rules.push_back({key.first, std::string(key.second), layer_});
    return entry->second;
  }

  void note_unknown_value(const Mark& mark) {
    if (mark.unknown_value.empty() || unknown_values_.size() >= max_unknown_values) return;
    unknown_values_.emplace(mark.unknown_value, mark.type);
  }

  void warn_of_unknown_values() {
    constexpr const char* taken_as[] = {"no mark", "solid", "one-way"};
    for (const auto& [value, type] : unknown_values_) {
      level_.warnings.push_back(fmt::format(
          "the value in {} is not known, and was taken as {}; if it should not block, give {}",
          in_quotes(value), taken_as[static_cast<int>(type)],
          rules_.options_for(CollisionType::passable, {&value, 1})));
    }
  }

  Level2& level_;
  const MapOptions& options_;
  bool is_v1_;
  ShapeBuilder& shape_builder_;
  CollisionRules rules_;
  std::vector<Shape2> rest_;
  TileGridBuilder grid_builder_;
  std::map<const Tileset*, Mark> tileset_marks_;
  std::map<const TileInfo*, Mark> tile_marks_;
  std::map<const MapObject*, Mark> part_marks_;
  std::deque<TileCollider> colliders_;
  // The result of `judge_shapes` for a tile under a mark of each type.
  std::map<std::pair<TileId, CollisionType>, std::optional<ShapedTile>> shaped_tiles_;
  TileCollider *solid_cell_ = nullptr, *one_way_cell_ = nullptr;
  std::vector<LayerResult> results_;
  std::map<std::string, CollisionType> unknown_values_;
  // Names the first explicit collision layer, as a reason. Empty if the map has none.
  std::string collision_layer_;

  // The layer that is being built.
  std::uint32_t layer_ = 0;
  std::string_view overruled_by_;
  std::map<std::pair<MapEffect, std::string_view>, std::size_t> reported_;
};

}  // namespace

void build_solids(Level2& level, const MapOptions& options, RulesVersion version,
                  ShapeBuilder& shape_builder) {
  Solids(level, options, version, shape_builder).build();
  if (shape_builder.has_unfilled_polygon()) {
    level.warnings.emplace_back("some polygons are too tangled to fill; only their outlines block");
  }
}

}  // namespace surefoot::loaders
