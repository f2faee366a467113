#include "mirror/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <engine_classes.hpp>
#include <surefoot/scene.hpp>

namespace surefoot::godot {
namespace {

// A world boundary becomes a box that reaches this far, in pixels or in metres.
template <int D>
constexpr double boundary_reach = D == 2 ? 1e6 : 1e4;

constexpr Error unknown_shape = {ErrorCode::unsupported,
                                 "separation rays and custom shapes are not supported"};

template <int D>
Result<Shape<D>> checked(const Shape<D>& shape) {
  if (shape.error()) return shape.error();
  return shape;
}

template <int D>
std::vector<Vec<D>> points_of(const Packed<Vector<D>>& packed) {
  const std::span<const Vector<D>> points = packed.read();
  return {points.begin(), points.end()};
}

template <int D>
Result<Shape<D>> capsule_of(gd::CapsuleShape<D> capsule) {
  const double radius = capsule.get_radius();
  const Vec<D> end = unit_axis<D>(1) * std::max(capsule.get_height() / 2 - radius, 0.0);
  return checked<D>(Capsule<D>{-end, end, radius});
}

// The box behind a plane. Its own +Y is the plane's normal.
template <int D>
Result<Shape<D>> boundary_of(Vec<D> normal, double distance) {
  const Vec<D> up = normalized(normal);
  Affine<D> place = {.origin = up * distance};
  if constexpr (D == 2) {
    place.axes = {Vec2{up.y, -up.x}, up};
  } else {
    const Vec3 across = normalized(cross(up, unit_axis<3>(std::abs(up.z) < 0.5 ? 2 : 0)));
    place.axes = {across, up, cross(across, up)};
  }
  Box<D> box;
  for (int i = 0; i < D; ++i) {
    box.min[i] = -boundary_reach<D>;
    box.max[i] = i == 1 ? 0 : boundary_reach<D>;
  }
  return transformed<D>(box, place);
}

// Godot cuts each cell along the other diagonal, so the field is built mirrored and mirrored back.
// A height that is not a number makes a hole.
Result<Shape3> height_field_of(gd::HeightMapShape3D map) {
  const Packed<float> packed = map.get_map_data();
  const std::span<const float> data = packed.read();
  const auto columns = static_cast<std::size_t>(map.get_map_width());
  const std::size_t rows = columns < 2 ? 0 : data.size() / columns;
  if (rows < 2) return Error{ErrorCode::invalid_argument, "a height map needs 2 x 2 heights"};
  const auto at = [&](std::size_t row, std::size_t column) {
    return data[row * columns + columns - 1 - column];
  };
  const auto is_hole = [](float height) { return !(std::abs(height) < max_coordinate); };
  std::vector<double> heights;
  std::vector<std::uint8_t> holes;
  for (std::size_t r = 0; r < rows; ++r) {
    for (std::size_t c = 0; c < columns; ++c) {
      heights.push_back(is_hole(at(r, c)) ? 0 : at(r, c));
      if (r == 0 || c == 0) continue;
      const std::array corners = {at(r, c), at(r - 1, c), at(r, c - 1), at(r - 1, c - 1)};
      holes.push_back(std::ranges::any_of(corners, is_hole) ? 1 : 0);
    }
  }
  const Vec3 size = {static_cast<double>(columns - 1), 0, static_cast<double>(rows - 1)};
  const Result<Shape3> field = make_height_field({.heights = heights,
                                                  .columns = static_cast<std::uint32_t>(columns),
                                                  .origin = size / -2,
                                                  .holes = holes});
  return field ? checked(field->scaled({-1, 1, 1})) : field;
}

// Each three corners are a triangle. Clockwise is Godot's front.
Result<Shape3> mesh_of(std::span<const Vec3> corners, bool one_sided) {
  std::vector<TriangleIndices> triangles;
  for (std::uint32_t i = 0; i + 2 < corners.size(); i += 3) triangles.push_back({i, i + 2, i + 1});
  return make_mesh({.vertices = corners, .triangles = triangles, .one_sided = one_sided});
}

// Whether all triangles face the same way.
bool is_flat(std::span<const Vec3> corners) {
  Vec3 front;
  for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
    const Vec3 normal = normalized(cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]));
    if (front == Vec3{}) front = normal;
    if (normal != Vec3{} && dot(normal, front) < 0.999) return false;
  }
  return true;
}

