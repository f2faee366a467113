// Seen from a moving body, it is the character that moves. So each body is swept in its own frame,
// each hit gives a constraint plane, and the character takes the displacement nearest to its carry
// that all planes allow. That is swept again, until nothing is hit.
#include "movement/moving_bodies.hpp"

#include <utility>

#include "base/scratch.hpp"
#include "movement/push_chain.hpp"

namespace surefoot::detail::movement {
namespace {

// A part of the bodies' last moves, between two fractions of them.
template <int D>
struct Interval {
  double from = 0, to = 1;
  Vec<D> extra = {};  // Every moving body is taken to move this much more.
};

template <int D>
struct PushHit {
  Contact<D> contact;
  Vec<D> position;    // Of the character, at the end of the interval, when it just touches.
  double share = 0;   // The fraction of the sweep before the hit.
  double travel = 0;  // How far the body moves relative to the reference frame.
};

template <int D>
Pose<D> pose_at(const Body<D>& body, double share) {
  if (share == 0) return body.previous_pose;
  return share == 1 ? body.pose : interpolate(body.previous_pose, body.pose, share);
}

template <int D>
class Push {
 public:
  Push(MoveContext<D>& context, const FrameStep<D>& frame, ContactVisitor<D> pushed)
      : context_(context),
        actor_(context.actor),
        frame_(frame),
        pushed_(pushed),
        origin_(context.around.origin()),
        skinless_(context.collider.without_skin()),
        sidestep_(context.radius * tolerance::sidestep + context.profile.nudge()) {
    const Body<D>* reference = actor_.bodies.find(context.state.memory.reference);
    if (context.state.memory.riding) carrier_ = reference;
  }

  bool run() {
    const Interval<D> whole = {0, 1, frame_.missed};
    double travel = 0;
    double turn = 0;
    visit_bodies(
        inflated(swept_region({}, frame_.carry), context_.radius), [&](const Body<D>& body) {
          if (!actor_.clock.has_pending_move(body)) return;
          travel = max(travel, norm(carry_by(body, whole, {}) - frame_.carry));
          turn = max(turn, rotation_chord(body.previous_pose.rotation, body.pose.rotation));
        });
    const auto hit = first_hit(whole, {}, frame_.carry, frame_.carry);
    if (!hit && turn <= tolerance::rotation_chord) {
      context_.position = frame_.carry;
      return true;
    }
    if (hit) travel = max(travel, hit->travel);
    const double needed =
        max(turn / tolerance::rotation_chord, travel / (context_.radius * tolerance::substep));
    const int substeps = 1 + static_cast<int>(min(needed, tolerance::max_push_substeps - 1));
    if (substeps == 1) {
      follow(whole, frame_.carry);
      return !crushed_;
    }
    if (norm(frame_.missed) > context_.negligible()) follow({0, 0, frame_.missed}, frame_.missed);
    for (int i = 0; i < substeps; ++i) {
      const Interval<D> part = {1.0 * i / substeps, 1.0 * (i + 1) / substeps};
      const bool rides = carrier_ != nullptr && !carrier_->is_character &&
                         actor_.clock.has_pending_move(*carrier_);
      follow(part, rides ? carry_by(*carrier_, part, context_.position)
                         : (frame_.carry - frame_.missed) / substeps);
    }
    return !crushed_;
  }

 private:
  using PushHits = BoundedList<PushHit<D>, tolerance::max_push_planes>;

  Box<D> swept_region(Vec<D> from, Vec<D> displacement) const {
    return inflated(swept(translated(skinless_.bounds, from), displacement),
                    context_.resting_slack());
  }

  template <class Visit>
  void visit_bodies(const Box<D>& region, const Visit& visit) const {
    const Box<D> in_world = translated(region, origin_);
    context_.around.visit_solids(in_world, [&](const Body<D>& body) {
      if (!actor_.clock.has_pending_move(body) ||
          intersects(actor_.bodies.proxy(body.id.index).bounds, in_world) ||
          intersects(actor_.bodies.swept_bounds(body), in_world)) {
        visit(body);
      }
      return true;
    });
  }

