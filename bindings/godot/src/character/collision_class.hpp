// SurefootCollision2D and SurefootCollision3D: what `get_slide_collision` returns.
#pragma once

#include "character/contacts.hpp"
#include "glue/classes.hpp"

namespace surefoot::godot {

template <int D>
struct CollisionObject {
  static constexpr const char* class_name = D == 2 ? "SurefootCollision2D" : "SurefootCollision3D";
  using Base = gd::KinematicCollision<D>;
  explicit CollisionObject(Base /*object*/) {}

  Contact<D> contact;
  Vec<D> travel, remainder, collider_velocity;
  std::int64_t shape_index = 0;
  ObjectId local_shape = 0;
};

template <int D>
using CollisionRef = Ref<Instance<CollisionObject<D>>>;

template <int D>
CollisionRef<D> make_collision(const Mover<D>& mover, const Contacts<D>& contacts,
                               std::size_t index);

template <int D>
void register_collision();

}  // namespace surefoot::godot
