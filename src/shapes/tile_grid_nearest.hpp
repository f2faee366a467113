// Distance and penetration between a convex shape and a tile grid, whose tiles count as one solid.
#pragma once

#include "shapes/best_hit.hpp"
#include "shapes/tile_grid_outline.hpp"

namespace surefoot::detail {

// Whether one-way edges count. A ray or a sweep that starts in such an edge ignores it.
enum class OneWay : std::uint8_t { counted, ignored };

class TileProbe {
 public:
  TileProbe(const TileGrid& grid, const Placement<2>& at, const Convex<2>& probe, OneWay one_way);

  const TileOutline& outline() const { return outline_; }
  double tolerance() const { return tolerance_; }
  // Whether it may be inside the solid without being sunk into any piece: in a seam, or far from
  // the edges of a concave tile.
  bool may_be_hidden() const;

  // As `detail::nearest`.
  std::optional<Hit2> nearest(double max_gap, Search search) const;

 private:
  template <class SearchRegion>
  void search_from(const Box2& box, const Best<Hit2>& best, const SearchRegion& search) const;
  bool counts(const Piece<2>& piece) const;
  std::optional<Hit2> nearest_piece(const Convex<2>& probe, double max_gap, Search search) const;
  bool is_uncovered(const Hit2& hit) const;
  bool sets_free(const Hit2& hit) const;
  Hit2 corrected(Hit2 hit) const;
  Hit2 past(const OutlineFace& face, Vec2 normal, Vec2 point) const;
  std::optional<Hit2> past_nearest_face() const;
  std::optional<Hit2> contact_with(const OutlineFace& face) const;
  std::optional<Hit2> deepest_contact() const;

  const TileGrid& grid_;
  const Placement<2>& at_;
  const Convex<2>& probe_;
  OneWay one_way_;
  TileOutline outline_;
  Box2 whole_;
  double tolerance_;
};

}  // namespace surefoot::detail
