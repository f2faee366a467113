// The narrow phase of a shape cast: the exact test of a moving collider against one obstacle.
#pragma once

#include <algorithm>
#include <optional>

#include "base/bounded_list.hpp"
#include "geometry/conservative_advancement.hpp"
#include "movement/one_sided.hpp"

namespace surefoot::detail::movement {

template <int D>
struct Impact {
  double distance = 0;  // How far the collider may go.
  Contact<D> contact;   // As seen from there.
};

// How a sweep treats an obstacle that the collider starts inside.
enum class IfInside : std::uint8_t {
  no_deeper,  // The collider may slide along the obstacle or leave it.
  pass,       // The obstacle is ignored.
  give_up,    // The sweep ends at once with a negative gap, at any one such obstacle.
};

template <int D>
double stopping_gap(const Collider<D>& collider) {
  return collider.skin + tolerance::stopping_share * abs(collider.skin);
}

// How far past its end a sweep looks.
template <int D>
double look_ahead(const Collider<D>& collider) {
  return tolerance::look_ahead * max(collider.skin, collider.graze);
}

// Unlike the sweep of a query, this one stops a skin short, and knows one-sided faces.
template <int D>
class Sweep {
 public:
  Sweep(const Collider<D>& collider, Vec<D> from, Vec<D> direction, double distance,
        IfInside if_inside = IfInside::no_deeper)
      : collider_(collider),
        from_(from),
        direction_(direction),
        reach_(distance + look_ahead(collider)),
        furthest_(distance),
        if_inside_(if_inside) {}

  Path<D> path() const { return {collider_, from_, direction_, reach_, stopping_gap(collider_)}; }
  // The distance still worth searching. Negative after `IfInside::give_up`.
  double furthest() const { return furthest_; }

  // The first impact with the obstacles that `visit_all(path, test)` gives to `test`.
  template <class VisitAll>
  std::optional<Impact<D>> run(const VisitAll& visit_all) {
    std::optional<Impact<D>> best;
    const double distance = furthest_;
    bool reviews = false;
    Review review;
    const auto visit = [&](const auto& obstacle) {
      if (reviews) {
        add_to(review, obstacle, *best);
        return infinity;
      }
      test(obstacle, best);
      return furthest_;
    };
    // Two kinds of hit on a one-sided face depend on the neighbouring pieces. A wider look reviews
    // them, and if the face lets the collider pass, the sweep is made again.
    std::optional<Collider<D>> wide;
    for (;; reviews = !reviews) {
      visit_all(
          Path<D>{reviews ? *wide : collider_, from_, direction_, reach_, stopping_gap(collider_)},
          visit);
      if (!reviews) {
        review = {.is_edge = may_be_inner_edge(),
                  .hangs_free = face_above_feet_ != Vec<D>{} && !hanging_.full()};
        if (!best || furthest_ < 0 || !(review.is_edge || review.hangs_free)) return best;
        wide = inflated_by(collider_, collider_.capsule.radius);
        continue;
      }
      if (!review.is_inner_edge && !review.hangs_free) return best;
      if (review.is_inner_edge && is_platform(collider_.sides, face_of_edge_)) {
        passes_platform_edges_ = true;
      } else if (review.is_inner_edge) {
        passed_wall_ = {face_of_edge_, best->contact.point};
      }
      if (review.hangs_free) hanging_.push_back({face_above_feet_, best->contact.point});
      best.reset();
      furthest_ = distance;
    }
  }

