// Applies the game's edits to a base, and lists the crossings that searches follow.
#include "navigation/nav_graph.hpp"

#include "navigation/nav_floor.hpp"

namespace surefoot::detail::nav {
namespace {

void apply_material_costs(Graph& graph) {
  const Base& base = *graph.base;
  for (std::size_t m = 0; m < base.materials.size(); ++m) {
    if (graph.edits.material_costs[m] == 1) continue;
    for (std::size_t i = 0; i < base.sources.size(); ++i) {
      const Base::Source& source = base.sources[i];
      if (base.tiles[source.tile].polygons[source.number].material == base.materials[m]) {
        graph.polygons[i].cost = graph.edits.material_costs[m];
      }
    }
  }
}

// The piece of a base's polygon that is nearest to a point.
Index piece_at(const Graph& graph, Index origin, Vec3 point) {
  if (graph.polygons[origin].next_piece == none) return origin;
  Index best = origin;
  double least = infinity;
  for (Index i = origin; i != none; i = graph.polygons[i].next_piece) {
    const double gap = norm_squared(flat(clamp_to(graph.floor(), i, flat(point)).point - point));
    if (gap < least) {
      least = gap;
      best = i;
    }
  }
  return best;
}

Array<Base::Link> open_links(const Graph& graph) {
  const Base& base = *graph.base;
  const Floor whole = {base, base.polygons, base.edges};
  Array<Base::Link> links = base.links;
  for (const Edits::Link& added : graph.edits.links) {
    NavLink link = added.link;
    const Place from = nearest_place(whole, link.from), to = nearest_place(whole, link.to);
    if (!is_at(base.settings, from, link.from) || !is_at(base.settings, to, link.to)) continue;
    link.from = from.point;
    link.to = to.point;
    links.push_back({link, from.polygon, to.polygon});
  }
  for (const Edits::Zone& added : graph.edits.zones) close_links(added.zone, base.settings, links);
  for (Base::Link& placed : links) {
    placed.from = piece_at(graph, placed.from, placed.link.from);
    placed.to = piece_at(graph, placed.to, placed.link.to);
  }
  erase_if(links, [&](const Base::Link& placed) {
    return !graph.polygons[placed.from].is_open() || !graph.polygons[placed.to].is_open();
  });
  return links;
}

// For each edge in use, the neighbour's edge that runs the other way, or none. An edge without one
// becomes a wall.
Array<Index> pair_edges(Graph& graph) {
  Array<Index> twins(graph.edges.size(), none);
  const auto end_of = [&](const Polygon& polygon, Index i) {
    return flat(graph.edges[polygon.first_edge + (i + 1 < polygon.edge_count ? i + 1 : 0)].start);
  };
  for (Index p = 0; p < graph.polygons.size(); ++p) {
    const Polygon& polygon = graph.polygons[p];
    for (Index i = 0; i < polygon.edge_count; ++i) {
      const Index e = polygon.first_edge + i;
      Edge& edge = graph.edges[e];
      const bool may_pair = edge.neighbour != none && edge.neighbour > p && polygon.is_open() &&
                            graph.polygons[edge.neighbour].is_open();
      const Polygon other = may_pair ? graph.polygons[edge.neighbour] : Polygon();
      for (Index j = 0; j < other.edge_count && twins[e] == none; ++j) {
        const Index f = other.first_edge + j;
        if (graph.edges[f].neighbour == p && twins[f] == none &&
            flat(graph.edges[f].start) == end_of(polygon, i) &&
            end_of(other, j) == flat(edge.start)) {
          twins[e] = f;
          twins[f] = e;
        }
      }
      if (twins[e] == none) edge.neighbour = none;
    }
  }
  return twins;
}

void add_crossings(Graph& graph, const Array<Base::Link>& links) {
  const Array<Index> twins = pair_edges(graph);
  for (const Base::Link& link : links) {
    ++graph.polygons[link.from].crossing_count;
    ++graph.polygons[link.to].crossing_count;
  }
  // Each polygon gets its portals, and then room for its links.
  Array<Index> crossing_of_edge(graph.edges.size(), none);
  for (Polygon& polygon : graph.polygons) {
    const Index link_ends = polygon.crossing_count;
    polygon.first_crossing = static_cast<Index>(graph.crossings.size());
    for (Index i = 0; i < polygon.edge_count; ++i) {
      const Index e = polygon.first_edge + i;
      if (twins[e] == none) continue;
      crossing_of_edge[e] = static_cast<Index>(graph.crossings.size());
      graph.crossings.push_back(
          {graph.edges[polygon.first_edge + (i + 1) % polygon.edge_count].start,
           graph.edges[e].start, graph.edges[e].neighbour});
    }
    polygon.crossing_count = static_cast<Index>(graph.crossings.size()) - polygon.first_crossing;
    polygon.portal_count = polygon.crossing_count;
    graph.crossings.resize(graph.crossings.size() + link_ends);
  }
  for (std::size_t e = 0; e < twins.size(); ++e) {
    if (twins[e] != none) graph.crossings[crossing_of_edge[e]].twin = crossing_of_edge[twins[e]];
  }
  const auto next_crossing = [&](Index polygon) {
    return graph.polygons[polygon].first_crossing + graph.polygons[polygon].crossing_count++;
  };
  for (const Base::Link& placed : links) {
    const auto number = static_cast<Index>(graph.links.size());
    NavLink& link = graph.links.emplace_back(placed.link);
    if (link.cost == 0) link.cost = norm(link.to - link.from);
    if (link.cost < norm(flat(link.to - link.from))) graph.shortcuts.push_back(number);
    const Index start = next_crossing(placed.from), end = next_crossing(placed.to);
    graph.crossings[start] = {link.from, link.from, placed.to, end, number, true};
    graph.crossings[end] = {link.to, link.to, placed.from, start, number, false};
  }
}

void add_hops(Graph& graph) {
  for (Polygon& polygon : graph.polygons) {
    polygon.first_hop = static_cast<Index>(graph.hops.size());
    for (const bool starts : {true, false}) {
      for (Index i = polygon.portal_count; i < polygon.crossing_count; ++i) {
        const Crossing& end = graph.crossings[polygon.first_crossing + i];
        if (end.is_link_start != starts) continue;
        graph.hops.push_back({flat(end.left), flat(graph.crossings[end.twin].left),
                              graph.links[end.link].cost, polygon.first_crossing + i, end.to});
        polygon.out_hops += starts ? 1 : 0;
      }
    }
  }
}

}  // namespace

std::shared_ptr<const Graph> make_graph(std::shared_ptr<const Base> base, Edits edits) {
  const std::shared_ptr<Graph> graph = share<Graph>();
  graph->polygons = base->polygons;
  graph->edges = base->edges;
  graph->edits = std::move(edits);
  graph->edits.material_costs.resize(base->materials.size(), 1);
  graph->base = std::move(base);
  apply_material_costs(*graph);
  for (const Edits::Zone& added : graph->edits.zones) cut_zone(*graph, added.zone);
  add_crossings(*graph, open_links(*graph));
  add_hops(*graph);
  double area = 0;
  for (Index i = 0; i < graph->polygons.size(); ++i) {
    if (graph->polygons[i].is_open()) area += area_of(graph->floor().edges_of(i));
    graph->areas.push_back(area);
  }
  return graph;
}

}  // namespace surefoot::detail::nav
