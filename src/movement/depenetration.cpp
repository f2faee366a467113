#include "movement/depenetration.hpp"

#include "movement/polygon_interior.hpp"
#include "movement/slide.hpp"

namespace surefoot::detail::movement {
namespace {

// A character that entered a one-sided face by its own move is passing through from behind. That
// counts as penetration only if it was just placed there, or the face has crushed it. One that is
// placed on a floor stays under the one-way platforms that are above its feet, and one that drops
// passes them all.
template <int D, class Obstacle>
std::optional<Gap<D>> penetration_of(const MoveContext<D>& context, Vec<D> at,
                                     const Obstacle& obstacle) {
  const CharacterState<D>& state = context.state;
  const Vec<D> front = obstacle.front();
  const bool one_sided = front != Vec<D>{};
  const bool presses = state.crushed && was_displaced(*obstacle.feature().body);
  if (one_sided && !state.memory.just_placed && !presses) return std::nullopt;
  const Gap<D> gap = obstacle.gap(context.collider, at);
  const SideRules<D>& sides = context.collider.sides;
  if (!presses && is_platform(sides, front) &&
      (sides.drops_through ||
       (context.is_placed_on_floor &&
        context.height(gap.point) > context.feet_height({}) + context.step_limit()))) {
    return std::nullopt;
  }
  const bool is_inside = context.collider.is_inside(gap.size) &&
                         (!one_sided || dot(front, gap.normal) > tolerance::right_angle);
  return is_inside ? std::optional(gap) : std::nullopt;
}

template <int D>
void visit_penetrations(const MoveContext<D>& context, Vec<D> at, ContactVisitor<D> visit) {
  context.around.visit({context.collider, at}, [&](const auto& obstacle) {
    if (const auto gap = penetration_of(context, at, obstacle)) visit(contact_with(obstacle, *gap));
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
      const auto violated_by = [&](Vec<D> displacement) {
        ++planes;
        return violated_plane(displacement, clearance);
      };
      const auto displacement = solve_displacement<D>(violated_by, longest);
      if (!displacement || !is_open(*displacement)) continue;
      // A hidden face, such as a seam between boxes, may have deflected the result sideways.
      return planes > 2 && clearance > 0 ? pulled_back(*displacement) : displacement;
    }
    return std::nullopt;
  }

  // Tries places ever further off, in 8 or 26 directions, the upper ones first. Other characters
  // must be out of sight.
  std::optional<Vec<D>> by_search(double nearest, double furthest) const {
    const auto [side, ahead] = horizontal_axes(context_.def.up);
    constexpr int horizontal_directions = D == 3 ? 9 : 3;
    constexpr double steps[] = {0, 1, -1};
    double distance = context_.radius * tolerance::first_search;
    while (distance < nearest) distance *= tolerance::search_growth;
    while (distance < furthest) {
      for (const double lift : {1.0, 0.0, -1.0}) {
        for (int i = lift == 0 ? 1 : 0; i < horizontal_directions; ++i) {
          const Vec<D> direction =
              unit_or(context_.def.up * lift + side * steps[i % 3] + ahead * steps[i / 3], {});
          const Vec<D> displacement = direction * distance;
          if (!is_inside(displacement) && !violated_plane(displacement, 0) && is_open(displacement))
            return pulled_back(displacement);
        }
      }
      distance *= tolerance::search_growth;
    }
    return std::nullopt;
  }

 private:
  std::optional<ConstraintPlane<D>> violated_plane(Vec<D> displacement, double clearance) const {
    // A character that was just placed is on neither side of any surface yet, so it skips this
    // sweep: only its center must not cross a surface (see `is_open`).
    if (!context_.state.memory.just_placed && displacement != Vec<D>{}) {
      const Collider<D> skinless = context_.collider.without_skin();
      const Vec<D> direction = unit_or(displacement, {});
      if (const auto impact = first_impact(context_.around, skinless, context_.position, direction,
                                           norm(displacement), IfInside::pass)) {
        const Contact<D>& met = impact->contact;
        return ConstraintPlane<D>{
            met.normal, dot(met.normal, direction) * impact->distance + clearance - met.gap};
      }
    }
    std::optional<Contact<D>> deepest;
    visit_penetrations(context_, context_.position + displacement, [&](Contact<D> contact) {
      // The character need not leave another character, but must go no deeper.
      if (contact.feature.is_character())
        contact.gap = max(contact.gap, dot(contact.normal, displacement));
      if (context_.collider.is_inside(contact.gap)) keep_deeper(deepest, contact);
    });
    if (!deepest) return std::nullopt;
    return ConstraintPlane<D>{deepest->normal,
                              dot(deepest->normal, displacement) + clearance - deepest->gap};
  }

  // Quicker than `violated_plane`, since any one overlap is the answer. A thin capsule that is well
  // inside any shape finds most overlaps for less than a box or an ellipsoid does.
  bool is_inside(Vec<D> displacement) const {
    const Vec<D> at = context_.position + displacement;
    const Vec<D> middle = center(context_.collider.bounds);
    const double half_height = context_.profile.height() / 2;
    const Vec<D> end = context_.def.up * (half_height * tolerance::core_length);
    const double radius = min(context_.radius, half_height) * tolerance::core_radius;
    const Collider<D> core = {
        .capsule = {middle - end, middle + end, radius}, .bounds = {}, .sides = {}};
    return context_.around.any_of({context_.collider, at}, [&](const auto& obstacle) {
      return (obstacle.front() == Vec<D>{} && core.is_inside(obstacle.gap(core, at).size)) ||
             penetration_of(context_, at, obstacle).has_value();
    });
  }

  // Whether the character's center gets there without crossing a surface.
  bool is_open(Vec<D> displacement) const {
    const Vec<D> middle = context_.position + center(context_.collider.bounds);
    return !first_impact(context_.around, probe_ball<D>(context_.skin), middle,
                         unit_or(displacement, context_.def.up), norm(displacement),
                         IfInside::pass);
  }

  // The free place nearest to the start that can be slid to from the end of `displacement`.
  Vec<D> pulled_back(Vec<D> displacement) const {
    Vec<D> at = context_.position + displacement;
    slide(context_, at, -displacement, [](const Contact<D>&) { return true; });
    slide(context_, at, context_.position - at, [](const Contact<D>&) { return true; });
    return at - context_.position;
  }

  const MoveContext<D>& context_;
};

template <int D>
std::optional<Vec<D>> shortest_escape(const MoveContext<D>& context, const Overlaps<D>& overlaps) {
  const Depenetration<D> depenetration(context);
  if (overlaps.is_pressed) {
    return depenetration.by_planes(context.radius * tolerance::sidestep + context.profile.nudge());
  }
  // Two faces that are nearly opposite meet far away.
  const double size = 2 * largest(half_size(context.collider.bounds));
  const auto displacement = depenetration.by_planes(2 * (size - overlaps.deepest->gap));
  if (displacement && norm(*displacement) <= context.radius) return displacement;
  // No way out is shorter than the depth. Beyond a radius, that may be measured through a face.
  const double nearest = min(-overlaps.deepest->gap, context.radius);
  const auto shorter = depenetration.by_search(
      nearest, min(displacement ? norm(*displacement) : unlimited, 2 * size));
  return shorter ? shorter : displacement;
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
                                          context.actor.clock.has_pending_move(body));
    found.in_reference |= body.id == state.memory.reference;
  });
  return found;
}

