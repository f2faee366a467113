#include "movement/recover.hpp"

#include "movement/slide.hpp"

namespace surefoot::detail {
namespace {

constexpr int max_planes = 12;

// Sums the pushes of other characters. Whole numbers make the sum the same in any order.
class Parting {
 public:
  Parting(const Walker& walker, BodyId self) : walker_(walker), self_(self) {}

  void add(const Contact& other) {
    Vec3 away = walker_.level(walker_.around.origin() + walker_.position -
                              other.source.body->pose.position);
    if (norm(away) <= walker_.figure.skin) away = own_direction();
    const double depth =
        min((walker_.figure.skin - other.gap) / walker_.def.radius, tolerance::stride);
    const Vec3 push = unit_or(away, {}) * (depth * unit);
    for (int axis = 0; axis < 3; ++axis) sum_[axis] += static_cast<std::int64_t>(push[axis]);
    ++count_;
  }

  // The mean, which between two neighbours leads to the middle.
  Vec3 displacement() const {
    if (count_ == 0) return {};
    Vec3 sum;
    for (int axis = 0; axis < 3; ++axis) sum[axis] = static_cast<double>(sum_[axis]);
    return walker_.level(sum) * (walker_.def.radius / (unit * count_));
  }

 private:
  static constexpr double unit = 0x1p32;

  // Characters that were spawned on one point spread like the seeds of a sunflower.
  Vec3 own_direction() const {
    constexpr double golden_angle = 137.50776405003785;
    const auto [sin, cos] = sine_cosine(self_.index * golden_angle);
    const Vec3 first = perpendicular(walker_.up);
    return first * cos + cross(walker_.up, first) * sin;
  }

  const Walker& walker_;
  BodyId self_;
  std::int64_t sum_[3] = {};
  int count_ = 0;
};

void keep_deeper(std::optional<Contact>& deepest, const Contact& contact) {
  if (!deepest || contact.gap < deepest->gap ||
      (contact.gap == deepest->gap && contact.source.before(deepest->source))) {
    deepest = contact;
  }
}

class Escape {
 public:
  Escape(const Walker& walker, Vec3 heading) : walker_(walker), heading_(heading) {}

  // Takes the deepest surface as a limit, finds the nearest place within all limits so far, and
  // looks again. The deepest is a true face: its neighbours' edges, which lead sideways, are not.
  std::optional<Vec3> by_planes(Contact contact, double clearance) const {
    BoundedList<Limit, max_planes> limits;
    for (Vec3 way; !limits.full();) {
      limits.push_back({contact.normal, dot(contact.normal, way) + clearance - contact.gap});
      const auto nearest = nearest_allowed({}, limits.span());
      // Two faces that are nearly opposite meet far away.
      if (!nearest || norm(*nearest) > longest_way(limits[0].least)) break;
      way = *nearest;
      const auto next = deepest_at(way);
      if (!next) return is_open(way) ? nearest : std::nullopt;
      contact = *next;
    }
    return std::nullopt;
  }

  // Tries places ever further off, in 26 directions, the upper ones first.
  std::optional<Vec3> by_search(double furthest) const {
    const Vec3 side = perpendicular(walker_.up);
    const Vec3 ahead = cross(walker_.up, side);
    constexpr double steps[] = {0, 1, -1};
    furthest = min(furthest, longest_way(0));
    for (double distance = walker_.def.radius / 4; distance < furthest; distance *= 1.5) {
      for (const double lift : {1.0, 0.0, -1.0}) {
        for (int i = lift == 0 ? 1 : 0; i < 9; ++i) {
          const Vec3 direction =
              unit_or(walker_.up * lift + side * steps[i % 3] + ahead * steps[i / 3], {});
          const Vec3 way = direction * distance;
          if (!deepest_at(way) && is_open(way)) return pulled_back(way);
        }
      }
    }
    return std::nullopt;
  }

 private:
  double longest_way(double depth) const {
    return 2 * (depth + max(walker_.def.height, 2 * walker_.def.radius));
  }

  std::optional<Contact> deepest_at(Vec3 way) const {
    std::optional<Contact> deepest;
    visit_overlaps(walker_.around, walker_.figure, walker_.position + way, heading_,
                   [&](const Contact& contact) {
                     if (!contact.source.is_character()) keep_deeper(deepest, contact);
                   });
    return deepest;
  }

  // Whether the character's middle gets there without crossing a surface.
  bool is_open(Vec3 way) const {
    const Vec3 middle = walker_.position + center(walker_.figure.bounds);
    return !first_impact(walker_.around, feeler(walker_.figure.skin), middle,
                         unit_or(way, walker_.up), norm(way), IfInside::pass);
  }

  // The free place nearest to the start that can be slid to from the end of `way`.
  Vec3 pulled_back(Vec3 way) const {
    Vec3 at = walker_.position + way;
    slide(walker_, at, -way, [](const Contact&) { return true; });
    slide(walker_, at, walker_.position - at, [](const Contact&) { return true; });
    return at - walker_.position;
  }

  const Walker& walker_;
  Vec3 heading_;
};

std::optional<Vec3> way_out(Walker& walker, Vec3 heading, const Contact& deepest, bool pressed) {
  const Escape escape(walker, heading);
  auto way = escape.by_planes(deepest, walker.figure.skin);
  if (!way) way = escape.by_planes(deepest, 0);  // A tight place has no room for the skin.
  const bool is_short = way && norm(*way) <= walker.def.radius;
  // Out of a press it is squeezed, never thrown.
  if (is_short || pressed) return is_short ? way : std::nullopt;
  const auto shorter = escape.by_search(way ? norm(*way) : unlimited);
  return shorter ? shorter : way;
}

}  // namespace

Recovery recover(Walker& walker, Vec3 heading, BodyId self, Vec3& parting) {
  Parting others(walker, self);
  std::optional<Contact> deepest;
  bool only_movers = true;
  visit_overlaps(walker.around, walker.figure, walker.position, heading,
                 [&](const Contact& contact) {
                   if (contact.source.is_character()) return others.add(contact);
                   keep_deeper(deepest, contact);
                   only_movers = only_movers && contact.source.body->moved_at != 0;
                 });
  parting = others.displacement();
  if (!deepest) return Recovery::free;

  walker.note_touch(*deepest);
  walker.around.select({.characters = false});
  const auto way = way_out(walker, heading, *deepest, only_movers && walker.move.crushed);
  walker.around.select({});
  if (!way) return only_movers ? Recovery::crushed : Recovery::stuck;
  walker.position += *way;
  return Recovery::free;
}

}  // namespace surefoot::detail
