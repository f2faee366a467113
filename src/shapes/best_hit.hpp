// Keeps the best hit among pieces, by rules that do not depend on the order in which they are
// visited.
#pragma once

#include "geometry/impact.hpp"
#include "geometry/tolerance.hpp"
#include "shapes/shape_queries.hpp"

namespace surefoot::detail {

// Lower comes first. Of pieces that a ray or a sweep starts in, the deepest wins.
struct Rank {
  double distance = infinity, depth = 0;
  std::uint32_t part = 0, primitive = 0;

  bool operator<(const Rank& other) const {
    if (distance != other.distance) return distance < other.distance;
    if (depth != other.depth) return depth > other.depth;
    return part != other.part ? part < other.part : primitive < other.primitive;
  }
};

template <class T>
class Best {
 public:
  Best(double limit, Search search) : limit_(limit), search_(search) {}

  void offer(const Rank& rank, const T& candidate) {
    if (rank.distance > limit_ || !(rank < rank_)) return;
    limit_ = rank.distance;
    rank_ = rank;
    winner_ = candidate;
  }

  // The greatest distance that can still win.
  double limit() const { return limit_; }
  bool done() const { return winner_ && search_ == Search::any; }
  // What a visitor along a path returns.
  double worth_searching() const { return done() ? -1 : limit_; }
  const std::optional<T>& winner() const { return winner_; }

 private:
  double limit_;
  Search search_;
  Rank rank_;
  std::optional<T> winner_;
};

// A one-sided piece stops only what comes at its front, and pushes only that way.
template <int D>
bool is_stopped_by(Vec<D> front, Vec<D> direction, const Impact<D>& impact) {
  if (front == Vec<D>{}) return true;
  constexpr double edge_on_cosine = 1e-9;
  return (dot(direction, front) < 0 || direction == Vec<D>{}) &&
         dot(impact.normal, front) > edge_on_cosine;
}

template <int D>
Hit<D> hit_on(const Convex<D>& convex, const PieceLabel& label, const Impact<D>& impact) {
  return {.part = label.part,
          .primitive = label.primitive,
          .material = label.material,
          .started_inside = impact.depth > 0,
          .distance = impact.distance,
          .point = impact.point,
          .normal = impact.normal,
          .surface_normal = surface_normal(convex, impact.point, impact.normal)};
}

// Turns what `nearest` found into the hit of a ray or a sweep that starts there.
template <int D>
void start_at(Hit<D>& hit, Vec<D> point) {
  hit.started_inside = hit.distance < 0;
  hit.distance = 0;
  hit.point = point;
}

// Calls `search(region)` for ever larger regions around `probe`, until nothing outside can win.
template <int D, class T, class SearchRegion>
void search_outward(const Box<D>& probe, const Box<D>& whole, const Best<T>& best,
                    const SearchRegion& search) {
  constexpr double first_fraction = 1.0 / 256;  // Of the whole's size.
  constexpr double growth = 4;
  const double slack = touching_tolerance(probe, whole);
  const double least = gap_between(probe, whole);
  if (least > max(best.limit(), 0) + slack) return;
  for (double step = max(longest_side(whole) * first_fraction, slack);; step *= growth) {
    const double margin = min(least + step, max(best.limit(), 0));
    const Box<D> region = inflated(probe, margin + slack);
    search(region);
    if (best.done() || best.limit() <= margin || encloses(region, whole) || step == 0) return;
  }
}

}  // namespace surefoot::detail
