#include "geometry/hull.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/sort.hpp"
#include "geometry/exact.hpp"
#include "geometry/minkowski.hpp"
#include "geometry/quickhull.hpp"

namespace surefoot::detail {
namespace {

// Points within this fraction of their size of a line or a plane are taken to lie in it.
constexpr double flat_fraction = 1e-11;

// Triangles within this fraction of the hull's size of one plane report one normal. It is above the
// noise of points that were once floats.
constexpr double coplanar_fraction = 1e-6;

// Triangles whose normals are this close are one face.
constexpr double same_normal = 1e-14;

Array<std::uint32_t> numbers_below(std::size_t count) {
  Array<std::uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0U);
  return numbers;
}

template <int D>
Array<Vec<D>> all_without_tiny(std::span<const Vec<D>> points) {
  Array<Vec<D>> clean;
  clean.reserve(points.size());
  for (const Vec<D>& point : points) clean.push_back(without_tiny(point));
  return clean;
}

// The indices of the 2D hull's corners, counter-clockwise (Andrew's monotone chain).
Array<std::uint32_t> monotone_chain(std::span<const Vec2> points) {
  Array<std::uint32_t> order = numbers_below(points.size());
  sort_items(order.begin(), order.end(), [points](std::uint32_t i, std::uint32_t j) {
    if (points[i].x != points[j].x) return points[i].x < points[j].x;
    return points[i].y != points[j].y ? points[i].y < points[j].y : i < j;
  });
  if (points[order.front()] == points[order.back()]) return {order.front()};
  Array<std::uint32_t> outline;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = outline.size();
    for (const std::uint32_t id : order) {
      while (outline.size() >= start + 2 &&
             orientation(points[outline.end()[-2]], points[outline.back()], points[id]) <= 0) {
        outline.pop_back();
      }
      outline.push_back(id);
    }
    outline.pop_back();
    std::reverse(order.begin(), order.end());
  }
  return outline;
}

template <int D>
Hull<D> finished(Hull<D> hull) {
  hull.bounds = empty_box<D>();
  for (const Vec<D>& vertex : hull.vertices) {
    hull.bounds = merged(hull.bounds, vertex);
    hull.middle += vertex;
  }
  hull.middle = hull.middle / static_cast<double>(hull.vertices.size());
  hull.thickness = longest_side(hull.bounds);
  for (const HullFace<D>& face : hull.faces) {
    hull.thickness = min(hull.thickness, 2 * (face.offset - dot(face.normal, hull.middle)));
  }
  return hull;
}

template <int D>
Hull<D> hull_without_faces(Vec<D> a, Vec<D> b) {
  Hull<D> hull;
  hull.vertices = {a, b};
  return finished(std::move(hull));
}

template <int D, class Measure>
std::uint32_t furthest_by(const Array<Vec<D>>& points, const Measure& measure) {
  std::uint32_t best = 0;
  for (std::uint32_t i = 1; i < points.size(); ++i) {
    if (measure(points[i]) > measure(points[best])) best = i;
  }
  return best;
}

// Three points that are far apart and far from being in a line, as far as there are such.
template <int D>
struct ExtremePoints {
  explicit ExtremePoints(const Array<Vec<D>>& points) {
    a = furthest_by(points, [&](Vec<D> p) { return norm_squared(p - points[0]); });
    b = furthest_by(points, [&](Vec<D> p) { return norm_squared(p - points[a]); });
    along = unit_or(points[b] - points[a], {});
    const auto aside = [&](Vec<D> p) { return norm_squared(reject(p - points[a], along)); };
    c = furthest_by(points, aside);
    size = norm(points[b] - points[a]);
    in_a_line = aside(points[c]) <= square(flat_fraction * size);
  }

  std::uint32_t a, b, c;
  Vec<D> along;
  double size;
  bool in_a_line;
};

Hull<3> flat_hull(const Array<Vec3>& points, Vec3 along, Vec3 normal) {
  const Vec3 across = cross(normal, along);
  Array<Vec2> seen;
  double low = infinity;
  double high = -infinity;
  for (const Vec3& point : points) {
    seen.push_back(
        without_tiny(Vec2{dot(point - points[0], along), dot(point - points[0], across)}));
    low = min(low, dot(point, normal));
    high = max(high, dot(point, normal));
  }
  Hull<3> hull;
  hull.faces = {{normal, high, normal}, {Vec3{} - normal, -low, Vec3{} - normal}};
  const Array<std::uint32_t> outline = monotone_chain(seen);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 edge = seen[outline[(i + 1) % outline.size()]] - seen[outline[i]];
    const Vec3 outward = normalized(along * edge.y - across * edge.x);
    hull.vertices.push_back(points[outline[i]]);
    hull.faces.push_back({outward, dot(outward, points[outline[i]]), outward});
  }
  return finished(std::move(hull));
}

