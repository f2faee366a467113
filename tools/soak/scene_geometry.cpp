#include "soak/scene_geometry.hpp"

#include <utility>

#include "soak/fault.hpp"

namespace surefoot::app::soak {
namespace {

// How far a body is through its swing, from 0 at one end to 1 at the other.
template <int D>
double swing_share(const Motion<D>& motion, double time) {
  const double cycles = time / motion.period + motion.phase;
  const double wave = std::abs(2 * (cycles - std::floor(cycles)) - 1);
  const double share = std::clamp((wave - motion.pause / 2) / (1 - motion.pause), 0.0, 1.0);
  return motion.eased ? share * share * (3 - 2 * share) : share;
}

}  // namespace

template <int D>
double PlacedPiece<D>::depth_of(const Volume<D>& volume, Vec<D> middle) const {
  for (const Plane<D>& plane : planes) {
    if (plane.height_of(middle) < 0) continue;
    if (plane.height_of(middle + volume.support(-plane.normal)) >= -max_depth) return 0;
  }
  const Found<Proximity<D>> overlap = penetration(volume.shape_at(middle), shape);
  return overlap ? overlap->depth : 0;
}

// The shortest path over an edge is a straight line once its two halves are unfolded about that
// edge.
template <int D>
double PlacedBarrier<D>::shortest_detour(Vec<D> from, Vec<D> to) const {
  const std::vector<Vec<D>>& corners = this->rim;
  const double before = this->plane.height_of(from);
  const Vec<D> crossing = from + (to - from) * (before / (before - this->plane.height_of(to)));
  double shortest = unlimited;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec<D> a = corners[i];
    const Vec<D> along = normalized(corners[(i + 1) % corners.size()] - a);
    const Vec<D> edge = D == 2 ? Vec<D>{} : along;
    const Vec<D> inward =
        D == 2 ? along : perpendicular_part(corners[(i + 2) % corners.size()] - a, edge);
    if (dot(crossing - a, inward) < 0) return 0;
    const double across =
        length(perpendicular_part(from - a, edge)) + length(perpendicular_part(to - a, edge));
    shortest = std::min(shortest, length(Vec2{across, dot(to - from, edge)}));
  }
  return shortest;
}

template <int D>
Geometry<D>::Geometry(const Layout<D>& layout) : layout_(&layout) {
  for (const Prop<D>& prop : layout.props) states_.push_back({prop.pose});
  pose_movers();
  for (std::size_t i = 0; i < layout.props.size(); ++i) {
    const Prop<D>& prop = layout.props[i];
    states_[i].shift = states_[i].radians = 0;
    for (const Piece<D>& piece : prop.pieces) {
      place((prop.motion ? moving_ : static_).emplace_back(PlacedPiece<D>{&piece, i}));
    }
    if (prop.motion) continue;
    for (Barrier<D> barrier : prop.barriers) {
      barrier.plane = barrier.plane.placed(prop.pose);
      for (Vec<D>& corner : barrier.rim) corner = prop.pose.position + prop.pose.rotation * corner;
      barriers_.push_back({std::move(barrier), i});
    }
  }
  for (const PlacedPiece<D>& piece : moving_) last_bounds_.push_back(piece.bounds);
}

template <int D>
void Geometry<D>::advance(double dt) {
  time_ += dt;
  if (moving_.empty()) return;
  pose_movers();
  for (std::size_t i = 0; i < moving_.size(); ++i) {
    place(moving_[i]);
    const Box<D> before = std::exchange(last_bounds_[i], moving_[i].bounds);
    moving_[i].bounds = united(before, last_bounds_[i]);
  }
}

template <int D>
double Geometry<D>::travel(std::size_t prop, Vec<D> point, double reach) const {
  const PropState& state = states_[prop];
  return state.shift + state.radians * (distance(point, state.pose.position) + reach + state.shift);
}

template <int D>
void Geometry<D>::pose_movers() {
  for (std::size_t i = 0; i < states_.size(); ++i) {
    const Prop<D>& prop = layout_->props[i];
    if (!prop.motion) continue;
    const Motion<D>& motion = *prop.motion;
    const double share = swing_share(motion, time_);
    const double degrees = motion.tilt * share + motion.spin * time_;
    Pose<D> pose = {prop.pose.position + motion.swing * share, prop.pose.rotation};
    if (degrees != 0) pose.rotation = turn_about<D>(motion.axis, degrees) * pose.rotation;
    PropState& state = states_[i];
    state = {pose, degrees, distance(pose.position, state.pose.position),
             std::abs(degrees - state.degrees) * radians_per_degree};
  }
}

template <int D>
void Geometry<D>::place(PlacedPiece<D>& piece) const {
  const Pose<D>& at = pose(piece.prop);
  piece.shape = piece.local->shape.placed(at);
  piece.bounds = piece.shape.bounds();
  piece.planes.clear();
  for (const Plane<D>& plane : piece.local->planes) piece.planes.push_back(plane.placed(at));
}

template struct PlacedPiece<2>;
template struct PlacedPiece<3>;
template struct PlacedBarrier<2>;
template struct PlacedBarrier<3>;
template class Geometry<2>;
template class Geometry<3>;

}  // namespace surefoot::app::soak
