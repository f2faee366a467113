// Which moves of bodies a character has answered. It counts in `Bodies::clock`, which differs from
// world to world, so it stays with the world and is no part of a character's state.
#pragma once

#include "math/frame.hpp"
#include "scene/body.hpp"

namespace surefoot::detail::movement {

// Whether a body's last `move_body` took it anywhere. One that is given its unchanged pose stands
// still.
template <int D>
bool was_displaced(const Body<D>& body) {
  return !is_same_pose(body.pose, body.previous_pose);
}

// A tick begins with the character's first move after bodies have moved.
struct BodyClock {
  std::uint64_t answered = 0;    // The world's clock at its last move.
  std::uint64_t tick_start = 0;  // The same, before this tick.
  double tick_age = 0;           // The seconds that it has moved in this tick.

  // The clock for a move that is about to begin. `answered` stays, until `finish`.
  BodyClock begun(std::uint64_t now) const {
    return now == answered ? *this : BodyClock{answered, answered, 0};
  }
  void finish(std::uint64_t now, double dt) {
    answered = now;
    tick_age = min(tick_age + dt, max_coordinate);
  }

  // Whether it has yet to be carried or pushed by the body's last move.
  template <int D>
  bool is_news(const Body<D>& body) const {
    return body.moved_at > answered && was_displaced(body);
  }

  // Whether the body's last move lasts into the character's next `dt` seconds.
  template <int D>
  bool is_moving(const Body<D>& body, double dt) const {
    return body.moved_at > tick_start && (tick_age == 0 || tick_age + dt / 2 < body.move_time) &&
           was_displaced(body);
  }
};

}  // namespace surefoot::detail::movement
