// The root of a tree of CSG shapes, as one mesh.
#include "mirror/source.hpp"

namespace surefoot::godot {
namespace {

class CsgSource final : public Source<3> {
 public:
  explicit CsgSource(Handle node) : Source(node, Motion::still) {}

  std::uint64_t signature(Resources<3>& /*resources*/) override {
    const auto node = object_of<gd::CSGShape3D>(id);
    if (!is_solid(node)) return 0;
    // Godot builds the mesh at the end of the frame, which is too late for a call from `_ready`.
    if (node.get_base() == 0) Variant(node).call("_update_shape");
    // Each build makes a new mesh.
    return Hasher().add(node.get_base(), node.get_collision_layer()).value;
  }

  std::vector<Piece<3>> read(Resources<3>& /*resources*/) override {
    const auto node = object_of<gd::CSGShape3D>(id);
    if (!is_solid(node)) return {};
    const Packed<Vector<3>> faces = node.bake_collision_shape().get_faces();
    if (faces.size() == 0) return {};
    return {{.fingerprint = node.get_base(),
             .layers = static_cast<std::uint32_t>(node.get_collision_layer()),
             .build = [faces](const Affine<3>& stretch) {
               const Result<Shape3> mesh = convert_faces(faces);
               return mesh ? transformed(*mesh, stretch) : mesh;
             }}};
  }

 private:
  static bool is_solid(gd::CSGShape3D node) {
    return node.is_root_shape() && node.is_using_collision();
  }
};

}  // namespace

std::shared_ptr<Source<3>> csg_source(Handle node) {
  return node.as<gd::CSGShape3D>() ? std::make_shared<CsgSource>(node) : nullptr;
}

}  // namespace surefoot::godot
