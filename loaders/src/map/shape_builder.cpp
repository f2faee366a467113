#include "map/shape_builder.hpp"

#include <cmath>

#include <surefoot/log.hpp>

#include "map/math2.hpp"

namespace surefoot::loaders {
namespace {

// Lengths that differ by less than this fraction count as equal, to allow for rounding.
constexpr double relative_epsilon = 1e-9;
// For approximating a quarter circle by a polygon. The error is 0.2% of the radius.
constexpr int sides_per_quarter = 12;

// From the square of corners (-1, -1) to (1, 1) to the box that an ellipse or capsule fills.
Affine2 frame_of(const ObjectGeometry& geometry) {
  const std::vector<Vec2>& box = geometry.outline;
  return {(box[1] - box[0]) / 2, (box[3] - box[0]) / 2, (box[0] + box[2]) / 2};
}

bool is_round(const ObjectGeometry& geometry) {
  if (geometry.kind != ObjectKind::ellipse && geometry.kind != ObjectKind::capsule) return false;
  const Affine2 frame = frame_of(geometry);
  const double area = std::abs(cross(frame.x, frame.y));
  return area > relative_epsilon * (dot(frame.x, frame.x) + dot(frame.y, frame.y));
}

// The radii of its ends, in the square of `frame_of`.
Vec2 end_radii(const ObjectGeometry& geometry) {
  if (geometry.kind == ObjectKind::ellipse) return {1, 1};
  const Vec2 size = {std::abs(geometry.size.x), std::abs(geometry.size.y)};
  return divide(Vec2{1, 1} * std::min(size.x, size.y), size);
}

std::vector<Vec2> round_outline(const ObjectGeometry& geometry) {
  const Affine2 frame = frame_of(geometry);
  const Vec2 radii = end_radii(geometry);
  std::vector<Vec2> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 side = {quarter % 3 == 0 ? 1.0 : -1.0, quarter < 2 ? 1.0 : -1.0};
    for (int i = 0; i <= sides_per_quarter; ++i) {
      const Rotation2 turn = rotation(90.0 * quarter + 90.0 * i / sides_per_quarter);
      points.push_back(
          frame(multiply(side, Vec2{1, 1} - radii) + multiply({turn.cos, turn.sin}, radii)));
    }
  }
  return points;
}

// Whether the ellipse with the conjugate radii `u` and `v` is a circle.
bool is_circular(Vec2 u, Vec2 v) {
  const double epsilon = relative_epsilon * dot(u, u);
  return std::abs(dot(u, v)) <= epsilon && std::abs(dot(u, u) - dot(v, v)) <= epsilon;
}

Shape2 ellipse(const Affine2& frame) {
  const auto [u, v, center] = frame;
  if (is_circular(u, v)) return Circle{center, length(u)};
  // Its axes are the eigenvectors of u u' + v v'.
  const double xx = u.x * u.x + v.x * v.x, xy = u.x * u.y + v.x * v.y, yy = u.y * u.y + v.y * v.y;
  if (xy == 0) return Ellipse{center, {std::sqrt(xx), std::sqrt(yy)}};
  const double most = (xx + yy) / 2 + length(Vec2{(xx - yy) / 2, xy});
  const Vec2 axis = normalized(xx > yy ? Vec2{most - yy, xy} : Vec2{xy, most - xx});
  const Vec2 radii = {std::sqrt(most), std::abs(cross(u, v)) / std::sqrt(most)};
  return Shape2(Ellipse{{}, radii}).placed({center, {axis.x, axis.y}});
}

Shape2 round_shape(const ObjectGeometry& geometry) {
  const Affine2 frame = frame_of(geometry);
  const Vec2 radii = end_radii(geometry);
  if (radii == Vec2{1, 1}) return ellipse(frame);
  if (!is_circular(frame.x * radii.x, frame.y * radii.y)) {
    return value_or_fail(make_hull(round_outline(geometry)));
  }
  const Vec2 end = Vec2{1, 1} - radii;
  return Capsule2{frame(-end), frame(end), length(frame.x * radii.x)};
}

// Appends a one-way chain for each run of edges that go along X in this direction.
void add_runs(std::span<const Vec2> points, double direction, std::vector<Shape2>& chains) {
  for (std::size_t first = 0, last = 0; first + 1 < points.size(); first = ++last) {
    while (last + 1 < points.size() && ((points[last + 1].x - points[last].x) * direction > 0 ||
                                        points[last + 1] == points[last])) {
      ++last;
    }
    if (points[last] == points[first]) continue;
    std::vector<Vec2> run(points.data() + first, points.data() + last + 1);
    if (direction > 0) std::reverse(run.begin(), run.end());  // So that its front is toward -Y.
    chains.push_back(value_or_fail(make_chain({.points = run, .one_sided = true})));
  }
}

std::vector<Shape2> top_edges(const ObjectGeometry& geometry) {
  std::vector<Vec2> points = is_round(geometry) ? round_outline(geometry) : geometry.outline;
  double turning = 0;  // Positive if clockwise on the screen, so that the top runs along +X.
  if (geometry.kind != ObjectKind::polyline) {
    // Starting at the left keeps the top in one piece.
    std::rotate(
        points.begin(),
        std::min_element(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return a.x < b.x; }),
        points.end());
    points.push_back(points[0]);
    for (std::size_t i = 1; i < points.size(); ++i) {
      turning += cross(points[i - 1] - points[0], points[i] - points[0]);
    }
  }
  std::vector<Shape2> chains;
  if (turning >= 0) add_runs(points, 1, chains);
  if (turning <= 0) add_runs(points, -1, chains);
  return chains;
}

