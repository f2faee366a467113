#include "scene/draw_convex.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "base/sort.hpp"
#include "geometry/curved_solids.hpp"
#include "geometry/hull.hpp"

namespace surefoot::detail {
namespace {

// The sides of a drawn circle.
constexpr int sides = 24;

Vec2 on_circle(int step) {
  const auto [sin, cos] = sine_cosine(360.0 * step / sides);
  return {cos, sin};
}

// A convex polygon, counter-clockwise.
template <int D>
void draw_polygon(const Pen<D>& pen, std::span<const Vec<D>> corners) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    pen.line(corners[i], corners[(i + 1) % corners.size()]);
    if (i >= 2) pen.triangle(corners[0], corners[i - 1], corners[i]);
  }
}

// Puts the corners of a convex polygon in order, given how each looks from above its plane.
template <class Point, class Flatten>
void sort_by_angle(Array<Point>& corners, const Flatten& flatten) {
  Vec2 middle;
  for (const Point& corner : corners) middle += flatten(corner);
  middle = middle / static_cast<double>(corners.size());
  // Rises with the angle, without any trigonometry.
  const auto pseudo_angle = [&](const Point& corner) {
    const Vec2 v = flatten(corner) - middle;
    const double along = v == Vec2{} ? 1 : v.x / (abs(v.x) + abs(v.y));
    return v.y < 0 ? 3 + along : 1 - along;
  };
  sort_items(corners.begin(), corners.end(),
             [&](const Point& a, const Point& b) { return pseudo_angle(a) < pseudo_angle(b); });
}

// A hull keeps planes and corners but no edges, so a face is the corners that lie in its plane.
void draw_hull(const Pen<3>& pen, const Hull<3>& hull, const Frame<3>& frame) {
  const double flat = 1e-7 * largest(hull.bounds.max - hull.bounds.min);
  Array<Vec3> corners;
  for (auto face = hull.faces.begin(); face != hull.faces.end(); ++face) {
    const auto is_twin = [&](const HullFace<3>& f) {
      return norm_squared(f.surface_normal - face->surface_normal) < 1e-18;
    };
    if (std::any_of(hull.faces.begin(), face, is_twin)) continue;
    const Vec3 normal = face->surface_normal;
    double top = -infinity;
    for (const Vec3 v : hull.vertices) top = max(top, dot(v, normal));
    corners.clear();
    for (const Vec3 v : hull.vertices) {
      if (dot(v, normal) >= top - flat) corners.push_back(frame.to_world(v));
    }
    if (corners.size() < 3) continue;
    const Vec3 up = frame.direction_to_world(normal);
    const Vec3 across = perpendicular(up);
    sort_by_angle(corners, [&](Vec3 v) { return Vec2{dot(v, across), dot(v, cross(up, across))}; });
    draw_polygon<3>(pen, corners);
  }
}

void draw_box(const Pen<3>& pen, const Box3& box, const Frame<3>& frame) {
  for (int axis = 0; axis < 3; ++axis) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    for (const bool high : {false, true}) {
      Vec3 face[4];
      for (int i = 0; i < 4; ++i) {
        Vec3 corner = high ? box.max : box.min;
        corner[u] = i == 1 || i == 2 ? box.max[u] : box.min[u];
        corner[v] = i >= 2 ? box.max[v] : box.min[v];
        face[high ? i : 3 - i] = frame.to_world(corner);
      }
      // Each of the six faces draws its two edges along v, which makes all twelve.
      pen.line(face[0], face[3]);
      pen.line(face[1], face[2]);
      pen.triangle(face[0], face[1], face[2]);
      pen.triangle(face[0], face[2], face[3]);
    }
  }
}

