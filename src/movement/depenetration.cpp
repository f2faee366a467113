#include "movement/recover.hpp"

#include "movement/buried.hpp"
#include "movement/slide.hpp"

namespace surefoot::detail::movement {
namespace {

constexpr int max_planes = 12;

// Two directions at right angles that span all that is level. In 2D the second is `up`.
template <int D>
std::array<Vec<D>, 2> level_axes(const MoveContext<D>& context) {
  const Vec<D> up = context.def.up;
  if constexpr (D == 3) {
    return {perpendicular(up), cross(up, perpendicular(up))};
  } else {
    return {perpendicular(up), up};
  }
}

// Sums the pushes of other characters. Whole numbers make the sum the same in any order.
template <int D>
class Parting {
 public:
  Parting(const MoveContext<D>& context, BodyId self) : context_(context), self_(self) {}

  void add(const Contact<D>& other) {
    Vec<D> away = context_.level(context_.around.origin() + context_.position -
                                other.feature.body->pose.position);
    if (norm(away) <= context_.skin) away = own_direction();
    const double depth = min((context_.skin - other.gap) / context_.radius, tolerance::stride);
    const Vec<D> push = unit_or(away, {}) * (depth * unit);
    for (int axis = 0; axis < D; ++axis) sum_[axis] += static_cast<std::int64_t>(push[axis]);
    ++count_;
  }

  // The mean, which between two neighbours leads to the middle.
  Vec<D> displacement() const {
    if (count_ == 0) return {};
    Vec<D> sum;
    for (int axis = 0; axis < D; ++axis) sum[axis] = static_cast<double>(sum_[axis]);
    return context_.level(sum) * (context_.radius / (unit * count_));
  }

 private:
  static constexpr double unit = 0x1p32;

  // Characters that were spawned on one point spread like the seeds of a sunflower.
  Vec<D> own_direction() const {
    constexpr double golden_angle = 137.50776405003785;
    const auto [sin, cos] = sine_cosine(self_.index * golden_angle);
    const auto [side, ahead] = level_axes(context_);
    return context_.level(side * cos + ahead * sin);
  }

  const MoveContext<D>& context_;
  BodyId self_;
  std::int64_t sum_[D] = {};
  int count_ = 0;
};

template <int D>
void keep_deeper(std::optional<Contact<D>>& deepest, const Contact<D>& contact) {
  if (!deepest || contact.gap < deepest->gap ||
      (contact.gap == deepest->gap && contact.feature.before(deepest->feature))) {
    deepest = contact;
  }
}

template <int D>
class Escape {
 public:
  Escape(const MoveContext<D>& context, OneSided one_sided) : context_(context), one_sided_(one_sided) {}

  // Takes the deepest surface as a limit, finds the nearest place within all limits so far, and
  // looks again. The deepest is a true face: its neighbours' edges, which lead sideways, are not.
  std::optional<Vec<D>> by_planes(Contact<D> contact, double clearance) const {
    BoundedList<Limit<D>, max_planes> limits;
    for (Vec<D> way; !limits.full();) {
      limits.push_back({contact.normal, dot(contact.normal, way) + clearance - contact.gap});
      const auto nearest = nearest_allowed({}, limits.span());
      // Two faces that are nearly opposite meet far away.
      if (!nearest || norm(*nearest) > longest_way(limits[0].least)) break;
      way = *nearest;
      const auto next = deepest_at(way);
      if (!next && !is_open(way)) break;
      // A limit from a face that is buried, such as a seam between boxes, may have led it aside.
      if (!next) return limits.size() > 1 && clearance > 0 ? pulled_back(way) : way;
      contact = *next;
    }
    return std::nullopt;
  }

  // Tries places ever further off, in 8 or 26 directions, the upper ones first.
  std::optional<Vec<D>> by_search(double furthest) const {
    const auto [side, ahead] = level_axes(context_);
    constexpr int level_directions = D == 3 ? 9 : 3;
    constexpr double steps[] = {0, 1, -1};
    furthest = min(furthest, longest_way(0));
    for (double distance = context_.radius / 4; distance < furthest; distance *= 1.5) {
      for (const double lift : {1.0, 0.0, -1.0}) {
        for (int i = lift == 0 ? 1 : 0; i < level_directions; ++i) {
          const Vec<D> direction =
              unit_or(context_.def.up * lift + side * steps[i % 3] + ahead * steps[i / 3], {});
          const Vec<D> way = direction * distance;
          if (!deepest_at(way) && is_open(way)) return pulled_back(way);
        }
      }
    }
    return std::nullopt;
  }

