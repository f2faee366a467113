#include "crowd/wall_slide.hpp"

#include <algorithm>
#include <tuple>

#include "base/bounded_list.hpp"
#include "crowd/wall_escape.hpp"
#include "geometry/plane_solver.hpp"

namespace surefoot::detail {
namespace {

// How far a disc is pushed straight out of walls, in radii. Past that, a place is searched for.
constexpr double longest_push = 2;

double furthest_along(const Convex<2>& piece, Vec2 direction, Vec2 origin) {
  if (!piece.is_aligned_box()) return dot(support(piece, direction) - origin, direction);
  const Vec2 ends = max(multiply(piece.points[0] - origin, direction),
                        multiply(piece.points[1] - origin, direction));
  return ends.x + ends.y;
}

}  // namespace

Vec2 WallSlide::moved(Disc disc, Vec2 move, WallSet wall_set, const SlideRules& rules) {
  is_trapped_ = false;
  // The line of a distant corner blocks more than the corner itself does, so a long move is made in
  // parts.
  int parts = 1;
  if (norm_squared(move) > square(disc.radius)) {
    const double radii = norm(move) / disc.radius;
    parts = static_cast<int>(min(radii + 1, longest_wall_slide));
    move = move / max(parts, radii);
  }
  for (int part = 0; part < parts; ++part) {
    const std::optional<Vec2> made = allowed(disc, move, wall_set, rules.sees_characters);
    touched_ = {};
    if (!made) return depenetrate(disc, rules);
    for (std::size_t i = count_; i-- > 0;) {
      const auto& [gap, normal, piece, is_character] = contacts_[i];
      if (!is_character && gap + dot(normal, *made) < touching_wall * disc.radius) {
        touched_ = normal;
        touched_piece_ = piece;
      }
    }
    if (*made == Vec2{}) break;
    disc.center += *made;
  }
  return disc.center;
}

bool WallSlide::touches_vertex() const {
  if (touched_ == Vec2{}) return false;
  const Convex<2>& piece = pieces_[touched_piece_];
  if (piece.is_aligned_box()) return touched_.x != 0 && touched_.y != 0;
  // On a face or a curve, the furthest point moves if the direction turns a little.
  const Vec2 turn = perpendicular(touched_) * 1e-3;
  return support(piece, unit_or(touched_ + turn, {})) ==
         support(piece, unit_or(touched_ - turn, {}));
}

bool WallSlide::wedges(Vec2 move, double fraction) const {
  // In a gap that just fits, the corners' lines shorten a move too, but they run almost along it.
  constexpr double least_cosine = 0.1;
  const auto opposes = [&](const Contact& contact) {
    return dot(contact.normal, move) < -least_cosine * norm(move);
  };
  if (count_ < 2 || std::none_of(contacts_.data(), contacts_.data() + count_, opposes))
    return false;
  const double least = norm(move) * fraction;
  return norm_squared(solve_contacts(move, least * touching_wall).value_or(move)) < square(least);
}

Vec2 WallSlide::out_of_polygons(const Disc& disc, const SlideRules& rules) {
  is_trapped_ = false;
  touched_ = {};
  return walls_.encloses(disc.center, disc.mask) ? depenetrate(disc, rules) : disc.center;
}

// The nearest move to `move` that ends clear of all walls, if there is one close by.
std::optional<Vec2> WallSlide::allowed(const Disc& disc, Vec2 move, WallSet wall_set,
                                       bool sees_characters) {
  const double slack = wall_tolerance(disc) / 16;
  const double reach = norm(move) + touching_wall * disc.radius;
  gather(disc, reach, wall_set);
  if (sees_characters) gather_characters(disc, reach);
  if (count_ == 0 && !center_inside_) return move;
  // A disc that starts clear goes no further than `move`. One that is pushed out of a wall may, so
  // it needs a wider search.
  const bool pushed = center_inside_ || contacts_[0].gap < 0;
  if (pushed) gather(disc, longest_push * disc.radius, WallSet::all);
  if (center_inside_) return std::nullopt;
  drop_hidden(disc);
  const std::optional<Vec2> found = solve_contacts(move, slack);
  if (pushed && (!found || norm_squared(*found) > square(longest_push * disc.radius))) {
    return std::nullopt;
  }
  if (!found || norm_squared(*found) <= square(slack)) return Vec2{};
  if (nearest_left_out_ == infinity) return found;
  // A piece that was left out overlaps the disc. Stopping short of it would leave the disc inside.
  if (nearest_left_out_ < 0) return std::nullopt;
  if (norm(*found) <= nearest_left_out_) return found;
  return pushed ? std::nullopt : std::optional(*found * (nearest_left_out_ / norm(*found)));
}

// Finds the contacts that a move of up to `reach` might hit.
void WallSlide::gather(const Disc& disc, double reach, WallSet wall_set) {
  count_ = 0;
  nearest_left_out_ = infinity;
  center_inside_ = false;
  const double tolerance = wall_tolerance(disc);
  const auto offer = [&](const WallOffset& from) -> Convex<2>* {
    const double gap = from.distance - disc.radius;
    if (gap >= reach) return nullptr;
    center_inside_ = center_inside_ || from.distance <= tolerance;
    return add_contact(gap < -tolerance ? gap : max(gap, 0), from.normal);
  };
  walls_.visit(
      inflated(Box2{disc.center, disc.center}, disc.radius + reach), disc.mask, wall_set,
      [&](const Box2& box) {
        if (Convex<2>* kept = offer(offset_from(box, disc.center))) {
          kept->core = Core::box;
          kept->points = {box.min, box.max};
          kept->frame.rotated = false;
        }
      },
      [&](const Piece<2>& piece) {
        if (piece.front != Vec2{} &&
            !is_in_front(piece, {real_center_.value_or(disc.center), disc.radius})) {
          return true;
        }
        if (Convex<2>* kept = offer(offset_from(piece.convex, disc.center))) *kept = piece.convex;
        return true;
      });
}

void WallSlide::gather_characters(const Disc& disc, double reach) {
  const Box2 region = inflated(Box2{disc.center, disc.center}, disc.radius + reach);
  walls_.bodies().visit_characters(region, disc.mask, [&](const Body<2>& body) {
    const Convex<2> shape = *as_convex(body.shape, body.pose);
    const Separation<2> from = separation(convex_point(disc.center), shape);
    const double gap = from.gap - disc.radius;
    if (Convex<2>* kept = gap < reach ? add_contact(max(gap, 0), from.normal, true) : nullptr) {
      *kept = shape;
    }
    return true;
  });
}

// Returns where to keep the contact's piece, or null if it is not among the nearest.
Convex<2>* WallSlide::add_contact(double gap, Vec2 normal, bool is_character) {
  Contact contact = {gap, normal, static_cast<std::uint32_t>(count_), is_character};
  const auto comes_first = [&contact](const Contact& other) {
    return std::tie(contact.gap, contact.normal.x, contact.normal.y, contact.is_character) <
           std::tie(other.gap, other.normal.x, other.normal.y, other.is_character);
  };
  if (count_ == max_contacts) {
    const Contact& last = contacts_.back();
    nearest_left_out_ = min(nearest_left_out_, max(gap, last.gap));
    if (!comes_first(last)) return nullptr;
    contact.piece = last.piece;
    --count_;
  }
  std::size_t at = count_++;
  for (; at > 0 && comes_first(contacts_[at - 1]); --at) contacts_[at] = contacts_[at - 1];
  contacts_[at] = contact;
  return &pieces_[contact.piece];
}

// Drops the pieces that lie behind a nearer piece's line. They add only a corner to snag on, as at
// the seam of two tiles.
void WallSlide::drop_hidden(const Disc& disc) {
  const double radius = disc.radius - wall_tolerance(disc);
  std::size_t kept = 1;
  for (std::size_t i = 1; i < count_; ++i) {
    bool hidden = false;
    for (std::size_t j = 0; j < kept && !hidden; ++j) {
      hidden = furthest_along(pieces_[contacts_[i].piece], contacts_[j].normal, disc.center) <=
               -(contacts_[j].gap + radius);
    }
    if (!hidden) contacts_[kept++] = contacts_[i];
  }
  count_ = kept;
}

std::optional<Vec2> WallSlide::solve_contacts(Vec2 move, double slack) const {
  BoundedList<ConstraintPlane<2>, max_contacts> lines;
  for (std::size_t i = 0; i < count_; ++i)
    lines.push_back({contacts_[i].normal, -contacts_[i].gap});
  return solve_planes(move, lines.span(), slack);
}

Vec2 WallSlide::depenetrate(const Disc& disc, const SlideRules& rules) {
  std::optional<Vec2> place;
  if (rules.escape != Escape::none) {
    real_center_ = disc.center;
    place = WallEscape(*this, disc, rules).find();
    real_center_.reset();
  }
  is_trapped_ = !place;
  return place.value_or(disc.center);
}

}  // namespace surefoot::detail
