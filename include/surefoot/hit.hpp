/// Handles, rays, and the hits that queries return.
#pragma once

#include <cstdint>

#include <surefoot/math.hpp>

namespace surefoot {

/// Names a body of one world. The default is null. Once its body is removed it stays stale for
/// good, and never names another.
struct BodyId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  /// False for null.
  explicit constexpr operator bool() const { return generation != 0; }
  friend constexpr bool operator==(BodyId a, BodyId b) {
    return a.index == b.index && a.generation == b.generation;
  }
};

/// A half line, or the first `max_distance` of it.
template <int D>
struct Ray {
  Vec<D> origin = {};
  /// Of any length. Zero makes the ray a test of its origin.
  Vec<D> direction = {};
  double max_distance = unlimited;
};

using Ray2 = Ray<2>;
using Ray3 = Ray<3>;

/// The result of a raycast, a shape cast or an overlap query.
template <int D>
struct Hit {
  /// Null in a call that takes no world.
  BodyId body = {};
  /// As given in `BodyDef`.
  std::uint64_t user_data = 0;
  /// Which child of a compound; otherwise 0.
  std::uint32_t part = 0;
  /// Which triangle of a mesh or a height field, or which edge of a chain; otherwise 0.
  std::uint32_t primitive = 0;
  /// The primitive's material number.
  std::uint32_t material = 0;
  /// The ray or the sweep began inside the shape, and `distance` is 0.
  bool started_inside = false;
  /// How far a ray or a sweep went. For overlaps and nearest shapes it is the gap between the
  /// two, and negative by their depth where they overlap.
  double distance = 0;
  /// The time of impact: `distance` as a fraction of a sweep's displacement or a ray's
  /// `max_distance`.
  double fraction = 0;
  /// On the surface that was hit.
  Vec<D> point = {};
  /// The contact normal: unit, and away from what was hit. On an edge it is slanted.
  Vec<D> normal = {};
  /// The unit normal of the face itself, on the side that was hit.
  Vec<D> surface_normal = {};
};

using Hit2 = Hit<2>;
using Hit3 = Hit<3>;

}  // namespace surefoot
