// A world's bodies: their storage, their handles and the trees that find them.
#pragma once

#include <cstdint>
#include <span>

#include <surefoot/scene.hpp>

#include "base/function_ref.hpp"

namespace surefoot::detail {

template <int D>
struct Body {
  Shape<D> shape;
  Pose<D> pose;
  // Where its last `move_body` began. After adding or a teleport it equals `pose`.
  Pose<D> previous_pose;
  // The `dt` of that move.
  double move_time = 0;
  // `Bodies::clock()` just after its last `move_body`, and just after its last `teleport_body`.
  // 0 if there has been none.
  std::uint64_t moved_at = 0, teleported_at = 0;
  BodyId id;
  std::uint32_t layers = 0;
  std::uint64_t user_data = 0;
  // A character: it is moved by `drive`, and the public calls that move bodies refuse it.
  bool driven = false;
};

template <int D>
class Bodies {
 public:
  // Null for a stale handle.
  const Body<D>* find(BodyId id) const;

  // Counts the calls that moved or teleported a body, so that a character can tell which of them
  // came after its own last move. Driven bodies do not count.
  std::uint64_t clock() const;

  // Visits at least the solid bodies (not triggers, not driven) in `mask` that reach into `region`
  // anywhere between `previous_pose` and `pose`, until `visit` returns false. Returns false if it
  // was stopped.
  bool visit_solids(const Box<D>& region, std::uint32_t mask,
                    FunctionRef<bool(const Body<D>&)> visit) const;
  // The same for driven bodies. They have a tree of their own, so that characters who ignore each
  // other do not pay for each other. One with no layers is in no tree.
  bool visit_driven(const Box<D>& region, std::uint32_t mask,
                    FunctionRef<bool(const Body<D>&)> visit) const;

  // The arguments of these have been checked.
  Result<BodyId> add_driven(const Shape<D>& shape, const BodyDef<D>& def);
  void change_driven(BodyId id, const Shape<D>& shape, std::uint32_t layers,
                     std::uint64_t user_data);
  // Takes a driven body from where it is through the points of `path`, crossing triggers on the
  // way. It allocates nothing once warm.
  void drive(BodyId id, std::span<const Vec<D>> path);
  void teleport_driven(BodyId id, Vec<D> position);
};

}  // namespace surefoot::detail
