/// \file
/// A 2D world's crowd, and flow field pathfinding. In a batch, one invalid element fails the
/// whole call.
#pragma once
// NOLINTBEGIN(modernize-use-using): this is C.

#include <surefoot/c/world.h>

/// The settings of a crowd unit. Start from `sft2_default_unit`.
typedef struct sft2_unit_def {
  sft2_vec position;         ///< Its centre. A unit in a wall is moved out of the wall.
  double radius;             ///< In world units. By default 0.4.
  sft2_vec wanted_velocity;  ///< In units/s. It lasts until it is set again.
  uint64_t user_data;        ///< Reported with every hit on it.
  uint32_t layers;           ///< Its layers, for queries, events and masks. By default 1.
  uint32_t blocked_by;       ///< Bodies and characters in these layers block it. By default all.
  uint8_t priority;          ///< It pushes aside units of lower priority. By default 0.
  bool holding;              ///< It stands still, and others go round it.
  uint8_t padding[6];        ///< Ignored.
  uint32_t passes_through;   ///< It and units in these layers pass through each other.
  uint64_t reserved[7];      ///< Zeros.
} sft2_unit_def;

SFT_API sft2_unit_def sft2_default_unit(void);

/// Adds a unit, which queries treat as a body. `sft2_remove` removes it.
SFT_API sft_status sft2_add_unit(sft2_world* world, const sft2_unit_def* def, sft_id* unit);
SFT_API sft_status sft2_get_unit(const sft2_world* world, sft_id unit, sft2_unit_def* def);
/// Changes all of a unit's settings. A new position is a teleport.
SFT_API sft_status sft2_set_unit(sft2_world* world, sft_id unit, const sft2_unit_def* def);
/// Each changes one setting. `sft2_set_layers`, `sft2_set_user_data` and `sft2_set_events` take
/// units too.
SFT_API sft_status sft2_set_blocked_by(sft2_world* world, sft_id unit, uint32_t mask);
SFT_API sft_status sft2_set_passes_through(sft2_world* world, sft_id unit, uint32_t mask);

/// Adds a velocity, in units/s, that fades over a quarter of a second. The unit shoves those in its
/// way, unless they are much larger.
SFT_API sft_status sft2_knock_back(sft2_world* world, sft_id unit, sft2_vec velocity);
SFT_API size_t sft2_unit_count(const sft2_world* world);
/// The units that walls left no room in the last step. `count` may exceed `capacity`.
SFT_API sft_status sft2_crushed_units(const sft2_world* world, sft_id* units, size_t capacity,
                                      size_t* count);

SFT_API sft_status sft2_set_wanted_velocities(sft2_world* world, const sft_id* units, size_t count,
                                              sft_pool* pool, const sft2_vec* velocities);
/// Moves all units for `dt` seconds. The result does not depend on the pool.
SFT_API sft_status sft2_step_crowd(sft2_world* world, double dt, sft_pool* pool);
SFT_API sft_status sft2_unit_positions(const sft2_world* world, const sft_id* units, size_t count,
                                       sft_pool* pool, sft2_vec* positions);
/// The units' actual velocities at the end of the last step.
SFT_API sft_status sft2_unit_velocities(const sft2_world* world, const sft_id* units, size_t count,
                                        sft_pool* pool, sft2_vec* velocities);

/// The shortest paths from everywhere to the nearest of some goals.
typedef struct sft2_flow_field sft2_flow_field;

/// Start from `sft2_default_flow_field`.
typedef struct sft2_flow_field_def {
  sft2_box region;      ///< The ground that it covers.
  double cell_size;     ///< In world units; usually a tile. By default 1.
  double radius;        ///< Gaps too narrow for this radius are closed. By default 0.4.
  uint32_t blocked_by;  ///< Solid bodies in these layers are walls. By default all.
  uint8_t padding[4];   ///< Ignored.
  /// Where no goal can be reached, the heading is zero, not toward the place nearest to one.
  bool stop_if_unreachable;
  uint64_t reserved[7];  ///< Zeros.
} sft2_flow_field_def;

SFT_API sft2_flow_field_def sft2_default_flow_field(void);

/// Rasterizes the world's walls into a flow field, which has no goals yet.
SFT_API sft_status sft2_make_flow_field(const sft2_world* world, const sft2_flow_field_def* def,
                                        sft2_flow_field** field);
SFT_API void sft2_flow_field_destroy(sft2_flow_field* field);

/// Replaces the goals. Ground within `reach` of one counts as arrived.
SFT_API sft_status sft2_flow_set_goals(sft2_flow_field* field, const sft2_vec* goals, size_t count,
                                       double reach);
/// Sets the path cost of the cells in `area`: a multiple of their length, from 1 to 255.
SFT_API sft_status sft2_flow_set_cost(sft2_flow_field* field, sft2_box area, uint32_t cost);
/// Makes new goals, costs and walls take effect. `world` is the one that the field was made from.
SFT_API sft_status sft2_flow_update(sft2_flow_field* field, const sft2_world* world);

/// The heading at each point, times `speed`. Where no goal can be reached, it leads to the place
/// nearest to one that can.
SFT_API sft_status sft2_flow_velocities(const sft2_flow_field* field, const sft2_vec* points,
                                        size_t count, double speed, sft_pool* pool,
                                        sft2_vec* velocities);
/// The path distance to the nearest goal, or `SFT_UNLIMITED` if none can be reached.
SFT_API sft_status sft2_flow_distance(const sft2_flow_field* field, sft2_vec point,
                                      double* distance);
/// A short path between two points. `count` is 0 if there is none, and may exceed `capacity`.
SFT_API sft_status sft2_find_path(sft2_flow_field* field, const sft2_world* world, sft2_vec from,
                                  sft2_vec to, sft2_vec* waypoints, size_t capacity, size_t* count);
// NOLINTEND(modernize-use-using)
