#include "movement/ground.hpp"

#include "movement/across.hpp"
#include "movement/futile.hpp"
#include "movement/setback.hpp"
#include "movement/slide.hpp"
#include "movement/step_up.hpp"

namespace surefoot::detail::movement {
namespace {

// Along an edge, the share of a wish that points away from it is rounding.
constexpr double sideways = 1e-6;

// Positive if `wish` leads away from a contact, negative if toward it.
template <int D>
double heading_from(const Contact<D>& contact, Vec<D> wish) {
  const double away = dot(contact.normal, wish);
  return square(away) > square(sideways) * norm_squared(wish) ? away : 0;
}

// On an edge, it stands on the tread, though the contact may have been found on the riser.
template <int D>
Footing<D> on_floor(const Walker<D>& walker, const Contact<D>& floor) {
  if (walker.is_walkable(floor.surface)) return on_top(floor);
  if (const auto top = top_at(walker, floor)) return on_top(*top);
  Contact<D> rim = floor;
  rim.surface = floor.normal;
  return {rim, {floor.point, walker.up}};
}

// Finds the ground at the end of a stride.
template <int D>
class Settling {
 public:
  // `stride` is the length of `wish`, or zero where that only gives the heading.
  Settling(const Walker<D>& walker, Vec<D> wish, double stride, const Crossing<D>& crossing)
      : walker_(walker),
        wish_(wish),
        start_(crossing.position),
        from_(crossing.foothold),
        stride_(stride),
        slope_drop_(stride_ * walker.profile.walkable_tangent()) {}

  // Its footing is empty if there is no ground within a step.
  Descent<D> run() {
    const double likely_depth =
        max(walker_.height(start_ - walker_.position), 0) + slope_drop_ + 2 * walker_.skin;
    const double hair = walker_.hair();
    std::optional<Vec<D>> first_rest;
    Descent<D> descent =
        descend(walker_, start_, depth_from(start_), likely_depth,
                [&](const Contact<D>& contact, Vec<D> at) {
                  if (!first_rest) {
                    first_rest = at;
                    if (norm(at - start_) <= hair) underfoot_ = contact;
                  }
                  return walker_.is_floor(contact) ? floor_at(contact) : step_at(contact, at);
                });
    if (!descent.footing) return descent;
    const double slid = norm(walker_.level(descent.position - start_));
    // Sliding only showed what holds it. Staying put keeps it from shaking.
    if (slid <= hair && norm(descent.position - *first_rest) <= hair) {
      descent.position = *first_rest;
    }
    const bool stayed = norm(descent.position - walker_.position) <= hair;
    if (slid > 2 * stride_ + hair || (!stayed && is_too_deep(descent.footing->foothold))) {
      descent.footing.reset();
    }
    return descent;
  }

  // What it touched within a hair of the crossing's end, be it ground or not.
  const std::optional<Contact<D>>& underfoot() const { return underfoot_; }
  // It came down on something that is more than a step up.
  bool overshot() const { return overshot_; }
  // Whether `end` is behind where the stride began.
  bool is_behind(Vec<D> end) const {
    const Vec<D> way = end - walker_.position;
    return dot(way, wish_) < -walker_.negligible() * stride_ ||
           (stride_ > 0 && dot(way, walker_.aim) < -walker_.negligible());
  }

 private:
  // The soles hang up to a radius below an edge that they rest on.
  double depth_from(Vec<D> at) const {
    return max(walker_.height(at + walker_.profile.soles() - from_.point), 0) + walker_.def.step +
           slope_drop_ + walker_.radius;
  }

  bool is_too_deep(const Foothold<D>& reached) const {
    const double limit = walker_.step_limit();
    return walker_.height(from_.point - reached.point) > max(limit, slope_drop_) &&
           step_between(walker_, reached, from_) > limit;
  }