bool is_point(const ObjectGeometry& geometry) {
  const Box2 box = bounding_box(geometry.outline);
  return box.min == box.max;
}

}  // namespace

bool is_axis_aligned_box(std::span<const Vec2> outline) {
  if (outline.size() != 4) return false;
  const auto fits_with = [&](int axis) {
    return outline[0][axis] == outline[1][axis] && outline[1][1 - axis] == outline[2][1 - axis] &&
           outline[2][axis] == outline[3][axis] && outline[3][1 - axis] == outline[0][1 - axis];
  };
  return fits_with(0) || fits_with(1);
}

Shape2 ShapeBuilder::area(const ObjectGeometry& geometry) {
  spend(geometry.outline.size());
  const std::vector<Vec2>& outline = geometry.outline;
  const auto shape = [&]() -> Shape2 {
    if (is_point(geometry)) return Circle{outline[0], 0};
    if (is_round(geometry)) return round_shape(geometry);
    if (geometry.kind == ObjectKind::polyline)
      return value_or_fail(make_chain({.points = outline}));
    if (is_axis_aligned_box(outline)) return bounding_box(outline);
    return geometry.kind == ObjectKind::polygon ? polygon(outline)
                                                : value_or_fail(make_hull(outline));
  }();
  if (shape.error()) fail("{}", shape.error().message);
  return shape;
}

std::optional<Shape2> ShapeBuilder::obstacle(const ObjectGeometry& geometry) {
  if (is_point(geometry)) {
    spend(geometry.outline.size());  // Far from the origin, every small tile may round to a point.
    return {};
  }
  if (!geometry.one_way) return area(geometry);
  spend(is_round(geometry) ? std::size_t{2} * sides_per_quarter : geometry.outline.size());
  const std::vector<Shape2> chains = top_edges(geometry);
  if (chains.empty()) return {};
  return joined(chains);
}

Shape2 ShapeBuilder::joined(std::span<const Shape2> parts) {
  return parts.size() == 1 ? parts[0] : value_or_fail(make_compound(parts));
}

Shape2 ShapeBuilder::polygon(std::span<const Vec2> corners) {
  {
    const MutedLog muted;  // A self-intersecting outline is not an error in a map.
    if (Result<Shape2> simple = make_polygon(corners)) return *std::move(simple);
  }
  // The outline blocks too, since parts of it may enclose nothing.
  std::vector<Shape2> parts = {value_or_fail(make_chain({.points = corners, .closed = true}))};
  const auto pieces = fill_even_odd(corners, filling_steps_);
  has_unfilled_polygon_ |= !pieces;
  for (std::size_t i = 0; pieces && i < pieces->size(); ++i) {
    parts.push_back(value_or_fail(make_hull((*pieces)[i])));
  }
  return joined(parts);
}

}  // namespace surefoot::loaders