  // Replaces `best` if the obstacle is hit earlier.
  template <class Obstacle>
  void test(const Obstacle& obstacle, std::optional<Impact<D>>& best) {
    const Vec<D> front = collider_.sides.ignores_sides ? Vec<D>{} : obstacle.front();
    const bool one_sided = front != Vec<D>{};
    if (furthest_ < 0 || (one_sided && always_passes(collider_.sides, front, direction_))) return;
    Gap<D> gap = obstacle.gap(collider_, from_);
    if (collider_.is_inside(gap.size)) {
      if (passes_from_inside(front, gap)) return;
      if (if_inside_ == IfInside::give_up && !(one_sided && is_platform(collider_.sides, front))) {
        best = Impact<D>{0, contact_with(obstacle, gap)};
        furthest_ = -1;
        return;
      }
    }
    const double blocking_gap = blocking_gap_from(gap);
    double at = 0;
    const auto until_skin = [&](double /*closing*/) {
      if (gap.size <= stopping_gap(collider_)) return Advance::hit();
      return closes_to(blocking_gap, gap, at) ? Advance::close(gap.size - collider_.skin)
                                              : Advance::miss();
    };
    if (!advance(obstacle, furthest_, at, gap, until_skin) ||
        !blocks(obstacle, gap, at, blocking_gap))
      return;
    if (best && !is_better(obstacle.feature(), gap, at, *best)) return;
    if (one_sided && !is_solid_side(collider_, from_ + direction_ * at, front, gap)) return;
    const bool is_edge = one_sided && dot(front, gap.normal) <= 1 - tolerance::same_normal;
    const bool above_feet =
        one_sided && is_above_feet(collider_.sides, from_ + direction_ * at, front, gap);
    if ((is_edge && passes_edge({front, gap.point})) || (above_feet && hangs_free(gap.point)))
      return;
    best = Impact<D>{at, contact_with(obstacle, gap)};
    face_of_edge_ = is_edge ? front : Vec<D>{};
    face_above_feet_ = above_feet ? front : Vec<D>{};
    furthest_ = at;
  }

 private:
  // For an obstacle that the collider starts in. It may be passing through a one-sided one from
  // behind.
  bool passes_from_inside(Vec<D> front, const Gap<D>& gap) {
    if (if_inside_ == IfInside::pass) return true;
    if (front == Vec<D>{}) return false;
    is_in_face_ = true;
    if (!is_platform(collider_.sides, front))
      return dot(front, gap.normal) <= tolerance::right_angle;
    return !holds_soles(collider_.sides, front, gap);
  }

  struct Review {
    // A collider that is passing through one triangle of a face must not catch on the edge of the
    // next.
    bool is_edge = false, is_inner_edge = false;
    bool hangs_free = false;  // Until a piece is found that `leads_to_feet`.
  };

  bool may_be_inner_edge() const {
    return is_in_face_ && face_of_edge_ != Vec<D>{} &&
           (is_platform(collider_.sides, face_of_edge_) || passed_wall_.front == Vec<D>{});
  }

  bool passes_edge(const SidedPlane<D>& face) const {
    return is_platform(collider_.sides, face.front) ? passes_platform_edges_
                                                    : is_coplanar(collider_, passed_wall_, face);
  }

  // Whether `point` is in the plane of a platform that a review has found to hang free.
  bool hangs_free(Vec<D> point) const {
    return std::any_of(hanging_.begin(), hanging_.end(), [&](const SidedPlane<D>& face) {
      return abs(dot(point - face.point, face.front)) <= look_ahead(collider_);
    });
  }

  template <class Obstacle>
  [[gnu::noinline]] void add_to(Review& review, const Obstacle& obstacle,
                                const Impact<D>& hit) const {
    review.is_inner_edge |= review.is_edge && is_passing(obstacle, hit.contact.point);
    review.hangs_free =
        review.hangs_free &&
        !leads_to_feet(collider_, from_ + direction_ * hit.distance, hit.contact.point, obstacle);
  }

  // Whether the collider starts on its way through this face, and the edge at `point` belongs to
  // it.
  template <class Obstacle>
  bool is_passing(const Obstacle& obstacle, Vec<D> point) const {
    const Vec<D> front = obstacle.front();
    if (front == Vec<D>{}) return false;
    const Gap<D> gap = obstacle.gap(collider_, from_);
    if (!is_passing_through(collider_, front, gap)) return false;
    // A hill's triangles are not in one plane.
    return is_platform(collider_.sides, face_of_edge_)
               ? is_platform(collider_.sides, front) &&
                     abs(dot(point - gap.point, front)) <= look_ahead(collider_)
               : is_coplanar(collider_, {front, gap.point}, {face_of_edge_, point});
  }