  // How far a moving body would carry a character at `at`.
  Vec<D> carry_by(const Body<D>& body, const Interval<D>& part, Vec<D> at) const {
    return part.extra + displacement_of(pose_at(body, part.from), pose_at(body, part.to), origin_,
                                        at + context_.profile.pivot());
  }

  // The character stays upright while a body turns, so carrying it with the body may put it a
  // little inside. This pushes the character out again.
  Vec<D> clear_of_turn(const Body<D>& body, const Pose<D>& pose, Vec<D> at, double turn) const {
    const double deepest_allowed =
        turn * 2 * norm(half_size(skinless_.bounds)) + 2 * skinless_.graze;
    for (int i = 0; i < D; ++i) {
      std::optional<Contact<D>> deepest;
      visit_obstacles(body, pose, origin_, swept_region(at, {}), [&](const auto& obstacle) {
        const Gap<D> gap = obstacle.gap(skinless_, at);
        const Vec<D> front = obstacle.front();
        if (gap.size >= 0 || gap.size < -deepest_allowed) return;
        if (front != Vec<D>{} && !is_solid_side(skinless_, at, front, gap)) return;
        keep_deeper(deepest, contact_with(obstacle, gap));
      });
      if (!deepest) break;
      at -= deepest->normal * deepest->gap;
    }
    return at;
  }

  [[gnu::noinline]] std::optional<PushHit<D>> hit_with(const Body<D>& body, const Interval<D>& part,
                                                       Vec<D> from, Vec<D> displacement,
                                                       Vec<D> carry) const {
    const bool moves = actor_.clock.has_pending_move(body);
    const Pose<D> pose = moves ? pose_at(body, part.to) : body.pose;
    const Vec<D> moved = moves ? carry_by(body, part, from) : Vec<D>{};
    const double turn =
        moves ? rotation_chord(pose_at(body, part.from).rotation, pose.rotation) : 0;
    const bool stands_still = norm(moved) <= skinless_.graze;
    if (crushed_ && !stands_still) return std::nullopt;
    if (part.to == 1 && context_.around.misses(body, skinless_, from + moved, displacement - moved))
      return std::nullopt;
    const Vec<D> start =
        turn > 0 && !crushed_ ? clear_of_turn(body, pose, from + moved, turn) : from + moved;
    const Vec<D> path = from + displacement - start;
    const double length = norm(path);
    if (length <= context_.negligible()) return std::nullopt;
    // A character that is already crushed inside a body has no side to be pushed out on.
    const bool is_press = context_.state.crushed && !stands_still;
    const auto impact = impact_with_body(body, pose, origin_, skinless_, start, path,
                                         is_press ? IfInside::pass : IfInside::no_deeper);
    if (!impact) return std::nullopt;
    const double share = impact->distance / length;
    return PushHit<D>{impact->contact, start + path * share, share, norm(moved - carry)};
  }

  [[gnu::noinline]] std::optional<PushHit<D>> first_hit(const Interval<D>& part, Vec<D> from,
                                                        Vec<D> displacement, Vec<D> carry) const {
    std::optional<PushHit<D>> first;
    visit_bodies(swept_region(from, displacement), [&](const Body<D>& body) {
      const auto hit = hit_with(body, part, from, displacement, carry);
      if (hit &&
          (!first || hit->share < first->share ||
           (hit->share == first->share && body.id.index < first->contact.feature.body->id.index))) {
        first = hit;
      }
    });
    return first || part.to < 1 ? first : pinned_character(from + displacement);
  }

  // Other characters are tested only at the end of the move, since their places are known only
  // there.
  std::optional<PushHit<D>> pinned_character(Vec<D> at) const {
    const CharactersMet<D> met = meet_characters(context_, frame_.carry, at, crushed_);
    context_.report.propagated = met.propagated;
    if (!met.pinned) return std::nullopt;
    Contact<D> contact = *met.pinned;
    const Vec<D> touching = at - contact.normal * std::exchange(contact.gap, 0);
    return PushHit<D>{contact, touching, 1, norm(frame_.carry)};
  }

