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
  /// Of the ground that would be played on, if there is any.
  std::optional<Vec2> middle;
  /// What the map's author should know.
  std::vector<std::string> remarks;
};

/// Fills in the terrain's base, lairs and barrels: as named where that works, and else by itself.
SiteReport choose_sites(Terrain& terrain, const NamedSites& named);

}  // namespace zombeesh
