// Extracts the findings from a finished reachability graph.
#pragma once

#include <string>
#include <vector>

#include <fmt/core.h>

#include "audit/graph.hpp"

namespace surefoot::app::audit {

/// A rough length or area for a message: two significant digits below 10, otherwise a whole number.
inline std::string size_text(double size) {
  return size < 10 ? fmt::format("{:.2g}", size) : fmt::format("{:.0f}", size);
}

/// One finding for each hole, gap or open edge through which the character fell out.
std::vector<Finding> find_leaks(const Context& context, const Bot& bot, const Graph& graph);

/// One finding for each region with no way back to the start.
std::vector<Finding> find_traps(const Context& context, const Bot& bot, const Graph& graph);

/// Steps, slopes and doorways that only just stop the character. Adds test characters to
/// `context.world`.
std::vector<Finding> find_near_misses(Context& context, const Graph& graph);

/// Triangles without area, anywhere in the level.
std::vector<Finding> find_degenerate_triangles(const Context& context);

/// The area of the floor that was reached, up to its walls and edges, seen from above.
double measure_area(const Context& context, const Graph& graph);

}  // namespace surefoot::app::audit
