/// \file
/// A 2D world's crowd, and the flow fields that lead it. In a batch, one bad element refuses all.
#pragma once

#include <surefoot/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/// How a unit enters a world. Start from `sft2_default_unit`.
typedef struct sft2_unit_def {
  sft2_vec position;         ///< Of its centre. If that is in a wall, it is put beside the wall.
  double radius;             ///< In world units: 0.4.
  sft2_vec wanted_velocity;  ///< In units/s. It lasts until it is set again.
  uint64_t user_data;        ///< Reported with every hit on it.
  uint32_t layers;           ///< Those in which queries find it: 1.
  uint32_t blocked_by;       ///< Solid bodies in these layers are its walls: all.
  uint8_t priority;          ///< It pushes aside units of a lower one: 0.
  bool holding;              ///< It stands still, and others go round it.
  uint64_t reserved[8];      ///< Zeros.
} sft2_unit_def;

SFT_API sft2_unit_def sft2_default_unit(void);

/// Adds a unit, which queries see as they do a body. `sft2_remove` takes it out again.
SFT_API sft_status sft2_add_unit(sft2_world* world, const sft2_unit_def* def, sft_id* unit);
SFT_API sft_status sft2_get_unit(const sft2_world* world, sft_id unit, sft2_unit_def* def);
/// Changes all about a unit. A new position is a teleport.
SFT_API sft_status sft2_set_unit(sft2_world* world, sft_id unit, const sft2_unit_def* def);
SFT_API size_t sft2_unit_count(const sft2_world* world);

SFT_API sft_status sft2_set_wanted_velocities(sft2_world* world, const sft_id* units, size_t count,
                                              sft_pool* pool, const sft2_vec* velocities);
/// Moves all units for `dt` seconds, with the same bits on any pool.
SFT_API sft_status sft2_step_crowd(sft2_world* world, double dt, sft_pool* pool);
SFT_API sft_status sft2_unit_positions(const sft2_world* world, const sft_id* units, size_t count,
                                       sft_pool* pool, sft2_vec* positions);
/// How they really moved at the end of the last step.
SFT_API sft_status sft2_unit_velocities(const sft2_world* world, const sft_id* units, size_t count,
                                        sft_pool* pool, sft2_vec* velocities);

/// The way from everywhere to the nearest of some goals.
typedef struct sft2_flow_field sft2_flow_field;

/// Start from `sft2_default_flow_field`.
typedef struct sft2_flow_field_def {
  sft2_box region;       ///< The ground that it covers.
  double cell_size;      ///< In world units; a tile, as a rule: 1.
  double radius;         ///< Ways that are too narrow for a unit of this radius are closed: 0.4.
  uint32_t blocked_by;   ///< Solid bodies in these layers are walls: all.
  uint64_t reserved[8];  ///< Zeros.
} sft2_flow_field_def;

SFT_API sft2_flow_field_def sft2_default_flow_field(void);

/// Surveys the world's walls. The field has no goals yet.
SFT_API sft_status sft2_make_flow_field(const sft2_world* world, const sft2_flow_field_def* def,
                                        sft2_flow_field** field);
SFT_API void sft2_flow_field_destroy(sft2_flow_field* field);

/// Replaces the goals. Ground within `reach` of one counts as arrived.
SFT_API sft_status sft2_flow_set_goals(sft2_flow_field* field, const sft2_vec* goals, size_t count,
                                       double reach);
/// Makes the cells in `area` count `cost` times their length, from 1 to 255.
SFT_API sft_status sft2_flow_set_cost(sft2_flow_field* field, sft2_box area, uint32_t cost);
/// Makes new goals, costs and walls take effect. `world` is the one that the field was made from.
SFT_API sft_status sft2_flow_update(sft2_flow_field* field, const sft2_world* world);

/// The heading at each point, times `speed`. It is zero where no goal can be reached.
SFT_API sft_status sft2_flow_velocities(const sft2_flow_field* field, const sft2_vec* points,
                                        size_t count, double speed, sft_pool* pool,
                                        sft2_vec* velocities);
/// How far the nearest goal is by the best way, or `SFT_UNLIMITED` if none can be reached.
SFT_API sft_status sft2_flow_distance(const sft2_flow_field* field, sft2_vec point,
                                      double* distance);
/// A short way between any two points. `count` is 0 if there is none, and may pass `capacity`.
SFT_API sft_status sft2_find_path(sft2_flow_field* field, const sft2_world* world, sft2_vec from,
                                  sft2_vec to, sft2_vec* waypoints, size_t capacity, size_t* count);

#ifdef __cplusplus
}
#endif
