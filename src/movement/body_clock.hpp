// Tracks which moves of kinematic bodies have already carried or pushed a character. It counts in
// `Bodies::clock`, which differs between worlds, so it is not part of the character's state.
#pragma once

#include "math/frame.hpp"
#include "scene/body.hpp"

namespace surefoot::detail::movement {

// Whether a body's last `move_body` changed its pose.
template <int D>
bool was_displaced(const Body<D>& body) {
  return !is_same_pose(body.pose, body.previous_pose);
}

// A tick begins with the character's first move after bodies have moved.
struct BodyClock {
  std::uint64_t handled = 0;     // The world's clock at the character's last move.
  std::uint64_t tick_start = 0;  // The same, before this tick.
  double tick_age = 0;           // Seconds that the character has moved in this tick.

  // The clock for a move that is about to begin. `handled` stays, until `finish`.
  BodyClock begun(std::uint64_t now) const {
    return now == handled ? *this : BodyClock{handled, handled, 0};
  }
  void finish(std::uint64_t now, double dt) {
    handled = now;
    tick_age = min(tick_age + dt, max_coordinate);
  }

  // Whether the character has yet to be carried or pushed by the body's last move.
  template <int D>
  bool has_pending_move(const Body<D>& body) const {
    return body.moved_at > handled && was_displaced(body);
  }

  // Whether the body's last move lasts into the character's next `dt` seconds.
  template <int D>
  bool is_moving(const Body<D>& body, double dt) const {
    return body.moved_at > tick_start && (tick_age == 0 || tick_age + dt / 2 < body.move_time) &&
           was_displaced(body);
  }
};

}  // namespace surefoot::detail::movement
