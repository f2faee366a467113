#include <algorithm>
#include <cmath>

#include "audit/findings.hpp"

namespace surefoot::app::audit {
namespace {

// Cells at walls and drops are sampled this many times along each side.
constexpr int subdivisions = 3;

// A sample's cell on the finer grid, and the height of its floor in radii.
using Sample = std::array<std::int64_t, 3>;

// A cell's first node that has no wall or drop near and is on the floor of `near`, or `no_index`.
Index open_node(const Context& context, const Graph& graph, Cell cell, const Node& near) {
  Index first = no_index;
  graph.index().each_in(cell, [&](Index i) {
    if (graph[i].is_open() && std::abs(graph[i].floor - near.floor) < context.def.height / 2) {
      first = std::min(first, i);
    }
  });
  return first;
}

// Samples the floor round a node, except in the cells that are counted whole.
std::vector<Sample> samples_round(const Context& context, const Graph& graph, const Node& node) {
  const Grid fine = {context.grid.origin, context.grid.side / subdivisions};
  const Cell home = context.grid.cell_at(node.position);
  const double rise = std::min(context.def.step + context.def.radius, context.def.height / 2);
  const Vec3 knee = at_height(flat(node.position), node.floor + rise);
  std::vector<Sample> samples;
  for (int around = 0; around < 9; ++around) {
    const Cell cell = home + Cell{around % 3 - 1, around / 3 - 1};
    if (open_node(context, graph, cell, node) != no_index) continue;
    for (int i = 0; i < subdivisions * subdivisions; ++i) {
      const Cell part = {cell.x * subdivisions + i % subdivisions,
                         cell.z * subdivisions + i / subdivisions};
      const Vec3 over = at_height(fine.middle(part), knee.y);
      if (ground_distance(over, knee) > 1.75 * context.def.radius) continue;
      const auto floor = context.ray(over, -upward, 2 * rise);
      if (!floor || !context.is_walkable(floor->surface_normal) || !context.is_clear(knee, over))
        continue;
      // The offset keeps floors at round heights away from the boundary between two layers.
      const double layer =
          (floor->point.y - context.level.bounds.min.y) / context.def.radius + 0.137;
      samples.push_back({part.x, part.z, static_cast<std::int64_t>(layer)});
    }
  }
  return samples;
}

}  // namespace

double measure_area(const Context& context, const Graph& graph) {
  double cells = 0;
  std::vector<Index> rim;
  for (Index i = 0; i < graph.size(); ++i) {
    const Node& node = graph[i];
    if (!node.is_open() && !node.wedged) rim.push_back(i);
    if (open_node(context, graph, context.grid.cell_at(node.position), node) == i) ++cells;
  }
  std::vector<Sample> samples;
  for (const std::vector<Sample>& some : context.map(
           rim.size(), [&](Index i) { return samples_round(context, graph, graph[rim[i]]); })) {
    samples.insert(samples.end(), some.begin(), some.end());
  }
  std::sort(samples.begin(), samples.end());
  const auto different = std::unique(samples.begin(), samples.end()) - samples.begin();
  cells += static_cast<double>(different) / (subdivisions * subdivisions);
  return cells * context.grid.side * context.grid.side;
}

}  // namespace surefoot::app::audit
