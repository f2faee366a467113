// Raycasts and sweeps against a tile grid, with no ghost collisions at the seams between tiles. The
// tiles' pieces give the distance, and the grid's outline gives the face and the normal.
#include "shapes/tile_grid_nearest.hpp"

namespace surefoot::detail {
namespace {

// A ray has a width of this many roundings, so that rounding cannot let it through a seam.
constexpr double ray_width_roundings = 4;

// How far a sweep is tried out to see whether it enters a seam, in tolerances.
constexpr double seam_test_tolerances = 1024;

// A ray in the grid's space after its scale and before its pose, and the first thing that it met.
class TileRay {
 public:
  TileRay(const TileGrid& grid, const Placement<2>& at, const Ray2& ray, Search search)
      : grid_(grid),
        scale_(at.scale),
        origin_(at.frame.to_local(ray.origin)),
        direction_(at.frame.direction_to_local(ray.direction)),
        width_(ray_width_roundings * rounding_share *
               (largest(abs(origin_)) + magnitude(grid.bounds()) * largest(abs(at.scale)))),
        best_(ray.max_distance, search) {}

  struct RayHit {
    double distance = 0;
    Vec2 normal;
    PieceLabel label;
    // How far beside the ray the nearer end of an area's edge is.
    double clearance = infinity;
  };

  double width() const { return width_; }
  // Its origin is in a tile, or on one.
  bool starts_at_solid() const { return starts_at_solid_; }
  const std::optional<RayHit>& first() const { return best_.winner(); }

  // Returns the distance that is still worth searching.
  double intersect(Cell cell, Tile tile) {
    const TileShape& tile_shape = grid_.tile_set().by_tile[tile];
    const Vec2 start = origin_ - multiply(grid_.corner(cell), scale_);
    const PieceLabel label = {0, grid_.index_of(cell), tile};
    for (const TileArea& area : tile_shape.areas) {
      if (area.round) {
        intersect_round(tile_shape.pieces[area.edges[0].part], start, label);
        continue;
      }
      starts_at_solid_ = starts_at_solid_ || is_at(area, start);
      for (const TileEdge& edge : area.edges) intersect_edge(edge, start, label, true);
    }
    for (const TileEdge& edge : tile_shape.lone_edges) intersect_edge(edge, start, label, false);
    return starts_at_solid_ ? -1 : best_.worth_searching();
  }

 private:
  bool is_at(const TileArea& area, Vec2 point) const {
    if (!intersects(inflated(area.bounds, width_), {point, point})) return false;
    for (const TileEdge& edge : area.edges) {
      const OutlineFace face = {edge.a, edge.b, edge.normal, {}};
      if (norm_squared(face.closest_to(point) - point) <= square(width_)) return true;
    }
    return is_inside(area, point);
  }

  void intersect_round(const Piece<2>& piece, Vec2 start, PieceLabel label) {
    const auto impact = cast_ray<2>({start, direction_, best_.limit()}, piece.convex);
    if (!impact) return;
    starts_at_solid_ = starts_at_solid_ || impact->depth > 0;
    label.part = piece.label.part;
    offer({impact->distance, impact->normal, label});
  }

  void intersect_edge(const TileEdge& edge, Vec2 start, PieceLabel label, bool of_area) {
    const double closing = -dot(edge.normal, direction_);
    if (closing <= 0) return;
    const Vec2 a = edge.a - start;
    const Vec2 b = edge.b - start;
    const double side_a = dot(a, perpendicular(direction_));
    const double side_b = dot(b, perpendicular(direction_));
    if (min(side_a, side_b) > width_ || max(side_a, side_b) < -width_) return;
    const double to_a = dot(a, direction_);
    const double to_b = dot(b, direction_);
    const double distance = clamp(-dot(a, edge.normal) / closing, min(to_a, to_b), max(to_a, to_b));
    if (distance < -width_) return;
    label.part = edge.part;
    const double clearance = of_area ? min(abs(side_a), abs(side_b)) : infinity;
    offer({max(0, distance), edge.normal, label, clearance});
  }

  void offer(const RayHit& hit) {
    best_.offer({hit.distance, 0, hit.label.part, hit.label.primitive}, hit);
  }

