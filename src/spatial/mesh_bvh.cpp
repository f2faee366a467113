#include "spatial/mesh_bvh.hpp"

#include <algorithm>
#include <cmath>

#include "base/bounded_list.hpp"
#include "geometry/tolerance.hpp"
#include "spatial/quads.hpp"

namespace surefoot::detail {
namespace {

// Far below the size of any real triangle, and its inverse fits in a float.
constexpr double min_quantum = 0x1p-50;

// As a fraction of a leaf's distance from the origin: far above what doubles round by there.
constexpr double min_relative_quantum = 0x1p-40;

double power_of_two_above(double v) {
  int exponent = 0;
  std::frexp(v, &exponent);
  return std::ldexp(1.0, exponent);
}

// The nearest integer to a `v` below 2^51, without a call.
double round_to_integer(double v) {
  constexpr double no_fraction = 0x1.8p52;
  return (v + no_fraction) - no_fraction;
}

// `vertices` starts at the leaf's first.
Box3 bounds_of(const MeshLeaf& leaf, const Vec3* vertices) {
  Box3 box = empty_box<3>();
  for (std::size_t lane = 0; lane < leaf.quad_count; ++lane) {
    for (const std::uint8_t vertex : leaf.vertex[lane]) box = merged(box, vertices[vertex]);
  }
  return box;
}

// Sets a leaf's grid and corners from its vertices.
void quantize_corners(MeshLeaf& leaf, const Vec3* vertices, Vec3 origin) {
  const Box3 box = translated(bounds_of(leaf, vertices), -origin);
  Vec3 middle;
  for (int axis = 0; axis < 3; ++axis) {
    leaf.middle[axis] = static_cast<float>(center(box)[axis]);
    middle[axis] = leaf.middle[axis];
  }
  const double reach = magnitude(translated(box, -middle));
  const double inverse_quantum =
      1 / power_of_two_above(
              max(max(reach / max_quantized, magnitude(box) * min_relative_quantum), min_quantum));
  leaf.inverse_quantum = static_cast<float>(inverse_quantum);
  for (std::size_t lane = 0; lane < leaf.quad_count; ++lane) {
    for (int i = 0; i < 4; ++i) {
      const Vec3 quantized = (vertices[leaf.vertex[lane][i]] - origin - middle) * inverse_quantum;
      for (int axis = 0; axis < 3; ++axis) {
        leaf.corner[i][axis][lane] = static_cast<std::int16_t>(round_to_integer(quantized[axis]));
      }
    }
  }
}

BoundedList<Quad, lane_count> pairs_first(std::span<const Quad> quads,
                                          std::span<const std::uint32_t> items) {
  BoundedList<Quad, lane_count> ordered;
  for (const bool lone : {false, true}) {
    for (const std::uint32_t item : items) {
      if ((quads[item].triangle[1] == Quad::none) == lone) ordered.push_back(quads[item]);
    }
  }
  return ordered;
}

}  // namespace

MeshBvh::MeshBvh(std::span<const Vec3> vertices, std::span<const TriangleIndices> triangles) {
  const Array<Quad> quads = pair_up(vertices, triangles);
  leaves_.reserve(quads.size() / 6 + 1);
  numbers_.reserve(triangles.size());
  vertices_.reserve(std::min(vertices.size() + vertices.size() / 3, 4 * quads.size()));
  // For each vertex, one more than the place of its latest copy.
  Array<std::uint32_t> copies(vertices.size());
  const auto bounds_of_quad = [&](std::uint32_t item) {
    const auto& [a, b, c] = triangles[quads[item].triangle[0]];
    return merged(detail::bounds(Triangle{vertices[a], vertices[b], vertices[c]}),
                  vertices[quads[item].vertex(triangles, 3)]);
  };
  const auto add_quad = [&](MeshLeaf& leaf, const Quad& quad) {
    const int lane = leaf.quad_count++;
    for (int i = 0; i < 4; ++i) {
      const std::uint32_t vertex = quad.vertex(triangles, i);
      if (copies[vertex] <= leaf.first_vertex) {
        vertices_.push_back(vertices[vertex]);
        copies[vertex] = static_cast<std::uint32_t>(vertices_.size());
      }
      leaf.vertex[lane][i] = static_cast<std::uint8_t>(copies[vertex] - 1 - leaf.first_vertex);
    }
  };
  const auto add_leaf = [&](std::span<const std::uint32_t> items, Vec3 origin) {
    MeshLeaf& leaf = leaves_.emplace_back();
    leaf.first_triangle = static_cast<std::uint32_t>(numbers_.size());
    // A leaf names vertices by one byte. This start covers all that the leaf may add, and as many
    // earlier ones as possible.
    const std::size_t end = vertices_.size() + 4 * items.size();
    leaf.first_vertex = static_cast<std::uint32_t>(end - std::min<std::size_t>(end, 256));
    const auto ordered = pairs_first(quads, items);
    for (const Quad& quad : ordered) add_quad(leaf, quad);
    for (std::size_t in_leaf = 0; in_leaf < triangles_per_leaf; ++in_leaf) {
      const std::size_t lane = in_leaf % lane_count, half = in_leaf / lane_count;
      if (lane >= items.size() || ordered[lane].triangle[half] == Quad::none) continue;
      numbers_.push_back(ordered[lane].triangle[half]);
      leaf.used |= static_cast<std::uint16_t>(1U << in_leaf);
      leaf.turns |= std::uint32_t{ordered[lane].turn[half]} << 2 * in_leaf;
    }
    quantize_corners(leaf, &vertices_[leaf.first_vertex], origin);
    return static_cast<std::uint32_t>(leaves_.size() - 1);
  };
  bvh_ = StaticBvh<3>(static_cast<std::uint32_t>(quads.size()), bounds_of_quad, add_leaf);
  trim(leaves_);
  trim(vertices_);
}

Box3 MeshBvh::leaf_bounds(std::uint32_t slot) const {
  const MeshLeaf& leaf = leaves_[slot / triangles_per_leaf];
  return bounds_of(leaf, &vertices_[leaf.first_vertex]);
}

void MeshBvh::traverse_sweep(const Box3& box, const Capsule3& capsule, const Vec3& direction,
                             double distance, SweepVisitor visit, double stopping_gap) const {
  if (leaves_.empty()) return;
  const FloatSweep<3> sweep = float_sweep(box, direction, distance);
  FloatCapsuleSweep rounded = {};
  for (int axis = 0; axis < 3; ++axis) {
    rounded.end[axis] = static_cast<float>(capsule.a[axis]);
    rounded.axis[axis] = static_cast<float>(capsule.b[axis] - capsule.a[axis]);
    rounded.direction[axis] = static_cast<float>(direction[axis]);
  }
  rounded.distance = sweep.distance;
  // Covers the rounding of these numbers and of the kernel's sums of them.
  const double slack = (largest(abs(capsule.a) + abs(capsule.b)) + capsule.radius) * 0x1p-19;
  rounded.radius = round_up(capsule.radius + slack);
  rounded.stopping_gap = static_cast<float>(stopping_gap);
  const MeshKernels& kernels = spatial_kernels().mesh;
  (stopping_gap > 0 ? kernels.traverse_contacts : kernels.traverse_sweep)(nodes(), sweep, rounded,
                                                                          visit);
}

}  // namespace surefoot::detail
