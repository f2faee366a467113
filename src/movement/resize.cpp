#include "movement/resize.hpp"

#include "movement/depenetration.hpp"
#include "movement/footing.hpp"
#include "movement/reference_frame.hpp"

namespace surefoot::detail::movement {
namespace {

template <int D>
bool has_same_shape(const Profile<D>& a, const Profile<D>& b) {
  return a.def().shape == b.def().shape && a.radius() == b.radius() && a.height() == b.height() &&
         a.def().up == b.def().up;
}

// Finds a place for the new shape, on the side of every surface that the old one is on. Positions
// are relative to that of the old one.
template <int D>
class Fit {
 public:
  Fit(Surroundings<D>& around, const Profile<D>& before, const Profile<D>& after,
      const CharacterState<D>& state)
      : around_(around),
        grounded_(state.grounded),
        ground_cosine_(state.grounded ? dot(state.ground.normal, before.up()) : 1),
        before_(before),
        after_(after),
        old_(before.collider(around.origin())),
        new_(after.collider(around.origin())),
        turn_(norm(after.def().up - before.def().up)),
        passed_(passed_face()) {}

  std::optional<Vec<D>> find() const {
    if (turn_ == 0) {
      const bool keeps_feet = before_.is_top_down() == after_.is_top_down();
      return near(keeps_feet ? before_.feet() - after_.feet() : Vec<D>{});
    }
    // The character turns about its position or, where that leads into the ground, about its foot
    // or center.
    if (dot(before_.def().up, after_.def().up) >= -tolerance::right_angle) {
      for (const Vec<D> start : {Vec<D>{}, before_.pivot() - after_.pivot()}) {
        if (const auto place = near(start)) return place;
      }
    }
    return near(center(old_.bounds) - center(new_.bounds));
  }

  // Whether the new shape fits at `place`, among the bodies that `counts`.
  bool fits(Vec<D> place, BodyFilter<D> counts) const {
    return !violated_plane(place, {}, 0, counts);
  }

  bool was_clear() const {
    bool clear = true;
    around_.visit({old_, {}}, [&](const auto& obstacle) {
      clear = clear && !old_.is_inside(obstacle.gap(old_, {}).size);
      return infinity;
    });
    return clear;
  }

 private:
  // The one-sided face that the old shape is deepest in, on its way through. Zero if there is none.
  SidedPlane<D> passed_face() const {
    std::optional<Contact<D>> deepest;
    around_.visit({old_, {}}, [&](const auto& obstacle) {
      const Vec<D> front = obstacle.front();
      if (front == Vec<D>{}) return infinity;
      const Gap<D> gap = obstacle.gap(old_, {});
      if (is_passing_through(old_, front, gap))
        keep_deeper(deepest, {gap.size, gap.normal, gap.point, front, obstacle.feature()});
      return infinity;
    });
    return deepest ? SidedPlane<D>{deepest->surface, deepest->point} : SidedPlane<D>{};
  }

  std::optional<Vec<D>> near(Vec<D> start) const {
    const double slack = 2 * tolerance::resting_skins * tolerance::skin * after_.radius();
    const double aside = foot_change() + turn_ * after_.height() + slack;
    // A push along a slope's normal leads downhill, so rising straight up is tried first. A tight
    // place has no room for the skin.
    for (int attempt = grounded_ && turn_ == 0 ? 0 : 1; attempt < 3; ++attempt) {
      const auto violated_by = [&](Vec<D> displacement) {
        const auto plane =
            violated_plane(start, displacement, attempt < 2 ? new_.skin : 0, any_body);
        return plane && attempt == 0 ? as_lift(*plane, displacement) : plane;
      };
      const auto displacement = solve_displacement<D>(
          violated_by, aside * min(1 / max(ground_cosine_, after_.walkable_cosine()) + 0.5,
                                   tolerance::push_ratio));
      if (!displacement) continue;
      const Vec<D> up = after_.up();
      const bool is_near = turn_ > 0 || (norm(reject(*displacement, up)) <= aside &&
                                         dot(*displacement, up) >= -(grounded_ ? slack : aside));
      const bool stays = turn_ == 0 && *displacement == Vec<D>{};
      if (stays || (is_near && is_open(start + *displacement))) return start + *displacement;
    }
    return std::nullopt;
  }

