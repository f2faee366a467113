// The exact part of a raycast through a mesh or a height field: finds the first of the triangles
// that a traversal offers. It works in the triangles' own space, where neighbours share their
// corners to the last digit.
#pragma once

#include "base/bit_cast.hpp"
#include "geometry/ray_triangle.hpp"
#include "shapes/shape_queries.hpp"
#include "simd/targets.hpp"

namespace surefoot::detail {

// Without a copy, where the source keeps them.
template <class Source>
inline auto corners_in(const Source& source, std::uint32_t id) {
  if constexpr (requires { source.corners(id); }) {
    return source.corners(id);
  } else {
    return source.triangle(id);
  }
}

// `Source` is as for `TriangleSurface`.
template <class Source>
struct TriangleRaySearch {
  static constexpr std::uint32_t none = ~0U;

  // Returns the distance that is still worth searching. Whether the traversal is `sure` that the
  // ray's line crosses the triangle changes no result.
  double offer(std::uint32_t id, bool sure) {
    const auto& [a, b, c] = corners_in(source, id);
    const FacePlane plane(line, a, b, c);
    const double distance = distance_to(plane, a, b, c, sure);
    if (distance < 0 || distance > limit) return limit;
    const std::uint32_t number = source.primitive(id);
    if (distance >= limit && number > primitive) return limit;
    limit = distance;
    primitive = number;
    material = source.material(id);
    if (search == Search::any) return -1;
    // The first hit is usually the closest. Computing its normal now overlaps with the rest of the
    // traversal.
    normal = normal_of(plane, a, b, c);
    return limit;
  }

  // The same for the closest hit, without branches that cannot be predicted, so that the tests of a
  // wave's rays overlap. The next two calls then complete the hit.
  double offer_in_wave(std::uint32_t id, bool sure) {
    const auto& [a, b, c] = corners_in(source, id);
    const double distance = distance_to(FacePlane(line, a, b, c), a, b, c, sure);
    int loses = int{distance < 0} | int{distance > limit};
    // Only a tie reads the triangles' numbers, which are seldom in the cache.
    if (distance == limit && winner != none) {
      loses = int{source.primitive(id) > source.primitive(winner)};
    }
    const auto pick = [loses](auto kept, auto offered) {
      return offered ^ ((kept ^ offered) & static_cast<decltype(kept)>(-loses));
    };
    winner = pick(winner, id);
    limit = bit_cast<double>(pick(bit_cast<std::int64_t>(limit), bit_cast<std::int64_t>(distance)));
    return limit;
  }

  void find_labels() {
    if (winner == none) return;
    primitive = source.primitive(winner);
    material = source.material(winner);
  }

  void find_normal() {
    if (winner == none) return;
    const auto& [a, b, c] = corners_in(source, winner);
    normal = normal_of(FacePlane(line, a, b, c), a, b, c);
  }

  // For `ray` in the world, where `at` places the triangles.
  template <class MaybeHit, class Place>
  MaybeHit hit(const Place& at, const Ray3& ray) const {
    if (primitive == none) return {};
    const bool has_face = norm_squared(normal) > 0;
    // Adding zero leaves no negative zeros.
    const Vec3 facing = (has_face ? at.normal_to_world(normal) : -ray.direction) + Vec3{};
    return Hit3{.primitive = primitive,
                .material = material,
                .distance = abs(limit),
                .point = ray.origin + ray.direction * limit,
                .normal = facing,
                .surface_normal = facing};
  }

  SUREFOOT_INLINE double distance_to(const FacePlane& plane, const Vec3& a, const Vec3& b,
                                     const Vec3& c, bool sure) const {
    return sure && plane.is_well_conditioned()
               ? plane.distance(source.one_sided())
               : distance_to_face(line, {a, b, c}, source.one_sided());
  }

  SUREFOOT_INLINE Vec3 normal_of(const FacePlane& plane, const Vec3& a, const Vec3& b,
                                 const Vec3& c) const {
    return plane.is_well_conditioned() ? plane.normal() : normal_against(line.direction, {a, b, c});
  }

  const Source& source;
  FaceLine line;
  double limit;
  Search search;
  // `primitive` and `material` are kept apart. Side by side, GCC would write them singly and read
  // them as one, which stalls.
  std::uint32_t primitive = none;
  Vec3 normal = {};
  std::uint32_t material = 0;
  std::uint32_t winner = none;  // The triangle's id, in a wave.
};

}  // namespace surefoot::detail
