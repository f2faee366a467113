#include "cli/navigation.hpp"

#include <fmt/core.h>
#include <surefoot/nav_builder.hpp>

#include "common/errors.hpp"
#include "common/progress.hpp"
#include "common/text.hpp"

namespace surefoot::app {

World3 navigable_world(const Level& level, const NavSettings& settings, const Executor& executor) {
  if (const Error error = settings.error()) throw UsageError(error.message);
  World3 world;
  require(world.add(level.shape), level.name);
  constexpr std::uint64_t steps = 1000;
  Progress progress("building the navigation mesh", steps);
  const auto report = [&](double fraction) {
    progress.update(static_cast<std::uint64_t>(fraction * steps));
    return true;
  };
  const Result<NavMesh> mesh =
      build_nav_mesh(world, settings, {.executor = executor, .progress = report});
  if (!mesh || !mesh->random_point(0)) {
    const Vec3 size = level.bounds.max - level.bounds.min;
    throw InputError(fmt::format(
        "{}: {}; the level is {:.5g} x {:.5g} x {:.5g} with Y up (try --scale if it is not in "
        "metres)",
        level.name, mesh ? "found no floor with room for the character" : mesh.error().message,
        size.x, size.y, size.z));
  }
  world.set_nav_mesh(*mesh);
  return world;
}

std::string nav_mesh_text(const NavMesh& mesh) {
  std::uint64_t polygons = 0;
  for (const NavTile& tile : mesh.tiles()) polygons += tile.polygons.size();
  return counted(polygons, "polygon") + ", " + counted(mesh.links().size(), "link");
}

}  // namespace surefoot::app
