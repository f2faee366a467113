// Cuts the game's zones into a graph's polygons.
#include "base/errors.hpp"
#include "math/box.hpp"
#include "navigation/nav_floor.hpp"

namespace surefoot::detail::nav {
namespace {

// One side of a zone.
struct Line {
  Vec2 middle, normal;  // The zone's middle, and the way out.
  double distance;

  double beyond(Vec3 point) const { return dot(flat(point) - middle, normal) - distance; }
};

// The places where a character's feet are in a zone.
struct Prism {
  Prism(const NavZone& zone, const CharacterDef3& def) {
    const bool is_closed = zone.cost == unlimited;
    const Vec2 half = flat(half_size(zone.box)) + splat<2>(is_closed ? def.radius : 0);
    const Vec2 middle = flat(center(zone.box));
    const SineCosine turn = sine_cosine(zone.heading);
    const Vec2 x = {turn.cos, -turn.sin}, z = {turn.sin, turn.cos};
    sides = {
        {{middle, x, half.x}, {middle, -x, half.x}, {middle, z, half.y}, {middle, -z, half.y}}};
    // The floor on top of an obstacle stays open. The mesh's heights are good to about a cell.
    const double slack = def.radius / nav_cells_per_radius;
    const Vec2 reach = abs(x) * half.x + abs(z) * half.y;
    bounds = {at_height(middle - reach, zone.box.min.y - def.height + slack),
              at_height(middle + reach, zone.box.max.y + (is_closed ? -slack : slack))};
  }

  std::array<Line, 4> sides;
  Box3 bounds;
};

Vec3 point_on_line(Vec3 a, Vec3 b, double beyond_a, double beyond_b) {
  return a + (b - a) * (beyond_a / (beyond_a - beyond_b));
}

class Cutter {
 public:
  Cutter(Graph& graph, const NavZone& zone)
      : graph_(graph),
        cost_(zone.cost),
        prism_(zone, graph.settings().character),
        epsilon_(graph.base->epsilon()) {}

  void cut_all() {
    visit_origins(*graph_.base, prism_.bounds, [&](Index origin) {
      for (Index i = origin; i != none;) {
        // New pieces come right after the one that is cut, and are outside the zone.
        const Index next = graph_.polygons[i].next_piece;
        if (graph_.polygons[i].is_open() && reaches_into_zone(i)) cut(i);
        i = next;
      }
      return true;
    });
  }

 private:
  void copy_edges(Index polygon, Array<Edge>& edges) const {
    const std::span<const Edge> own = graph_.floor().edges_of(polygon);
    edges.assign(own.begin(), own.end());
  }

  // The old edges are left unused.
  void set_edges(Index polygon, const Array<Edge>& edges) {
    graph_.polygons[polygon].first_edge = static_cast<Index>(graph_.edges.size());
    graph_.polygons[polygon].edge_count = static_cast<Index>(edges.size());
    graph_.edges.insert(graph_.edges.end(), edges.begin(), edges.end());
  }

  bool reaches_into_zone(Index polygon) {
    copy_edges(polygon, inner_);
    for (const Line& line : prism_.sides) {
      outer_.clear();
      for (std::size_t i = 0; i < inner_.size(); ++i) {
        const Vec3 a = inner_[i].start, b = inner_[(i + 1) % inner_.size()].start;
        const double at_a = line.beyond(a) + 4 * epsilon_, at_b = line.beyond(b) + 4 * epsilon_;
        if (at_a < 0) outer_.push_back({a});
        if ((at_a < 0) != (at_b < 0)) outer_.push_back({point_on_line(a, b, at_a, at_b)});
      }
      inner_.swap(outer_);
    }
    double low = infinity, high = -infinity;
    for (const Edge& edge : inner_) {
      const double y = height_at(*graph_.base, graph_.polygons[polygon].origin, flat(edge.start));
      low = min(low, y);
      high = max(high, y);
    }
    return low < prism_.bounds.max.y && high > prism_.bounds.min.y;
  }

  void cut(Index polygon) {
    for (const Line& line : prism_.sides) split(polygon, line);
    double& cost = graph_.polygons[polygon].cost;
    cost = max(cost, cost_);
  }

  // The position among a polygon's edges of the one from `a` to `b`, or none.
  Index edge_between(Index polygon, Vec3 a, Vec3 b) const {
    if (polygon == none) return none;
    const std::span<const Edge> edges = graph_.floor().edges_of(polygon);
    for (Index i = 0; i < edges.size(); ++i) {
      if (flat(edges[i].start) == flat(a) && flat(edges[(i + 1) % edges.size()].start) == flat(b)) {
        return i;
      }
    }
    return none;
  }

  void add_corner(Index polygon, Vec3 a, Vec3 b, Vec3 corner) {
    const Index edge = edge_between(polygon, a, b);
    if (edge == none) return;
    copy_edges(polygon, changed_);
    changed_.insert(changed_.begin() + edge + 1, {corner, changed_[edge].neighbour});
    set_edges(polygon, changed_);
  }

