#include "movement/fast_path.hpp"

#include "movement/footing.hpp"
#include "movement/frame_change.hpp"
#include "movement/horizontal_slide.hpp"
#include "movement/jitter.hpp"

namespace surefoot::detail::movement {
namespace {

// Where a character stands.
struct Ground {
  Vec3 point, normal, surface;
};

// Functions that are not inlined make a collider of their own, so that the usual move can keep its
// collider in registers.
template <int D>
class FastMove {
 public:
  FastMove(const Actor<D>& actor, const CharacterInput<D>& input, double dt, ContactCache<D>& cache,
           CharacterState<D>& state, SweptPath<D>& path, Dependencies<D>& dependencies)
      : actor_(actor),
        profile_(actor.profile),
        input_(input),
        dt_(dt),
        cache_(cache),
        state_(state),
        path_(path),
        dependencies_(dependencies) {}

  bool run() {
    if (cache_.is_paused()) return false;
    if (!cache_.begin_move(actor_.bodies, mask())) cache_.revalidate(request());
    if constexpr (D == 3) {
      return state_.grounded ? walk() : fall();
    } else {
      return profile_.is_top_down() ? glide() : fall();
    }
  }

 private:
  bool walk()
    requires(D == 3)
  {
    CharacterMemory<3>& memory = state_.memory;
    const Body<3>* body = actor_.bodies.find(memory.reference);
    if (body == nullptr) return false;
    const bool is_still = actor_.bodies.clock() == actor_.clock.handled && memory.frame_lead <= 0;
    if (!is_still && !follow(*body)) return false;

    const Collider<3> collider = profile_.collider(origin());
    const Vec3 up = profile_.up();
    Vec3 position = step_ ? step_->carry : Vec3{};
    Vec3 walking;
    Ground ground;
    ground.normal = ground_normal_in(memory, up);
    if (!profile_.is_walkable(ground.normal)) return false;
    const bool is_made = walk_in_substeps(position, walking, [&](Vec3 wish) {
      return advance(collider, position, along_floor(profile_, wish, ground.normal)) &&
             find_ground(collider, *body, position, ground) && profile_.is_walkable(ground.normal);
    });
    if (!is_made || dot(ground.surface, up) <= tolerance::upward_sine) return false;

    state_.ground.point = ground.point + origin();
    state_.ground.normal = ground.surface;
    store_ground_normal(memory, ground.normal, up);
    memory.foothold =
        static_cast<float>(dot(ground.point, up) - dot(position + profile_.feet(), up));
    memory.takeoff = {};
    if (slides()) memory.knockback = {};
    save_wall(memory, {});
    memory.coyote_left = full_coyote_time(profile_.def().feel, dt_);
    state_.position = path_.points().back();
    state_.velocity = walking + memory.knockback;  // That is zero, but may have a sign.
    state_.frame_velocity = {};
    if (step_) {
      state_.frame_velocity = in_floats(state_.frame_velocity + step_->velocity);
      memory.frame_lead = stored_lead(step_->lead, dt_);
    }
    anchor_to(body->id, body->pose, profile_.pivot(), state_);
    return true;
  }

  bool glide() {
    const Collider<D> collider = profile_.collider(origin());
    Vec<D> position;
    Vec<D> walking;
    if (!walk_in_substeps(position, walking,
                          [&](Vec<D> wish) { return advance(collider, position, wish); })) {
      return false;
    }
    state_.position = path_.points().back();
    state_.velocity = walking + Vec<D>{};  // As `Velocity::finish`, it leaves no negative zero.
    return true;
  }

  [[gnu::noinline]] bool fall() {
    Velocity<D> velocity(profile_, state_, input_, unlimited);
    if (velocity.vertical_speed() > 0) return false;
    const Collider<D> collider = profile_.collider(origin());
    const int substeps = substep_count(profile_, velocity.top_speed() * dt_);
    const double dt = dt_ / substeps;
    Vec<D> position;
    for (int i = 0; i < substeps; ++i) {
      const Vec<D> wish = velocity.horizontal_step(false, dt);
      if ((wish != Vec<D>{} && !advance(collider, position, wish)) ||
          !advance(collider, position, -profile_.up() * velocity.vertical_step(dt).drop)) {
        return false;
      }
      velocity.slide({});
      add_to_path(position);
    }
    state_.position = path_.points().back();
    state_.frame_velocity = {};
    velocity.finish(false, dt_);
    return true;
  }