  template <class Obstacle, class Decide>
  bool advance(const Obstacle& obstacle, double limit, double& at, Gap<D>& gap,
               const Decide& decide) const {
    const auto gap_at = [&](double distance) {
      return obstacle.gap(collider_, from_ + direction_ * distance);
    };
    return advance_to_contact(direction_, limit, tolerance::max_advances, at, gap, gap_at, decide);
  }

  double closing_rate(const Gap<D>& gap) const { return -dot(gap.normal, direction_); }

  // A collider that is already as deep as is allowed may still slide along.
  double blocking_gap_from(const Gap<D>& start) const {
    return min(-collider_.graze, start.size - collider_.graze * tolerance::sinking_share);
  }

  // False if the gap, seen from `at`, cannot close to `size` within reach.
  bool closes_to(double size, const Gap<D>& gap, double at) const {
    return gap.size - size <= closing_rate(gap) * (reach_ - at);
  }

  // True if a capsule comes that close to the contact point alone, which saves looking further.
  bool must_close_to(double size, const Gap<D>& gap, double at) const {
    const double apart = gap.size + collider_.capsule.radius;
    if (collider_.solid != nullptr || apart <= 0) return false;
    const double travel = min(reach_ - at, apart * closing_rate(gap));
    return norm_squared(gap.normal * apart + direction_ * travel) <
           square(size + collider_.capsule.radius);
  }

  // Whether the collider, which has come within a skin, would go on into the obstacle.
  template <class Obstacle>
  bool blocks(const Obstacle& obstacle, Gap<D>& stop, double at, double blocking_gap) const {
    Gap<D> gap = stop;
    const auto until_blocked = [&](double /*closing*/) {
      if (gap.size <= blocking_gap + collider_.graze * tolerance::converged_share)
        return Advance::hit();
      if (!closes_to(blocking_gap, gap, at)) return Advance::miss();
      return must_close_to(blocking_gap, gap, at) ? Advance::hit()
                                                  : Advance::close(gap.size - blocking_gap);
    };
    if (!advance(obstacle, infinity, at, gap, until_blocked)) return false;
    // Corner to corner, the normal between the closest points belongs to no face. The one that
    // leads out of the overlap does.
    if (collider_.is_box() && closing_rate(gap) > 0) stop.normal = gap.normal;
    return true;
  }

  // At equal distances, a sweep straight down takes a walkable contact, which is the ground. Then
  // the smaller gap wins, which is the face and not its neighbour's edge.
  bool is_better(const Feature<D>& feature, const Gap<D>& gap, double at,
                 const Impact<D>& best) const {
    if (at != best.distance) return at < best.distance;
    const Vec<D> up = collider_.sides.up;
    if (direction_ == -up) {
      const bool is_floor = dot(gap.normal, up) >= collider_.sides.walkable_cosine;
      if (is_floor != (dot(best.contact.normal, up) >= collider_.sides.walkable_cosine)) {
        return is_floor;
      }
    }
    if (gap.size != best.contact.gap) return gap.size < best.contact.gap;
    return feature.before(best.contact.feature);
  }

  const Collider<D>& collider_;
  Vec<D> from_, direction_;
  double reach_;
  double furthest_;
  IfInside if_inside_;
  bool is_in_face_ = false;  // It starts inside a one-sided face.
  bool passes_platform_edges_ = false;
  SidedPlane<D> passed_wall_;  // The edges in this plane do not block.
  Vec<D> face_of_edge_;        // The front of the best hit's face, if the hit is on its edge.
  Vec<D> face_above_feet_;     // The front of the best hit's face, if that `is_above_feet`.
  BoundedList<SidedPlane<D>, tolerance::max_planes> hanging_;  // These do not block above the feet.
};

}  // namespace surefoot::detail::movement
