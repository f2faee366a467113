// The outline of all of a grid's tiles, taken as one solid: the edges that no other tile covers. It
// is computed on demand, so editing a tile has nothing to update. Arguments and results are in
// world space.
#pragma once

#include "base/bounded_list.hpp"
#include "shapes/tile_grid.hpp"

namespace surefoot::detail {

// A stretch of a tile's edge that no tile covers.
struct OutlineFace {
  Vec2 a, b;
  Vec2 normal;  // Unit, outward.
  PieceLabel label;
  bool chord = false;  // The face only approximates part of a round piece.

  Vec2 closest_to(Vec2 point) const;
};

// Two directions that differ by less than this, in radians, are the same but for rounding.
inline constexpr double same_direction_sine = 1e-12;

// Whether a move in this direction closes in on a face.
inline bool opposes(Vec2 normal, Vec2 direction) {
  return dot(normal, direction) < -same_direction_sine;
}

class TileOutline {
 public:
  TileOutline(const TileGrid& grid, const Placement<2>& at);

  // Tiles that are closer than this have no gap between them.
  double seam() const { return seam_; }

  // Whether the point is in a tile. Within `seam()` of the outline it may say either.
  bool holds(Vec2 point) const;

  // Visits at least the faces that reach into `region`.
  void visit(const Box2& region, FunctionRef<void(const OutlineFace&)> visit) const;

 private:
  // What lies on a line at some distance along it, and the distance at which that may next change.
  struct Cover {
    bool covered = false;
    double until = infinity;
    Vec2 normal;  // Of the edge that it crosses there.
  };

  // These work in the grid's space after its scale and before its pose.
  template <class Visit>
  void each_area(const Box2& region, const Visit& visit) const;
  Cover cover_at(Vec2 start, Vec2 direction, double from, double to) const;
  Tile tile_across(Cell cell, Vec2 normal) const;
  void visit_uncovered(Cell cell, const TileEdge& edge, bool chord,
                       FunctionRef<void(const OutlineFace&)> visit) const;

  const TileGrid& grid_;
  const Placement<2>& at_;
  double seam_;
};

// The straight faces that meet at a point of the outline.
class Junction {
 public:
  // `tolerance` is that of the query which found the point.
  Junction(const TileOutline& outline, Vec2 point, double tolerance);

  // How far from the point they may be.
  double reach() const { return reach_; }
  std::span<const OutlineFace> faces() const { return faces_.span(); }

  // Whether all that is solid there is behind the line through the point with this normal.
  bool lies_behind(Vec2 normal) const;

  // Gives a hit at the point a true normal and face, of those that oppose the unit or zero
  // `motion`.
  void correct(Hit2& hit, Vec2 motion) const;

 private:
  // Where more meet than this, it has none, and hits stay as their pieces give them.
  static constexpr std::size_t max_faces = 32;

  const OutlineFace* best_face(Vec2 normal, Vec2 motion) const;

  Vec2 point_;
  double reach_;
  BoundedList<OutlineFace, max_faces> faces_;
};

// Whether a point is inside an area. Within rounding of its edges it may say either.
bool is_inside(const TileArea& area, Vec2 point);

inline void set_label(Hit2& hit, const PieceLabel& label) {
  hit.part = label.part;
  hit.primitive = label.primitive;
  hit.material = label.material;
}

}  // namespace surefoot::detail
