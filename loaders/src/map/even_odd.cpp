// Trapezoidal decomposition of a self-intersecting polygon. The polygon is cut into horizontal
// bands at every corner and crossing, so that no edges cross within a band. In each band, the space
// between the first and second edge from the left is filled, then that between the third and
// fourth, and so on.
#include <map>

#include "map/shape_builder.hpp"

namespace surefoot::loaders {
namespace {

// The work charged for a band, an edge in a band and a trapezoid. Testing a pair of edges costs 1.
constexpr std::int64_t steps_per_band = 20, steps_per_edge = 10, steps_per_piece = 500;

struct Edge {
  Vec2 top, bottom;

  Vec2 at(double y) const {
    if (y == bottom.y) return bottom;
    return {top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y)), y};
  }
};

std::vector<Edge> slanted_edges(std::span<const Vec2> corners) {
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 a = corners[i], b = corners[(i + 1) % corners.size()];
    if (a.y != b.y) edges.push_back(a.y < b.y ? Edge{a, b} : Edge{b, a});
  }
  const auto key = [](const Edge& e) {
    return std::array{e.top.y, e.top.x, e.bottom.y, e.bottom.x};
  };
  std::sort(edges.begin(), edges.end(),
            [&](const Edge& a, const Edge& b) { return key(a) < key(b); });
  return edges;
}

// The heights at which edges start, end or cross, in order.
std::vector<double> band_edges_of(std::span<const Edge> edges, std::int64_t& steps) {
  std::vector<double> heights;
  for (std::size_t i = 0; i < edges.size() && steps > 0; ++i) {
    const Edge& a = edges[i];
    heights.insert(heights.end(), {a.top.y, a.bottom.y});
    for (std::size_t k = i + 1; k < edges.size() && edges[k].top.y < a.bottom.y; ++k) {
      const Edge& b = edges[k];
      const double top = b.top.y, bottom = std::min(a.bottom.y, b.bottom.y);
      const double above = a.at(top).x - b.top.x, below = a.at(bottom).x - b.at(bottom).x;
      --steps;
      if (above * below >= 0) continue;
      heights.push_back(top + (bottom - top) * (above / (above - below)));
      steps -= steps_per_band;
    }
  }
  std::sort(heights.begin(), heights.end());
  heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
  return heights;
}

}  // namespace

std::optional<std::vector<std::array<Vec2, 4>>> fill_even_odd(std::span<const Vec2> corners,
                                                              std::int64_t& steps) {
  const std::vector<Edge> edges = slanted_edges(corners);
  const std::vector<double> heights = band_edges_of(edges, steps);
  std::vector<std::array<Vec2, 4>> pieces;
  // A trapezoid grows down for as long as it lies between the same two edges.
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> piece_between;
  std::vector<std::pair<double, std::size_t>> active;  // By X in the middle of the band.
  std::size_t next = 0;
  for (std::size_t band = 1; band < heights.size() && steps > 0; ++band) {
    const double top = heights[band - 1], bottom = heights[band];
    std::erase_if(active, [&](const auto& edge) { return edges[edge.second].bottom.y <= top; });
    for (; next < edges.size() && edges[next].top.y <= top; ++next) active.emplace_back(0, next);
    for (auto& [x, index] : active) x = edges[index].at(top).x + edges[index].at(bottom).x;
    std::sort(active.begin(), active.end());
    steps -= steps_per_edge * static_cast<std::int64_t>(active.size());

    for (std::size_t i = 0; i + 1 < active.size(); i += 2) {
      const Edge &left = edges[active[i].second], &right = edges[active[i + 1].second];
      auto [entry, fresh] = piece_between.try_emplace({active[i].second, active[i + 1].second});
      if (fresh || pieces[entry->second][2].y != top) {
        entry->second = pieces.size();
        pieces.push_back({left.at(top), right.at(top)});
        steps -= steps_per_piece;
      }
      pieces[entry->second][2] = right.at(bottom);
      pieces[entry->second][3] = left.at(bottom);
    }
  }
  if (steps <= 0) return {};
  return pieces;
}

}  // namespace surefoot::loaders
