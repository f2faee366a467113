// String pulling: the corners of the shortest line through a row of portals, by the funnel
// algorithm.
#pragma once

#include "navigation/nav_graph.hpp"

namespace surefoot::detail::nav {

// Visits the corners after `from`, and then `to`, until `visit` returns false. The line keeps
// `margin` from the ends of each portal that has the room. No crossing may be a link.
void pull_string(const Graph& graph, Vec3 from, std::span<const Index> portals, Vec3 to,
                 double margin, FunctionRef<bool(Vec3)> visit);

// How many of the crossings come before the first link.
std::size_t portals_before_link(const Graph& graph, std::span<const Index> crossings);

}  // namespace surefoot::detail::nav
