#include "ldtk/solids.hpp"

#include <cmath>
#include <set>
#include <tuple>

#include "ldtk/squares.hpp"
#include "ldtk/value_rules.hpp"
#include "map/math2.hpp"

namespace surefoot::loaders::ldtk {
namespace {

bool blocks(CollisionType type) { return effect_of(type) != MapEffect::left_out; }

// The first few, in quotes.
std::string list_of(const std::set<std::string>& names) {
  return quoted_list({names.begin(), names.end()}, 12);
}

class Solids {
 public:
  Solids(Level2& map, const MapOptions& options, ShapeBuilder& shape_builder)
      : map_(map),
        options_(options),
        shape_builder_(shape_builder),
        value_rules_(map, options),
        rules_(options, RulesVersion::latest) {
    for (const Tileset& set : map.tilesets) {
      for (const auto& [id, info] : set.tiles) tile_marks_[&info] = rules_.of(info, "tile");
    }
  }

  void build() {
    for (std::uint32_t i = 0; i < map_.layers.size(); ++i) {
      const MapLayer& layer = map_.layers[i];
      if (layer.kind == LayerKind::group || layer.kind == LayerKind::image) continue;
      with_context("layer " + in_quotes(layer.name), [&] {
        const Mark mark = rules_.of(MapItem{layer.name}, "layer");
        if (layer.kind == LayerKind::int_grid) add_cells(i);
        add_tiles(i, mark);
        add_entities(i, mark);
      });
    }
    check_options();
    map_.grid = grid_of_squares(runs_, map_, shape_builder_, rest_);
    if (!rest_.empty()) map_.rest = shape_builder_.joined(rest_);
    warn();
  }

 private:
  Vec2 in_whole_pixels(Vec2 units) const {
    const Vec2 pixels = multiply(units, map_.pixels_per_unit);
    return {std::round(pixels.x), std::round(pixels.y)};
  }

  // Every level has the same layers, so a rule counts all layers of one name under the first.
  MapRule& rule_for(std::uint32_t layer, CollisionType type, std::string_view reason) {
    const auto [entry, is_new] = rule_numbers_.try_emplace(
        {map_.layers[layer].name, effect_of(type), std::string(reason)}, map_.rules.size());
    if (is_new) {
      rule_count_.spend(1);
      map_.rules.push_back({effect_of(type), std::string(reason), layer});
    }
    return map_.rules[entry->second];
  }

  void add_square(Vec2 corner, double side, CollisionType type) {
    ++map_.solid_cells;
    const bool one_way = type == CollisionType::one_way;
    if (!runs_.empty()) {
      SquareRun& last = runs_.back();
      if (last.side == side && last.one_way == one_way &&
          corner == last.corner + Vec2{side * last.count, 0}) {
        ++last.count;
        return;
      }
    }
    runs_.push_back({corner, side, 1, one_way});
  }

  void add_cells(std::uint32_t index) {
    const MapLayer& layer = map_.layers[index];
    std::map<TileId, std::uint64_t> counts;
    for (const TileId value : layer.tiles) {
      if (value != 0) ++counts[value];
    }
    std::map<TileId, CollisionType> types;
    for (const IntGridValue& value : layer.values) {
      const auto count = counts.find(value.value);
      if (count == counts.end()) continue;
      const auto [type, reason, is_guess] = value_rules_.of(layer, value);
      const bool unnamed = value.name.empty();
      const std::string name = unnamed ? std::to_string(value.value) : value.name;
      rule_for(index, type, fmt::format("value {}: {}", unnamed ? name : in_quotes(name), reason))
          .tiles += count->second;
      if (is_guess) (blocks(type) ? guessed_solid_ : guessed_open_).insert(layer.name + "=" + name);
      if (blocks(type)) types[value.value] = type;
    }
    const Vec2 origin = in_whole_pixels(layer.offset);
    const double side = in_whole_pixels(layer.cell_size).x;
    for (std::uint32_t i = 0; i < layer.tiles.size(); ++i) {
      const auto type = types.find(layer.tiles[i]);
      if (type == types.end()) continue;
      const std::uint32_t column = i % layer.columns, row = i / layer.columns;
      add_square(origin + Vec2{column * side, row * side}, side, type->second);
    }
  }

