#include "explore/movers.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::app::explore {

PropMover::PropMover(const Prop& prop)
    : prop_(&prop), motion_({.shape = {}, .offset = prop.place}, tick_rate) {
  if (const auto* spinner = std::get_if<Spinner>(&prop.drive)) {
    motion_.steer({}, spinner->degrees_per_second);
  }
}

void PropMover::advance(bool triggered) {
  if (ticks_to_end_ == 1) motion_.steer({}, 0);
  if (ticks_to_end_ > 0) --ticks_to_end_;
  if (const auto* shuttle = std::get_if<Shuttle>(&prop_->drive)) {
    const auto half_period = static_cast<std::uint64_t>(shuttle->period / 2 * tick_rate);
    move_to_end(ticks_ / half_period % 2 == 0, shuttle->travel, shuttle->speed);
  } else if (const auto* door = std::get_if<SlidingDoor>(&prop_->drive)) {
    move_to_end(triggered, door->travel, door->speed);
  }
  ++ticks_;
  motion_.advance();
}

// Starts moving to one end of the travel, unless already bound there. It arrives exactly on a tick.
void PropMover::move_to_end(bool out, Vec3 travel, double speed) {
  if (out == out_) return;
  out_ = out;
  const Vec3 left = prop_->place + (out ? travel : Vec3{}) - motion_.position();
  const double ticks = std::max(1.0, std::ceil(length(left) / speed * tick_rate));
  ticks_to_end_ = static_cast<std::uint64_t>(ticks);
  motion_.steer(left * (tick_rate / ticks), 0);
}

void PropMover::restart() {
  motion_.steer(motion_.leg().velocity, motion_.leg().degrees_per_second);
}

ScenarioBody<3> PropMover::body() const {
  return {.shape = prop_->shape,
          .angle = motion_.angle(),
          .offset = motion_.position(),
          .surface = prop_->surface};
}

CharacterInput3 Wanderer::think(const CharacterMove3& last) {
  constexpr double speed = 1.5, range = 5;
  const auto touches = last.touches();
  const bool bumped = std::any_of(touches.begin(), touches.end(), [&](const Touch3& touch) {
    return dot(touch.normal, velocity_) < -0.7 * speed;
  });
  // After a bump, keep walking for a moment before turning: a step blocks only briefly.
  ticks_left_ -= bumped ? 15 : 1;
  if (ticks_left_ <= 0) {
    ticks_left_ = random_.whole(60, 200);
    const bool strayed = ground_distance(last.position, home_) > range;
    const double heading =
        strayed ? Look::toward(home_ - last.position).heading + random_.between(-70, 70)
                : random_.between(0, 360);
    velocity_ = random_.whole(0, 5) == 0 ? Vec3{} : forward(heading) * speed;
  }
  return {.velocity = velocity_};
}

}  // namespace surefoot::app::explore
