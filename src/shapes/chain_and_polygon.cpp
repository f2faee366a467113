// Chains and polygons. A concave polygon is its outline and a test of what is inside: it is never
// cut into parts, so it has no inner edges to snag on.
#include "base/float_env.hpp"
#include "geometry/exact.hpp"
#include "geometry/simple_polygon.hpp"
#include "shapes/best_hit.hpp"
#include "shapes/composite.hpp"
#include "spatial/static_bvh.hpp"

namespace surefoot {
namespace detail {
namespace {

std::size_t edge_count(const ChainDef& def) { return def.points.size() - (def.closed ? 0 : 1); }

class EdgeList : public Composite<2> {
 public:
  explicit EdgeList(const ChainDef& def)
      : points_(def.points.begin(), def.points.end()),
        materials_(def.materials.begin(), def.materials.end()),
        bvh_(static_cast<std::uint32_t>(edge_count(def)),
             [this](std::uint32_t id) {
               return Box2{min(from(id), to(id)), max(from(id), to(id))};
             }),
        closed_(def.closed),
        one_sided_(def.one_sided) {}

  Box2 bounds() const override { return bvh_.bounds(); }
  ChainDef as_chain() const override { return {points_, closed_, one_sided_, materials_}; }

  // A point that is repeated makes no piece.
  bool visit(const Placement<2>& at, const Box2& region, PieceVisitor<2> visit) const override {
    return search().traverse(at.to_local(region), [&](std::uint32_t id) {
      return from(id) == to(id) || visit(piece(at, id));
    });
  }

  void visit_along(const Placement<2>& at, const Box2& box, Vec2 direction, double distance,
                   PathVisitor<2> visit) const override {
    at.traverse(search(), box, direction, distance, [&](std::uint32_t id) {
      if (from(id) != to(id)) distance = visit(piece(at, id));
      return distance;
    });
  }

 protected:
  ~EdgeList() = default;

  BvhView<2> search() const { return bvh_.view(); }
  Vec2 from(std::uint32_t id) const { return points_[id]; }
  Vec2 to(std::uint32_t id) const { return points_[id + 1 == points_.size() ? 0 : id + 1]; }

  Vec2 front(const Placement<2>& at, std::uint32_t id) const {
    return at.normal_to_world(unit_or(perpendicular(to(id) - from(id)), {}));
  }

 private:
  Piece<2> piece(const Placement<2>& at, std::uint32_t id) const {
    return {convex_capsule(at.to_world(from(id)), at.to_world(to(id)), 0),
            {0, id, materials_.empty() ? 0 : materials_[id]},
            one_sided_ ? front(at, id) : Vec2{}};
  }

  Array<Vec2> points_;
  Array<std::uint32_t> materials_;
  StaticBvh<2> bvh_;
  bool closed_, one_sided_;
};

class Chain final : public EdgeList {
 public:
  using EdgeList::EdgeList;
  void dispose() override { destroy(this); }
};

class Polygon final : public EdgeList {
 public:
  Polygon(std::span<const Vec2> corners, bool clockwise)
      : EdgeList({.points = corners, .closed = true}), clockwise_(clockwise) {}

  void dispose() override { destroy(this); }
  bool has_inside() const override { return true; }

  std::optional<Hit2> cast_ray(const Placement<2>& at, const Ray2& ray,
                               Search search) const override {
    if (!contains(at.to_local(ray.origin))) return EdgeList::cast_ray(at, ray, search);
    Hit2 hit = depenetration(at, convex_point(ray.origin));
    start_at(hit, ray.origin);
    return hit;
  }

  std::optional<Hit2> sweep(const Placement<2>& at, const Convex<2>& mover, Vec2 direction,
                            double distance, Search search) const override {
    if (holds_middle(at, mover)) {
      Hit2 hit = depenetration(at, mover);
      const bool overlaps = hit.distance < -tolerance(at, mover);
      start_at(hit, hit.point);
      if (overlaps) return hit;
    }
    return EdgeList::sweep(at, mover, direction, distance, search);
  }

  std::optional<Hit2> nearest(const Placement<2>& at, const Convex<2>& probe, double max_gap,
                              Search search) const override {
    if (!holds_middle(at, probe)) return EdgeList::nearest(at, probe, max_gap, search);
    const Hit2 hit = depenetration(at, probe);
    if (hit.distance > max_gap) return std::nullopt;
    return hit;
  }

