// An edge is uncovered where a line just outside it runs through no tile.
#include "shapes/tile_grid_outline.hpp"

namespace surefoot::detail {
namespace {

// What is left of a covered edge is no face unless it is this many seams long. The line outside the
// edge leaves such slivers where it meets a steep neighbour.
constexpr double min_face_seams = 256;

// Faces meet at a point if they come within this many tolerances of it.
constexpr double junction_tolerances = 4;

// Calls `visit(distance, edge)` where the whole line through `start` crosses the area's edges.
template <class Visit>
void each_intersection(const TileArea& area, Vec2 start, Vec2 direction, const Visit& visit) {
  const Vec2 aside = perpendicular(direction);
  for (const TileEdge& edge : area.edges) {
    const double side_a = dot(edge.a - start, aside);
    const double side_b = dot(edge.b - start, aside);
    if ((side_a > 0) == (side_b > 0)) continue;
    visit(dot(edge.a - start + (edge.b - edge.a) * (side_a / (side_a - side_b)), direction), edge);
  }
}

}  // namespace

bool is_inside(const TileArea& area, Vec2 point) {
  bool inside = false;
  each_intersection(area, point, {1, 0}, [&](double distance, const TileEdge& /*edge*/) {
    inside = inside != (distance > 0);
  });
  return inside;
}

Vec2 OutlineFace::closest_to(Vec2 point) const {
  const Vec2 along = perpendicular(normal);
  const double end = dot(b - a, along);
  return a + along * clamp(dot(point - a, along), min(end, 0), max(end, 0));
}

TileOutline::TileOutline(const TileGrid& grid, const Placement<2>& at)
    : grid_(grid),
      at_(at),
      seam_(touching_tolerance(
          smallest(abs(multiply(grid.cell_size(), at.scale))),
          magnitude(grid.bounds()) * largest(abs(at.scale)) + largest(abs(at.frame.origin)))) {}

// Calls `visit(cell, corner, area)` for the areas whose bounds reach into `region`.
template <class Visit>
void TileOutline::each_area(const Box2& region, const Visit& visit) const {
  const Vec2 a = at_.scaled ? divide(region.min, at_.scale) : region.min;
  const Vec2 b = at_.scaled ? divide(region.max, at_.scale) : region.max;
  grid_.each_cell({min(a, b), max(a, b)}, [&](Cell cell, Tile tile) {
    const Vec2 corner = multiply(grid_.corner(cell), at_.scale);
    for (const TileArea& area : grid_.tile_set().by_tile[tile].areas) {
      if (intersects(translated(area.bounds, corner), region)) visit(cell, corner, area);
    }
    return true;
  });
}

bool TileOutline::holds(Vec2 point) const {
  // Shifts the point slightly, because games often put things exactly on seams, where rounding may
  // leave a gap.
  const Vec2 local = at_.frame.to_local(point) + Vec2{0.23, 0.14} * seam_;
  bool inside = false;
  each_area({local, local}, [&](Cell /*cell*/, Vec2 corner, const TileArea& area) {
    inside = inside || is_inside(area, local - corner);
  });
  return inside;
}

TileOutline::Cover TileOutline::cover_at(Vec2 start, Vec2 direction, double from, double to) const {
  const Vec2 a = start + direction * from;
  const Vec2 b = start + direction * to;
  Cover cover;
  each_area({min(a, b), max(a, b)}, [&](Cell /*cell*/, Vec2 corner, const TileArea& area) {
    bool inside = false;
    each_intersection(area, start - corner, direction, [&](double distance, const TileEdge& edge) {
      if (distance <= from) return;
      inside = !inside;
      if (distance < cover.until) cover.normal = edge.normal;
      cover.until = min(cover.until, distance);
    });
    cover.covered = cover.covered || inside;
  });
  return cover;
}

// What is beyond the side of a cell that has this normal.
Tile TileOutline::tile_across(Cell cell, Vec2 normal) const {
  const Vec2 way = multiply(normal, at_.scale);
  const bool sideways = abs(normal.x) > abs(normal.y);
  (sideways ? cell.column : cell.row) += (sideways ? way.x : way.y) > 0 ? 1 : -1;
  return grid_.contains(cell) ? grid_.tile(cell) : tile::empty;
}

void TileOutline::visit_uncovered(Cell cell, const TileEdge& edge, bool chord,
                                  FunctionRef<void(const OutlineFace&)> visit) const {
  const Vec2 corner = multiply(grid_.corner(cell), at_.scale);
  const auto give = [&](Vec2 a, Vec2 b) {
    visit({at_.frame.to_world(corner + a),
           at_.frame.to_world(corner + b),
           at_.frame.direction_to_world(edge.normal),
           {edge.part, grid_.index_of(cell), grid_.tile(cell)},
           chord});
  };
  if (grid_.is_full(grid_.tile(cell))) {
    const Tile across = tile_across(cell, edge.normal);
    if (grid_.is_full(across)) return;
    if (across == tile::empty && longest_side(grid_.tile_set().overhang) == 0) {
      give(edge.a, edge.b);
      return;
    }
  }
  const double length = norm(edge.b - edge.a);
  const Vec2 direction = (edge.b - edge.a) / length;
  const Vec2 outside = corner + edge.a + edge.normal * seam_;
  const double least = min_face_seams * seam_;
  Vec2 start = edge.a;
  for (double from = 0; from < length;) {
    const Cover cover = cover_at(outside, direction, from, length);
    const double to = min(cover.until, length);
    Vec2 end = edge.b;
    if (to < length) {
      // A slanted neighbour meets the edge itself a little before or after the line outside it.
      const double shift = seam_ * dot(cover.normal, edge.normal) / dot(cover.normal, direction);
      end = edge.a + direction * clamp(abs(shift) <= least ? to + shift : to, 0, length);
    }
    if (!cover.covered && to - from >= min(least, length / 2)) give(start, end);
    from = to;
    start = end;
  }
}

void TileOutline::visit(const Box2& region, FunctionRef<void(const OutlineFace&)> visit) const {
  const Box2 local = at_.frame.to_local(inflated(region, seam_));
  each_area(local, [&](Cell cell, Vec2 corner, const TileArea& area) {
    for (const TileEdge& edge : area.edges) {
      if (intersects({corner + min(edge.a, edge.b), corner + max(edge.a, edge.b)}, local)) {
        visit_uncovered(cell, edge, area.round, visit);
      }
    }
  });
}

Junction::Junction(const TileOutline& outline, Vec2 point, double tolerance)
    : point_(point), reach_(junction_tolerances * max(tolerance, outline.seam())) {
  bool fits = true;
  outline.visit(inflated(Box2{point, point}, reach_), [&](const OutlineFace& face) {
    if (face.chord || norm_squared(face.closest_to(point) - point) > square(reach_)) return;
    fits = fits && faces_.add(face);
  });
  if (!fits) faces_.clear();
}

bool Junction::lies_behind(Vec2 normal) const {
  // The face that leaves the point most nearly along `normal` tells whether that way is open.
  double highest = -infinity;
  bool open = true;
  for (const OutlineFace& face : faces_) {
    // Its direction comes from its normal, which stays precise far from the origin.
    for (const Vec2 way : {perpendicular(face.normal), -perpendicular(face.normal)}) {
      const bool leaves = max(dot(face.a - point_, way), dot(face.b - point_, way)) > reach_;
      if (!leaves || dot(way, normal) <= highest) continue;
      highest = dot(way, normal);
      open = dot(face.normal, normal) > 0;
    }
  }
  return open && highest <= same_direction_sine;
}

const OutlineFace* Junction::best_face(Vec2 normal, Vec2 motion) const {
  // Where tiles touch only at the point, some faces are on the far side of the others.
  constexpr double outermost_bonus = 4;  // More than any two cosines differ by.
  const OutlineFace* best = nullptr;
  double best_score = -infinity;
  for (const OutlineFace& face : faces_) {
    if (motion != Vec2{} && !opposes(face.normal, motion)) continue;
    const double score =
        dot(face.normal, normal) + (lies_behind(face.normal) ? outermost_bonus : 0);
    if (score > best_score) best = &face;
    best_score = max(best_score, score);
  }
  return best;
}

void Junction::correct(Hit2& hit, Vec2 motion) const {
  const OutlineFace* best = best_face(hit.normal, motion);
  if (best == nullptr) return;
  hit.surface_normal = best->normal;
  if (lies_behind(hit.normal)) return;
  hit.normal = best->normal;
  set_label(hit, best->label);
}

}  // namespace surefoot::detail
