// What the walking rows add to the walk of `surefoot walk`: convex bodies, which may move.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/errors.hpp"
#include "harness/bench.hpp"
#include "walking/walk.hpp"

namespace surefoot::bench {

/// A body of its own: a box, or the convex hull of some points.
struct Prop {
  [[nodiscard]] Shape3 shape() const {
    if (hull.empty()) return Box3{-half_size, half_size};
    return app::require(make_hull(hull), "a hull");
  }
  [[nodiscard]] bool moves() const { return sway != Vec3{} || spin != 0; }
  /// It sways to both sides once in six seconds.
  [[nodiscard]] Pose3 pose_at(double seconds) const {
    return {pose.position + sway * forward(60 * seconds).x,
            rotation({0, 1, 0}, spin * seconds) * pose.rotation};
  }

  Pose3 pose;
  Vec3 half_size;
  std::vector<Vec3> hull = {};
  Vec3 sway = {};
  /// In degrees a second, about the vertical.
  double spin = 0;
};

/// Times a walk in our engine and in Jolt. Moving the props is not timed.
void compare_walk(Bench& bench, const std::string& name, const app::Level& level,
                  const app::WalkPlan& plan, std::span<const Prop> props = {});

}  // namespace surefoot::bench
