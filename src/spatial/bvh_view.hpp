// Queries an 8-wide BVH with doubles. They are rounded outward for the float kernels, so that
// nothing is missed. A visitor may therefore get items that are just outside the query.
#pragma once

#include <cstdint>
#include <limits>

#include "math/box.hpp"
#include "spatial/kernels.hpp"

namespace surefoot::detail {

// The least slack that rounding adds. It keeps a ray that runs along a box's face inside it.
inline constexpr double min_float_slack = 1e-20;

inline float round_down(double v) {
  return static_cast<float>(v - (abs(v) * 0x1p-23 + min_float_slack));
}

inline float round_up(double v) { return -round_down(-v); }

template <int D>
inline FloatBox<D> round_outward(const Box<D>& box) {
  FloatBox<D> rounded = {};
  for (int axis = 0; axis < D; ++axis) {
    rounded.min[axis] = round_down(box.min[axis]);
    rounded.max[axis] = round_up(box.max[axis]);
  }
  return rounded;
}

template <int D>
constexpr FloatBox<D> empty_float_box() {
  FloatBox<D> box = {};
  for (int axis = 0; axis < D; ++axis) {
    box.min[axis] = std::numeric_limits<float>::infinity();
    box.max[axis] = -std::numeric_limits<float>::infinity();
  }
  return box;
}

template <int D>
void set_lane(WideNode<D>& node, int lane, const FloatBox<D>& box, std::uint32_t child) {
  for (int axis = 0; axis < D; ++axis) {
    node.min[axis][lane] = box.min[axis];
    node.max[axis][lane] = box.max[axis];
  }
  node.child[lane] = child;
}

template <int D>
WideNode<D> empty_node() {
  WideNode<D> node = {};
  for (int lane = 0; lane < lane_count; ++lane) set_lane(node, lane, empty_float_box<D>(), 0);
  return node;
}

inline float float_distance(double distance) {
  return round_up(min(distance, 100 * max_coordinate));
}

template <int D>
inline FloatSweep<D> float_sweep(const Box<D>& box, const Vec<D>& direction, double distance) {
  FloatSweep<D> sweep = {round_outward(box), {}, float_distance(distance)};
  for (int axis = 0; axis < D; ++axis) {
    const double along = direction[axis];
    sweep.inverse_direction[axis] =
        static_cast<float>(abs(along) * max_inverse > 1 ? 1 / along : max_inverse);
  }
  return sweep;
}

template <int D>
inline FloatRay float_ray(const Vec<D>& origin, const Vec<D>& direction, double distance) {
  FloatRay ray = {{}, {}, float_distance(distance)};
  for (int axis = 0; axis < D; ++axis) {
    ray.origin[axis] = static_cast<float>(origin[axis]);
    ray.direction[axis] = static_cast<float>(direction[axis]);
  }
  return ray;
}

// An `ItemsVisitor` that calls `visit(item)`.
template <class Visit>
auto one_by_one(const Visit& visit) {
  return [&visit](const std::uint32_t* items, int count) {
    for (int i = 0; i < count; ++i) {
      if (!visit(items[i])) return false;
    }
    return true;
  };
}

// A `SweepVisitor` that calls `visit(item)`, which returns a double.
template <class Visit>
auto float_visitor(const Visit& visit) {
  return [&visit](auto... item) {
    const double left = visit(item...);
    return left < 0 ? -1.0F : float_distance(left);
  };
}

template <int D>
const BvhKernels<D>& bvh_kernels() {
  if constexpr (D == 2) {
    return spatial_kernels().bvh2;
  } else {
    return spatial_kernels().bvh3;
  }
}

template <int D>
struct BvhView {
  const WideNode<D>* nodes = nullptr;  // Null for an empty BVH.
  std::uint32_t root = 0;
  Vec<D> origin = {};  // The nodes' boxes are relative to this.

  // Calls `visit(item)` for the items whose boxes meet `box`, until it returns false.
  // Returns false if it was stopped.
  template <class Visit>
  bool traverse(const Box<D>& box, const Visit& visit) const {
    if (nodes == nullptr) return true;
    return bvh_kernels<D>().traverse_box(nodes, root, round_outward(translated(box, -origin)),
                                         one_by_one(visit));
  }

  // Calls `visit(item)` for the items whose boxes `box` meets as it goes `distance` along the unit
  // or zero `direction`, roughly the nearest first. `visit` returns the distance that is still
  // worth searching, or a negative one to stop. Items at just that distance are still visited.
  template <class Visit>
  void traverse(const Box<D>& box, Vec<D> direction, double distance, const Visit& visit) const {
    if (nodes == nullptr) return;
    bvh_kernels<D>().traverse_sweep(nodes, root,
                                    float_sweep(translated(box, -origin), direction, distance),
                                    float_visitor(visit));
  }
};

}  // namespace surefoot::detail
