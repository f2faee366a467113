#include "navigation/nav_field.hpp"

#include "base/sort.hpp"

namespace surefoot::detail::nav {

bool Corridor::add(const Graph& graph, Index crossing) {
  crossings[count++] = crossing;
  return count < capacity && graph.crossings[crossing].link == none;
}

const Crossing* Corridor::link(const Graph& graph) const {
  const Crossing* last = count > 0 ? &graph.crossings[crossings[count - 1]] : nullptr;
  return last != nullptr && last->link != none ? last : nullptr;
}

Vec3 Corridor::last_point(const Graph& graph) const {
  if (is_whole || count == 0) return end;
  const Crossing& last = graph.crossings[crossings[count - 1]];
  return (last.left + last.right) * 0.5;
}

std::span<const Index> Corridor::portals() const {
  return ahead().first(is_whole || count == 0 ? count : count - 1);
}

Field::Field(std::shared_ptr<const Graph> searched, Vec3 goal) : graph(std::move(searched)) {
  const Floor floor = graph->floor();
  const Place first = nearest_place(floor, goal);
  if (!first) return;
  has_goal = is_at(graph->settings(), first, goal);
  end_of_polygon.assign(graph->polygons.size(), none);
  search.reset(*graph);
  const auto flood = [&](const Place& end) {
    search.flood(end, static_cast<Index>(ends.size()), end_of_polygon);
    ends.push_back(end);
  };
  flood(first);

  // Of the rest, the nearest polygon is the end for all that lead to it; and so on.
  Array<std::pair<double, Index>> cut_off;
  double area = 0, area_before = 0;
  for (Index i = 0; i < graph->polygons.size(); ++i) {
    if (end_of_polygon[i] == none && graph->polygons[i].is_open()) {
      cut_off.push_back({norm_squared(clamp_to(floor, i, flat(goal)).point - goal), i});
    }
    if (end_of_polygon[i] == 0 && has_goal) area += graph->areas[i] - area_before;
    area_before = graph->areas[i];
    areas.push_back(area);
  }
  sort_items(cut_off.begin(), cut_off.end());
  for (const std::pair<double, Index>& next : cut_off) {
    if (end_of_polygon[next.second] == none) flood(clamp_to(floor, next.second, flat(goal)));
  }
}

Field::Exit Field::exit_from(const Place& place) const {
  const Polygon& polygon = graph->polygons[place.polygon];
  const Place& end = ends[end_of_polygon[place.polygon]];
  if (end.polygon == place.polygon) {
    return {none, polygon.cost * norm(flat(end.point - place.point))};
  }
  Exit best = {none, infinity};
  for (Index i = polygon.first_crossing; i < polygon.first_crossing + polygon.crossing_count; ++i) {
    const Search::Node* node = search.reached(graph->crossings[i].twin);
    const double cost =
        node != nullptr ? node->wedge.cost_to(flat(place.point), polygon.cost) : infinity;
    if (cost < best.cost) best = {i, cost};
  }
  return best;
}

Corridor Field::corridor_from(const Place& place) const {
  Corridor corridor;
  corridor.end = ends[end_of_polygon[place.polygon]].point;
  corridor.reaches_goal = has_goal && end_of_polygon[place.polygon] == 0;
  for (Index crossing = exit_from(place).crossing; crossing != none;) {
    if (!corridor.add(*graph, crossing)) return corridor;
    const Index parent = search.reached(graph->crossings[crossing].twin)->parent;
    crossing = parent != none ? graph->crossings[parent].twin : none;
  }
  corridor.is_whole = true;
  return corridor;
}

}  // namespace surefoot::detail::nav
