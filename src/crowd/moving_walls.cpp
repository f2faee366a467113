#include "crowd/moving_walls.hpp"

#include <algorithm>
#include <tuple>

#include "base/bounded_list.hpp"
#include "base/parallel.hpp"
#include "geometry/plane_solver.hpp"

namespace surefoot::detail {
namespace {

// In one step, a body goes at most the first of these into a unit, and the unit moves at most the
// second, in its radii. They add up to less than one, so that its centre passes through nothing.
constexpr double deepest_entry = 0.4;
constexpr double longest_exit = 0.5;

// With no way out, the step is tried again with a shallower entry, down to this many radii. So a
// wedge of more than about a degree squeezes a unit out, and a sharper one crushes it.
constexpr double shallowest_entry = deepest_entry / 64;

// After this many steps, a unit goes on with the body that pushes it, without sliding along it.
constexpr int max_steps = 1024;

constexpr std::size_t max_planes = 16;
constexpr std::size_t pushes_per_job = 32;

// Where a point goes that is fixed to a body.
Vec2 carried(Vec2 point, const Pose2& from, const Pose2& to) {
  return Frame<2>(to).to_world(Frame<2>(from).to_local(point));
}

// One unit, as the time of the bodies' moves goes from 0 to 1.
class PushedDisc {
 public:
  PushedDisc(const Bodies<2>& bodies, const MovingWalls& moves, const Disc& disc)
      : bodies_(bodies), moves_(moves), disc_(disc), tolerance_(wall_tolerance(disc)) {}

  Vec2 center() const { return disc_.center; }

  // False if it is crushed. One that was in a wall from the start is left to `WallPass`.
  bool run() {
    double entry = deepest_entry;
    for (int step = 0; time_ < 1; ++step) {
      if (step == max_steps) return pusher_ == nullptr || ride(/*despite_others=*/true);
      const std::optional<double> next = next_time(entry);
      if (!next) return true;
      if (const std::optional<Vec2> exit = way_out(*next)) {
        advance(*next, *exit);
        entry = min(2 * entry, deepest_entry);
      } else if (entry > shallowest_entry) {
        entry /= 4;
      } else {
        return time_ == 0 && !way_out(0);
      }
    }
    return true;
  }

 private:
  struct Overlap {
    double depth = 0;
    Vec2 normal;
    const Body<2>* body = nullptr;
  };

  Pose2 pose_at(const Body<2>& body, double time) const {
    return moves_.is_pending(body) ? interpolate(body.previous_pose, body.pose, time) : body.pose;
  }

  Box2 bounds_at(Vec2 center, double radii) const {
    return inflated(Box2{center, center}, disc_.radius * radii);
  }

  bool moves_through(const Body<2>& body, const Box2& region) const {
    return moves_.is_pending(body) && intersects(bodies_.swept_bounds(body), region);
  }

  // The time until which no body gets more than `entry` radii into the disc. Empty if its centre is
  // in one already.
  std::optional<double> next_time(double entry) const {
    const Box2 near = bounds_at(disc_.center, 1 + longest_exit);
    double next = 1;
    const bool is_outside = bodies_.visit_solids(near, disc_.mask, [&](const Body<2>& body) {
      if (!moves_through(body, near)) return true;
      const Pose2 pose = pose_at(body, time_);
      const double arm = disc_.radius + max(norm(disc_.center - pose.position),
                                            norm(disc_.center - body.pose.position));
      // No turn is quicker than twice its chord.
      const double speed =
          norm(body.pose.position - body.previous_pose.position) +
          2 * arm * rotation_chord(body.previous_pose.rotation, body.pose.rotation);
      const auto hit = nearest(convex_point(disc_.center), body.shape, pose,
                               disc_.radius + speed * (1 - time_), Search::closest);
      if (!hit || speed == 0) return true;
      const double room = max(hit->distance - disc_.radius, 0) + entry * disc_.radius;
      next = min(next, time_ + room / speed);
      return hit->distance >= -tolerance_;
    });
    return is_outside ? std::optional(next) : std::nullopt;
  }

  // With the disc moved by `move`, and the bodies as they are at `time`.
  Overlap deepest_overlap(Vec2 move, double time) const {
    const Vec2 center = disc_.center + move;
    const Box2 region = bounds_at(center, 1);
    Overlap deepest;
    bodies_.visit_solids(region, disc_.mask, [&](const Body<2>& body) {
      const Pose2 pose = pose_at(body, time);
      return visit_pieces<2>(body.shape, pose, region, [&](const Piece<2>& piece) {
        const WallOffset from = offset_from(piece.convex, center);
        const Overlap found = {disc_.radius - from.distance, from.normal, &body};
        if (found.depth <= tolerance_ || (deepest.body != nullptr && !is_deeper(found, deepest))) {
          return true;
        }
        if (piece.front != Vec2{}) {
          const Vec2 before = moves_.is_pending(body)
                                  ? carried(disc_.center, pose_at(body, time_), pose)
                                  : disc_.center;
          if (!is_in_front(piece, {before, disc_.radius})) return true;
        }
        deepest = found;
        return true;
      });
    });
    return deepest;
  }

