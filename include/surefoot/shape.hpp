/// Shapes: values that are cheap to copy and never change. They need no world.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <surefoot/math.hpp>
#include <surefoot/result.hpp>

namespace surefoot {

/// Every point within `radius` of `center`.
template <int D>
struct Ball {
  Vec<D> center = {};
  double radius = 0.5;
};

using Circle = Ball<2>;
using Sphere = Ball<3>;

/// Every point within `radius` of the segment from `a` to `b`.
template <int D>
struct Capsule {
  Vec<D> a = {};
  Vec<D> b = {};
  double radius = 0.5;
};

using Capsule2 = Capsule<2>;
using Capsule3 = Capsule<3>;

/// A ball that is stretched along the axes.
template <int D>
struct Oval {
  Vec<D> center = {};
  Vec<D> radii = {};
};

using Ellipse = Oval<2>;
using Ellipsoid = Oval<3>;

/// Any shape, with its place. The plain structs convert to it. One made from bad numbers keeps
/// the error, and every call that is given it refuses with that error.
template <int D>
class Shape {
 public:
  Shape();
  Shape(const Ball<D>& ball);
  Shape(const Box<D>& box);
  Shape(const Capsule<D>& capsule);
  Shape(const Oval<D>& oval);

  /// The same shape, turned about the origin and then moved.
  [[nodiscard]] Shape placed(const Pose<D>& pose) const;

  /// The least box along the axes that holds it.
  [[nodiscard]] Box<D> bounds() const;

  /// Why it cannot be used, if it cannot.
  [[nodiscard]] Error error() const;
};

using Shape2 = Shape<2>;
using Shape3 = Shape<3>;

/// Three positions in a list of vertices. Seen from the front they run counter-clockwise.
using TriangleIndices = std::array<std::uint32_t, 3>;

/// The most triangles, and the most vertices, of one mesh.
inline constexpr std::uint32_t max_mesh_triangles = 100'000'000;

/// A triangle soup: cracks, slivers, doubled faces and any winding are fine. The data is copied.
struct MeshDef {
  std::span<const Vec3> vertices = {};
  std::span<const TriangleIndices> triangles = {};
  /// A number of your choice for each triangle, which hits report. Empty means 0 for all.
  std::span<const std::uint32_t> materials = {};
  /// Solid from the front only, so that things pass through from behind.
  bool one_sided = false;
};

/// Builds a mesh and its tree. Copies of the shape share them.
Result<Shape3> make_mesh(const MeshDef& mesh);

}  // namespace surefoot
