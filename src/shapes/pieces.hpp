// Takes any shape apart into convex pieces. A concave polygon gives the edges of its outline, so
// only the queries of shape_queries.hpp know of its inside.
#pragma once

#include <cstdint>
#include <span>

#include <surefoot/shape.hpp>

#include "base/function_ref.hpp"
#include "geometry/convex.hpp"

namespace surefoot::detail {

// Where in its shape a piece comes from; see `Hit`. No two pieces share part and primitive.
struct PieceLabel {
  std::uint32_t part = 0, primitive = 0, material = 0;
};

template <int D>
struct Piece {
  Convex<D> convex;
  PieceLabel label;
  // For a one-sided triangle or edge, the unit normal of its solid side. Otherwise zero.
  Vec<D> front;
};

// Visits at least the pieces of `shape`, placed at `pose`, that reach into `region`, until `visit`
// returns false. Returns false if it was stopped.
template <int D>
bool visit_pieces(const Shape<D>& shape, const Pose<D>& pose, const Box<D>& region,
                  FunctionRef<bool(const Piece<D>&)> visit);

// The same for the pieces that `box` meets as it goes `distance` along the unit `direction`.
// `visit` returns the distance that is still worth searching, or a negative one to stop.
template <int D>
void visit_pieces(const Shape<D>& shape, const Pose<D>& pose, const Box<D>& box, Vec<D> direction,
                  double distance, FunctionRef<double(const Piece<D>&)> visit);

// A piece of a mesh or a height field, without the cost of making a `Convex`.
struct TrianglePiece {
  Triangle triangle;  // Counter-clockwise from the front, under a mirroring scale too.
  PieceLabel label;
  bool one_sided = false;
};

// A capsule that goes `distance` along the unit or zero `direction`, and stops up to `stopping_gap`
// short of what it meets. That gap is above 0.
struct ContactSearch {
  Capsule3 capsule;
  Vec3 direction;
  double distance = 0, stopping_gap = 0;
  // Returns the distance that is still worth searching, or a negative one to stop.
  FunctionRef<double(const TrianglePiece&)> visit;
};

// Like the first `visit_pieces`, for the character's hot path: triangles go to `visit_triangles`
// a few at a time, and all other pieces to `visit_solid`. If there is a `search`, a mesh gives its
// triangles to that instead, and may leave out those that the capsule does not meet.
bool visit_pieces(const Shape3& shape, const Pose3& pose, const Box3& region,
                  FunctionRef<bool(std::span<const TrianglePiece>)> visit_triangles,
                  FunctionRef<bool(const Piece<3>&)> visit_solid,
                  const ContactSearch* search = nullptr);

// The bounds of `shape` at `pose`, in constant time. They may be loose if it is rotated.
template <int D>
Box<D> bounds(const Shape<D>& shape, const Pose<D>& pose);

}  // namespace surefoot::detail
