#include "movement/depenetration.hpp"

#include "movement/buried.hpp"
#include "movement/slide.hpp"

namespace surefoot::detail::movement {
namespace {

// A character that has got into a one-sided face by its own move is on its way through from behind.
// It is inside only if it was put there, or the face has crushed it.
template <int D>
void visit_penetrations(const MoveContext<D>& context, Vec<D> at, ContactVisitor<D> visit) {
  const CharacterState<D>& state = context.state;
  context.around.visit({context.collider, at}, [&](const auto& obstacle) {
    const Vec<D> front = obstacle.front();
    const bool one_sided = front != Vec<D>{};
    const bool presses = state.crushed && was_displaced(*obstacle.feature().body);
    if (one_sided && !state.memory.just_placed && !presses) return infinity;
    const Gap<D> gap = obstacle.gap(context.collider, at);
    if (context.collider.is_inside(gap.size) &&
        (!one_sided || dot(front, gap.normal) > tolerance::right_angle)) {
      visit(contact_with(obstacle, gap));
    }
    return infinity;
  });
}

template <int D>
class Depenetration {
 public:
  explicit Depenetration(const MoveContext<D>& context) : context_(context) {}

  std::optional<Vec<D>> by_planes(double longest) const {
    // A tight place has no room for the skin.
    for (const double clearance : {context_.collider.skin, 0.0}) {
      int planes = 0;
      const auto broken_by = [&](Vec<D> way) {
        ++planes;
        return broken_plane(way, clearance);
      };
      const auto way = shortest_free_way<D>(broken_by, longest);
      if (!way || !is_open(*way)) continue;
      // The plane of a face that is buried, such as a seam between boxes, may have led it aside.
      return planes > 2 && clearance > 0 ? pulled_back(*way) : way;
    }
    return std::nullopt;
  }

  // Tries places ever further off, in 8 or 26 directions, the upper ones first.
  std::optional<Vec<D>> by_search(double furthest) const {
    const auto [side, ahead] = level_axes(context_.def.up);
    constexpr int level_directions = D == 3 ? 9 : 3;
    constexpr double steps[] = {0, 1, -1};
    double distance = context_.radius * tolerance::first_search;
    while (distance < furthest) {
      for (const double lift : {1.0, 0.0, -1.0}) {
        for (int i = lift == 0 ? 1 : 0; i < level_directions; ++i) {
          const Vec<D> direction =
              unit_or(context_.def.up * lift + side * steps[i % 3] + ahead * steps[i / 3], {});
          const Vec<D> way = direction * distance;
          if (!broken_plane(way, 0) && is_open(way)) return pulled_back(way);
        }
      }
      distance *= tolerance::search_growth;
    }
    return std::nullopt;
  }

 private:
  std::optional<ConstraintPlane<D>> broken_plane(Vec<D> way, double clearance) const {
    // One that was put here has no side of anything yet, so only its middle must keep clear.
    if (!context_.state.memory.just_placed && way != Vec<D>{}) {
      const Collider<D> bare = context_.collider.bare();
      const Vec<D> direction = unit_or(way, {});
      if (const auto impact = first_impact(context_.around, bare, context_.position, direction,
                                           norm(way), IfInside::pass)) {
        const Contact<D>& met = impact->contact;
        return ConstraintPlane<D>{
            met.normal, dot(met.normal, direction) * impact->distance + clearance - met.gap};
      }
    }
    std::optional<Contact<D>> deepest;
    visit_penetrations(context_, context_.position + way, [&](Contact<D> contact) {
      // It need not leave another character, but must go no deeper.
      if (contact.feature.is_character()) contact.gap = max(contact.gap, dot(contact.normal, way));
      if (context_.collider.is_inside(contact.gap)) keep_deeper(deepest, contact);
    });
    if (!deepest) return std::nullopt;
    return ConstraintPlane<D>{deepest->normal,
                              dot(deepest->normal, way) + clearance - deepest->gap};
  }

  // Whether the character's middle gets there without crossing a surface.
  bool is_open(Vec<D> way) const {
    const Vec<D> middle = context_.position + center(context_.collider.bounds);
    return !first_impact(context_.around, probe_ball<D>(context_.skin), middle,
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
};

template <int D>
std::optional<Vec<D>> shortest_way_out(const MoveContext<D>& context, const Overlaps<D>& overlaps) {
  const Depenetration<D> depenetration(context);
  if (overlaps.is_pressed) {
    return depenetration.by_planes(context.radius * tolerance::sidestep + context.profile.nudge());
  }
  // Two faces that are nearly opposite meet far away.
  const double size = 2 * largest(half_size(context.collider.bounds));
  const auto way = depenetration.by_planes(2 * (size - overlaps.deepest->gap));
  if (way && norm(*way) <= context.radius) return way;
  const auto shorter = depenetration.by_search(min(way ? norm(*way) : unlimited, 2 * size));
  return shorter ? shorter : way;
}

}  // namespace

template <int D>
Overlaps<D> find_overlaps(const MoveContext<D>& context) {
  Overlaps<D> found;
  const CharacterState<D>& state = context.state;
  visit_penetrations(context, context.position, [&](const Contact<D>& contact) {
    const Body<D>& body = *contact.feature.body;
    if (body.is_character) {
      found.has_characters = true;
      return;
    }
    keep_deeper(found.deepest, contact);
    found.is_pressed |= state.crushed || (!state.memory.just_placed && !state.stuck &&
                                          context.actor.clock.is_news(body));
    found.in_reference |= body.id == state.memory.reference;
  });
  return found;
}

template <int D>
bool depenetrate(MoveContext<D>& context, const Overlaps<D>& overlaps) {
  const Vec<D> start = context.position;
  Overlaps<D> left = overlaps;
  if constexpr (D == 2) {
    if (!overlaps.is_pressed && dig_out(context, overlaps.deepest.has_value())) {
      left = find_overlaps(context);
    }
  }
  if (!left.deepest) return true;
  context.note_touch(*left.deepest);
  // Out of the level it goes even into another character, but not out of a press.
  context.around.see_characters(left.is_pressed);
  const auto way = shortest_way_out(context, left);
  context.around.see_characters(true);
  context.position = way ? context.position + *way : start;
  context.report.forced += norm(context.position - start);
  return way.has_value();
}

template <int D>
std::optional<Vec<D>> shortest_free_way(BrokenPlane<D> broken_by, double longest) {
  Planes<D> planes;
  Vec<D> way;
  while (const auto broken = broken_by(way)) {
    const auto nearest = planes.add(*broken) ? solve_planes({}, planes.span()) : std::nullopt;
    if (!nearest || norm(*nearest) > longest) return std::nullopt;
    way = *nearest;
  }
  return way;
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                   \
  template Overlaps<D> find_overlaps(const MoveContext<D>&);      \
  template bool depenetrate(MoveContext<D>&, const Overlaps<D>&); \
  template std::optional<Vec<D>> shortest_free_way<D>(BrokenPlane<D>, double);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail::movement
