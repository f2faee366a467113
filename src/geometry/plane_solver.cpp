// An incremental method, as in Seidel's for linear programs, but in a fixed order. It adds the
// planes one at a time. If the answer so far violates the new plane, the new answer must lie on
// that plane. That leaves the same problem, with the earlier planes, in one dimension less: a
// plane, then a line, then a point.
#include "geometry/plane_solver.hpp"

namespace surefoot::detail {
namespace {

// Planes at a smaller angle than this, in radians, are parallel.
constexpr double parallel = 1e-9;

template <int D>
class Solver {
 public:
  Solver(Vec<D> desired, std::span<const ConstraintPlane<D>> planes, double slack)
      : desired_(desired), planes_(planes) {
    double scale = largest(abs(desired));
    for (const ConstraintPlane<D>& plane : planes) scale = max(scale, abs(plane.offset));
    slack_ = max(4 * parallel * scale, slack);
  }

  std::optional<Vec<D>> in_space() const {
    std::optional<Vec<D>> best = desired_;
    for (std::size_t i = 0; best && i < planes_.size(); ++i) {
      if (violation(*best, i) > slack_) best = on_plane(i);
    }
    return best;
  }

 private:
  double violation(Vec<D> v, std::size_t i) const {
    return planes_[i].offset - dot(planes_[i].normal, v);
  }

  std::optional<Vec<D>> on_plane(std::size_t i) const {
    const Vec<D> start = desired_ + planes_[i].normal * violation(desired_, i);
    std::optional<Vec<D>> best = start;
    for (std::size_t j = 0; best && j < i; ++j) {
      if (violation(*best, j) > slack_) best = on_line_of_two(start, i, j);
    }
    return best;
  }

  std::optional<Vec<D>> on_line_of_two(Vec<D> on_first, std::size_t i, std::size_t j) const {
    const Vec<D> across = reject(planes_[j].normal, planes_[i].normal);
    if (norm_squared(across) < square(parallel)) return std::nullopt;
    Vec<D> best = on_first + across * (violation(on_first, j) / norm_squared(across));
    if constexpr (D == 3) {  // In 2D, two planes meet in a point.
      const Vec3 along = unit_or(cross(planes_[i].normal, across), {});
      for (std::size_t k = 0; k < j; ++k) {
        if (violation(best, k) <= slack_) continue;
        const double rate = dot(planes_[k].normal, along);
        if (abs(rate) < parallel) return std::nullopt;
        best += along * (violation(best, k) / rate);
      }
    }
    for (std::size_t k = 0; k < j; ++k) {
      if (violation(best, k) > slack_) return std::nullopt;
    }
    return best;
  }

  Vec<D> desired_;
  std::span<const ConstraintPlane<D>> planes_;
  double slack_;
};

}  // namespace

template <int D>
std::optional<Vec<D>> solve_planes(Vec<D> desired, std::span<const ConstraintPlane<D>> planes,
                                   double slack) {
  return Solver<D>(desired, planes, slack).in_space();
}

template std::optional<Vec<2>> solve_planes(Vec<2>, std::span<const ConstraintPlane<2>>, double);
template std::optional<Vec<3>> solve_planes(Vec<3>, std::span<const ConstraintPlane<3>>, double);

}  // namespace surefoot::detail