// Merges coplanar triangles into faces, by a flood fill from the largest triangle that is left.
class FaceMerger {
 public:
  FaceMerger(const Array<Vec3>& points, const Array<HullTriangle>& triangles, double size)
      : points_(points),
        triangles_(triangles),
        reach_(coplanar_fraction * size),
        taken_(triangles.size()) {
    Array<double> areas;
    for (const HullTriangle& triangle : triangles) {
      const auto& [a, b, c] = triangle.corners;
      normals_.push_back(exact_normal({points[a], points[b], points[c]}));
      areas.push_back(norm_squared(area_vector(points[a], points[b], points[c])));
    }
    Array<std::uint32_t> order = numbers_below(triangles.size());
    sort_items(order.begin(), order.end(), [&areas](std::uint32_t i, std::uint32_t j) {
      return areas[i] != areas[j] ? areas[i] > areas[j] : i < j;
    });
    for (const std::uint32_t seed : order) {
      if (taken_[seed] == 0) grow_face_from(seed);
    }
  }

  Array<HullFace<3>> faces;

 private:
  // The lowest and the highest of a triangle's corners along `normal`.
  std::array<double, 2> heights(std::uint32_t id, Vec3 normal) const {
    const auto& [a, b, c] = triangles_[id].corners;
    const Vec3 each = {dot(points_[a], normal), dot(points_[b], normal), dot(points_[c], normal)};
    return {smallest(each), largest(each)};
  }

  void grow_face_from(std::uint32_t seed) {
    const Vec3 normal = normals_[seed];
    const std::size_t first = faces.size();
    faces.push_back({normal, heights(seed, normal)[1], normal, triangles_[seed].corners});
    taken_[seed] = 1;
    for (waiting_.assign(1, seed); !waiting_.empty();) {
      const std::uint32_t id = waiting_.back();
      waiting_.pop_back();
      if (norm(normals_[id] - normal) <= same_normal) {
        faces[first].offset = max(faces[first].offset, heights(id, normal)[1]);
      } else {
        faces.push_back(
            {normals_[id], heights(id, normals_[id])[1], normal, triangles_[id].corners});
      }
      for (const std::uint32_t next : triangles_[id].neighbours) {
        // The angle keeps the edge of a very thin slab apart from its top.
        constexpr double min_cosine = 0.99;
        if (taken_[next] != 0 || dot(normals_[next], normal) < min_cosine ||
            heights(next, normal)[0] < faces[first].offset - reach_) {
          continue;
        }
        taken_[next] = 1;
        waiting_.push_back(next);
      }
    }
  }

  const Array<Vec3>& points_;
  const Array<HullTriangle>& triangles_;
  double reach_;
  Array<std::uint8_t> taken_;
  Array<Vec3> normals_;
  Array<std::uint32_t> waiting_;
};

}  // namespace

Hull<2> build_hull(std::span<const Vec2> given) {
  const Array<Vec2> points = all_without_tiny(given);
  if (const ExtremePoints<2> extremes(points); extremes.in_a_line) {
    return hull_without_faces(points[extremes.a], points[extremes.b]);
  }
  Hull<2> hull;
  const Array<std::uint32_t> outline = monotone_chain(points);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 corner = points[outline[i]];
    const Vec2 edge = points[outline[(i + 1) % outline.size()]] - corner;
    const Vec2 outward = normalized(Vec2{edge.y, 0 - edge.x});
    hull.vertices.push_back(corner);
    hull.faces.push_back({outward, dot(outward, corner), outward});
  }
  return finished(std::move(hull));
}

Hull<3> build_hull(std::span<const Vec3> given) {
  const Array<Vec3> points = all_without_tiny(given);
  const ExtremePoints<3> extremes(points);
  const Triangle base = {points[extremes.a], points[extremes.b], points[extremes.c]};
  if (extremes.in_a_line) return hull_without_faces(base.a, base.b);
  const Vec3 normal = exact_normal(base);
  const auto above = [&](Vec3 p) { return abs(dot(p - base.a, normal)); };
  const std::uint32_t apex = furthest_by(points, above);
  if (above(points[apex]) <= flat_fraction * extremes.size)
    return flat_hull(points, extremes.along, normal);

  const Array<HullTriangle> triangles =
      quickhull(points, {extremes.a, extremes.b, extremes.c, apex});
  Hull<3> hull;
  hull.faces = std::move(FaceMerger(points, triangles, extremes.size).faces);
  Array<std::uint32_t> numbers(points.size());  // Each point's vertex, counted from 1.
  for (const HullTriangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle.corners) {
      if (numbers[corner] != 0) continue;
      hull.vertices.push_back(points[corner]);
      numbers[corner] = static_cast<std::uint32_t>(hull.vertices.size());
    }
  }
  for (HullFace<3>& face : hull.faces) {
    for (std::uint32_t& corner : face.corners) corner = numbers[corner] - 1;
  }
  return finished(std::move(hull));
}

}  // namespace surefoot::detail
