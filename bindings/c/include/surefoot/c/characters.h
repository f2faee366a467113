/// \file
/// The character controller: side view or top-down in 2D, and 3D. Lengths are in world units,
/// times in seconds, and angles in degrees.
#pragma once
// NOLINTBEGIN(modernize-use-using): this is C.

#include <surefoot/c/character_types.h>
#include <surefoot/c/world.h>

/// The layer that characters are in unless they are given others.
#define SFT_CHARACTER_LAYER 0x80000000U

/// The default settings: in tiles in 2D, and for a person in metres in 3D.
SFT_API sft2_character_def sft2_default_character(void);
SFT_API sft3_character_def sft3_default_character(void);

#define SFT_MAX_TOUCHES 6

/// The state after a move, and what happened on the way.
typedef struct sft3_outcome {
  sft3_state state;
  bool jumped, landed, bumped_head;
  /// The number of surfaces that stopped or deflected the character. `touches` has the first ones.
  uint32_t touch_count;
  /// The downward speed on landing, in units/s.
  double landing_speed;
  sft3_touch touches[SFT_MAX_TOUCHES];
  uint64_t reserved[8];  ///< Zeros.
} sft3_outcome;

/// As in 3D.
typedef struct sft2_outcome {
  sft2_state state;
  bool jumped, landed, bumped_head;
  uint32_t touch_count;
  double landing_speed;
  sft2_touch touches[SFT_MAX_TOUCHES];
  uint64_t reserved[8];  ///< Zeros.
} sft2_outcome;

/// How a body or a material affects characters that stand on it. Start from `sft3_default_surface`.
typedef struct sft3_surface {
  /// The limit on their acceleration and braking, in units/s². Ice is about 3 in metres.
  double friction;
  /// The velocity of a conveyor belt. It rotates with the body.
  sft3_vec velocity;
  uint64_t reserved[8];  ///< Zeros.
} sft3_surface;

/// As in 3D.
typedef struct sft2_surface {
  double friction;
  sft2_vec velocity;
  uint64_t reserved[8];  ///< Zeros.
} sft2_surface;

/// Ordinary ground: its friction is `SFT_UNLIMITED`, and it stands still.
SFT_API sft2_surface sft2_default_surface(void);
SFT_API sft3_surface sft3_default_surface(void);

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

/// Moves each character by its input. The result is bit-identical to single moves in this order.
/// `outcomes` may be null.
SFT_API sft_status sft2_move_all(sft2_world* world, const sft_id* characters,
                                 const sft2_input* inputs, size_t count, double dt, sft_pool* pool,
                                 sft2_outcome* outcomes);
SFT_API sft_status sft3_move_all(sft3_world* world, const sft_id* characters,
                                 const sft3_input* inputs, size_t count, double dt, sft_pool* pool,
                                 sft3_outcome* outcomes);

/// Moves a character by `displacement` in `dt` seconds, which must be above 0, with steps and
/// ground snap but no gravity or feel. `outcome` may be null.
SFT_API sft_status sft2_move_and_slide(sft2_world* world, sft_id character, sft2_vec displacement,
                                       double dt, sft2_outcome* outcome);
SFT_API sft_status sft3_move_and_slide(sft3_world* world, sft_id character, sft3_vec displacement,
                                       double dt, sft3_outcome* outcome);

/// The nearest wall within the horizontal gap `reach` of a character, whether or not the character
/// presses on it. If there is none, the wall's `body` is 0.
SFT_API sft_status sft2_wall_beside(const sft2_world* world, sft_id character, double reach,
                                    sft2_touch* wall);
SFT_API sft_status sft3_wall_beside(const sft3_world* world, sft_id character, double reach,
                                    sft3_touch* wall);

/// What a move from `state` would give, without changing anything: for client-side prediction.
SFT_API sft_status sft2_predict(const sft2_world* world, sft_id character, const sft2_state* state,
                                const sft2_input* input, double dt, sft2_outcome* outcome);
