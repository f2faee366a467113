#pragma once

#include "mirror/source.hpp"

namespace surefoot::godot {

// Notices changes to a character's collision shapes. It asks the CollisionShape nodes, which a move
// touches anyway, and reads the body's own list of shapes only if they have changed.
template <int D>
class ShapeWatch {
 public:
  // Changes with the shapes.
  std::uint64_t signature(gd::CollisionObject<D> body, Resources<D>& resources);
  // Call it whenever the body's children change, since it keeps pointers to them.
  void reset() { *this = {}; }

  Handle first_child() const { return children_[0]; }
  Handle first_resource() const { return resources_[0]; }

 private:
  static constexpr std::size_t most_children = 3;

  std::uint64_t quick_signature(const Resources<D>& resources);
  bool list_children(gd::CollisionObject<D> body);

  std::array<gd::CollisionShape<D>, most_children> children_ = {};
  // They are kept alive, so that no other resource gets the same address.
  std::array<Ref<gd::Shape<D>>, most_children> resources_ = {};
  std::optional<std::uint64_t> quick_;  // Empty unless `children_` has all of the shapes.
  std::uint64_t full_ = 0;
};

}  // namespace surefoot::godot
