#include "crowd/navigation.hpp"

#include <cmath>

#include <surefoot/baked.hpp>

#include "crowd/nav_bake.hpp"
#include "glue/log.hpp"

namespace surefoot::godot {

bool bake_navigation(Space<3>& space, Handle crowd, const CrowdSettings<3>& settings) {
  const Result<NavMesh> mesh = bake_nav_mesh(space, {.character = character_of(settings)});
  if (!succeeded(crowd, mesh)) return false;
  if (mesh->tiles().empty()) {
    log_error(crowd, "no static body in its collision_mask has a floor to navigate on");
    return false;
  }
  space.world.set_nav_mesh(*mesh);
  return true;
}

bool prepare_navigation(Space<3>& space, Handle crowd, const CrowdSettings<3>& settings) {
  if (!space.world.nav_mesh().tiles().empty()) return true;
  const Result<NavMesh> empty = make_nav_mesh({.character = character_of(settings)}, {});
  if (empty) space.world.set_nav_mesh(*empty);
  return succeeded(crowd, empty);
}

bool provide_navigation(Space<3>& space, Handle crowd, const CrowdSettings<3>& settings) {
  const NavMesh& mesh = space.world.nav_mesh();
  if (mesh.tiles().empty()) return bake_navigation(space, crowd, settings);
  const CharacterDef3 has = mesh.settings().character, wanted = character_of(settings);
  constexpr double rounding = 1e-6;
  if (std::abs(has.radius - wanted.radius) + std::abs(has.height - wanted.height) > rounding) {
    log_warning(crowd,
                "its agents take their size from the world's navigation mesh, which was "
                "made for another radius or height");
  }
  return true;
}

bool load_navigation(Space<3>& space, Handle crowd, std::span<const std::byte> bytes) {
  Result<NavMesh> mesh = Error{ErrorCode::bad_data, "the baked level has no navigation mesh"};
  if (baked_dimensions(bytes) == 0) {
    mesh = load_nav_mesh(bytes);
  } else if (!succeeded(crowd, open_baked(bytes, [&](const BakedItem3& item) {
                          if (item.class_name == nav_mesh_class) mesh = load_nav_mesh(item.data);
                        }))) {
    return false;
  }
  if (mesh) space.world.set_nav_mesh(*mesh);
  return succeeded(crowd, mesh);
}

Packed<Vector<3>> find_path(Space<3>& space, Handle crowd, Vec3 from, Vec3 to) {
  NavPath path;
  if (!succeeded(crowd, space.world.nav_mesh().find_path(from, to, path))) return {};
  std::vector<Vec3> corners;
  for (const NavWaypoint& point : path.points()) corners.push_back(point.position);
  return Packed<Vector<3>>::from(corners);
}

}  // namespace surefoot::godot
