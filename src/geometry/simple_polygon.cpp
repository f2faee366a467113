// Finds self-intersections with a sweep line (Shamos and Hoey). Two edges are neighbours on the
// line before they first intersect, so only neighbours need a test.
#include "geometry/simple_polygon.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <set>

#include "base/memory.hpp"
#include "base/sort.hpp"
#include "geometry/exact.hpp"

namespace surefoot::detail {
namespace {

bool comes_before(Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }

struct Edge {
  Vec2 first, last;  // In the order in which the line meets them.
  std::uint32_t id;
};

double side_of(const Edge& edge, Vec2 point) { return orientation(edge.first, edge.last, point); }

// For edges that are both on the line.
struct IsBelow {
  static double side_of_later(const Edge& earlier, const Edge& later) {
    const double side = side_of(earlier, later.first);
    return side != 0 ? side : side_of(earlier, later.last);
  }

  bool operator()(const Edge& a, const Edge& b) const {
    return comes_before(b.first, a.first) ? side_of_later(b, a) < 0 : side_of_later(a, b) > 0;
  }
};

// For edges that are both on the sweep line. Consecutive edges share an end, which does not count.
bool meet(const Edge& a, const Edge& b) {
  if (a.first == b.first || a.last == b.last) {
    return side_of(a, b.first) == 0 && side_of(a, b.last) == 0;
  }
  const auto straddles = [](const Edge& line, const Edge& other) {
    const double p = side_of(line, other.first);
    const double q = side_of(line, other.last);
    return min(p, q) <= 0 && max(p, q) >= 0;
  };
  return straddles(a, b) && straddles(b, a);
}

class SweepLine {
 public:
  explicit SweepLine(std::size_t count) : places_(count) {}

  // Both return false if they find that two edges meet.
  bool insert(const Edge& edge) {
    const auto [place, is_new] = edges_.insert(edge);
    places_[edge.id] = place;
    return is_new && !meets_previous(place) && !meets_previous(std::next(place));
  }

  bool erase(const Edge& edge) { return !meets_previous(edges_.erase(places_[edge.id])); }

 private:
  using Edges = std::set<Edge, IsBelow, CoreAllocator<Edge>>;

  bool meets_previous(Edges::const_iterator place) const {
    return place != edges_.begin() && place != edges_.end() && meet(*std::prev(place), *place);
  }

  Edges edges_;
  Array<Edges::const_iterator> places_;
};

}  // namespace

std::optional<std::uint32_t> find_self_intersection(std::span<const Vec2> corners) {
  const auto count = static_cast<std::uint32_t>(corners.size());
  Array<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0U);
  sort_items(order.begin(), order.end(), [corners](std::uint32_t i, std::uint32_t j) {
    return corners[i] == corners[j] ? i < j : comes_before(corners[i], corners[j]);
  });
  for (std::uint32_t i = 1; i < count; ++i) {
    if (corners[order[i]] == corners[order[i - 1]]) return order[i];
  }
  const auto edge_from = [&](std::uint32_t id) {
    const Vec2 a = corners[id];
    const Vec2 b = corners[(id + 1) % count];
    return comes_before(a, b) ? Edge{a, b, id} : Edge{b, a, id};
  };
  SweepLine line(count);
  for (const std::uint32_t id : order) {
    const Edge edges[] = {edge_from((id + count - 1) % count), edge_from(id)};
    for (const Edge& edge : edges) {
      if (edge.last == corners[id] && !line.erase(edge)) return id;
    }
    for (const Edge& edge : edges) {
      if (edge.first == corners[id] && !line.insert(edge)) return id;
    }
  }
  return std::nullopt;
}

}  // namespace surefoot::detail