  static bool is_deeper(const Overlap& a, const Overlap& b) {
    return std::tie(a.depth, a.normal.x, a.normal.y, a.body->id.index) >
           std::tie(b.depth, b.normal.x, b.normal.y, b.body->id.index);
  }

  // The shortest move after which it overlaps nothing at `time`. The deepest overlap is resolved
  // first, since that is with a face, while the corners at its seams would push sideways.
  std::optional<Vec2> way_out(double time) {
    BoundedList<ConstraintPlane<2>, max_planes> planes;
    pusher_ = nullptr;
    for (Vec2 move;;) {
      const Overlap overlap = deepest_overlap(move, time);
      if (overlap.body == nullptr) return move;
      if (pusher_ == nullptr && moves_.is_pending(*overlap.body)) pusher_ = overlap.body;
      if (overlap.depth >= disc_.radius ||
          !planes.add({overlap.normal, dot(overlap.normal, move) + overlap.depth})) {
        return std::nullopt;
      }
      const std::optional<Vec2> solved = solve_planes({}, planes.span(), tolerance_ / 4);
      if (!solved || norm(*solved) > longest_exit * disc_.radius) return std::nullopt;
      move = *solved;
    }
  }

  // A disc that keeps its place on a body that does not turn will go on doing so, which needs no
  // steps.
  void advance(double time, Vec2 move) {
    const double elapsed = time - std::exchange(time_, time);
    disc_.center += move;
    if (pusher_ == nullptr || time == 1) return;
    const Pose2& from = pusher_->previous_pose;
    const Pose2& to = pusher_->pose;
    if (rotation_chord(from.rotation, to.rotation) == 0 &&
        norm(move - (to.position - from.position) * elapsed) <= tolerance_ / 4) {
      ride(/*despite_others=*/false);
    }
  }

  // Goes with the pusher as far as the still walls let it. Returns whether that is to the end.
  bool ride(bool despite_others) {
    const Vec2 way = carried(disc_.center, pose_at(*pusher_, time_), pusher_->pose) - disc_.center;
    const double length = norm(way);
    const Box2 region = swept(bounds_at(disc_.center, 1), way);
    // Narrower than the disc, so that a wall alongside does not stop it.
    const double slack = 2 * tolerance_;
    const Convex<2> probe = convex_capsule(disc_.center, disc_.center, disc_.radius - slack);
    double free = length;
    bodies_.visit_solids(region, disc_.mask, [&](const Body<2>& body) {
      if (moves_.is_pending(body)) {
        if (!despite_others && &body != pusher_ && moves_through(body, region)) free = 0;
      } else if (const auto hit = sweep(probe, unit_or(way, {}), length, body.shape, body.pose,
                                        Search::closest)) {
        free = min(free, max(hit->distance - disc_.radius * deepest_entry, 0));
      }
      return true;
    });
    const double fraction = free < length ? free / length : 1;
    disc_.center += way * fraction;
    time_ = fraction == 1 ? 1 : time_ + (1 - time_) * fraction;
    return fraction == 1;
  }

  const Bodies<2>& bodies_;
  const MovingWalls& moves_;
  Disc disc_;
  double tolerance_;
  double time_ = 0;
  const Body<2>* pusher_ = nullptr;  // A moving body that it overlapped in its last step.
};

}  // namespace

bool MovingWalls::find_units(const Bodies<2>& bodies, Units& units) {
  pushes_.clear();
  std::uint32_t* const is_listed = units.order.data();
  for (const BodyId id : movers_) {
    const Body<2>* body = bodies.find(id);
    if (body == nullptr) continue;
    const Box2 region = bodies.swept_bounds(*body);
    units.visit_near(region, 0, [&](std::uint32_t begin, std::uint32_t end) {
      for (std::uint32_t i = begin; i < end; ++i) {
        const Vec2 at = units.position(i);
        if (!intersects(region, inflated(Box2{at, at}, units.radius(i))) ||
            units.slot[i] == Units::none || (units.blocked_by(i) & body->layers) == 0) {
          continue;
        }
        if (pushes_.empty()) std::fill_n(is_listed, units.end(), 0);
        if (std::exchange(is_listed[i], 1) == 0) pushes_.push_back({units.slot[i], {}});
      }
    });
  }
  return !pushes_.empty();
}

void MovingWalls::push_units(const Bodies<2>& bodies, Units& units, WallMemory& memory,
                             const Executor& executor) {
  if (!pushes_.empty()) memory.make_room(units);
  parallel_for(executor, pushes_.size(), pushes_per_job, [&](std::size_t index) {
    Push& push = pushes_[index];
    const std::uint32_t i = units.links[push.slot].dense;
    PushedDisc disc(bodies, *this, {units.position(i), units.radius(i), units.blocked_by(i)});
    if (!disc.run()) memory.crush(push.slot);
    push.displacement = in_world(disc.center()) - units.position(i);
    units.points[i] = in_world(disc.center());
  });
  movers_.clear();
  clock_ = 0;
}

}  // namespace surefoot::detail
