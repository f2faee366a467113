/// \file
/// Characters: from the side or from above in 2D, and in 3D. Lengths are in world units, times in
/// seconds, and angles in degrees.
#pragma once

#include <surefoot/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The layer that characters are in unless they are given others.
#define SFT_CHARACTER_LAYER 0x80000000U

/// The outline of a character. In 3D, `SFT_ROUND` is an ellipsoid, and in 2D a circle.
enum sft_character_shape { SFT_CAPSULE = 0, SFT_BOX = 1, SFT_ROUND = 2 };

/// How a character responds to its input. The defaults obey at once.
typedef struct sft_feel {
  /// How fast the walking velocity nears the wanted one, in units/s². By default unlimited.
  double acceleration;
  /// How far the input steers in the air, from 0 to the default of 1.
  double air_control;
  /// The share of a jump's speed that is kept when its button is let go. By default 1.
  double jump_cut;
  /// Above the default of 0, a jump rises along a quarter of a sine wave that takes this long.
  double sine_jump_time;
  /// How long after walking off a ledge a jump still works. By default 0.
  double coyote_time;
  /// How long a jump that is asked for in the air waits for the ground. By default 0.
  double jump_buffer_time;
  /// About how long `eye_offset` takes to catch up after a step. The default of 0 keeps it at zero.
  double eye_smoothing_time;
} sft_feel;

/// Start from `sft3_default_character`, which suits a person in metres.
typedef struct sft3_character_def {
  sft3_vec position;       ///< The middle of its soles.
  double radius;           ///< Half its width: 0.3.
  double height;           ///< From soles to crown: 1.8.
  double step;             ///< The highest ledge that it walks onto: 0.35.
  double slope;            ///< The steepest that it walks up: 50.
  double gravity;          ///< In units/s²: 20.
  double max_fall_speed;   ///< In units/s: unlimited.
  double ground_friction;  ///< How fast the ground ends knockback, in units/s²: 30.
  sft3_vec up;             ///< Against gravity: +Y.
  sft_feel feel;
  uint64_t user_data;           ///< Reported with every hit on it.
  uint32_t shape;               ///< An `sft_character_shape`: a capsule.
  uint32_t layers;              ///< Those that it is in: `SFT_CHARACTER_LAYER`.
  uint32_t mask;                ///< The layers that block it: all.
  bool keep_platform_velocity;  ///< When it jumps or walks off one: true.
} sft3_character_def;

/// Start from `sft2_default_character`, which suits a hero in tiles. The rest is as in 3D.
typedef struct sft2_character_def {
  sft2_vec position;  ///< Its middle.
  sft2_vec size;      ///< Its width and height: 0.8 by 0.8.
  double nudge;       ///< How far it slips aside to get round a corner: 0.
  double step;        ///< 0.25.
  double slope;
  double gravity;  ///< With the default of 0 it is seen from above, and otherwise from the side.
  double max_fall_speed;
  double ground_friction;
  sft2_vec up;  ///< -Y.
  sft_feel feel;
  uint64_t user_data;
  uint32_t shape;  ///< A box.
  uint32_t layers;
  uint32_t mask;
  bool keep_platform_velocity;
} sft2_character_def;

SFT_API sft2_character_def sft2_default_character(void);
SFT_API sft3_character_def sft3_default_character(void);

/// What a character wants in one move. All zeros stands still.
typedef struct sft3_input {
  /// The walking velocity relative to the ground, in units/s.
  sft3_vec velocity;
  /// Above 0, it jumps with this speed, or to this height, if it is grounded. Give only one.
  double jump, jump_height;
  /// The jump button is no longer down; see `jump_cut`.
  bool jump_released;
  /// It falls through one-way platforms and one-sided floors.
  bool drop_through;
} sft3_input;

/// As in 3D.
typedef struct sft2_input {
  sft2_vec velocity;
  double jump, jump_height;
  bool jump_released;
  bool drop_through;
} sft2_input;

/// A surface that a character met.
typedef struct sft3_touch {
  sft_id body;
  /// As in a hit.
  uint32_t part, primitive, material;
  /// On the surface, and the unit normal of its face.
  sft3_vec point, normal;
} sft3_touch;

/// As in 3D.
typedef struct sft2_touch {
  sft_id body;
  uint32_t part, primitive, material;
  sft2_vec point, normal;
} sft2_touch;

/// All that a move depends on besides the settings, the input and the world.
typedef struct sft3_state {
  sft3_vec position;
  /// Its own, in units/s, relative to its ground.
  sft3_vec velocity;
  /// Only while it is, `ground` holds anything.
  bool grounded;
  /// It is inside the level and found no way out.
  bool stuck;
  /// A moving body presses it against something that does not give way.
  bool crushed;
  sft3_touch ground;
  /// Add this to the eye's height for a view that glides over steps.
  double eye_offset;
  /// What one move hands to the next. Only copy it, and only within one release.
  uint64_t memory[48];
} sft3_state;