  // Integrates `walking` as `Velocity` does on ordinary ground, and has `take(wish)` change
  // `position` in each substep. False as soon as that is.
  template <class Take>
  [[gnu::always_inline]] bool walk_in_substeps(const Vec<D>& position, Vec<D>& walking,
                                               const Take& take) {
    const Feel& feel = profile_.def().feel;
    const Vec<D> wanted = reject(input_.velocity, profile_.up());
    double top_speed_squared = norm_squared(wanted);
    const double acceleration = slides() ? unlimited : feel.acceleration;
    if (!slides() && (acceleration < unlimited || feel.air_control < 1)) {
      walking = reject(state_.velocity, profile_.up()) - state_.memory.knockback;
      top_speed_squared =
          max(top_speed_squared, max(norm_squared(walking), norm_squared(state_.memory.takeoff)));
    }
    const int substeps = substep_count(profile_, sqrt(top_speed_squared) * dt_);
    const double dt = substeps == 1 ? dt_ : dt_ / substeps;
    for (int i = 0; i < substeps; ++i) {
      if (!take(approach(walking, wanted, acceleration, dt))) return false;
      add_to_path(position);
    }
    return true;
  }

  // False unless the collider touches nothing on the way, and no body there has moved. A character
  // that stands still is left to fall asleep, unless it is carried.
  [[gnu::always_inline]] bool advance(const Collider<D>& collider, Vec<D>& position,
                                      Vec<D> displacement) {
    const bool goes = is_worth_testing(collider, displacement);
    if (!goes && (!step_ || displacement != Vec<D>{})) return false;
    const Way<D> way = goes ? way_of(collider, position, displacement) : Way<D>{position, {}, 0};
    const Box<D> box = bounds_of(collider, position, displacement, margin(collider));
    if constexpr (D == 3) {
      if ((!encloses(cache_.region(origin()), box) && !refill(box, position, displacement)) ||
          !cache_.triangles().is_clear(collider, origin(), way, CrossedPlanes::replace)) {
        return false;
      }
    }
    const bool is_free =
        (D == 3 && cache_.solids().size() == 0) || cache_.solids().is_free(origin(), box);
    if ((!is_free && !misses_solids(way, box)) || cache_.has_outlines() ||
        (!step_ ? cache_.has_moved_since(actor_.clock.handled) : !has_only_carrier_moved())) {
      return false;
    }
    if ((actor_.bodies.has_characters(mask()) || actor_.bodies.has_units(mask())) &&
        !is_alone(way, box))
      return false;
    position += displacement;
    return true;
  }

  // False if the cache cannot cover `box`.
  [[gnu::noinline]] bool refill(Box<D> box, Vec<D> from, Vec<D> displacement) {
    const double length = min(norm(displacement), profile_.radius() * tolerance::substep);
    return cache_.cover(request(), merged(box, substep_region(profile_, from, length)));
  }

  [[gnu::noinline]] bool misses_solids(Way<D> way, Box<D> box) {
    return (D == 3 || encloses(cache_.region(origin()), box) ||
            refill(box, way.from, way.heading)) &&
           cache_.solids().is_clear(profile_.collider(origin()), origin(), way.from, way.reach(),
                                    box, cache_.region(origin()));
  }

