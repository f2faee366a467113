#include "character/stock_move.hpp"

#include <cmath>
#include <numbers>

namespace surefoot::godot {
namespace {

// An upward speed below this fraction of the whole is the rounding of floats, and no jump.
constexpr double rise_rounding = 1e-5;

// What is left of a horizontal velocity after the walls of a move in the air.
template <int D>
Vec<D> along_walls(Vec<D> velocity, const Contacts<D>& contacts, Vec<D> up) {
  const auto away_from = [&](const Contact<D>& wall) {
    return wall.is_wall ? normalized(wall.normal - up * dot(wall.normal, up)) : Vec<D>{};
  };
  for (const Contact<D>& wall : contacts.all()) {
    velocity -= away_from(wall) * std::min(dot(velocity, away_from(wall)), 0.0);
  }
  const bool is_cornered = std::ranges::any_of(contacts.all(), [&](const Contact<D>& wall) {
    return dot(velocity, away_from(wall)) < -length(velocity) * rise_rounding;
  });
  return is_cornered ? Vec<D>{} : velocity;
}

template <int D>
Vec<D> after_collisions(Vec<D> velocity, const CharacterMove<D>& move, const Contacts<D>& contacts,
                        Vec<D> up) {
  double rise = dot(velocity, up);
  Vec<D> across = velocity - up * rise;
  if (contacts.on_wall) across = move.grounded ? move.velocity : along_walls(across, contacts, up);
  if (move.grounded || (move.bumped_head && rise > 0)) rise = 0;
  return across + up * rise;
}

template <int D>
Vec<D> inherited(gd::CharacterBody<D> node, Vec<D> platform_velocity, Vec<D> up) {
  using Body = gd::CharacterBody<D>;
  const std::int64_t rule = node.get_platform_on_leave();
  if (rule == Body::platform_on_leave_do_nothing) return {};
  if (rule == Body::platform_on_leave_add_velocity) return platform_velocity;
  return platform_velocity - up * std::min(dot(platform_velocity, up), 0.0);
}

// Godot's floating character slides along a wall at its full speed, unless it meets the wall nearly
// head on.
template <int D>
void keep_speed(Mover<D>& mover, CharacterMove<D>& move, CharacterInput<D> input, double dt) {
  const double speed = length(input.velocity), sliding = length(move.velocity);
  const double left = speed * dt - distance(move.position, mover.link.position);
  const double degrees = mover.node.get_wall_min_slide_angle() * 180 / std::numbers::pi;
  if (left <= 0 || !(sliding > speed * std::max(rotation(degrees).sin, 0.01))) return;
  input.velocity = move.velocity * (left / (sliding * dt));
  if (const auto further = mover.move(input, dt)) static_cast<CharacterState<D>&>(move) = *further;
}

}  // namespace

template <int D>
std::optional<CharacterMove<D>> stock_move(Mover<D>& mover, Contacts<D>& contacts, Vec<D>& velocity,
                                           double dt) {
  const AxisLocks<D> locks(mover.node);
  const bool is_floating = mover.link.node_settings.is_floating;
  const bool was_on_floor = contacts.on_floor, was_put = mover.link.was_put;
  const Vec<D> up = mover.link.def.up, platform_velocity = contacts.platform_velocity;
  velocity = locks.free_part(velocity);

  CharacterInput<D> input = {.velocity = velocity,
                             .mode = is_floating && D == 3 ? MoveMode::fly : MoveMode::slide};
  const double rise = dot(velocity, up), rounding = length(velocity) * rise_rounding;
  if (was_on_floor && std::abs(rise) <= rounding && (rise > 0 || up != -default_down<D>)) {
    input.velocity -= up * (2 * rounding);
  }
  // The core snaps by its step height, but only a character that it knows to be on the floor.
  const bool may_snap = was_on_floor && !is_floating && rise <= rounding;
  if (may_snap && was_put && !mover.state().grounded) {
    mover.snap_to_floor(mover.node.get_floor_snap_length());
  }
  std::optional<CharacterMove<D>> move = mover.move(input, dt);
  if (!move) return move;
  if (is_floating && move->touch_count > 0) keep_speed(mover, *move, input, dt);
  if (may_snap && !move->grounded && mover.node.get_floor_snap_length() > mover.link.def.step) {
    if (const auto snapped = mover.snap_to_floor(mover.node.get_floor_snap_length())) {
      static_cast<CharacterState<D>&>(*move) = *snapped;
      move->velocity = velocity - up * rise;
    }
  }
  locks.undo_drift(mover, *move);
  read_move(contacts, mover, *move, velocity, dt);
  if (is_floating) return move;
  if (move->grounded || move->touch_count > 0)
    velocity = after_collisions(velocity, *move, contacts, up);
  if (!contacts.on_floor && platform_velocity != Vec<D>{}) {
    velocity += inherited<D>(mover.node, platform_velocity, up);
  }
  return move;
}

template std::optional<CharacterMove2> stock_move(Mover<2>&, Contacts<2>&, Vec2&, double);
template std::optional<CharacterMove3> stock_move(Mover<3>&, Contacts<3>&, Vec3&, double);

}  // namespace surefoot::godot
