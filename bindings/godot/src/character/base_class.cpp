#include "character/base_class.hpp"

#include <numbers>

#include "character/stock_move.hpp"

namespace surefoot::godot {
namespace {

// Only a move clears Godot's flags. This one meets nothing, and leaves the right real velocity.
template <int D>
void clear_flags(gd::CharacterBody<D> node, Vec<D> travel, double dt) {
  const std::int64_t mask = node.get_collision_mask();
  const Vector<D> velocity = node.get_velocity();
  node.set_collision_mask(0);
  node.set_global_position(Vec<D>(node.get_global_transform().origin) - travel);
  node.set_velocity(travel / dt);
  node.move_and_slide();
  node.set_velocity(velocity);
  node.set_collision_mask(mask);
}

// On the edge of a stair, Godot finds a round character's contact steeper than a floor.
template <int D>
void set_floor_flag(gd::CharacterBody<D> node, double depth) {
  const double angle = node.get_floor_max_angle(), snap = node.get_floor_snap_length();
  node.set_floor_max_angle(std::numbers::pi * 0.49);
  node.set_floor_snap_length(depth);
  node.apply_floor_snap();
  node.set_floor_snap_length(snap);
  node.set_floor_max_angle(angle);
}

}  // namespace

template <int D>
void show_floor_to_godot(Mover<D>& mover, bool on_floor, Vec<D> travel, double dt) {
  const gd::CharacterBody<D> node = mover.node;
  const Transform<D> transform = node.get_transform();
  if (node.is_on_floor() || node.is_on_wall()) clear_flags(node, travel, dt);
  node.set_position(transform.origin);
  if (on_floor) set_floor_flag<D>(node, mover.radius() / 4);
  // Godot's moves set the global transform, which rounds the local one.
  if (node.get_transform() != transform) node.set_transform(transform);
}

template <int D>
void StairAssist<D>::watch(gd::CharacterBody<D> node) {
  // Godot's move clears the flag as it begins, and sets the transform before it changes `velocity`.
  if (!was_on_floor_ || move_ || node.is_on_floor() || !node.is_inside_tree()) return;
  const Vec<D> start =
      Vec<D>(node.get_global_transform().origin) - Vec<D>(node.get_position_delta());
  move_ = {start, node.get_velocity(), current_delta(node)};
}

template <int D>
void StairAssist<D>::finish(Mover<D>& mover) {
  was_on_floor_ = false;
  if (const std::optional<GodotMove> move = std::exchange(move_, std::nullopt)) redo(mover, *move);
  was_on_floor_ = mover.node.is_on_floor();
}

template <int D>
void StairAssist<D>::redo(Mover<D>& mover, const GodotMove& move) {
  const gd::CharacterBody<D> node = mover.node;
  const std::optional<CharacterState<D>> last = std::exchange(state_, std::nullopt);
  if (!mover.link.id || (node.is_on_floor() && !node.is_on_wall())) return;
  World<D>& world = mover.space->world;
  const Vec<D> up = mover.link.def.up, godot_end = mover.link.position;
  const double rounding = mover.radius() / 20;
  Vec<D> start = move.start + mover.link.offset;
  const Vec<D> across = move.velocity - up * dot(move.velocity, up);
  const bool was_moved_since =
      distance(start + Vec<D>(node.get_real_velocity()) * move.dt, godot_end) > rounding;
  if (was_moved_since || across == Vec<D>{} || dot(move.velocity, up) > length(across) / 1000)
    return;

  if (last && distance(last->position, start) <= rounding) {
    world.set_state(mover.link.id, *last);
  } else {
    world.teleport(mover.link.id, start + Vec<D>(node.get_platform_velocity()) * move.dt);
    if (!mover.state().grounded) mover.snap_to_floor(mover.radius() / 4);
  }
  Contacts<D> contacts = {.on_floor = true};
  Vec<D> velocity = move.velocity;
  const std::optional<CharacterMove<D>> ours = stock_move(mover, contacts, velocity, move.dt);
  const bool is_better = ours && ours->grounded && !mover.is_prop(ours->ground.body) &&
                         (!node.is_on_floor() || !contacts.on_wall ||
                          dot(ours->position - godot_end, normalized(across)) > rounding);
  if (!is_better) {
    world.teleport(mover.link.id, godot_end);
    return;
  }
  state_ = *ours;
  mover.place_node(ours->position);
  show_floor_to_godot(mover, true, ours->position - start, move.dt);
  // Give back the speed that the stair took, unless the script has set another since.
  const Vec<D> left = node.get_velocity();
  const Vec<D> left_across = left - up * dot(left, up);
  if (dot(left_across, across - left_across) >= -dot(across, across) / 1000) {
    node.set_velocity(velocity + up * std::max(dot(left, up), 0.0));
  }
}

template void show_floor_to_godot(Mover<2>&, bool, Vec2, double);
template void show_floor_to_godot(Mover<3>&, bool, Vec3, double);
template class StairAssist<2>;
template class StairAssist<3>;

}  // namespace surefoot::godot
