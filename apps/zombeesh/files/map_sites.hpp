// Decides where the base and the lairs go.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "zombeesh/rules/terrain.hpp"

namespace zombeesh {

/// The middles of the objects that the map names, in cells.
struct NamedSites {
  std::vector<Vec2> bases, lairs, barrels;
};

struct SiteReport {
  bool playable = false;
  /// The middle of the region to play in, if there is one.
  std::optional<Vec2> middle;
  /// Warnings for the map's author.
  std::vector<std::string> warnings;
};

/// Fills in the terrain's base, lairs and barrels: where the map names them if possible, and
/// otherwise automatically.
SiteReport choose_sites(Terrain& terrain, const NamedSites& named);

}  // namespace zombeesh
