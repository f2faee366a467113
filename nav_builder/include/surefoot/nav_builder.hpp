/// Builds navigation meshes from worlds, with Recast. Link `surefoot::nav_builder`. A game that
/// loads a stored mesh needs neither.
#pragma once

#include <cstdint>
#include <optional>

#include <surefoot/nav_mesh.hpp>
#include <surefoot/world3.hpp>

namespace surefoot {

/// How a build runs. But for `region`, nothing here changes the mesh.
struct NavBuildOptions {
  /// If set, only the tiles that reach into it, seen from above.
  std::optional<Box3> region = {};
  /// A build of more tiles fails at once, as `too_large`. A tile is about 85 radii across.
  std::uint32_t max_tiles = 4096;
  /// Builds several tiles at a time.
  Executor executor = {};
  /// Receives the fraction done, on the caller's thread. Returning false makes the build fail as
  /// `blocked`.
  Callback<bool(double fraction)> progress = {};
};

/// Finds the floor among the bodies that block the character, as they stand now. Then it finds the
/// drops and jumps between its parts, and keeps those that the real character makes.
Result<NavMesh> build_nav_mesh(const World3& world, const NavSettings& settings = {},
                               const NavBuildOptions& options = {});

/// Builds again the tiles and links near `changed`, which must hold the old and the new bounds of
/// every body that has changed. The result is that of a whole build. Zones, costs and the game's
/// links stay.
Status rebuild_nav_mesh(NavMesh& mesh, const World3& world, const Box3& changed,
                        const NavBuildOptions& options = {});

}  // namespace surefoot