  // The displacement nearest to `wish` that leaves `clearance` at every hit.
  [[gnu::noinline]] std::optional<Vec<D>> nearest_allowed(Vec<D> from, Vec<D> wish,
                                                          std::span<const PushHit<D>> hits,
                                                          double clearance) const {
    BoundedList<ConstraintPlane<D>, tolerance::max_push_planes> planes;
    for (const PushHit<D>& hit : hits) {
      // A contact that was there from the start needs no extra clearance.
      const double lift = hit.share > 0 ? clearance - hit.contact.gap : 0;
      planes.push_back({hit.contact.normal, dot(hit.contact.normal, hit.position - from) + lift});
    }
    return solve_planes(wish, planes.span());
  }

  // Where the character ends up when it tries to move by `wish`. `allowance` is how far it may be
  // deflected beyond what the pushing bodies explain, and is reduced by what is used.
  [[gnu::noinline]] std::optional<Vec<D>> solve(const Interval<D>& part, Vec<D> from, Vec<D> wish,
                                                PushHits& hits, double& allowance) const {
    double travel = 0;
    for (Vec<D> displacement = wish;;) {
      const auto hit = first_hit(part, from, displacement, wish);
      if (!hit) {
        allowance -= max(norm(displacement - wish) - tolerance::push_ratio * travel, 0);
        return from + displacement;
      }
      if (!hits.add(*hit)) return std::nullopt;
      travel = max(travel, hit->travel);
      const auto is_near = [&](const std::optional<Vec<D>>& found) {
        return found && norm(*found - wish) <= tolerance::push_ratio * travel + max(allowance, 0) +
                                                   context_.resting_slack();
      };
      auto next = nearest_allowed(from, wish, hits.span(), context_.collider.skin);
      // A tight place has no room for the skin.
      if (!is_near(next)) next = nearest_allowed(from, wish, hits.span(), 0);
      if (!is_near(next)) return std::nullopt;
      displacement = *next;
    }
  }

  // Steps aside by `step`, lets the bodies move, and comes back as far as there is room.
  std::optional<Vec<D>> solve_aside(const Interval<D>& part, Vec<D> wish, Vec<D> step,
                                    PushHits& hits) const {
    double none = 0;
    const Vec<D> from = context_.position;
    hits.clear();
    const auto aside = solve({part.from, part.from}, from, step, hits, none);
    hits.clear();
    // A wedge would turn the step into a long slide.
    const bool is_short = aside && norm(*aside - from) <= norm(step) + context_.resting_slack();
    const auto pushed = is_short ? solve(part, *aside, wish, hits, none) : std::nullopt;
    if (!pushed) return std::nullopt;
    const Vec<D> back = from - *aside;
    const auto stop = first_hit({part.to, part.to}, *pushed, back, back);
    if (!stop) return *pushed + back;
    // A rounded character would slip over what is too high to step onto.
    if (context_.height(step) > sidestep_ &&
        support_height(stop->contact) > context_.feet_height(from + wish) + context_.step_limit()) {
      return std::nullopt;
    }
    const Vec<D> free = back * max(stop->share - context_.skin / norm(back), 0);
    return part.to == 1 ? short_of_characters(*pushed, free) : *pushed + free;
  }

  // The height at which a contact holds the character up. A contact with another character comes
  // from an overlap and not from a sweep, so that one's top counts.
  double support_height(const Contact<D>& contact) const {
    if (!contact.feature.is_character())
      return context_.height(contact.normal) > 0 ? context_.height(contact.point) : -infinity;
    const Body<D>& other = *contact.feature.body;
    return context_.height(context_.around.place_of(other) - origin_ + center(other.local_bounds)) +
           dot(half_size(other.local_bounds), abs(context_.up));
  }