 private:
  // The even-odd rule: counts the edges to the right of the point.
  bool contains(Vec2 point) const {
    if (!intersects({point, point}, bounds())) return false;
    bool inside = false;
    search().traverse({point, {bounds().max.x, point.y}}, [&](std::uint32_t id) {
      const bool rises = to(id).y > point.y;
      if (rises == (from(id).y > point.y)) return true;
      const double side = orientation(from(id), to(id), point);
      if (rises ? side > 0 : side < 0) inside = !inside;
      return true;
    });
    return inside;
  }

  double tolerance(const Placement<2>& at, const Convex<2>& probe) const {
    return touching_tolerance(detail::bounds(probe), at.to_world(bounds()));
  }

  // Whether the probe's middle is inside, or on the outline. Otherwise the edges alone give the
  // right normal.
  bool holds_middle(const Placement<2>& at, const Convex<2>& probe) const {
    const Vec2 middle = middle_of(probe);
    return contains(at.to_local(middle)) ||
           EdgeList::nearest(at, convex_point(middle), tolerance(at, probe), Search::any);
  }

  // Moves the probe out through the edge that is nearest to its middle.
  Hit2 depenetration(const Placement<2>& at, const Convex<2>& probe) const {
    Hit2 hit = *EdgeList::nearest(at, convex_point(middle_of(probe)), unlimited, Search::closest);
    hit.surface_normal = clockwise_ ? front(at, hit.primitive) : -front(at, hit.primitive);
    hit.normal = hit.distance > tolerance(at, probe) ? -hit.normal : hit.surface_normal;
    hit.distance = dot(support(probe, -hit.normal) - hit.point, hit.normal);
    return hit;
  }

  bool clockwise_;
};

struct Turns {
  bool left = false, right = false;
  bool clockwise = false;
};

// The outline must be simple. Its winding is that of the turn at its leftmost corner.
Turns turns_of(std::span<const Vec2> corners) {
  Turns turns;
  Vec2 least = splat<2>(infinity);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 corner = corners[(i + 1) % corners.size()];
    const double turn = orientation(corners[i], corner, corners[(i + 2) % corners.size()]);
    turns.left = turns.left || turn > 0;
    turns.right = turns.right || turn < 0;
    if (corner.x < least.x || (corner.x == least.x && corner.y < least.y)) {
      least = corner;
      turns.clockwise = turn < 0;
    }
  }
  return turns;
}

}  // namespace
}  // namespace detail

Result<Shape2> make_chain(const ChainDef& chain) {
  const detail::DefaultFloatEnv float_env;
  if (const Error error = detail::check_element_count(chain.points.size())) return error;
  if (const Error error = detail::check_points(chain.points)) return error;
  bool has_length = false;
  for (const Vec2& point : chain.points) has_length = has_length || point != chain.points[0];
  if (!has_length) return detail::invalid("a chain needs at least two different points");
  if (!chain.materials.empty() && chain.materials.size() != detail::edge_count(chain)) {
    return detail::invalid("a chain needs one material for each edge, or none");
  }
  return detail::composite_shape<2>(detail::create<detail::Chain>(chain),
                                    detail::fingerprint(chain));
}

Result<Shape2> make_polygon(std::span<const Vec2> corners) {
  const detail::DefaultFloatEnv float_env;
  if (const Error error = detail::check_element_count(corners.size())) return error;
  if (const Error error = detail::check_points(corners)) return error;
  detail::Array<Vec2> distinct;
  detail::Array<std::size_t> positions;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (detail::without_tiny(corners[i]) == detail::without_tiny(corners[(i + 1) % corners.size()]))
      continue;
    distinct.push_back(detail::without_tiny(corners[i]));
    positions.push_back(i);
  }
  if (distinct.size() < 3)
    return detail::invalid("a polygon needs at least three different corners");
  if (const auto corner = detail::find_self_intersection(distinct)) {
    return detail::at_index(detail::invalid("a polygon's outline must not cross or touch itself"),
                            positions[*corner]);
  }
  const detail::Turns turns = detail::turns_of(distinct);
  if (!turns.left || !turns.right) return make_hull(corners);
  return detail::composite_shape<2>(detail::create<detail::Polygon>(corners, turns.clockwise),
                                    detail::fingerprint("polygon", corners));
}

}  // namespace surefoot
