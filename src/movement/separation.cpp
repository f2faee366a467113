#include "movement/separation.hpp"

#include "movement/ground_move.hpp"
#include "movement/horizontal_slide.hpp"
#include "movement/slide.hpp"

namespace surefoot::detail::movement {
namespace {

// Characters that were spawned on one point spread like the seeds of a sunflower.
template <int D>
Vec<D> own_direction(const MoveContext<D>& context, double turn = 0) {
  constexpr double golden_angle = 137.50776405003785;
  const auto [sin, cos] = sine_cosine(context.actor.self.index * golden_angle + turn);
  const auto [side, ahead] = horizontal_axes(context.def.up);
  return context.horizontal(side * cos + ahead * sin);
}

// Whether a ground snap from the height of `start` has led into another character.
template <int D>
bool snapped_into_character(MoveContext<D>& context, Vec<D> start) {
  const double drop = context.height(start - context.position);
  if (drop <= context.resting_slack()) return false;
  context.around.see_characters(true);
  const auto impact =
      first_impact(context.around, context.collider, context.position + context.up * drop,
                   -context.up, drop, IfInside::pass);
  context.around.see_characters(false);
  return impact && impact->contact.feature.is_character();
}

// Not inlined, so that the slide is not on the stack during a ground move.
template <int D>
[[gnu::noinline]] void slide_aside(MoveContext<D>& context, Vec<D> aside) {
  context.position = slide_horizontally(context, context.position, aside, {context.up}).position;
}

// Queries must not see other characters.
template <int D>
void step_aside(MoveContext<D>& context, Vec<D> aside, bool keeps_height) {
  // The ground may be another character.
  const Body<D>* ground = context.footing ? context.footing->ground.feature.body : nullptr;
  if (ground != nullptr && !ground->is_character && !keeps_height) {
    ground_move(context, aside, nullptr);
  } else {
    slide_aside(context, aside);
  }
}

// How far off a wall is, up to `reach`.
template <int D>
double room_toward(const MoveContext<D>& context, Vec<D> direction, double reach) {
  const Vec<D> raised = context.position + context.up * context.def.step;
  const auto impact =
      first_impact(context.around, context.collider, raised, direction, reach, IfInside::pass);
  return impact && !context.is_floor(impact->contact) ? impact->distance : reach;
}

// Sums the pushes of other characters. Integers make the sum the same in any order.
template <int D>
class Pushes {
 public:
  explicit Pushes(const MoveContext<D>& context) : context_(context) {}

  // `offset` leads from the other's center to this one's.
  void add(const Gap<D>& gap, Vec<D> offset, double other_height) {
    const double above = context_.height(offset);
    const double upward = context_.height(gap.normal);
    if (4 * abs(above) >= context_.profile.height() + other_height &&
        abs(upward) > tolerance::ceiling_cosine) {
      if (above > 0) lift_ = max(lift_, (context_.collider.skin - gap.size) / upward);
      return;
    }
    Vec<D> away = context_.horizontal(offset);
    if (norm(away) <= context_.skin) away = own_direction(context_);
    const double depth = min((context_.skin - gap.size) / context_.radius, tolerance::sidestep);
    const Vec<D> push = unit_or(away, {}) * (depth * unit);
    for (int axis = 0; axis < D; ++axis) sum_[axis] += static_cast<std::int64_t>(push[axis]);
    ++count_;
  }

  double lift() const { return lift_; }

  // The mean, which between two neighbours leads to the center.
  Vec<D> horizontal() const {
    if (count_ == 0) return {};
    Vec<D> sum;
    for (int axis = 0; axis < D; ++axis) sum[axis] = static_cast<double>(sum_[axis]);
    return context_.horizontal(sum) * (context_.radius / (unit * count_));
  }

 private:
  static constexpr double unit = 0x1p32;

