// A round foot that crosses a step rests on its edge at a steep angle. Such a contact is ground
// while it belongs to a step: on the way up it must have a top, and on the way down a bottom.
#include "movement/ground_snap.hpp"

#include "movement/ledges.hpp"

namespace surefoot::detail::movement {
namespace {

template <int D>
class GroundSnap {
 public:
  GroundSnap(const MoveContext<D>& context, const Snap<D>& snap)
      : context_(context), snap_(snap), length_(norm(snap.wish)) {}

  Descent<D> run() const {
    const double slope_drop = length_ * context_.profile.walkable_tangent();
    const double climbed = max(context_.height(snap_.from - context_.position), 0);
    const Drop drop = {depth_from(snap_.from) + slope_drop,
                       climbed + slope_drop + 2 * context_.skin};
    std::optional<Vec<D>> first_rest;
    Descent<D> descent =
        descend(context_, snap_.from, drop, [&](const Contact<D>& contact, Vec<D> at) {
          if (!first_rest) first_rest = at;
          return footing_at(contact, at);
        });
    if (!descent.footing) return descent;
    // A tiny slide only served to find the support, and must not move the character.
    if (norm(descent.position - *first_rest) <= context_.resting_slack()) {
      descent.position = *first_rest;
    }
    const bool stayed = norm(descent.position - context_.position) <= context_.resting_slack();
    const Contact<D>& ground = descent.footing->ground;
    if (!stayed && (is_too_deep(ground, snap_.foothold) || is_too_high(ground))) {
      descent.footing.reset();
    }
    return descent;
  }

 private:
  // The feet hang up to a radius below an edge that they rest on.
  double depth_from(Vec<D> at) const {
    return max(context_.feet_height(at) - snap_.foothold, 0) + context_.def.step + context_.radius;
  }

  double tangent_of(Vec<D> normal) const {
    if (!context_.is_walkable(normal)) return 0;
    return norm(context_.horizontal(normal)) / context_.height(normal);
  }

  // The slopes before and after a step down add to its depth.
  bool is_too_deep(const Contact<D>& ground, double foothold) const {
    const double excess = foothold - context_.height(ground.point) - context_.step_limit();
    if (excess <= 0) return false;
    const Vec<D> after = context_.is_walkable(ground.surface) ? ground.surface : ground.normal;
    const bool was_on_face = context_.footing && context_.footing->ground.on_face();
    const double before = was_on_face ? tangent_of(context_.footing->ground.normal) : 0;
    return excess > length_ * before + (length_ + context_.radius) * tangent_of(after);
  }

  bool is_too_high(const Contact<D>& ground) const {
    return context_.height(ground.point) > snap_.ceiling && !is_slope(context_, ground);
  }

  std::optional<Footing<D>> footing_at(const Contact<D>& contact, Vec<D> at) const {
    if (contact.feature.is_round_character() || is_too_high(contact)) return std::nullopt;
    if (context_.is_walkable(contact.normal)) return floor_footing(context_, contact);
    if (context_.height(contact.normal) <= tolerance::slope_cosine ||
        !is_within_step(context_, contact, snap_.foothold)) {
      return std::nullopt;
    }
    Footing<D> footing = {contact, snap_.foothold};
    footing.ground.surface = context_.up;
    const auto tread = contact.on_face() ? std::nullopt : tread_at(context_, contact);
    if (tread) footing = {*tread, context_.height(tread->point)};
    const bool is_leaving = dot(contact.normal, snap_.wish) > tolerance::right_angle * length_;
    const bool is_step = is_leaving
                             ? has_bottom(contact, at, footing.foothold)
                             : tread || has_top(context_, contact, at,
                                                step_ceiling(context_, contact, snap_.foothold));
    return is_step ? std::optional(footing) : std::nullopt;
  }

  // Without ground below, a character must not be drawn round the edge of a drop.
  bool has_bottom(const Contact<D>& contact, Vec<D> at, double foothold) const {
    const Vec<D> outward = -inward(context_, contact);
    const double overhang = dot(at - contact.point, outward);
    context_.advance(at, outward * max(context_.radius + 2 * context_.skin - overhang, 0));
    const Descent<D> below =
        descend(context_, at, {depth_from(at)},
                [&](const Contact<D>& next, Vec<D>) -> std::optional<Footing<D>> {
                  if (context_.is_floor(next)) return floor_footing(context_, next);
                  // Going down stairs, the next one may be met at its edge.
                  const bool is_edge = !next.on_face() && !next.feature.is_character() &&
                                       context_.height(next.normal) > tolerance::slope_cosine;
                  const auto tread = is_edge ? tread_at(context_, next) : std::nullopt;
                  return tread ? std::optional(Footing<D>{*tread}) : std::nullopt;
                });
    return below.footing && !is_too_deep(below.footing->ground, foothold);
  }

  const MoveContext<D>& context_;
  const Snap<D>& snap_;
  double length_;
};

}  // namespace

template <int D>
Descent<D> snap_to_ground(const MoveContext<D>& context, const Snap<D>& snap) {
  return GroundSnap<D>(context, snap).run();
}

template <int D>
std::optional<Footing<D>> floor_footing(const MoveContext<D>& context, const Contact<D>& contact) {
  if (!context.is_floor(contact)) return std::nullopt;
  Footing<D> footing = {contact, context.height(contact.point)};
  // On an edge it stands on the tread, though the contact may have been found on the riser.
  if (!context.is_walkable(contact.surface)) {
    const auto tread = tread_at(context, contact);
    if (tread) footing.ground = *tread;
    if (!tread) footing.ground.surface = contact.normal;
  }
  return footing;
}

template Descent<2> snap_to_ground(const MoveContext<2>&, const Snap<2>&);
template Descent<3> snap_to_ground(const MoveContext<3>&, const Snap<3>&);
template std::optional<Footing<2>> floor_footing(const MoveContext<2>&, const Contact<2>&);
template std::optional<Footing<3>> floor_footing(const MoveContext<3>&, const Contact<3>&);

}  // namespace surefoot::detail::movement
