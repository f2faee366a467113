#include "crowd/wall_slide.hpp"

#include <tuple>

#include "base/bounded_list.hpp"
#include "geometry/plane_solver.hpp"

namespace surefoot::detail {
namespace {

// How far a disc is pushed straight out of walls, in radii. Past that, a place is searched for.
constexpr double longest_push = 2;

// The search tries this many directions, in steps of half a radius or an eighth of the way so far.
constexpr std::size_t search_directions = 16;

double furthest_along(const Convex<2>& piece, Vec2 direction, Vec2 origin) {
  if (!piece.is_aligned_box()) return dot(support(piece, direction) - origin, direction);
  const Vec2 ends = max(multiply(piece.points[0] - origin, direction),
                        multiply(piece.points[1] - origin, direction));
  return ends.x + ends.y;
}

}  // namespace

Vec2 WallSlide::moved(Disc disc, Vec2 move, WallSet wall_set) {
  // The line of a distant corner blocks more than the corner itself does, so a long move is made in
  // parts.
  int parts = 1;
  if (norm_squared(move) > square(disc.radius)) {
    const double radii = norm(move) / disc.radius;
    parts = static_cast<int>(min(radii + 1, longest_wall_slide));
    move = move / max(parts, radii);
  }
  for (int part = 0; part < parts; ++part) {
    const std::optional<Vec2> made = allowed(disc, move, wall_set);
    touched_ = {};
    if (!made) return depenetrate(disc);
    for (std::size_t i = count_; i-- > 0;) {
      const auto& [gap, normal, piece] = contacts_[i];
      if (gap + dot(normal, *made) < touching_wall * disc.radius) touched_ = normal;
    }
    if (*made == Vec2{}) break;
    disc.center += *made;
  }
  return disc.center;
}

Vec2 WallSlide::out_of_polygons(const Disc& disc) {
  return walls_.encloses(disc.center, disc.mask) ? depenetrate(disc) : disc.center;
}

// The nearest move to `move` that ends clear of all walls, if there is one close by.
std::optional<Vec2> WallSlide::allowed(const Disc& disc, Vec2 move, WallSet wall_set) {
  const double slack = wall_tolerance(disc) / 16;
  gather(disc, norm(move) + touching_wall * disc.radius, wall_set);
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
        const WallOffset from = offset_from(piece.convex, disc.center);
        // A one-way edge stops only what is wholly in front of it.
        if (piece.front != Vec2{} &&
            (dot(from.normal, piece.front) <= 0 || from.distance < disc.radius - 2 * tolerance)) {
          return true;
        }
        if (Convex<2>* kept = offer(from)) *kept = piece.convex;
        return true;
      });
}

// Returns where to keep the contact's piece, or null if it is not among the nearest.
Convex<2>* WallSlide::add_contact(double gap, Vec2 normal) {
  Contact contact = {gap, normal, count_};
  const auto comes_first = [&contact](const Contact& other) {
    return std::tie(contact.gap, contact.normal.x, contact.normal.y) <
           std::tie(other.gap, other.normal.x, other.normal.y);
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

// About the nearest place where it fits, and on its own side of other walls if there is one.
Vec2 WallSlide::depenetrate(const Disc& disc) {
  const std::optional<Vec2> near = search_outward(disc, false);
  return near ? *near : search_outward(disc, true).value_or(disc.center);
}

std::optional<Vec2> WallSlide::search_outward(const Disc& disc, bool through_walls) {
  enum class Way : std::uint8_t { within, emerged, closed };
  std::array<Way, search_directions> rays = {};
  for (double distance = disc.radius / 2; distance < max_coordinate;
       distance += max(disc.radius / 2, distance / 8)) {
    std::optional<Vec2> best;
    for (std::size_t i = 0; i < search_directions; ++i) {
      if (rays[i] == Way::closed) continue;
      const SineCosine turn = sine_cosine(360.0 * static_cast<double>(i) / search_directions);
      const Vec2 direction = {turn.cos, turn.sin};
      const Disc trial = {disc.center + direction * distance, disc.radius, disc.mask};
      const std::optional<Vec2> push = allowed(trial, {}, WallSet::all);
      const bool inside = center_inside_ || walls_.encloses(trial.center, disc.mask);
      if (!through_walls &&
          ((inside && rays[i] == Way::emerged) || is_barred(disc, direction, distance))) {
        rays[i] = Way::closed;
      } else if (!inside) {
        rays[i] = Way::emerged;
        if (!push) continue;
        const Vec2 move = direction * distance + *push;
        if (!best || norm_squared(move) < norm_squared(*best)) best = move;
      }
    }
    if (best) return disc.center + *best;
  }
  return std::nullopt;
}

// Whether the way crosses a body other than those that the disc is caught in.
bool WallSlide::is_barred(const Disc& disc, Vec2 direction, double distance) const {
  const Box2 region = swept(Box2{disc.center, disc.center}, direction * distance);
  return !walls_.bodies().visit_solids(region, disc.mask, [&](const Body<2>& body) {
    return !cast_ray<2>({disc.center, direction, distance}, body.shape, body.pose, Search::any) ||
           nearest(convex_point(disc.center), body.shape, body.pose, wall_tolerance(disc),
                   Search::any);
  });
}

}  // namespace surefoot::detail
