#include "gltf/implicit_shapes.hpp"

#include <algorithm>
#include <cmath>

#include "gltf/proxies.hpp"

namespace surefoot::loaders::gltf {
namespace {

using Kind = Geometry::Kind;

// Exporters round transforms to floats, so equal scales and right angles differ by this share.
constexpr double transform_tolerance = 1e-5;

bool are_equal(double a, double b) { return std::abs(a - b) <= transform_tolerance * a; }

bool are_perpendicular(Vec3 a, Vec3 b) {
  return std::abs(dot(a, b)) < transform_tolerance * length(a) * length(b);
}

}  // namespace

std::optional<Shape3> exact_shape(const Geometry& geometry, const Affine& transform) {
  const auto& [x, y, z, origin] = transform;
  if (!are_perpendicular(x, y) || !are_perpendicular(y, z) || !are_perpendicular(z, x) ||
      geometry.bottom_radius != geometry.top_radius) {
    return std::nullopt;
  }
  const Vec3 scale = {length(x), length(y), length(z)};
  const bool is_round = are_equal(scale.x, scale.z);
  const bool is_uniform = is_round && are_equal(scale.x, scale.y);
  const double radius = geometry.top_radius * scale.x, height = geometry.height * scale.y;
  Shape3 shape;
  if (geometry.kind == Kind::box) {
    const Vec3 size = geometry.size;
    shape = Box3::from_center({}, {size.x * scale.x, size.y * scale.y, size.z * scale.z});
  } else if (geometry.kind == Kind::cylinder) {
    if (is_round) shape = Cylinder{{}, radius, height};
  } else if (is_uniform) {
    shape = Capsule3{{0, -height / 2, 0}, {0, height / 2, 0}, radius};
  } else if (height == 0) {
    shape = Ellipsoid{{}, scale * geometry.top_radius};
  }
  if (shape.error()) return std::nullopt;
  return shape.placed(rigid_part(transform));
}

std::vector<Vec3> surface_points(const Geometry& geometry, const Affine& transform) {
  constexpr int step = 15;  // Degrees.
  std::vector<Vec3> points;
  const auto add_ring = [&](double radius, double y) {
    for (int heading = 0; heading < 360; heading += step) {
      points.push_back(transform.point(forward(heading) * radius + Vec3{0, y, 0}));
    }
  };
  for (const double end : {-0.5, 0.5}) {
    const double radius = end < 0 ? geometry.bottom_radius : geometry.top_radius;
    if (geometry.kind == Kind::box) {
      const Vec3 size = geometry.size;
      for (const Vec2 at : {Vec2{-0.5, -0.5}, {-0.5, 0.5}, {0.5, -0.5}, {0.5, 0.5}}) {
        points.push_back(transform.point({size.x * at.x, size.y * end, size.z * at.y}));
      }
    } else if (geometry.kind == Kind::cylinder) {
      add_ring(radius, end * geometry.height);
    } else {
      // A whole sphere at each end, since the larger end of a tapered capsule shows more than half.
      for (int latitude = -90; latitude <= 90; latitude += step) {
        const Vec3 way = forward(latitude);
        add_ring(radius * way.z, end * geometry.height + radius * way.x);
      }
    }
  }
  return points;
}

// The point farthest from the middle is a capsule's tip, which gives its axis.
std::optional<Shape3> fit_capsule(std::span<const Vec3> points) {
  constexpr double tolerance = 0.05;  // As a share of the radius.
  Box3 bounds = no_bounds;
  for (const Vec3 point : points) bounds = merged(bounds, {point, point});
  const Vec3 middle = (bounds.min + bounds.max) / 2;
  const Vec3 tip = std::ranges::max(points, {}, [&](Vec3 p) { return distance(p, middle); });
  const Vec3 axis = normalized(tip - middle);
  double width = 0;
  for (const Vec3 point : points) width = std::max(width, length(cross(point - middle, axis)));

  const double reach = distance(tip, middle);
  for (const double radius : {reach, width}) {
    const double half = reach - radius;
    const auto is_on_surface = [&](Vec3 point) {
      const Vec3 nearest = middle + axis * std::clamp(dot(point - middle, axis), -half, half);
      return std::abs(distance(point, nearest) - radius) <= tolerance * radius;
    };
    if (half >= 0 && std::ranges::all_of(points, is_on_surface)) {
      return Capsule3{middle - axis * half, middle + axis * half, radius};
    }
  }
  return std::nullopt;
}

}  // namespace surefoot::loaders::gltf
