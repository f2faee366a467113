#include "navigation/nav_search.hpp"

#include <algorithm>

#include "math/box.hpp"

namespace surefoot::detail::nav {
namespace {

// For a heap whose top is the least key. Ties go by the crossing, so any heap pops the same.
constexpr auto comes_later = [](const auto& a, const auto& b) {
  return a.key != b.key ? a.key > b.key : a.crossing > b.crossing;
};

// If a portal is wholly out of view, moves the root to the corner that hides it.
bool turn_corner(Wedge& wedge, Vec2 left, Vec2 right, double rate) {
  const bool is_left = side(wedge.root, wedge.left, right) > 0;
  if (!is_left && side(wedge.root, wedge.right, left) >= 0) return false;
  const Vec2 corner = is_left ? wedge.left : wedge.right;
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
  if (side(wedge.root, wedge.left, left) <= 0) wedge.left = left;
  if (side(wedge.root, wedge.right, right) >= 0) wedge.right = right;
  return wedge;
}

// The point of a portal on the shortest way from `from` to `to` that touches it.
Vec2 best_point(Vec2 left, Vec2 right, Vec2 from, Vec2 to) {
  const double before = abs(side(left, right, from)), after = abs(side(left, right, to));
  const Vec2 on_line = before > 0 ? from + (to - from) * (before / (before + after)) : from;
  return nearest_on_segment(left, right, on_line);
}

}  // namespace

void Search::reset(const Graph& graph) {
  graph_ = &graph;
  if (++run_ == 0) {
    nodes_.clear();
    entries_.clear();
    run_ = 1;
  }
  if (nodes_.size() < graph.crossings.size()) {
    nodes_.resize(graph.crossings.size());
    open_.reserve(nodes_.size());
    closed_.reserve(nodes_.size());
  }
  if (entries_.size() < graph.polygons.size()) entries_.resize(graph.polygons.size());
  open_.clear();
  closed_.clear();
  way_.clear();
}

bool Search::is_cheaper_already(Index polygon, Vec2 point, double cost) const {
  const FirstEntry& first = entries_[polygon];
  return first.run == run_ && first.wedge.cost_to(point, graph_->polygons[polygon].cost) <= cost;
}

// Among many links a polygon is entered again and again, and mostly to no gain.
bool Search::enter(Index polygon, const Wedge& wedge, Index parent) {
  if (entries_[polygon].run != run_) {
    entries_[polygon] = {wedge, run_};
    return true;
  }
  if (parent == none) return true;
  const Crossing& entry = graph_->crossings[graph_->crossings[parent].twin];
  const double rate = graph_->polygons[polygon].cost;
  const auto gains_at = [&](Vec3 point) {
    return !is_cheaper_already(polygon, flat(point), wedge.cost_to(flat(point), rate));
  };
  return gains_at(entry.left) ||
         (entry.link == none &&
          (gains_at(entry.right) || gains_at((entry.left + entry.right) * 0.5)));
}

void Search::offer(Index crossing, const Wedge& wedge, double rate, Index parent) {
  const Crossing& next = graph_->crossings[crossing];
  const Vec2 left = flat(next.left), right = flat(next.right), goal = flat(goal_.point);
  Wedge beyond;
  Vec2 point;
  double key = 0;
  if (next.link != none) {
    point = flat(graph_->crossings[next.twin].left);
    key = wedge.cost_to(left, rate) + graph_->links[next.link].cost;
    if (is_cheaper_already(next.to, point, key)) return;
    beyond = Wedge::open(point, key);
  } else {
    const Crossing* entry = parent != none ? &graph_->crossings[parent] : nullptr;
    beyond = look_through(wedge, entry, left, right, rate);
    point = is_flood_ ? nearest_on_segment(left, right, beyond.root)
                      : best_point(left, right, beyond.root, goal);
    key = beyond.cost_to(point, rate);
    if (graph_->polygons[next.to].cost != rate) beyond = Wedge::open(point, key);
  }
  if (!is_flood_) key += min(norm(goal - point), by_shortcut_);
  Node& node = nodes_[crossing];
  if (node.run == run_ && node.key <= key) return;
  node = {beyond, key, parent, run_, false, false};
  open_.push_back({key, crossing});
  std::push_heap(open_.begin(), open_.end(), comes_later);
}

void Search::expand(Index polygon, const Wedge& wedge, Index parent) {
  if (!enter(polygon, wedge, parent)) return;
  const Polygon& own = graph_->polygons[polygon];
  for (Index i = own.first_crossing; i < own.first_crossing + own.crossing_count; ++i) {
    const Crossing& crossing = graph_->crossings[i];
    if (crossing.link != none && crossing.is_link_start == is_flood_) continue;
    if (nodes_[i].run == run_ && nodes_[i].is_closed) continue;
    const bool is_dead_end = !is_flood_ && graph_->polygons[crossing.to].crossing_count == 1;
    if (is_dead_end && crossing.to != goal_.polygon) {
      nodes_[i].run = run_;
      nodes_[i].is_closed = true;
      closed_.push_back(i);
    } else {
      offer(i, wedge, own.cost, parent);
    }
  }
}

Index Search::pop(double limit) {
  while (!open_.empty() && open_.front().key < limit) {
    const Index crossing = open_.front().crossing;
    std::pop_heap(open_.begin(), open_.end(), comes_later);
    open_.pop_back();
    Node& node = nodes_[crossing];
    if (node.is_closed) continue;
    node.is_closed = node.is_reached = true;
    closed_.push_back(crossing);
    Node& twin = nodes_[graph_->crossings[crossing].twin];
    twin.run = run_;
    twin.is_closed = true;
    twin.is_reached = false;
    return crossing;
  }
  return none;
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
    const Wedge wedge = nodes_[i].wedge;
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
  labels[goal.polygon] = label;
  expand(goal.polygon, Wedge::open(flat(goal.point), 0), none);
  for (Index i = 0; (i = pop(infinity)) != none;) {
    const Index polygon = graph_->crossings[i].to;
    if (labels[polygon] != none && labels[polygon] != label) {
      nodes_[i].is_reached = false;
      continue;
    }
    labels[polygon] = label;
    expand(polygon, Wedge(nodes_[i].wedge), i);
  }
}

}  // namespace surefoot::detail::nav