  [[gnu::noinline]] bool is_alone(Way<D> way, Box<D> box) {
    Box<D> region = translated(box, origin());
    // Other riders may or may not have been carried yet, so any that is near counts.
    if (step_) {
      region = merged(region, inflated(translated(region, -step_->carry),
                                       profile_.radius() * tolerance::carry_spread));
    }
    dependencies_.searched = merged(dependencies_.searched, region);
    const Bodies<D>& bodies = actor_.bodies;
    int count = 0;
    const auto is_passed = [&](std::uint32_t index) {
      if (index == actor_.self.index) return true;
      const BodyProxy<D>& other = bodies.proxy(index);
      if ((other.layers & mask()) == 0 || !intersects(other.bounds, region)) return true;
      dependencies_.has_neighbours = true;
      return !step_ && ++count < tolerance::pile_size &&
             passes_capsule(profile_.collider(origin()), way.from, way.reach(), bodies[index],
                            bodies[index].pose.position - origin(), profile_.up());
    };
    return (!bodies.has_characters(mask()) || bodies.characters().traverse(region, is_passed)) &&
           visit_units(actor_, region, [](const UnitCircle<D>&) { return false; });
  }

  // Whether the ground is at rest, or is a convex body that carries the character with no push.
  // That is so if the character keeps its place on the body, and `advance` then finds it clear
  // there.
  [[gnu::noinline]] bool follow(const Body<3>& body)
    requires(D == 3)
  {
    if (is_at_rest(actor_, state_, &body)) return true;
    if (!actor_.clock.has_pending_move(body) || body.teleported_at > actor_.clock.handled ||
        !body.shape.is_convex() ||
        rotation_chord(body.previous_pose.rotation, body.pose.rotation) >
            tolerance::rotation_chord) {
      return false;
    }
    const FrameStep<3>& step = step_.emplace(frame_step(actor_, state_, dt_));
    const Collider<3> collider = profile_.collider(origin());
    // The body moves against the character only by what that has missed, and by rounding.
    const double rounding =
        touching_roundings * rounding_share * largest(abs(origin()) + abs(body.pose.position));
    if (largest(abs(step.carry)) <= collider.graze ||
        max(largest(abs(step.missed)), rounding) > collider.graze / 8)
      return false;
    add_to_path(step.carry);
    const Box3 box = bounds_of(collider, {}, step.carry, margin(collider));
    return (encloses(cache_.region(origin()), box) ||
            refill(box, step.carry, input_.velocity * dt_)) &&
           has_only_carrier_moved() && cache_.holds(body) &&
           cache_.triangles().is_clear(collider, origin(), way_of(collider, {}, step.carry),
                                       CrossedPlanes::replace);
  }

  // Also false if the cache holds another convex piece, which the carry might run into.
  bool has_only_carrier_moved() const {
    return !cache_.have_several_moved_since(actor_.clock.handled) && cache_.solids().size() == 1;
  }

  // As `resting_contact` on the piece that the character stood on.
  [[gnu::always_inline]] bool find_ground(const Collider<3>& collider, const Body<3>& body, Vec3 at,
                                          Ground& ground) const
    requires(D == 3)
  {
    const Touch<3>& last = state_.ground;
    const Feature<3> feature = {&body, {last.part, last.primitive, last.material}};
    CachedTriangles& triangles = cache_.triangles();
    const auto* kept = triangles.size() != 0 ? triangles.face(feature, FaceRole::ground) : nullptr;
    if (kept != nullptr && kept->label.material != last.material) return false;
    const TriangleFace* face = kept != nullptr ? &kept->face : nullptr;
    if (face == nullptr || face->is_one_sided() || collider.solid != nullptr) {
      const std::optional<Contact<3>> contact = contact_with(feature, face, at);
      if (contact) ground = {contact->point, contact->normal, contact->surface};
      return contact.has_value();
    }
    const std::optional<Gap<3>> gap =
        face->capsule_gap(collider, origin(), at, stopping_gap(collider));
    if (!gap || collider.is_inside(gap->size)) return false;
    ground = {gap->point, gap->normal, gap->normal};
    return true;
  }

  [[gnu::noinline]] std::optional<Contact<3>> contact_with(Feature<3> feature,
                                                           const TriangleFace* face, Vec3 at) const
    requires(D == 3)
  {
    Collider<3> collider = profile_.collider(origin());
    collider.sides.rim_height = profile_.rim_height(true);
    if (face != nullptr) return resting_contact_on(*face, feature, collider, origin(), at);
    const Piece<3>* piece = cache_.solids().find(feature);
    if (piece == nullptr || piece->label.material != feature.label.material) return std::nullopt;
    return resting_contact_on(*piece, *feature.body, collider, origin(), at, -profile_.up());
  }

