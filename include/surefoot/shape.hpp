/// Shapes: values that are cheap to copy and never change. They need no world.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <surefoot/detail/shape_data.hpp>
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

/// Upright along Y, with flat ends. `Shape::placed` turns it.
struct Cylinder {
  Vec3 center = {};
  double radius = 0.5;
  /// From end to end.
  double height = 1;
};

/// The straight line from `a` to `b`, with no thickness.
template <int D>
struct Segment {
  Vec<D> a = {};
  Vec<D> b = {};
};

using Segment2 = Segment<2>;
using Segment3 = Segment<3>;

/// Any collision shape, with its position. The structs above convert to it. A shape made from bad
/// numbers keeps the error, and every call that is given the shape fails with that error.
template <int D>
class Shape {
 public:
  /// An empty shape, which every call rejects.
  Shape() = default;
  Shape(const Ball<D>& ball);
  Shape(const Box<D>& box);
  Shape(const Capsule<D>& capsule);
  Shape(const Oval<D>& oval);
  Shape(const Segment<D>& segment);
  Shape(const Cylinder& cylinder)
    requires(D == 3)
      : data_(detail::upright_data(detail::ShapeKind::cylinder, cylinder.center, cylinder.radius,
                                   cylinder.height)) {}

  /// The same shape, rotated about the origin and then moved.
  [[nodiscard]] Shape placed(const Pose<D>& pose) const;

  /// The same shape, stretched from the origin by a factor along each axis. A negative factor
  /// mirrors it. Meshes, height fields and chains go on sharing their data. Factors of unequal
  /// size are an error for capsules, across a cylinder, and for a shape that is already rotated.
  [[nodiscard]] Shape scaled(Vec<D> factors) const;

  /// The axis-aligned bounding box (AABB).
  [[nodiscard]] Box<D> bounds() const;

  /// Whether it is one convex solid, as one shape of every pair must be.
  [[nodiscard]] bool is_convex() const;

  /// Why it cannot be used, if it cannot.
  [[nodiscard]] Error error() const { return data_.error; }

 private:
  friend struct detail::ShapeAccess;
  detail::ShapeData<D> data_;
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

/// Builds a triangle mesh and its BVH. Copies of the shape share them. For a renderer's buffers,
/// see `MeshBuffers`.
Result<Shape3> make_mesh(const MeshDef& mesh);

/// The most points of one hull, polygon or chain, and the most parts of one compound.
inline constexpr std::uint32_t max_shape_elements = 1'000'000;

/// The convex hull of the points. They may repeat, or lie in a plane or a line.
Result<Shape3> make_hull(std::span<const Vec3> points);
Result<Shape2> make_hull(std::span<const Vec2> points);

/// The side of its box at which a ramp or a staircase is highest.
enum class Rise : std::uint8_t { positive_x, negative_x, positive_z, negative_z };

/// A solid wedge that climbs from the bottom of a box to its top.
struct RampDef {
  /// What it fills, before it is rotated.
  Box3 box = {};
  /// Where it is highest.
  Rise rise = Rise::positive_z;
  /// Degrees about the upright through the box's centre: 90 turns +Z into +X.
  double heading = 0;
};

/// Builds a ramp, which is convex.
Result<Shape3> make_ramp(const RampDef& ramp);

/// Solid steps of equal size, the last of which is level with the top of a box.
struct StaircaseDef {
  /// These three are as for a ramp.
  Box3 box = {};
  Rise rise = Rise::positive_z;
  double heading = 0;
  /// How many there are, from 1.
  std::uint32_t steps = 1;
};

/// Builds a staircase: a compound whose parts are its steps, from the lowest.
Result<Shape3> make_staircase(const StaircaseDef& staircase);

/// Terrain: a surface over a grid of heights (a heightmap), solid from both sides. The data is
/// copied.
///
/// The sample in row r and column c is at `origin + (c * spacing.x, height, r * spacing.y)`. Cell
/// `r * (columns - 1) + c` is cut from sample (r, c) to sample (r + 1, c + 1) into the triangles
/// `2 * cell` and `2 * cell + 1`, of which there may be `max_mesh_triangles`.
struct HeightFieldDef {
  /// Row after row, at least two rows.
  std::span<const double> heights = {};
  /// Samples in a row, at least two.
  std::uint32_t columns = 0;
  /// Between columns (along X) and between rows (along Z).
  Vec2 spacing = {1, 1};
  Vec3 origin = {};
  /// For each cell, not zero if it is left out. Empty means none is.
  std::span<const std::uint8_t> holes = {};
  /// For each cell, a number of your choice, which hits report. Empty means 0 for all.
  std::span<const std::uint32_t> materials = {};
};

/// Builds a height field. Copies of the shape share its data.
Result<Shape3> make_height_field(const HeightFieldDef& field);

/// A solid polygon from its corners in either order, convex or not. An outline that crosses or
/// touches itself is rejected.
Result<Shape2> make_polygon(std::span<const Vec2> corners);

/// Edges with no thickness. Edge i runs from point i to the next. The data is copied.
struct ChainDef {
  std::span<const Vec2> points = {};
  /// Adds an edge from the last point to the first. What it encloses stays hollow.
  bool closed = false;
  /// Solid from the front only: the front of an edge that runs along +X is toward +Y.
  bool one_sided = false;
  /// A number of your choice for each edge, which hits report. Empty means 0 for all.
  std::span<const std::uint32_t> materials = {};
};

/// Builds a chain and its BVH. Copies of the shape share them.
Result<Shape2> make_chain(const ChainDef& chain);

/// Several shapes of any kind as one. A compound among them is replaced by its own parts, in
/// order, so there is no nesting: `Hit::part` counts the shapes that result.
Result<Shape3> make_compound(std::span<const Shape3> parts);
Result<Shape2> make_compound(std::span<const Shape2> parts);

}  // namespace surefoot
