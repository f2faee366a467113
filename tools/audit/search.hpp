// Expands the reachability graph until no new node is found.
#pragma once

#include <string>

#include "audit/graph.hpp"

namespace surefoot::app::audit {

struct SearchLimits {
  /// An estimate of the final node count, for the progress report.
  double expected_nodes = 0;
  /// With more nodes than this, `error` is thrown as an `InputError`.
  double max_nodes = 0;
  std::string error;
};

/// A breadth-first search of all that can be reached, then a finer search in each region that has
/// no route back. Each batch's results are added in order, so the thread count changes nothing.
void explore(const Context& context, const Bot& bot, const SearchLimits& limits, Graph& graph);

}  // namespace surefoot::app::audit
