#include "movement/moving_bodies.hpp"

#include "movement/slide.hpp"

namespace surefoot::detail {
namespace {

// A turning body is followed in stages, over each of which its arcs are nearly straight.
constexpr double max_stage_chord = 0.05;

// Where a point goes that is fixed to a body, relative to `origin`.
Vec3 carried(Vec3 point, const Pose3& from, const Pose3& to, Vec3 origin) {
  const Vec3 arm = point - (from.position - origin);
  const Vec3 turned = (to.rotation * inverse(from.rotation)) * arm;
  return point + (to.position - from.position) + (turned - arm);
}

// Moves the walker toward `target` as far as the bodies that stand still allow.
void slide_to(Walker& walker, Vec3 target) {
  walker.around.select({.moved_by = walker.move.memory.clock, .characters = false});
  slide(walker, walker.position, target - walker.position, [&](const Contact& contact) {
    walker.note_touch(contact);
    return true;
  });
}

// Where the walker ends if `body` alone is in its way while it goes from where the move began to
// where it is. Seen from the body, it is the walker that moves.
std::optional<Vec3> pushed_by(Walker& walker, const Body<3>& body) {
  const double turn = turn_chord(body.previous_pose.rotation, body.pose.rotation);
  const int stages = 1 + static_cast<int>(2 * turn / max_stage_chord);
  const Vec3 own_way = walker.position / stages;
  Vec3 at;
  bool touched = false;
  Pose3 from = body.previous_pose;
  for (int stage = 1; stage <= stages; ++stage) {
    const Pose3 to =
        interpolate(body.previous_pose, body.pose, static_cast<double>(stage) / stages);
    const Vec3 target = at + own_way;
    at = carried(at, from, to, walker.around.origin());
    walker.around.select({.only = &body, .pose = &to});
    slide(walker, at, target - at, [&](const Contact& contact) {
      walker.note_touch(contact);
      return touched = true;
    });
    from = to;
  }
  return touched ? std::optional(at) : std::nullopt;
}

// The moved body near the walker's way that has the lowest index from `first` on.
const Body<3>* next_pusher(const Walker& walker, std::uint32_t first) {
  const CharacterMove& move = walker.move;
  const Box3 way = swept(translated(walker.figure.bounds, walker.around.origin()), walker.position);
  const Body<3>* next = nullptr;
  walker.around.bodies().visit_solids(
      inflated(way, walker.def.radius), walker.def.mask, [&](const Body<3>& body) {
        const bool has_moved =
            body.moved_at > move.memory.clock && body.moved_at > body.teleported_at;
        const bool carries = move.grounded && body.id == move.ground.body;
        if (has_moved && !carries && body.id.index >= first &&
            (next == nullptr || body.id.index < next->id.index)) {
          next = &body;
        }
        return true;
      });
  return next;
}

}  // namespace

Vec3 ride(Walker& walker, const FunctionRef<bool(const Body<3>&, BodyId)>& is_behind) {
  CharacterState::Memory& memory = walker.move.memory;
  const Body<3>* ground = walker.around.bodies().find(walker.move.ground.body);
  if (ground == nullptr || ground->moved_at <= memory.clock ||
      ground->teleported_at > memory.clock) {
    return {};
  }
  const Vec3 origin = walker.around.origin();
  slide_to(walker, carried({}, memory.ground_pose, ground->pose, origin));
  walker.around.set_riders({ground->id, memory.ground_pose, ground->pose, &is_behind});

  const Rotation3 turn = ground->pose.rotation * inverse(memory.ground_pose.rotation);
  memory.support = turn * memory.support;
  memory.foothold = turn * memory.foothold;
  memory.foothold_normal = turn * memory.foothold_normal;
  if (!walker.is_walkable(memory.foothold_normal)) memory.foothold_normal = walker.up;

  if (ground->move_time <= 0) return {};
  const Vec3 came_from = carried(walker.position, ground->pose, ground->previous_pose, origin);
  const Vec3 velocity = (walker.position - came_from) / ground->move_time;
  return in_range(velocity) ? velocity : Vec3{};
}

bool be_pushed(Walker& walker) {
  bool gave_way = true;
  for (const Body<3>* body = next_pusher(walker, 0); body != nullptr;
       body = next_pusher(walker, body->id.index + 1)) {
    const auto target = pushed_by(walker, *body);
    if (!target) continue;
    slide_to(walker, *target);
    gave_way = gave_way && norm(*target - walker.position) <= walker.figure.skin;
  }
  return gave_way;
}

}  // namespace surefoot::detail
