// Quickhull. It starts from a tetrahedron, and gives each face the points in front of it. For each
// face in turn it takes the furthest such point, removes the faces that this point sees, joins the
// point to the horizon, and hands the orphaned points to the new faces.
//
// Every orientation test is exact, so the surface stays convex and closed however flat the points
// lie.
#include "geometry/quickhull.hpp"

#include <utility>

#include "geometry/exact.hpp"

namespace surefoot::detail {
namespace {

constexpr std::uint32_t none = 0xffffffff;

class Builder {
 public:
  Builder(std::span<const Vec3> points, std::array<std::uint32_t, 4> seed)
      : points_(points), next_outside_(points.size(), none), starting_at_(points.size(), none) {
    auto [a, b, c, d] = seed;
    if (orientation({points[a], points[b], points[c]}, points[d]) > 0) std::swap(a, b);
    faces_ = {{{{a, b, c}, {1, 2, 3}}},
              {{{b, a, d}, {0, 3, 2}}},
              {{{c, b, d}, {0, 1, 3}}},
              {{{a, c, d}, {0, 2, 1}}}};
    for (std::uint32_t point = 0; point < points.size(); ++point) assign(point, 0);
    for (std::uint32_t face = 0; face < faces_.size(); ++face) {
      if (!faces_[face].removed && faces_[face].furthest != none) add_furthest(face);
    }
  }

  Array<HullTriangle> triangles() const {
    Array<std::uint32_t> numbers;
    Array<HullTriangle> kept;
    for (const Face& face : faces_) {
      numbers.push_back(static_cast<std::uint32_t>(kept.size()));
      if (!face.removed) kept.push_back(face.triangle);
    }
    for (HullTriangle& triangle : kept) {
      for (std::uint32_t& neighbour : triangle.neighbours) neighbour = numbers[neighbour];
    }
    return kept;
  }

 private:
  struct Face {
    HullTriangle triangle;
    std::uint32_t first_outside = none;  // Starts a list through `next_outside_`.
    std::uint32_t furthest = none;
    double furthest_height = 0;
    bool removed = false;
  };

  double height(std::uint32_t face, std::uint32_t point) const {
    const auto& [a, b, c] = faces_[face].triangle.corners;
    return orientation({points_[a], points_[b], points_[c]}, points_[point]);
  }

  // Hands the point to a face that it is in front of, from `first_face` on, if there is one.
  void assign(std::uint32_t point, std::uint32_t first_face) {
    for (std::uint32_t id = first_face; id < faces_.size(); ++id) {
      const double above = height(id, point);
      if (above <= 0) continue;
      Face& face = faces_[id];
      next_outside_[point] = std::exchange(face.first_outside, point);
      if (above > face.furthest_height) face.furthest = point;
      face.furthest_height = max(face.furthest_height, above);
      return;
    }
  }

  // Removes the faces that `apex` sees, and joins `apex` to the horizon.
  void replace_visible_faces(std::uint32_t first_seen, std::uint32_t apex) {
    seen_.assign(1, first_seen);
    faces_[first_seen].removed = true;
    for (std::size_t i = 0; i < seen_.size(); ++i) {
      const HullTriangle old = faces_[seen_[i]].triangle;
      for (int edge = 0; edge < 3; ++edge) {
        const std::uint32_t beyond = old.neighbours[edge];
        if (faces_[beyond].removed) continue;
        if (height(beyond, apex) > 0) {
          faces_[beyond].removed = true;
          seen_.push_back(beyond);
        } else {
          add_face(old.corners[edge], old.corners[(edge + 1) % 3], apex, beyond);
        }
      }
    }
  }

  void add_face(std::uint32_t from, std::uint32_t to, std::uint32_t apex, std::uint32_t beyond) {
    const auto id = static_cast<std::uint32_t>(faces_.size());
    HullTriangle& other = faces_[beyond].triangle;
    for (int edge = 0; edge < 3; ++edge) {
      if (other.corners[edge] == to) other.neighbours[edge] = id;
    }
    starting_at_[from] = id;
    faces_.push_back({{{from, to, apex}, {beyond, none, none}}});
  }

  void add_furthest(std::uint32_t face) {
    const std::uint32_t apex = faces_[face].furthest;
    const auto first_new = static_cast<std::uint32_t>(faces_.size());
    replace_visible_faces(face, apex);
    for (std::uint32_t id = first_new; id < faces_.size(); ++id) {
      const std::uint32_t next = starting_at_[faces_[id].triangle.corners[1]];
      faces_[id].triangle.neighbours[1] = next;
      faces_[next].triangle.neighbours[2] = id;
    }
    for (const std::uint32_t old : seen_) {
      for (std::uint32_t point = faces_[old].first_outside; point != none;) {
        const std::uint32_t next = next_outside_[point];
        if (point != apex) assign(point, first_new);
        point = next;
      }
    }
  }

  std::span<const Vec3> points_;
  Array<Face> faces_;
  Array<std::uint32_t> next_outside_;
  Array<std::uint32_t> starting_at_;  // By corner of the horizon: the new face that starts there.
  Array<std::uint32_t> seen_;
};

}  // namespace

Array<HullTriangle> quickhull(std::span<const Vec3> points, std::array<std::uint32_t, 4> seed) {
  return Builder(points, seed).triangles();
}

}  // namespace surefoot::detail