template <int D>
bool depenetrate(MoveContext<D>& context, const Overlaps<D>& overlaps) {
  const Vec<D> start = context.position;
  Overlaps<D> left = overlaps;
  if constexpr (D == 2) {
    if (!overlaps.is_pressed && leave_polygon(context, overlaps.deepest.has_value())) {
      left = find_overlaps(context);
    }
  }
  if (!left.deepest) return true;
  context.note_touch(*left.deepest);
  // To escape level geometry the character may enter other characters, but not to escape a moving
  // body.
  context.around.see_characters(left.is_pressed);
  const auto displacement = shortest_escape(context, left);
  context.around.see_characters(true);
  context.position = displacement ? context.position + *displacement : start;
  context.report.forced += norm(context.position - start);
  return displacement.has_value();
}

template <int D>
std::optional<Vec<D>> solve_displacement(ViolatedPlane<D> violated_by, double longest) {
  Planes<D> planes;
  Vec<D> displacement;
  while (const auto violated = violated_by(displacement)) {
    const auto nearest = planes.add(*violated) ? solve_planes({}, planes.span()) : std::nullopt;
    if (!nearest || norm(*nearest) > longest) return std::nullopt;
    displacement = *nearest;
  }
  return displacement;
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                   \
  template Overlaps<D> find_overlaps(const MoveContext<D>&);      \
  template bool depenetrate(MoveContext<D>&, const Overlaps<D>&); \
  template std::optional<Vec<D>> solve_displacement<D>(ViolatedPlane<D>, double);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail::movement