  int sign_at(const Line& line, Vec3 point) const {
    const double beyond = line.beyond(point);
    return beyond > epsilon_ ? 1 : beyond < -epsilon_ ? -1 : 0;
  }

  // Adds a corner wherever an edge crosses the line, to the neighbour too.
  void add_corners(Index polygon, const Line& line) {
    copy_edges(polygon, inner_);
    for (std::size_t i = 0; i < inner_.size(); ++i) {
      const Vec3 a = inner_[i].start, b = inner_[(i + 1) % inner_.size()].start;
      if (sign_at(line, a) * sign_at(line, b) >= 0) continue;
      Vec3 corner = point_on_line(a, b, line.beyond(a), line.beyond(b));
      corner.y = height_at(*graph_.base, graph_.polygons[polygon].origin, flat(corner));
      add_corner(polygon, a, b, corner);
      add_corner(inner_[i].neighbour, b, a, corner);
    }
  }

  // The polygon keeps what is inside the line, and a new piece gets the rest.
  void split(Index polygon, const Line& line) {
    add_corners(polygon, line);
    copy_edges(polygon, changed_);
    const std::size_t count = changed_.size();
    const auto sign = [&](std::size_t i) { return sign_at(line, changed_[i % count].start); };
    // The corners after `first` and before `last` are beyond the line.
    std::size_t first = 0;
    while (first < count && !(sign(first) <= 0 && sign(first + 1) > 0)) ++first;
    if (first == count) return;
    std::size_t last = first + 1;
    while (sign(last) > 0) ++last;
    if (last - first + 2 > count) return;

    const auto piece = static_cast<Index>(graph_.polygons.size());
    graph_.polygons.push_back(graph_.polygons[polygon]);
    graph_.polygons[polygon].next_piece = piece;
    outer_.clear();
    inner_.clear();
    for (std::size_t i = first; i < first + count; ++i) {
      const Edge& edge = changed_[i % count];
      (i < last ? outer_ : inner_).push_back(edge);
      const Index twin = edge_between(edge.neighbour, changed_[(i + 1) % count].start, edge.start);
      if (i < last && twin != none) {
        graph_.edges[graph_.polygons[edge.neighbour].first_edge + twin].neighbour = piece;
      }
    }
    outer_.push_back({changed_[last % count].start, polygon});
    inner_.push_back({changed_[first].start, piece});
    set_edges(polygon, inner_);
    set_edges(piece, outer_);
  }

  Graph& graph_;
  double cost_;
  Prism prism_;
  double epsilon_;
  Array<Edge> inner_, outer_, changed_;
};

// Whether the segment from `a` to `b` passes through the prism.
bool passes_through(const Prism& prism, Vec3 a, Vec3 b) {
  double enter = 0, leave = 1;
  const auto clip = [&](double at_a, double at_b) {
    if (at_a >= 0 && at_b >= 0) leave = -1;
    if (at_a >= 0 && at_b < 0) enter = max(enter, at_a / (at_a - at_b));
    if (at_a < 0 && at_b >= 0) leave = min(leave, at_a / (at_a - at_b));
  };
  for (const Line& line : prism.sides) clip(line.beyond(a), line.beyond(b));
  clip(a.y - prism.bounds.max.y, b.y - prism.bounds.max.y);
  clip(prism.bounds.min.y - a.y, prism.bounds.min.y - b.y);
  return enter < leave;
}

}  // namespace

Error check_cost(double cost) {
  const bool is_valid = (cost >= 1 && cost <= max_nav_cost) || cost == unlimited;
  return is_valid ? Error{} : invalid("a cost must be from 1 to 1,000,000, or unlimited");
}

Error check_zone(const NavZone& zone) {
  if (!in_range(zone.box.min) || !in_range(zone.box.max) || !in_range(zone.heading) ||
      smallest(zone.box.max - zone.box.min) < 0) {
    return invalid("a zone must be finite and within 1e12, with its min at most its max");
  }
  return check_cost(zone.cost);
}

void cut_zone(Graph& graph, const NavZone& zone) { Cutter(graph, zone).cut_all(); }

void close_links(const NavZone& zone, const NavSettings& settings, Array<Base::Link>& links) {
  if (zone.cost != unlimited) return;
  const Prism prism(zone, settings.character);
  erase_if(links, [&](const Base::Link& placed) {
    const NavLink& link = placed.link;
    if (link.kind == NavLinkKind::teleport || link.kind == NavLinkKind::custom) return false;
    // The character stays between the straight line and the top of its flight.
    const double jump = link.jumps() ? settings.jump : 0;
    const double top = max(link.from.y + jump, link.to.y);
    const Box3 flight = {min(link.from, link.to), max(link.from, at_height(flat(link.to), top))};
    if (!intersects(flight, prism.bounds)) return false;
    return passes_through(prism, link.from, link.to) ||
           passes_through(prism, at_height(flat(link.from), top), at_height(flat(link.to), top));
  });
}

}  // namespace surefoot::detail::nav
