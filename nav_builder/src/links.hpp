// Finds the drops and jumps between the parts of a mesh.
#pragma once

#include "site.hpp"

namespace surefoot::nav_builder {

// How far from a tile the floor and the bodies can affect its links.
double link_influence(const NavSettings& settings);

// The links from one tile's edges. `floor` must have no links, zones or costs.
std::vector<NavLink> find_links(const Site& site, const NavMesh& floor, TileKey tile);

}  // namespace surefoot::nav_builder
