#include "explore/machines.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::app::explore {

Machine::Machine(const Prop& prop)
    : prop_(&prop), motion_({.shape = {}, .offset = prop.place}, tick_rate) {
  if (const auto* spinner = std::get_if<Spinner>(&prop.drive)) {
    motion_.steer({}, spinner->degrees_per_second);
  }
}

void Machine::advance(bool called) {
  if (glide_ticks_ == 1) motion_.steer({}, 0);
  if (glide_ticks_ > 0) --glide_ticks_;
  if (const auto* shuttle = std::get_if<Shuttle>(&prop_->drive)) {
    const auto half_period = static_cast<std::uint64_t>(shuttle->period / 2 * tick_rate);
    glide(ticks_ / half_period % 2 == 0, shuttle->way, shuttle->speed);
  } else if (const auto* door = std::get_if<SlidingDoor>(&prop_->drive)) {
    glide(called, door->way, door->speed);
  }
  ++ticks_;
  motion_.advance();
}

// Sets out for one end of the way, unless it has already, to arrive on a whole tick.
void Machine::glide(bool out, Vec3 way, double speed) {
  if (out == out_) return;
  out_ = out;
  const Vec3 left = prop_->place + (out ? way : Vec3{}) - motion_.position();
  const double ticks = std::max(1.0, std::ceil(length(left) / speed * tick_rate));
  glide_ticks_ = static_cast<std::uint64_t>(ticks);
  motion_.steer(left * (tick_rate / ticks), 0);
}

void Machine::restart() { motion_.steer(motion_.leg().velocity, motion_.leg().degrees_per_second); }

ScenarioBody<3> Machine::body() const {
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
  // It pushes on for a moment first, as a step is in its way only briefly.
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
