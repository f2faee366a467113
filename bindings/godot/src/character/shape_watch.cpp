#include "character/shape_watch.hpp"

#include "mirror/collision_object.hpp"

namespace surefoot::godot {

template <int D>
std::uint64_t ShapeWatch<D>::signature(gd::CollisionObject<D> body, Resources<D>& resources) {
  if (quick_ && *quick_ == quick_signature(resources)) return full_;
  reset();
  Hasher hasher;
  visit_shapes<D>(body, [&](const OwnedShape<D>& shape) {
    hasher.add(resources.version(shape.resource), shape.transform);
  });
  if (list_children(body)) quick_ = quick_signature(resources);
  return full_ = hasher.value;
}

template <int D>
std::uint64_t ShapeWatch<D>::quick_signature(const Resources<D>& resources) {
  Hasher hasher = {resources.change_count()};
  for (std::size_t i = 0; i < most_children && children_[i]; ++i) {
    resources_[i] = children_[i].get_shape();
    hasher.add(resources_[i].pointer, children_[i].is_disabled(), children_[i].get_transform());
  }
  return hasher.value;
}

// The body itself owns the default shape, which changes only with the settings.
template <int D>
bool ShapeWatch<D>::list_children(gd::CollisionObject<D> body) {
  std::size_t count = 0;
  const Packed<std::int32_t> owners = body.get_shape_owners();
  for (const std::int32_t number : owners.read()) {
    const Handle owner = body.shape_owner_get_owner(number);
    if (owner.pointer == body.pointer) continue;
    const auto child = owner.as<gd::CollisionShape<D>>();
    if (count == most_children || child.get_parent().pointer != body.pointer) return false;
    children_[count++] = child;
  }
  return true;
}

template class ShapeWatch<2>;
template class ShapeWatch<3>;

}  // namespace surefoot::godot
