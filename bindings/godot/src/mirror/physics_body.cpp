// Static, animatable, rigid and character bodies, with one piece for each shape.
#include "glue/log.hpp"
#include "mirror/collision_object.hpp"
#include "mirror/source.hpp"

namespace surefoot::godot {
namespace {

template <int D>
Motion motion_of(Handle body) {
  if (body.as<gd::AnimatableBody<D>>()) return Motion::animated;
  return body.as<gd::StaticBody<D>>() ? Motion::still : Motion::simulated;
}

template <int D>
class PhysicsBodySource final : public Source<D> {
 public:
  explicit PhysicsBodySource(Handle node)
      : Source<D>(node, motion_of<D>(node)), is_bone_(node.as<gd::PhysicalBone3D>()) {
    const auto spin = node.as<gd::StaticBody<D>>().get_constant_angular_velocity();
    if (spin != decltype(spin){}) log_warning(node, "Surefoot ignores constant_angular_velocity");
  }

  std::uint64_t signature(Resources<D>& resources) override {
    Hasher hasher;
    const auto node = object_of<gd::PhysicsBody<D>>(this->id);
    visit_shapes<D>(node, [&](const OwnedShape<D>& shape) {
      hasher.add(shape.owner, fingerprint(shape, resources));
    });
    return hasher.add(layers(node), conveyor(node)).value;
  }

  std::vector<Piece<D>> read(Resources<D>& resources) override {
    std::vector<Piece<D>> pieces;
    const auto node = object_of<gd::PhysicsBody<D>>(this->id);
    visit_shapes<D>(node, [&](const OwnedShape<D>& shape) {
      pieces.push_back({Hasher().add(shape.owner, shape.number).value,
                        fingerprint(shape, resources), layers(node),
                        node.shape_owner_get_shape_index(shape.owner, shape.number), conveyor(node),
                        [shape, &resources](const Affine<D>& stretch) {
                          return build(shape, stretch * affine_of(shape.transform), resources);
                        }});
    });
    return pieces;
  }

 private:
  static std::uint64_t fingerprint(const OwnedShape<D>& shape, Resources<D>& resources) {
    return Hasher().add(resources.version(shape.resource), shape.transform, shape.is_one_way).value;
  }

  static Result<Shape<D>> build(const OwnedShape<D>& owned, const Affine<D>& transform,
                                Resources<D>& resources) {
    Result<Shape<D>> shape = resources.shape(owned.resource, transform);
    if constexpr (D == 2) {
      if (shape && owned.is_one_way) return one_way_edges(*shape, transform.axes[1]);
    }
    return shape;
  }

  // A ragdoll's bone leaves its layers while it is not simulated, and only the server shows that.
  std::uint32_t layers(gd::PhysicsBody<D> node) const {
    if (!is_bone_) return layers_of<D>(node);
    return static_cast<std::uint32_t>(
        gd::PhysicsServer<D>::singleton().body_get_collision_layer(node.get_rid()));
  }

  Vec<D> conveyor(gd::PhysicsBody<D> node) const {
    if (this->motion == Motion::simulated) return {};
    return gd::StaticBody<D>{node}.get_constant_linear_velocity();
  }

  bool is_bone_;
};

}  // namespace

template <int D>
std::shared_ptr<Source<D>> physics_body_source(Handle node) {
  if (!node.as<gd::PhysicsBody<D>>()) return nullptr;
  return std::make_shared<PhysicsBodySource<D>>(node);
}

template std::shared_ptr<Source<2>> physics_body_source(Handle);
template std::shared_ptr<Source<3>> physics_body_source(Handle);

}  // namespace surefoot::godot