 private:
  double longest_way(double depth) const {
    return 2 * (depth + 2 * largest(half_size(context_.collider.bounds)));
  }

  std::optional<Contact<D>> deepest_at(Vec<D> way) const {
    std::optional<Contact<D>> deepest;
    visit_overlaps(context_.around, context_.collider, context_.position + way, one_sided_,
                   [&](const Contact<D>& contact) {
                     if (!contact.feature.is_character()) keep_deeper(deepest, contact);
                   });
    return deepest;
  }

  // Whether the character's middle gets there without crossing a surface.
  bool is_open(Vec<D> way) const {
    const Vec<D> middle = context_.position + center(context_.collider.bounds);
    return !first_impact(context_.around, feeler<D>(context_.skin), middle,
                         unit_or(way, context_.def.up), norm(way), IfInside::pass);
  }

  // The free place nearest to the start that can be slid to from the end of `way`.
  Vec<D> pulled_back(Vec<D> way) const {
    Vec<D> at = context_.position + way;
    slide(context_, at, -way, [](const Contact<D>&) { return true; });
    slide(context_, at, context_.position - at, [](const Contact<D>&) { return true; });
    return at - context_.position;
  }

  const MoveContext<D>& context_;
  OneSided one_sided_;
};

template <int D>
std::optional<Vec<D>> way_out(MoveContext<D>& context, OneSided one_sided, const Contact<D>& deepest,
                              bool pressed) {
  const Escape<D> escape(context, one_sided);
  auto way = escape.by_planes(deepest, context.collider.skin);
  if (!way) way = escape.by_planes(deepest, 0);  // A tight place has no room for the skin.
  const bool is_short = way && norm(*way) <= context.radius;
  // Out of a press it is squeezed, never thrown.
  if (is_short || pressed) return is_short ? way : std::nullopt;
  const auto shorter = escape.by_search(way ? norm(*way) : unlimited);
  return shorter ? shorter : way;
}

// What a context is inside.
template <int D>
struct Overlaps {
  std::optional<Contact<D>> deepest;
  bool only_movers = true;
  Vec<D> parting;
};

template <int D>
Overlaps<D> find_overlaps(const MoveContext<D>& context, OneSided one_sided, BodyId self) {
  Overlaps<D> found;
  Parting<D> others(context, self);
  visit_overlaps(context.around, context.collider, context.position, one_sided,
                 [&](const Contact<D>& contact) {
                   if (contact.feature.is_character()) return others.add(contact);
                   keep_deeper(found.deepest, contact);
                   found.only_movers = found.only_movers && contact.feature.body->moved_at != 0;
                 });
  found.parting = others.displacement();
  return found;
}

}  // namespace

template <int D>
Recovery recover(MoveContext<D>& context, OneSided one_sided, BodyId self, Vec<D>& parting) {
  const Vec<D> start = context.position;
  Overlaps<D> found = find_overlaps(context, one_sided, self);
  if constexpr (D == 2) {
    if (dig_out(context, found.deepest.has_value())) found = find_overlaps(context, one_sided, self);
  }
  parting = found.parting;
  if (!found.deepest) return Recovery::free;

  context.note_touch(*found.deepest);
  context.around.select({.characters = false});
  const auto way =
      way_out(context, one_sided, *found.deepest, found.only_movers && context.move.crushed);
  context.around.select({});
  context.position = way ? context.position + *way : start;
  if (way) return Recovery::free;
  return found.only_movers ? Recovery::crushed : Recovery::stuck;
}

template Recovery recover(MoveContext<2>&, OneSided, BodyId, Vec<2>&);
template Recovery recover(MoveContext<3>&, OneSided, BodyId, Vec<3>&);

}  // namespace surefoot::detail::movement
