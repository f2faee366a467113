#include "character/collision_class.hpp"

#include <cmath>

namespace surefoot::godot {
namespace {

// A variable of type KinematicCollision reaches only the base class, which only Godot can fill. So
// Godot is asked to find the same contact, from the move's end or else from its start.
template <int D>
void fill_base(gd::KinematicCollision<D> base, const Mover<D>& mover, const Contact<D>& contact,
               Vec<D> travel) {
  const double clearance = mover.radius() / 20;
  const Vec<D> lift = contact.is_wall ? mover.link.def.up * clearance : Vec<D>{};
  const Vec<D> motion = contact.normal * -(length(travel) + 4 * clearance);
  const Transform<D> end = mover.node.get_global_transform();
  for (const Vec<D> back : {Vec<D>{}, travel}) {
    Transform<D> from = end;
    from.origin = Vec<D>(end.origin) - back + lift + contact.normal * clearance;
    std::int64_t collider = 0;
    if constexpr (D == 2) {
      if (mover.node.test_move(from, motion, base, 0.08, true)) collider = base.get_collider_id();
    } else {
      if (mover.node.test_move(from, motion, base, 0.001, true, 1))
        collider = base.get_collider_id(0);
    }
    if (static_cast<ObjectId>(collider) == contact.collider) return;
  }
}

template <int D>
gd::Object collider_shape(const CollisionObject<D>& self) {
  const auto body = object_of(self.contact.collider).template as<gd::CollisionObject<D>>();
  return body.shape_owner_get_owner(body.shape_find_owner(self.shape_index));
}

// In 3D, most of Godot's methods take the index of one of several contacts. Ours have only one.
template <int D, class Get>
void add_indexed(ClassBuilder<CollisionObject<D>>& builder, const char* name, Get get,
                 const char* help) {
  if constexpr (D == 2) {
    builder.method(name, get, {}, help);
  } else {
    builder.method(
        name, [=](CollisionObject<D>& self, std::int64_t /*index*/) { return get(self); },
        {{"collision_index", std::int64_t{0}}}, help);
  }
}

}  // namespace

template <int D>
CollisionRef<D> make_collision(const Mover<D>& mover, const Contacts<D>& contacts,
                               std::size_t index) {
  auto made = CollisionRef<D>::make();
  CollisionObject<D>& collision = *instance_of<CollisionObject<D>>(made);
  const Contact<D>& contact = collision.contact = contacts.list[index];
  collision.travel = contacts.travel;
  collision.remainder = contacts.remainder;
  collision.local_shape = mover.link.outline.owner;
  if (!mover.space || !mover.node.is_inside_tree()) return made;
  if (const MirroredNode<D>* mirrored = mover.space->mirror.find(contact.collider)) {
    collision.shape_index = mirrored->shape_index(contact.body);
    collision.collider_velocity = mirrored->velocity_at(contact.point, mover.space->tick());
  } else {
    collision.collider_velocity =
        object_of(contact.collider).template as<gd::CharacterBody<D>>().get_velocity();
  }
  fill_base(made.template as<gd::KinematicCollision<D>>(), mover, contact, contacts.travel);
  return made;
}

template <int D>
void register_collision() {
  using T = CollisionObject<D>;
  ClassBuilder<T> builder("A surface that a Surefoot character met in its last move.");
  add_indexed(
      builder, "get_position", [](T& self) -> Vector<D> { return self.contact.point; },
      "The point of contact, in global coordinates.");
  add_indexed(
      builder, "get_normal", [](T& self) -> Vector<D> { return self.contact.normal; },
      "The normal of the face that was hit.");
  add_indexed(
      builder, "get_collider", [](T& self) { return object_of<gd::Object>(self.contact.collider); },
      "The node that was hit, or null if it has been freed.");
  add_indexed(
      builder, "get_collider_id",
      [](T& self) { return static_cast<std::int64_t>(self.contact.collider); },
      "That node's instance ID.");
  add_indexed(
      builder, "get_collider_shape", [](T& self) { return collider_shape(self); },
      "That node's collision shape, if it is a physics body.");
  add_indexed(
      builder, "get_collider_shape_index", [](T& self) { return self.shape_index; },
      "That shape's index in its body.");
  add_indexed(
      builder, "get_collider_velocity", [](T& self) -> Vector<D> { return self.collider_velocity; },
      "The velocity of what was hit.");
  add_indexed(
      builder, "get_local_shape", [](T& self) { return object_of<gd::Object>(self.local_shape); },
      "The character's own collision shape.");
  builder.method(
      "get_travel", [](T& self) -> Vector<D> { return self.travel; }, {},
      "How far the character went in the whole move.");
  builder.method(
      "get_remainder", [](T& self) -> Vector<D> { return self.remainder; }, {},
      "The part of the move that it did not make.");
  const auto angle = [](T& self, Vector<D> up) {
    return std::acos(std::clamp(dot(self.contact.normal, Vec<D>(up)), -1.0, 1.0));
  };
  const Parameter up = {"up_direction", Vector<D>(-default_down<D>)};
  const char* const help = "The angle between the normal and [param up_direction], in radians.";
  if constexpr (D == 2) {
    builder.method("get_angle", angle, {up}, help);
  } else {
    builder.method(
        "get_angle", [=](T& self, std::int64_t /*index*/, Vector<D> v) { return angle(self, v); },
        {{"collision_index", std::int64_t{0}}, up}, help);
  }
}

template CollisionRef<2> make_collision(const Mover<2>&, const Contacts<2>&, std::size_t);
template CollisionRef<3> make_collision(const Mover<3>&, const Contacts<3>&, std::size_t);
template void register_collision<2>();
template void register_collision<3>();

}  // namespace surefoot::godot
