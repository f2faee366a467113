// The public calls that make and change a navigation mesh. Each change makes a new graph.
#include <surefoot/nav_mesh.hpp>

#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "navigation/nav_floor.hpp"

namespace surefoot {

namespace nav = detail::nav;

namespace detail::nav {
namespace {

Error check_editable(const Graph* graph) {
  if (graph == nullptr) return invalid("the navigation mesh has not been built");
  if (graph->edits.last_id == none) return {ErrorCode::too_large, "a mesh has run out of NavIds"};
  return {};
}

}  // namespace
}  // namespace detail::nav

Result<NavMesh> make_nav_mesh(const NavSettings& settings, std::span<const NavTile> tiles) {
  const detail::DefaultFloatEnv float_env;
  const auto base = nav::make_base(settings, nullptr, tiles);
  if (!base) return base.error();
  return nav::Access::mesh(nav::make_graph(*base, {}));
}

NavSettings NavMesh::settings() const { return graph_ ? graph_->settings() : NavSettings(); }

std::span<const NavTile> NavMesh::tiles() const {
  return graph_ ? graph_->base->tiles : std::span<const NavTile>();
}

std::span<const NavLink> NavMesh::links() const {
  return graph_ ? graph_->links : std::span<const NavLink>();
}

Status NavMesh::replace_tiles(std::span<const NavTile> tiles) {
  const detail::DefaultFloatEnv float_env;
  if (const Error error = nav::check_editable(graph_.get())) return error;
  const auto base = nav::make_base(graph_->settings(), graph_->base.get(), tiles);
  if (!base) return base.error();
  graph_ = nav::make_graph(*base, graph_->edits);
  return {};
}

Result<NavId> NavMesh::add_zone(const NavZone& zone) {
  const detail::DefaultFloatEnv float_env;
  if (const Error error = nav::check_editable(graph_.get())) return error;
  if (const Error error = nav::check_zone(zone)) return error;
  nav::Edits edits = graph_->edits;
  edits.zones.push_back({++edits.last_id, zone});
  graph_ = nav::make_graph(graph_->base, std::move(edits));
  return NavId{graph_->edits.last_id};
}

Result<NavId> NavMesh::add_link(const NavLink& link) {
  const detail::DefaultFloatEnv float_env;
  if (const Error error = nav::check_editable(graph_.get())) return error;
  if (const Error error = nav::check_link(link)) return error;
  const nav::Base& base = *graph_->base;
  for (const Vec3 end : {link.from, link.to}) {
    if (!nav::is_at(base.settings, nav::nearest_place({base, base.polygons, base.edges}, end),
                    end)) {
      return detail::invalid("an end of the link is not on the navigation mesh");
    }
  }
  nav::Edits edits = graph_->edits;
  edits.links.push_back({++edits.last_id, link});
  graph_ = nav::make_graph(graph_->base, std::move(edits));
  return NavId{graph_->edits.last_id};
}

Status NavMesh::remove(NavId id) {
  const detail::DefaultFloatEnv float_env;
  nav::Edits edits = graph_ ? graph_->edits : nav::Edits();
  const std::size_t before = edits.zones.size() + edits.links.size();
  erase_if(edits.zones, [&](const nav::Edits::Zone& zone) { return zone.id == id.number; });
  erase_if(edits.links, [&](const nav::Edits::Link& link) { return link.id == id.number; });
  if (edits.zones.size() + edits.links.size() == before) {
    return Error{ErrorCode::stale_handle, "the zone or link is null, or has been removed"};
  }
  graph_ = nav::make_graph(graph_->base, std::move(edits));
  return {};
}

Status NavMesh::set_material_cost(std::uint32_t material, double cost) {
  const detail::DefaultFloatEnv float_env;
  if (const Error error = nav::check_editable(graph_.get())) return error;
  if (const Error error = nav::check_cost(cost)) return error;
  for (std::size_t i = 0; i < graph_->base->materials.size(); ++i) {
    if (graph_->base->materials[i] != material) continue;
    nav::Edits edits = graph_->edits;
    edits.material_costs[i] = cost;
    graph_ = nav::make_graph(graph_->base, std::move(edits));
    return {};
  }
  return detail::invalid("the material is not among the mesh's NavSettings::materials");
}

}  // namespace surefoot
