// A navigation mesh in memory. A `Base` is its tiles, joined. A `Graph` is a base with the game's
// edits applied, and is a pure function of the two. Neither changes once it is made, so meshes,
// fields and snapshots share them.
#pragma once

#include <memory>

#include <surefoot/nav_mesh.hpp>

#include "base/function_ref.hpp"
#include "base/memory.hpp"
#include "navigation/nav_plane.hpp"

namespace surefoot::detail::nav {

using Index = std::uint32_t;
inline constexpr Index none = 0xffffffff;

template <class T, class... Arguments>
std::shared_ptr<T> share(Arguments&&... arguments) {
  return std::allocate_shared<T>(CoreAllocator<T>(), std::forward<Arguments>(arguments)...);
}

// It ends where the polygon's next edge starts. Corners are added along a straight side until each
// edge has one neighbour, whose own edge has exactly the same ends seen from above.
struct Edge {
  Vec3 start;
  Index neighbour = none;
};

struct Polygon {
  Index first_edge = 0, edge_count = 0;
  Index first_crossing = 0, crossing_count = 0;
  Index portal_count = 0;             // Its first crossings. Each of the others has a hop.
  Index first_hop = 0, out_hops = 0;  // The hops of the links that start here come first.
  Index origin = 0;         // The base's polygon that it is a piece of. That is the first piece.
  Index next_piece = none;  // Of the same origin.
  double cost = 1;

  bool is_open() const { return cost != unlimited; }
};

// A way from one polygon into another: a portal, which is a shared edge, or one end of a link.
// Each has a twin that leads back, which for a link serves only searches from the goal.
struct Crossing {
  Vec3 left, right;  // Seen on the way out. For a link, both are its end in this polygon.
  Index to = none, twin = none;
  Index link = none;
  bool is_link_start = false;
};

// What a search reads of one end of a link, side by side with the others of its polygon.
struct Hop {
  Vec2 here, there;
  double cost = 0;
  Index crossing = none, to = none;
};

// A point of a polygon.
struct Place {
  Vec3 point;
  Index polygon = none;

  explicit operator bool() const { return polygon != none; }
};

struct TileData {
  Array<NavVertex> vertices;
  Array<NavPolygon> polygons;
  Array<TriangleIndices> triangles;
  Array<NavLink> links;
};

struct BucketEntry {
  Index polygon = 0;
  std::uint8_t first_x = 0, first_z = 0;  // The first bucket that lists the polygon.
};

struct Base {
  // Each tile has a grid of buckets, which list the polygons whose bounds reach into them.
  static constexpr int buckets_per_side = 8;

  // Where a polygon came from.
  struct Source {
    Box3 bounds;
    Index tile = 0, number = 0, first_triangle = 0;
  };
  struct Link {
    NavLink link;
    Index from = none, to = none;
  };

  Base() = default;
  Base(const Base&) = delete;  // `settings` points into `materials`.

  NavSettings settings;
  Array<std::uint32_t> materials;
  double cell = 1;

  Array<NavTile> tiles;  // By row and then column. Their lists are in `tile_data`.
  Array<std::shared_ptr<const TileData>> tile_data;
  Array<Polygon> polygons;
  Array<Edge> edges;
  Array<Source> sources;
  Array<Index> bucket_starts;
  Array<BucketEntry> bucket_entries;
  Array<Link> links;

  // Lengths below this are rounding.
  double epsilon() const { return cell * 1e-5; }
};

struct Edits {
  struct Zone {
    Index id = 0;
    NavZone zone;
  };
  struct Link {
    Index id = 0;
    NavLink link;
  };

  Array<Zone> zones;
  Array<Link> links;
  Array<double> material_costs;  // For each of the base's `materials`.
  Index last_id = 0;
};

// The polygons of a base, whole or as zones have cut them.
struct Floor {
  const Base& base;
  std::span<const Polygon> polygons;
  std::span<const Edge> edges;

  std::span<const Edge> edges_of(Index polygon) const {
    return edges.subspan(polygons[polygon].first_edge, polygons[polygon].edge_count);
  }
};

struct Graph {
  std::shared_ptr<const Base> base;
  Edits edits;

  Array<Polygon> polygons;
  Array<Edge> edges;  // A closed polygon is no one's neighbour.
  Array<Crossing> crossings;
  Array<Hop> hops;
  Array<NavLink> links;    // With their costs filled in.
  Array<Index> shortcuts;  // The links that cost less than their length across, as teleports may.
  Array<double> areas;     // For each polygon, the open area up to and including it.

  Floor floor() const { return {*base, polygons, edges}; }
  const NavSettings& settings() const { return base->settings; }
};

struct Access {
  static const std::shared_ptr<const Graph>& graph(const NavMesh& mesh) { return mesh.graph_; }
  static NavMesh mesh(std::shared_ptr<const Graph> graph) {
    NavMesh made;
    made.graph_ = std::move(graph);
    return made;
  }
};

// nav_base.cpp
Error check_link(const NavLink& link);
// The tiles of `old`, if any, and `tiles` in place of those with the same column and row.
Result<std::shared_ptr<const Base>> make_base(const NavSettings& settings, const Base* old,
                                              std::span<const NavTile> tiles);

// nav_zones.cpp
Error check_cost(double cost);
Error check_zone(const NavZone& zone);
// Splits the graph's polygons along the zone's sides, and gives those within it its cost.
void cut_zone(Graph& graph, const NavZone& zone);
// Removes the links that pass through the zone, if it is closed.
void close_links(const NavZone& zone, const NavSettings& settings, Array<Base::Link>& links);

// nav_graph.cpp
std::shared_ptr<const Graph> make_graph(std::shared_ptr<const Base> base, Edits edits);

}  // namespace surefoot::detail::nav
