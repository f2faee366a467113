#include "geometry/convex.hpp"

#include "geometry/curved_solids.hpp"
#include "geometry/hull.hpp"

namespace surefoot::detail {
namespace {

template <int D>
Vec<D> local_support(const Convex<D>& convex, Vec<D> direction) {
  if (convex.core == Core::hull) return furthest_point<D>(convex.hull->vertices, direction);
  if (convex.core == Core::box) {
    Vec<D> corner;
    for (int i = 0; i < D; ++i) corner[i] = convex.points[direction[i] > 0 ? 1 : 0][i];
    return corner;
  }
  return with_solid(convex,
                    [&](auto solid) { return solid.support(convex.half_sizes(), direction); });
}

}  // namespace

template <int D>
Convex<D> translated(const Convex<D>& convex, Vec<D> offset) {
  Convex<D> moved = convex;
  if (convex.is_corners() || convex.is_aligned_box()) {
    for (Vec<D>& point : moved.points) point += offset;
  } else {
    moved.frame.origin += offset;
  }
  return moved;
}

template <int D>
Vec<D> core_support(const Convex<D>& convex, Vec<D> direction) {
  if (convex.is_corners()) return furthest_point<D>(convex.points, direction);
  return convex.frame.to_world(local_support(convex, convex.frame.direction_to_local(direction)));
}

template <int D>
Vec<D> support(const Convex<D>& convex, Vec<D> direction) {
  return core_support(convex, direction) + direction * convex.radius;
}

template <int D>
Box<D> bounds(const Convex<D>& convex) {
  if (convex.is_corners()) {
    const auto& [a, b, c] = convex.points;
    return inflated(Box<D>{min(min(a, b), c), max(max(a, b), c)}, convex.radius);
  }
  if (convex.core == Core::box) return convex.frame.to_world(convex.local_box());
  if (!convex.frame.rotated) {
    return convex.frame.to_world(convex.core == Core::hull
                                     ? convex.hull->bounds
                                     : Box<D>{-convex.half_sizes(), convex.half_sizes()});
  }
  Box<D> box;
  for (int i = 0; i < D; ++i) {
    box.min[i] = core_support(convex, -unit_axes<D>()[i])[i];
    box.max[i] = core_support(convex, unit_axes<D>()[i])[i];
  }
  return box;
}

template <int D>
Vec<D> middle_of(const Convex<D>& convex) {
  const auto& [a, b, c] = convex.points;
  if (convex.is_capsule()) return (a + b) * 0.5;
  if (convex.core == Core::triangle) return (a + b + c) / 3;
  if (convex.core == Core::box) return convex.frame.to_world(center(convex.local_box()));
  return convex.frame.to_world(convex.core == Core::hull ? convex.hull->middle : Vec<D>{});
}

template Convex<2> translated(const Convex<2>&, Vec2);
template Convex<3> translated(const Convex<3>&, Vec3);
template Vec2 core_support(const Convex<2>&, Vec2);
template Vec3 core_support(const Convex<3>&, Vec3);
template Vec2 support(const Convex<2>&, Vec2);
template Vec3 support(const Convex<3>&, Vec3);
template Box2 bounds(const Convex<2>&);
template Box3 bounds(const Convex<3>&);
template Vec2 middle_of(const Convex<2>&);
template Vec3 middle_of(const Convex<3>&);

}  // namespace surefoot::detail
