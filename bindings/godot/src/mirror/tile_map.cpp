// A TileMapLayer, with the collision polygons of each of its TileSet's physics layers.
#include "glue/log.hpp"
#include "mirror/cell_source.hpp"

namespace surefoot::godot {
namespace {

class TileMapSource final : public CellSource<2, gd::TileMapLayer> {
 public:
  explicit TileMapSource(gd::TileMapLayer node)
      : CellSource(node, node.is_using_kinematic_bodies() ? Motion::animated : Motion::still,
                   "tile_map_data") {
    if (node.has_method("_tile_data_runtime_update")) {
      log_warning(node, "Surefoot does not see what _tile_data_runtime_update does to collision");
    }
  }

 private:
  std::uint64_t settings_signature(gd::TileMapLayer node, Resources<2>& resources) const override {
    const Ref<gd::TileSet> tiles = node.get_tile_set();
    const bool is_solid =
        tiles.get_physics_layers_count() > 0 && node.is_enabled() && node.is_collision_enabled();
    return is_solid ? resources.version(tiles) : 0;
  }

  std::uint64_t content(gd::TileMapLayer node, const Coordinates<2>& cell) const override {
    const std::int64_t source = node.get_cell_source_id(cell);
    if (source < 0) return 0;
    return Hasher()
        .add(source, node.get_cell_atlas_coords(cell), node.get_cell_alternative_tile(cell))
        .value;
  }

  std::vector<Solid> solids(gd::TileMapLayer node, const Coordinates<2>& cell,
                            Resources<2>& /*resources*/) const override {
    const Ref<gd::TileSet> tiles = node.get_tile_set();
    const gd::TileData tile = node.get_cell_tile_data(cell);
    std::vector<Solid> found;
    for (std::int64_t layer = 0; layer < tiles.get_physics_layers_count(); ++layer) {
      const auto layers =
          static_cast<std::uint32_t>(tiles.get_physics_layer_collision_layer(layer));
      for (std::int64_t i = 0; i < tile.get_collision_polygons_count(layer); ++i) {
        const std::vector<Vec2> corners =
            oriented(tile.get_collision_polygon_points(layer, i), node, cell);
        if (corners.empty()) continue;
        const Result<Shape2> shape = tile.is_collision_polygon_one_way(layer, i)
                                         ? one_way_edges(corners, {0, 1})
                                         : make_polygon(corners);
        if (shape) {
          found.push_back({*shape, layers, tile.get_constant_linear_velocity(layer)});
        } else {
          log_warning(node, "Surefoot leaves out a polygon of the tile at " + Variant(cell).text() +
                                ": " + shape.error().message);
        }
      }
    }
    return found;
  }

  static std::vector<Vec2> oriented(const Packed<Vector<2>>& polygon, gd::TileMapLayer node,
                                    const Coordinates<2>& cell) {
    std::vector<Vec2> corners;
    for (Vec2 corner : polygon.read()) {
      if (node.is_cell_transposed(cell)) std::swap(corner.x, corner.y);
      if (node.is_cell_flipped_h(cell)) corner.x = -corner.x;
      if (node.is_cell_flipped_v(cell)) corner.y = -corner.y;
      corners.push_back(corner);
    }
    return corners;
  }
};

}  // namespace

std::shared_ptr<Source<2>> tile_map_source(Handle node) {
  const auto layer = node.as<gd::TileMapLayer>();
  return layer ? std::make_shared<TileMapSource>(layer) : nullptr;
}

}  // namespace surefoot::godot
