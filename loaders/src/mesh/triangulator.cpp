#include "mesh/triangulator.hpp"

#include <cmath>

#include "input/io.hpp"

namespace surefoot::loaders {
namespace {

// In radians. A smaller angle is put down to rounding, and counts as straight.
constexpr double straight_angle = 1e-9;

// 1 if `point` is left of the line from `a` to `b`, -1 if right of it, and 0 if on it.
int side(Vec2 a, Vec2 b, Vec2 point) {
  const Vec2 u = b - a;
  const Vec2 v = point - a;
  const double epsilon =
      straight_angle * (std::abs(u.x) + std::abs(u.y)) * (std::abs(v.x) + std::abs(v.y));
  const double area = cross(u, v);
  return area > epsilon ? 1 : area < -epsilon ? -1 : 0;
}

bool is_entirely_right_of(Vec2 a, Vec2 b, const Box2& box) {
  const Vec2 leftmost = {b.y > a.y ? box.min.x : box.max.x, b.x > a.x ? box.max.y : box.min.y};
  return side(a, b, leftmost) < 0;
}

bool is_disjoint(Vec2 a, Vec2 b, Vec2 c, const Box2& box) {
  for (int axis = 0; axis < 2; ++axis) {
    const auto [low, high] = std::minmax({a[axis], b[axis], c[axis]});
    if (high < box.min[axis] || low > box.max[axis]) return true;
  }
  return is_entirely_right_of(a, b, box) || is_entirely_right_of(b, c, box) ||
         is_entirely_right_of(c, a, box);
}

}  // namespace

void Triangulator::add(std::span<const Vec3> vertices, std::span<const std::uint32_t> face,
                       std::vector<TriangleIndices>& triangles) {
  if (face.size() > 3 && flatten(vertices, face)) {
    reflex_corners_.clear();
    bool convex = true;
    for (std::uint32_t i = 0; i < face.size(); ++i) {
      if (is_convex(i)) continue;
      reflex_corners_.add(corners_[i].point, i);
      convex = false;
    }
    if (!convex) return clip_ears(face, triangles);
  }
  for (std::size_t i = 2; i < face.size(); ++i)
    triangles.push_back({face[0], face[i - 1], face[i]});
}

// Projects the face along its mean normal, so that it winds counter-clockwise. False if that is
// zero.
bool Triangulator::flatten(std::span<const Vec3> vertices, std::span<const std::uint32_t> face) {
  const Vec3 origin = vertices[face[0]];
  Vec3 normal;
  for (std::size_t i = 2; i < face.size(); ++i) {
    normal += cross(vertices[face[i - 1]] - origin, vertices[face[i]] - origin);
  }
  normal = normalized(normal);
  if (normal == Vec3{}) return false;
  const Vec3 across =
      normalized(cross(normal, std::abs(normal.x) < 0.7 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
  const Vec3 along = cross(normal, across);

  corners_.clear();
  const auto count = static_cast<std::uint32_t>(face.size());
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec3 v = vertices[face[i]] - origin;
    corners_.push_back({{dot(v, across), dot(v, along)}, (i + count - 1) % count, (i + 1) % count});
  }
  return true;
}

void Triangulator::clip_ears(std::span<const std::uint32_t> face,
                             std::vector<TriangleIndices>& triangles) {
  steps_left_ += steps_per_corner * static_cast<std::int64_t>(face.size());
  reflex_corners_.build();
  while (!queue_.empty()) queue_.pop();
  std::uint32_t alive = 0;
  for (std::size_t left = face.size(); left >= 3; --left) {
    const std::uint32_t tip = left == 3 ? alive : next_ear(alive);
    Corner& ear = corners_[tip];
    triangles.push_back({face[ear.before], face[tip], face[ear.after]});
    ear.clipped = true;
    corners_[ear.before].after = ear.after;
    corners_[ear.after].before = ear.before;
    // Only the neighbours change.
    enqueue(ear.before);
    enqueue(ear.after);
    alive = ear.after;
  }
}

double Triangulator::cut_squared(std::uint32_t corner) const {
  const Vec2 cut = corners_[corners_[corner].after].point - corners_[corners_[corner].before].point;
  return dot(cut, cut);
}

void Triangulator::enqueue(std::uint32_t corner) {
  steps_left_ -= steps_per_candidate;
  queue_.emplace(cut_squared(corner), corner);
}

std::uint32_t Triangulator::next_ear(std::uint32_t alive) {
  for (bool tried_all = false;; tried_all = true) {
    while (!queue_.empty()) {
      const auto [cut, i] = queue_.top();
      queue_.pop();
      if (!corners_[i].clipped && cut == cut_squared(i) && is_ear(i)) return i;
    }
    // A face that crosses itself may have no ear. The smallest triangle does the least harm.
    if (tried_all) return flattest(alive);
    for (std::uint32_t i = alive; queue_.empty() || i != alive; i = corners_[i].after) enqueue(i);
  }
}

std::uint32_t Triangulator::flattest(std::uint32_t alive) const {
  const auto size = [&](std::uint32_t i) {
    const Corner& c = corners_[i];
    return std::abs(cross(corners_[c.before].point - c.point, corners_[c.after].point - c.point));
  };
  std::uint32_t best = alive;
  for (std::uint32_t i = corners_[alive].after; i != alive; i = corners_[i].after) {
    if (size(i) < size(best)) best = i;
  }
  return best;
}

bool Triangulator::is_convex(std::uint32_t corner) const {
  const Corner& c = corners_[corner];
  return side(c.point, corners_[c.after].point, corners_[c.before].point) > 0;
}

bool Triangulator::is_ear(std::uint32_t corner) {
  if (steps_left_ < 0) fail("the face is too tangled to cut up; export it as triangles");
  const Vec2 a = corners_[corners_[corner].before].point;
  const Vec2 b = corners_[corner].point;
  const Vec2 c = corners_[corners_[corner].after].point;
  // A duplicate corner, or the tip of a zero-width spike, can be clipped without changing the
  // shape.
  if (!is_convex(corner)) return side(b, c, a) == 0 && dot(a - b, c - b) >= 0;

  return !reflex_corners_.any(
      [&](const Box2& box) {
        --steps_left_;
        return !is_disjoint(a, b, c, box);
      },
      [&](const PointTree::Item& reflex) {
        --steps_left_;
        const Vec2 p = reflex.point;
        // The bridge to a hole passes twice through the same points.
        if (corners_[reflex.id].clipped || p == a || p == b || p == c) return false;
        return side(c, a, p) >= 0 && side(a, b, p) >= 0 && side(b, c, p) >= 0;
      });
}

}  // namespace surefoot::loaders
