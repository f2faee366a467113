#include "movement/plain_stride.hpp"

#include "movement/intent.hpp"
#include "movement/sweep.hpp"

namespace surefoot::detail::movement {
namespace {

// It stands on a face, and no jump, drop or shove is asked for or under way.
bool only_walks(const CharacterState<3>& state, const CharacterInput<3>& input) {
  const CharacterMemory<3>& memory = state.memory;
  return state.grounded && input.jump == 0 && input.jump_height == 0 && !input.drop_through &&
         memory.buffer_left <= 0 && memory.drop_left <= 0 && !memory.jump_rising &&
         !memory.just_placed && same_bits(memory.impulse, Vec3{}) &&
         memory.support == state.ground.normal;
}

// Whether nothing but kept triangles is near, and none of those is between here and `end`.
bool is_open(const Actor<3>& actor, Vicinity<3>& vicinity, const Figure<3>& figure, Vec3 origin,
             Vec3 stride, const Path<3>& path) {
  const std::uint32_t mask = actor.profile.def().mask;
  const Vec3 end = path.direction * path.distance;
  vicinity.check(actor.bodies, mask);
  if (vicinity.is_clear(figure, origin, {}, end)) return !vicinity.has_others();
  if (vicinity.is_hindered()) return false;
  const double radius = actor.profile.radius();
  const Box3 needed = inflated(path.bounds(), path.distance + 8 * figure.skin);
  if (!vicinity.cover({actor.bodies, mask, origin, radius, stride}, needed)) return false;
  vicinity.scout(figure, origin, {}, path.direction);
  return vicinity.is_clear(figure, origin, {}, end) && !vicinity.has_others();
}

}  // namespace

bool stride_plainly(const Actor<3>& actor, Vicinity<3>& vicinity,
                                     const CharacterInput<3>& input, double dt,
                                     CharacterState<3>& state, Box3& searched) {
  if (!only_walks(state, input)) return false;
  const Profile<3>& profile = actor.profile;
  const Vec3 up = profile.up();
  const Vec3 origin = state.position;
  const Figure<3> figure = profile.figure(origin);
  if (figure.solid != nullptr || !profile.is_walkable(state.memory.support)) return false;

  Intent<3> intent(profile, state, input);
  if (stride_count(profile, intent.top_speed() * dt) > 1) return false;
  const Vec3 stride = along_floor(intent.stride(true, dt), state.memory.support, up);
  const double distance = norm(stride);
  if (distance <= profile.radius() * tolerance::negligible) return false;
  const Path<3> path =
      Sweep<3>(figure, {}, stride * (1 / distance), distance, IfInside::no_deeper).path();
  if (!is_open(actor, vicinity, figure, origin, stride, path)) return false;

  searched = translated(inflated(path.bounds(), 8 * figure.skin), origin);
  if (actor.bodies.has_driven(profile.def().mask) && !is_alone_in(actor, searched)) return false;

  const std::optional<NearTriangle> ground = vicinity.find(actor.bodies, origin, state.ground);
  if (!ground) return false;
  const Vec3 position = Vec3{} + stride;  // Adding leaves no negative zeros.
  std::optional<Impact<3>> rest;
  Sweep<3>(figure, position, -up, 0, IfInside::pass).test(TriangleObstacle(*ground), rest);
  if (!rest || !rest->contact.on_face() || !profile.is_walkable(rest->contact.normal)) return false;

  intent.finish(true, dt);
  state.stuck = state.crushed = false;
  state.position = within_world(origin + position);
  state.memory.clock = actor.bodies.clock();
  save_footing(on_top(rest->contact), origin, position, state);
  vicinity.set_hindered(false);
  return true;
}

}  // namespace surefoot::detail::movement