SFT_API sft_status sft3_predict(const sft3_world* world, sft_id character, const sft3_state* state,
                                const sft3_input* input, double dt, sft3_outcome* outcome);

SFT_API sft_status sft2_get_state(const sft2_world* world, sft_id character, sft2_state* state);
SFT_API sft_status sft3_get_state(const sft3_world* world, sft_id character, sft3_state* state);

/// Restores a state that the library returned.
SFT_API sft_status sft2_set_state(sft2_world* world, sft_id character, const sft2_state* state);
SFT_API sft_status sft3_set_state(sft3_world* world, sft_id character, const sft3_state* state);

/// The maximum size of a packed state, in bytes.
#define SFT_MAX_PACKED_STATE 384

/// Writes a state in about 100 bytes, the same on every machine, for the network. If `size` is then
/// more than `capacity`, nothing has been written.
SFT_API sft_status sft2_pack_state(const sft2_state* state, void* bytes, size_t capacity,
                                   size_t* size);
SFT_API sft_status sft3_pack_state(const sft3_state* state, void* bytes, size_t capacity,
                                   size_t* size);

/// Reads a packed state. Fails if the bytes are damaged or truncated, or from another dimension or
/// simulation version.
SFT_API sft_status sft2_unpack_state(const void* bytes, size_t size, sft2_state* state);
SFT_API sft_status sft3_unpack_state(const void* bytes, size_t size, sft3_state* state);

/// The positions of many characters. If an id is stale, the positions before it have been written.
SFT_API sft_status sft2_character_positions(const sft2_world* world, const sft_id* characters,
                                            size_t count, sft2_vec* positions);
SFT_API sft_status sft3_character_positions(const sft3_world* world, const sft_id* characters,
                                            size_t count, sft3_vec* positions);

/// A character's settings, with its position now.
SFT_API sft_status sft2_get_settings(const sft2_world* world, sft_id character,
                                     sft2_character_def* def);
SFT_API sft_status sft3_get_settings(const sft3_world* world, sft_id character,
                                     sft3_character_def* def);

/// Changes every setting except `position`. A size that does not fit fails with `SFT_BLOCKED`.
SFT_API sft_status sft2_set_settings(sft2_world* world, sft_id character,
                                     const sft2_character_def* def);
SFT_API sft_status sft3_set_settings(sft3_world* world, sft_id character,
                                     const sft3_character_def* def);

/// Crouches or stands, keeping the feet in place. Fails with `SFT_BLOCKED` under a low ceiling.
SFT_API sft_status sft2_set_height(sft2_world* world, sft_id character, double height);
SFT_API sft_status sft3_set_height(sft3_world* world, sft_id character, double height);

/// Sets a character's position, without a sweep, and clears its velocity.
SFT_API sft_status sft2_teleport(sft2_world* world, sft_id character, sft2_vec position);
SFT_API sft_status sft3_teleport(sft3_world* world, sft_id character, sft3_vec position);

/// Replaces a character's velocity: for jump pads and dashes.
SFT_API sft_status sft2_set_velocity(sft2_world* world, sft_id character, sft2_vec velocity);
SFT_API sft_status sft3_set_velocity(sft3_world* world, sft_id character, sft3_vec velocity);

/// Adds to a character's velocity: for knockback.
SFT_API sft_status sft2_add_velocity(sft2_world* world, sft_id character, sft2_vec velocity);
SFT_API sft_status sft3_add_velocity(sft3_world* world, sft_id character, sft3_vec velocity);

/// Makes a body ice or a conveyor belt.
SFT_API sft_status sft2_set_surface(sft2_world* world, sft_id body, const sft2_surface* surface);
SFT_API sft_status sft3_set_surface(sft3_world* world, sft_id body, const sft3_surface* surface);

/// The same for every face of this material, on bodies that have no surface of their own.
SFT_API sft_status sft2_set_material_surface(sft2_world* world, uint32_t material,
                                             const sft2_surface* surface);
SFT_API sft_status sft3_set_material_surface(sft3_world* world, uint32_t material,
                                             const sft3_surface* surface);
// NOLINTEND(modernize-use-using)
