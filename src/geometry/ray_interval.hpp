#pragma once

#include "math/vector.hpp"

namespace surefoot::detail {

// The part of a line that is inside a convex solid. Each call clips it by one more plane or ball.
template <int D>
struct RayInterval {
  double enter = -infinity, leave = infinity;
  Vec<D> normal = {};  // Where it enters, of any length.

  bool is_ahead() const { return enter <= leave && leave >= 0; }

  // The line starts `height` above a plane, and climbs by `rate`.
  void below_plane(double height, double rate, Vec<D> plane_normal) {
    if (rate == 0) {
      if (height > 0) leave = -infinity;
      return;
    }
    const double distance = height / -rate;
    if (rate > 0) {
      leave = min(leave, distance);
    } else if (distance > enter) {
      enter = distance;
      normal = plane_normal;
    }
  }

  void between_planes(double start, double rate, double low, double high, Vec<D> axis) {
    below_plane(start - high, rate, axis);
    below_plane(low - start, -rate, Vec<D>{} - axis);
  }

  // Solves from the line's closest point to the centre, which stays precise for a distant ball.
  void within_ball(Vec<D> start, Vec<D> direction, double radius) {
    const double rate_squared = norm_squared(direction);
    const bool moves = rate_squared > 1e-200;
    const double middle = moves ? -dot(start, direction) / rate_squared : 0;
    const Vec<D> closest = start + direction * middle;
    const double room = square(radius) - norm_squared(closest);
    if (room < 0) leave = -infinity;
    if (room < 0 || !moves) return;
    const double half = sqrt(room / rate_squared);
    leave = min(leave, middle + half);
    if (middle - half <= enter) return;
    enter = middle - half;
    normal = closest - direction * half;
  }
};

template <int D>
RayInterval<D> through_cylinder(Vec<D> start, Vec<D> direction, Vec<D> axis, double low,
                                double high, double radius) {
  RayInterval<D> interval;
  interval.within_ball(reject(start, axis), reject(direction, axis), radius);
  interval.between_planes(dot(start, axis), dot(direction, axis), low, high, axis);
  return interval;
}

}  // namespace surefoot::detail
