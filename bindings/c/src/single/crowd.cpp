// Units and flow fields.
#include "handles.hpp"

using namespace surefoot;
using namespace surefoot::capi;

struct sft2_flow_field : FlowField {};

namespace {

UnitDef unit_of(const sft2_unit_def& def) {
  return {def.position, def.radius,     def.wanted_velocity, def.priority,      def.holding,
          def.layers,   def.blocked_by, def.user_data,       def.passes_through};
}

sft2_unit_def c_unit(const UnitDef& def) {
  return {def.position,       def.radius,  def.wanted_velocity,
          def.user_data,      def.layers,  def.blocked_by,
          def.priority,       def.holding, {},
          def.passes_through, {}};
}

bool batch_is_valid(const void* owner, const void* inputs, const void* answers, size_t count) {
  return non_null(owner) && list_is_valid(inputs, count) && list_is_valid(answers, count);
}

}  // namespace

sft2_unit_def sft2_default_unit() { return c_unit({}); }

sft_status sft2_add_unit(sft2_world* world, const sft2_unit_def* def, sft_id* unit) {
  if (!non_null(world, def, unit)) return null_argument();
  return return_id(world->add_unit(unit_of(*def)), unit);
}

sft_status sft2_get_unit(const sft2_world* world, sft_id unit, sft2_unit_def* def) {
  if (!non_null(world, def)) return null_argument();
  const Result<UnitInfo> info = world->unit(from_c_id(unit));
  if (info) *def = c_unit(*info);
  return status_of(info);
}

sft_status sft2_set_unit(sft2_world* world, sft_id unit, const sft2_unit_def* def) {
  if (!non_null(world, def)) return null_argument();
  return status_of(world->set_unit(from_c_id(unit), unit_of(*def)));
}

sft_status sft2_set_blocked_by(sft2_world* world, sft_id unit, uint32_t mask) {
  if (!non_null(world)) return null_argument();
  return status_of(world->set_blocked_by(from_c_id(unit), mask));
}

sft_status sft2_set_passes_through(sft2_world* world, sft_id unit, uint32_t mask) {
  if (!non_null(world)) return null_argument();
  return status_of(world->set_passes_through(from_c_id(unit), mask));
}

sft_status sft2_knock_back(sft2_world* world, sft_id unit, sft2_vec velocity) {
  if (!non_null(world)) return null_argument();
  return status_of(world->knock_back(from_c_id(unit), velocity));
}

sft_status sft2_crushed_units(const sft2_world* world, sft_id* units, size_t capacity,
                              size_t* count) {
  if (!non_null(world, count) || !list_is_valid(units, capacity)) return null_argument();
  *count = world->crushed_units(as_list<UnitId>(units, capacity));
  return SFT_OK;
}

size_t sft2_unit_count(const sft2_world* world) {
  return non_null(world) ? world->unit_count() : 0;
}

sft_status sft2_set_wanted_velocities(sft2_world* world, const sft_id* units, size_t count,
                                      sft_pool* pool, const sft2_vec* velocities) {
  if (!batch_is_valid(world, units, velocities, count)) return null_argument();
  return status_of(world->set_wanted_velocities(as_list<const UnitId>(units, count),
                                                as_list<const Vec2>(velocities, count),
                                                executor_of(pool)));
}

sft_status sft2_step_crowd(sft2_world* world, double dt, sft_pool* pool) {
  if (!non_null(world)) return null_argument();
  return status_of(world->step_crowd(dt, executor_of(pool)));
}

sft_status sft2_unit_positions(const sft2_world* world, const sft_id* units, size_t count,
                               sft_pool* pool, sft2_vec* positions) {
  if (!batch_is_valid(world, units, positions, count)) return null_argument();
  return status_of(world->unit_positions(as_list<const UnitId>(units, count),
                                         as_list<Vec2>(positions, count), executor_of(pool)));
}

sft_status sft2_unit_velocities(const sft2_world* world, const sft_id* units, size_t count,
                                sft_pool* pool, sft2_vec* velocities) {
  if (!batch_is_valid(world, units, velocities, count)) return null_argument();
  return status_of(world->unit_velocities(as_list<const UnitId>(units, count),
                                          as_list<Vec2>(velocities, count), executor_of(pool)));
}

sft2_flow_field_def sft2_default_flow_field() {
  const FlowFieldDef def;
  return {{def.region.min, def.region.max},
          def.cell_size,
          def.radius,
          def.blocked_by,
          {},
          def.stop_if_unreachable,
          {}};
}

sft_status sft2_make_flow_field(const sft2_world* world, const sft2_flow_field_def* def,
                                sft2_flow_field** field) {
  if (!clear_output(field) || !non_null(world, def)) return null_argument();
  Result<FlowField> made =
      make_flow_field(*world, {from_c(def->region), def->cell_size, def->radius, def->blocked_by,
                               def->stop_if_unreachable});
  if (made) *field = new sft2_flow_field{std::move(*made)};
  return status_of(made);
}

void sft2_flow_field_destroy(sft2_flow_field* field) { delete field; }

sft_status sft2_flow_set_goals(sft2_flow_field* field, const sft2_vec* goals, size_t count,
                               double reach) {
  if (!non_null(field) || !list_is_valid(goals, count)) return null_argument();
  return status_of(field->set_goals(as_list<const Vec2>(goals, count), reach));
}

sft_status sft2_flow_set_cost(sft2_flow_field* field, sft2_box area, uint32_t cost) {
  if (!non_null(field)) return null_argument();
  return status_of(field->set_cost(from_c(area), cost));
}

sft_status sft2_flow_update(sft2_flow_field* field, const sft2_world* world) {
  if (!non_null(field, world)) return null_argument();
  field->update(*world);
  return SFT_OK;
}

sft_status sft2_flow_velocities(const sft2_flow_field* field, const sft2_vec* points, size_t count,
                                double speed, sft_pool* pool, sft2_vec* velocities) {
  if (!batch_is_valid(field, points, velocities, count)) return null_argument();
  return status_of(field->velocities(as_list<const Vec2>(points, count), speed,
                                     as_list<Vec2>(velocities, count), executor_of(pool)));
}

sft_status sft2_flow_distance(const sft2_flow_field* field, sft2_vec point, double* distance) {
  if (!non_null(field, distance)) return null_argument();
  *distance = field->distance(point).value_or(unlimited);
  return SFT_OK;
}

sft_status sft2_find_path(sft2_flow_field* field, const sft2_world* world, sft2_vec from,
                          sft2_vec to, sft2_vec* waypoints, size_t capacity, size_t* count) {
  if (!non_null(field, world, count) || !list_is_valid(waypoints, capacity)) return null_argument();
  return return_value(field->find_path(*world, from, to, as_list<Vec2>(waypoints, capacity)),
                      count);
}
