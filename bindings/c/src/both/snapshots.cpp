#include "dimensions.hpp"

struct SFT(snapshot) : Snapshot<dims> {};
using CSnapshot = SFT(snapshot);

CSnapshot* SFT(snapshot_create)() { return new CSnapshot; }
void SFT(snapshot_destroy)(CSnapshot* snapshot) { delete snapshot; }

sft_status SFT(save)(const CWorld* world, CSnapshot* snapshot) {
  if (!non_null(world, snapshot)) return null_argument();
  world->save(*snapshot);
  return SFT_OK;
}

sft_status SFT(restore)(CWorld* world, const CSnapshot* snapshot) {
  if (!non_null(world, snapshot)) return null_argument();
  return status_of(world->restore(*snapshot));
}

sft_status SFT(store)(const CWorld* world, void* bytes, size_t capacity, size_t* size) {
  if (!non_null(world, size) || !list_is_valid(bytes, capacity)) return null_argument();
  *size = world->store({static_cast<std::byte*>(bytes), capacity});
  return SFT_OK;
}

sft_status SFT(load)(CWorld* world, const void* bytes, size_t size, CShape* const* shapes,
                     size_t shape_count) {
  if (!non_null(world) || !list_is_valid(bytes, size) || !shapes_are_valid(shapes, shape_count))
    return null_argument();
#if SFT_DIMENSIONS == 3
  world->nav_mesh();  // The core reads a snapshot's agents only once navigation has been used.
#endif
  return status_of(world->load({static_cast<const std::byte*>(bytes), size},
                               shapes_of<dims>(shapes, shape_count)));
}