  const TileGrid& grid_;
  Vec2 scale_, origin_, direction_;
  double width_;
  Best<RayHit> best_;
  bool starts_at_solid_ = false;
};

// Whether a hit is only a ghost collision at a seam. It is if some line separates the mover from
// the piece, and the mover does not approach that line. The lines tried are the piece's own, if it
// is an edge, and those of the faces there.
bool slides_past(const Junction& junction, const Convex<2>& mover, Vec2 direction,
                 const Convex<2>& piece, const Impact<2>& impact) {
  const auto parts_them = [&](Vec2 normal) {
    const Vec2 lowest = support(mover, -normal) + direction * impact.distance;
    return !opposes(normal, direction) && dot(lowest - impact.point, normal) >= -junction.reach() &&
           dot(support(piece, normal) - impact.point, normal) <= junction.reach();
  };
  if (piece.core == Core::segment && piece.radius == 0) {
    const Vec2 side = unit_or(perpendicular(piece.points[1] - piece.points[0]), {});
    const bool along = abs(dot(side, direction)) <= same_direction_sine;
    if (along && (parts_them(side) || parts_them(-side))) return true;
  }
  bool opposed = false;
  for (const OutlineFace& face : junction.faces()) {
    opposed = opposed || opposes(face.normal, direction);
  }
  for (const OutlineFace& face : junction.faces()) {
    // Where two cells meet at a corner, one face leads on but another bars the way.
    if (parts_them(face.normal) && (!opposed || junction.lies_behind(face.normal))) return true;
  }
  return false;
}

// Whether the motion is along or away from a one-way edge, allowing for rounding.
bool is_not_approached(Vec2 front, Vec2 direction) {
  return front != Vec2{} && direction != Vec2{} && !opposes(front, direction);
}

}  // namespace

std::optional<Hit2> TileGrid::cast_ray(const Placement<2>& at, const Ray2& ray,
                                       Search search) const {
  TileRay cast(*this, at, ray, search);
  traverse(at, inflated(Box2{ray.origin, ray.origin}, cast.width()), ray.direction,
           ray.max_distance, [&](Cell cell, Tile tile) { return cast.intersect(cell, tile); });
  if (cast.starts_at_solid()) {
    const Convex<2> origin = convex_point(ray.origin);
    std::optional<Hit2> hit =
        TileProbe(*this, at, origin, OneWay::ignored).nearest(unlimited, search);
    if (hit) start_at(*hit, ray.origin);
    return hit;
  }
  if (!cast.first()) return std::nullopt;
  const TileRay::RayHit& met = *cast.first();
  const Vec2 normal = at.frame.direction_to_world(met.normal);
  Hit2 hit = {.distance = met.distance,
              .point = ray.origin + ray.direction * met.distance,
              .normal = normal,
              .surface_normal = normal};
  set_label(hit, met.label);
  if (search == Search::any) return hit;
  const TileOutline outline(*this, at);
  if (met.clearance <= outline.seam() + cast.width()) {
    Junction(outline, hit.point, cast.width()).correct(hit, ray.direction);
    hit.normal = hit.surface_normal;
  }
  return hit;
}

std::optional<Hit2> TileGrid::sweep(const Placement<2>& at, const Convex<2>& mover, Vec2 direction,
                                    double distance, Search search) const {
  const TileProbe probe(*this, at, mover, OneWay::ignored);
  const Sweep<2> path(mover, direction, at.to_world(bounds()));
  Best<Hit2> best(distance, search);
  visit_along(at, path.start(), direction, distance, [&](const Piece<2>& piece) {
    if (is_not_approached(piece.front, direction)) return best.worth_searching();
    const std::optional<Impact<2>> impact = path.against(piece.convex, best.limit());
    if (!impact || !is_stopped_by(piece.front, direction, *impact)) return best.worth_searching();
    Hit2 hit = hit_on(piece.convex, piece.label, *impact);
    if (!hit.started_inside) {
      const Junction junction(probe.outline(), hit.point, probe.tolerance());
      if (slides_past(junction, mover, direction, piece.convex, *impact))
        return best.worth_searching();
      junction.correct(hit, direction);
    }
    best.offer({hit.distance, impact->depth, hit.part, hit.primitive}, hit);
    return best.worth_searching();
  });
  const bool sunk = best.winner() && best.winner()->started_inside;
  if (best.done() || !(sunk || probe.may_be_hidden())) return best.winner();
  std::optional<Hit2> start = probe.nearest(probe.tolerance(), Search::closest);
  if (!start) return best.winner();
  if (start->distance < -probe.tolerance()) {
    start_at(*start, start->point);
    return start;
  }
  // A thin mover that starts at the mouth of a seam would slide in between the tiles without a hit.
  // So test a point a little ahead.
  const double tolerance = max(probe.tolerance(), probe.outline().seam());
  const double step = seam_test_tolerances * tolerance;
  if (best.limit() < step) return best.winner();
  const Convex<2> ahead = translated(mover, direction * step);
  std::optional<Hit2> entry =
      TileProbe(*this, at, ahead, OneWay::ignored).nearest(-2 * tolerance, Search::closest);
  if (!entry) return best.winner();
  entry->distance = 0;
  Junction(probe.outline(), entry->point, tolerance).correct(*entry, direction);
  return entry;
}

}  // namespace surefoot::detail