/// As in 3D.
typedef struct sft2_state {
  sft2_vec position;
  sft2_vec velocity;
  bool grounded;
  bool stuck;
  bool crushed;
  sft2_touch ground;
  double eye_offset;
  uint64_t memory[48];
} sft2_state;

#define SFT_MAX_TOUCHES 6

/// The state after a move, and what happened on the way.
typedef struct sft3_outcome {
  sft3_state state;
  bool jumped, landed, bumped_head;
  /// How many surfaces stopped or turned it. `touches` has the first of them.
  uint32_t touch_count;
  /// Its downward speed when it landed, in units/s.
  double landing_speed;
  sft3_touch touches[SFT_MAX_TOUCHES];
} sft3_outcome;

/// As in 3D.
typedef struct sft2_outcome {
  sft2_state state;
  bool jumped, landed, bumped_head;
  uint32_t touch_count;
  double landing_speed;
  sft2_touch touches[SFT_MAX_TOUCHES];
} sft2_outcome;

/// Adds a character, grounded if it starts on a floor. It is a body too.
SFT_API sft_status sft2_add_character(sft2_world* world, const sft2_character_def* def,
                                      sft_id* character);
SFT_API sft_status sft3_add_character(sft3_world* world, const sft3_character_def* def,
                                      sft_id* character);

/// Moves a character for `dt` seconds. `outcome` may be null.
SFT_API sft_status sft2_move(sft2_world* world, sft_id character, const sft2_input* input,
                             double dt, sft2_outcome* outcome);
SFT_API sft_status sft3_move(sft3_world* world, sft_id character, const sft3_input* input,
                             double dt, sft3_outcome* outcome);

/// Moves each by its input, with the same bits as single moves in this order. `outcomes` may be
/// null.
SFT_API sft_status sft2_move_all(sft2_world* world, const sft_id* characters,
                                 const sft2_input* inputs, size_t count, double dt, sft_pool* pool,
                                 sft2_outcome* outcomes);
SFT_API sft_status sft3_move_all(sft3_world* world, const sft_id* characters,
                                 const sft3_input* inputs, size_t count, double dt, sft_pool* pool,
                                 sft3_outcome* outcomes);

/// What a move from `state` would give, without changing anything: for client-side prediction.
SFT_API sft_status sft2_predict(const sft2_world* world, sft_id character, const sft2_state* state,
                                const sft2_input* input, double dt, sft2_outcome* outcome);
SFT_API sft_status sft3_predict(const sft3_world* world, sft_id character, const sft3_state* state,
                                const sft3_input* input, double dt, sft3_outcome* outcome);

SFT_API sft_status sft2_get_state(const sft2_world* world, sft_id character, sft2_state* state);
SFT_API sft_status sft3_get_state(const sft3_world* world, sft_id character, sft3_state* state);

/// Puts back a state that the library gave.
SFT_API sft_status sft2_set_state(sft2_world* world, sft_id character, const sft2_state* state);
SFT_API sft_status sft3_set_state(sft3_world* world, sft_id character, const sft3_state* state);

/// Just the positions of many. If an id is stale, those before it have been written.
SFT_API sft_status sft2_character_positions(const sft2_world* world, const sft_id* characters,
                                            size_t count, sft2_vec* positions);
SFT_API sft_status sft3_character_positions(const sft3_world* world, const sft_id* characters,
                                            size_t count, sft3_vec* positions);

/// A character's settings, with its position now.
SFT_API sft_status sft2_get_settings(const sft2_world* world, sft_id character,
                                     sft2_character_def* def);
SFT_API sft_status sft3_get_settings(const sft3_world* world, sft_id character,
                                     sft3_character_def* def);

/// Changes all but `position`. A size that does not fit is refused as `SFT_BLOCKED`.
SFT_API sft_status sft2_set_settings(sft2_world* world, sft_id character,
                                     const sft2_character_def* def);
SFT_API sft_status sft3_set_settings(sft3_world* world, sft_id character,
                                     const sft3_character_def* def);

/// Crouches or stands, with the soles in place. Refused as `SFT_BLOCKED` under a low ceiling.
SFT_API sft_status sft2_set_height(sft2_world* world, sft_id character, double height);
SFT_API sft_status sft3_set_height(sft3_world* world, sft_id character, double height);

/// Puts a character somewhere, at rest, without passing through the space between.
SFT_API sft_status sft2_teleport(sft2_world* world, sft_id character, sft2_vec position);
SFT_API sft_status sft3_teleport(sft3_world* world, sft_id character, sft3_vec position);

/// Replaces its velocity: for jump pads, ladders and swimming.
SFT_API sft_status sft2_set_velocity(sft2_world* world, sft_id character, sft2_vec velocity);
SFT_API sft_status sft3_set_velocity(sft3_world* world, sft_id character, sft3_vec velocity);

/// Adds to it: for knockback.
SFT_API sft_status sft2_add_velocity(sft2_world* world, sft_id character, sft2_vec velocity);
SFT_API sft_status sft3_add_velocity(sft3_world* world, sft_id character, sft3_vec velocity);

#ifdef __cplusplus
}
#endif