  const MoveContext<D>& context_;
  double lift_ = 0;
  std::int64_t sum_[D] = {};
  int count_ = 0;
};

}  // namespace

template <int D>
void separate_from_characters(MoveContext<D>& context) {
  Pushes<D> pushes(context);
  const Collider<D>& collider = context.collider;
  const Vec<D> origin = context.around.origin();
  const Box<D> bounds = translated(collider.bounds, context.position);
  context.around.visit_characters(
      translated(bounds, origin), [&](const Body<D>& body, Vec<D> place) {
        const Profile<D>& other = context.actor.characters[body.id].profile;
        if (!block_each_other(context.profile, other)) return;
        const Vec<D> offset = center(bounds) - (place - origin + center(body.local_bounds));
        const auto obstacle = character_obstacle(body, place, origin, bounds);
        if (!obstacle) return;
        const Gap<D> gap = obstacle->gap(collider, context.position);
        if (collider.is_inside(gap.size)) pushes.add(gap, offset, other.height());
      });
  const Vec<D> aside = pushes.horizontal();
  if (pushes.lift() <= 0 && aside == Vec<D>{}) return;

  context.around.see_characters(false);
  if (pushes.lift() > 0) {
    const Vec<D> low = context.position;
    slide(context, context.position, context.up * pushes.lift(),
          [](const Contact<D>&) { return true; });
    context.report.forced += norm(context.position - low);
    if (context.footing) context.footing->foothold += context.height(context.position - low);
  }
  const Vec<D> start = context.position;
  const auto footing = context.footing;
  step_aside(context, aside, pushes.lift() > 0);
  if (snapped_into_character(context, start)) {
    context.position = start;
    context.footing = footing;
    step_aside(context, aside, true);
  }
  context.around.see_characters(true);
}

// Only the count matters, so the order in which the BVH gives them does not.
template <int D>
bool is_in_pile(const MoveContext<D>& context) {
  const Actor<D>& actor = context.actor;
  const Box<D>& bounds = context.collider.bounds;
  const Vec<D> place = context.around.origin() + context.position;
  if (!context.around.may_be_crowded(translated(bounds, place))) return false;
  const Vec<D> middle = place + center(bounds);
  const Box<D> core = {middle - half_size(bounds) / 2, middle + half_size(bounds) / 2};
  int count = 0;
  return !actor.bodies.visit_characters(core, context.def.mask, [&](const Body<D>& body) {
    if (body.id != actor.self && intersects(actor.bodies.proxy(body.id.index).bounds, core) &&
        block_each_other(context.profile, actor.characters[body.id].profile)) {
      ++count;
    }
    return count < tolerance::pile_size;
  });
}

template <int D>
void leave_pile(MoveContext<D>& context) {
  // With one speed for all, they would form a ring. The fractions of the multiples of the square
  // root of 2 are spread evenly, and their roots fill a disc evenly.
  constexpr std::uint32_t root_of_two_fraction = 0x6a09e667;
  const double share = sqrt((context.actor.self.index * root_of_two_fraction + 1.0) * 0x1p-32);
  // Those who head for a near wall turn away, each at its own distance, or they would pile up anew.
  const double reach = share * context.radius * tolerance::pile_reach;
  Vec<D> direction;
  double most_room = -1;
  for (int turn = 0; turn < 360 && most_room < reach; turn += 45) {
    const Vec<D> turned = unit_or(own_direction(context, turn), {});
    const double room = turned == Vec<D>{} ? -1 : room_toward(context, turned, reach);
    if (room <= most_room) continue;
    most_room = room;
    direction = turned;
  }
  step_aside(context, direction * (share * context.radius * tolerance::sidestep), false);
}

template void separate_from_characters(MoveContext<2>&);
template void separate_from_characters(MoveContext<3>&);
template bool is_in_pile(const MoveContext<2>&);
template bool is_in_pile(const MoveContext<3>&);
template void leave_pile(MoveContext<2>&);
template void leave_pile(MoveContext<3>&);

}  // namespace surefoot::detail::movement
