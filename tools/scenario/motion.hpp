// How a scenario's bodies move. A program that moves its own this way can be replayed to the bit.
#pragma once

#include <cstdint>

#include <surefoot/world.hpp>

#include "scenario/scenario.hpp"

namespace surefoot::app {

/// A pose that moves and turns at a steady rate until it is steered. It follows from the time since
/// then alone, so that no error adds up over the ticks.
template <int D>
class Motion {
 public:
  /// Where `body` is at time zero, with its steady rates. `rate` is in ticks a second.
  Motion(const ScenarioBody<D>& body, double rate)
      : start_(body.pivot + body.offset),
        start_angle_(body.angle),
        rate_(rate),
        leg_{0, body.velocity, body.degrees_per_second} {}

  /// Starts a new leg from where it is.
  void steer(Vec<D> velocity, double degrees_per_second) {
    start_ = position();
    start_angle_ = angle();
    leg_ = {0, velocity, degrees_per_second};
  }

  /// Lets a tick pass.
  void advance() { ++leg_.ticks; }

  /// The leg that it is on, with the ticks that have passed of it.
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
  // A body turns about its own origin, so that is where the pivot goes.
  const Result<BodyId> id =
      world.add(body.shape.placed({.position = -body.pivot}), {.pose = Motion<D>(body, 1).pose()});
  if (!id || !body.surface) return id;
  const Status set = world.set_surface(*id, *body.surface);
  return set ? id : set.error();
}

}  // namespace surefoot::app
