// The public queries of a navigation mesh.
#include <surefoot/nav_mesh.hpp>

#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "navigation/nav_field.hpp"
#include "navigation/nav_funnel.hpp"

namespace surefoot {
namespace detail::nav {

struct PathData {
  Search search;
  Array<NavWaypoint> points;
  std::shared_ptr<const Graph> graph;  // The waypoints point at its links.
  bool complete = false;
  double length = 0;
};

namespace {

constexpr Error bad_nav_point = {ErrorCode::invalid_argument,
                                 "a point must be finite and within 1e12"};

PathData& emptied(PathData*& data) {
  if (data == nullptr) data = create<PathData>();
  data->points.clear();
  data->complete = false;
  data->length = 0;
  return *data;
}

void list_waypoints(const Graph& graph, Vec3 from, Vec3 to, PathData& path) {
  const auto add = [&](Vec3 point) {
    if (point == path.points.back().position && path.points.back().link == nullptr) return true;
    path.length += norm(point - path.points.back().position);
    path.points.push_back({point});
    return true;
  };
  path.points.push_back({from});
  for (std::span<const Index> way = path.search.way();;) {
    const std::size_t portals = portals_before_link(graph, way);
    const NavLink* link =
        portals < way.size() ? &graph.links[graph.crossings[way[portals]].link] : nullptr;
    pull_string(graph, path.points.back().position, way.first(portals),
                link != nullptr ? link->from : to, 0, add);
    if (link == nullptr) return;
    path.points.back().link = link;
    add(link->to);
    way = way.subspan(portals + 1);
  }
}

Found<Vec3> found_point(const Place& place) {
  return place ? Found<Vec3>(place.point) : Found<Vec3>();
}

}  // namespace
}  // namespace detail::nav

namespace nav = detail::nav;

NavPath::~NavPath() { detail::destroy(data_); }

NavPath::NavPath(NavPath&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

NavPath& NavPath::operator=(NavPath&& other) noexcept {
  if (this != &other) detail::destroy(std::exchange(data_, std::exchange(other.data_, nullptr)));
  return *this;
}

std::span<const NavWaypoint> NavPath::points() const {
  return data_ != nullptr ? data_->points : std::span<const NavWaypoint>();
}

bool NavPath::complete() const { return data_ != nullptr && data_->complete; }

double NavPath::length() const { return data_ != nullptr ? data_->length : 0; }

Status NavMesh::find_path(Vec3 from, Vec3 to, NavPath& path) const {
  const detail::DefaultFloatEnv float_env;
  if (!detail::in_range(from) || !detail::in_range(to)) return nav::bad_nav_point;
  nav::PathData& data = nav::emptied(path.data_);
  const nav::Place start = graph_ ? nav::nearest_place(graph_->floor(), from) : nav::Place();
  if (!start) return {};
  const nav::Place goal = nav::nearest_place(graph_->floor(), to);
  const nav::Place end = data.search.find_nearest(*graph_, start, goal, to);
  if (data.graph != graph_) data.graph = graph_;
  nav::list_waypoints(*graph_, start.point, end.point, data);
  data.complete = end.polygon == goal.polygon && nav::is_at(graph_->settings(), start, from) &&
                  nav::is_at(graph_->settings(), goal, to);
  return {};
}

Found<double> NavMesh::path_cost(Vec3 from, Vec3 to, double max_cost, NavPath& memory) const {
  const detail::DefaultFloatEnv float_env;
  if (!detail::in_range(from) || !detail::in_range(to)) return nav::bad_nav_point;
  if (!(max_cost >= 0)) return detail::invalid("max_cost must be at least 0");
  nav::PathData& data = nav::emptied(memory.data_);
  if (!graph_) return {};
  const nav::Place start = nav::nearest_place(graph_->floor(), from);
  const nav::Place goal = nav::nearest_place(graph_->floor(), to);
  if (!nav::is_at(graph_->settings(), start, from) || !nav::is_at(graph_->settings(), goal, to)) {
    return {};
  }
  const double cost = data.search.find(*graph_, start, goal, max_cost);
  return cost != detail::infinity ? Found<double>(cost) : Found<double>();
}

Result<NavField> NavMesh::make_field(Vec3 goal) const {
  const detail::DefaultFloatEnv float_env;
  if (!detail::in_range(goal)) return nav::bad_nav_point;
  NavField field;
  if (graph_) field.field_ = nav::share<nav::Field>(graph_, goal);
  return field;
}

Found<Vec3> NavMesh::nearest(Vec3 point, double max_distance) const {
  const detail::DefaultFloatEnv float_env;
  if (!detail::in_range(point)) return nav::bad_nav_point;
  if (!(max_distance >= 0)) return detail::invalid("max_distance must be at least 0");
  if (!graph_) return {};
  return nav::found_point(nav::nearest_place(graph_->floor(), point, max_distance));
}

Found<NavWalk> NavMesh::walk(Vec3 from, Vec3 to) const {
  const detail::DefaultFloatEnv float_env;
  if (!detail::in_range(from) || !detail::in_range(to)) return nav::bad_nav_point;
  const nav::Place start = graph_ ? nav::nearest_place(graph_->floor(), from) : nav::Place();
  if (!start) return {};
  const Vec2 first = nav::flat(start.point);
  Vec2 last = nav::flat(to), normal;
  const nav::Trace trace = nav::trace(graph_->floor(), start.polygon, first, last);
  if (trace.blocked) {
    normal = detail::perpendicular(detail::unit_or(trace.wall_end - trace.wall_start, {}));
    const double room = detail::max(dot(first - trace.wall_start, normal), 0);
    const double wanted = dot(first - last, normal);
    if (wanted > room) last = first + (last - first) * (room / wanted);
  }
  return NavWalk{nav::clamp_to(graph_->floor(), trace.polygon, last).point, trace.blocked,
                 nav::at_height(normal, 0)};
}

Found<Vec3> NavMesh::random_point(std::uint64_t seed) const {
  const detail::DefaultFloatEnv float_env;
  if (!graph_) return {};
  return nav::found_point(nav::random_place(graph_->floor(), graph_->areas, seed));
}

Status NavMesh::visit_polygons(const Box3& region,
                               const Callback<void(const NavFace&)>& visit) const {
  if (!visit) return detail::invalid("`visit` is empty");
  if (!(region.min.x <= region.max.x && region.min.y <= region.max.y &&
        region.min.z <= region.max.z)) {
    return detail::invalid("a region's min must be at most its max");
  }
  if (!graph_) return {};
  const detail::DefaultFloatEnv float_env;
  const nav::Floor floor = graph_->floor();
  detail::Array<Vec3> corners;
  detail::Array<std::uint8_t> walls;
  nav::visit_origins(floor.base, region, [&](nav::Index origin) {
    for (nav::Index i = origin; i != nav::none; i = floor.polygons[i].next_piece) {
      corners.clear();
      walls.clear();
      for (const nav::Edge& edge : floor.edges_of(i)) {
        corners.push_back(edge.start);
        walls.push_back(edge.neighbour == nav::none ? 1 : 0);
      }
      visit({corners, walls, floor.polygons[i].cost});
    }
    return true;
  });
  return {};
}

Found<NavHeading> NavField::heading(Vec3 point) const {
  const detail::DefaultFloatEnv float_env;
  if (!detail::in_range(point)) return nav::bad_nav_point;
  if (!field_ || field_->ends.empty()) return {};
  const nav::Graph& graph = *field_->graph;
  const nav::Place place = nav::nearest_place(graph.floor(), point);
  const nav::Corridor corridor = field_->corridor_from(place);
  NavHeading heading = {.distance = field_->exit_from(place).cost,
                        .complete = corridor.reaches_goal};
  const Vec3 last = corridor.last_point(graph);
  nav::pull_string(graph, place.point, corridor.portals(), last, 0, [&](Vec3 corner) {
    heading.corner = corner;
    return false;
  });
  if (const nav::Crossing* link = corridor.link(graph); link != nullptr && heading.corner == last) {
    heading.link = &graph.links[link->link];
  }
  return heading;
}

Found<Vec3> NavField::random_point(std::uint64_t seed) const {
  const detail::DefaultFloatEnv float_env;
  if (!field_) return {};
  return nav::found_point(nav::random_place(field_->graph->floor(), field_->areas, seed));
}

}  // namespace surefoot
