#include "map/solids.hpp"

#include <deque>

#include "map/cells.hpp"
#include "map/grid_painter.hpp"
#include "map/roles.hpp"
#include "map/sprites.hpp"

namespace surefoot::loaders {
namespace {

std::string layer_list(const Level2& level) {
  constexpr std::size_t most = 50;
  std::string list;
  for (std::size_t i = 0; i < std::min(level.layers.size(), most); ++i) {
    list += (i == 0 ? "the layers are " : ", ") + excerpt(level.layers[i].name);
  }
  if (level.layers.size() > most) list += fmt::format(" and {} more", level.layers.size() - most);
  return list.empty() ? "there are no layers" : list;
}

class Solids {
 public:
  Solids(Level2& level, const MapOptions& options, ShapeMaker& maker)
      : level_(level), maker_(maker), roles_(options), painter_(level, maker, rest_) {
    // Every tile is asked, so that a name counts as known even if no layer uses its tiles.
    for (const Tileset& set : level.tilesets) {
      const Role role = set_roles_[&set] = roles_.of(set, false);
      for (const auto& [id, info] : set.tiles) {
        tile_roles_[&info] = std::max(role, roles_.of(info));
        for (const MapObject& part : info.objects) part_roles_[&part] = roles_.of(part);
      }
    }
  }

  void build() {
    std::vector<Role> layer_roles;
    for (MapLayer& layer : level_.layers) {
      const Role inherited = layer.parent ? layer_roles[*layer.parent] : Role::none;
      const Role role = layer_roles.emplace_back(std::max(inherited, roles_.of(layer)));
      within("layer " + excerpt(layer.name), [&] {
        if (role != Role::passable) add_tiles(layer, role);
        for (MapObject& object : layer.objects) add_object(object, role);
      });
    }
    if (const auto cause = roles_.unmatched()) refuse("{}; {}", *cause, layer_list(level_));
    level_.grid = painter_.finish();
    if (!rest_.empty()) level_.rest = maker_.joined(rest_);
    if (level_.solid_cells + level_.solid_objects == 0) {
      level_.warnings.push_back(
          "nothing is solid; name the layers, classes or properties that are; " +
          layer_list(level_));
    }
  }

 private:
  Role set_role(TileId tile) const {
    const Tileset* set = level_.tileset_of(tile);
    return set != nullptr ? set_roles_.at(set) : Role::none;
  }

  // The tile's collision shapes that block, or nothing if none was drawn that could.
  std::optional<std::vector<Figure>> own_figures(TileId tile, Role role, const Affine2& place) {
    const TileInfo* info = level_.tile_info(tile);
    if (info == nullptr) return {};
    std::vector<Figure> figures;
    for (const MapObject& part : info->objects) {
      maker_.spend(part.outline.size());
      const Role own = std::max(role, part_roles_.at(&part));
      const Box2 box = box_round(part.outline);
      if (own == Role::passable || box.min == box.max) continue;
      figures.push_back({part.kind, part.outline, part.size, own == Role::one_way});
      for (Vec2& point : figures.back().outline) point = place(point);
    }
    if (figures.empty()) return {};
    return figures;
  }

  // Null if the tile blocks nothing.
  Stamp* make_stamp(TileId tile, Role layer_role) {
    const TileInfo* info = level_.tile_info(tile);
    const Role role = std::max(layer_role, info != nullptr ? tile_roles_.at(info) : set_role(tile));
    if ((tile & tile_id_mask) == 0 || role == Role::passable) return nullptr;
    if (info != nullptr) {
      auto own = own_figures(tile, role, tile_placement(level_, tile, tile_box(level_, tile)));
      if (own) return &stamps_.emplace_back(painter_.stamp_of(*std::move(own)));
    }
    if (role == Role::none) return nullptr;
    Stamp*& whole = role == Role::one_way ? one_way_cell_ : solid_cell_;
    if (whole == nullptr) {
      const Figure cell = {.outline = cell_outline(level_), .one_way = role == Role::one_way};
      whole = &stamps_.emplace_back(painter_.stamp_of({cell}));
    }
    return whole;
  }

  // Only tiles that their set describes are remembered: a file can hold any number of others.
  Stamp* stamp_for(TileId tile, Role role) {
    if (level_.tile_info(tile) == nullptr) return make_stamp(tile, role);
    const auto [entry, fresh] = known_.try_emplace({tile, role});
    if (fresh) entry->second = make_stamp(tile, role);
    return entry->second;
  }

  void add_tiles(const MapLayer& layer, Role role) {
    const Vec2 offset = times(layer.offset, level_.pixels_per_unit);
    TileId last = 0;
    Stamp* stamp = nullptr;
    for (std::size_t i = 0; i < layer.tiles.size(); ++i) {
      if (layer.tiles[i] == 0) continue;
      if (layer.tiles[i] != last) stamp = stamp_for(last = layer.tiles[i], role);
      if (stamp == nullptr) continue;
      const Cell cell = {layer.first.column + static_cast<std::int32_t>(i % layer.columns),
                         layer.first.row + static_cast<std::int32_t>(i / layer.columns)};
      painter_.paint(*stamp, cell_corner(level_, cell) + offset);
      ++level_.solid_cells;
    }
  }

  std::vector<Figure> figures_of(const MapObject& object, Role role) {
    if (role == Role::passable) return {};
    if (object.kind == ObjectKind::tile) {
      const Vec2 size = picture_size(level_, object.tile);
      const std::vector<Vec2>& box = object.outline;
      const Affine2 place = {(box[1] - box[0]) / size.x, (box[3] - box[0]) / size.y, box[0]};
      if (auto own = own_figures(object.tile, role, place)) return *std::move(own);
    }
    if (role == Role::none || object.kind == ObjectKind::text) return {};
    const Vec2 pixels = times(object.size, level_.pixels_per_unit);
    return {{object.kind, object.outline, pixels, role == Role::one_way}};
  }

  void add_object(MapObject& object, Role layer_role) {
    const Role role = std::max({layer_role, roles_.of(object), set_role(object.tile)});
    for (const Figure& figure : figures_of(object, role)) {
      std::optional<Shape2> shape = maker_.obstacle(figure);
      object.solid |= shape.has_value();
      if (shape) rest_.push_back(*std::move(shape));
    }
    level_.solid_objects += object.solid ? 1 : 0;
  }

  Level2& level_;
  ShapeMaker& maker_;
  Roles roles_;
  std::vector<Shape2> rest_;
  GridPainter painter_;
  std::map<const Tileset*, Role> set_roles_;
  std::map<const TileInfo*, Role> tile_roles_;
  std::map<const MapObject*, Role> part_roles_;
  std::deque<Stamp> stamps_;
  std::map<std::pair<TileId, Role>, Stamp*> known_;
  Stamp *solid_cell_ = nullptr, *one_way_cell_ = nullptr;
};

}  // namespace

void build_solids(Level2& level, const MapOptions& options, ShapeMaker& maker) {
  Solids(level, options, maker).build();
  if (maker.left_hollow()) {
    level.warnings.emplace_back("some polygons are too tangled to fill; only their outlines block");
  }
}

}  // namespace surefoot::loaders
