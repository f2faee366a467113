// A world's bodies: their storage, their handles and the trees that find them.
#pragma once

#include <cstdint>
#include <span>

#include <surefoot/scene.hpp>

#include "base/function_ref.hpp"
#include "base/memory.hpp"
#include "spatial/dynamic_tree.hpp"

namespace surefoot::detail {

template <int D>
struct Body {
  Shape<D> shape;
  Pose<D> pose;
  // Where its last `move_body` began. After adding or a teleport it equals `pose`.
  Pose<D> previous_pose;
  // The `dt` of that move. It may be 0, and then the body has no velocity.
  double move_time = 0;
  // `Bodies::clock()` just after its last `move_body`, and just after its last `teleport_body`.
  // 0 if there has been none.
  std::uint64_t moved_at = 0, teleported_at = 0;
  BodyId id;
  std::uint32_t layers = 0;
  std::uint64_t user_data = 0;
  // A character: it is moved by `drive`, and the public calls that move bodies refuse it.
  bool driven = false;
  bool trigger = false;
};

inline constexpr Error stale_body = {ErrorCode::stale_handle,
                                     "the body is null, or has been removed"};

template <int D>
class Bodies {
 public:
  // Null for a stale handle.
  const Body<D>* find(BodyId id) const {
    return id && id.index < bodies_.size() && bodies_[id.index].id == id ? &bodies_[id.index]
                                                                         : nullptr;
  }

  // Counts the calls that moved or teleported a body, so that a character can tell which of them
  // came after its own last move. Driven bodies do not count.
  std::uint64_t clock() const { return clock_; }

  // Visits at least the solid bodies (not triggers, not driven) in `mask` that reach into `region`
  // anywhere between `previous_pose` and `pose`, until `visit` returns false. Returns false if it
  // was stopped. The order depends on the world's history, so no result may depend on it.
  bool visit_solids(const Box<D>& region, std::uint32_t mask,
                    FunctionRef<bool(const Body<D>&)> visit) const {
    return visit_tree(solids_, region, mask, visit);
  }
  // The same for driven bodies. They have a tree of their own, so that characters who ignore each
  // other do not pay for each other. One with no layers is in no tree.
  bool visit_driven(const Box<D>& region, std::uint32_t mask,
                    FunctionRef<bool(const Body<D>&)> visit) const {
    return (mask & driven_layers_) == 0 || visit_tree(driven_, region, mask, visit);
  }

  // The arguments of these have been checked.
  Result<BodyId> add_driven(const Shape<D>& shape, const BodyDef<D>& def);
  void change_driven(BodyId id, const Shape<D>& shape, std::uint32_t layers,
                     std::uint64_t user_data);
  // Takes a driven body from where it is through the points of `path`, crossing triggers on the
  // way. It allocates nothing once warm. Like every change, it is for one thread at a time.
  void drive(BodyId id, std::span<const Vec<D>> path);
  void teleport_driven(BodyId id, Vec<D> position);

  Result<BodyId> add(const Shape<D>& shape, const BodyDef<D>& def, bool driven = false);
  void remove(BodyId id);
  void move(BodyId id, const Pose<D>& pose, double dt);
  void teleport(BodyId id, const Pose<D>& pose);

 private:
  bool visit_tree(const DynamicTree<D>& tree, const Box<D>& region, std::uint32_t mask,
                  FunctionRef<bool(const Body<D>&)> visit) const {
    const auto visit_item = [&](std::uint32_t index) {
      return (bodies_[index].layers & mask) == 0 || visit(bodies_[index]);
    };
    // A world of one mesh is common, and the mesh has a tree of its own.
    if (tree.size() <= 1) return tree.size() == 0 || visit_item(tree.first_item());
    return tree.view().walk(region, visit_item);
  }

  DynamicTree<D>* tree_of(const Body<D>& body);
  void enter_tree(const Body<D>& body);
  void leave_tree(const Body<D>& body);

  Array<Body<D>> bodies_;  // A free slot's generation is 0.
  Array<BodyId> free_;     // The handles that free slots will have.
  DynamicTree<D> solids_, driven_, triggers_;
  std::uint32_t driven_layers_ = 0;  // Every layer that a driven body has been in.
  std::uint64_t clock_ = 0;
};

}  // namespace surefoot::detail