  // Turns the plane of a walkable slope that `displacement` violates into a horizontal one.
  ConstraintPlane<D> as_lift(const ConstraintPlane<D>& plane, Vec<D> displacement) const {
    if (!after_.is_walkable(plane.normal)) return plane;
    const Vec<D> up = after_.up();
    const double depth = plane.offset - dot(plane.normal, displacement);
    return {up, dot(up, displacement) + depth / dot(plane.normal, up)};
  }

  // How far the outline near the feet may have moved outward. A ceiling is no reason to go aside.
  double foot_change() const {
    const Vec<D> growth = half_size(new_.bounds) - half_size(old_.bounds);
    const double wider =
        after_.is_top_down() ? largest(growth) : after_.radius() - before_.radius();
    double reshaping = max(before_.radius(), after_.radius());
    if (before_.is_capsule() && after_.is_capsule()) {
      reshaping = abs(new_.capsule.radius - old_.capsule.radius);
    } else if (before_.def().shape == after_.def().shape) {
      const double change =
          abs(after_.height() - before_.height()) + abs(after_.radius() - before_.radius());
      reshaping = after_.is_box() ? 0 : min(reshaping, change);
    }
    return tolerance::corner_ratio * max(wider, 0) + reshaping;
  }

  std::optional<ConstraintPlane<D>> violated_plane(Vec<D> start, Vec<D> displacement,
                                                   double clearance, BodyFilter<D> counts) const {
    std::optional<Contact<D>> deepest;
    around_.visit({new_, start + displacement}, [&](const auto& obstacle) {
      if (!counts(*obstacle.feature().body)) return infinity;
      Gap<D> gap = obstacle.gap(new_, start + displacement);
      if (!new_.is_inside(gap.size)) return infinity;
      const Gap<D> old_gap = obstacle.gap(old_, {});
      const Vec<D> front = obstacle.front();
      const bool was_inside = old_.is_inside(old_gap.size);
      if (front != Vec<D>{} && !was_in_front(front, old_gap)) return infinity;
      if (was_inside) {
        const bool is_passing = front != Vec<D>{} && is_passing_through(old_, front, old_gap);
        if (is_passing || gap.size >= old_gap.size - new_.graze) return infinity;
        gap.size -= old_gap.size;  // May stay as deep as before.
      } else if (dot(gap.normal, old_gap.normal) <= 0) {
        // The shortest way out would lead through it.
        const Vec<D> deepest_point =
            support(convex_at(new_, start + displacement), -old_gap.normal);
        gap = {dot(deepest_point - old_gap.point, old_gap.normal), old_gap.normal, old_gap.point};
      }
      keep_deeper(deepest, contact_with(obstacle, gap));
      return infinity;
    });
    if (!deepest) return std::nullopt;
    return ConstraintPlane<D>{deepest->normal,
                              dot(deepest->normal, displacement) + clearance - deepest->gap};
  }

  bool was_wholly_in_front(Vec<D> front, Vec<D> point) const {
    return !old_.is_inside(dot(support(convex_at(old_, {}), -front) - point, front));
  }
  bool was_in_front(Vec<D> front, const Gap<D>& old_gap) const {
    return was_wholly_in_front(front, old_gap.point) ||
           (is_solid_side(old_, {}, front, old_gap) &&
            !is_coplanar(old_, passed_, {front, old_gap.point}));
  }

  // Whether the character's center gets there without crossing a surface, other than a one-way
  // platform that it had not cleared.
  bool is_open(Vec<D> place) const {
    const Vec<D> displacement = place + center(new_.bounds) - center(old_.bounds);
    const auto impact_of = [&](const Collider<D>& ball) {
      return first_impact(around_, ball, center(old_.bounds), unit_or(displacement, {}),
                          norm(displacement), IfInside::pass);
    };
    Collider<D> ball = probe_ball<D>(before_.radius() * tolerance::skin);
    ball.sides = old_.sides;
    ball.sides.foot_height = infinity;
    const auto impact = impact_of(ball);
    return !impact || (!was_wholly_in_front(impact->contact.surface, impact->contact.point) &&
                       !impact_of(passing_platforms(ball, old_)));
  }

