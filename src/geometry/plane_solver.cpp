// Takes the limits in one at a time. When the answer so far breaks one, the new answer lies on
// that one's plane, which leaves the same problem with one dimension less.
#include "geometry/plane_solver.hpp"

namespace surefoot::detail {
namespace {

// Planes at a smaller angle than this, in radians, are parallel.
constexpr double parallel = 1e-9;

template <int D>
class Solver {
 public:
  Solver(Vec<D> wish, std::span<const Limit<D>> limits, double slack)
      : wish_(wish), limits_(limits) {
    double scale = largest(abs(wish));
    for (const Limit<D>& limit : limits) scale = max(scale, abs(limit.least));
    slack_ = max(4 * parallel * scale, slack);
  }

  std::optional<Vec<D>> in_space() const {
    std::optional<Vec<D>> best = wish_;
    for (std::size_t i = 0; best && i < limits_.size(); ++i) {
      if (shortfall(*best, i) > slack_) best = on_plane(i);
    }
    return best;
  }

 private:
  double shortfall(Vec<D> v, std::size_t i) const {
    return limits_[i].least - dot(limits_[i].normal, v);
  }

  std::optional<Vec<D>> on_plane(std::size_t i) const {
    const Vec<D> start = wish_ + limits_[i].normal * shortfall(wish_, i);
    std::optional<Vec<D>> best = start;
    for (std::size_t j = 0; best && j < i; ++j) {
      if (shortfall(*best, j) > slack_) best = on_crease(start, i, j);
    }
    return best;
  }

  std::optional<Vec<D>> on_crease(Vec<D> on_first, std::size_t i, std::size_t j) const {
    const Vec<D> across = reject(limits_[j].normal, limits_[i].normal);
    if (norm_squared(across) < square(parallel)) return std::nullopt;
    Vec<D> best = on_first + across * (shortfall(on_first, j) / norm_squared(across));
    if constexpr (D == 3) {  // In the plane, two limits meet in a point.
      const Vec3 along = unit_or(cross(limits_[i].normal, across), {});
      for (std::size_t k = 0; k < j; ++k) {
        if (shortfall(best, k) <= slack_) continue;
        const double rate = dot(limits_[k].normal, along);
        if (abs(rate) < parallel) return std::nullopt;
        best += along * (shortfall(best, k) / rate);
      }
    }
    for (std::size_t k = 0; k < j; ++k) {
      if (shortfall(best, k) > slack_) return std::nullopt;
    }
    return best;
  }

  Vec<D> wish_;
  std::span<const Limit<D>> limits_;
  double slack_;
};

}  // namespace

template <int D>
std::optional<Vec<D>> nearest_allowed(Vec<D> wish, std::span<const Limit<D>> limits, double slack) {
  return Solver<D>(wish, limits, slack).in_space();
}

template std::optional<Vec<2>> nearest_allowed(Vec<2>, std::span<const Limit<2>>, double);
template std::optional<Vec<3>> nearest_allowed(Vec<3>, std::span<const Limit<3>>, double);

}  // namespace surefoot::detail