  std::optional<Footing<D>> floor_at(const Contact<D>& contact) {
    if (!walker_.is_floor(contact)) return std::nullopt;
    if (is_within_step_up(walker_, contact, from_)) return on_floor(walker_, contact);
    overshot_ = true;
    return std::nullopt;
  }

  // A steep contact is ground while it belongs to a step. On the way down that takes a floor
  // below, so that a character is not drawn round the edge of a drop.
  std::optional<Footing<D>> step_at(const Contact<D>& contact, Vec<D> at) {
    if (contact.source.is_character()) return std::nullopt;
    const bool is_above = walker_.height(contact.point - from_.point) > walker_.skin;
    const bool going_down = !is_above && heading_from(contact, wish_) > 0;
    const auto ledge = find_ledge(walker_, contact, from_);
    if (!ledge && !going_down) return std::nullopt;
    Footing<D> footing = {contact, from_};
    if (ledge && ledge->at_edge) {
      footing = on_top(ledge->top);
    } else {
      // The foothold stays behind on the top, so it is the contact that tells how deep this is.
      if (is_too_deep({contact.point, from_.normal})) return std::nullopt;
      footing.ground.surface = ledge ? ledge->top.surface : from_.normal;
    }
    if (going_down && !has_floor_below(contact, at, footing.foothold)) return std::nullopt;
    return footing;
  }

  bool has_floor_below(const Contact<D>& contact, Vec<D> at, const Foothold<D>& edge) const {
    const Vec<D> outward = unit_or(walker_.level(contact.normal), {});
    const double overhang = dot(at - contact.point, outward);
    walker_.advance(at, outward * max(walker_.radius + 2 * walker_.skin - overhang, 0));
    const Descent<D> below =
        descend(walker_, at, 2 * depth_from(at), unlimited, [&](const Contact<D>& next, Vec<D>) {
          // Going down stairs, the next step may be met at its edge.
          return landing_at(walker_, next, -next.normal);
        });
    return below.footing &&
           step_between(walker_, below.footing->foothold, edge) <= walker_.step_limit();
  }

