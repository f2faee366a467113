#include "geometry/closed_forms.hpp"
#include "geometry/conservative_advancement.hpp"
#include "geometry/curved_solids.hpp"
#include "geometry/faces.hpp"
#include "geometry/impact.hpp"
#include "geometry/tolerance.hpp"

namespace surefoot::detail {
namespace {

// The slowest case, a graze, gains two bits a step. Running out of steps counts as a hit.
constexpr int max_sweep_steps = 64;

// A path that approaches by less than this fraction of its length is parallel to the surface.
constexpr double parallel_sine = 1e-12;

// As fractions of the touching tolerance: a path that gets deeper than the first is a hit, and the
// search for such a place aims at the second.
constexpr double graze_share = 0.25;
constexpr double probe_share = 0.5;

// A mover thinner than this many tolerances could cross a triangle without getting deep.
constexpr double least_thickness = 4;

}  // namespace

template <int D>
Sweep<D>::Sweep(const Convex<D>& mover, Vec<D> direction, const Box<D>& targets)
    : anchor_(middle_of(mover)), mover_(translated(mover, -anchor_)), direction_(direction) {
  const Box<D> box = bounds(mover);

  touching_ = touching_tolerance(box, targets);
  rounding_ = rounding_share * magnitude(translated(merged(box, targets), -anchor_));
  skin_ = thickness(mover) < least_thickness * touching_ ? touching_ : 0;
  start_ = inflated(box, touching_ + skin_);
}

template <int D>
template <class SeparationAt>
bool Sweep<D>::sinks_in(const SeparationAt& separation_at, double from,
                        Separation<D> contact) const {
  int steps = 0;
  return advance_to_contact(
      direction_, infinity, max_sweep_steps, from, contact, separation_at, [&](double closing) {
        const double gap = contact.gap - skin_;
        // Early out: the mover's radius alone makes the path penetrate deep enough to be a hit.
        if (closing > 0 && mover_.radius * square(closing) > 2 * (touching_ + gap) &&
            gap <= touching_) {
          return Advance::hit();
        }
        if (steps++ > 0 && gap < -graze_share * touching_) return Advance::hit();
        return closing <= parallel_sine ? Advance::miss()
                                        : Advance::close(max(gap + probe_share * touching_, 0));
      });
}

template <int D>
template <class SeparationAt>
std::optional<Impact<D>> Sweep<D>::advance(const SeparationAt& separation_at, double from,
                                           double limit) const {
  Separation<D> now = separation_at(from);
  if (from == 0 && now.gap < -touching_) {
    return Impact<D>{0, -now.gap, now.normal, now.point_b + anchor_};
  }
  const auto until_touching = [&](double closing) {
    if (now.gap - skin_ <= rounding_) return Advance::hit();
    return closing <= parallel_sine ? Advance::miss() : Advance::close(now.gap - skin_);
  };
  if (!advance_to_contact(direction_, limit, max_sweep_steps, from, now, separation_at,
                          until_touching) ||
      !sinks_in(separation_at, from, now)) {
    return std::nullopt;
  }
  return Impact<D>{from, 0, now.normal, now.point_b + anchor_};
}

// A corner that lands exactly on a seam hits an edge, where many normals are valid. Report the
// face's.
template <int D>
void Sweep<D>::prefer_face(const Convex<D>& near, Impact<D>& impact) const {
  if (impact.depth > 0 || mover_.radius > 0 || is_smooth(mover_)) return;
  if (nearest_face_normal(near, impact.normal) == impact.normal) return;
  const Vec<D> face = nearest_face_normal(near, -direction_);
  const Vec<D> lowest = support(mover_, -face) + direction_ * impact.distance;
  if (-dot(face, direction_) > parallel_sine &&
      dot(lowest - support(near, face), face) - skin_ >= -graze_share * touching_) {
    impact.normal = face;
  }
}

template <int D>
std::optional<Impact<D>> Sweep<D>::against(const Convex<D>& target, double limit) const {
  const Convex<D> near = translated(target, -anchor_);
  if (target.core != Core::hull && skin_ == 0) {
    // The next tile of a flat floor would otherwise be the slowest case.
    const Box<D> box = bounds(target);
    for (int i = 0; i < D; ++i) {
      const double sunk = min(start_.max[i] - box.min[i], box.max[i] - start_.min[i]) - touching_;
      if (direction_[i] == 0 && sunk <= graze_share * touching_) return std::nullopt;
    }
  }
  const auto separation_at = [&](double gone) {
    return separation(translated(mover_, direction_ * gone), near);
  };
  std::optional<Impact<D>> impact = advance(separation_at, 0, limit);
  if (impact) prefer_face(near, *impact);
  return impact;
}

// A lower bound on the distance to a hit, or infinity for a miss. The mover must be across the
// triangle's plane and within its edge planes at once. That rejects most triangles, and is exact
// for a hit on the face. Of those that a capsule's culling has left, the edges would reject few.
template <int D>
double Sweep<D>::earliest(const Triangle& near, Vec3 normal, double limit, bool was_culled) const
  requires(D == 3)
{
  if (normal == Vec3{}) return 0;
  const auto lowest = [this](Vec3 outward) {
    return mover_.is_capsule() ? min(dot(mover_.points[0], outward), dot(mover_.points[1], outward))
                               : dot(core_support(mover_, -outward), outward);
  };
  const double reach = mover_.radius + skin_;
  const Vec3 toward = normal * std::copysign(1.0, -dot(normal, near.a));
  const double gap = lowest(toward) - dot(near.a, toward) - reach;
  const double closing = -dot(toward, direction_);
  if (closing <= parallel_sine && gap >= -graze_share * touching_) return infinity;
  const double from = gap > rounding_ ? gap / closing : 0;
  if (from > limit) return infinity;
  if (was_culled && mover_.is_capsule()) return from;

  const double gap_behind = lowest(-toward) + dot(near.a, toward) - reach;
  const double until = min(limit, (touching_ - (closing > 0 ? gap_behind : gap)) / abs(closing));
  // Above zero if the mover stays outside the edge. Both terms are squares, scaled by the edge's
  // length.
  const auto outside = [&](Vec3 a, Vec3 b) {
    const Vec3 outward = cross(b - a, normal);
    const double rate = dot(outward, direction_);
    const double least = lowest(outward) - dot(a, outward) + min(rate * from, rate * until);
    return least * abs(least) - square(reach + touching_) * norm_squared(outward);
  };
  const double widest =
      max(max(outside(near.a, near.b), outside(near.b, near.c)), outside(near.c, near.a));
  return widest > 0 ? infinity : from;
}

template <int D>
void Sweep<D>::against(const Triangle& target, double limit, bool was_culled,
                       FunctionRef<void(const Impact<D>&)> found) const
  requires(D == 3)
{
  const Triangle near = {target.a - anchor_, target.b - anchor_, target.c - anchor_};
  const Vec3 normal = face_normal(near);
  const double from = earliest(near, normal, limit, was_culled);
  if (from == infinity) return;
  const auto separation_at = [&](double gone) {
    const Vec3 offset = direction_ * gone;
    if (mover_.is_capsule()) {
      if (auto cores = separate_segment_and_triangle(
              mover_.points[0] + offset, mover_.points[1] + offset, near, normal, rounding_)) {
        cores->gap -= mover_.radius;
        return *cores;
      }
    }
    return separation(translated(mover_, offset), convex_triangle(near));
  };
  std::optional<Impact<3>> impact = advance(separation_at, from, limit);
  if (!impact) return;
  if (mover_.radius == 0) prefer_face(convex_triangle(near), *impact);
  found(*impact);
}

// Clang 14 would instantiate the members that are only for 3D with the whole class.
template Sweep<2>::Sweep(const Convex<2>&, Vec2, const Box2&);
template std::optional<Impact<2>> Sweep<2>::against(const Convex<2>&, double) const;
template class Sweep<3>;

}  // namespace surefoot::detail
