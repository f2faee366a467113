#include "navigation/nav_funnel.hpp"

namespace surefoot::detail::nav {
namespace {

struct Opening {
  Vec3 left, right;
};

// One who is already at a portal need not go back to the part that the margin leaves.
Opening narrowed(const Crossing& portal, double margin, Vec2 walker) {
  if (margin == 0) return {portal.left, portal.right};
  const Vec3 across = portal.right - portal.left;
  const double width = norm(flat(across));
  double low = width > 2 * margin ? margin / width : 0.5, high = 1 - low;
  if (abs(side(flat(portal.left), flat(portal.right), walker)) < margin * width / 4) {
    const double own = dot(walker - flat(portal.left), flat(across)) / square(width);
    if (own >= 0 && own <= 1) {
      low = min(low, own);
      high = max(high, own);
    }
  }
  return {portal.left + across * low, portal.left + across * high};
}

}  // namespace

void pull_string(const Graph& graph, Vec3 from, std::span<const Index> portals, Vec3 to,
                 double margin, FunctionRef<bool(Vec3)> visit) {
  const auto opening = [&](std::size_t i) {
    return i < portals.size() ? narrowed(graph.crossings[portals[i]], margin, flat(from))
                              : Opening{to, to};
  };
  const double epsilon = graph.base->epsilon();
  Vec2 apex = flat(from);
  for (std::size_t first = 0; first < portals.size();) {
    Opening funnel = opening(first);
    // A portal that the apex lies on bounds nothing.
    const Vec2 on_portal = nearest_on_segment(flat(funnel.left), flat(funnel.right), apex);
    if (norm_squared(on_portal - apex) <= square(epsilon)) {
      ++first;
      continue;
    }
    std::size_t left_at = first, right_at = first;
    const Vec3* corner = nullptr;
    for (std::size_t i = first + 1; i <= portals.size() && corner == nullptr; ++i) {
      const Opening next = opening(i);
      const bool narrows_right = side(apex, flat(funnel.right), flat(next.right)) >= 0;
      const bool narrows_left = side(apex, flat(funnel.left), flat(next.left)) <= 0;
      if (narrows_right && side(apex, flat(funnel.left), flat(next.right)) > 0) {
        corner = &funnel.left;
        first = left_at + 1;
      } else if (narrows_left && side(apex, flat(funnel.right), flat(next.left)) < 0) {
        corner = &funnel.right;
        first = right_at + 1;
      } else {
        if (narrows_right) funnel.right = next.right, right_at = i;
        if (narrows_left) funnel.left = next.left, left_at = i;
      }
    }
    if (corner == nullptr) break;
    apex = flat(*corner);
    if (apex != flat(to) && !visit(*corner)) return;
  }
  visit(to);
}

std::size_t portals_before_link(const Graph& graph, std::span<const Index> crossings) {
  std::size_t count = 0;
  while (count < crossings.size() && graph.crossings[crossings[count]].link == none) ++count;
  return count;
}

}  // namespace surefoot::detail::nav
