#include "movement/separation.hpp"

#include "movement/ground_move.hpp"
#include "movement/horizontal_slide.hpp"
#include "movement/slide.hpp"

namespace surefoot::detail::movement {
namespace {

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
    if (norm(away) <= context_.skin) away = own_direction();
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

  // Characters that were spawned on one point spread like the seeds of a sunflower.
  Vec<D> own_direction() const {
    constexpr double golden_angle = 137.50776405003785;
    const auto [sin, cos] = sine_cosine(context_.actor.self.index * golden_angle);
    const auto [side, ahead] = horizontal_axes(context_.def.up);
    return context_.horizontal(side * cos + ahead * sin);
  }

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
    const Vec<D> start = context.position;
    slide(context, context.position, context.up * pushes.lift(),
          [](const Contact<D>&) { return true; });
    context.report.forced += norm(context.position - start);
    if (context.footing) context.footing->foothold += context.height(context.position - start);
  }
  // The ground may be another character, which queries ignore at this point.
  const Body<D>* ground = context.footing ? context.footing->ground.feature.body : nullptr;
  if (ground != nullptr && !ground->is_character && pushes.lift() <= 0) {
    ground_move(context, aside, nullptr);
  } else {
    context.position = slide_horizontally(context, context.position, aside, {context.up}).position;
  }
  context.around.see_characters(true);
}

template void separate_from_characters(MoveContext<2>&);
template void separate_from_characters(MoveContext<3>&);

}  // namespace surefoot::detail::movement
