// How a scenario's bodies move. A program that uses this for its own bodies can be replayed
// exactly.
#pragma once

#include <cstdint>

#include <surefoot/world.hpp>

#include "scenario/scenario.hpp"

namespace surefoot::app {

/// A pose that moves and turns at a constant rate until `steer` is called. It is computed from the
/// elapsed time, so rounding errors do not accumulate over the ticks.
template <int D>
class Motion {
 public:
  /// Starts at the body's pose at time zero, with its velocities. `rate` is in ticks a second.
  Motion(const ScenarioBody<D>& body, double rate)
      : start_(body.pivot + body.offset),
        start_angle_(body.angle),
        rate_(rate),
        leg_{0, body.velocity, body.degrees_per_second} {}

  /// Starts a new leg from the current pose.
  void steer(Vec<D> velocity, double degrees_per_second) {
    start_ = position();
    start_angle_ = angle();
    leg_ = {0, velocity, degrees_per_second};
  }

  /// Advances by one tick.
  void advance() { ++leg_.ticks; }

  /// The current leg. Its `ticks` are those that have passed.
  [[nodiscard]] const Leg<D>& leg() const { return leg_; }
  [[nodiscard]] Vec<D> position() const { return start_ + leg_.velocity * seconds(); }
  [[nodiscard]] double angle() const { return start_angle_ + leg_.degrees_per_second * seconds(); }

  [[nodiscard]] Pose<D> pose() const {
    if constexpr (D == 2) {
      return {position(), rotation(angle())};
    } else {
      return {position(), rotation({0, 1, 0}, angle())};
    }
  }

 private:
  [[nodiscard]] double seconds() const { return static_cast<double>(leg_.ticks) / rate_; }

  Vec<D> start_;
  double start_angle_, rate_;
  Leg<D> leg_;
};

/// Adds a body as it is at time zero.
template <int D>
Result<BodyId> add_body(World<D>& world, const ScenarioBody<D>& body) {
  // A body rotates about its own origin, so the shape is shifted to put the pivot there.
  const Result<BodyId> id =
      world.add(body.shape.placed({.position = -body.pivot}), {.pose = Motion<D>(body, 1).pose()});
  if (!id || !body.surface) return id;
  const Status set = world.set_surface(*id, *body.surface);
  return set ? id : set.error();
}

}  // namespace surefoot::app
