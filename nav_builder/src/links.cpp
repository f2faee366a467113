#include "links.hpp"

#include "link_set.hpp"

namespace surefoot::nav_builder {

double link_influence(const NavSettings& settings) {
  const double reach = longest_link(settings);
  return reach + allowed_detour(settings, reach);
}

std::vector<NavLink> find_links(const Site& site, const NavMesh& floor, TileKey tile) {
  LinkSet links(site, floor, tile);
  add_aimed_links(links);
  add_leap_links(links);
  return links.links();
}

}  // namespace surefoot::nav_builder
