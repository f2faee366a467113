#include "navigation/nav_search.hpp"

#include <algorithm>

#include "math/box.hpp"

namespace surefoot::detail::nav {
namespace {

// If a portal is wholly out of view, moves the root to the corner that hides it.
[[gnu::always_inline]] inline bool turn_corner(Wedge& wedge, Vec2 left, Vec2 right, double rate) {
  const bool is_left = side(wedge.root, wedge.left, right) > 0;
  if (!is_left && side(wedge.root, wedge.right, left) >= 0) return false;
  const Vec2 corner = either(is_left, wedge.left, wedge.right);
  wedge = Wedge::open(corner, wedge.cost + rate * norm(corner - wedge.root));
  return true;
}

// What is left of the view through the next portal. `entry` is the crossing before it, if any.
Wedge look_through(Wedge wedge, const Crossing* entry, Vec2 left, Vec2 right, double rate) {
  if (turn_corner(wedge, left, right, rate) && entry != nullptr) {
    wedge.left = flat(entry->left);
    wedge.right = flat(entry->right);
    turn_corner(wedge, left, right, rate);
  }
  wedge.left = either(side(wedge.root, wedge.left, left) <= 0, left, wedge.left);
  wedge.right = either(side(wedge.root, wedge.right, right) >= 0, right, wedge.right);
  return wedge;
}

// The point of a portal on the shortest way from `from` to `to` that touches it.
Vec2 best_point(Vec2 left, Vec2 right, Vec2 from, Vec2 to) {
  // The two tiny terms keep a point on the line, and a portal without width, from dividing by 0.
  const Vec2 along = right - left;
  const double before = abs(cross(along, from - left));
  const double after = abs(cross(along, to - left)) + 1e-100;
  const double part = (dot(along, from - left) * after + dot(along, to - left) * before) /
                      ((before + after) * norm_squared(along) + 1e-250);
  return left + along * clamp(part, 0, 1);
}

}  // namespace

void Search::reset(const Graph& graph) {
  graph_ = &graph;
  if (run_ >= none - 2 * mark_count) {
    marks_.clear();
    entries_.clear();
    run_ = 0;
  }
  run_ += mark_count;
  if (marks_.size() < graph.crossings.size()) {
    marks_.resize(graph.crossings.size());
    nodes_.resize(marks_.size());
    open_.reserve(marks_.size());
    closed_.reserve(marks_.size());
  }
  if (entries_.size() < graph.polygons.size()) entries_.resize(graph.polygons.size());
  departures_.reserve(graph.hops.size());
  groups_.reserve(graph.hops.size());
  open_.clear();
  departures_.clear();
  groups_.clear();
  closed_.clear();
  way_.clear();
}

bool Search::is_cheaper_already(Index polygon, Vec2 point, double cost) const {
  const FirstEntry& first = entries_[polygon];
  return first.run == run_ && first.wedge.cost_to(point, graph_->polygons[polygon].cost) <= cost;
}

// Among many links a polygon is entered again and again, and mostly to no gain.
inline bool Search::enter(Index polygon, const Wedge& wedge, Index parent) {
  if (entries_[polygon].run != run_) {
    entries_[polygon] = {wedge, run_};
    return true;
  }
  if (parent == none) return true;
  const Crossing& entry = graph_->crossings[parent];
  if (entry.link != none) return true;  // `depart` has made the test.
  const double rate = graph_->polygons[polygon].cost;
  const auto gains_at = [&](Vec3 point) {
    return !is_cheaper_already(polygon, flat(point), wedge.cost_to(flat(point), rate));
  };
  return gains_at(entry.left) || gains_at(entry.right) ||
         gains_at((entry.left + entry.right) * 0.5);
}

double Search::estimate_from(Vec2 point) const {
  return min(norm(flat(goal_.point) - point), by_shortcut_);
}

inline void Search::offer_portal(Index crossing, const Wedge& wedge, double rate, Index parent) {
  const Crossing& next = graph_->crossings[crossing];
  const Polygon& beyond = graph_->polygons[next.to];
  if (beyond.crossing_count == 1 && !is_flood_ && next.to != goal_.polygon) {
    marks_[crossing] = run_ + is_barred;
    closed_.push_back(crossing);
    return;
  }
  const Vec2 left = flat(next.left), right = flat(next.right);
  const Crossing* entry = parent != none ? &graph_->crossings[parent] : nullptr;
  const Wedge view = look_through(wedge, entry, left, right, rate);
  const Vec2 point = best_point(left, right, view.root, is_flood_ ? view.root : flat(goal_.point));
  const double cost = view.cost_to(point, rate), key = cost + estimate_from(point);
  Node& node = nodes_[crossing];
  if (marks_[crossing] == run_ + is_open && node.key <= key) return;
  marks_[crossing] = run_ + is_open;
  node = {view, key, parent};
  if (beyond.cost != rate) node.wedge = Wedge::open(point, cost);
  open_.push(OpenList::item(key, crossing));
}

inline void Search::offer_links(const Polygon& polygon, const Wedge& wedge, Index parent) {
  const Index first = polygon.first_hop + (is_flood_ ? polygon.out_hops : 0);
  const Index end = polygon.first_hop +
                    (is_flood_ ? polygon.crossing_count - polygon.portal_count : polygon.out_hops);
  if (first == end) return;
  const auto start = static_cast<Index>(departures_.size());
  for (Index i = first; i < end; ++i) {
    const Hop& hop = graph_->hops[i];
    const double cost = wedge.cost_to(hop.here, polygon.cost) + hop.cost;
    departures_.push_back({OpenList::item(cost + estimate_from(hop.there), i), cost});
  }
  groups_.push_back({start, start + end - first, parent});
  queue_best(static_cast<Index>(groups_.size() - 1));
}

void Search::queue_best(Index group) {
  const Index first = groups_[group].first, last = groups_[group].end - 1;
  Index best = last;
  OpenList::Item least = departures_[last].item;
  for (Index i = first; i < last; ++i) {
    best = departures_[i].item < least ? i : best;
    least = std::min(departures_[i].item, least);
  }
  std::swap(departures_[best], departures_[last]);
  const auto number = static_cast<Index>(graph_->crossings.size()) + group;
  open_.push(OpenList::item(OpenList::key_of(least), number));
}

Index Search::depart(Index group) {
  Departures& waiting = groups_[group];
  const Departure best = departures_[--waiting.end];
  if (waiting.end > waiting.first) queue_best(group);
  const Hop& hop = graph_->hops[OpenList::number_of(best.item)];
  if (marks_[hop.crossing] > run_ || is_cheaper_already(hop.to, hop.there, best.cost)) return none;
  nodes_[hop.crossing] = {Wedge::open(hop.there, best.cost), 0, waiting.parent};
  return hop.crossing;
}

void Search::expand(Index polygon, const Wedge& wedge, Index parent) {
  if (!enter(polygon, wedge, parent)) return;
  const Polygon& own = graph_->polygons[polygon];
  for (Index i = own.first_crossing; i < own.first_crossing + own.portal_count; ++i) {
    if (marks_[i] <= run_ + is_open) offer_portal(i, wedge, own.cost, parent);
  }
  offer_links(own, wedge, parent);
}

Index Search::pop(double limit) {
  const auto crossings = static_cast<Index>(graph_->crossings.size());
  for (;;) {
    const OpenList::Item item = open_.pop();
    if (item == OpenList::no_item || OpenList::key_of(item) >= limit) return none;
    const Index number = OpenList::number_of(item);
    const Index crossing = number < crossings ? number : depart(number - crossings);
    if (crossing == none || marks_[crossing] > run_ + is_open) continue;
    marks_[crossing] = run_ + is_reached;
    marks_[graph_->crossings[crossing].twin] = run_ + is_barred;
    closed_.push_back(crossing);
    return crossing;
  }
}

double Search::find(const Graph& graph, const Place& from, const Place& to, double max_cost) {
  reset(graph);
  is_flood_ = false;
  goal_ = to;
  by_shortcut_ = infinity;
  for (const Index i : graph.shortcuts) {
    const NavLink& link = graph.links[i];
    by_shortcut_ = min(by_shortcut_, link.cost + norm(flat(to.point - link.to)));
  }
  const double rate = graph.polygons[to.polygon].cost, epsilon = graph.base->epsilon();
  const Wedge start = Wedge::open(flat(from.point), 0);
  cost_ = from.polygon == to.polygon ? start.cost_to(flat(to.point), rate) : infinity;
  Index last = none;
  expand(from.polygon, start, none);
  for (Index i = 0; (i = pop(min(cost_ - epsilon, max_cost))) != none;) {
    const Wedge& wedge = nodes_[i].wedge;
    const Index polygon = graph.crossings[i].to;
    if (polygon == to.polygon && wedge.cost_to(flat(to.point), rate) < cost_) {
      cost_ = wedge.cost_to(flat(to.point), rate);
      last = i;
    }
    expand(polygon, wedge, i);
  }
  for (; last != none; last = nodes_[last].parent) way_.push_back(last);
  std::reverse(way_.begin(), way_.end());
  return cost_ <= max_cost ? cost_ : infinity;
}

Place Search::find_nearest(const Graph& graph, const Place& from, const Place& to, Vec3 wanted) {
  if (find(graph, from, to, unlimited) != infinity) return to;
  const Floor floor = graph.floor();
  Place best = clamp_to(floor, from.polygon, flat(wanted));
  double least = norm(best.point - wanted);
  for (const Index crossing : closed_) {
    const Index polygon = graph.crossings[crossing].to;
    const Box3& bounds = graph.base->sources[graph.polygons[polygon].origin].bounds;
    if (gap_between(bounds, {wanted, wanted}) >= least) continue;
    const Place place = clamp_to(floor, polygon, flat(wanted));
    if (const double gap = norm(place.point - wanted); gap < least) {
      least = gap;
      best = place;
    }
  }
  find(graph, from, best, unlimited);
  return best;
}

void Search::flood(const Place& goal, Index label, std::span<Index> labels) {
  is_flood_ = true;
  by_shortcut_ = 0;
  labels[goal.polygon] = label;
  expand(goal.polygon, Wedge::open(flat(goal.point), 0), none);
  for (Index i = 0; (i = pop(infinity)) != none;) {
    const Index polygon = graph_->crossings[i].to;
    if (labels[polygon] != none && labels[polygon] != label) {
      marks_[i] = run_ + is_barred;
      continue;
    }
    labels[polygon] = label;
    expand(polygon, nodes_[i].wedge, i);
  }
}

}  // namespace surefoot::detail::nav