  // How far `displacement` leads from a clear place without an overlap with a pinned character.
  // Other characters are not swept against, so this bisects.
  Vec<D> short_of_characters(Vec<D> from, Vec<D> displacement) const {
    if (!pinned_character(from + displacement)) return from + displacement;
    while (norm(displacement) > context_.resting_slack()) {
      displacement = displacement / 2;
      if (!pinned_character(from + displacement)) from += displacement;
    }
    return from;
  }

  // The planes describe only current contacts. A step up or a short sidestep may get past them.
  std::optional<Vec<D>> escape(const Interval<D>& part, Vec<D> wish, PushHits& hits) {
    if (context_.state.grounded && context_.def.step > 0) {
      if (const auto end = solve_aside(part, wish, context_.up * context_.step_limit(), hits)) {
        return end;
      }
    }
    if (sidestep_ <= context_.skin) return std::nullopt;
    const auto [side, ahead] = horizontal_axes(context_.def.up);
    for (int i = 0; i < 8; ++i) {
      const auto [sin, cos] = sine_cosine(i < 4 ? 90 * i : 90 * i + 45);
      if (const auto end = solve_aside(part, wish, (side * cos + ahead * sin) * sidestep_, hits)) {
        sidestep_ = 0;
        return end;
      }
    }
    return std::nullopt;
  }

  // Here and above, functions are not inlined so that few of their locals are on the stack while a
  // push is followed along a row of characters.
  [[gnu::noinline]] void follow(const Interval<D>& part, Vec<D> wish) {
    Scratch<PushHits> scratch;
    PushHits& hits = scratch.emplace();
    auto end = solve(part, context_.position, wish, hits, sidestep_);
    if (!end && !crushed_) {
      for (const PushHit<D>& hit : hits) context_.note_touch(hit.contact);
      // With no escape, the first body to hit the character pushes it as far as there is room.
      const Vec<D> pressed =
          nearest_allowed(context_.position, wish, hits.span().first(1), 0).value_or(wish);
      end = escape(part, wish, hits);
      crushed_ = !end;
      if (end && part.to == 1)
        context_.report.propagated =
            meet_characters(context_, frame_.carry, *end, false).propagated;
      if (crushed_) {
        hits.clear();
        end = solve(part, context_.position, pressed, hits, sidestep_);
      }
    }
    for (const PushHit<D>& hit : hits) {
      context_.note_touch(hit.contact);
      pushed_(hit.contact);
    }
    if (!end) return;
    context_.position = *end;
    if (!hits.empty()) context_.report.path.add(context_.in_world(*end));
  }

  MoveContext<D>& context_;
  const Actor<D>& actor_;
  const FrameStep<D>& frame_;
  ContactVisitor<D> pushed_;
  const Vec<D> origin_;
  const Collider<D> skinless_;
  const Body<D>* carrier_ = nullptr;
  double sidestep_;       // The sidestep distance left in this move.
  bool crushed_ = false;  // From then on only stationary bodies block.
};

template <int D>
bool is_reached_by_mover(const MoveContext<D>& context) {
  if (!context.around.may_have_movers(context.collider.bounds, context.resting_slack()))
    return false;
  const Box<D> near = inflated(context.collider.bounds, context.resting_slack());
  const Actor<D>& actor = context.actor;
  const Box<D> region = translated(near, context.around.origin());
  return !context.around.visit_solids(region, [&](const Body<D>& body) {
    return !actor.clock.has_pending_move(body) ||
           !intersects(actor.bodies.swept_bounds(body), region);
  });
}

}  // namespace

template <int D>
bool carry_and_push(MoveContext<D>& context, const FrameStep<D>& frame, ContactVisitor<D> pushed) {
  if (frame.carry == Vec<D>{} && !is_reached_by_mover(context)) return true;
  return Push<D>(context, frame, pushed).run();
}

template bool carry_and_push(MoveContext<2>&, const FrameStep<2>&, ContactVisitor<2>);
template bool carry_and_push(MoveContext<3>&, const FrameStep<3>&, ContactVisitor<3>);

}  // namespace surefoot::detail::movement
