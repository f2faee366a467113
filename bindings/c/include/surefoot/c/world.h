/// \file
/// Worlds, their bodies and their events. Calls that take a const world may run on many threads at
/// once while nothing changes it.
#pragma once
// NOLINTBEGIN(modernize-use-using): this is C.

#include <surefoot/c/shapes.h>

typedef struct sft2_world sft2_world;
typedef struct sft3_world sft3_world;

/// An empty world.
SFT_API sft2_world* sft2_world_create(void);
SFT_API sft3_world* sft3_world_create(void);

SFT_API void sft2_world_destroy(sft2_world* world);
SFT_API void sft3_world_destroy(sft3_world* world);

/// The settings of a body. Start from `sft3_default_body`.
typedef struct sft3_body_def {
  sft3_pose pose;
  /// Reported with every hit on the body.
  uint64_t user_data;
  /// The body's collision layers, one bit each. By default 1.
  uint32_t layers;
  /// A trigger blocks nothing, and reports what enters and leaves it.
  bool trigger;
  /// Whether to report the bodies and characters that touch this one.
  bool contacts;
  /// Events are reported only for objects in these layers. By default all.
  uint32_t event_mask;
  /// A contact begins within this gap, in world units, and ends beyond twice that. By default 0.
  double contact_margin;
  /// Whether events are also reported for a crowd's units. A unit always notices other units.
  bool event_units;
  uint64_t reserved[7];  ///< Zeros.
} sft3_body_def;

/// As in 3D.
typedef struct sft2_body_def {
  sft2_pose pose;
  uint64_t user_data;
  uint32_t layers;
  bool trigger;
  bool contacts;
  uint32_t event_mask;
  double contact_margin;
  bool event_units;
  uint64_t reserved[7];  ///< Zeros.
} sft2_body_def;

SFT_API sft2_body_def sft2_default_body(void);
SFT_API sft3_body_def sft3_default_body(void);

/// Adds a body. `def` may be null for the defaults, and `body` if the id is not wanted.
SFT_API sft_status sft2_add(sft2_world* world, const sft2_shape* shape, const sft2_body_def* def,
                            sft_id* body);
SFT_API sft_status sft3_add(sft3_world* world, const sft3_shape* shape, const sft3_body_def* def,
                            sft_id* body);

/// Removes a body, a character or a unit.
SFT_API sft_status sft2_remove(sft2_world* world, sft_id body);
SFT_API sft_status sft3_remove(sft3_world* world, sft_id body);

/// Moves a body over `dt` seconds: it carries characters, pushes them and units, and crosses
/// triggers.
SFT_API sft_status sft2_move_body(sft2_world* world, sft_id body, sft2_pose pose, double dt);
SFT_API sft_status sft3_move_body(sft3_world* world, sft_id body, sft3_pose pose, double dt);

/// Moves each body to its pose, as those calls would in this order, but quicker for many bodies. If
/// any is invalid, none moves.
SFT_API sft_status sft2_move_bodies(sft2_world* world, const sft_id* bodies, const sft2_pose* poses,
                                    size_t count, double dt);
SFT_API sft_status sft3_move_bodies(sft3_world* world, const sft_id* bodies, const sft3_pose* poses,
                                    size_t count, double dt);

/// Sets a body's pose, without a sweep.
SFT_API sft_status sft2_teleport_body(sft2_world* world, sft_id body, sft2_pose pose);
SFT_API sft_status sft3_teleport_body(sft3_world* world, sft_id body, sft3_pose pose);

/// Each changes one thing about a body. A unit's layers and user data can be set too.
SFT_API sft_status sft2_set_shape(sft2_world* world, sft_id body, const sft2_shape* shape);
SFT_API sft_status sft3_set_shape(sft3_world* world, sft_id body, const sft3_shape* shape);

SFT_API sft_status sft2_set_layers(sft2_world* world, sft_id body, uint32_t layers);
SFT_API sft_status sft3_set_layers(sft3_world* world, sft_id body, uint32_t layers);

SFT_API sft_status sft2_set_user_data(sft2_world* world, sft_id body, uint64_t user_data);
SFT_API sft_status sft3_set_user_data(sft3_world* world, sft_id body, uint64_t user_data);

/// Sets these fields of the `_body_def` of a body, a character or a unit.
SFT_API sft_status sft2_set_events(sft2_world* world, sft_id body, bool contacts,
                                   uint32_t event_mask, double contact_margin);
SFT_API sft_status sft3_set_events(sft3_world* world, sft_id body, bool contacts,
                                   uint32_t event_mask, double contact_margin);
/// Sets its `event_units`. Only a 2D world has units.
SFT_API sft_status sft2_set_event_units(sft2_world* world, sft_id body, bool event_units);
SFT_API sft_status sft3_set_event_units(sft3_world* world, sft_id body, bool event_units);

/// Whether the id is of an object that is still in the world.
SFT_API bool sft2_contains(const sft2_world* world, sft_id body);
SFT_API bool sft3_contains(const sft3_world* world, sft_id body);

/// The current settings of a body, a character or a unit.
SFT_API sft_status sft2_get_body(const sft2_world* world, sft_id body, sft2_body_def* def);
SFT_API sft_status sft3_get_body(const sft3_world* world, sft_id body, sft3_body_def* def);

/// The number of bodies, including triggers and characters but not units.
SFT_API size_t sft2_body_count(const sft2_world* world);
SFT_API size_t sft3_body_count(const sft3_world* world);

/// A trigger or contact event. After a removal, an id may be stale.
typedef struct sft_event {
  /// The trigger or the body that asked for contacts, and the other body.
  sft_id watcher, other;
  uint64_t watcher_data, other_data;
  /// True if `other` entered or began to touch; false if it left.
  bool entered;
  /// Whether `watcher` is a trigger. Otherwise this is a contact.
  bool trigger;
  uint64_t reserved[2];  ///< Zeros.
} sft_event;

/// The events of one `_collect_events`. The world owns them, and they are valid until the next.
typedef struct sft_events {
  const sft_event* list;
  size_t count;
  /// False if events were not collected for so long that some have been lost.
  bool complete;
  uint64_t reserved[2];  ///< Zeros.
} sft_events;

/// What entered and left triggers, and began and ended contacts, since the last collection.
SFT_API sft_status sft2_collect_events(sft2_world* world, sft_events* events);
SFT_API sft_status sft3_collect_events(sft3_world* world, sft_events* events);

/// Changes one cell of a body whose shape is a tile grid; and reads one.
SFT_API sft_status sft2_set_tile(sft2_world* world, sft_id body, int32_t column, int32_t row,
                                 uint16_t tile);
SFT_API sft_status sft2_get_tile(const sft2_world* world, sft_id body, int32_t column, int32_t row,
                                 uint16_t* tile);
// NOLINTEND(modernize-use-using)
