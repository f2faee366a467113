#include "movement/plain_stride.hpp"

#include "movement/intent.hpp"
#include "movement/sweep.hpp"

namespace surefoot::detail::movement {
namespace {

// No jump, drop, shove or slip is asked for or under way, so nothing is written before the finish.
template <int D>
bool only_walks(const CharacterState<D>& state, const CharacterInput<D>& input) {
  const CharacterMemory<D>& memory = state.memory;
  return input.jump == 0 && input.jump_height == 0 && !input.drop_through &&
         memory.buffer_left <= 0 && memory.drop_left <= 0 && memory.sine_height <= 0 &&
         !memory.jump_rising && !memory.just_placed && same_bits(memory.impulse, Vec<D>{}) &&
         !memory.slipped;
}

// Each method changes the state only if it returns true.
template <int D>
class PlainStride {
 public:
  PlainStride(const Actor<D>& actor, Vicinity<D>& vicinity, const CharacterInput<D>& input,
              double dt, CharacterState<D>& state, Box<D>& searched)
      : actor_(actor),
        profile_(actor.profile),
        vicinity_(vicinity),
        dt_(dt),
        state_(state),
        searched_(searched),
        origin_(state.position),
        figure_(profile_.figure(origin_)),
        intent_(profile_, state, input) {}

  bool is_one_stride() const { return stride_count(profile_, intent_.top_speed() * dt_) == 1; }

  bool glide()
    requires(D == 2)
  {
    const Vec2 stride = intent_.stride(true, dt_);
    if (!is_made(norm(stride))) return false;
    const Box2 needed = translated(around(stride), origin_);
    if (!vicinity_.is_empty(actor_.bodies, profile_.def().mask, state_.memory.clock,
                            profile_.radius(), needed, stride) ||
        !is_alone(stride)) {
      return false;
    }
    state_.ground = {};
    return finish(Vec2{} + stride);
  }

  bool walk()
    requires(D == 3)
  {
    const Vec3 support = state_.memory.support;
    if (support != state_.ground.normal || !profile_.is_walkable(support)) return false;
    const Vec3 stride = along_floor(intent_.stride(true, dt_), support, profile_.up());
    const double distance = norm(stride);
    if (!is_made(distance) || !is_open(stride, distance) || !is_alone(stride)) return false;

    const std::optional<NearTriangle> near = vicinity_.find(actor_.bodies, origin_, state_.ground);
    if (!near) return false;
    const TriangleObstacle ground(*near);
    const Vec3 position = Vec3{} + stride;  // As in `Walker::advance`, for the signs of zeros.
    const Gap<3> gap = ground.gap(figure_, position);
    if (ground.surface_normal(gap) != gap.normal || !profile_.is_walkable(gap.normal) ||
        dot(ground.front(), gap.normal) < 0 ||
        !Sweep<3>(figure_, position, -profile_.up(), 0, IfInside::pass).is_blocked_at_once(gap)) {
      return false;
    }
    const Contact<3> floor = {gap.size, gap.normal, gap.point, gap.normal, near->source};
    save_footing(on_top(floor), origin_, position, state_);
    vicinity_.set_busy(false);
    return finish(position);
  }

  bool fall()
    requires(D == 3)
  {
    if (intent_.vertical_speed() > 0) return false;
    const Vec3 stride = intent_.stride(false, dt_);
    const double distance = norm(stride);
    const double depth = intent_.fly(dt_).drop;
    const Vec3 down = -profile_.up();
    // This holds the figure all the way across, and then all the way down.
    const double extra = distance + margin();
    const Figure<3> stout = stouter(figure_, extra);
    const Path<3> path = {stout, {}, down, depth};
    const Box3 region = path.bounds();
    if (!is_covered(region, stride + down * depth) ||
        !vicinity_.misses_all(origin_, path, region) || !is_alone_within(region)) {
      return false;
    }
    intent_.slide(1);
    state_.ground = {};
    return finish((is_made(distance) ? Vec3{} + stride : Vec3{}) + down * depth);
  }

 private:
  bool is_made(double distance) const {
    return distance > profile_.radius() * tolerance::negligible;
  }
  // Further than any sweep looks past its end.
  double margin() const { return 2 * look_ahead * max(figure_.skin, figure_.graze); }
  Box<D> around(Vec<D> stride) const { return inflated(swept(figure_.bounds, stride), margin()); }

  bool is_alone(Vec<D> stride) { return is_alone_within(around(stride)); }
  bool is_alone_within(const Box<D>& region) {
    searched_ = translated(region, origin_);
    return !actor_.bodies.has_driven(profile_.def().mask) || is_alone_in(actor_, searched_);
  }

  // Whether all that is solid in the region is among the kept triangles.
  bool is_covered(const Box3& region, Vec3 stride)
    requires(D == 3)
  {
    const std::uint32_t mask = profile_.def().mask;
    vicinity_.check(actor_.bodies, mask);
    return vicinity_.cover({actor_.bodies, mask, origin_, profile_.radius(), stride}, region) &&
           !vicinity_.has_others();
  }

  bool is_open(Vec3 stride, double distance)
    requires(D == 3)
  {
    const Vec3 direction = stride * (1 / distance);
    const Vec3 end = stride + direction * margin();
    vicinity_.check(actor_.bodies, profile_.def().mask);
    if (vicinity_.is_clear(figure_, origin_, {}, end)) return !vicinity_.has_others();
    if (!is_covered(inflated(around(stride), distance), stride)) return false;
    vicinity_.scout(figure_, origin_, {}, direction);
    return vicinity_.is_clear(figure_, origin_, {}, end);
  }

  bool finish(Vec<D> position) {
    intent_.finish(state_.grounded, dt_);
    state_.stuck = state_.crushed = false;
    state_.position = within_world(origin_ + position);
    state_.memory.clock = actor_.bodies.clock();
    return true;
  }

  const Actor<D>& actor_;
  const Profile<D>& profile_;
  Vicinity<D>& vicinity_;
  const double dt_;
  CharacterState<D>& state_;
  Box<D>& searched_;
  const Vec<D> origin_;
  const Figure<D> figure_;
  Intent<D> intent_;
};

}  // namespace

template <int D>
bool stride_plainly(const Actor<D>& actor, Vicinity<D>& vicinity, const CharacterInput<D>& input,
                    double dt, CharacterState<D>& state, Box<D>& searched) {
  if (vicinity.is_hindered() || dt == 0 || !only_walks(state, input)) return false;
  const bool suits =
      D == 2 ? actor.profile.is_top_down() && !state.grounded : actor.profile.is_capsule();
  if (!suits) return false;
  PlainStride<D> stride(actor, vicinity, input, dt, state, searched);
  if (!stride.is_one_stride()) return false;
  if constexpr (D == 2) {
    return stride.glide();
  } else {
    return state.grounded ? stride.walk() : stride.fall();
  }
}

template bool stride_plainly(const Actor<2>&, Vicinity<2>&, const CharacterInput<2>&, double,
                             CharacterState<2>&, Box2&);
template bool stride_plainly(const Actor<3>&, Vicinity<3>&, const CharacterInput<3>&, double,
                             CharacterState<3>&, Box3&);

}  // namespace surefoot::detail::movement
