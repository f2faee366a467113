#include "movement/moving_bodies.hpp"

#include <utility>

#include "movement/slide.hpp"

namespace surefoot::detail::movement {
namespace {

// A turning body is followed in stages, over each of which its arcs are nearly straight.
constexpr double max_stage_chord = 0.05;

// Where a point goes that is fixed to a body, relative to `origin`.
template <int D>
Vec<D> carried(Vec<D> point, const Pose<D>& from, const Pose<D>& to, Vec<D> origin) {
  const Vec<D> arm = point - (from.position - origin);
  const Vec<D> turned = (to.rotation * inverse(from.rotation)) * arm;
  return point + (to.position - from.position) + (turned - arm);
}

// Moves the walker toward `target` as far as the bodies that stand still allow.
template <int D>
void slide_to(Walker<D>& walker, Vec<D> target) {
  walker.around.select({.moved_by = walker.move.memory.clock, .characters = false});
  slide(walker, walker.position, target - walker.position, [&](const Contact<D>& contact) {
    walker.note_touch(contact);
    return true;
  });
}

// Where the walker ends if `body` alone is in its way while it goes from where the move began to
// where it is. Seen from the body, it is the walker that moves.
template <int D>
std::optional<Vec<D>> pushed_by(Walker<D>& walker, const Body<D>& body) {
  const double turn = turn_chord(body.previous_pose.rotation, body.pose.rotation);
  const int stages = 1 + static_cast<int>(2 * turn / max_stage_chord);
  const Vec<D> own_way = walker.position / stages;
  Vec<D> at;
  bool touched = false;
  Pose<D> from = body.previous_pose;
  for (int stage = 1; stage <= stages; ++stage) {
    const Pose<D> to =
        interpolate(body.previous_pose, body.pose, static_cast<double>(stage) / stages);
    const Vec<D> target = at + own_way;
    at = carried(at, from, to, walker.around.origin());
    walker.around.select({.only = &body, .pose = &to});
    slide(walker, at, target - at, [&](const Contact<D>& contact) {
      walker.note_touch(contact);
      return touched = true;
    });
    from = to;
  }
  return touched ? std::optional(at) : std::nullopt;
}

// The moved body near the walker's way that has the lowest index from `first` on.
template <int D>
const Body<D>* next_pusher(const Walker<D>& walker, std::uint32_t first) {
  const CharacterMove<D>& move = walker.move;
  const Box<D> way =
      swept(translated(walker.figure.bounds, walker.around.origin()), walker.position);
  const Body<D>* next = nullptr;
  walker.around.bodies().visit_solids(
      inflated(way, walker.radius), walker.def.mask, [&](const Body<D>& body) {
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

template <int D>
Ride<D> follow_ground(Walker<D>& walker, const IsBehind<D>& is_behind) {
  CharacterMemory<D>& memory = walker.move.memory;
  const Body<D>* ground = walker.around.bodies().find(walker.move.ground.body);
  if (ground == nullptr || ground->moved_at <= memory.clock ||
      ground->teleported_at > memory.clock) {
    return {};
  }
  const Vec<D> origin = walker.around.origin();
  slide_to(walker, carried(Vec<D>{}, memory.ground_pose, ground->pose, origin));
  walker.around.set_riders({ground->id, memory.ground_pose, ground->pose, &is_behind});

  const Rotation<D> turn = ground->pose.rotation * inverse(memory.ground_pose.rotation);
  const Vec<D> support = std::exchange(memory.support, turn * memory.support);
  const bool tilted = norm_squared(memory.support - support) > 1e-20;
  memory.foothold = turn * memory.foothold;
  memory.foothold_normal = turn * memory.foothold_normal;
  if (!walker.is_walkable(memory.foothold_normal)) memory.foothold_normal = walker.up;

  if (ground->move_time <= 0) return {{}, tilted};
  const Vec<D> came_from = carried(walker.position, ground->pose, ground->previous_pose, origin);
  const Vec<D> velocity = (walker.position - came_from) / ground->move_time;
  return {in_range(velocity) ? velocity : Vec<D>{}, tilted};
}

// False if something kept it from giving way.
template <int D>
bool be_pushed(Walker<D>& walker) {
  bool gave_way = true;
  for (const Body<D>* body = next_pusher(walker, 0); body != nullptr;
       body = next_pusher(walker, body->id.index + 1)) {
    const auto target = pushed_by(walker, *body);
    if (!target) continue;
    slide_to(walker, *target);
    gave_way = gave_way && norm(*target - walker.position) <= walker.skin;
  }
  return gave_way;
}

}  // namespace

template <int D>
Ride<D> answer_moving_bodies(Walker<D>& walker, const IsBehind<D>& is_behind) {
  if (walker.around.bodies().clock() == walker.move.memory.clock) return {};
  const Ride<D> ride = walker.move.grounded ? follow_ground(walker, is_behind) : Ride<D>{};
  if (!be_pushed(walker)) walker.move.crushed = true;
  walker.around.select({});
  return ride;
}

template Ride<2> answer_moving_bodies(Walker<2>&, const IsBehind<2>&);
template Ride<3> answer_moving_bodies(Walker<3>&, const IsBehind<3>&);

}  // namespace surefoot::detail::movement