  bool slides() const { return input_.mode == MoveMode::slide; }
  Vec<D> origin() const { return state_.position; }
  std::uint32_t mask() const { return profile_.def().mask; }
  // Further than a sweep looks ahead, and than a moving body is looked for.
  double margin(const Collider<D>& collider) const {
    return tolerance::resting_skins *
           (D == 3 ? collider.skin : max(collider.graze, profile_.radius() * tolerance::skin));
  }
  typename ContactCache<D>::Request request() const {
    const Vec<D> velocity =
        state_.grounded || profile_.is_top_down() ? input_.velocity : state_.velocity;
    return {actor_.bodies, actor_.clock,      mask(),
            origin(),      profile_.radius(), (velocity + state_.frame_velocity) * dt_};
  }
  void add_to_path(Vec<D> position) { path_.add(within_world(origin() + position)); }

  const Actor<D>& actor_;
  const Profile<D>& profile_;
  const CharacterInput<D>& input_;
  const double dt_;
  ContactCache<D>& cache_;
  CharacterState<D>& state_;
  SweptPath<D>& path_;
  Dependencies<D>& dependencies_;
  std::optional<FrameStep<D>> step_;  // Empty unless the character is carried.
};

// Whether it is a `move_and_slide` in 3D that does not lift the character.
template <int D>
bool slides_level_or_down(const CharacterInput<D>& input, Vec<D> up) {
  return D == 3 && input.mode == MoveMode::slide && !input.drop_through && input.jump <= 0 &&
         input.jump_height <= 0 && dot(input.velocity, up) <= 0;
}

}  // namespace

template <int D>
bool is_steady(const Actor<D>& actor, const CharacterState<D>& state) {
  const CharacterMemory<D>& memory = state.memory;
  if (state.stuck || state.crushed || memory.jump_rising || memory.just_placed || memory.wall ||
      memory.pushed_by || memory.buffer_left > 0 || memory.drop_left > 0 ||
      memory.sine_height > 0 || has_last_slip(memory) || memory.knockback != Vec<D>{}) {
    return false;
  }
  if (!state.grounded) {
    return !memory.reference && !memory.riding && memory.frame_lead == 0 &&
           state.frame_velocity == Vec<D>{} &&
           (!actor.profile.is_top_down() || (memory.coyote_left == 0 && state.eye_offset == 0));
  }
  // In 2D the skin is too thin for the ground to be known clear.
  if (D == 2 || !memory.on_face || !memory.riding || memory.reference != state.ground.body ||
      state.eye_offset != 0 || actor.bodies[memory.reference.index].is_character) {
    return false;
  }
  const Surface<D> surface =
      actor.characters.surfaces.find(state.ground.body, state.ground.material);
  return surface.friction >= unlimited && surface.velocity == Vec<D>{};
}

template <int D>
bool take_fast_path(const Actor<D>& actor, const CharacterInput<D>& input, double dt,
                    ContactCache<D>& cache, CharacterState<D>& state, SweptPath<D>& path,
                    Dependencies<D>& dependencies) {
  if (!Sleep<D>::only_walks(input) && !slides_level_or_down(input, actor.profile.up()))
    return false;
  if (actor.characters.may_have_riders && actor.profile.is_box()) return false;
  if (FastMove<D>(actor, input, dt, cache, state, path, dependencies).run()) return true;
  path.clear();
  cache.set_had_contact(true);  // So that the stages do not try the same again.
  return false;
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                                     \
  template bool is_steady(const Actor<D>&, const CharacterState<D>&);               \
  template bool take_fast_path(const Actor<D>&, const CharacterInput<D>&, double,   \
                               ContactCache<D>&, CharacterState<D>&, SweptPath<D>&, \
                               Dependencies<D>&);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail::movement
