#include "scene/swept_overlap.hpp"

#include "geometry/ray_triangle.hpp"
#include "scene/concave_queries.hpp"

namespace surefoot::detail {
namespace {

// Translation is swept exactly. Rotation is sampled in steps too short for one body to jump over
// the other, up to this many. That is enough for a half turn of a blade 80 times as long as the two
// are thick.
constexpr double max_rotation_steps = 1024;

// Whether the triangles of `shape` close round the point: along each of six rays, the faces seen
// from behind and from the front differ in number. That difference is the winding number, so
// volumes may overlap or be wound inside out. An open mesh lets some ray out. The rays are a little
// off the axes, along which a level's edges tend to line up.
bool encloses(const Shape3& shape, const Pose3& pose, const Box3& box, Vec3 point) {
  for (int side = 0; side < 6; ++side) {
    Vec3 direction = {0.0113, 0.0171, 0.0137};
    direction[side / 2] = side % 2 == 0 ? 1 : -1;
    direction = normalized(direction);
    const WatertightRay ray(point, direction);
    const double reach = norm(box.max - box.min);
    int winding = 0;
    visit_pieces<3>(shape, pose, {point, point}, direction, reach, [&](const Piece<3>& piece) {
      const auto& [a, b, c] = piece.convex.points;
      const double distance =
          piece.convex.core == Core::triangle ? ray.distance_to(a, b, c, false) : 0;
      if (distance > 0 && distance < infinity)
        winding += dot(cross(b - a, c - a), direction) > 0 ? 1 : -1;
      return reach;
    });
    if (winding == 0) return false;
  }
  return true;
}

// Whether a piece of `b` is inside a trigger's closed mesh. The two do not touch, so any point of a
// piece tells for all of it.
template <int D>
bool is_inside_trigger(const Body<D>& a, const Pose<D>& pose_a, const Body<D>& b,
                       const Pose<D>& pose_b) {
  if constexpr (D == 3) {
    if (a.trigger && !a.shape.is_convex()) {
      const Box3 box = bounds(a.shape, pose_a);
      return !visit_pieces<3>(b.shape, pose_b, box, [&](const Piece<3>& piece) {
        return !encloses(a.shape, pose_a, box, middle_of(piece.convex));
      });
    }
  }
  return false;
}

template <int D>
bool are_within(const Body<D>& a, const Pose<D>& pose_a, const Body<D>& b, const Pose<D>& pose_b,
                double margin) {
  return touches(a.shape, pose_a, b.shape, pose_b) || is_inside_trigger(a, pose_a, b, pose_b) ||
         (margin > 0 &&
          nearest_to_any_shape(a.shape, pose_a, b.shape, pose_b, margin, Search::any));
}

// Goes along a track, in which time only ever advances.
template <int D>
class TrackCursor {
 public:
  explicit TrackCursor(const Track<D>& track) : track_(track), corner_(track.from.position) {
    Vec<D> at = corner_;
    for (const Vec<D> point : track.path) length_ += norm(point - std::exchange(at, point));
    aim();
  }

  // When it next changes its course.
  double next_corner_time() const { return next_time_; }

  // `time` is at most `next_corner_time()`.
  Pose<D> advance_to(double time) {
    if (track_.path.empty() || time >= 1) return track_.body.pose;
    Pose<D> pose = track_.from;
    if (rotation_travel() > 0)
      pose.rotation = interpolate(track_.from, track_.body.pose, time).rotation;
    if (time < next_time_) {
      const double fraction = (time - corner_time_) / (next_time_ - corner_time_);
      pose.position = corner_ + (track_.path[next_] - corner_) * fraction;
    } else {
      pose.position = corner_ = track_.path[next_++];
      corner_time_ = time;
      aim();
    }
    return pose;
  }

  // At least as far as the turn takes any point of the body, at the turn's highest speed.
  double rotation_travel() const {
    return 2 * radius_about({}, track_.body.local_bounds) *
           rotation_chord(track_.from.rotation, track_.body.pose.rotation);
  }

 private:
  void aim() {
    const bool last = next_ + 1 >= track_.path.size() || length_ == 0;
    next_time_ = last ? 1 : min(corner_time_ + norm(track_.path[next_] - corner_) / length_, 1);
  }

  const Track<D>& track_;
  Vec<D> corner_;
  std::size_t next_ = 0;
  double length_ = 0;
  double corner_time_ = 0, next_time_ = 1;
};

}  // namespace

template <int D>
bool are_within(const Body<D>& a, const Body<D>& b, double margin) {
  return are_within(a, a.pose, b, b.pose, margin);
}

template <int D>
bool touched_on_the_way(const Track<D>& a, const Track<D>& b, double margin) {
  if (a.path.empty() && b.path.empty()) return false;
  TrackCursor<D> first(a);
  TrackCursor<D> second(b);
  const double thickness = thinnest_side(a.body.local_bounds) + thinnest_side(b.body.local_bounds);
  const double turn = first.rotation_travel() + second.rotation_travel();
  const double step = turn > 0 ? max(thickness / 2 / turn, 1 / max_rotation_steps) : 1;

  Pose<D> pose_a = a.from;
  Pose<D> pose_b = b.from;
  for (double time = 0; time < 1;) {
    if (are_within(a.body, pose_a, b.body, pose_b, margin)) return true;
    time = min(time + step, min(first.next_corner_time(), second.next_corner_time()));
    const Pose<D> next_a = first.advance_to(time);
    const Pose<D> next_b = second.advance_to(time);
    const Vec<D> closing =
        (next_b.position - pose_b.position) - (next_a.position - pose_a.position);
    if (closing != Vec<D>{} && sweep_any_shape(b.body.shape, pose_b, normalized(closing),
                                               norm(closing), a.body.shape, pose_a, Search::any)) {
      return true;
    }
    pose_a = next_a;
    pose_b = next_b;
  }
  return false;
}

template bool are_within(const Body<2>&, const Body<2>&, double);
template bool are_within(const Body<3>&, const Body<3>&, double);
template bool touched_on_the_way(const Track<2>&, const Track<2>&, double);
template bool touched_on_the_way(const Track<3>&, const Track<3>&, double);

}  // namespace surefoot::detail