// Godot's meshes are one-sided by default, and the core takes each one-sided floor for a one-way
// platform. Only a flat mesh is meant as one.
Result<Shape3> concave_of(gd::ConcavePolygonShape3D mesh) {
  const std::vector<Vec3> corners = points_of(mesh.get_faces());
  return mesh_of(corners, !mesh.is_backface_collision_enabled() && is_flat(corners));
}

// Each two points are an edge.
Result<Shape2> segments_of(std::span<const Vec2> ends, bool one_sided) {
  std::vector<Shape2> edges;
  for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
    if (ends[i] == ends[i + 1]) continue;
    const Result<Shape2> edge = make_chain({.points = ends.subspan(i, 2), .one_sided = one_sided});
    if (!edge) return edge;
    edges.push_back(*edge);
  }
  return edges.size() == 1 ? edges[0] : make_compound(edges);
}

// The ends of a 2D shape's edges, or the corners of a 3D shape's triangles.
template <int D>
std::vector<Vec<D>> outline_of(const Shape<D>& shape) {
  std::vector<Vec<D>> points;
  DebugDraw<D> renderer;
  if constexpr (D == 2) {
    renderer.line = [&](Vec2 a, Vec2 b, const DrawStyle&) { points.insert(points.end(), {a, b}); };
  } else {
    renderer.triangle = [&](Vec3 a, Vec3 b, Vec3 c, const DrawStyle&) {
      points.insert(points.end(), {a, c, b});
    };
  }
  Scene<D> scene;
  if (scene.add(shape)) scene.draw(renderer);
  return points;
}

template <int D>
Result<Shape<D>> rebuilt(const Shape<D>& shape, const Affine<D>& transform) {
  std::vector<Vec<D>> points = outline_of(shape);
  for (Vec<D>& point : points) point = transform * point;
  if (shape.is_convex()) return make_hull(points);
  if constexpr (D == 2) {
    return segments_of(points, false);
  } else {
    return mesh_of(points, false);
  }
}

// Adds an edge of a solid if its outside faces against `down`. A chain's front is to the left.
void add_if_on_top(std::vector<Vec2>& ends, Vec2 a, Vec2 b, Vec2 outside, Vec2 down) {
  constexpr double least_sine = 0.1;  // The core takes a steeper one-sided edge for a wall.
  if (cross(b - a, outside) < 0) std::swap(a, b);
  if (cross(normalized(b - a), normalized(down)) < -least_sine) ends.insert(ends.end(), {a, b});
}

}  // namespace

Result<Shape3> convert_faces(const Packed<Vector<3>>& corners) {
  return mesh_of(points_of(corners), false);
}

template <>
Result<Shape3> convert_shape(Handle resource) {
  if (const auto box = resource.as<gd::BoxShape3D>()) {
    return checked<3>(Box3::from_center({}, box.get_size()));
  }
  if (const auto sphere = resource.as<gd::SphereShape3D>()) {
    return checked<3>(Sphere{{}, sphere.get_radius()});
  }
  if (const auto capsule = resource.as<gd::CapsuleShape3D>()) return capsule_of<3>(capsule);
  if (const auto cylinder = resource.as<gd::CylinderShape3D>()) {
    return checked<3>(Cylinder{{}, cylinder.get_radius(), cylinder.get_height()});
  }
  if (const auto hull = resource.as<gd::ConvexPolygonShape3D>()) {
    return make_hull(points_of(hull.get_points()));
  }
  if (const auto mesh = resource.as<gd::ConcavePolygonShape3D>()) return concave_of(mesh);
  if (const auto map = resource.as<gd::HeightMapShape3D>()) return height_field_of(map);
  if (const auto boundary = resource.as<gd::WorldBoundaryShape3D>()) {
    const Plane plane = boundary.get_plane();
    return boundary_of<3>(plane.normal, plane.distance / length<3>(plane.normal));
  }
  return unknown_shape;
}

