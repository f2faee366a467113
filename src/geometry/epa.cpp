// EPA (the expanding polytope algorithm): the penetration depth of two convex shapes that overlap.
//
// It starts from GJK's simplex, which holds the origin. Each iteration takes the polytope's facet
// nearest to the origin, finds the support point beyond it, and replaces the facets that this point
// can see. When no point lies beyond the nearest facet, that facet is on the surface of the
// Minkowski difference, and gives the depth and the normal.
#include <cstdint>
#include <utility>

#include "base/bounded_list.hpp"
#include "base/scratch.hpp"
#include "geometry/minkowski.hpp"

namespace surefoot::detail {
namespace {

// If these run out, the best normal so far is used. It may not be the shortest way apart, but it
// always separates the shapes.
constexpr std::size_t max_corners = 160;
constexpr std::size_t max_facets = 2 * max_corners;

// A point is beyond a facet if it is this many roundings above it.
constexpr double beyond_roundings = 2;

// Adds corners until there are D + 1. False if the difference is too flat to have them.
template <int D>
bool fill(MinkowskiDifference<D>& difference, Simplex<D>& simplex) {
  while (simplex.count <= D) {
    const auto at = [&](int i) { return simplex.corners[i].at; };
    Vec<D> across = default_normal<D>;
    if (simplex.count > 1) across = perpendicular(unit_or(at(1) - at(0), across));
    if constexpr (D == 3) {
      if (simplex.count == 3) across = unit_or(area_vector(at(0), at(1), at(2)), across);
    }
    const SupportPoint<D> below = difference.probe(across);
    const SupportPoint<D> above = difference.probe(-across);
    const double down = dot(at(0) - below.at, across);
    const double up = dot(above.at - at(0), across);
    if (max(down, up) <= beyond_roundings * difference.rounding) return false;
    simplex.corners[simplex.count++] = down > up ? below : above;
  }
  return true;
}

template <int D>
class Polytope {
 public:
  using Ids = std::array<std::uint8_t, D>;

  struct Facet {
    Vec<D> normal;  // Outward.
    double offset;  // Infinite if it is too thin to have a normal.
    Ids ids;
  };

  explicit Polytope(const Simplex<D>& simplex) {
    for (const SupportPoint<D>& corner : simplex.corners) corners_.add(corner);
    Ids base = {};
    for (int i = 0; i < D; ++i) base[i] = static_cast<std::uint8_t>(i);
    const Facet first = facet(base);
    if (dot(first.normal, corners_[D].at) > first.offset) std::swap(base[0], base[1]);
    facets_.add(facet(base));
    std::swap(base[0], base[1]);
    for (int i = 0; i < D; ++i) {
      Ids side = base;
      side[i] = D;
      facets_.add(facet(side));
    }
  }

  // Null if none has a normal.
  const Facet* nearest() const {
    const Facet* best = nullptr;
    double least = infinity;
    for (const Facet& facet : facets_) {
      best = facet.offset < least ? &facet : best;
      least = min(least, facet.offset);
    }
    return best;
  }

  // Replaces the facets that `corner` is beyond. False if there is no room for it.
  bool grow(const SupportPoint<D>& corner, double margin) {
    const auto id = static_cast<std::uint8_t>(corners_.size());
    if (!corners_.add(corner)) return false;
    cone_.clear();
    for (std::size_t i = facets_.size(); i-- > 0;) {
      if (dot(facets_[i].normal, corner.at) - facets_[i].offset <= margin) continue;
      for (int k = 0; k < D; ++k) {
        Ids side = facets_[i].ids;
        side[k] = id;
        if (!add_or_cancel(cone_, side)) return false;
      }
      facets_.remove(i);
    }
    for (const Ids& side : cone_) {
      if (!facets_.add(facet(side))) return false;
    }
    return true;
  }

  // The facet's part that is closest to `point`, with its corners seen from there.
  Simplex<D> part_near(const Facet& facet, Vec<D> point) const {
    Simplex<D> part;
    for (const std::uint8_t id : facet.ids) {
      part.corners[part.count] = corners_[id];
      part.corners[part.count++].at -= point;
    }
    reduce(part);
    return part;
  }

  // Of the facets in the plane of `first`, finds the one that holds the origin's projection.
  Simplex<D> foot(const Facet& first, double margin) const {
    const Vec<D> point = first.normal * first.offset;
    Simplex<D> best = part_near(first, point);
    for (const Facet& facet : facets_) {
      if (norm(best.closest) <= margin) break;
      if (facet.offset == infinity || dot(facet.normal, first.normal) < 0.99) continue;
      const Simplex<D> part = part_near(facet, point);
      if (norm_squared(part.closest) < norm_squared(best.closest)) best = part;
    }
    return best;
  }

 private:
  Facet facet(Ids ids) const {
    const auto at = [&](int i) { return corners_[ids[i]].at; };
    Vec<D> normal;
    if constexpr (D == 2) {
      normal = unit_or(perpendicular(at(0) - at(1)), {});
    } else {
      normal = unit_or(area_vector(at(0), at(1), at(2)), {});
    }
    return {normal, normal == Vec<D>{} ? infinity : dot(normal, at(0)), ids};
  }

  // A side that two removed facets share is inside the new polytope.
  static bool add_or_cancel(BoundedList<Ids, max_facets>& cone, const Ids& side) {
    const auto same = [&side](const Ids& other) {
      int shared = 0;
      for (const std::uint8_t a : side) {
        for (const std::uint8_t b : other) shared += static_cast<int>(a == b);
      }
      return shared == D;
    };
    for (std::size_t i = 0; i < cone.size(); ++i) {
      if (!same(cone[i])) continue;
      cone.remove(i);
      return true;
    }
    return cone.add(side);
  }

  BoundedList<SupportPoint<D>, max_corners> corners_;
  BoundedList<Facet, max_facets> facets_;
  BoundedList<Ids, max_facets> cone_;  // The new facets of one `grow`.
};

}  // namespace

template <int D>
Simplex<D> epa(MinkowskiDifference<D>& difference, Simplex<D> simplex) {
  const Simplex<D> start = simplex;
  if (!fill(difference, simplex)) return start;
  Scratch<Polytope<D>> scratch;
  Polytope<D>& polytope = scratch.emplace(simplex);
  const double margin = beyond_roundings * difference.rounding;
  // The nearest facet only moves outward, unless rounding flips a sliver and corrupts the polytope.
  // So if the storage runs out, trust the furthest that it has been.
  typename Polytope<D>::Facet furthest = {{}, -infinity, {}};
  for (bool growing = true; polytope.nearest() != nullptr;) {
    const auto facet = *polytope.nearest();
    const SupportPoint<D> corner = difference.probe(-facet.normal);
    if (dot(corner.at, facet.normal) - facet.offset <= margin + difference.slack) {
      return polytope.foot(facet, margin);
    }
    if (!growing) return polytope.foot(furthest, margin);
    if (facet.offset >= furthest.offset) furthest = facet;
    growing = polytope.grow(corner, margin);
  }
  return start;
}

template Simplex<2> epa(MinkowskiDifference<2>&, Simplex<2>);
template Simplex<3> epa(MinkowskiDifference<3>&, Simplex<3>);

}  // namespace surefoot::detail
