#include "map/figures.hpp"

#include <cmath>

#include <surefoot/log.hpp>

#include "map/plane.hpp"

namespace surefoot::loaders {
namespace {

// Lengths that differ by less than this share are taken as equal: rounding alone parts them.
constexpr double same_share = 1e-9;
// Sides for each quarter of a round end that must become a polygon. They stray by 0.2% of its
// radius.
constexpr int sides_per_quarter = 12;

// From the square of corners (-1, -1) to (1, 1) to the box that a round figure fills.
Affine2 frame_of(const Figure& figure) {
  const std::vector<Vec2>& box = figure.outline;
  return {(box[1] - box[0]) / 2, (box[3] - box[0]) / 2, (box[0] + box[2]) / 2};
}

bool is_round(const Figure& figure) {
  if (figure.kind != ObjectKind::ellipse && figure.kind != ObjectKind::capsule) return false;
  const Affine2 frame = frame_of(figure);
  const double area = std::abs(cross(frame.x, frame.y));
  return area > same_share * (dot(frame.x, frame.x) + dot(frame.y, frame.y));
}

// The radii of its ends, in the square of `frame_of`.
Vec2 end_radii(const Figure& figure) {
  if (figure.kind == ObjectKind::ellipse) return {1, 1};
  const Vec2 size = {std::abs(figure.size.x), std::abs(figure.size.y)};
  return over(Vec2{1, 1} * std::min(size.x, size.y), size);
}

std::vector<Vec2> round_outline(const Figure& figure) {
  const Affine2 frame = frame_of(figure);
  const Vec2 radii = end_radii(figure);
  std::vector<Vec2> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 side = {quarter % 3 == 0 ? 1.0 : -1.0, quarter < 2 ? 1.0 : -1.0};
    for (int i = 0; i <= sides_per_quarter; ++i) {
      const Rotation2 turn = rotation(90.0 * quarter + 90.0 * i / sides_per_quarter);
      points.push_back(frame(times(side, Vec2{1, 1} - radii) + times({turn.cos, turn.sin}, radii)));
    }
  }
  return points;
}

// Whether two radii are those of a circle.
bool is_circular(Vec2 u, Vec2 v) {
  const double slack = same_share * dot(u, u);
  return std::abs(dot(u, v)) <= slack && std::abs(dot(u, u) - dot(v, v)) <= slack;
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

Shape2 round_shape(const Figure& figure) {
  const Affine2 frame = frame_of(figure);
  const Vec2 radii = end_radii(figure);
  if (radii == Vec2{1, 1}) return ellipse(frame);
  if (!is_circular(frame.x * radii.x, frame.y * radii.y)) {
    return accepted(make_hull(round_outline(figure)));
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
    chains.push_back(accepted(make_chain({.points = run, .one_sided = true})));
  }
}

std::vector<Shape2> top_edges(const Figure& figure) {
  std::vector<Vec2> points = is_round(figure) ? round_outline(figure) : figure.outline;
  double turning = 0;  // Positive if clockwise on the screen, so that the top runs along +X.
  if (figure.kind != ObjectKind::polyline) {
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

bool is_point(const Figure& figure) {
  const Box2 box = box_round(figure.outline);
  return box.min == box.max;
}

}  // namespace

bool is_upright_box(std::span<const Vec2> outline) {
  if (outline.size() != 4) return false;
  const auto fits_with = [&](int axis) {
    return outline[0][axis] == outline[1][axis] && outline[1][1 - axis] == outline[2][1 - axis] &&
           outline[2][axis] == outline[3][axis] && outline[3][1 - axis] == outline[0][1 - axis];
  };
  return fits_with(0) || fits_with(1);
}

Shape2 ShapeMaker::area(const Figure& figure) {
  spend(figure.outline.size());
  const std::vector<Vec2>& outline = figure.outline;
  const auto shape = [&]() -> Shape2 {
    if (is_point(figure)) return Circle{outline[0], 0};
    if (is_round(figure)) return round_shape(figure);
    if (figure.kind == ObjectKind::polyline) return accepted(make_chain({.points = outline}));
    if (is_upright_box(outline)) return box_round(outline);
    return figure.kind == ObjectKind::polygon ? polygon(outline) : accepted(make_hull(outline));
  }();
  if (shape.error()) refuse("{}", shape.error().message);
  return shape;
}

std::optional<Shape2> ShapeMaker::obstacle(const Figure& figure) {
  if (is_point(figure)) {
    spend(figure.outline.size());  // Far out, rounding makes points of a small tile in every cell.
    return {};
  }
  if (!figure.one_way) return area(figure);
  spend(is_round(figure) ? std::size_t{2} * sides_per_quarter : figure.outline.size());
  const std::vector<Shape2> chains = top_edges(figure);
  if (chains.empty()) return {};
  return joined(chains);
}

Shape2 ShapeMaker::joined(std::span<const Shape2> parts) {
  return parts.size() == 1 ? parts[0] : accepted(make_compound(parts));
}

Shape2 ShapeMaker::polygon(std::span<const Vec2> corners) {
  {
    const MutedLog muted;  // An outline that crosses itself is no error in a map.
    if (Result<Shape2> simple = make_polygon(corners)) return *std::move(simple);
  }
  // The outline blocks too, since parts of it may enclose nothing.
  std::vector<Shape2> parts = {accepted(make_chain({.points = corners, .closed = true}))};
  const auto pieces = fill_even_odd(corners, filling_steps_);
  left_hollow_ |= !pieces;
  for (std::size_t i = 0; pieces && i < pieces->size(); ++i) {
    parts.push_back(accepted(make_hull((*pieces)[i])));
  }
  return joined(parts);
}

}  // namespace surefoot::loaders