template <>
Result<Shape2> convert_shape(Handle resource) {
  if (const auto box = resource.as<gd::RectangleShape2D>()) {
    return checked<2>(Box2::from_center({}, box.get_size()));
  }
  if (const auto circle = resource.as<gd::CircleShape2D>()) {
    return checked<2>(Circle{{}, circle.get_radius()});
  }
  if (const auto capsule = resource.as<gd::CapsuleShape2D>()) return capsule_of<2>(capsule);
  if (const auto segment = resource.as<gd::SegmentShape2D>()) {
    return checked<2>(Segment2{segment.get_a(), segment.get_b()});
  }
  if (const auto hull = resource.as<gd::ConvexPolygonShape2D>()) {
    return make_hull(points_of(hull.get_points()));
  }
  if (const auto edges = resource.as<gd::ConcavePolygonShape2D>()) {
    return segments_of(points_of(edges.get_segments()), false);
  }
  if (const auto boundary = resource.as<gd::WorldBoundaryShape2D>()) {
    return boundary_of<2>(boundary.get_normal(), boundary.get_distance());
  }
  return unknown_shape;
}

template <int D>
Result<Shape<D>> transformed(const Shape<D>& shape, const Affine<D>& transform) {
  const std::optional<Split<D>> parts = split(transform);
  if (!parts) return Error{ErrorCode::invalid_argument, "a transform is flat or not finite"};
  Vec<D> scale;
  bool is_skewed = false, is_scaled = false;
  for (int i = 0; i < D; ++i) {
    const Vec<D> axis = parts->stretch.axes[i];
    const bool is_like_x = std::abs(std::abs(axis[i]) - scale.x) < scale.x * scale_rounding;
    scale[i] = is_like_x ? std::copysign(scale.x, axis[i]) : axis[i];
    is_skewed |= axis != unit_axis<D>(i) * axis[i];
    is_scaled |= scale[i] != 1;
  }
  const Shape<D> scaled = is_scaled ? shape.scaled(scale) : shape;
  if (is_skewed || scaled.error()) return rebuilt(shape, transform);
  const bool is_in_place = transform.origin == Vec<D>{} && transform.axes == parts->stretch.axes;
  return checked(is_in_place ? scaled : scaled.placed(parts->pose));
}

template Result<Shape2> transformed(const Shape2&, const Affine<2>&);
template Result<Shape3> transformed(const Shape3&, const Affine<3>&);

Result<Shape2> one_way_edges(const Shape2& shape, Vec2 down) {
  const std::vector<Vec2> outline = outline_of(shape);
  Vec2 center;
  for (const Vec2 point : outline) center += point / static_cast<double>(outline.size());
  const bool has_inside = shape.is_convex() && outline.size() >= 6;
  std::vector<Vec2> ends;
  for (std::size_t i = 0; i < outline.size(); i += 2) {
    add_if_on_top(ends, outline[i], outline[i + 1], has_inside ? outline[i] - center : -down, down);
  }
  return segments_of(ends, true);
}

Result<Shape2> one_way_edges(std::span<const Vec2> polygon, Vec2 down) {
  const auto next = [&](std::size_t i) { return polygon[(i + 1) % polygon.size()]; };
  double area = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) area += cross(polygon[i], next(i));
  std::vector<Vec2> ends;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 along = next(i) - polygon[i];
    add_if_on_top(ends, polygon[i], next(i), Vec2{along.y, -along.x} * area, down);
  }
  return segments_of(ends, true);
}

}  // namespace surefoot::godot
