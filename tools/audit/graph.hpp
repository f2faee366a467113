// The reachability graph. A node is a place where the character has stopped: about one for each
// grid cell of each floor. It holds a state that real input leads to from the start.
#pragma once

#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "audit/context.hpp"

namespace surefoot::app::audit {

/// What surrounds a node. Each member has a bit for each of the `neighbours`.
struct Sides {
  /// A walk in that direction met a wall, or a drop.
  std::uint8_t walls = 0, drops = 0;
  /// Worth a jump: a wall that stands further down a slope, or a ledge that a walk passes under.
  std::uint8_t descents = 0, ledges = 0;

  [[nodiscard]] bool any() const { return (walls | drops | descents | ledges) != 0; }
};

struct Node {
  Vec3 position;
  /// The height of the ground contact. It is above the feet when the capsule hangs on an edge.
  double floor = 0;
  /// The manoeuvre from `parent` that first reached this node. The start has no parent.
  Manoeuvre arrival;
  Index parent = no_index;
  bool wedged = false;
  Sides sides;
  /// Freed once the node is known to have no wall or drop near, since it is most of a node's size.
  std::unique_ptr<CharacterState3> state;

  [[nodiscard]] bool is_open() const { return sides.walls == 0 && sides.drops == 0 && !wedged; }
};

/// A manoeuvre that ended below the level.
struct Fall {
  Index from = 0;
  Manoeuvre manoeuvre;
  /// As in `Outcome`.
  Vec3 last_ground, turn_point, drop_point;
};

/// The results of the manoeuvres tried from one node.
struct Expansion {
  struct Discovery {
    Manoeuvre manoeuvre;
    CharacterState3 state;
  };

  std::vector<Index> known;
  std::vector<Discovery> discoveries;
  std::vector<Fall> falls;
  /// Set only by `walk_to_neighbours`.
  Sides sides;
};

class Graph {
 public:
  /// Node 0 is where a character in the state `first` comes to a stop.
  Graph(const Context& context, const Bot& bot, const CharacterState3& first);

  [[nodiscard]] Index size() const { return static_cast<Index>(nodes_.size()); }
  const Node& operator[](Index i) const { return nodes_[i]; }
  [[nodiscard]] const PointIndex& index() const { return index_; }
  [[nodiscard]] const std::vector<Fall>& falls() const { return falls_; }

  /// The node that represents a state, or a point on a floor; or `no_index`.
  [[nodiscard]] Index find(const CharacterState3& state) const;
  [[nodiscard]] Index find(Vec3 on_floor, bool wedged = false) const;

  /// Adds the nodes, links and falls that were found from a node.
  void add(Index from, const Expansion& expansion);
  void forget_state(Index node) { nodes_[node].state.reset(); }

  /// For each node, the id of its region: its strongly connected component.
  [[nodiscard]] std::vector<Index> regions() const;
  /// The directed edges, as (from, to).
  [[nodiscard]] const std::vector<std::pair<Index, Index>>& links() const { return links_; }

  /// Replays the route from the initial state to a node, and appends its inputs.
  Outcome replay_to(Index node, std::vector<HeldInput<3>>& inputs) const;

 private:
  Index add_node(Index parent, const Manoeuvre& arrival, const CharacterState3& state);

  const Context& context_;
  const Bot& bot_;
  CharacterState3 first_;
  std::deque<Node> nodes_;
  PointIndex index_;
  std::vector<std::pair<Index, Index>> links_;
  std::vector<Fall> falls_;
};

}  // namespace surefoot::app::audit
