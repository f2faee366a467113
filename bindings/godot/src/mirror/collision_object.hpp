// Reads a CollisionObject2D or a CollisionObject3D.
#pragma once

#include <engine_classes.hpp>

namespace surefoot::godot {

template <int D>
struct OwnedShape {
  std::int64_t owner;  // A CollisionShape or a CollisionPolygon, by its number in the object.
  std::int64_t number;
  Handle resource;
  Transform<D> transform;
  bool is_one_way;
};

// Visits the shapes that are not disabled.
template <int D, class Visit>
void visit_shapes(gd::CollisionObject<D> object, const Visit& visit) {
  const Packed<std::int32_t> owners = object.get_shape_owners();
  for (const std::int64_t owner : owners.read()) {
    if (object.is_shape_owner_disabled(owner)) continue;
    const Transform<D> transform = object.shape_owner_get_transform(owner);
    bool is_one_way = false;
    if constexpr (D == 2) is_one_way = object.is_shape_owner_one_way_collision_enabled(owner);
    for (std::int64_t i = 0, count = object.shape_owner_get_shape_count(owner); i < count; ++i) {
      const auto resource = object.shape_owner_get_shape(owner, i);
      visit(OwnedShape<D>{owner, i, resource, transform, is_one_way});
    }
  }
}

// The layers that the object is in, or none if its `process_mode` has taken it out of the physics.
template <int D>
std::uint32_t layers_of(gd::CollisionObject<D> object) {
  const bool is_removed = !object.can_process() &&
                          gd::PhysicsServer<D>::singleton().body_get_space(object.get_rid()) == 0;
  return is_removed ? 0 : static_cast<std::uint32_t>(object.get_collision_layer());
}

}  // namespace surefoot::godot