// Spins `profile`, which climbs as (radius, height), about the Y of `frame`, stretched by `scale`.
// Its lines are four meridians, and the rings at the widest points.
void draw_revolved(const Pen<3>& pen, std::span<const Vec2> profile, const Frame<3>& frame,
                   Vec3 scale) {
  double widest = 0;
  for (const Vec2 p : profile) widest = max(widest, p.x);
  const auto at = [&](Vec2 p, Vec2 turn) {
    return frame.to_world(multiply({p.x * turn.x, p.y, p.x * turn.y}, scale));
  };
  for (int side = 0; side < sides; ++side) {
    const Vec2 from = on_circle(side);
    const Vec2 to = on_circle(side + 1);
    for (std::size_t i = 1; i < profile.size(); ++i) {
      const Vec2 low = profile[i - 1];
      const Vec2 high = profile[i];
      if (low == high) continue;
      if (side % (sides / 4) == 0) pen.line(at(low, from), at(high, from));
      if (high.x == widest) pen.line(at(high, from), at(high, to));
      pen.triangle(at(low, from), at(high, from), at(high, to));
      pen.triangle(at(low, from), at(high, to), at(low, to));
    }
  }
}

// Half of a capsule's outline, from its lowest point up: it stands on Y, from 0 to `length`.
std::array<Vec2, sides / 2 + 2> capsule_profile(double radius, double length) {
  std::array<Vec2, sides / 2 + 2> profile;
  for (int i = 0; i <= sides / 4; ++i) {
    profile[i] = on_circle(i - sides / 4) * radius;
    profile[i + sides / 4 + 1] = on_circle(i) * radius + Vec2{0, length};
  }
  return profile;
}

}  // namespace

void draw_convex(const Pen<3>& pen, const Convex<3>& convex) {
  if (convex.is_capsule() && convex.radius == 0)
    return pen.line(convex.points[0], convex.points[1]);
  if (convex.is_capsule()) {
    const Vec3 along = convex.points[1] - convex.points[0];
    const Vec3 up = unit_or(along, {0, 1, 0});
    Frame<3> frame;
    frame.origin = convex.points[0];
    frame.axes = {perpendicular(up), up, cross(perpendicular(up), up)};
    frame.rotated = true;
    draw_revolved(pen, capsule_profile(convex.radius, norm(along)), frame, splat<3>(1));
  } else if (convex.core == Core::triangle) {
    draw_polygon<3>(pen, convex.points);
  } else if (convex.core == Core::box) {
    draw_box(pen, convex.local_box(), convex.frame);
  } else if (convex.core == Core::hull) {
    draw_hull(pen, *convex.hull, convex.frame);
  } else {
    auto profile = capsule_profile(1, 0);
    for (Vec2& point : profile)
      point = with_solid(convex, [&](auto solid) { return solid.profile(point); });
    draw_revolved(pen, profile, convex.frame, convex.half_sizes());
  }
}

void draw_convex(const Pen<2>& pen, const Convex<2>& convex) {
  if (convex.is_capsule() && convex.radius == 0)
    return pen.line(convex.points[0], convex.points[1]);
  Vec2 corners[sides + 2];
  std::size_t count = 0;
  if (convex.is_capsule()) {
    const Vec2 along = unit_or(convex.points[1] - convex.points[0], {1, 0});
    for (const int end : {0, 1}) {
      for (int i = 0; i <= sides / 2; ++i) {
        const Vec2 turn = on_circle(i + sides / 4 + end * sides / 2) * convex.radius;
        corners[count++] = convex.points[end] + along * turn.x + perpendicular(along) * turn.y;
      }
    }
  } else if (convex.is_curved()) {
    for (int i = 0; i < sides; ++i) {
      const Vec2 point =
          with_solid(convex, [&](auto solid) { return solid.profile(on_circle(i)); });
      corners[count++] = convex.frame.to_world(multiply(point, convex.half_sizes()));
    }
  } else if (convex.core == Core::box) {
    const auto [low, high] = convex.local_box();
    for (const Vec2 corner : {low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}) {
      corners[count++] = convex.frame.to_world(corner);
    }
  } else {
    Array<Vec2> placed;
    for (const Vec2 v : convex.hull->vertices) placed.push_back(convex.frame.to_world(v));
    sort_by_angle(placed, [](Vec2 v) { return v; });
    return draw_polygon<2>(pen, placed);
  }
  draw_polygon<2>(pen, {corners, count});
}

}  // namespace surefoot::detail
