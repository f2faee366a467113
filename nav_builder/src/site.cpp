#include "site.hpp"

#include <algorithm>

namespace surefoot::nav_builder {

Site::Site(const World3& source, const NavSettings& given, const Box3& region)
    : settings(given), cell(given.character.radius / nav_cells_per_radius) {
  const std::uint32_t mask = settings.character.mask;
  settings.character.mask = ~0U;
  settings.character.layers = 0;
  settings.character.position = {};
  character = *world.add_character(settings.character);

  std::vector<BodyId> bodies(source.body_count());
  source.list_bodies(bodies);
  for (const BodyId id : bodies) {
    const BodyInfo3 body = *source.body_info(id);
    if (body.trigger || body.character || (body.layers & mask) == 0) continue;
    const Box3 box = body.shape.placed(body.pose).bounds();
    if (box.max.x < region.min.x || box.min.x > region.max.x || box.max.z < region.min.z ||
        box.min.z > region.max.z) {
      continue;
    }
    world.add(body.shape, {.pose = body.pose});
    body_bounds.push_back(box);
    lowest = std::min(lowest, box.min.y);
  }
}

Box3 Site::bounds_of(TileKey tile) const {
  const Vec3 corner = Vec3{1.0 * tile.x, 0, 1.0 * tile.z} * nav_tile_cells;
  return column_around({corner * cell, (corner + Vec3{1, 0, 1} * nav_tile_cells) * cell}, 0);
}

}  // namespace surefoot::nav_builder
