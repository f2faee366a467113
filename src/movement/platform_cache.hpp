// The part of a contact cache that holds a moving mesh: the one that the character rides on. Its
// triangles are kept in the mesh's own frame, so they stay valid however it moves and turns.
#pragma once

#include "base/memory.hpp"
#include "movement/near_triangles.hpp"

namespace surefoot::detail::movement {

class PlatformCache {
 public:
  PlatformCache();

  // Call before `visit`, in each move. Refills the cache unless it already covers `needed`, which
  // is relative to `origin`, as are the paths that follow. `travel` is how far the character is
  // likely to go over the body in each move. False unless the body is a mesh or a height field
  // whose triangles there fit.
  bool cover(const Body<3>& body, Vec3 origin, const Box3& needed, Vec3 travel);

  // As `Surroundings::visit`, for a path whose bounds are `region`.
  void visit(const Path<3>& path, const Box3& region,
             FunctionRef<double(const TriangleObstacle&)> visit) const;

 private:
  static constexpr std::size_t capacity = 32;

  bool refill(const Body<3>& body, const Box3& needed, Vec3 travel);
  Box3 to_local(const Box3& region) const;

  // Of this move.
  const Body<3>* body_ = nullptr;
  Frame<3> frame_;
  Vec3 origin_;
  double rounding_ = 0;  // How far a triangle in the world may be from its place in the frame.

  BodyId id_;
  std::uint64_t changed_at_ = 0;
  int moves_ahead_ = 0;           // How many moves one refill should last.
  int pause_ = 0;                 // Refills left to skip after an overflow.
  Box3 region_ = empty_box<3>();  // The packs are relative to its center.
  Array<TrianglePiece> triangles_;
  Array<TrianglePack> packs_;
};

}  // namespace surefoot::detail::movement
