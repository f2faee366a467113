/// \file
/// A world's state, kept in memory for rollback or stored as bytes.
#pragma once
// NOLINTBEGIN(modernize-use-using): this is C.

#include <surefoot/c/world.h>

/// A snapshot shares the world's shapes, and may outlive the world.
typedef struct sft2_snapshot sft2_snapshot;
typedef struct sft3_snapshot sft3_snapshot;

/// Creates an empty snapshot.
SFT_API sft2_snapshot* sft2_snapshot_create(void);
SFT_API sft3_snapshot* sft3_snapshot_create(void);

SFT_API void sft2_snapshot_destroy(sft2_snapshot* snapshot);
SFT_API void sft3_snapshot_destroy(sft3_snapshot* snapshot);

/// Saves all of a world's mutable state. Reusing a snapshot is fastest.
SFT_API sft_status sft2_save(const sft2_world* world, sft2_snapshot* snapshot);
SFT_API sft_status sft3_save(const sft3_world* world, sft3_snapshot* snapshot);

/// Rolls the world back. The same calls then give bit-identical results, events and ids.
SFT_API sft_status sft2_restore(sft2_world* world, const sft2_snapshot* snapshot);
SFT_API sft_status sft3_restore(sft3_world* world, const sft3_snapshot* snapshot);

/// Serializes the same state for a file or another machine. If `size` is then more than `capacity`,
/// the bytes are invalid: call again with enough room.
SFT_API sft_status sft2_store(const sft2_world* world, void* bytes, size_t capacity, size_t* size);
SFT_API sft_status sft3_store(const sft3_world* world, void* bytes, size_t capacity, size_t* size);

/// Validates stored bytes, and restores the world from them. Meshes, grids and the like are stored
/// only by reference, so each must be among the world's bodies or in `shapes`.
SFT_API sft_status sft2_load(sft2_world* world, const void* bytes, size_t size,
                             sft2_shape* const* shapes, size_t shape_count);
SFT_API sft_status sft3_load(sft3_world* world, const void* bytes, size_t size,
                             sft3_shape* const* shapes, size_t shape_count);
// NOLINTEND(modernize-use-using)