  // An IntGrid's own tiles only draw its values. Beside an IntGrid of walls, other tiles are art
  // too, unless they were painted by hand and have a tag or a layer that speaks of collision.
  Mark mark_of_tile(const MapLayer& layer, const Mark& of_layer, const TileInfo* info) const {
    Mark mark = layer.kind == LayerKind::int_grid ? Mark() : of_layer;
    if (info != nullptr) mark = stronger(mark, tile_marks_.at(info));
    const bool was_named =
        !(mark.type == CollisionType::solid ? options_.solid : options_.one_way).empty();
    if (!blocks(mark.type) || was_named) return mark;
    if (layer.parallax != Vec2{1, 1}) return {CollisionType::none, "its layer has parallax"};
    const bool says_collision =
        mark.type == CollisionType::one_way || mark.evidence == Mark::Evidence::collision;
    if (!value_rules_.has_named_walls() || (layer.class_name == "Tiles" && says_collision))
      return mark;
    return {CollisionType::none, "an IntGrid says what blocks"};
  }

  void add_tiles(std::uint32_t index, const Mark& of_layer) {
    const MapLayer& layer = map_.layers[index];
    for (const PlacedTile& placed : layer.placed_tiles) {
      const Mark mark = mark_of_tile(layer, of_layer, map_.tile_info(placed.tile));
      if (layer.kind == LayerKind::int_grid && !blocks(mark.type)) continue;
      ++rule_for(index, mark.type, mark.reason).tiles;
      if (!blocks(mark.type)) continue;
      add_square(in_whole_pixels(placed.box.min),
                 in_whole_pixels(placed.box.max - placed.box.min).x, mark.type);
    }
  }

  void add_entities(std::uint32_t index, const Mark& of_layer) {
    for (MapObject& entity : map_.layers[index].objects) {
      const Mark mark = stronger(of_layer, rules_.of(entity, "entity", false));
      ++rule_for(index, mark.type, mark.reason).objects;
      if (!blocks(mark.type)) continue;
      std::optional<Shape2> shape = shape_builder_.obstacle(
          {entity.kind, entity.outline, {}, mark.type == CollisionType::one_way});
      if (!shape) continue;
      rest_.push_back(*std::move(shape));
      entity.solid = true;
      ++map_.solid_objects;
    }
  }

  void check_options() {
    for (const auto* names : {&options_.solid, &options_.one_way, &options_.passable}) {
      for (const std::string& name : *names) {
        if (value_rules_.matches_a_value(name)) rules_.count_as_matched(name);
      }
    }
    if (const auto cause = rules_.unmatched())
      fail("{}, nor does an IntGrid value; {}", *cause, choices());
  }

  // What the options could name.
  std::string choices() const {
    std::set<std::string> layers, values;
    for (const MapLayer& layer : map_.layers) {
      if (!layer.class_name.empty()) layers.insert(layer.name);
      for (const IntGridValue& value : layer.values) {
        values.insert(value.name.empty() ? std::to_string(value.value) : value.name);
      }
    }
    if (layers.empty()) return "there are no layers";
    return "the layers are " + list_of(layers) +
           (values.empty() ? "" : ", and the values are " + list_of(values));
  }

  void warn() {
    if (!guessed_solid_.empty()) {
      map_.warnings.push_back(fmt::format(
          "the IntGrid values {} were taken as solid; name them as solid or passable to settle it",
          list_of(guessed_solid_)));
    }
    if (!guessed_open_.empty()) {
      map_.warnings.push_back(fmt::format(
          "the IntGrid values {} block nothing; name all that are solid, or these as passable, to "
          "settle it",
          list_of(guessed_open_)));
    }
    if (map_.solid_cells + map_.solid_objects == 0) {
      map_.warnings.push_back("nothing is solid; name the layers, values or tags that are; " +
                              choices());
    }
  }

  Level2& map_;
  const MapOptions& options_;
  ShapeBuilder& shape_builder_;
  const ValueRules value_rules_;
  CollisionRules rules_;
  std::map<const TileInfo*, Mark> tile_marks_;
  std::vector<SquareRun> runs_;
  std::vector<Shape2> rest_;
  std::map<std::tuple<std::string_view, MapEffect, std::string>, std::size_t> rule_numbers_;
  Budget rule_count_{max_map_layers, "different values and marks"};
  // As "layer=value", which the options accept.
  std::set<std::string> guessed_solid_, guessed_open_;
};

}  // namespace

void build_solids(Level2& map, const MapOptions& options, ShapeBuilder& shape_builder) {
  Solids(map, options, shape_builder).build();
}

}  // namespace surefoot::loaders::ldtk
