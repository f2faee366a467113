// Chooses and plays the manoeuvres from a node. The graph is only read, so calls may run in
// parallel.
#pragma once

#include <span>

#include "audit/graph.hpp"

namespace surefoot::app::audit {

struct Expander {
  const Context& context;
  const Bot& bot;
  const Graph& graph;

  /// Walks to the cells round a node, and records where there are walls and drops.
  [[nodiscard]] Expansion walk_to_neighbours(Index node) const;

  /// Follows the walls that those walks met, and jumps at them and off the drops.
  [[nodiscard]] Expansion test_boundary(Index node) const;

  /// The finer search for a route out of a node's region: jumps aimed at nodes of other regions,
  /// then `random_tries` jumps with random take-off points, angles and turns in the air.
  [[nodiscard]] Expansion search_for_exit(Index node, std::span<const Index> regions,
                                          int random_tries) const;
};

}  // namespace surefoot::app::audit
