// A GridMap, with the shapes of its MeshLibrary.
#include "glue/log.hpp"
#include "mirror/cell_source.hpp"

namespace surefoot::godot {
namespace {

class GridMapSource final : public CellSource<3, gd::GridMap> {
 public:
  explicit GridMapSource(Handle node) : CellSource(node, Motion::still, "data") {}

 private:
  std::uint64_t settings_signature(gd::GridMap node, Resources<3>& resources) const override {
    const std::uint64_t items = resources.version(node.get_mesh_library());
    const std::int64_t layers = node.get_collision_layer();
    if (items == 0 || layers == 0) return 0;
    return Hasher()
        .add(items, layers, node.get_cell_scale(), node.map_to_local({}),
             node.map_to_local({1, 1, 1}))
        .value;
  }

  std::uint64_t content(gd::GridMap node, const Coordinates<3>& cell) const override {
    const std::int64_t item = node.get_cell_item(cell);
    return item < 0 ? 0 : Hasher().add(item, node.get_cell_item_orientation(cell)).value;
  }

  std::vector<Solid> solids(gd::GridMap node, const Coordinates<3>& cell,
                            Resources<3>& resources) const override {
    const Ref<gd::MeshLibrary> items = node.get_mesh_library();
    const std::int64_t item = node.get_cell_item(cell);
    if (std::ranges::count(items.get_item_list().read(), item) == 0) return {};
    Affine<3> turn = affine_of(Transform<3>{
        node.get_basis_with_orthogonal_index(node.get_cell_item_orientation(cell)), {}});
    for (Vec3& axis : turn.axes) axis = axis * node.get_cell_scale();
    std::vector<Solid> found;
    const Array list = items.get_item_shapes(item);  // Each shape is followed by its transform.
    for (std::size_t i = 0; i + 1 < list.size(); i += 2) {
      const Handle resource = object_in(list[i]);
      if (!resource) continue;
      const Result<Shape3> shape =
          resources.shape(resource, turn * affine_of(list[i + 1].get<Transform<3>>()));
      if (shape) {
        found.push_back({*shape, static_cast<std::uint32_t>(node.get_collision_layer())});
      } else {
        log_warning(node, "Surefoot leaves out a shape of item " + std::to_string(item) + ": " +
                              shape.error().message);
      }
    }
    return found;
  }
};

}  // namespace

std::shared_ptr<Source<3>> grid_map_source(Handle node) {
  return node.as<gd::GridMap>() ? std::make_shared<GridMapSource>(node) : nullptr;
}

}  // namespace surefoot::godot
