// Outside the tiles, the nearest piece is the answer. Inside them the deepest piece is, provided
// that leaving that piece leaves all tiles. Otherwise its normal points into a neighbouring tile,
// and the depenetration is found on the grid's outline instead.
#include "shapes/tile_grid_nearest.hpp"

#include "geometry/faces.hpp"

namespace surefoot::detail {
namespace {

// A shape thinner than this many tolerances can lie in a seam and only touch the tiles beside it.
constexpr double min_thickness = 4;

void offer(Best<Hit2>& best, const Hit2& hit) {
  best.offer({hit.distance, 0, hit.part, hit.primitive}, hit);
}

Hit2 hit_at(const PieceLabel& label, const Separation<2>& found, Vec2 surface_normal) {
  Hit2 hit = {.distance = found.gap,
              .point = found.point_b,
              .normal = found.normal,
              .surface_normal = surface_normal};
  set_label(hit, label);
  return hit;
}

void offer(Best<Hit2>& best, const Piece<2>& piece, const Separation<2>& found) {
  if (found.gap > best.limit()) return;
  offer(best, hit_on(piece.convex, piece.label, {found.gap, 0, found.normal, found.point_b}));
}

}  // namespace

TileProbe::TileProbe(const TileGrid& grid, const Placement<2>& at, const Convex<2>& probe,
                     OneWay one_way)
    : grid_(grid),
      at_(at),
      probe_(probe),
      one_way_(one_way),
      outline_(grid, at),
      whole_(at.to_world(grid.bounds())),
      tolerance_(touching_tolerance(bounds(probe), whole_)) {}

bool TileProbe::may_be_hidden() const {
  return thickness(probe_) < min_thickness * tolerance_ ||
         (grid_.tile_set().has_concave && outline_.holds(middle_of(probe_)));
}

// Like `search_outward`, but it starts with one cell, however many there are.
template <class SearchRegion>
void TileProbe::search_from(const Box2& box, const Best<Hit2>& best,
                            const SearchRegion& search) const {
  const double least = gap_between(box, whole_);
  if (least > best.limit() + tolerance_) return;
  for (double step = largest(abs(multiply(grid_.cell_size(), at_.scale))) / 2;; step *= 2) {
    const double margin = min(least + step, max(best.limit(), 0));
    const Box2 region = inflated(box, margin + tolerance_);
    search(region);
    if (best.done() || best.limit() <= margin || encloses(region, whole_)) return;
  }
}

bool TileProbe::counts(const Piece<2>& piece) const {
  return one_way_ == OneWay::counted || piece.front == Vec2{};
}

std::optional<Hit2> TileProbe::nearest_piece(const Convex<2>& probe, double max_gap,
                                             Search search) const {
  const Box2 box = bounds(probe);
  Best<Hit2> best(max_gap, search);
  search_from(box, best, [&](const Box2& region) {
    grid_.visit(at_, region, [&](const Piece<2>& piece) {
      const double least = gap_between(box, bounds(piece.convex));
      if (counts(piece) && least <= max(best.limit(), 0) + tolerance_) {
        offer(best, piece, separation(probe, piece.convex));
      }
      return !best.done();
    });
  });
  return best.winner();
}

bool TileProbe::is_uncovered(const Hit2& hit) const {
  return !outline_.holds(hit.point + hit.normal * outline_.seam());
}

bool TileProbe::sets_free(const Hit2& hit) const {
  if (!is_uncovered(hit)) return false;
  const Convex<2> moved = translated(probe_, hit.normal * -hit.distance);
  const std::optional<Hit2> left = nearest_piece(moved, 0, Search::closest);
  if (left && left->distance < -tolerance_) return false;
  // A thin one may have been moved into a seam.
  const Junction junction(outline_, hit.point, tolerance_);
  return junction.lies_behind(hit.normal);
}

Hit2 TileProbe::corrected(Hit2 hit) const {
  Junction(outline_, hit.point, tolerance_).correct(hit, {});
  return hit;
}

// The move along `normal` that takes all of the probe past a point of a face.
Hit2 TileProbe::past(const OutlineFace& face, Vec2 normal, Vec2 point) const {
  const double gap = dot(support(probe_, -normal) - point, normal);
  return hit_at(face.label, {gap, normal, {}, point}, face.normal);
}

// For a probe whose middle is in a tile.
std::optional<Hit2> TileProbe::past_nearest_face() const {
  const Vec2 middle = middle_of(probe_);
  Best<Hit2> best(unlimited, Search::closest);
  search_from({middle, middle}, best, [&](const Box2& region) {
    outline_.visit(region, [&](const OutlineFace& face) {
      const Vec2 point = face.closest_to(middle);
      const double distance = norm(point - middle);
      if (distance > best.limit()) return;
      // The nearest point is the end of a face only at an inner corner.
      const bool at_corner = norm(reject(point - middle, face.normal)) > outline_.seam();
      const Vec2 normal = at_corner ? (point - middle) / distance : face.normal;
      best.offer({distance, 0, face.label.part, face.label.primitive}, past(face, normal, point));
    });
  });
  return best.winner();
}

// For a probe whose middle is in no tile.
std::optional<Hit2> TileProbe::contact_with(const OutlineFace& face) const {
  if (face.chord || dot(middle_of(probe_) - face.a, face.normal) < -outline_.seam()) return {};
  const Separation<2> found = separation(probe_, convex_capsule(face.a, face.b, 0));
  if (found.gap > tolerance_) return {};
  Hit2 direct = hit_at(face.label, found, face.normal);
  // If only the probe's radius penetrates, and not its core, the deepest contact is never at a
  // seam.
  if (probe_.radius > 0 && found.gap > tolerance_ - probe_.radius) return direct;
  const Junction junction(outline_, found.point_b, tolerance_);
  if (junction.lies_behind(found.normal)) {
    junction.correct(direct, {});
    return direct;
  }
  // This normal would push the probe off the end of the face, into the next tile. So use the face's
  // own normal, or that of a face which makes an outer corner with it.
  Hit2 hit = past(face, face.normal, face.closest_to(support(probe_, -face.normal)));
  for (const OutlineFace& other : junction.faces()) {
    const Hit2 round_corner = past(other, other.normal, found.point_b);
    if (round_corner.distance > hit.distance && junction.lies_behind(other.normal)) {
      hit = round_corner;
    }
  }
  return hit;
}

std::optional<Hit2> TileProbe::deepest_contact() const {
  const Box2 region = inflated(bounds(probe_), tolerance_);
  Best<Hit2> best(tolerance_, Search::closest);
  outline_.visit(region, [&](const OutlineFace& face) {
    if (const std::optional<Hit2> hit = contact_with(face)) offer(best, *hit);
  });
  // The outline has no true faces for round pieces and lone edges.
  grid_.visit(at_, region, [&](const Piece<2>& piece) {
    const TileShape& tile_shape = grid_.tile_set().by_tile[piece.label.material];
    if (tile_shape.has_faces[piece.label.part] != 0 || !counts(piece)) return true;
    const Separation<2> found = separation(probe_, piece.convex);
    if (is_uncovered(hit_at({}, found, {}))) offer(best, piece, found);
    return true;
  });
  return best.winner();
}

std::optional<Hit2> TileProbe::nearest(double max_gap, Search search) const {
  if (search == Search::any && max_gap >= 0) {
    if (std::optional<Hit2> any = nearest_piece(probe_, max_gap, search)) return any;
    if (!may_be_hidden()) return std::nullopt;
  }
  std::optional<Hit2> hit = nearest_piece(probe_, max(max_gap, tolerance_), Search::closest);
  const bool touching = hit && hit->distance <= tolerance_;
  const bool sunk = hit && hit->distance < -tolerance_;
  std::optional<Hit2> depenetration;
  if (sunk ? !sets_free(*hit) : may_be_hidden()) {
    if (outline_.holds(middle_of(probe_))) {
      depenetration = past_nearest_face();
    } else if (touching && longest_side(bounds(probe_)) > 0) {
      depenetration = deepest_contact();
    }
  }
  if (depenetration) {
    hit = depenetration;
  } else if (hit) {
    hit = corrected(*hit);
  }
  return hit && hit->distance <= max_gap ? hit : std::nullopt;
}

std::optional<Hit2> TileGrid::nearest(const Placement<2>& at, const Convex<2>& probe,
                                      double max_gap, Search search) const {
  return TileProbe(*this, at, probe, OneWay::counted).nearest(max_gap, search);
}

}  // namespace surefoot::detail
