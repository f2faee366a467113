/// Collision tests between two shapes, or a shape and a ray or a point: the narrow phase on its
/// own. They need no world, allocate nothing, and may run on many threads. Of two shapes, at least
/// one must be convex.
#pragma once

#include <cstdint>
#include <optional>

#include <surefoot/hit.hpp>
#include <surefoot/result.hpp>
#include <surefoot/shape.hpp>

namespace surefoot {

/// The widest gap, and the greatest depth, that count as touching, in world units. Left out, it is
/// a billionth of the smaller shape's size, and more far from the origin. With 0, points, circles,
/// spheres and boxes that are not rotated are decided exactly.
using Tolerance = std::optional<double>;

/// Whether two things are apart, touch or overlap. For a point, that is outside, on the surface or
/// inside.
enum class Relation : std::uint8_t { separate, touching, overlapping };

/// Whether two shapes touch or overlap.
[[nodiscard]] Answer overlap(const Shape2& a, const Shape2& b, Tolerance tolerance = {});
[[nodiscard]] Answer overlap(const Shape3& a, const Shape3& b, Tolerance tolerance = {});

/// Whether two shapes are separate, touch or overlap.
[[nodiscard]] Result<Relation> relate(const Shape2& a, const Shape2& b, Tolerance tolerance = {});
[[nodiscard]] Result<Relation> relate(const Shape3& a, const Shape3& b, Tolerance tolerance = {});

/// The same for a point. Meshes, height fields and chains have no inside.
[[nodiscard]] Result<Relation> relate(Vec2 point, const Shape2& shape, Tolerance tolerance = {});
[[nodiscard]] Result<Relation> relate(Vec3 point, const Shape3& shape, Tolerance tolerance = {});

/// Where two shapes come closest, or overlap most. Of a shape that is not convex, it tells of the
/// nearest or the deepest piece.
template <int D>
struct Proximity {
  /// The gap between them; 0 if they overlap.
  double distance = 0;
  /// How far `a` must move along `normal` to only touch; 0 if they are apart.
  double depth = 0;
  /// Unit, from `b` toward `a`.
  Vec<D> normal = {};
  /// On each surface. They are `distance` or `depth` apart, along `normal`.
  Vec<D> point_a = {};
  Vec<D> point_b = {};
  /// As in `Hit`, for the shape that is not convex.
  std::uint32_t part = 0;
  std::uint32_t primitive = 0;
  std::uint32_t material = 0;
};

using Proximity2 = Proximity<2>;
using Proximity3 = Proximity<3>;

/// The distance between two shapes and their closest points, or the depth if they overlap. It is a
/// miss only for a shape with nothing in it, such as a mesh with no triangles.
[[nodiscard]] Found<Proximity2> closest_points(const Shape2& a, const Shape2& b);
[[nodiscard]] Found<Proximity3> closest_points(const Shape3& a, const Shape3& b);

/// The penetration depth and normal, for depenetration (the minimum translation vector). A miss if
/// the shapes are separate.
[[nodiscard]] Found<Proximity2> penetration(const Shape2& a, const Shape2& b,
                                            Tolerance tolerance = {});
[[nodiscard]] Found<Proximity3> penetration(const Shape3& a, const Shape3& b,
                                            Tolerance tolerance = {});

/// A shape cast: where `mover` first hits `target` as it moves by `displacement`, with no
/// tunneling.
///
/// If it starts overlapping, the hit is at distance 0 with `started_inside`, and `normal` is the
/// direction of depenetration. It does not hit what it only slides along, leaves or grazes.
[[nodiscard]] Found<Hit2> sweep(const Shape2& mover, Vec2 displacement, const Shape2& target);
[[nodiscard]] Found<Hit3> sweep(const Shape3& mover, Vec3 displacement, const Shape3& target);

/// A raycast: where a ray first hits a shape. From inside a solid, the hit is at distance 0 with
/// `started_inside`, and `normal` points the shortest way out.
[[nodiscard]] Found<Hit2> cast_ray(const Ray2& ray, const Shape2& shape);
[[nodiscard]] Found<Hit3> cast_ray(const Ray3& ray, const Shape3& shape);

}  // namespace surefoot
