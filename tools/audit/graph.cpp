#include "audit/graph.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::app::audit {
namespace {

Vec3 floor_point(const CharacterState3& state) {
  return at_height(flat(state.position), (state.grounded ? state.ground.point : state.position).y);
}

// Tarjan's algorithm for strongly connected components, with an explicit stack.
class RegionFinder {
 public:
  RegionFinder(Index count, const std::vector<std::pair<Index, Index>>& links)
      : starts_(count + 1),
        targets_(links.size()),
        order_(count, no_index),
        low_(count),
        regions_(count, no_index) {
    for (const auto& [from, to] : links) ++starts_[from];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [from, to] : links) targets_[--starts_[from]] = to;
  }

  // One root is enough, since every node can be reached from node 0.
  std::vector<Index> run() && {
    enter(0);
    while (!path_.empty()) {
      auto& [node, link] = path_.back();
      if (link == starts_[node + 1]) {
        leave();
      } else if (const Index next = targets_[link++]; order_[next] == no_index) {
        enter(next);
      } else if (regions_[next] == no_index) {
        low_[node] = std::min(low_[node], order_[next]);
      }
    }
    return std::move(regions_);
  }

 private:
  void enter(Index node) {
    order_[node] = low_[node] = entered_++;
    open_.push_back(node);
    path_.emplace_back(node, starts_[node]);
  }

  void leave() {
    const Index node = path_.back().first;
    path_.pop_back();
    if (!path_.empty()) low_[path_.back().first] = std::min(low_[path_.back().first], low_[node]);
    if (low_[node] != order_[node]) return;
    for (; regions_[node] == no_index; open_.pop_back()) regions_[open_.back()] = node;
  }

  std::vector<std::size_t> starts_;
  std::vector<Index> targets_, order_, low_, regions_, open_;
  std::vector<std::pair<Index, std::size_t>> path_;
  Index entered_ = 0;
};

}  // namespace

Graph::Graph(const Context& context, const Bot& bot, const CharacterState3& first)
    : context_(context), bot_(bot), first_(first), index_(context.grid) {
  add_node(no_index, {}, bot.play(first, {}).state);
}

Index Graph::find(const CharacterState3& state) const {
  return find(floor_point(state), !state.grounded);
}

Index Graph::find(Vec3 on_floor, bool wedged) const {
  // Floors more than a step apart may be connected in one direction only, so they get separate
  // nodes.
  const double radius = context_.def.radius;
  double nearest = std::clamp(0.9 * context_.def.step, radius / 4, radius);
  Index found = no_index;
  index_.each_in(context_.grid.cell_at(on_floor), [&](Index i) {
    const double gap = std::abs(nodes_[i].floor - on_floor.y);
    if (gap > nearest || nodes_[i].wedged != wedged) return;
    nearest = gap;
    found = i;
  });
  return found;
}

Index Graph::add_node(Index parent, const Manoeuvre& arrival, const CharacterState3& state) {
  Node& node = nodes_.emplace_back();
  node.position = state.position;
  node.floor = floor_point(state).y;
  node.arrival = arrival;
  node.parent = parent;
  node.wedged = !state.grounded;
  node.state = std::make_unique<CharacterState3>(state);
  index_.add(state.position);
  return size() - 1;
}

void Graph::add(Index from, const Expansion& expansion) {
  if (expansion.sides.any()) nodes_[from].sides = expansion.sides;
  for (const Index to : expansion.known) links_.emplace_back(from, to);
  for (const auto& [manoeuvre, state] : expansion.discoveries) {
    const Index known = find(state);
    links_.emplace_back(from, known != no_index ? known : add_node(from, manoeuvre, state));
  }
  falls_.insert(falls_.end(), expansion.falls.begin(), expansion.falls.end());
}

std::vector<Index> Graph::regions() const { return RegionFinder(size(), links_).run(); }

Outcome Graph::replay_to(Index node, std::vector<HeldInput<3>>& inputs) const {
  std::vector<Index> route;
  for (Index i = node; i != no_index; i = nodes_[i].parent) route.push_back(i);
  Outcome outcome = {.state = first_};
  for (; !route.empty(); route.pop_back()) {
    const std::optional<Vec3> last_ground = outcome.last_ground;
    outcome = bot_.play(outcome.state, nodes_[route.back()].arrival, append_inputs_to(inputs));
    if (!outcome.last_ground) outcome.last_ground = last_ground;
  }
  return outcome;
}

}  // namespace surefoot::app::audit
