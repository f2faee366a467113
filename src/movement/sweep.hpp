// The exact test of a moving figure against one obstacle.
#pragma once

#include "movement/probes.hpp"

namespace surefoot::detail::movement {

// Grazing an edge takes about ten. If they run out, the figure stops where it has safely come to.
inline constexpr int max_advances = 40;

// A gap that is within this share of the skin is near enough to stop at.
inline constexpr double near_enough = 0.05;

// A direction with a lower cosine to the normal of a one-sided face meets it edge on.
inline constexpr double edge_on = 1e-6;

// A sweep looks this many skins further than it goes, so that a slow approach keeps its skin too.
inline constexpr double look_ahead = 2;

template <int D>
double stopping_gap(const Figure<D>& figure) {
  return figure.skin + near_enough * abs(figure.skin);
}

template <int D, class Obstacle>
Contact<D> contact_with(const Obstacle& obstacle, const Gap<D>& gap) {
  return {gap.size, gap.normal, gap.point, obstacle.surface_normal(gap), obstacle.source()};
}

// The gap between two convex shapes is a convex function of the distance moved. So each step of
// Newton's method stays short of the impact, and on a flat face the first step is exact.
template <int D>
class Sweep {
 public:
  Sweep(const Figure<D>& figure, Vec<D> from, Vec<D> direction, double distance, IfInside if_inside)
      : figure_(figure),
        from_(from),
        direction_(direction),
        reach_(distance + look_ahead * max(figure.skin, figure.graze)),
        furthest_(distance),
        if_inside_(if_inside) {}

  Path<D> path() const {
    return {
        figure_, from_, direction_, reach_, stopping_gap(figure_), if_inside_ == IfInside::give_up};
  }
  // How far it is still worth searching. Negative once it has given up.
  double furthest() const { return furthest_; }

  template <class Obstacle>
  void test(const Obstacle& obstacle, std::optional<Impact<D>>& best) {
    const Vec<D> front = figure_.heeds_sides ? obstacle.front() : Vec<D>{};
    const bool one_sided = front != Vec<D>{};
    if (one_sided && (dot(front, direction_) >= 0 || dot(front, figure_.drops_through) > edge_on))
      return;
    Gap<D> gap = obstacle.gap(figure_, from_);
    if (is_inside(figure_, gap.size)) {
      if (one_sided || if_inside_ == IfInside::pass) return;
      if (if_inside_ == IfInside::give_up) {
        keep(obstacle, gap, 0, best);
        furthest_ = -1;
        return;
      }
    }
    // A figure that is already as deep as is allowed may still slide along.
    const double blocking_gap = min(-figure_.graze, gap.size - figure_.graze / 16);

    double at = 0;
    for (int i = 0; i < max_advances && gap.size > stopping_gap(figure_); ++i) {
      if (!closes_to(blocking_gap, gap, at)) return;
      at += (gap.size - figure_.skin) / closing_rate(gap);
      if (at > furthest_) return;
      gap = obstacle.gap(figure_, from_ + direction_ * at);
    }
    if (best && !is_better(obstacle.source(), gap, at, *best)) return;
    if (one_sided && dot(front, gap.normal) <= edge_on) return;
    if (blocks(obstacle, gap, at, blocking_gap)) keep(obstacle, gap, at, best);
  }

  // True only if `test` would find the figure blocked where it starts, by an obstacle at this gap
  // that is solid from this side.
  bool is_blocked_at_once(const Gap<D>& gap) const {
    if (gap.size < 0 || gap.size > stopping_gap(figure_)) return false;
    const double blocking_gap = min(-figure_.graze, gap.size - figure_.graze / 16);
    return closes_to(blocking_gap, gap, 0) && must_close_to(blocking_gap, gap, 0);
  }

 private:
  double closing_rate(const Gap<D>& gap) const { return -dot(gap.normal, direction_); }

  // False if the gap, seen from `at`, cannot close to `size` within reach.
  bool closes_to(double size, const Gap<D>& gap, double at) const {
    return gap.size - size <= closing_rate(gap) * (reach_ - at);
  }

  // True if a capsule comes that close to the contact point alone, which saves looking further.
  bool must_close_to(double size, const Gap<D>& gap, double at) const {
    const double apart = gap.size + figure_.capsule.radius;
    if (figure_.solid != nullptr || apart <= 0) return false;
    const double way = min(reach_ - at, apart * closing_rate(gap));
    return norm_squared(gap.normal * apart + direction_ * way) <
           square(size + figure_.capsule.radius);
  }

  // Whether the figure, which has come within a skin, would go on into the obstacle.
  template <class Obstacle>
  bool blocks(const Obstacle& obstacle, Gap<D> gap, double at, double blocking_gap) const {
    for (int i = 0; i < max_advances && gap.size > blocking_gap + figure_.graze / 32; ++i) {
      if (!closes_to(blocking_gap, gap, at)) return false;
      if (must_close_to(blocking_gap, gap, at)) return true;
      at += (gap.size - blocking_gap) / closing_rate(gap);
      gap = obstacle.gap(figure_, from_ + direction_ * at);
    }
    return true;
  }

  // At equal distances the smaller gap wins: that is the face, not its neighbour's edge.
  static bool is_better(const Source<D>& source, const Gap<D>& gap, double at,
                        const Impact<D>& best) {
    if (at != best.distance) return at < best.distance;
    if (gap.size != best.contact.gap) return gap.size < best.contact.gap;
    return source.before(best.contact.source);
  }

  template <class Obstacle>
  void keep(const Obstacle& obstacle, const Gap<D>& gap, double at,
            std::optional<Impact<D>>& best) {
    if (best && !is_better(obstacle.source(), gap, at, *best)) return;
    best = Impact<D>{at, contact_with(obstacle, gap)};
    furthest_ = at;
  }

  const Figure<D>& figure_;
  Vec<D> from_, direction_;
  double reach_;
  double furthest_;
  IfInside if_inside_;
};

}  // namespace surefoot::detail::movement
