// How a crowd follows the bodies and characters around it, before and after its substeps.
#include "crowd/crowd.hpp"
#include "crowd/touched_walls.hpp"
#include "crowd/wall_slide.hpp"

namespace surefoot::detail {

void Crowd::begin_step(Bodies<2>& bodies, const Executor& executor) {
  bodies.events().before_units_move(bodies);
  const bool walls_changed = bodies.changes().revision() != seen_revision_;
  if (walls_changed || bodies.has_characters(blocked_by_)) wall_memory.make_room(units);
  if (walls_changed) forget_lost_walls(units, Walls(bodies));
  face_characters(units, wall_memory, bodies, bounds_, blocked_by_);
  moving_walls_.find_units(bodies, units);
  moving_walls_.push_units(bodies, units, wall_memory, executor);
}

void Crowd::finish_step(const Bodies<2>& bodies, double dt, int substeps) {
  wall_memory.finish_step();
  if (fast_units_.is_holding_back() || !knockback.knocks.empty()) {
    const Walls walls(bodies, bounds_, blocked_by_);
    UnitSweep sweep(units, wall_memory, walls, bounds_, 1.0 / substeps);
    fast_units_.catch_up(sweep, dt, substeps);
    knockback.step(sweep, dt);
  }
  // A push is part of a unit's velocity.
  for (const MovingWalls::Push& push : moving_walls_.pushes()) {
    const std::uint32_t dense = units.links[push.slot].dense;
    units.move_x[dense] += static_cast<float>(push.displacement.x / substeps);
    units.move_y[dense] += static_cast<float>(push.displacement.y / substeps);
  }
}

// A body keeps only its last move, so that must push units before the next replaces it.
void Crowd::before_change(Bodies<2>& bodies, const Body<2>& body, bool moves) {
  if (body.trigger || (body.layers & blocked_by_) == 0) return;
  if (moving_walls_.is_pending(body)) finish_body_moves(bodies);
  if (moves && units.count() != 0) moving_walls_.note_move(bodies, body.id);
}

void Crowd::finish_body_moves(Bodies<2>& bodies) {
  const bool reaches_units = moving_walls_.find_units(bodies, units);
  if (reaches_units) bodies.events().before_units_move(bodies);
  moving_walls_.push_units(bodies, units, wall_memory, {});
  if (reaches_units) sort_again(units.gather_stats(0, {}), {});
}

void Crowd::sort_again(const UnitStats& stats, const Executor& executor) {
  units.sort(Units::Moves::keep, stats, executor);
  bounds_ = inflated(units.sorted_bounds(), units.tiers().back().max_radius);
}

// Bodies that moved earlier must not sweep over the place that the unit gets now.
UnitDef Crowd::admit(Bodies<2>& bodies, UnitDef def) {
  finish_body_moves(bodies);
  bodies.events().before_unit_change(bodies);
  def.radius = static_cast<float>(def.radius);
  const Walls walls(bodies);
  def.position = WallSlide(walls).placed_clear({def.position, def.radius, def.blocked_by});
  note_unit(def);
  return def;
}

Result<UnitId> Crowd::add(Bodies<2>& bodies, const UnitDef& def) {
  if (units.count() == 0) seen_revision_ = bodies.changes().revision();
  const Result<UnitId> id = units.add(admit(bodies, def));
  if (id) wall_memory.clear(id->index - first_unit_index);
  return id;
}

void Crowd::replace(Bodies<2>& bodies, std::uint32_t dense, const UnitDef& def) {
  const std::uint32_t slot = units.slot[dense];
  if (def.user_data != units.user_data_in(slot)) {
    bodies.events().set_user_data(units.id_at(dense), def.user_data);
  }
  // A unit that keeps its place is not put down anew, or a crushed one would go through a wall.
  if (def.position == units.position(dense) && def.blocked_by == units.blocked_by(dense) &&
      static_cast<float>(def.radius) == units.traits[dense].radius) {
    if (def.layers != units.slots[slot].layers) bodies.events().before_unit_change(bodies);
    note_unit(def);
    return units.replace(dense, def);
  }
  const UnitDef admitted = admit(bodies, def);
  units.replace(units.links[slot].dense, admitted);
  wall_memory.clear(slot);
}

void Crowd::relabel(BodyId id, std::uint32_t layers, std::uint64_t user_data) {
  const std::uint32_t dense = units.dense_index_of(id);
  UnitDef def = units.def_at(dense);
  def.layers = layers;
  def.user_data = user_data;
  note_unit(def);
  units.replace(dense, def);
}

}  // namespace surefoot::detail