  const Walker<D>& walker_;
  Vec<D> wish_, start_;
  Foothold<D> from_;
  double stride_;
  double slope_drop_;  // How far the steepest walkable slope falls in this stride.
  std::optional<Contact<D>> underfoot_;
  bool overshot_ = false;
};

// Keeps the eye from following what the slope of the ground does not account for.
template <int D>
void steady_eye(const Walker<D>& walker, const Descent<D>& next) {
  if (walker.def.feel.eye_smoothing_time <= 0 || !next.footing) return;
  const Vec<D> moved = next.position - walker.position;
  const auto jolt_over = [&](Vec<D> normal) { return dot(moved, normal) / walker.height(normal); };
  const double before = jolt_over(walker.footing->foothold.normal);
  const double after = jolt_over(next.footing->foothold.normal);
  const double jolt = clamp(0, min(before, after), max(before, after));
  const double most = walker.def.step + walker.radius;
  walker.move.eye_offset = clamp(walker.move.eye_offset - jolt, -most, most);
}

// Most strides end on the face that the move began on, and then there is no ground to search for.
template <int D>
bool stays_on_face(Walker<D>& walker, const Crossing<D>& crossing) {
  if (crossing.lifted) return false;
  const auto floor = resting_contact(walker.around, walker.figure, crossing.position, -walker.up,
                                     walker.move.ground);
  if (!floor || !floor->on_face() || !walker.is_floor(*floor)) return false;
  walker.position = crossing.position;
  walker.footing = on_top(*floor);
  return true;
}

template <int D>
void arrive(Walker<D>& walker, const Crossing<D>& crossing, const Descent<D>& descent) {
  steady_eye(walker, descent);
  walker.position = descent.footing ? descent.position : crossing.position;
  walker.footing = descent.footing;
}

// Finds the ground where it stands, in place of a stride. It must not slip back if it can help it,
// or the stride would be tried again from there. A step that it is going down is ground only by its
// heading, and one that it is part way up may have shown its top only to the stride that came here.
template <int D>
void stay(Walker<D>& walker, Vec<D> heading) {
  const Crossing<D> here = move_across(walker, Vec<D>{}, Climbing::forbidden);
  if (stays_on_face(walker, here)) return;
  const auto holds = [&](const Descent<D>& descent) {
    return descent.footing && norm(descent.position - here.position) <= walker.skin;
  };
  Settling<D> settling(walker, {}, 0, here);
  const Descent<D> still = settling.run();
  if (holds(still)) return arrive(walker, here, still);
  const Descent<D> headed = Settling<D>(walker, heading, 0, here).run();
  if (holds(headed)) return arrive(walker, here, headed);
  Contact<D>& ground = walker.footing->ground;
  const std::optional<Contact<D>>& riser = settling.underfoot();
  if (riser && !riser->source.is_character() && !walker.is_walkable(ground.normal)) {
    ground = {riser->gap, ground.normal, riser->point, here.foothold.normal, riser->source};
    return;
  }
  arrive(walker, here, still.footing ? still : headed);
}

// Comes down at the end of a crossing, or refuses it. False if a climb led nowhere; the walker is
// then as it was.
template <int D>
bool settle(Walker<D>& walker, Vec<D> wish, Crossing<D>& crossing, Climbing climbing) {
  if (only_rises(walker, crossing)) return false;
  if (next_turns_back(walker, wish, crossing)) {
    crossing.refused = true;
    return true;
  }
  if (stays_on_face(walker, crossing)) return true;
  Settling<D> settling(walker, wish, norm(wish), crossing);
  const Descent<D> descent = settling.run();
  const bool slid_back =
      norm_squared(walker.level(descent.position - crossing.position)) > square(walker.skin);
  const bool failed = !descent.footing || slid_back;
  if (climbing == Climbing::allowed && failed && (crossing.lifted || settling.overshot())) {
    return false;
  }
  crossing.refused = descent.footing ? only_sidles(walker, wish, crossing, descent.position)
                                     : only_wriggles(walker, wish, crossing);
  if (!crossing.refused && settling.is_behind(descent.position)) {
    const bool is_held = descent.footing || settling.underfoot();
    crossing.refused = repeats_setback(walker) ||
                       (is_held && only_slips(walker, crossing.position, descent.position));
    if (!crossing.refused) note_setback(walker, crossing.position);
  }
  if (!crossing.refused) arrive(walker, crossing, descent);
  return true;
}

}  // namespace

template <int D>
Crossing<D> walk(Walker<D>& walker, Vec<D> wish) {
  Crossing<D> crossing = move_across(walker, wish, Climbing::allowed);
  if (!settle(walker, wish, crossing, Climbing::allowed)) {
    crossing = move_across(walker, wish, Climbing::forbidden);
    settle(walker, wish, crossing, Climbing::forbidden);
  }
  if (crossing.refused) stay(walker, wish);
  return crossing;
}

template <int D>
std::optional<Footing<D>> landing_at(const Walker<D>& walker, const Contact<D>& contact,
                                     Vec<D> wish) {
  if (walker.is_floor(contact)) return on_floor(walker, contact);
  if (contact.source.is_character() || contact.on_face() || heading_from(contact, wish) >= 0) {
    return std::nullopt;
  }
  // Only a foot catches an edge, never a side or the head.
  if (walker.height(contact.normal) <= tolerance::slope_cosine) return std::nullopt;
  const auto top = top_at(walker, contact);
  return top ? std::optional(on_top(*top)) : std::nullopt;
}

template Crossing<2> walk(Walker<2>&, Vec<2>);
template Crossing<3> walk(Walker<3>&, Vec<3>);
template std::optional<Footing<2>> landing_at(const Walker<2>&, const Contact<2>&, Vec<2>);
template std::optional<Footing<3>> landing_at(const Walker<3>&, const Contact<3>&, Vec<3>);

}  // namespace surefoot::detail::movement
