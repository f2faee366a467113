/// Pathfinding in 3D: a navigation mesh (navmesh) and its queries. `build_nav_mesh` makes one from
/// a world, and `World3` moves agents on it. Y is up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include <surefoot/callback.hpp>
#include <surefoot/nav_tile.hpp>

namespace surefoot {

namespace detail::nav {
struct Access;
struct Graph;
struct Field;
struct PathData;
}  // namespace detail::nav

/// The greatest cost of a material or a zone.
inline constexpr double max_nav_cost = 1e6;

/// The `class_name` of the item of a baked level whose `data` is its navigation mesh.
inline constexpr std::string_view nav_mesh_class = "navigation mesh";

/// A box in which the floor is closed, or costs more.
struct NavZone {
  /// The obstacle itself, before it is rotated. Paths keep the character's radius from a closed
  /// one.
  Box3 box = {};
  /// Degrees about the upright through the box's centre: 90 turns +Z into +X.
  double heading = 0;
  /// `unlimited` closes it. Otherwise a walk in it counts this many times its length, from 1.
  double cost = unlimited;
};

/// Names a zone or a link that the game added to a mesh. The default is null.
struct NavId {
  std::uint32_t number = 0;
};

/// A corner of a path.
struct NavWaypoint {
  Vec3 position = {};
  /// The link that leads to the next waypoint, or null for a straight walk. It lasts as long as the
  /// waypoint.
  const NavLink* link = nullptr;
};

/// The result of `NavMesh::find_path`, and the memory for its search. Use one again, and it
/// allocates only for a larger mesh or a longer path. Give each thread its own.
class NavPath {
 public:
  NavPath() = default;
  ~NavPath();
  NavPath(NavPath&& other) noexcept;
  NavPath& operator=(NavPath&& other) noexcept;

  /// From the start to the end, both on the mesh. Only these points follow the floor's height.
  [[nodiscard]] std::span<const NavWaypoint> points() const;
  /// Whether it joins the two points that were asked for.
  [[nodiscard]] bool complete() const;
  /// The sum of the distances between its points.
  [[nodiscard]] double length() const;

 private:
  friend class NavMesh;
  detail::nav::PathData* data_ = nullptr;
};

/// Where a field leads from a point.
struct NavHeading {
  /// The next corner, the start of the next link, or the end of the way.
  Vec3 corner = {};
  /// The link that starts at `corner`, if any. It lasts as long as the field.
  const NavLink* link = nullptr;
  /// About how far the end of the way is, costs included.
  double distance = 0;
  /// False if the way ends at the nearest place that can be reached, and not at the goal.
  bool complete = false;
};

/// The way to one goal from everywhere, on a mesh as it was when the field was made. Copies are
/// cheap. Its calls allocate nothing, and may run on many threads at once.
class NavField {
 public:
  /// A miss only if the mesh has no open floor.
  [[nodiscard]] Found<NavHeading> heading(Vec3 point) const;
  /// A point from which the goal can be reached. Over all seeds, they are spread evenly.
  [[nodiscard]] Found<Vec3> random_point(std::uint64_t seed) const;

 private:
  friend class NavMesh;
  std::shared_ptr<const detail::nav::Field> field_;
};

/// The result of `NavMesh::walk`.
struct NavWalk {
  /// Where it ended, on the mesh.
  Vec3 position = {};
  /// The edge of the mesh stopped it. Then `normal` is that edge's: horizontal, and into the mesh.
  bool blocked = false;
  Vec3 normal = {};
};

/// A polygon as `NavMesh::visit_polygons` shows it. The lists last for the visit.
struct NavFace {
  std::span<const Vec3> corners = {};
  /// For each corner, whether the edge from it to the next is an edge of the mesh: 0 or 1.
  std::span<const std::uint8_t> walls = {};
  /// What a walk on it counts for each unit of length. `unlimited` if it is closed.
  double cost = 1;
};

/// Where the feet of one kind of character can go. It is a value: copies are cheap, and a change to
/// one leaves the others as they were. Queries are deterministic and may run on many threads at
/// once. They first move the points that they are given to the nearest open floor.
class NavMesh {
 public:
  /// It has no floor; see `build_nav_mesh`, `make_nav_mesh` and `load_nav_mesh`.
  NavMesh() = default;

  /// What it was made for. `materials` lasts until the mesh changes.
  [[nodiscard]] NavSettings settings() const;

  /// Finds a short path, by A* and string pulling. If `to` cannot be reached, the path leads to the
  /// nearest place that can. It is `complete` if it joins the two points, and each is within two
  /// radii of the mesh across and the character's height up or down.
  Status find_path(Vec3 from, Vec3 to, NavPath& path) const;
  /// About what that path costs. It is a miss if there is no complete path within `max_cost`, which
  /// also bounds the search. `memory` is left with no points.
  Found<double> path_cost(Vec3 from, Vec3 to, double max_cost, NavPath& memory) const;
  /// Searches the whole mesh once, for any number of characters with the same goal.
  [[nodiscard]] Result<NavField> make_field(Vec3 goal) const;

  /// The nearest point of open floor. A point within a step of the floor goes straight up or down.
  [[nodiscard]] Found<Vec3> nearest(Vec3 point, double max_distance = unlimited) const;
  /// Walks straight toward `to`, whatever its height, until the mesh ends: a raycast on the floor.
  [[nodiscard]] Found<NavWalk> walk(Vec3 from, Vec3 to) const;
  /// A point of open floor, which may be cut off from the rest; see `NavField::random_point`.
  [[nodiscard]] Found<Vec3> random_point(std::uint64_t seed) const;

  /// Cuts a zone into the mesh, for a door, a building or mud. The next query sees it. A closed one
  /// also closes the links that pass through it, but for teleports and custom links.
  Result<NavId> add_zone(const NavZone& zone);
  /// Adds a link, such as a ladder. Its ends must be as near to the mesh as a complete path's.
  Result<NavId> add_link(const NavLink& link);
  /// Takes either out again.
  Status remove(NavId id);
  /// Makes a walk on one of `NavSettings::materials` count `cost` times its length, from 1.
  /// `unlimited` closes it.
  Status set_material_cost(std::uint32_t material, double cost);

  /// Its tiles by row and then column, without zones. A tile's lists last until the mesh changes.
  [[nodiscard]] std::span<const NavTile> tiles() const;
  /// Puts tiles in place of those with the same `x` and `z`. One with no polygons and no links
  /// leaves a hole. Zones, costs and the game's links stay. See `rebuild_nav_mesh`.
  Status replace_tiles(std::span<const NavTile> tiles);

  /// For drawing: the polygons whose bounds reach into `region`, as the zones have cut them.
  Status visit_polygons(const Box3& region, const Callback<void(const NavFace&)>& visit) const;
  /// The open links, with their ends on the mesh. They last until the mesh changes.
  [[nodiscard]] std::span<const NavLink> links() const;

  /// Writes the mesh with its zones, links and costs, and returns its size. If that is more than
  /// `bytes` holds, they are of no use.
  std::size_t store(std::span<std::byte> bytes) const;

 private:
  friend struct detail::nav::Access;
  std::shared_ptr<const detail::nav::Graph> graph_;
};

/// Checks tiles and joins them into a mesh. The data is copied. An error has the tile's index.
Result<NavMesh> make_nav_mesh(const NavSettings& settings, std::span<const NavTile> tiles);

/// Checks what `NavMesh::store` wrote, and reads it.
Result<NavMesh> load_nav_mesh(std::span<const std::byte> bytes);

}  // namespace surefoot
