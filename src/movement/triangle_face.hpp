// The plane of a triangle, for the quick test of a character that rests on its face.
#pragma once

#include <optional>

#include "movement/obstacles.hpp"

namespace surefoot::detail::movement {

// It is computed from the corners in the world alone, so a cache can keep it and change no result.
class TriangleFace {
 public:
  TriangleFace() = default;
  explicit TriangleFace(const TrianglePiece& piece);

  Vec3 normal() const { return normal_; }
  bool is_one_sided() const { return one_sided_; }

  // The gap to a collider at `origin + at`, with its point relative to `origin`. Empty unless the
  // nearest point is in the face, the gap is at most `widest`, and a capsule's axis does not cross
  // the plane.
  std::optional<Gap<3>> gap(const Collider<3>& collider, Vec3 origin, Vec3 at,
                            double widest) const {
    return collider.solid != nullptr ? solid_gap(collider, origin, at, widest)
                                     : capsule_gap(collider, origin, at, widest);
  }
  // The same for a collider that is a capsule.
  std::optional<Gap<3>> capsule_gap(const Collider<3>& collider, Vec3 origin, Vec3 at,
                                    double widest) const {
    const Capsule3& capsule = collider.capsule;
    const Vec3 corner = corner_ - origin;
    const Vec3 axis = capsule.b - capsule.a;
    Vec3 end = capsule.a + at;
    double height = dot(end - corner, normal_);
    const Vec3 normal = height < 0 ? -normal_ : normal_;
    const double rise = dot(axis, normal);
    height = abs(height) + min(rise, 0);
    if (height <= 0 || height - capsule.radius > widest) return std::nullopt;
    if (rise < -collider.graze) end += axis;
    const double u = dot(end - corner, u_);
    const double v = dot(end - corner, v_);
    if (u < 0 || v < 0 || u + v > 1) {
      // An axis parallel to the face is equally near all along, so any point over the face will do.
      const double share = abs(rise) <= collider.graze ? share_to_enter(u, v, axis) : infinity;
      if (share > 1) return std::nullopt;
      end += axis * share;
    }
    return Gap<3>{height - capsule.radius, normal, end - normal * height};
  }

 private:
  // A depth is along the normal. A box's nearest point must be well inside the face.
  std::optional<Gap<3>> solid_gap(const Collider<3>& collider, Vec3 origin, Vec3 at,
                                  double widest) const;
  // How much of `axis` leads from the barycentric coordinates (u, v) into the triangle.
  double share_to_enter(double u, double v, Vec3 axis) const;

  Vec3 corner_, normal_;
  Vec3 u_, v_;  // The gradients of the barycentric coordinates of the other two corners.
  bool one_sided_ = false;
};

}  // namespace surefoot::detail::movement