  Surroundings<D>& around_;
  const bool grounded_;
  const double ground_cosine_;
  const Profile<D>& before_;
  const Profile<D>& after_;
  const Collider<D> old_, new_;
  const double turn_;  // The chord between the old `up` and the new one.
  const SidedPlane<D> passed_;
};

template <int D>
void turn_upright(const Profile<D>& before, const Profile<D>& after, CharacterState<D>& state) {
  const Vec<D> up = after.up();
  CharacterMemory<D>& memory = state.memory;
  memory.takeoff = reject(memory.takeoff, up);
  if (!state.grounded) {
    if (dot(before.up(), up) < tolerance::same_up_cosine ||
        dot(slope_in(memory), up) > -after.holding_sine())
      memory.slope = {};
  } else if (!after.is_walkable(state.ground.normal)) {
    clear_footing(state);
  } else if (slope_in(memory) == Vec<D>{}) {
    store_slope(memory, before.up());
  }
  if (after.is_top_down()) {
    state.frame_velocity = memory.anchor = memory.anchored_position = {};
    memory.reference = {};
    memory.riding = false;
  }
}

}  // namespace

template <int D>
std::optional<CharacterState<D>> resized(const Actor<D>& actor, const Profile<D>& after,
                                         CharacterState<D> state) {
  const Profile<D>& before = actor.profile;
  const Actor<D> changed = {actor.bodies, actor.characters, after, actor.self, actor.clock};
  // The bodies may have moved already in this tick, and the character not yet.
  const FrameStep<D> step = frame_step(actor, state, 0);
  Vec<D> shift;
  if (!has_same_shape(before, after)) {
    Dependencies<D> unused;
    Surroundings<D> around(changed, state.position + step.carry, unused);
    around.set_carry(step.tick_carry);
    around.set_headroom(max(dot(step.carry, before.up()), 0));
    const Fit<D> fit(around, before, after, state);
    const auto place = fit.find();
    if (!place || !in_range(state.position + *place)) return std::nullopt;
    shift = *place;
    // Where the old shape slipped says nothing of the new one; see jitter.hpp.
    state.memory.last_slip = {};
    state.memory.slip_heading = {};
    // The character may grow through a one-way platform from below, and must not be pushed out of
    // that.
    if (state.memory.just_placed && fit.was_clear()) state.memory.just_placed = false;
  }
  // A stationary body may yet stop the carry, so there must be room without it too.
  if (step.carry != Vec<D>{} && !has_same_shape(before, after)) {
    Dependencies<D> unused;
    Surroundings<D> around(changed, state.position, unused);
    const auto is_still = [&](const Body<D>& body) {
      return !body.is_character && !actor.clock.has_pending_move(body);
    };
    if (!Fit<D>(around, before, after, state).fits(shift, is_still)) return std::nullopt;
  }
  if (before.up() != after.up()) turn_upright(before, after, state);
  if (shift == Vec<D>{} && after.pivot() == before.pivot()) return state;

  CharacterMemory<D>& memory = state.memory;
  state.position += shift;
  if (state.grounded) {
    // A character that was lifted off its ground must fall back, and not snap down.
    const double lift = dot(shift + after.feet() - before.feet(), after.up());
    memory.foothold = static_cast<float>(max(memory.foothold - lift, min(memory.foothold, 0)));
  }
  const Body<D>* reference = memory.riding ? actor.bodies.find(memory.reference) : nullptr;
  if (reference != nullptr && !reference->is_character && step.carry == Vec<D>{}) {
    anchor_to(reference->id, reference->pose, after.pivot(), state);
  } else if (reference != nullptr) {
    memory.anchor += inverse(reference->pose.rotation) * (shift + after.pivot() - before.pivot());
    memory.anchored_position += shift;
  }
  return state;
}

template std::optional<CharacterState<2>> resized(const Actor<2>&, const Profile<2>&,
                                                  CharacterState<2>);
template std::optional<CharacterState<3>> resized(const Actor<3>&, const Profile<3>&,
                                                  CharacterState<3>);

}  // namespace surefoot::detail::movement
